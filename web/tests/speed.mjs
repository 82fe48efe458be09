// The page's benchmark: `npm run bench`. It prints its timings, and holds none of them to a target.

import { test } from "node:test";
import { answers, pick, stroke, visitWith } from "./visitor.mjs";

const STROKES = 40;
const FRAMES = 120;

/** A square with a wall on about every fifth cell, and a clear way along the top and the right. */
function scattered(side) {
  let state = 1;
  const symbol = (row, column) => {
    state = (state * 48271) % 2147483647;
    if (row === 0 && column === 0) return "S";
    if (row === side - 1 && column === side - 1) return "E";
    return row > 0 && column < side - 1 && state % 5 === 0 ? "#" : ".";
  };
  const line = (_, row) => Array.from({ length: side }, (_, column) => symbol(row, column));
  return Array.from({ length: side }, line)
    .map((symbols) => symbols.join(""))
    .join("\n");
}

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1);

test("from a stroke on 100x100 cells to its answer", async (t) => {
  const page = await visitWith(t, scattered(100));
  await answers(page, /^198 steps/);
  await page.evaluate(() => {
    const answer = document.getElementById("answer");
    let pressed = null;
    globalThis.delays = [];
    addEventListener("pointerdown", () => (pressed = performance.now()), true);
    new MutationObserver(() => {
      if (pressed === null || answer.ariaBusy !== "false") return;
      globalThis.delays.push(performance.now() - pressed);
      pressed = null;
    }).observe(answer, { attributeFilter: ["aria-busy"] });
  });
  for (let done = 1; done <= STROKES; done++) {
    await stroke(page, [10 + 2 * done, 50]);
    await page.waitForFunction((count) => globalThis.delays.length === count, done);
  }
  t.diagnostic(`median ${median(await page.evaluate(() => globalThis.delays))} ms`);
});

test("a frame while 1024x1024 cells are panned", async (t) => {
  const page = await visitWith(t, scattered(1024));
  await answers(page, /^2,?046 steps/);
  await pick(page, "Pan");
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.wheel(0, -400);
  await page.mouse.down();
  await page.evaluate(() => {
    globalThis.frameTimes = [];
    const note = (time) => globalThis.frameTimes.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  await page.mouse.move(x + width / 4, y + height / 4, { steps: FRAMES });
  const times = await page.evaluate(() => globalThis.frameTimes);
  t.diagnostic(`median ${median(times.slice(1).map((time, index) => time - times[index]))} ms`);
});
