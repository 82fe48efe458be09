"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en");

// An event is sixteen times a state's index plus one of these kinds; see trace.rs.
const [ENTER, LEAVE, ENQUEUE, DEQUEUE, ARRIVE, NEW_LEG, FIRST_CUT] = [0, 1, 2, 3, 4, 5, 8];
const EVENT_WORDS = ["enters", "backs out of", "queues", "takes from the queue", "arrives at", "begins a leg at"];
const SPEEDS = [2, 10, 50, 250, 2000, 20000];
const MOST_KEY_SETS_LISTED = 16;
const FRAME_MS = 33;
// A replay opens at the slowest speed that ends within this time.
const PATIENCE_SECONDS = 60;
// The fewest visits for each shade. One scale for all, so that the two mazes can be compared.
const SHADES = [1, 2, 5, 20, 200, 5000];
// Each rule's outline, in a square from -1 to 1, and its colour. Either one tells them apart.
const CUT_MARKS = [
  ["M-1-.35h.65V-1h.7v.65H1v.7H.35V1h-.7V.35H-1z", "#cc79a7"],
  ["M-.75-.75h1.5v1.5h-1.5z", "#ffffff"],
  ["M0-1 1 .8H-1z", "#56b4e9"],
  ["M0-1 1 0 0 1-1 0z", "#f0e442"],
  ["M0 1 1-.8H-1z", "#009e73"],
  ["M-.8 0a.8 .8 0 1 0 1.6 0a.8 .8 0 1 0-1.6 0z", "#3b1f8f"],
];
// Sides of a cell, in CSS pixels.
const ZOOMED_SIDE = 20;
const NUMBERED_SIDE = 36;

const rows = data.cells.length / data.columns;
const rowOf = (cell) => Math.floor(cell / data.columns);
const columnOf = (cell) => cell % data.columns;
const cellOf = (state) => state % data.cells.length;
const keysOf = (state) => Math.floor(state / data.cells.length);
const hasKeys = data.methods.some((method) => method.keys.length > 1);
const dearest = data.costs.reduce((most, [, cost]) => Math.max(most, cost), 1);
const nameOf = (cell) => `${data.corner[0] + rowOf(cell) + 1},${data.corner[1] + columnOf(cell) + 1}`;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

const shadeOf = (visits) => SHADES.findLastIndex((fewest) => visits >= fewest);
const inkOnShade = (shade) => (shade < 4 ? "ink" : "paper");
const compact = new Intl.NumberFormat("en", { notation: "compact" }).format;
const edgeOfCut = (number) => (number === 5 ? "#ffffff" : "#14181f");

function cutIcon(number) {
  const [outline, colour] = CUT_MARKS[number];
  const holder = document.createElement("span");
  holder.innerHTML = `<svg viewBox="-1.2 -1.2 2.4 2.4" aria-hidden="true"><path d="${outline}" fill="${colour}" stroke="${edgeOfCut(number)}" stroke-width="0.2"/></svg>`;
  return holder.firstChild;
}

/** What a method has done after its first `count` events. */
function stateAfter(method, count) {
  const state = { held: [], visits: 0, cuts: data.cutNames.map(() => 0), last: null };
  state.seen = new Uint32Array(data.cells.length);
  state.cutAt = new Map();
  state.byKeys = method.keys.map(() => 0);
  for (const event of method.events.slice(0, count)) {
    const [at, kind] = [event >> 4, event & 15];
    const cell = cellOf(at);
    state.last = [cell, kind, keysOf(at)];
    if (kind === ENTER || kind === ENQUEUE) {
      state.held.push(at);
      state.seen[cell]++;
      state.byKeys[keysOf(at)]++;
      state.visits++;
      state.cutAt.delete(cell);
    } else if (kind === LEAVE) {
      state.held.pop();
    } else if (kind === DEQUEUE) {
      state.held.splice(state.held.indexOf(at), 1);
    } else if (kind === NEW_LEG) {
      state.held = [];
    } else if (kind >= FIRST_CUT) {
      state.cuts[kind - FIRST_CUT]++;
      state.cutAt.set(cell, kind - FIRST_CUT);
    }
  }
  state.held = state.held.map(cellOf);
  return state;
}

/** What a method has done in the end. Nothing is held any more, and its route takes that place. */
function finalState(method) {
  const state = method.totals ?? stateAfter(method, method.events.length);
  return { ...state, cutAt: new Map(state.cutAt), byKeys: method.keys.map(([, visits]) => visits), held: [], last: null, route: method.route };
}

function cellsOfStretch([first, moves]) {
  const offsets = { U: -data.columns, R: 1, D: data.columns, L: -1 };
  const cells = [first];
  for (const move of moves) cells.push(cells.at(-1) + offsets[move]);
  return cells;
}

const usesQueue = (method) => method.agenda !== "Stack";

/** A cell's side and the maze's top left corner, in the canvas's pixels. */
function viewOf({ width, height }) {
  const fitted = Math.min(width / data.columns, height / rows);
  const side = zoomedOn === null ? fitted : Math.max(2 * fitted, ZOOMED_SIDE * devicePixelRatio);
  const edge = (room, count, middle) =>
    count * side <= room + 1 ? (room - count * side) / 2 : Math.max(room - count * side, Math.min(0, room / 2 - (middle + 0.5) * side));
  return { side, left: edge(width, data.columns, columnOf(zoomedOn)), top: edge(height, rows, rowOf(zoomedOn)) };
}

function drawMaze(canvas, method, state) {
  [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
  const view = viewOf(canvas);
  const side = view.side;
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const [paper, ink, rule, floor, wall, held, found] = ["paper", "ink", "rule", "floor", "wall", "held", "found"]
    .map((name) => style.getPropertyValue(`--${name}`));
  const seen = SHADES.map((_, shade) => style.getPropertyValue(`--seen${shade}`));
  const point = (cell, across, down) => [view.left + (columnOf(cell) + across) * side, view.top + (rowOf(cell) + down) * side];
  const centre = (cell) => point(cell, 0.5, 0.5);
  const box = (cell, colour, left, top, width, height) => {
    // Whole pixels leave no seams between cells.
    const [x, y] = point(cell, left, top).map(Math.round);
    const [right, bottom] = point(cell, left + width, top + height).map(Math.round);
    pen.fillStyle = colour;
    pen.fillRect(x, y, Math.max(1, right - x), Math.max(1, bottom - y));
  };
  const badge = (cell, colour, radius, text) => {
    const [x, y] = centre(cell);
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: paper, lineWidth: 2 * devicePixelRatio }).stroke();
    pen.fill();
    Object.assign(pen, { fillStyle: paper, font: `bold ${radius * 1.3}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    pen.fillText(text, x, y + radius * 0.08);
  };
  // A rim of paper keeps a line clear on every shade.
  const line = (cells, colour, width) => {
    pen.beginPath();
    cells.forEach((cell) => pen.lineTo(...centre(cell)));
    Object.assign(pen, { strokeStyle: paper, lineWidth: width * 1.6, lineCap: "round", lineJoin: "round" }).stroke();
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  };
  const cutMark = (number, cell) => {
    const isLettered = data.marks.some(([marked]) => marked === cell);
    const radius = Math.min(side * (isLettered ? 0.28 : 0.42), Math.max(side * 0.2, 8 * devicePixelRatio));
    pen.setTransform(radius, 0, 0, radius, ...(isLettered ? point(cell, 0.74, 0.74) : centre(cell)));
    const outline = new Path2D(CUT_MARKS[number][0]);
    Object.assign(pen, { fillStyle: CUT_MARKS[number][1], strokeStyle: edgeOfCut(number), lineWidth: 0.3, lineJoin: "round" });
    pen.stroke(outline);
    pen.fill(outline);
    pen.resetTransform();
  };

  const gap = side >= 12 * devicePixelRatio ? devicePixelRatio / side : 0;
  box(0, rule, 0, 0, data.columns, rows);
  [...data.cells].forEach((digit, cell) => {
    if (digit & 1) return box(cell, wall, 0, 0, 1, 1);
    box(cell, seen[shadeOf(state.seen[cell])] ?? floor, 0, 0, 1 - gap, 1 - gap);
    if (digit & 2) box(cell, wall, 0.88, 0, 0.12, 1);
    if (digit & 4) box(cell, wall, 0, 0.88, 1, 0.12);
  });

  // The larger the corner, the dearer the cell.
  data.costs.forEach(([cell, cost]) => {
    const size = 0.15 + (0.3 * cost) / dearest;
    box(cell, wall, 1 - size, 1 - size, size - gap, size - gap);
  });

  if (usesQueue(method)) {
    state.held.forEach((cell) => box(cell, held, 0.3, 0.3, 0.4, 0.4));
  } else {
    line(state.held, state.last?.[1] === ARRIVE ? found : held, Math.max(devicePixelRatio, side * 0.14));
  }
  state.route?.stretches.forEach((stretch) => line(cellsOfStretch(stretch), found, Math.max(2 * devicePixelRatio, side * 0.18)));
  if (state.last) badge(state.last[0], held, side * 0.22, "");
  data.marks.forEach(([cell, letter]) => badge(cell, ink, Math.max(5.5 * devicePixelRatio, side * 0.27), letter));
  state.cutAt.forEach(cutMark);

  if (side < NUMBERED_SIDE * devicePixelRatio) return;
  Object.assign(pen, { font: `${Math.max(side * 0.2, 10 * devicePixelRatio)}px sans-serif`, textAlign: "left", textBaseline: "top" });
  state.seen.forEach((visits, cell) => {
    pen.fillStyle = { ink, paper }[inkOnShade(shadeOf(visits))];
    if (visits) pen.fillText(compact(visits), ...point(cell, 0.04, 0.05));
  });
}

function describe(method, state, isOver) {
  if (isOver) return method.answer === null ? "Gave up." : `Answer: ${method.answer}.`;
  if (position > method.events.length) return "The recording ends here; the search goes on.";
  if (!state.last) return "Ready.";
  const [cell, kind, keys] = state.last;
  const holding = hasKeys ? `, holding ${method.keys[keys][0]}` : "";
  return kind >= FIRST_CUT ? `Cut at ${nameOf(cell)}: ${data.cutNames[kind - FIRST_CUT]}.` : `It ${EVENT_WORDS[kind]} ${nameOf(cell)}${holding}.`;
}

const methodOf = (panel) => data.methods[panel.querySelector(".method").value];

// Only the search for exactly T steps has cuts, and it alone has no queue.
const hasCuts = !data.methods.some(usesQueue);

function stepsOf({ route, answer }) {
  if (!route) return answer === null ? "unknown" : "none";
  return `${grouped(route.steps)} ${route.steps === 1 ? "step" : "steps"}`;
}

function noteOnShortening(method, state, isOver) {
  if (!method.shortened) return "";
  const note = `This trace was shortened to its first ${grouped(method.events.length)} events.`;
  if (!isOver) return `${note} The last position shows the whole search.`;
  const unseen = state.visits - state.seen.reduce((sum, count) => sum + count);
  return `${note} This frame shows the whole search.${unseen ? ` Visits outside the part shown: ${grouped(unseen)}.` : ""}`;
}

function drawPanel(panel) {
  const method = methodOf(panel);
  const isOver = method.shortened ? position === lastPosition() : position >= method.events.length;
  const state = isOver ? finalState(method) : stateAfter(method, position);
  const isQueue = usesQueue(method);
  const show = (name, text) => (panel.querySelector(`.${name}`).textContent = text);
  drawMaze(panel.querySelector("canvas"), method, state);
  show("visits", grouped(state.visits));
  show("cuts", grouped(state.cuts.reduce((sum, count) => sum + count)));
  panel.querySelector(".cutting").hidden = !hasCuts;
  show("kind", isOver ? "Route" : method.agenda);
  show("size", isOver ? stepsOf(method) : grouped(state.held.length));
  show("event", describe(method, state, isOver));
  const next = isQueue ? state.held.slice(0, 30) : state.held.slice(-30).reverse();
  show("contents", next.length ? `${{ Stack: "top", Queue: "front" }[method.agenda] ?? "waiting"}: ${next.map(nameOf).join("  ")}` : "");
  show("shortened", noteOnShortening(method, state, isOver));
  const rules = state.cuts.map((count, number) => {
    const item = element("li", `${data.cutNames[number]}: ${grouped(count)}`);
    item.prepend(cutIcon(number));
    return item;
  });
  const sets = state.byKeys.slice(0, hasKeys ? MOST_KEY_SETS_LISTED : 0).flatMap((visits, set) => (visits ? element("li", `Visits with ${method.keys[set][0]}: ${grouped(visits)}`) : []));
  panel.querySelector(".rules").replaceChildren(...rules.filter((_, number) => state.cuts[number]), ...sets);
}

let position = 0;
let timer = null;
let zoomedOn = null;
let isSpeedChosen = false;
const panels = [];

const lastPosition = () => Math.max(...panels.map(methodOf).map((method) => method.events.length + method.shortened));

function seek(wanted) {
  position = Math.max(0, Math.min(lastPosition(), wanted));
  Object.assign(byId("scrub"), { max: lastPosition(), value: position });
  const recorded = Math.max(...panels.map((panel) => methodOf(panel).events.length));
  byId("position").textContent = position > recorded ? "The end of the search" : `Event ${grouped(position)} of ${grouped(recorded)}`;
  panels.forEach(drawPanel);
  if (position === lastPosition()) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== null) return pause();
  if (position === lastPosition()) seek(0);
  let owed = 1;
  let before = performance.now();
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    // A large maze may take longer than a frame to draw.
    const now = performance.now();
    owed += (byId("speed").value * (now - before)) / 1000;
    before = now;
    if (owed >= 1) seek(position + Math.floor(owed));
    owed %= 1;
  }, FRAME_MS);
}

function jump(wanted) {
  pause();
  seek(wanted);
}

function fitSpeed() {
  if (!isSpeedChosen) byId("speed").value = SPEEDS.find((speed) => speed >= 10 && lastPosition() <= speed * PATIENCE_SECONDS);
}

/** Zooms both mazes in on `cell`, or out again. */
function toggleZoom(cell) {
  zoomedOn = zoomedOn === null ? cell : null;
  byId("zoom").setAttribute("aria-pressed", zoomedOn !== null);
  byId("panels").classList.toggle("zoomed", zoomedOn !== null);
  seek(position);
}

function cellUnder({ target, offsetX, offsetY }) {
  const { side, left, top } = viewOf(target);
  const index = (offset, edge, count) => Math.max(0, Math.min(count - 1, Math.floor((offset * devicePixelRatio - edge) / side)));
  return index(offsetY, top, rows) * data.columns + index(offsetX, left, data.columns);
}

/** Where the right-hand method is at work, or was last. */
const busyCell = () => stateAfter(methodOf(panels[1]), position).last?.[0] ?? data.marks.at(-1)[0];

function changeSpeed(change) {
  isSpeedChosen = true;
  byId("speed").selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, byId("speed").selectedIndex + change));
}

const KEYS = {
  " ": playOrPause,
  ArrowRight: () => jump(position + 1),
  ArrowLeft: () => jump(position - 1),
  Home: () => jump(0),
  End: () => jump(Infinity),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

function onKey(event) {
  // A list is left the up and down arrows and Enter. A button reached by Tab keeps its space bar.
  const isTaken = event.target.tagName === "BUTTON" && event.key === " ";
  if (!KEYS[event.key] || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
}

document.title = byId("title").textContent = data.title;
byId("question").textContent = `Looking for ${data.question.replace(" = ", "\u00a0=\u00a0")}.${data.cropped ? " Only the part of the maze round the start is shown." : ""}`;
byId("remarks").append(...data.remarks.map((remark) => element("p", remark)));
data.table.forEach((cells) => byId("table").insertRow().append(...cells.map((text) => element("td", text))));
SPEEDS.forEach((speed) => byId("speed").add(new Option(`${grouped(speed)}/s`, speed)));
SHADES.forEach((fewest, shade) => {
  const swatch = byId("shades").appendChild(element("b", shade ? `${grouped(fewest)}+` : "1"));
  Object.assign(swatch.style, { background: `var(--seen${shade})`, color: `var(--${inkOnShade(shade)})` });
});
const hasMark = (wanted) => data.marks.some(([, letter]) => letter === wanted);
const letters = hasMark("@") ? "@ start, a key, A its door, ^ exit" : `S start, ${hasMark("K") ? "K key, " : ""}D ${hasCuts ? "door" : "exit"}`;
byId("letters").textContent = letters + (data.costs[0] ? "; a dark corner grows with the cell's cost" : "");
byId("terms").hidden = !hasCuts;
for (const chosen of [0, hasCuts ? data.methods.length - 1 : 1]) {
  const panel = byId("panel").content.firstElementChild.cloneNode(true);
  const list = panel.querySelector(".method");
  data.methods.forEach((method, index) => list.add(new Option(method.name, index, false, index === chosen)));
  list.addEventListener("change", () => {
    const wasAtEnd = position > 0 && position === Number(byId("scrub").max);
    fitSpeed();
    seek(wasAtEnd ? Infinity : position);
    if (parent !== window) parent.postMessage({ methods: panels.map((each) => methodOf(each).name) }, "*");
  });
  panel.querySelector("canvas").style.aspectRatio = `${data.columns} / ${rows}`;
  panel.querySelector("canvas").addEventListener("click", (event) => toggleZoom(cellUnder(event)));
  panels.push(byId("panels").appendChild(panel));
}
byId("play").addEventListener("click", playOrPause);
byId("step").addEventListener("click", KEYS.ArrowRight);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("scrub").addEventListener("input", (event) => jump(Number(event.target.value)));
byId("zoom").addEventListener("click", () => toggleZoom(busyCell()));
byId("speed").addEventListener("change", () => (isSpeedChosen = true));
// A button that kept the focus after a click would take the space bar from Play.
byId("controls").addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
addEventListener("resize", () => seek(position));
document.addEventListener("keydown", onKey);
// In a frame, the page round it passes on keys, and the methods that were chosen in an earlier frame.
addEventListener("message", ({ source, data: { key, methods } }) => {
  if (source !== parent) return;
  KEYS[key]?.();
  methods?.forEach((name, side) => {
    const index = data.methods.findIndex((method) => method.name === name);
    if (index >= 0) panels[side].querySelector(".method").value = index;
    fitSpeed();
    seek(position);
  });
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => seek(position));
fitSpeed();
seek(0);
