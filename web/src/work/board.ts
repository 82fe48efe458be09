/** What is drawn on: a maze or a puzzle. An edit makes a new board, and never changes an old one. */

import type { Cell, Grid, Maze, Puzzle, PuzzleKind } from "../engine/protocol.ts";

export interface Board extends Maze {
  numbers: Puzzle["numbers"];
}

export function blankBoard(rows: number, columns: number): Board {
  const walls = new Uint8Array(rows * columns);
  return {
    rows,
    columns,
    walls,
    thinWalls: null,
    costs: null,
    start: null,
    marks: [],
    numbers: [],
  };
}

export function boardOfMaze(maze: Maze): Board {
  return { ...maze, numbers: [] };
}

export function mazeOf({ numbers: _, ...maze }: Board): Maze {
  return maze;
}

export function boardOfPuzzle({ kind: _, exit, ...puzzle }: Puzzle): Board {
  return { ...puzzle, costs: null, marks: exit ? [{ kind: "exit", cell: exit }] : [] };
}

export function puzzleOf(board: Board, kind: PuzzleKind): Puzzle {
  const { rows, columns, walls, thinWalls, start, numbers } = board;
  const exit = board.marks.find((mark) => mark.kind === "exit")?.cell ?? null;
  return { kind, rows, columns, walls, thinWalls, start, exit, numbers };
}

export function indexOf(grid: Grid, cell: Cell): number {
  return cell.row * grid.columns + cell.column;
}

export function contains(grid: Grid, { row, column }: Cell): boolean {
  return row >= 0 && column >= 0 && row < grid.rows && column < grid.columns;
}

export function isFloor(grid: Grid, cell: Cell): boolean {
  return contains(grid, cell) && grid.walls[indexOf(grid, cell)] === 0;
}

export function isSame(one: Cell | null, other: Cell): boolean {
  return one?.row === other.row && one.column === other.column;
}

export function floorCount({ walls }: Grid): number {
  let count = 0;
  for (let index = 0; index < walls.length; index++) if (walls[index] === 0) count++;
  return count;
}
