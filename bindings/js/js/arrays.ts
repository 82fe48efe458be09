/** Grids from arrays, nested or flat, plain or typed. */

import * as check from "./check.js";
import { MazeError } from "./error.js";
import type { MazeData } from "./types.js";

/** A list of rows; or one list in reading order, with `rows` or `columns` beside it. */
export type Table<Value = number> = ArrayLike<ArrayLike<Value>> | ArrayLike<Value>;

export interface Arrays {
  /** Anything but 0 and `false` is wall. */
  walls?: Table<number | boolean> | undefined;
  /** What entering each cell costs. 0, less than 0 and `Infinity` are walls. */
  costs?: Table | undefined;
  rows?: number | undefined;
  columns?: number | undefined;
}

export interface Shape {
  rows?: number | undefined;
  columns?: number | undefined;
}

export const table: check.Check<ArrayLike<unknown>> = (given, name) =>
  check.isList(given) ? given : check.refuse(name, "an array", given);

export const ARRAYS = { walls: table, costs: table, rows: check.index, columns: check.index };

/** The rows of `given`. Those of a typed array share its memory. */
export function rowsOf(
  given: ArrayLike<unknown>,
  name: string,
  shape: Shape,
): ArrayLike<unknown>[] {
  const rows = check.isList(given[0]) ? Array.from(given) : cutUp(given, name, shape);
  const columns = shape.columns ?? (rows[0] as ArrayLike<unknown>).length;
  if (rows.length !== (shape.rows ?? rows.length)) {
    throw new MazeError(`${name} has ${rows.length} rows, where ${shape.rows} are due`);
  }
  return rows.map((row, at) =>
    check.isList(row) && row.length === columns
      ? row
      : check.refuse(`${name}[${at}]`, `a row of ${columns}`, row),
  );
}

function cutUp(flat: ArrayLike<unknown>, name: string, { rows, columns }: Shape): unknown[] {
  if (flat.length === 0) throw new MazeError(`${name} has no cells`);
  const width = columns ?? flat.length / (rows ?? Number.NaN);
  if (Number.isNaN(width)) {
    throw new MazeError(`${name} is no list of rows; for a flat one, give rows and columns`);
  }
  if (!Number.isInteger(width) || flat.length % width !== 0) {
    throw new MazeError(`${name} has ${flat.length} cells, which do not fill its rows and columns`);
  }
  const list = flat as unknown[] & Partial<Uint8Array>;
  return Array.from({ length: flat.length / width }, (_, row) =>
    (list.subarray ?? list.slice).call(list, row * width, (row + 1) * width),
  );
}

/** A copy of the arrays, as a maze without marks. */
export function dataOf(
  given: Shape & Partial<Record<"walls" | "costs", ArrayLike<unknown>>>,
): MazeData {
  const wallRows = given.walls && rowsOf(given.walls, "walls", given);
  const shape = wallRows ? { rows: wallRows.length, columns: wallRows[0]?.length } : given;
  const costRows = given.costs && rowsOf(given.costs, "costs", shape);
  const lines = wallRows ?? costRows;
  if (!lines) throw new MazeError("give walls, costs or both");
  const [rows, columns] = [lines.length, lines[0]?.length ?? 0];
  const walls = new Uint8Array(rows * columns);
  const costs = costRows ? new Float64Array(rows * columns) : null;
  wallRows?.forEach((line, row) => {
    copyWalls(line, row, walls);
  });
  costRows?.forEach((line, row) => {
    copyCosts(line, row, walls, costs as Float64Array);
  });
  return { rows, columns, walls, thinWalls: null, start: null, marks: [], costs };
}

function copyWalls(line: ArrayLike<unknown>, row: number, walls: Uint8Array): void {
  const first = row * line.length;
  if (line instanceof Uint8Array) {
    walls.set(line, first);
    return;
  }
  for (let column = 0; column < line.length; column++) {
    const value = line[column];
    if (typeof value === "number" ? Number.isNaN(value) : typeof value !== "boolean") {
      check.refuse(`walls[${row}][${column}]`, "a number, true or false", value);
    }
    walls[first + column] = +!!value;
  }
}

function copyCosts(line: ArrayLike<unknown>, row: number, walls: Uint8Array, costs: Float64Array) {
  const first = row * line.length;
  for (let column = 0; column < line.length; column++) {
    const cost = line[column];
    if (typeof cost === "number" && cost > 0 && cost < Number.POSITIVE_INFINITY) {
      costs[first + column] = cost;
    } else if (walls[first + column] || (typeof cost === "number" && !Number.isNaN(cost))) {
      walls[first + column] = 1;
      costs[first + column] = 1;
    } else {
      check.refuse(`costs[${row}][${column}]`, "a number", cost);
    }
  }
}
