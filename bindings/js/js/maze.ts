/** A maze, and the questions that can be put to it. */

import { type Answer, answer } from "./answer.js";
import { ARRAYS, type Arrays, dataOf } from "./arrays.js";
import * as check from "./check.js";
import { asText, type Drawable, drawable } from "./drawable.js";
import {
  type Content,
  ENDS,
  type Ends,
  type FileData,
  fileOf,
  hintsOf,
  type ReadOptions,
} from "./file.js";
import type { LessonReport } from "./generated/solver.js";
import { MARKS, type Marks, withEnds } from "./marks.js";
import {
  type Asked,
  aboutPaths,
  aboutRoutes,
  COUNTING,
  type Counting,
  type Finishing,
  LENGTH,
  type Length,
} from "./question.js";
import { LIMITS, run, withExtras } from "./solver.js";
import type { CellLike, LessonData, Limits, MazeData, MazeText, Reading, Rules } from "./types.js";

/** What every request about a maze holds: its file or its data, and how to draw it. */
interface Subject {
  file?: FileData;
  maze?: MazeData;
  title?: string | undefined;
  picture?: FileData | undefined;
}

export interface Dressing {
  /** The heading of its pictures and lessons. */
  title?: string | undefined;
  /** The picture that the maze was read from before it was edited, to draw on. */
  picture?: { content: Content; options?: ReadOptions } | undefined;
}

export interface ParseOptions extends ReadOptions {
  title?: string | undefined;
  /** Whether `reading.backdrop` is to hold the pixels of a picture. */
  backdrop?: boolean | undefined;
}

export type Lesson = LessonReport & { toHtml(): string; toString(): string; toData(): LessonData };

/** It lets this module alone make a maze from a subject. */
class Loaded {
  constructor(
    readonly subject: Subject,
    readonly reading: Reading | null,
  ) {}
}

/** A maze never changes. It may lack a start or an exit until a question needs one. */
export class Maze implements Drawable {
  /** The rows and the columns. */
  readonly shape: readonly [rows: number, columns: number];
  /** How its file was read, if it came from one. */
  readonly reading: Reading | null;
  readonly #subject: Subject;

  constructor(parts: Arrays & Marks) {
    const { subject, reading } = parts instanceof Loaded ? parts : fromParts(parts);
    const { rows, columns } = reading ?? (subject.maze as MazeData);
    this.shape = [rows, columns];
    this.reading = reading;
    this.#subject = subject;
  }

  /** The maze of what `toData` gave, which may have been edited. */
  static fromData(data: MazeData, { title, picture }: Dressing = {}): Maze {
    const file = picture && fileOf(picture.content, picture.options ?? {});
    return mazeOf({ maze: structuredClone(data), title, picture: file });
  }

  /** A copy of all that it has. */
  toData(): MazeData {
    return this.#run("data");
  }

  /** The same maze with another start, other exits or other stops. */
  replace(ends: Ends): Maze {
    const { file, maze } = this.#subject;
    if (!file) return mazeOf({ ...this.#subject, maze: checked(withEnds(maze as MazeData, ends)) });
    check.options(ends, ENDS);
    const hints = { ...file.hints, ...hintsOf(ends) };
    return loaded({ ...file, hints }, this.#subject.title, false);
  }

  /** The cheapest way out, through stops, keys and doors. */
  route(options: Rules & Limits = {}): Answer {
    return this.#ask(aboutRoutes("route", options));
  }

  /** Whether a player can get stuck, and what can never be reached. */
  audit(options: Rules & Limits = {}): Answer {
    return this.#ask(aboutRoutes("audit", options));
  }

  /**
   * Whether `path`, as moves or cells, is legal, where it first breaks a rule, and how far it is from
   * the best. With `steps` or `cover` it is graded as an `exact` path, and otherwise as a `route`.
   */
  grade(path: string | readonly CellLike[], options: Rules & Finishing & Length = {}): Answer {
    const isExact = typeof options?.steps === "number" || options?.cover;
    const asked = isExact ? aboutPaths("exact", options, LENGTH) : aboutRoutes("route", options);
    return this.#ask(
      asked,
      typeof path === "string" ? { moves: path } : { cells: check.cells(path, "path") },
    );
  }

  /** A way out of exactly so many steps that enters no cell twice. A contest case brings its own. */
  exact(steps?: number, options?: Finishing & Length): Answer;
  exact(options: Finishing & Length): Answer;
  exact(first?: number | object, options: object = {}): Answer {
    return this.#ask(aboutPaths("exact", withSteps(first, options), LENGTH));
  }

  /** The longest way out that enters no cell twice. */
  longest(options: Finishing = {}): Answer {
    return this.#ask(aboutPaths("longest", options));
  }

  /** Every number of steps that such a way can have. */
  lengths(options: Finishing = {}): Answer {
    return this.#ask(aboutPaths("lengths", options));
  }

  /** How many such ways there are, in decimal. `BigInt(answer.count)` is the number. */
  count(options?: Counting & { byLength?: boolean }): Answer;
  count(steps: number, options?: Counting): Answer;
  count(first?: number | object, options: object = {}): Answer {
    const more = { ...COUNTING, by_length: check.flag };
    return this.#ask(aboutPaths("count", withSteps(first, options), more));
  }

  /** The moves of each way that `count` counts; or of a `sample`, in which each is as likely. */
  paths({ sample, ...options }: Counting & { sample?: number } = {}): string[] {
    const { question, limits } = aboutPaths("count", options, COUNTING);
    const draws = sample === undefined ? null : check.whole(1)(sample, "sample");
    return this.#run("paths", { question, sample: draws }, limits);
  }

  /** Runs the textbook methods: for a path of exactly `steps` steps, or else for the cheapest. */
  explain(options: Limits & { steps?: number | undefined } = {}): Lesson {
    const [{ steps }, limits] = check.options(options, { steps: check.whole() }, LIMITS);
    const lesson = this.#run("explain", { steps }, limits);
    const report: LessonReport = JSON.parse(lesson.json);
    return withExtras(report, {
      toHtml: () => lesson.html,
      toString: () => lesson.words,
      toData: () => lesson,
    });
  }

  /** For a thin maze, the picture to print. */
  page(options: { solution?: boolean } = {}): Drawable {
    const [{ solution = false }] = check.options(options, { solution: check.flag });
    return drawable((format) => this.#run("page", { format, solution }));
  }

  toSvg(): string {
    return asText(this.#run("picture", { format: "svg" }));
  }

  toPng(): Uint8Array<ArrayBuffer> {
    return this.#run("picture", { format: "png" });
  }

  /** Text that `parse` reads back, given the `hints` of `toTextWithHints` if there are any. */
  toText(): string {
    return this.toTextWithHints().text;
  }

  toTextWithHints(): MazeText {
    return this.#run("text");
  }

  #run<Name extends Parameters<typeof run>[0]>(operation: Name, more = {}, limits = {}) {
    return run(operation, { ...this.#subject, ...more }, limits, this.#subject.file?.hints.legend);
  }

  #ask({ question, limits }: Asked, path: object = {}): Answer {
    const request = { ...this.#subject, ...path, question };
    return answer(request, limits, this.#subject.file?.hints.legend);
  }
}

function withSteps(first: number | object | undefined, options: object): object {
  if (typeof first === "object") return first ?? options;
  return first === undefined ? options : { ...options, steps: first };
}

function fromParts(parts: unknown): Loaded {
  const [arrays, marks, ends] = check.options(parts, ARRAYS, MARKS, ENDS);
  const maze = withEnds({ ...dataOf(arrays), marks: Object.values(marks).flat() }, ends);
  return new Loaded({ maze: checked(maze) }, null);
}

function checked(maze: MazeData): MazeData {
  run("data", { maze });
  return maze;
}

export function mazeOf(subject: Subject): Maze {
  return new Maze(new Loaded(subject, null) as Arrays);
}

export function loaded(file: FileData, title: string | undefined, backdrop: boolean): Maze {
  const reading = run("read", { ...file, backdrop }, {}, file.hints.legend);
  return new Maze(new Loaded({ file, title }, reading) as Arrays);
}

/** The maze in a text or in the bytes of a file, in any format that the command reads. */
export function parse(content: Content, { title, backdrop, ...options }: ParseOptions = {}): Maze {
  return loaded(fileOf(content, options), title, backdrop === true);
}

/** As `parse`, for a `Blob`, a `File` or a `Response`. */
export async function read(
  file: { arrayBuffer(): Promise<ArrayBuffer> },
  options: ParseOptions = {},
): Promise<Maze> {
  if (typeof file?.arrayBuffer !== "function") {
    check.refuse("the file", "a Blob or a Response; give text or bytes to parse", file);
  }
  if ("ok" in file && !file.ok) check.refuse("the response", "a success", Object(file).status);
  return parse(await file.arrayBuffer(), options);
}
