/** All that is on the page: a board, a question about it, and the file that it came from. */

import type { Backdrop, Fault, Problem, PuzzleKind, Source } from "../engine/protocol.ts";
import type { Board } from "./board.ts";
import { type Asking, USUAL_ASKING } from "./question.ts";

export interface Work {
  /** The same through all edits. Each has its own place among the saved work. */
  id: symbol;
  title: string;
  board: Board;
  /** `null` for a maze. */
  puzzle: PuzzleKind | null;
  asking: Asking;
  file: OpenedFile | null;
  /** Whether the user brought or changed it. An example that was only looked at is not kept. */
  isOwn: boolean;
}

export interface OpenedFile {
  source: Required<Source>;
  description: string;
  warnings: Fault[];
  problem: Problem | null;
  backdrop: Backdrop | null;
}

export const PUZZLE_NAMES: Record<PuzzleKind, string> = {
  zip: "Zip",
  numbrix: "Numbrix",
  fill: "One-stroke fill",
  loop: "Loop",
};

export function newWork(title: string, board: Board, puzzle: PuzzleKind | null = null): Work {
  return { id: Symbol(), title, board, puzzle, asking: USUAL_ASKING, file: null, isOwn: false };
}

/** An edited board is no longer what its file says, so only a picture stays, to be drawn on. */
export function withBoard(work: Work, board: Board): Work {
  const edited = { ...work, board, isOwn: true, file: work.file?.backdrop ? work.file : null };
  if (!work.file?.problem) return edited;
  // The contest file remains a work of its own, with all its cases.
  return { ...edited, id: Symbol(), title: `Case ${caseOf(work.file)} of ${work.title}` };
}

export function withAsking(work: Work, change: Partial<Asking>): Work {
  return { ...work, asking: { ...work.asking, ...change } };
}

export function caseOf(file: OpenedFile): number {
  return file.source.hints.case ?? 1;
}
