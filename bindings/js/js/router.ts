/** `mazewise/router`: many queries on one grid, with a small module of its own. */

import { ARRAYS, type Arrays, dataOf, type Table } from "./arrays.js";
import * as check from "./check.js";
import { MazeError } from "./error.js";
import generated from "./generated/router.js";
import type { RouterHandle } from "./generated/solver.js";
import { Kept } from "./kept.js";
import { Module } from "./module.js";
import type { Cell, CellLike, Cells, MazeData, Rules } from "./types.js";

export type { Arrays, Cell, CellLike, Cells, Table };
export { MazeError };

const TABLE_BYTES = 256 * 2 ** 20;
const ROUTER = { holding: check.text, memory_limit: check.positive };
const SPREADING = { toward: check.flag, within: check.cost };

const module = new Module(generated);

export interface RouterOptions
  extends Pick<Rules, "diagonal" | "corners" | "diagonalCost" | "turnCost" | "facing"> {
  /** For a maze with doors, the keys in hand: letters, "all" or "none". Other doors are walls. */
  holding?: string | undefined;
  /** The most bytes for tables that make later queries faster. The default is 256 MiB. */
  memoryLimit?: number | undefined;
}

export interface Spreading {
  /** The cost from every cell to the nearest of those given, in place of the other way. */
  toward?: boolean | undefined;
  /** No cell is searched that costs more. */
  within?: number | undefined;
}

/** Finds cheapest paths between any cells of one grid. It copies what it is given. */
export class Router {
  /** The rows and the columns. */
  readonly shape: readonly [rows: number, columns: number];
  readonly #router: Kept<unknown, RouterHandle>;

  constructor(options: Arrays & RouterOptions);
  /** A maze brings its costs, thin walls, arrows and portals. */
  constructor(maze: { toData(): MazeData }, options?: RouterOptions);
  constructor(walls: Table<number | boolean>, options?: Omit<Arrays, "walls"> & RouterOptions);
  constructor(source: object, options: object = {}) {
    const maze = "toData" in Object(source) ? (source as { toData(): MazeData }) : undefined;
    const given = check.isList(source) ? { walls: source } : maze ? {} : source;
    const [arrays, movement, { holding, memory_limit = TABLE_BYTES }] = check.options(
      { ...given, ...options },
      ARRAYS,
      check.MOVEMENT,
      ROUTER,
    );
    if (maze && Object.keys(arrays).length > 0) throw new MazeError("a maze brings its own arrays");
    const [data, rules] = [maze?.toData() ?? dataOf(arrays), check.rules(movement)];
    this.shape = [data.rows, data.columns];
    this.#router = new Kept(module, ({ RouterHandle }) => [
      new RouterHandle(data, rules, holding, memory_limit),
      data.walls.length,
    ]) as Kept<unknown, RouterHandle>;
  }

  /** A cheapest path, with both ends; `null` if there is no way, as from or to a wall. */
  path(start: CellLike, end: CellLike): Cell[] | null {
    const from = this.#inside(start, "start");
    const to = this.#inside(end, "end");
    const numbers = this.#router.use((router) => router.path(from[0], from[1], to[0], to[1]));
    if (numbers.length === 0) return null;
    const path = new Array<Cell>(numbers.length / 2);
    for (let at = 0; at < path.length; at++) {
      path[at] = [numbers[2 * at] as number, numbers[2 * at + 1] as number];
    }
    return path;
  }

  /** What `path` would cost; `Infinity` if there is no way. */
  distance(start: CellLike, end: CellLike): number {
    const from = this.#inside(start, "start");
    const to = this.#inside(end, "end");
    return this.#router.use((router) => router.distance(from[0], from[1], to[0], to[1]));
  }

  /** The `distance` for each pair: two cells, or four numbers. A flat array has four for each. */
  distances(pairs: ArrayLike<ArrayLike<CellLike>> | Table): Float64Array {
    if (!check.isList(pairs)) check.refuse("pairs", "an array", pairs);
    const list = Array.from(pairs as ArrayLike<unknown>);
    const isFlat = typeof list[0] === "number";
    const queries = isFlat ? { length: Math.ceil(list.length / 4) } : list;
    const ends = Array.from(queries, (_, at) => {
      const name = `pairs[${at}]`;
      const pair = isFlat ? list.slice(4 * at, 4 * at + 4) : list[at];
      if (!check.isList(pair) || (pair.length !== 2 && pair.length !== 4)) {
        check.refuse(name, "two cells or four numbers", pair);
      }
      const [start, end] =
        pair.length === 2
          ? [pair[0], pair[1]]
          : [
              [pair[0], pair[1]],
              [pair[2], pair[3]],
            ];
      return [...this.#inside(start, name), ...this.#inside(end, name)];
    });
    return this.#router.use((router) => router.distances(Uint32Array.from(ends.flat())));
  }

  /** For each cell in reading order, the least cost from the nearest of `cells`, or `Infinity`. */
  field(cells: Cells, spreading: Spreading = {}): Float64Array {
    const [{ toward = false, within = Number.POSITIVE_INFINITY }] = check.options(
      spreading,
      SPREADING,
    );
    const numbers = this.#numbers(cells);
    return this.#router.use((router) => router.field(numbers, toward, within));
  }

  /**
   * For each cell in reading order, two numbers: the rows and the columns of its step toward the
   * nearest of `cells`. Both are 0 on those cells, and where there is no way.
   */
  flow(cells: Cells): Int32Array {
    const numbers = this.#numbers(cells);
    return this.#router.use((router) => router.flow(numbers));
  }

  #numbers(cells: Cells): Uint32Array {
    const all = check.cells(cells, "cells");
    return Uint32Array.from(all.flatMap((cell) => this.#inside(cell, "the cell")));
  }

  #inside(given: unknown, name: string): Cell {
    const [rows, columns] = this.shape;
    if (Array.isArray(given) && given.length === 2) {
      const [row, column] = given;
      const isWhole = Number.isInteger(row) && Number.isInteger(column);
      if (isWhole && row >= 0 && row < rows && column >= 0 && column < columns)
        return [row, column];
    }
    const { row, column } = check.cell(given, name);
    if (row < rows && column < columns) return [row, column];
    throw new MazeError(
      `${name} (${row}, ${column}) is outside the ${rows} rows and ${columns} columns; a cell is [row, column]`,
    );
  }
}
