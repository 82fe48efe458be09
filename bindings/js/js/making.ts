/** Mazes from a seed. */

import * as check from "./check.js";
import type { MazeChoices } from "./generated/solver.js";
import { type Maze, mazeOf } from "./maze.js";
import { newSeed, run } from "./solver.js";
import type { MazeKind, Options, Size } from "./types.js";

export type Choices = Options<MazeChoices>;

const mazeKind = check.oneOf<MazeKind>("loops", "perfect", "uniform", "rooms", "random");
const CHOICES: check.Checks<MazeChoices> = {
  keys: check.whole(0, 26),
  wall_percent: check.whole(0, 90),
  ends: check.oneOf("corners", "random", "farthest"),
  min_steps: check.whole(),
  thin: check.flag,
  seed: check.whole(),
};

/** A maze that can be won, but only through the door of each of its `keys`. */
export function generate(
  kind: MazeKind = "loops",
  size: Size = [21, 39],
  choices: Choices = {},
): Maze {
  return generateBatch(1, kind, size, choices)[0] as Maze;
}

/** So many mazes, of which no two have the same walls and marks. */
export function generateBatch(
  count: number,
  kind: MazeKind = "uniform",
  size: Size = 11,
  choices: Choices = {},
): Maze[] {
  const { rows, columns } = check.size(size, "size");
  const request = {
    count: check.index(count, "count"),
    kind: mazeKind(kind, "kind"),
    size: [rows, columns],
    choices: { seed: newSeed(), ...check.options(choices, CHOICES)[0] },
  };
  return run("generate", request).map((maze) => mazeOf({ maze }));
}
