// The engine says what the command says, byte for byte.

import assert from "node:assert/strict";
import { test } from "node:test";
import { command, commandPicture, example, openEngine } from "./bare/open.mjs";

const ROOM = "S...\n....\n....\n...E\n";
const STOPS = "S.2..\n.#.#.\n3...1\n....E\n";
const SWAMP = { arrows: true, legend: "~=cost:4 O=portal" };
const SWAMP_FLAGS = "--arrows --legend '~=cost:4 O=portal'";
const route = (rules) => ({ kind: "route", rules });

// The file, the command's words, and the same as a question and hints.
const QUESTIONS = [
  [example("dungeon.txt"), "route", route()],
  [
    example("dungeon.txt"),
    "route --all-keys --round-trip",
    route({ allKeys: true, roundTrip: true }),
  ],
  [example("fence.txt"), "route", route()],
  [STOPS, "route", route()],
  [STOPS, "route --any-order", route({ anyOrder: true })],
  ["S.#E", "route", route()],
  [STOPS, "route --turn-cost 2.5 --facing up", route({ turnCost: 2.5, facing: "up" })],
  ["@A.a^", "route", route()],
  [example("swamp.txt"), `route ${SWAMP_FLAGS}`, route(), SWAMP],
  [example("swamp.txt"), `route --diagonal ${SWAMP_FLAGS}`, route({ diagonal: true }), SWAMP],
  [
    "S#.\n#..\n..E",
    "route --diagonal --corners touch",
    route({ diagonal: true, corners: "touch" }),
  ],
  [
    "S#.\n...\n..E",
    "route --diagonal --corners touch",
    route({ diagonal: true, corners: "touch" }),
  ],
  [
    "S#.\n#..\n..E",
    "route --diagonal --corners squeeze --diagonal-cost 1.25",
    route({ diagonal: true, corners: "squeeze", diagonalCost: 1.25 }),
  ],
  [
    "1,9.5,1\n2,0,1\n1,0.25,3",
    "route --costs --from 1,1 --to 1,3 --via 3,3",
    route(),
    {
      costs: true,
      from: { row: 0, column: 0 },
      to: [{ row: 0, column: 2 }],
      via: [{ row: 2, column: 2 }],
    },
  ],
  [
    "SooT\nTToT\nEooT",
    "route --wall T --legend o=floor",
    route(),
    { wall: "T", legend: "o=floor" },
  ],
  [
    '{"a": [[0,1],[0,0]], "b": [[0,0],[1,0]]}',
    "route --layer b --from 1,1 --to 2,2",
    route(),
    { layer: "b", from: { row: 0, column: 0 }, to: [{ row: 1, column: 1 }] },
  ],
  ["##S.#\n###.E", "route --origin 1,3", route(), { origin: { line: 1, column: 3 } }],
  [example("key.txt"), "route --case 2", route(), { case: 2 }],
  [example("dungeon.txt"), "audit", { kind: "audit" }],
  [example("trap.txt"), "audit --spend-keys", { kind: "audit", rules: { spendKeys: true } }],
  [example("garden.txt"), "exact --steps 40", { kind: "exact", steps: 40 }],
  [example("garden.txt"), "exact --steps 17", { kind: "exact", steps: 17 }],
  [example("garden.txt"), "longest", { kind: "longest" }],
  [example("garden.txt"), "lengths", { kind: "lengths" }],
  [example("garden.txt"), "count", { kind: "count" }],
  [ROOM, "exact --cover --free-end", { kind: "exact", cover: true, finish: "free" }],
  [ROOM, "exact --steps 8 --loop", { kind: "exact", steps: 8, finish: "loop" }],
  [ROOM, "longest --free-end", { kind: "longest", finish: "free" }],
  [ROOM, "lengths --loop", { kind: "lengths", finish: "loop" }],
  [ROOM, "count --steps 10", { kind: "count", steps: 10 }],
  [ROOM, "count --at-most 2", { kind: "count", atMost: 2 }],
  [
    "....\n....\n....\n....",
    "count --cover --loop",
    { kind: "count", cover: true, finish: "loop" },
  ],
];

function ask(page, file, question, hints) {
  return page.evaluate(
    async ([file, question, hints]) => reply("ask", { maze: await mazeOf(file, hints), question }),
    [file, question, hints],
  );
}

test("every kind of question gets the command's JSON and words", async (t) => {
  const page = await openEngine(t);
  for (const [file, words, question, hints] of QUESTIONS) {
    const answer = await ask(page, file, question, hints);
    const oneThread = `${words} - --threads 1`;
    assert.equal(`${answer.json}\n`, command(`${oneThread} --json`, file), words);
    assert.equal(answer.words.split("\n")[0], command(oneThread, file).split("\n")[0], words);
    assert.equal(answer.status, JSON.parse(answer.json).status);
  }
});

test("a picture gets the command's answer, and is drawn on", async (t) => {
  const page = await openEngine(t);
  const text = "#S#####\n#...#.#\n###.#.#\n#.....#\n#####E#";
  const side = 20;
  const png = await page.evaluate(
    async ([text, side]) => {
      const canvas = new OffscreenCanvas(9 * side, 7 * side);
      const pen = canvas.getContext("2d");
      pen.fillStyle = "white";
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.fillStyle = "black";
      for (const [row, line] of text.split("\n").entries()) {
        for (const { index } of line.matchAll(/#/g)) {
          pen.fillRect((index + 1) * side, (row + 1) * side, side, side);
        }
      }
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    },
    [text, side],
  );
  for (const [flags, hints] of [
    ["", {}],
    ["--pixels --wall dark", { units: "pixels", wall: "dark" }],
  ]) {
    const { backdrop, answer, drawn } = await page.evaluate(
      async ([png, hints]) => {
        const picture = source(png, hints);
        const { maze, backdrop } = await reply("read", picture);
        const request = { maze, picture, question: { kind: "route" } };
        const drawn = await reply("exportPicture", { ...request, format: "png" });
        return { backdrop, drawn, answer: await reply("ask", request) };
      },
      [png, hints],
    );
    const words = `route - ${flags}`;
    assert.equal(`${answer.json}\n`, command(`${words} --json`, Buffer.from(png)));
    assert.ok(commandPicture(words, "png", Buffer.from(png)).equals(drawn));
    assert.deepEqual([backdrop.width, backdrop.height], [9 * side, 7 * side]);
    assert.deepEqual(backdrop.rowSpans.slice(0, 2), flags ? [0, 1] : [side, 2 * side]);
    const [line] = answer.drawing.legs[0].lines;
    assert.ok(line.length > 4);
    for (const { x, y } of line) {
      const red = backdrop.pixels[4 * (Math.floor(y) * backdrop.width + Math.floor(x))];
      assert.equal(red, 255, `the line is in a wall at ${x}, ${y}`);
    }
  }
});

test("a contest file gets the judge's output, and each case says what it asks", async (t) => {
  const page = await openEngine(t);
  for (const problem of ["key", "exact"]) {
    const file = command(`gen ${problem} --cases 40 --seed 1`);
    const { judged, contest, answer } = await page.evaluate(async (file) => {
      const { maze, contest } = await reply("read", source(file, { case: 7 }));
      const question = { kind: contest.question.kind, steps: contest.question.steps };
      const answer = await reply("ask", { maze, question });
      return { judged: await reply("judge", source(file)), contest, answer };
    }, file);
    const answers = command("solve", file).split(/(?<=\n)/);
    assert.deepEqual(judged, { answers, warnings: [], fault: null });
    assert.equal(contest.problem, problem);
    const name = problem === "key" ? "route" : "exact";
    assert.equal(`${answer.json}\n`, command(`${name} - --case 7 --json`, file));
  }
});

test("puzzles are made, read, solved and written as the command does it", async (t) => {
  const page = await openEngine(t);
  for (const kind of ["fill", "loop", "zip", "numbrix"]) {
    const made = await page.evaluate(async (kind) => {
      const puzzle = await reply("generatePuzzle", { kind, rows: 6, columns: 7, seed: 3 });
      return reply("exportPuzzleText", { puzzle });
    }, kind);
    assert.equal(made, command(`gen puzzle ${kind} --size 6x7 --seed 3`));
    const loose =
      { fill: "S..\n...\n...", loop: "....\n".repeat(4) }[kind] ?? "1 . .\n. . .\n. 2 .";
    for (const file of [made, example(`${kind}.txt`), loose]) {
      const { answer, svg } = await page.evaluate(
        async ([file, kind]) => {
          const { puzzle } = await reply("readPuzzle", { ...source(file), kind });
          const svg = await reply("exportPuzzlePicture", { puzzle, solved: true, format: "svg" });
          return { svg, answer: await reply("solvePuzzle", { puzzle }) };
        },
        [file, kind],
      );
      const json = command(`puzzle ${kind} - --json`, file);
      const report = JSON.parse(json);
      assert.equal(`${answer.json}\n`, json);
      assert.equal(answer.unique, report.unique);
      assert.equal(answer.solution.length, (report.steps ?? -1) + 1);
      assert.equal(answer.differs.length, report.second?.differs.length ?? 0);
      assert.ok(commandPicture(`puzzle ${kind} -`, "svg", file).equals(svg));
    }
  }
});

test("a seed gives the command's maze", async (t) => {
  const page = await openEngine(t);
  for (const kind of ["random", "rooms", "perfect", "loops"]) {
    const { text, flags } = await page.evaluate(async (kind) => {
      const maze = await reply("generate", { kind, rows: 21, columns: 31, keys: 2, seed: 5 });
      return reply("exportText", { maze });
    }, kind);
    assert.equal(text, command(`gen maze --kind ${kind} --size 21x31 --keys 2 --seed 5`));
    assert.equal(flags, "");
  }
});

test("exported text is the same maze to the command and to the page", async (t) => {
  const page = await openEngine(t);
  const corner = { row: 0, column: 0 };
  const mazes = [
    [example("dungeon.txt")],
    [example("fence.txt")],
    [example("swamp.txt"), SWAMP],
    ["S 1 2 3 4\n9 8 7 6 5\n10 11 # . .\n. 12 . . E"],
    ["@v_.\n.V<.\n$.>.", { arrows: true, legend: "v=key:v _=down $=exit" }],
    [
      "2 3 4\n5.5 0 6\n7 8 9",
      {
        costs: true,
        origin: { line: 1, column: 1 },
        from: corner,
        to: [{ row: 2, column: 2 }],
        via: [{ row: 2, column: 0 }],
      },
    ],
  ];
  for (const [file, hints] of mazes) {
    const { text, flags, before, after } = await page.evaluate(
      async ([file, hints]) => {
        const solved = async (maze) =>
          (await reply("ask", { maze, question: { kind: "route" } })).json;
        const maze = await mazeOf(file, hints);
        const written = await reply("exportText", { maze });
        const again = await mazeOf(written.text, written.hints);
        return { ...written, before: await solved(maze), after: await solved(again) };
      },
      [file, hints],
    );
    assert.equal(JSON.parse(before).status, "found");
    assert.equal(after, before);
    assert.equal(command(`route - --json ${flags}`, text), `${before}\n`, text);
  }
});

test("a lesson has the command's table, and its page runs in a frame", async (t) => {
  const page = await openEngine(t);
  const title = "</script><b id=hostile>";
  const json = await page.evaluate(
    async ([file, title]) => {
      const lesson = await reply("explain", { maze: await mazeOf(file), steps: 8, title });
      const frame = document.createElement("iframe");
      frame.sandbox = "allow-scripts";
      frame.srcdoc = lesson.html;
      document.body.append(frame);
      return lesson.json;
    },
    [ROOM, title],
  );
  const untimed = (json) => JSON.parse(json).methods.map(({ seconds: _, ...rest }) => rest);
  assert.deepEqual(untimed(json), untimed(command("explain - --steps 8 --json", ROOM)));
  await page.frameLocator("iframe").getByText(title).first().waitFor();
  assert.equal(await page.frameLocator("iframe").locator("#hostile").count(), 0);
});
