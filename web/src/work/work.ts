/** All that is on the page: a board, a question about it, and the file that it came from. */

import type { Backdrop, Contents, Fault, Offer, PuzzleKind, Source } from "../engine/protocol.ts";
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
  /** Whether the user brought, made or changed it. An example that was only looked at is not kept. */
  isOwn: boolean;
}

export interface OpenedFile {
  source: Required<Source>;
  /** As it was read, before any edit. */
  board: Board;
  description: string;
  contents: Contents;
  /** Where its ends might be, if it does not show them. */
  likelyEnds: Offer[];
  warnings: Fault[];
  problem: string | null;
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

/** The file stays, to be drawn on or read in another way, while the board has its size. */
export function withBoard(work: Work, changed: Board): Work {
  const board = work.puzzle === "zip" ? renumbered(changed) : changed;
  const hasItsSize = board.rows === work.board.rows && board.columns === work.board.columns;
  const file = hasItsSize && !work.file?.problem ? work.file : null;
  const edited = { ...work, board, isOwn: true, file };
  if (!work.file?.problem) return edited;
  // The contest file remains a work of its own, with all its cases.
  return { ...edited, id: Symbol(), title: `Case ${caseOf(work.file)} of ${work.title}` };
}

/** A Zip's clues only give an order, so they count from 1 with no gap. */
function renumbered(board: Board): Board {
  const clues = board.numbers.toSorted((one, other) => one.number - other.number);
  if (clues.every(({ number }, index) => number === index + 1)) return board;
  return { ...board, numbers: clues.map(({ cell }, index) => ({ cell, number: index + 1 })) };
}

export function withAsking(work: Work, change: Partial<Asking>): Work {
  return { ...work, asking: { ...work.asking, ...change } };
}

export function caseOf(file: OpenedFile): number {
  return file.source.hints.case ?? 1;
}
