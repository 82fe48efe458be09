/** Puzzles in which one line passes through every cell. */

import { cellsOf } from "./answer.js";
import { dataOf, rowsOf, type Shape, type Table, table } from "./arrays.js";
import * as check from "./check.js";
import { asText, type Drawable, drawable } from "./drawable.js";
import { MazeError } from "./error.js";
import { type Content, fileOf, type ReadOptions } from "./file.js";
import type { HintReport, PuzzleReport, StepReport } from "./generated/solver.js";
import { LIMITS, newSeed, run, withExtras } from "./solver.js";
import type {
  Cell,
  CellLike,
  Difficulty,
  Limits,
  Merged,
  PuzzleData,
  PuzzleKind,
  PuzzleReading,
  Size,
  SolutionData,
} from "./types.js";

export type Hint = StepReport;

/** The fields that can be listed are the command's JSON. */
export type Solution = Omit<Merged<PuzzleReport>, "cells"> &
  Drawable & { readonly cells: Cell[] | null; toString(): string; toData(): SolutionData };

export interface PuzzleParts extends Shape {
  /** 0 is a cell with no number. */
  numbers?: Table | undefined;
  walls?: Table<number | boolean> | undefined;
  start?: CellLike | undefined;
  exit?: CellLike | undefined;
}

const puzzleKind = check.oneOf<PuzzleKind>("fill", "loop", "zip", "numbrix");
const difficulty = check.oneOf<Difficulty>("easy", "medium", "hard");
const GRID = { walls: table, rows: check.index, columns: check.index };
const CLUES = { numbers: table, start: check.cell, exit: check.cell };

/** It lets this module alone make a puzzle from data. */
class Loaded {
  constructor(
    readonly puzzle: PuzzleData,
    readonly reading: PuzzleReading | null,
  ) {}
}

export class Puzzle implements Drawable {
  readonly kind: PuzzleKind;
  /** How its file was read, if it came from one. */
  readonly reading: PuzzleReading | null;
  readonly #puzzle: PuzzleData;

  constructor(kind: PuzzleKind, parts: PuzzleParts) {
    const { puzzle, reading } = parts instanceof Loaded ? parts : fromParts(kind, parts);
    this.kind = puzzle.kind;
    this.reading = reading;
    this.#puzzle = puzzle;
  }

  static parse(kind: PuzzleKind, content: Content, options: ReadOptions = {}): Puzzle {
    const file = fileOf(content, options);
    const reading = run(
      "readPuzzle",
      { ...file, kind: puzzleKind(kind, "kind") },
      {},
      file.hints.legend,
    );
    return new Puzzle(kind, new Loaded(structuredClone(reading.puzzle), reading) as PuzzleParts);
  }

  /** A puzzle with exactly one solution. Without a `difficulty`, it has no clue to spare. */
  static generate(
    kind: PuzzleKind,
    size: Size = 7,
    options: Limits & { difficulty?: Difficulty | undefined } = {},
  ): Puzzle {
    const [level, { seed = newSeed(), ...limits }] = check.options(options, { difficulty }, LIMITS);
    const { rows, columns } = check.size(size, "size");
    const request = { ...level, kind: puzzleKind(kind, "kind"), size: [rows, columns], seed };
    return Puzzle.fromData(run("generatePuzzle", request, limits));
  }

  static fromData(data: PuzzleData): Puzzle {
    return new Puzzle(data.kind, new Loaded(structuredClone(data), null) as PuzzleParts);
  }

  toData(): PuzzleData {
    return structuredClone(this.#puzzle);
  }

  /** A solution, and whether it is the only one. */
  solve(options: Limits = {}): Solution {
    const [puzzle, [limits]] = [this.#puzzle, check.options(options, LIMITS)];
    const solution = run("solvePuzzle", { puzzle }, limits);
    const report: Merged<PuzzleReport> = JSON.parse(solution.json);
    return withExtras(report, {
      ...drawable((format) => run("puzzlePicture", { puzzle, format, solved: true }, limits)),
      cells: cellsOf(report),
      toString: () => solution.words,
      toData: () => solution,
    });
  }

  /** The next forced steps, each with its rule in words. */
  hints(count: number, options: Limits = {}): Hint[] {
    const request = { puzzle: this.#puzzle, count: check.index(count, "count") };
    const found: Merged<HintReport> = JSON.parse(
      run("hints", request, ...check.options(options, LIMITS)),
    );
    if (found.status !== "found") throw new MazeError(`there is no hint: ${found.reason?.message}`);
    return found.hints;
  }

  hint(options: Limits = {}): Hint | null {
    return this.hints(1, options)[0] ?? null;
  }

  toSvg(): string {
    return asText(run("puzzlePicture", { puzzle: this.#puzzle, format: "svg", solved: false }));
  }

  toPng(): Uint8Array<ArrayBuffer> {
    return run("puzzlePicture", { puzzle: this.#puzzle, format: "png", solved: false });
  }

  /** Text that `Puzzle.parse` reads back. */
  toString(): string {
    return run("puzzleText", { puzzle: this.#puzzle });
  }
}

function fromParts(kind: PuzzleKind, parts: unknown): Loaded {
  const [given, { numbers, start = null, exit = null }] = check.options(parts, GRID, CLUES);
  const lines = numbers ? rowsOf(numbers, "numbers", given) : [];
  const noWalls = lines.map((line) => new Uint8Array(line.length));
  const shape = numbers && { rows: lines.length, columns: lines[0]?.length };
  const { rows, columns, walls } = dataOf({
    ...(numbers && { walls: noWalls }),
    ...given,
    ...shape,
  });
  const clues = lines.flatMap((line, row) =>
    Array.from(line, (value, column) => ({
      cell: { row, column },
      number: check.whole()(value, `numbers[${row}][${column}]`),
    })),
  );
  const puzzle: PuzzleData = {
    kind: puzzleKind(kind, "kind"),
    ...{ rows, columns, walls, thinWalls: null, start, exit },
    numbers: clues.filter(({ number }) => number > 0),
  };
  const isNumbered = kind === "zip" || kind === "numbrix";
  if ((puzzle.numbers.length > 0 && !isNumbered) || ((start ?? exit) && kind !== "fill")) {
    throw new MazeError("only a zip or a numbrix has numbers, and only a fill a start or an exit");
  }
  run("puzzleText", { puzzle });
  return new Loaded(puzzle, null);
}
