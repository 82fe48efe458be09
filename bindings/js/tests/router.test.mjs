// The router against a naive search, its arrays, and its memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "mazewise";
import { MazeError, Router } from "mazewise/router";

function randomCosts(seed, most) {
  let state = seed + 1;
  const below = (bound) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  const [rows, columns] = [1 + below(20), 1 + below(20)];
  const cost = () => (below(4) === 0 ? 0 : 1 + below(most));
  return Array.from({ length: rows }, () => Array.from({ length: columns }, cost));
}

/** Relaxes every move until nothing changes. */
function naiveField(costs, diagonal) {
  const far = costs.map((line) => line.map(() => Number.POSITIVE_INFINITY));
  const moves = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [down, right]));
  far[0][0] = 0;
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (const [row, line] of costs.entries()) {
      for (const column of line.keys()) {
        for (const [down, right] of moves) {
          const cost = costs[row + down]?.[column + right];
          const isClear = line[column + right] && costs[row + down]?.[column];
          if (!cost || !isClear || (down && right && !diagonal)) continue;
          const total = far[row][column] + cost * (down && right ? 1.5 : 1);
          hasChanged ||= total < far[row + down][column + right];
          far[row + down][column + right] = Math.min(total, far[row + down][column + right]);
        }
      }
    }
  }
  return far.flat();
}

test("fields, distances and paths agree with a naive search", () => {
  for (let seed = 0; seed < 120; seed++) {
    const [isPlain, diagonal] = [seed % 2 === 0, seed % 4 > 1];
    const costs = randomCosts(seed, isPlain ? 1 : 9);
    costs[0][0] = 1;
    const arrays = isPlain ? { walls: costs.map((line) => line.map((cost) => !cost)) } : { costs };
    const router = new Router({ ...arrays, ...(diagonal && { diagonal, diagonalCost: 1.5 }) });
    const expected = naiveField(costs, diagonal);
    const cells = costs.flatMap((line, row) => line.map((_, column) => [row, column]));
    assert.deepEqual([...router.field([0, 0])], expected);
    assert.deepEqual([...router.distances(cells.map((cell) => [[0, 0], cell]))], expected);
    const costOf = (path) =>
      path?.slice(1).reduce((sum, [row, column], at) => {
        const isDiagonal = row !== path[at][0] && column !== path[at][1];
        return sum + costs[row][column] * (isDiagonal ? 1.5 : 1);
      }, 0) ?? Number.POSITIVE_INFINITY;
    assert.deepEqual(
      cells.map((cell) => costOf(router.path([0, 0], cell))),
      expected,
    );
  }
});

test("nested, flat and typed arrays are one grid, and are copied", () => {
  const flat = [0, 255, 0, 0, 0, 0];
  const typed = Uint8Array.from(flat);
  const routers = [
    new Router([flat.slice(0, 3), flat.slice(3)]),
    new Router({ walls: [typed.subarray(0, 3), typed.subarray(3)] }),
    new Router({ walls: flat, rows: 2 }),
    new Router({ walls: typed, rows: 2, columns: 3 }),
    new Router({ walls: Int32Array.of(0, 256, 0, 0, 0, 0), columns: 3 }),
    new Router({ walls: Float32Array.of(0, 0.5, 0, 0, 0, 0), columns: 3 }),
    new Router({
      costs: [
        [1, Number.POSITIVE_INFINITY, 1],
        [1, 1, 1],
      ],
    }),
    new Router(parse("S#E\n...")),
  ];
  typed.fill(0);
  for (const router of routers) assert.equal(router.distance([0, 0], { row: 0, column: 2 }), 4);
});

test("bad input is named, and the router goes on working", () => {
  const router = new Router({ walls: [[0, 0]] });
  const faults = [
    [() => new Router({ walls: [[0, 0], [0]] }), /walls\[1\] must be a row of 2/],
    [() => new Router({ walls: [[0, "0"]] }), /walls\[0\]\[1\]/],
    [() => new Router({ walls: new Uint8Array(6) }), /give rows and columns/],
    [() => new Router({ walls: new Uint8Array(7), columns: 3 }), /7 cells/],
    [() => new Router({ walls: [[]] }), /1x0 cells is empty/],
    [() => new Router({ costs: [[1, Number.NaN]] }), /costs\[0\]\[1\]/],
    [() => new Router({ walls: [[0]], costs: [[1, 1]] }), /costs\[0\]/],
    [() => new Router({ walls: [[0]], diagonals: true }), /no option "diagonals".*diagonal,/],
    [() => new Router({ walls: [[0]], corners: "touch" }), /need diagonal/],
    [() => new Router(parse("@.A.a^")), /\(0, 2\).*holding/],
    [() => new Router(), /give walls/],
    [() => router.path([0, 0], [1, 0]), /end \(1, 0\) is outside/],
    [() => router.path([0, 0.5], [0, 0]), /column of start/],
    [() => router.path({ x: 0, y: 0 }, [0, 0]), /\[row, column\]/],
    [() => router.distances([[0, 0, 0]]), /pairs\[0\]/],
    [() => router.field([0, 0], { within: -1 }), /within/],
  ];
  for (const [call, words] of faults) {
    assert.throws(
      call,
      (error) => error instanceof MazeError && words.test(error.message),
      `${call}`,
    );
  }
  assert.equal(router.distance([0, 0], [0, 1]), 1);
});

test("a loop of new routers needs no freeing, and an old one still answers", () => {
  const first = new Router({
    walls: [
      [0, 1, 0],
      [0, 0, 0],
    ],
  });
  const costs = new Uint8Array(512 * 512).fill(2);
  // Kept for good, these would pass the 4 GiB that WebAssembly has.
  for (let turn = 0; turn < 1500; turn++) {
    assert.equal(new Router({ costs, columns: 512 }).distance([0, 0], [0, 100]), 200);
  }
  assert.ok(process.memoryUsage().rss < 2 ** 30);
  assert.equal(first.distance([0, 0], [0, 2]), 4);
});
