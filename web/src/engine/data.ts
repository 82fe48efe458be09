/**
 * Mazes, puzzles, faults and drawings, as plain data that can be cloned and edited.
 *
 * Every `Cell` counts from 0. What the command would print (`json`, words, messages, lines and
 * columns of a file) counts from 1.
 */

import type { Fault } from "mazewise";

export type {
  Backdrop,
  CellData as Cell,
  Contents,
  Difficulty,
  Direction,
  Drawing,
  Fault,
  GridData as Grid,
  Leg,
  MarkData as Mark,
  MazeData as Maze,
  Offer,
  Place,
  PuzzleData as Puzzle,
  PuzzleKind,
  Remedy,
  Units,
} from "mazewise";

export type Bytes = Uint8Array<ArrayBuffer>;

/** The bits of an entry of `Grid.thinWalls`. */
export const WALL_RIGHT = 1;
export const WALL_BELOW = 2;

export function plainFault(message: string): Fault {
  const contents = { symbols: [], layers: [] };
  return { message, help: null, places: [], cell: null, remedy: null, offers: [], contents };
}
