/**
 * Mazes, puzzles, faults and drawings, as plain data that can be cloned and edited.
 *
 * Every `Cell` counts from 0. What the command would print (`json`, words, messages, lines and
 * columns of a file) counts from 1. An array with an entry for each cell is in reading order:
 * that of a cell is at `row * columns + column`.
 */

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Cell {
  row: number;
  column: number;
}

/** The bits of an entry of `Grid.thinWalls`. */
export const WALL_RIGHT = 1;
export const WALL_BELOW = 2;

export interface Grid {
  rows: number;
  columns: number;
  /** For each cell, 1 if it is wall and 0 if it is floor. */
  walls: Uint8Array;
  /** For each cell, `WALL_RIGHT | WALL_BELOW`; `null` unless walls lie between the cells. */
  thinWalls: Uint8Array | null;
}

export type Direction = "up" | "right" | "down" | "left";

/** Something on a floor cell. Marks may share a cell. Stops are visited in their list's order. */
export type Mark = { cell: Cell } & (
  | { kind: "exit" | "stop" }
  /** A key that opens no door and must be fetched before leaving: the contest's `K`. */
  | { kind: "collect" }
  /** `letter` is from `a` to `z`, for a door too. */
  | { kind: "key" | "door"; letter: string }
  | { kind: "arrow"; direction: Direction }
  /** Portals of one number are neighbours. It is the code point of their symbol, if they have one. */
  | { kind: "portal"; number: number }
);

/** It may lack its ends; a question that needs them then fails with a remedy. */
export interface Maze extends Grid {
  start: Cell | null;
  marks: Mark[];
  /** For each cell, the cost of entering it, above 0; `null` if the maze has no costs. */
  costs: Float64Array | null;
}

export type PuzzleKind = "fill" | "loop" | "zip" | "numbrix";

export interface Puzzle extends Grid {
  kind: PuzzleKind;
  /** Only a fill has these. */
  start: Cell | null;
  exit: Cell | null;
  /** Only a Zip or a Numbrix has these. */
  numbers: { cell: Cell; number: number }[];
}

/** Where a maze lies in the picture that it was read from. */
export interface Backdrop {
  width: number;
  height: number;
  /** Red, green, blue and alpha, the way up that the engine read them: data for an `ImageData`. */
  pixels: Bytes;
  /** Column `c` takes the pixels from `columnSpans[2 * c]` to just before `columnSpans[2 * c + 1]`. */
  columnSpans: number[];
  /** The same for rows. Between the spans of two rooms lies their wall. */
  rowSpans: number[];
  /** The usual width of a passage, in pixels. */
  passage: number;
}

/** An error or a warning. All its text may come from the user's file. */
export interface Fault {
  message: string;
  /** What to try next. It may have several lines. */
  help: string | null;
  /** Where it is in the file, then other places that bear on it. */
  places: Place[];
  /** The cell at fault in a puzzle that was given as data. */
  cell: Cell | null;
  remedy: Remedy | null;
  /** Up to three ways to read the file after all, likeliest first. */
  offers: Offer[];
  /** What had been seen of a file when it was refused. */
  contents: Contents;
}

export function plainFault(message: string): Fault {
  const contents = { symbols: [], layers: [] };
  return { message, help: null, places: [], cell: null, remedy: null, offers: [], contents };
}

export interface Contents {
  /** Each is written as a legend needs it. A meaning is `null` if it is unknown or in doubt. */
  symbols: { symbol: string; count: number; meaning: string | null }[];
  layers: string[];
}

export interface Offer {
  /** The reading in a few words. */
  gist: string;
  /** Entries to add to the legend. Each symbol is written as a legend needs it. */
  symbols: { symbol: string; meaning: string }[];
  /** Hints that replace their namesakes. */
  hints: {
    costs?: boolean;
    arrows?: boolean;
    wall?: string;
    layer?: string;
    origin?: { line: number; column: number };
    size?: { rows: number; columns: number };
    case?: number;
    from?: Cell;
    to?: Cell[];
    units?: Units;
    threshold?: number;
  };
}

export interface Place {
  line: number;
  column: number;
  /** The source line, or a part of a long one, is `before + meant + after`. */
  before: string;
  meant: string;
  after: string;
  label: string;
}

/** The hint that would settle a fault. */
export type Remedy =
  /** `from`, `to`, both, and `wall`. */
  | { kind: "start" | "exit" | "ends" | "walls" }
  | { kind: "layer" | "case" | "legend" | "origin" | "encoding" }
  | { kind: "units"; units: Units }
  /** The picture has too many pixels, and its passages are wide enough to do with fewer. */
  | { kind: "shrink" }
  /** The file is not of the kind that it was read as. */
  | { kind: "read-as-maze" | "read-as-queries" };

export type Units = "squares" | "pixels" | "rooms";

/** What the command's pictures show of an answer. Each label is words for a legend. */
export interface Drawing {
  caption: string;
  legs: Leg[];
  /** The move that loses an audited level. It follows the last leg. */
  losingMove: { from: Cell; to: Cell } | null;
  /** The cells that a "none" rests on: for each cell, 1 if it is tinted. */
  tint: { cells: Uint8Array; label: string } | null;
  /** A heat map: for each cell, from 1 for the nearest to 15, or 0 if it is not reached. */
  heat: { cells: Uint8Array; label: string } | null;
  /** The cells that a "none" blames, and those that are lost by it. */
  rings: { cells: Cell[]; role: "cause" | "loss"; label: string }[];
}

/** The part of a path that ends at a key, a stop or the exit. */
export interface Leg {
  label: string;
  /** Each is its first cell, every cell where it turns, and its last. */
  stretches: Cell[][];
  /** The jumps between portals, which join the stretches. */
  jumps: { from: Cell; to: Cell }[];
  /** On a picture, a smooth line for each stretch, in pixels; otherwise empty. */
  lines: { x: number; y: number; radius: number }[][];
}
