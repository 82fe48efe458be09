// Faults and drawings, as the page gets them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example, openEngine } from "./bare/open.mjs";

const at = (row, column) => ({ row, column });

test("an unknown symbol comes with its line, and the rows of a legend", async (t) => {
  const page = await openEngine(t);
  const { fault } = await page.evaluate(() => engine.run("read", source("é.#\nS.#\n.?E")));
  assert.doesNotMatch(JSON.stringify(fault), /--/);
  assert.deepEqual(fault.offers[0].symbols.map(({ symbol }) => symbol).sort(), ["?", "é"]);
  const [{ line, column, before, meant, after }] = fault.places;
  assert.deepEqual([line, column, before, meant, after], [3, 2, ".", "?", "E"]);
});

test("a maze without its ends can be edited, and gaps in it are then no ends", async (t) => {
  const page = await openEngine(t);
  const remedies = await page.evaluate(async () => {
    const { maze, incomplete } = await reply("read", source("###\n#.#\n#.#\n###"));
    const ask = () => engine.run("ask", { maze, question: { kind: "route" } });
    maze.walls[1] = maze.walls[10] = 0;
    const startless = await ask();
    maze.start = { row: 0, column: 1 };
    return [incomplete, startless.fault, (await ask()).fault].map(({ remedy }) => remedy.kind);
  });
  assert.deepEqual(remedies, ["start", "start", "exit"]);
});

test("a drawing has the legs, the jumps, the evidence and the losing move", async (t) => {
  const page = await openEngine(t);
  const draw = (file, hints, kind = "route") =>
    page.evaluate(
      async ([file, hints, kind]) =>
        (await reply("ask", { maze: await mazeOf(file, hints), question: { kind } })).drawing,
      [file, hints, kind],
    );
  const { legs } = await draw("S.#O.E\n#KO###", { legend: "O=portal" });
  assert.deepEqual(legs[0].stretches, [[at(0, 0), at(0, 1), at(1, 1)]]);
  assert.deepEqual(legs[1].jumps, [{ from: at(1, 2), to: at(0, 3) }]);
  assert.equal(legs[1].label, "4 steps to the exit");

  const { tint, rings } = await draw("S.#E");
  assert.deepEqual([...tint.cells], [1, 1, 0, 0]);
  assert.deepEqual(rings, [{ cells: [at(0, 1)], role: "cause", label: "the nearest you get" }]);

  const { losingMove } = await draw("E.S>.", { arrows: true }, "audit");
  assert.deepEqual(losingMove, { from: at(0, 2), to: at(0, 3) });
});

test("the answers before a fault in a contest file are kept", async (t) => {
  const page = await openEngine(t);
  const file = "1 3 2\nS.D\n1 3 3\nS.D\n2 3 3\nS.\n..D\n0 0 0\n";
  const { answers, fault } = await page.evaluate((file) => reply("judge", source(file)), file);
  assert.deepEqual(answers, ["YES\n", "NO\n"]);
  assert.equal(fault.places[0].line, 6);
});

test("a puzzle's faults name their cells", async (t) => {
  const page = await openEngine(t);
  const { clash, twice } = await page.evaluate(async () => {
    const { puzzle } = await reply("readPuzzle", { ...source("1 . 2\n. . ."), kind: "numbrix" });
    const clash = await reply("solvePuzzle", { puzzle });
    puzzle.numbers.push({ cell: { row: 1, column: 1 }, number: 2 });
    return { clash, twice: (await engine.run("solvePuzzle", { puzzle })).fault };
  });
  assert.deepEqual([clash.status, clash.atFault], ["none", [at(0, 0), at(0, 2)]]);
  assert.deepEqual(twice.cell, at(1, 1));
});

test("what is too large or makes no sense is refused in words", async (t) => {
  const page = await openEngine(t);
  const messages = await page.evaluate(async (file) => {
    const maze = await mazeOf(file);
    const route = { kind: "route" };
    const requests = [
      ["generate", { kind: "loops", rows: 4097, columns: 4096, seed: 1 }],
      ["read", { bytes: new Uint8Array(64 * 2 ** 20 + 1) }],
      ["read", source([0x89, 0x50, 0x4e, 0x47, 1, 2, 3])],
      ["ask", { maze: { ...maze, rows: 7 }, question: route }],
      ["ask", { maze: { ...maze, start: { row: 99, column: 0 } }, question: route }],
      ["ask", { maze, question: { kind: "exact", steps: 2.5 } }],
      ["ask", { maze, question: route, seconds: Number.NaN }],
    ];
    const messages = [];
    for (const request of requests) messages.push((await engine.run(...request)).fault.message);
    return messages;
  }, example("garden.txt"));
  const expected = [
    /4097 by 4096/,
    /64 MiB/,
    /PNG/,
    /walls for/,
    /100,1/,
    /steps must be a whole number from 0, not 2.5/,
    /timeLimit must be/,
  ];
  for (const [index, pattern] of expected.entries()) assert.match(messages[index], pattern);
});
