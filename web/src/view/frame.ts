/** What every part of a drawing needs. All drawing is in screen pixels. */

import type { Cell, Grid } from "../engine/protocol.ts";
import type { Camera } from "./camera.ts";
import type { Geometry, Point } from "./geometry.ts";
import type { Palette } from "./palette.ts";

export interface Pen {
  context: CanvasRenderingContext2D;
  colours: Palette;
}

export interface Frame extends Pen {
  camera: Camera;
  geometry: Geometry;
  /** The width of a passage on the screen. */
  passage: number;
}

export function centreOf({ camera, geometry }: Frame, cell: Cell): Point {
  return camera.toScreen(geometry.centre(cell));
}

/** For a board that is not on a picture. `bottom` and `right` are just beyond the last cell. */
export function cellsInSight(
  { camera }: Frame,
  grid: Grid,
): Record<"top" | "left" | "bottom" | "right", number> {
  const from = camera.toPlane({ x: 0, y: 0 });
  const to = camera.toPlane({ x: camera.width, y: camera.height });
  return {
    top: Math.max(0, Math.floor(from.y)),
    left: Math.max(0, Math.floor(from.x)),
    bottom: Math.min(grid.rows, Math.ceil(to.y)),
    right: Math.min(grid.columns, Math.ceil(to.x)),
  };
}
