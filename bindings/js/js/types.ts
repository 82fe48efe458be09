/** The types that come from Rust, in the shapes that JavaScript gives and takes. */

import type * as Rust from "./generated/solver.js";

/** A row and a column, counted from 0. */
export type Cell = Rust.Position;
export type CellData = Rust.Cell;
export type CellLike = ArrayLike<number> | CellData;
/** One cell or several. */
export type Cells = CellLike | readonly CellLike[];
/** One side, or the rows and the columns. */
export type Size = number | ArrayLike<number> | Rust.GridSize;

type CamelCase<Name> = Name extends `${infer First}_${infer Rest}`
  ? `${First}${Capitalize<CamelCase<Rest>>}`
  : Name;

/** The fields of a Rust type as options, such as `anyOrder` for `any_order`. */
export type Options<Fields> = {
  [Name in keyof Fields as CamelCase<Name>]?: NonNullable<Fields[Name]> | undefined;
};

type NamesIn<Union> = Union extends unknown ? keyof Union : never;
type ValuesIn<Union, Name extends PropertyKey> = Union extends unknown
  ? Name extends keyof Union
    ? Union[Name]
    : never
  : never;

/** A union as one type, in which a field is optional unless every member has it. */
export type Merged<Union> = Pick<Union, keyof Union> & {
  [Name in Exclude<NamesIn<Union>, keyof Union>]?: ValuesIn<Union, Name>;
};

export type Rules = Options<Rust.Rules>;
export type Report = Merged<Rust.Report>;

export interface Limits extends Options<Rust.SearchLimits> {
  /** It is called about ten times a second while a search runs. */
  onProgress?: ((progress: Rust.Progress) => void) | undefined;
}

export type {
  AnswerData,
  Backdrop,
  Contents,
  Difficulty,
  Direction,
  Drawing,
  Fault,
  GridData,
  HintList,
  Judged,
  Leg,
  LessonData,
  MarkData,
  MazeData,
  MazeKind,
  MazeText,
  Offer,
  Place,
  Progress,
  PuzzleData,
  PuzzleKind,
  PuzzleReading,
  Question as QuestionData,
  Reading,
  Remedy,
  SolutionData,
  Status,
  Units,
} from "./generated/solver.js";
