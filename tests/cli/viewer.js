// Uses the replay page as a viewer would. A failed expectation is an error on the console.
addEventListener("load", async () => {
  const find = (selector) => document.querySelector(selector);
  const at = () => Number(find("#scrub").value);
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const wait = (ms) => new Promise((done) => setTimeout(done, ms));
  const set = (control, value, event) => Object.assign(control, { value }).dispatchEvent(new Event(event));
  const expect = (holds, what) => {
    if (!holds) throw new Error(`expected that ${what}`);
  };

  expect(find("h1").textContent === "\x3c!--\x3cscript>&.txt", "the title is the file's name");
  expect(find("#scrub").max / find("#speed").value <= 60, "it opens at a speed that ends within a minute");
  const text = document.body.innerText;
  expect(!/\bT\b/.test(text) || (/T\s=\s\d+/.test(text) && text.includes("T is the number of steps")), "T is defined");
  const [one, other] = [...document.querySelectorAll("canvas")].map((canvas) => canvas.getBoundingClientRect());
  expect(one.top === other.top && one.width > 130 && other.bottom <= innerHeight, "both mazes are in sight");

  set(find("#speed"), 10, "change");
  const blank = find("canvas").toDataURL();
  find("#step").click();
  press("ArrowRight");
  press("ArrowRight");
  find("#back").click();
  expect(at() === 2, "three steps on and one back is event 2");

  find("#play").click();
  await wait(1000);
  press(" ");
  const paused = at();
  await wait(500);
  expect(paused > 6 && at() === paused, "it plays, and then stays paused");
  expect(find("canvas").toDataURL() !== blank, "the picture changes");

  press("+");
  press(" ");
  await wait(1000);
  expect(at() - paused > 2 * paused, "it plays faster");
  set(find("#scrub"), 5, "input");
  expect(find("#position").textContent.startsWith("Event 5 "), "scrubbing moves it");

  for (const picked of [find(".method"), find("#speed")]) {
    const reachesList = (key) => picked.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    expect(!["End", "Home", "ArrowRight", "ArrowRight", "ArrowLeft"].some(reachesList) && at() === 1, "keys step after a pick");
    expect(!["+", "-", " "].some(reachesList) && find("#play").textContent === "Pause", "keys play after a pick");
    expect(reachesList("ArrowDown"), "a list can still be worked by keyboard");
  }
  find("#step").focus();
  find("#step").dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
  expect(document.activeElement !== find("#step"), "a clicked button leaves the space bar to Play");

  const numberIn = (words) => Number(words.match(/[\d,]+(?=\D*$)/)?.[0].replaceAll(",", "") ?? 0);
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const themed = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
  const canvas = find("canvas");
  const coloursIn = (...area) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const pixels = new DataView(copy.getImageData(...area).data.buffer);
    const colours = new Set();
    for (let byte = 0; byte < pixels.byteLength; byte += 4) colours.add(`#${pixels.getUint32(byte).toString(16).padStart(8, "0").slice(0, 6)}`);
    return colours;
  };
  const shows = (colour) => coloursIn(0, 0, canvas.width, canvas.height).has(colour);
  const cellShows = (cell, colour) => {
    const { side, left, top } = viewOf(canvas);
    return coloursIn(left + columnOf(cell) * side, top + rowOf(cell) * side, side, side).has(colour);
  };
  const clickOn = (cell) => {
    const { side, left, top } = viewOf(canvas);
    const { x, y } = canvas.getBoundingClientRect();
    canvas.dispatchEvent(new MouseEvent("click", { clientX: x + left + (columnOf(cell) + 0.5) * side, clientY: y + top + (rowOf(cell) + 0.5) * side }));
  };
  for (const part of [0, 1]) expect(new Set(CUT_MARKS.map((mark) => mark[part])).size === data.cutNames.length, "each rule has its own shape and colour");

  const list = find(".method");
  for (const { index } of list.options) {
    set(list, index, "change");
    press("End");
    const inTable = find("#table").rows[index].cells[2].textContent.replace("gave up after ", "");
    expect(find(".visits").textContent === inTable, `method ${index} ends on the table's count`);
    const isShortened = find(".shortened").textContent.includes("shortened");
    expect(isShortened || Number(inTable.replaceAll(",", "")) < 45000, "a shortened trace says so");

    const method = data.methods[index];
    const [sets, rules] = [true, false].map((isSet) => [...find(".rules").children].filter((item) => item.textContent.startsWith("Visits with") === isSet));
    expect(!hasKeys || sum(sets.map((set) => numberIn(set.textContent))) === numberIn(inTable), "the visits with each set of keys add up");
    expect(sum(rules.map((rule) => numberIn(rule.textContent))) === numberIn(find(".cuts").textContent), "the rules add up to the cuts");
    if (inTable === "203,874") expect(find(".cuts").textContent === "100,511", "the garden's cuts are those of the whole search");
    expect(!method.shortened || numberIn(find(".cuts").textContent) === sum(method.totals.cuts), "the cuts are the totals");
    expect(find(".contents").textContent === "" && !shows(themed("held")), "no stale stack or queue is left");
    const isFound = /^(YES|\d+)$/.test(method.answer);
    expect(shows(themed("found")) === isFound, `a route is drawn only with one, not for ${method.answer}`);
    const steps = method.answer === "YES" ? numberIn(data.question) : Number(method.answer);
    expect(data.costs[0] || numberIn(find(".size").textContent) === (isFound ? steps : 0), "the route is as long as the answer");

    const { seen, cutAt, cuts } = finalState(method);
    const outside = numberIn(find(".shortened").textContent.split("outside")[1] ?? "");
    expect(sum(seen) + outside === numberIn(inTable) && (data.cropped || !outside), "the shading adds up to the visits");
    const busiest = seen.indexOf(Math.max(...seen));
    clickOn(busiest);
    expect(cellShows(busiest, themed(`seen${shadeOf(seen[busiest])}`)), "the busiest cell has the shade of its total");
    find("#zoom").click();
    for (const [number, cell] of new Map([...cutAt].map(([cell, number]) => [number, cell]))) {
      clickOn(cell);
      expect(cuts[number] && viewOf(canvas).side >= 20 && cellShows(cell, CUT_MARKS[number][1]), "a cut can be seen close up");
      find("#zoom").click();
    }
    expect(document.documentElement.scrollWidth <= document.documentElement.clientWidth, "nothing overflows a narrow window");
  }
  parent.postMessage("well", "*");
});
