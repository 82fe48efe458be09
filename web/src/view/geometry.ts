/** Where cells lie in the plane. Its unit is a cell, or a pixel of the picture if there is one. */

import type { Backdrop, Cell, Grid } from "../engine/protocol.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Geometry {
  width: number;
  height: number;
  /** The part that the cells take. */
  cells: Box;
  /** The width of a passage, which sets the size of marks and lines. */
  passage: number;
  centre(cell: Cell): Point;
  /** It may lie outside the grid. */
  cellAt(point: Point): Cell;
}

export function geometryOf(grid: Grid, backdrop: Backdrop | null): Geometry {
  if (!backdrop) {
    const size = { width: grid.columns, height: grid.rows };
    return {
      ...size,
      cells: { x: 0, y: 0, ...size },
      passage: 1,
      centre: ({ row, column }) => ({ x: column + 0.5, y: row + 0.5 }),
      cellAt: ({ x, y }) => ({ row: Math.floor(y), column: Math.floor(x) }),
    };
  }
  const { width, height, passage, columnSpans, rowSpans } = backdrop;
  const x = columnSpans[0] ?? 0;
  const y = rowSpans[0] ?? 0;
  return {
    width,
    height,
    cells: { x, y, width: (columnSpans.at(-1) ?? 0) - x, height: (rowSpans.at(-1) ?? 0) - y },
    passage,
    centre: ({ row, column }) => ({ x: middle(columnSpans, column), y: middle(rowSpans, row) }),
    cellAt: (point) => ({ row: spanAt(rowSpans, point.y), column: spanAt(columnSpans, point.x) }),
  };
}

function middle(spans: number[], index: number): number {
  return ((spans[2 * index] ?? 0) + (spans[2 * index + 1] ?? 0)) / 2;
}

function spanAt(spans: number[], position: number): number {
  return Math.floor(spans.findLastIndex((edge) => edge <= position) / 2);
}
