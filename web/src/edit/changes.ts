/** Changes to a board. Each returns the board itself if there is nothing to change. */

import { type Cell, type Mark, WALL_BELOW, WALL_RIGHT } from "../engine/protocol.ts";
import { type Board, blankBoard, contains, indexOf, isSame } from "../work/board.ts";

export type Terrain = "wall" | "floor" | { cost: number };

/** Gives `cells` this terrain, and takes away whatever stood on them. */
export function paint(board: Board, cells: Cell[], terrain: Terrain): Board {
  const indices = new Set(cells.map((cell) => indexOf(board, cell)));
  const isKept = ({ cell }: { cell: Cell }): boolean => !indices.has(indexOf(board, cell));
  const wall = terrain === "wall" ? 1 : 0;
  const cost = typeof terrain === "object" ? terrain.cost : 1;
  const marks = board.marks.filter(isKept);
  const numbers = board.numbers.filter(isKept);
  const start = board.start && isKept({ cell: board.start }) ? board.start : null;
  const changesWalls = [...indices].some((index) => board.walls[index] !== wall);
  const changesCosts = [...indices].some((index) => (board.costs?.[index] ?? 1) !== cost);
  const removes =
    marks.length < board.marks.length ||
    numbers.length < board.numbers.length ||
    start !== board.start;
  if (!changesWalls && !changesCosts && !removes) return board;

  let { walls, costs } = board;
  if (changesWalls) {
    walls = walls.slice();
    for (const index of indices) walls[index] = wall;
  }
  if (changesCosts) {
    costs = costs?.slice() ?? new Float64Array(walls.length).fill(1);
    for (const index of indices) costs[index] = cost;
  }
  return {
    ...board,
    walls,
    costs: changesCosts ? ifAnyCosts(costs, walls) : costs,
    start,
    marks,
    numbers,
  };
}

/** Some questions refuse a maze with costs, so the last one takes the layer with it. */
function ifAnyCosts(costs: Float64Array | null, walls: Uint8Array): Float64Array | null {
  return costs?.some((cost, index) => cost !== 1 && walls[index] === 0) ? costs : null;
}

function ifAnyFences(thinWalls: Uint8Array | null): Uint8Array | null {
  return thinWalls?.some(Boolean) ? thinWalls : null;
}

/** Leaves plain floor, with no fence on any side. */
export function erased(board: Board, cells: Cell[]): Board {
  let now = paint(board, cells, "floor");
  for (const { row, column } of cells) {
    const fences: [Cell, number][] = [
      [{ row, column }, WALL_RIGHT | WALL_BELOW],
      [{ row, column: column - 1 }, WALL_RIGHT],
      [{ row: row - 1, column }, WALL_BELOW],
    ];
    for (const [owner, sides] of fences.filter(([cell]) => contains(board, cell))) {
      now = withThinWalls(now, owner, thinWallsAt(now, owner) & ~sides);
    }
  }
  return now;
}

export function isOccupied(board: Board, cell: Cell): boolean {
  const isHere = (thing: { cell: Cell }): boolean => isSame(thing.cell, cell);
  return isSame(board.start, cell) || board.marks.some(isHere) || board.numbers.some(isHere);
}

export function withMark(board: Board, mark: Mark): Board {
  const cleared = paint(board, [mark.cell], "floor");
  return { ...cleared, marks: [...cleared.marks, mark] };
}

export function withStart(board: Board, start: Cell): Board {
  return isSame(board.start, start) ? board : { ...paint(board, [start], "floor"), start };
}

export function withOnlyExit(board: Board, cell: Cell): Board {
  const marks = board.marks.filter((mark) => mark.kind !== "exit");
  return withMark({ ...board, marks }, { kind: "exit", cell });
}

/** A number that stands elsewhere moves here. */
export function withNumber(board: Board, cell: Cell, number: number): Board {
  const cleared = paint(board, [cell], "floor");
  const others = cleared.numbers.filter((clue) => clue.number !== number);
  return { ...cleared, numbers: [...others, { cell, number }] };
}

/** Moves all that stands on `from`. */
export function moved(board: Board, from: Cell, to: Cell): Board {
  const carry = <Thing extends { cell: Cell }>(thing: Thing): Thing =>
    isSame(thing.cell, from) ? { ...thing, cell: to } : thing;
  return {
    ...board,
    start: isSame(board.start, from) ? to : board.start,
    marks: board.marks.map(carry),
    numbers: board.numbers.map(carry),
  };
}

export function thinWallsAt(board: Board, cell: Cell): number {
  return board.thinWalls?.[indexOf(board, cell)] ?? 0;
}

/** Those sides of `cell`, of right and below, that have a neighbour. */
export function innerSides(board: Board, { row, column }: Cell): number {
  return (column + 1 < board.columns ? WALL_RIGHT : 0) | (row + 1 < board.rows ? WALL_BELOW : 0);
}

export function withThinWalls(board: Board, cell: Cell, sides: number): Board {
  const inner = sides & innerSides(board, cell);
  if (thinWallsAt(board, cell) === inner) return board;
  const thinWalls = board.thinWalls?.slice() ?? new Uint8Array(board.walls.length);
  thinWalls[indexOf(board, cell)] = inner;
  return { ...board, thinWalls: ifAnyFences(thinWalls) };
}

/** The top left corner stays, and new cells are floor. */
export function resized(board: Board, rows: number, columns: number): Board {
  const next = blankBoard(rows, columns);
  const copy = <Layer extends Uint8Array | Float64Array>(from: Layer, to: Layer): Layer => {
    for (let row = 0; row < Math.min(rows, board.rows); row++) {
      const first = row * board.columns;
      to.set(from.subarray(first, first + Math.min(columns, board.columns)), row * columns);
    }
    return to;
  };
  const fits = ({ cell }: { cell: Cell }): boolean => contains(next, cell);
  const keepInner = (sides: number, index: number): number =>
    sides & innerSides(next, { row: Math.floor(index / columns), column: index % columns });
  const cells = rows * columns;
  const walls = copy(board.walls, next.walls);
  return {
    ...next,
    walls,
    thinWalls: ifAnyFences(
      board.thinWalls && copy(board.thinWalls, new Uint8Array(cells)).map(keepInner),
    ),
    costs: ifAnyCosts(board.costs && copy(board.costs, new Float64Array(cells).fill(1)), walls),
    start: board.start && fits({ cell: board.start }) ? board.start : null,
    marks: board.marks.filter(fits),
    numbers: board.numbers.filter(fits),
  };
}
