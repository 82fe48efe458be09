/** Puts a work's question to the engine. */

import type { Engine } from "../engine/client.ts";
import type {
  Answer,
  Fault,
  Lesson,
  Outcome,
  Progress,
  PuzzleAnswer,
  Subject,
} from "../engine/protocol.ts";
import { mazeOf, puzzleOf } from "../work/board.ts";
import { withSettledWalls } from "../work/ends.ts";
import { mapped } from "../work/load.ts";
import { questionOf } from "../work/question.ts";
import type { Work } from "../work/work.ts";

export type Result =
  | { kind: "maze"; answer: Answer }
  | { kind: "puzzle"; answer: PuzzleAnswer }
  | { kind: "lesson"; lesson: Lesson }
  | { kind: "fault"; fault: Fault }
  /** A field of the question is not valid. */
  | { kind: "refused"; fault: Fault }
  | { kind: "cancelled" };

export function subjectOf({ board, title, file, asking }: Work): Subject {
  const { heatMap } = asking;
  return { maze: mazeOf(board), title, heatMap, ...(file?.backdrop && { picture: file.source }) };
}

export async function solve(
  engine: Engine,
  asDrawn: Work,
  onProgress?: (progress: Progress) => void,
): Promise<Outcome<Result>> {
  const settled = await withSettledWalls(engine, asDrawn);
  if (settled.state !== "done") return settled;
  const work = settled.value;
  const { seconds, kind, steps, usesSteps } = work.asking;
  if (work.puzzle) {
    const request = { puzzle: puzzleOf(work.board, work.puzzle), seconds };
    const outcome = await engine.run("solvePuzzle", request, onProgress);
    return mapped(outcome, (answer) => ({ kind: "puzzle", answer }));
  }
  if (kind === "watch") {
    const request = { ...subjectOf(work), seconds, ...(usesSteps && { steps }) };
    const outcome = await engine.run("explain", request, onProgress);
    return mapped(outcome, (lesson) => ({ kind: "lesson", lesson }));
  }
  const request = { ...subjectOf(work), seconds, question: questionOf(work.asking) };
  const outcome = await engine.run("ask", request, onProgress);
  return mapped(outcome, (answer) => ({ kind: "maze", answer }));
}

/** Whether the two have the same answer for certain. */
export function asksTheSame(one: Work, other: Work): boolean {
  const gist = ({ asking, puzzle }: Work): string =>
    JSON.stringify([puzzle, asking.kind, asking.seconds, asking.heatMap, questionOf(asking)]);
  const hasSamePicture = one.file?.backdrop === other.file?.backdrop;
  return one.board === other.board && hasSamePicture && gist(one) === gist(other);
}
