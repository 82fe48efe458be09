/** Each request of the page, as calls to the package. */

import {
  type Answer,
  Contest,
  generate,
  type Limits,
  Maze,
  type ParseOptions,
  Puzzle,
  parse,
  transcoded,
} from "mazewise";
import type {
  Bytes,
  Hints,
  Operation,
  PictureFormat,
  Progress,
  Question,
  Reply,
  Request,
  Source,
  Subject,
  Timed,
} from "./protocol.ts";

type Performers = {
  [Name in Operation]: (request: Request<Name>, limits: Limits) => Reply<Name>;
};

const PERFORMERS: Performers = {
  read(source) {
    const maze = opened(source);
    return { ...(maze.reading as Reply<"read">), maze: maze.toData() };
  },
  transcode: ({ bytes }) => transcoded(bytes),
  ask: (request, limits) =>
    answer(mazeOf(request), request.question, limits).toData(shading(request, limits)),
  judge: ({ bytes, hints }, limits) => Contest.parse(bytes, optionsOf(hints)).answers(limits),
  explain: (request, limits) =>
    mazeOf(request)
      .explain({ ...limits, steps: request.steps })
      .toData(),
  generate: ({ kind, rows, columns, seed, keys, wallPercent }) =>
    generate(kind, [rows, columns], { seed, keys, wallPercent }).toData(),
  exportText: (request) => mazeOf(request).toTextWithHints(),
  exportPicture(request, limits) {
    const [maze, { question, format }] = [mazeOf(request), request];
    if (!question) return picture(maze, format);
    return picture(answer(maze, question, limits), format, shading(request, limits));
  },
  readPuzzle: ({ kind, bytes, hints }) =>
    Puzzle.parse(kind, bytes, optionsOf(hints)).reading as Reply<"readPuzzle">,
  solvePuzzle: ({ puzzle }, limits) => Puzzle.fromData(puzzle).solve(limits).toData(),
  generatePuzzle: ({ kind, rows, columns, seed, difficulty }, limits) =>
    Puzzle.generate(kind, [rows, columns], { ...limits, seed, difficulty }).toData(),
  exportPuzzleText: ({ puzzle }) => Puzzle.fromData(puzzle).toString(),
  exportPuzzlePicture({ puzzle, solved, format }, limits) {
    const unsolved = Puzzle.fromData(puzzle);
    return picture(solved ? unsolved.solve(limits) : unsolved, format);
  },
};

export function perform(
  operation: Operation,
  request: object,
  onProgress: (progress: Progress) => void,
): unknown {
  const limits = { timeLimit: (request as Timed).seconds, onProgress };
  return PERFORMERS[operation](request as never, limits);
}

function optionsOf({ from, to, via, ...same }: Hints = {}): ParseOptions {
  return { ...same, start: from, exit: to, stops: via };
}

/** A contest file opens at its first case. Any other file of several is refused until one is picked. */
function opened({ bytes, hints }: Source): Maze {
  const options = { ...optionsOf(hints), backdrop: true };
  try {
    return parse(bytes, options);
  } catch (refusal) {
    try {
      const first = parse(bytes, { ...options, case: hints?.case ?? 1 });
      if (first.reading?.contest) return first;
    } catch {
      // The first refusal is the one to show.
    }
    throw refusal;
  }
}

function mazeOf({ maze, title, picture }: Subject): Maze {
  const file = picture && { content: picture.bytes, options: optionsOf(picture.hints) };
  return Maze.fromData(maze, { title, picture: file });
}

function answer(maze: Maze, question: Question, limits: Limits): Answer {
  if (question.kind === "route" || question.kind === "audit") {
    return maze[question.kind]({ ...question.rules, ...limits });
  }
  const { kind, finish, ...fields } = question as Extract<Question, { kind: "count" }>;
  return maze[kind]({ ...fields, ...limits, freeEnd: finish === "free", loop: finish === "loop" });
}

function shading({ heatMap }: Subject, { timeLimit }: Limits) {
  return { heatMap, timeLimit };
}

function picture<Choices>(
  drawable: { toSvg(choices?: Choices): string; toPng(choices?: Choices): Bytes },
  format: PictureFormat,
  choices?: Choices,
): Bytes {
  return format === "png"
    ? drawable.toPng(choices)
    : new TextEncoder().encode(drawable.toSvg(choices));
}
