// Time limits, cancelling, stale answers and crashes; and that the page keeps to itself.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { openEngine } from "./bare/open.mjs";
import { ONLY_CHROMIUM, ROOT } from "./harness.mjs";

test("at the time limit the answer is unknown, with the best path so far", async (t) => {
  const page = await openEngine(t);
  const { outcome, reports } = await page.evaluate(async () => {
    const request = await endlessJob();
    const reports = [];
    const outcome = await engine.run("ask", { ...request, seconds: 3 }, (p) => reports.push(p));
    return { outcome: outcome.value.json, reports };
  });
  const report = JSON.parse(outcome);
  assert.deepEqual([report.status, report.reason.kind], ["unknown", "time-limit"]);
  assert.ok(reports.some(({ best, bound }) => best <= report.steps && report.steps <= bound));
});

test("Cancel ends a search, and the next question is answered", async (t) => {
  const page = await openEngine(t);
  const states = await page.evaluate(async () => {
    const cancelled = await engine.run("ask", await endlessJob(), () => engine.cancel());
    const next = await reply("ask", { maze: await mazeOf("S.E"), question: { kind: "route" } });
    return [cancelled.state, next.status, engine.isBusy];
  });
  assert.deepEqual(states, ["cancelled", "found", false]);
});

test("a cancelled contest file has already given its first answers", async (t) => {
  const page = await openEngine(t);
  const lines = await page.evaluate(async () => {
    const file = `${"1 3 2\nS.D\n1 3 3\nS.D\n".repeat(1_000_000)}0 0 0\n`;
    let lines;
    await engine.run("judge", source(file), (progress) => {
      lines = progress.answers.join("");
      engine.cancel();
    });
    return lines;
  });
  assert.ok(lines.startsWith("YES\nNO\nYES\n"));
});

test("only the latest request is answered, about the maze as it was when asked", async (t) => {
  const page = await openEngine(t);
  const outcomes = await page.evaluate(async () => {
    const maze = await mazeOf("S....\n....E");
    const asked = [engine.run("ask", await endlessJob())];
    for (const column of [1, 2, 3]) {
      maze.start = { row: 0, column };
      asked.push(engine.run("ask", { maze, question: { kind: "route" } }));
    }
    maze.walls.fill(1);
    const outcomes = await Promise.all(asked);
    return outcomes.map(({ state, value }) => (value ? JSON.parse(value.json).steps : state));
  });
  assert.deepEqual(outcomes, ["superseded", "superseded", "superseded", 2]);
});

test("a worker whose job is about to end is kept for the next stroke", async (t) => {
  const page = await openEngine(t);
  await page.evaluate(async () => {
    globalThis.maze = await mazeOf("S.E");
    // However slow the machine, no job grows old.
    globalThis.setTimeout = () => 0;
  });
  const [worker] = page.workers();
  await page.evaluate(async () => {
    const stroke = () => engine.run("ask", { maze, question: { kind: "route" } });
    for (let round = 0; round < 20; round++) await Promise.all([stroke(), stroke(), stroke()]);
  });
  assert.deepEqual(page.workers(), [worker]);
});

test(
  "after a trap there is a message, and the next request is answered",
  ONLY_CHROMIUM,
  async (t) => {
    const page = await openEngine(t);
    await page.evaluate(() => mazeOf("S.E"));
    await page.workers()[0].evaluate(() => {
      const { now } = performance;
      performance.now = () => {
        performance.now = now;
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
    const { fault } = await page.evaluate(() => engine.run("read", source("S.E")));
    assert.equal(fault.message, "the solver stopped: it ran out of memory");
    assert.equal(await page.evaluate(async () => (await mazeOf("S..E")).columns), 4);
  },
);

test("the built page forbids the network, has its licences, and names no folder", () => {
  const html = readFileSync(join(ROOT, "web/dist/index.html"), "utf8");
  const [, policy] = html.match(/Content-Security-Policy" content="([^"]*)"/);
  assert.ok(html.indexOf(policy) < html.indexOf("<script"));
  assert.match(policy, /^default-src 'none';/);
  assert.doesNotMatch(policy, /connect-src|'self'|\*|http/);
  assert.match(html, /Bitstream Vera Fonts Copyright/);
  const wasm = readFileSync(join(ROOT, "bindings/js/.cache/solver/mazewise_bg.wasm"), "latin1");
  for (const folder of [ROOT, join(homedir(), ".cargo"), join(homedir(), ".rustup")]) {
    assert.ok(!html.includes(folder) && !wasm.includes(folder), folder);
  }
});
