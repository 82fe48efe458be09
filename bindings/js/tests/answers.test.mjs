// Answers beside the command's, faults, and limits.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Contest, generate, generateBatch, Maze, MazeError, Puzzle, parse, read } from "mazewise";

const COMMAND = process.env.MAZEWISE ?? "target/debug/mazewise";
const CELLS = new Set(["start", "end", "cell", "cells", "differs"]);

const example = (name) => readFileSync(`examples/${name}`);
const command = (words) => spawnSync(COMMAND, words.split(" "), { encoding: "utf8" }).stdout;
const lowered = (value) => (Array.isArray(value) ? value.map(lowered) : value - 1);

/** The command's JSON, with its cells counted from 0. */
function report(words) {
  const json = command(`${words} --json`).replaceAll(
    /(?<=[ "])(\d+),(\d+)\b/g,
    (_, row, column) => `(${row - 1}, ${column - 1})`,
  );
  return JSON.parse(json, (name, value) => (CELLS.has(name) ? lowered(value) : value));
}

test("each question has the command's answer", () => {
  const questions = [
    ["route dungeon.txt", (maze) => maze.route()],
    [
      "route park.txt --diagonal --corners touch",
      (maze) => maze.route({ diagonal: true, corners: "touch" }),
    ],
    [
      "route park.txt --turn-cost 2 --facing down",
      (maze) => maze.route({ turnCost: 2, facing: "down" }),
    ],
    ["route round.png", (maze) => maze.route()],
    ["audit trap.txt --spend-keys", (maze) => maze.audit({ spendKeys: true })],
    ["exact garden.txt --steps 3", (maze) => maze.exact(3)],
    ["lengths park.txt --free-end", (maze) => maze.lengths({ freeEnd: true })],
    ["count park.txt --loop", (maze) => maze.count({ loop: true })],
    ["count park.txt --by-length", (maze) => maze.count({ byLength: true })],
    ["count park.txt --steps 14 --at-most 5", (maze) => maze.count(14, { atMost: 5 })],
    ["longest park.txt --threads 1", (maze) => maze.longest()],
  ];
  for (const [words, ask] of questions) {
    const name = words.split(" ")[1];
    assert.deepEqual(
      ask(parse(example(name))),
      report(words.replace(name, `examples/${name}`)),
      words,
    );
  }
  assert.deepEqual(
    Puzzle.parse("zip", example("zip.txt")).solve(),
    report("puzzle zip examples/zip.txt"),
  );
  assert.equal(Contest.parse(example("key.txt")).judge(), command("solve examples/key.txt"));
  const problem = example("guards.toml").toString();
  assert.equal(
    Contest.parse(example("guards.txt"), { problem }).judge(),
    command("solve examples/guards.txt --problem examples/guards.toml"),
  );
});

test("what is made is the command's, and can be asked", () => {
  const made = generate("rooms", [15, 21], { keys: 2, seed: 4 });
  assert.equal(made.toText(), command("gen maze --kind rooms --size 15x21 --keys 2 --seed 4"));
  assert.equal(made.grade(made.route().cells).verdict, "optimal");
  const batch = generateBatch(50, "uniform", 9, { ends: "random", minSteps: 8 });
  assert.equal(new Set(batch.map((maze) => maze.toText())).size, 50);
  assert.ok(batch.every((maze) => maze.route().steps >= 8));
  assert.equal(parse(example("park.txt")).paths().length, 38);
  assert.ok(made.explain().methods.length > 3);
});

test("a maze comes from arrays, from a blob, and from another", async () => {
  const locked = new Maze({
    walls: [[0, 0, 0, 0, 0]],
    start: [0, 1],
    exit: [0, 4],
    keys: { a: [0, 0] },
    doors: { a: [0, 3] },
  });
  assert.equal(locked.route().moves, "LRRRR");
  assert.equal(locked.replace({ exit: [0, 2] }).route().moves, "R");
  const maze = await read(new Blob(["7,0,7\n7,7,7"]), {
    legend: { 7: "floor", other: "wall" },
    start: [0, 0],
    exit: [0, 2],
  });
  assert.deepEqual(
    [maze.route().moves, maze.replace({ start: [1, 0] }).route().moves],
    ["DRRU", "RRU"],
  );
  assert.equal(
    new Puzzle("numbrix", {
      numbers: [
        [1, 0, 3],
        [0, 0, 0],
      ],
    }).solve().moves,
    "RRDLL",
  );
});

test("a title stays text, and an old answer can still be drawn", () => {
  const answer = parse("S.E", { title: "<script>" }).route();
  const svg = answer.toSvg();
  assert.ok(svg.includes("&lt;script&gt;") && !svg.includes("<script"));
  const other = parse("S..E");
  for (let count = 0; count < 5000; count++) other.route();
  assert.equal(answer.toSvg(), svg);
});

test("bad input is named, and the package goes on working", () => {
  const maze = parse("S..\n..E");
  const faults = [
    [() => parse("S.#\n.?E"), /^line 2, column 2: .*\ntry: /s],
    [() => parse("..#\n..E").route(), /no start.*start: \[row, column\]/s],
    [() => parse(example("exact.txt")), /case: N/],
    [() => parse(7), /a string or bytes/],
    [() => parse("S.E", { stat: [0, 0] }), /no option "stat"/],
    [() => parse("S#E", { start: [0, 1] }), /\(0, 1\)/],
    [() => new Maze({ walls: [[0, 1]], exit: [0, 1] }), /\(0, 1\)/],
    [() => maze.exact(2.5), /steps must be a whole number/],
    [() => maze.exact(), /steps/],
    [() => maze.route({ steps: 3 }), /no option "steps"/],
    [() => maze.longest({ timeLimit: 0 }), /timeLimit/],
    [() => maze.grade("RXQ?"), /line 1/],
    [() => generate("mazy"), /one of "loops"/],
    [() => generate("loops", 1e6), /1000000 by 1000000/],
    [() => Contest.parse("1 3 2\nS.\n").judge(), /line 2/],
  ];
  for (const [call, words] of faults) {
    assert.throws(
      call,
      (error) => error instanceof MazeError && words.test(error.message),
      `${call}`,
    );
  }
  assert.equal(maze.route().steps, 3);
});

test("a long search stops at its limit, and its listener may ask other things", () => {
  const steps = [];
  const onProgress = () => steps.push(parse("S.E").route().steps);
  const maze = generate("random", 400, { wallPercent: 30, seed: 1 });
  const answer = maze.longest({ timeLimit: 1.5, onProgress });
  assert.deepEqual([answer.status, answer.reason.kind], ["unknown", "time-limit"]);
  assert.deepEqual(new Set(steps), new Set([2]));
});
