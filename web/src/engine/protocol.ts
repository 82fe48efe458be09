/** What the engine can be asked, and what it replies. A request holds all that it needs. */

import type {
  Backdrop,
  Bytes,
  Cell,
  Contents,
  Drawing,
  Fault,
  Maze,
  Puzzle,
  PuzzleKind,
  Units,
} from "./data.ts";

export * from "./data.ts";

export interface Operations {
  /** Reads anything that the command reads as a maze. Of a contest file, case 1 is the default. */
  read: { request: Source; reply: Reading };
  /** A file that version 1 of the stored form holds, as bytes that need no encoding named. */
  transcode: { request: Source; reply: Bytes };
  ask: { request: Subject & Timed & { question: Question }; reply: Answer };
  /** Answers every case of a contest file. The time limit is for each case. */
  judge: { request: Source & Timed; reply: Judged };
  /** Runs the textbook methods: for a path of exactly `steps` steps, or else for the shortest. */
  explain: { request: Subject & Timed & { steps?: number }; reply: Lesson };
  generate: { request: Recipe; reply: Maze };
  /** Fails if no text can hold the maze, as when a key lies on a cell with a cost. */
  exportText: { request: { maze: Maze }; reply: MazeText };
  /** With a question, that is answered afresh and drawn too. */
  exportPicture: {
    request: Subject & Timed & { question?: Question; format: PictureFormat };
    reply: Bytes;
  };

  readPuzzle: { request: Source & { kind: PuzzleKind }; reply: PuzzleReading };
  solvePuzzle: { request: Timed & { puzzle: Puzzle }; reply: PuzzleAnswer };
  /** Makes a puzzle with exactly one solution. */
  generatePuzzle: {
    request: Timed & {
      kind: PuzzleKind;
      rows: number;
      columns: number;
      seed: number;
      difficulty?: Difficulty;
    };
    reply: Puzzle;
  };
  /** Text that `mazewise puzzle` reads back. */
  exportPuzzleText: { request: { puzzle: Puzzle }; reply: string };
  exportPuzzlePicture: {
    request: Timed & { puzzle: Puzzle; solved: boolean; format: PictureFormat };
    reply: Bytes;
  };
}

export type Operation = keyof Operations;
export type Request<Name extends Operation> = Operations[Name]["request"];
export type Reply<Name extends Operation> = Operations[Name]["reply"];

export interface Timed {
  /** After this long the answer is "unknown". The default is `DEFAULT_SECONDS`. */
  seconds?: number;
}

export type PictureFormat = "svg" | "png";
/** One of the two built-in problems, or a problem file. */
export type Problem = "key" | "exact" | { name: string; text: string };

/** What a problem asks of one case, in the library's own words. */
export interface CaseQuestion {
  kind: "route" | "exact" | "longest" | "count";
  rules: {
    any_order: boolean;
    round_trip: boolean;
    all_keys: boolean;
    spend_keys: boolean;
    diagonal: boolean;
    corners: "never" | "touch" | "squeeze";
    diagonal_cost: number | null;
    turn_cost: number | null;
    facing: "up" | "right" | "down" | "left" | null;
  };
  finish: "exit" | "anywhere" | "start";
  steps: number | null;
  cover: boolean;
}

/** A file, or pasted text as UTF-8. */
export interface Source {
  bytes: Uint8Array;
  hints?: Hints;
}

/** What the user knows better than the file. Each is the command's flag of the same name. */
export interface Hints {
  /**
   * Entries `SYMBOL=MEANING` apart by blanks. The meanings are `wall`, `floor`, `start`, `exit`,
   * `collect`, `key:a`, `door:a`, `cost:2.5`, `up`, `down`, `left`, `right` and `portal`.
   */
  legend?: string;
  /** The characters that are walls; for a picture, `dark` or `light`. */
  wall?: string;
  from?: Cell;
  to?: Cell[];
  via?: Cell[];
  costs?: boolean;
  arrows?: boolean;
  layer?: string;
  /** Where in the text the first cell is, from 1. */
  origin?: { line: number; column: number };
  size?: { rows: number; columns: number };
  /** Such as `gbk`, for text that is not UTF-8 and has no byte-order mark. */
  encoding?: string;
  units?: Units;
  /** How far from the paper ink begins, in hundredths of how far the walls are. */
  threshold?: number;
  /** From 1. */
  case?: number;
  problem?: Problem;
  /** No flag: the file was stored after it had been read, so its usual reading is taken. */
  waivesDoubts?: boolean;
}

export interface Reading {
  maze: Maze;
  /** Such as "letter grid". */
  format: string;
  /** The format, the size, the legend and each guess, on a line each. */
  description: string;
  contents: Contents;
  warnings: Fault[];
  /** Why the maze has no start or nowhere to go, if so. It can be shown and edited all the same. */
  incomplete: Fault | null;
  /** If this is a case of a contest file, what it asks. `judge` answers the whole file. */
  contest: { problem: string; question: CaseQuestion } | null;
  backdrop: Backdrop | null;
}

export interface Subject {
  maze: Maze;
  /** The heading of a picture or a lesson. */
  title?: string;
  /** The picture that `maze` was read from, to draw on. The maze may have been edited since. */
  picture?: Source;
  /** Whether a route is drawn over the distances from the start. */
  heatMap?: boolean;
}

export interface Rules {
  anyOrder?: boolean;
  roundTrip?: boolean;
  allKeys?: boolean;
  spendKeys?: boolean;
  diagonal?: boolean;
  corners?: "never" | "touch" | "squeeze";
  diagonalCost?: number;
  turnCost?: number;
  facing?: "up" | "right" | "down" | "left";
}

/** Where a self-avoiding path ends. The default is the exit; otherwise exits are plain floor. */
export type Finish = "exit" | "free" | "loop";

/** A number of steps, or as many as pass through every floor cell. */
export type Length = { steps: number } | { cover: true };

export type Question =
  | { kind: "route" | "audit"; rules?: Rules }
  | ({ kind: "exact"; finish?: Finish } & Length)
  | { kind: "longest" | "lengths"; finish?: Finish }
  | ({ kind: "count"; atMost?: number; finish?: Finish } & Partial<Length>);

export type Status = "found" | "none" | "unknown";

export interface Answer {
  status: Status;
  /** The line that the command prints with `--json`. It parses to a `Report`. */
  json: string;
  /** What the command prints, with every move. The first line is the gist. */
  words: string;
  warnings: string[];
  drawing: Drawing;
}

/** The fields of docs/json.md that are of use to a page. */
export interface Report {
  status: Status;
  steps?: number;
  cost?: number;
  moves?: string;
  reason?: { kind: string; message: string };
  verdict?: "safe" | "losable" | "unwinnable" | "unknown";
  upper_bound?: number;
  lengths?: number[];
  undecided?: number[];
  count?: string;
  at_least?: boolean;
  unique?: boolean | null;
}

export interface Judged {
  /** The judge's output: a text for each case before any fault. `read` gives a case to look at. */
  answers: string[];
  warnings: Fault[];
  /** What ended the reading early. */
  fault: Fault | null;
}

export interface Lesson {
  /** The page that `explain --out` writes, for the `srcdoc` of a frame. */
  html: string;
  json: string;
  words: string;
}

export type Difficulty = "easy" | "medium" | "hard";

export interface Recipe {
  kind: "random" | "rooms" | "perfect" | "loops" | "uniform";
  rows: number;
  columns: number;
  /** A whole number from 0. */
  seed: number;
  /** How many keys with doors, up to 26. The default is none. */
  keys?: number;
  /** For `random`, how many cells in a hundred are walls, up to 90. The default is 25. */
  wallPercent?: number;
}

export interface MazeText {
  text: string;
  /** What `read` must be told to get the same maze. Most mazes need nothing. */
  hints: Hints;
  /** The same for the command, quoted for a shell; or empty. */
  flags: string;
}

export interface PuzzleReading {
  puzzle: Puzzle;
  description: string;
  contents: Contents;
  warnings: Fault[];
}

export interface PuzzleAnswer {
  status: Status;
  json: string;
  /** One line: that it is unique, how a second solution differs, or why there is none. */
  verdict: string;
  /** `null` if there is no solution, or if the search for a second gave up. */
  unique: boolean | null;
  /** Every cell in order, or none. A loop ends on its first cell. */
  solution: Cell[];
  second: Cell[];
  /** Where the two differ. */
  differs: Cell[];
  /** The cells that the reason for a "none" names. */
  atFault: Cell[];
}

export interface Progress {
  /** The steps of the best path so far. */
  best?: number;
  /** What no path can beat. */
  bound?: number;
  /** From `judge`: the answers since the last progress, which a cancelled run thus keeps. */
  answers?: string[];
  /** From `ask`, now and then: the best path so far, as the answer of a search that was cancelled. */
  answer?: Answer;
}

/** How a request ended. */
export type Outcome<Value> =
  | { state: "done"; value: Value }
  /** The input is bad, or the engine crashed or ran out of memory. It takes the next request. */
  | { state: "failed"; fault: Fault }
  | { state: "cancelled" }
  /** A later request took its place, and there is nothing to show. */
  | { state: "superseded" };
