/** A stroke: what a tool does from a press to its release, as one step of Undo. */

import { type Cell, type Mark, WALL_BELOW, WALL_RIGHT } from "../engine/protocol.ts";
import { type Board, contains, indexOf, isFloor, isSame } from "../work/board.ts";
import type { Store } from "../work/store.ts";
import { withBoard } from "../work/work.ts";
import * as change from "./changes.ts";
import type { Brush } from "./tools.ts";

export interface Spot {
  cell: Cell;
  /** Where in the cell a pointer is, each from 0 to 1. The keyboard has no such place. */
  within?: { x: number; y: number };
}

/** What the stroke does on reaching `spot` by way of the cells of `trail`. */
type Action = (board: Board, spot: Spot, trail: Cell[]) => Board;

export class Stroke {
  readonly #store: Store;
  readonly #action: Action;
  #last: Cell;
  /** The board as this stroke left it. Any other means that Undo or the like came between. */
  #board: Board;
  #hasCommitted = false;

  constructor(store: Store, brush: Brush, spot: Spot) {
    this.#store = store;
    this.#board = store.work.board;
    this.#action = actionOf(this.#board, brush, spot);
    this.#last = spot.cell;
    this.extend(spot);
  }

  extend(spot: Spot): void {
    const { work } = this.#store;
    const trail = line(this.#last, spot.cell).filter((cell) => contains(work.board, cell));
    this.#last = spot.cell;
    if (work.board !== this.#board || trail.length === 0) return;
    const changed = this.#action(work.board, spot, trail);
    if (changed === work.board) return;
    const edited = withBoard(work, changed);
    this.#board = edited.board;
    if (this.#hasCommitted) this.#store.amend(edited);
    else this.#store.commit(edited);
    this.#hasCommitted = true;
  }

  /** For the first finger of what turns out to be a pinch. */
  abandon(): void {
    if (this.#hasCommitted && this.#store.work.board === this.#board) this.#store.retract();
  }
}

/** The first cell decides whether a stroke draws, removes or carries. */
function actionOf(board: Board, brush: Brush, first: Spot): Action {
  const { cell } = first;
  const clear = (now: Board): Board => change.paint(now, [cell], "floor");
  const isEnd = isSame(board.start, cell) || has(board, { kind: "exit", cell });
  const place = (tap: (now: Board) => Board): Action =>
    change.isOccupied(board, cell) ? tapOrCarry(board, cell, tap) : carry(cell, tap);
  const stamp = (mark: Mark): Action =>
    place(has(board, mark) ? clear : (now) => change.withMark(now, mark));

  switch (brush.tool) {
    case "wall":
      if (change.isOccupied(board, cell)) return carry(cell);
      if (isFloor(board, cell)) return paintFree("wall", isFloor);
      return paintFree("floor", (now, each) => !isFloor(now, each));
    case "cost": {
      const isPainted = board.costs?.[indexOf(board, cell)] === brush.cost;
      return paintFree(isPainted ? "floor" : { cost: brush.cost }, isFloor);
    }
    case "erase":
      return (now, _, trail) => change.erased(now, trail);
    case "start":
      return isEnd ? carry(cell) : carry(cell, (now) => change.withStart(now, cell));
    case "exit":
      if (brush.addsExit) return stamp({ kind: "exit", cell });
      return isEnd ? carry(cell) : carry(cell, (now) => change.withOnlyExit(now, cell));
    case "key":
    case "door":
      return isEnd ? carry(cell) : stamp({ kind: brush.tool, letter: brush.letter, cell });
    case "collect":
    case "stop":
      return isEnd ? carry(cell) : stamp({ kind: brush.tool, cell });
    case "arrow":
      return isEnd ? carry(cell) : stamp({ kind: "arrow", direction: brush.direction, cell });
    case "portal":
      if (isEnd) return carry(cell);
      return stamp({ kind: "portal", number: brush.portal.charCodeAt(0), cell });
    case "number":
      if (change.isOccupied(board, cell)) return place(clear);
      return place((now) => change.withNumber(now, cell, brush.number));
    case "thin":
      return fence(board, first);
    case "pan":
      return (now) => now;
  }
}

function has(board: Board, wanted: Mark): boolean {
  const details = Object.entries(wanted).filter(([name]) => name !== "cell");
  const isLike = (mark: Mark): boolean =>
    details.every(([name, value]) => mark[name as keyof Mark] === value);
  return board.marks.some((mark) => isSame(mark.cell, wanted.cell) && isLike(mark));
}

function once(action: Action): Action {
  let isDone = false;
  return (board, spot, trail) => {
    if (isDone) return board;
    isDone = true;
    return action(board, spot, trail);
  };
}

/** Paints round the marks, so that a quick stroke does not wipe one out. */
function paintFree(terrain: change.Terrain, suits: (board: Board, cell: Cell) => boolean): Action {
  return (board, _, trail) => {
    const cells = trail.filter((cell) => suits(board, cell) && !change.isOccupied(board, cell));
    return change.paint(board, cells, terrain);
  };
}

/** What stands on `from`, after `place` has put it there, follows the stroke over free floor. */
function carry(from: Cell, place: (board: Board) => Board = (board) => board): Action {
  const begin = once(place);
  let at = from;
  return (before, spot, trail) => {
    const board = begin(before, spot, trail);
    const to = trail.findLast((cell) => isSame(at, cell) || isFree(board, cell));
    if (!to || isSame(at, to)) return board;
    const carried = change.moved(board, at, to);
    at = to;
    return carried;
  };
}

/** A press does `tap` to what stands on `from`. If it turns out to be a drag, that is carried instead. */
function tapOrCarry(before: Board, from: Cell, tap: (board: Board) => Board): Action {
  const press = once(tap);
  const drag = carry(from, () => before);
  let isDrag = false;
  return (board, spot, trail) => {
    isDrag ||= !isSame(from, spot.cell);
    return (isDrag ? drag : press)(board, spot, trail);
  };
}

function isFree(board: Board, cell: Cell): boolean {
  return isFloor(board, cell) && !change.isOccupied(board, cell);
}

/** A stroke keeps to the line on which it began. The keyboard goes through a cell's four states. */
function fence(board: Board, { cell, within }: Spot): Action {
  if (!within) {
    const inner = change.innerSides(board, cell);
    const sides = (change.thinWallsAt(board, cell) - inner) & inner;
    return (now, spot) => change.withThinWalls(now, spot.cell, sides);
  }
  const isUpright = Math.abs(within.x - 0.5) > Math.abs(within.y - 0.5);
  const side = isUpright ? WALL_RIGHT : WALL_BELOW;
  const ownerOf = (along: Cell): Cell =>
    isUpright
      ? { row: along.row, column: cell.column - (within.x < 0.5 ? 1 : 0) }
      : { row: cell.row - (within.y < 0.5 ? 1 : 0), column: along.column };
  if (!contains(board, ownerOf(cell))) return (now) => now;
  const removes = (change.thinWallsAt(board, ownerOf(cell)) & side) !== 0;
  return (before, _, trail) => {
    let now = before;
    for (const owner of trail.map(ownerOf)) {
      const sides = change.thinWallsAt(now, owner);
      now = change.withThinWalls(now, owner, removes ? sides & ~side : sides | side);
    }
    return now;
  };
}

/** The cells from one to another, both included. */
function line(from: Cell, to: Cell): Cell[] {
  const down = to.row - from.row;
  const across = to.column - from.column;
  const steps = Math.max(Math.abs(down), Math.abs(across));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    row: from.row + Math.round((down * step) / (steps || 1)),
    column: from.column + Math.round((across * step) / (steps || 1)),
  }));
}
