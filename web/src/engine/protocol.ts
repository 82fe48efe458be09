/** What the engine can be asked, and what it replies. A request holds all that it needs. */

import type * as Package from "mazewise";
import type { Bytes, Cell, Difficulty, Fault, Maze, Puzzle, PuzzleKind } from "./data.ts";

export type { Judged, MazeText, Progress, PuzzleReading, Status } from "mazewise";
export * from "./data.ts";

export type Answer = Package.AnswerData;
export type PuzzleAnswer = Package.SolutionData;
export type Lesson = Package.LessonData;
export type Rules = Package.Rules;
/** What the `json` of an answer parses to. */
export type Report = Package.Report & { unique?: boolean | null };
/** What a problem asks of one case, in the library's own words. */
export type CaseQuestion = Required<Package.QuestionData> & {
  kind: "route" | "exact" | "longest" | "count";
  rules: Required<NonNullable<Package.QuestionData["rules"]>>;
};

export interface Operations {
  /** Reads anything that the command reads as a maze. Of a contest file, case 1 is the default. */
  read: { request: Source; reply: Reading };
  /** A file that version 1 of the stored form holds, as bytes that need no encoding named. */
  transcode: { request: Source; reply: Bytes };
  ask: { request: Subject & Timed & { question: Question }; reply: Answer };
  /** Answers every case of a contest file. The time limit is for each case. */
  judge: { request: Source & Timed; reply: Package.Judged };
  /** Runs the textbook methods: for a path of exactly `steps` steps, or else for the shortest. */
  explain: { request: Subject & Timed & { steps?: number }; reply: Lesson };
  generate: { request: Recipe; reply: Maze };
  /** Fails if no text can hold the maze, as when a key lies on a cell with a cost. */
  exportText: { request: { maze: Maze }; reply: Package.MazeText };
  /** With a question, that is answered afresh and drawn too. */
  exportPicture: {
    request: Subject & Timed & { question?: Question; format: PictureFormat };
    reply: Bytes;
  };

  readPuzzle: { request: Source & { kind: PuzzleKind }; reply: Package.PuzzleReading };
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
  units?: Package.Units;
  /** How far from the paper ink begins, in hundredths of how far the walls are. */
  threshold?: number;
  /** From 1. */
  case?: number;
  problem?: Problem;
  /** No flag: the file was stored after it had been read, so its usual reading is taken. */
  waivesDoubts?: boolean;
}

export interface Reading extends Package.Reading {
  maze: Maze;
  contest: { problem: string; question: CaseQuestion } | null;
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

/** Where a self-avoiding path ends. The default is the exit; otherwise exits are plain floor. */
export type Finish = "exit" | "free" | "loop";

/** A number of steps, or as many as pass through every floor cell. */
export type Length = { steps: number } | { cover: true };

export type Question =
  | { kind: "route" | "audit"; rules?: Rules }
  | ({ kind: "exact"; finish?: Finish } & Length)
  | { kind: "longest" | "lengths"; finish?: Finish }
  | ({ kind: "count"; atMost?: number; finish?: Finish } & Partial<Length>);

export interface Recipe {
  kind: Package.MazeKind;
  rows: number;
  columns: number;
  /** A whole number from 0. */
  seed: number;
  /** How many keys with doors, up to 26. The default is none. */
  keys?: number;
  /** For `random`, how many cells in a hundred are walls, up to 90. The default is 25. */
  wallPercent?: number;
}

/** How a request ended. */
export type Outcome<Value> =
  | { state: "done"; value: Value }
  /** The input is bad, or the engine crashed or ran out of memory. It takes the next request. */
  | { state: "failed"; fault: Fault }
  | { state: "cancelled" }
  /** A later request took its place, and there is nothing to show. */
  | { state: "superseded" };
