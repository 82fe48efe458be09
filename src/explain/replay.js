"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const grouped = (number) => number.toLocaleString("en");

// An event is sixteen times a cell's index plus one of these kinds; see trace.rs.
const [ENTER, LEAVE, ENQUEUE, DEQUEUE, ARRIVE, NEW_LEG, FIRST_CUT] = [0, 1, 2, 3, 4, 5, 8];
const EVENT_WORDS = ["enters", "backs out of", "queues", "takes from the queue", "arrives at", "begins a leg at"];
const SPEEDS = [2, 10, 50, 250, 2000, 20000];
const FRAME_MS = 33;
const CANVAS_SIDE = 900;

const rowOf = (cell) => Math.floor(cell / data.columns);
const columnOf = (cell) => cell % data.columns;
const nameOf = (cell) => `${data.corner[0] + rowOf(cell) + 1},${data.corner[1] + columnOf(cell) + 1}`;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** What a method has done after its first `count` events. */
function stateAfter(method, count) {
  const state = { held: [], visits: 0, cuts: data.cutNames.map(() => 0), last: null };
  state.seen = new Uint32Array(data.cells.length);
  state.cutAt = new Map();
  let taken = 0;
  for (const event of method.events.slice(0, count)) {
    const [cell, kind] = (state.last = [event >> 4, event & 15]);
    if (kind === ENTER || kind === ENQUEUE) {
      state.held.push(cell);
      state.seen[cell]++;
      state.visits++;
      state.cutAt.delete(cell);
    } else if (kind === LEAVE) {
      state.held.pop();
    } else if (kind === DEQUEUE) {
      taken++;
    } else if (kind === NEW_LEG) {
      [state.held, taken] = [[], 0];
      state.seen.fill(0);
    } else if (kind >= FIRST_CUT) {
      state.cuts[kind - FIRST_CUT]++;
      state.cutAt.set(cell, kind - FIRST_CUT);
    }
  }
  state.held = state.held.slice(taken);
  return state;
}

const usesQueue = (method) => method.events.some((event) => (event & 15) === ENQUEUE);

function drawMaze(canvas, method, state) {
  const rows = data.cells.length / data.columns;
  const side = Math.max(4, Math.min(110, Math.floor(CANVAS_SIDE / Math.max(rows, data.columns))));
  [canvas.width, canvas.height] = [data.columns * side, rows * side];
  const pen = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const [paper, ink, rule, floor, wall, seen, held, cut, found] = ["paper", "ink", "rule", "floor", "wall", "seen", "held", "cut", "found"]
    .map((name) => style.getPropertyValue(`--${name}`));
  const centre = (cell) => [(columnOf(cell) + 0.5) * side, (rowOf(cell) + 0.5) * side];
  const box = (cell, colour, left, top, width, height) => {
    pen.fillStyle = colour;
    pen.fillRect((columnOf(cell) + left) * side, (rowOf(cell) + top) * side, width * side, height * side);
  };
  const badge = (cell, colour, radius, text, shift = 0) => {
    const [x, y] = centre(cell).map((along) => along + shift * side);
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
    Object.assign(pen, { fillStyle: paper, font: `bold ${radius * 1.3}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    pen.fillText(radius >= 6 ? text : "", x, y + radius * 0.08);
  };

  const gap = side >= 16 ? 2 / side : 0;
  box(0, rule, 0, 0, data.columns, rows);
  [...data.cells].forEach((digit, cell) => {
    if (digit & 1) return box(cell, wall, 0, 0, 1, 1);
    box(cell, floor, gap / 2, gap / 2, 1 - gap, 1 - gap);
    pen.globalAlpha = state.seen[cell] && Math.min(0.9, 0.25 + 0.07 * Math.log2(state.seen[cell]));
    box(cell, seen, 0, 0, 1, 1);
    pen.globalAlpha = 1;
    if (digit & 2) box(cell, wall, 0.88, 0, 0.12, 1);
    if (digit & 4) box(cell, wall, 0, 0.88, 1, 0.12);
  });

  if (usesQueue(method)) {
    state.held.forEach((cell) => box(cell, held, 0.2, 0.2, 0.6, 0.6));
  } else {
    const strokeStyle = state.last?.[1] === ARRIVE ? found : held;
    Object.assign(pen, { strokeStyle, lineWidth: Math.max(2, side * 0.2), lineCap: "round", lineJoin: "round" });
    pen.beginPath();
    state.held.forEach((cell) => pen.lineTo(...centre(cell)));
    pen.stroke();
  }
  if (state.last) badge(state.last[0], held, side * 0.22, "");
  data.marks.forEach(([cell, letter]) => badge(cell, ink, Math.max(10, side * 0.3), letter));
  state.cutAt.forEach((number, cell) => badge(cell, cut, side * 0.19, number + 1, 0.28));
}

function describe(method, state, isOver) {
  if (isOver) return method.answer === null ? "Gave up." : `Answer: ${method.answer}.`;
  if (position > method.events.length) return "The recording ends here; the search goes on.";
  if (!state.last) return "Ready.";
  const [cell, kind] = state.last;
  return kind >= FIRST_CUT ? `Cut at ${nameOf(cell)}: ${data.cutNames[kind - FIRST_CUT]}.` : `It ${EVENT_WORDS[kind]} ${nameOf(cell)}.`;
}

const methodOf = (panel) => data.methods[panel.querySelector(".method").value];

function drawPanel(panel) {
  const method = methodOf(panel);
  const state = stateAfter(method, position);
  const isOver = method.shortened ? position === lastPosition() : position >= method.events.length;
  const isQueue = usesQueue(method);
  const show = (name, text) => (panel.querySelector(`.${name}`).textContent = text);
  drawMaze(panel.querySelector("canvas"), method, state);
  // Only the totals are known of what came after a shortened recording.
  const skipped = isOver && method.shortened;
  show("visits", grouped(skipped ? method.visits : state.visits));
  show("cuts", grouped(skipped ? method.cuts : state.cuts.reduce((sum, count) => sum + count)));
  show("kind", isQueue ? "Queue" : "Stack");
  show("size", grouped(state.held.length));
  show("event", describe(method, state, isOver));
  const next = isQueue ? state.held.slice(0, 30) : state.held.slice(-30).reverse();
  show("contents", next.length ? `${isQueue ? "front" : "top"}: ${next.map(nameOf).join("  ")}` : "");
  show("shortened", method.shortened ? `This trace was shortened to its first ${grouped(method.events.length)} events. The last position shows the totals.` : "");
  const rules = state.cuts.map((count, number) => {
    const item = element("li", ` ${data.cutNames[number]}: ${grouped(count)}`);
    item.prepend(element("b", number + 1));
    return item;
  });
  panel.querySelector(".rules").replaceChildren(...rules.filter((_, number) => state.cuts[number]));
}

let position = 0;
let timer = null;
const panels = [];

const lastPosition = () => Math.max(...panels.map(methodOf).map((method) => method.events.length + method.shortened));

function seek(wanted) {
  position = Math.max(0, Math.min(lastPosition(), wanted));
  Object.assign(byId("scrub"), { max: lastPosition(), value: position });
  byId("position").textContent = `Event ${grouped(position)} of ${grouped(lastPosition())}`;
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
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    owed += (byId("speed").value * FRAME_MS) / 1000;
    if (owed >= 1) seek(position + Math.floor(owed));
    owed %= 1;
  }, FRAME_MS);
}

function jump(wanted) {
  pause();
  seek(wanted);
}

function changeSpeed(change) {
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
  // A list keeps its own keys, and a button its space bar.
  const isTaken = event.target.tagName === "SELECT" || (event.target.tagName === "BUTTON" && event.key === " ");
  if (!KEYS[event.key] || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
}

document.title = byId("title").textContent = data.title;
byId("question").textContent = `Looking for ${data.question}.${data.cropped ? " Only the part of the maze round the start is shown." : ""}`;
byId("remarks").append(...data.remarks.map((remark) => element("p", remark)));
data.table.forEach((cells) => byId("table").insertRow().append(...cells.map((text) => element("td", text))));
SPEEDS.forEach((speed) => byId("speed").add(new Option(`${grouped(speed)} a second`, speed, false, speed === 10)));
for (const chosen of [0, data.methods.length - 1]) {
  const panel = byId("panel").content.firstElementChild.cloneNode(true);
  const list = panel.querySelector(".method");
  data.methods.forEach((method, index) => list.add(new Option(method.name, index, false, index === chosen)));
  list.addEventListener("change", () => seek(position));
  panels.push(byId("panels").appendChild(panel));
}
byId("play").addEventListener("click", playOrPause);
byId("step").addEventListener("click", KEYS.ArrowRight);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("scrub").addEventListener("input", (event) => jump(Number(event.target.value)));
document.addEventListener("keydown", onKey);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => seek(position));
seek(0);
