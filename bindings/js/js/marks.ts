/** What lies on the floor of a maze that is given as arrays. */

import * as check from "./check.js";
import { ENDS, type Ends } from "./file.js";
import type { CellData, Cells, Direction, MarkData, MazeData } from "./types.js";

export interface Marks extends Ends {
  /** Things to fetch before leaving. */
  collect?: Cells | undefined;
  /** From a letter `a` to `z` to its cells. */
  keys?: Record<string, Cells> | undefined;
  doors?: Record<string, Cells> | undefined;
  arrows?: Partial<Record<Direction, Cells>> | undefined;
  /** The cells of each entry are neighbours. */
  portals?: readonly Cells[] | undefined;
}

function labelled(mark: (cell: CellData, label: string) => MarkData): check.Check<MarkData[]> {
  return (given, name) => {
    if (typeof given !== "object") check.refuse(name, "an object or an array", given);
    return Object.entries(given ?? {}).flatMap(([label, cells]) =>
      check.cells(cells, `${name}.${label}`).map((cell) => mark(cell, label)),
    );
  };
}

export const MARKS = {
  collect: (given, name) => check.cells(given, name).map((cell) => ({ kind: "collect", cell })),
  keys: labelled((cell, letter) => ({ kind: "key", cell, letter })),
  doors: labelled((cell, letter) => ({ kind: "door", cell, letter })),
  arrows: labelled((cell, way) => ({
    kind: "arrow",
    cell,
    direction: check.direction(way, "an arrow"),
  })),
  portals: labelled((cell, index) => ({ kind: "portal", cell, number: Number(index) })),
} satisfies Record<string, check.Check<MarkData[]>>;

/** `maze` with those of its ends replaced that are given. */
export function withEnds(maze: MazeData, ends: Ends): MazeData {
  const [{ start, exit, stops }] = check.options(ends, ENDS);
  let marks = maze.marks;
  for (const [kind, cells] of [
    ["exit", exit],
    ["stop", stops],
  ] as const) {
    if (!cells) continue;
    marks = [
      ...marks.filter((mark) => mark.kind !== kind),
      ...cells.map((cell) => ({ kind, cell })),
    ];
  }
  return { ...maze, start: start ?? maze.start, marks };
}
