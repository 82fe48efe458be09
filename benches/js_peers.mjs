// The JavaScript package beside PathFinding.js, easystarjs and l1-path-finder, one path a call.
//
//     bindings/js/build
//     npm install --no-save --ignore-scripts pathfinding@0.4.18 easystarjs@0.4.4 l1-path-finder@1.0.0 ndarray@1.1.1
//     node benches/js_peers.mjs [PATHS]
//
// Every library is given the same nested arrays, and making its finder is timed. PathFinding.js spoils
// its grid in a search, so it needs a copy for each, as its manual says. All must agree on every length.

import assert from "node:assert/strict";
import EasyStar from "easystarjs";
import createPlanner from "l1-path-finder";
import { generate } from "mazewise";
import { Router } from "mazewise/router";
import ndarray from "ndarray";
import PF from "pathfinding";

const PATHS = Number(process.argv[2] ?? 100);
const ROUNDS = 3;

let state = 1;
function below(bound) {
  state = (state * 48271) % 2147483647;
  return state % bound;
}

function generated(kind, side, choices) {
  const { walls } = generate(kind, side, { ...choices, seed: 1 }).toData();
  return Array.from({ length: side }, (_, row) => [
    ...walls.subarray(row * side, (row + 1) * side),
  ]);
}

/** Noise that a few rounds of majority votes have smoothed. */
function caves(side) {
  let walls = generated("random", side, { wallPercent: 45 });
  const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [down, right]));
  for (let round = 0; round < 4; round++) {
    const votes = (row, column) =>
      around.filter(([down, right]) => walls[row + down]?.[column + right] !== 0).length;
    walls = walls.map((line, row) => line.map((_, column) => Number(votes(row, column) > 4)));
  }
  return walls;
}

const MAPS = {
  "caves 256": () => caves(256),
  "rooms 255": () => generated("rooms", 255),
  "random 256": () => generated("random", 256),
  "corridors 255": () => generated("loops", 255),
  "open 256": () => generated("random", 256, { wallPercent: 3 }),
};

/** Each makes a function from two cells to the steps between them. */
const FINDERS = {
  "PathFinding.js": (walls) => {
    const [grid, finder] = [new PF.Grid(walls), new PF.AStarFinder()];
    return ([y, x], [toY, toX]) => finder.findPath(x, y, toX, toY, grid.clone()).length - 1;
  },
  easystarjs: (walls) => {
    const finder = new EasyStar.js();
    finder.setGrid(walls);
    finder.setAcceptableTiles([0]);
    finder.enableSync();
    return ([y, x], [toY, toX]) => {
      let steps;
      finder.findPath(x, y, toX, toY, (path) => {
        steps = path.length - 1;
      });
      finder.calculate();
      return steps;
    };
  },
  "l1-path-finder": (walls) => {
    const planner = createPlanner(ndarray(walls.flat(), [walls.length, walls[0].length]));
    return (start, end) => planner.search(...start, ...end, []);
  },
  mazewise: (walls) => {
    const router = new Router({ walls });
    return (start, end) => router.path(start, end).length - 1;
  },
};

function joinedPairs(walls) {
  const [router, pairs] = [new Router({ walls }), []];
  const cell = () => [below(walls.length), below(walls[0].length)];
  while (pairs.length < PATHS) {
    const pair = [cell(), cell()];
    const distance = router.distance(...pair);
    if (distance > 0 && distance < Number.POSITIVE_INFINITY) pairs.push(pair);
  }
  return pairs;
}

const table = {};
for (const [name, make] of Object.entries(MAPS)) {
  const walls = make();
  const pairs = joinedPairs(walls);
  const expected = [...new Router({ walls }).distances(pairs)];
  const micros = {};
  for (const [library, finderOf] of Object.entries(FINDERS)) {
    const times = Array.from({ length: ROUNDS }, () => {
      const began = performance.now();
      const find = finderOf(walls);
      const steps = pairs.map((pair) => find(...pair));
      const taken = performance.now() - began;
      assert.deepEqual(steps, expected, `${library} disagrees on ${name}`);
      return taken;
    });
    micros[library] = Math.round((1000 * Math.min(...times)) / PATHS);
  }
  const against = (peer) => Number((peer / micros.mazewise).toFixed(1));
  table[name] = {
    ...micros,
    "x the first two": against(Math.min(micros["PathFinding.js"], micros.easystarjs)),
    "x l1": against(micros["l1-path-finder"]),
  };
}
console.log("µs a path; the targets are 20 times the faster of the first two, and ahead of l1");
console.table(table);
