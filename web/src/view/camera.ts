/** Which part of the plane is on the screen. */

import type { Box, Geometry, Point } from "./geometry.ts";

/** In screen pixels, as all of these are. */
const WIDEST_PASSAGE = 160;
const WIDEST_FITTED_PASSAGE = 104;
/** So much of the board stays in sight, however far it is dragged. */
const KEPT_IN_SIGHT = 48;

export class Camera {
  width = 1;
  height = 1;
  /** Screen pixels to a unit of the plane. */
  scale = 1;
  /** Where the plane's origin is on the screen. */
  #origin: Point = { x: 0, y: 0 };
  #fittedScale = 1;

  toScreen({ x, y }: Point): Point {
    return { x: this.#origin.x + x * this.scale, y: this.#origin.y + y * this.scale };
  }

  boxToScreen(box: Box): Box {
    return {
      ...this.toScreen(box),
      width: box.width * this.scale,
      height: box.height * this.scale,
    };
  }

  toPlane({ x, y }: Point): Point {
    return { x: (x - this.#origin.x) / this.scale, y: (y - this.#origin.y) / this.scale };
  }

  sees({ x, y }: Point, margin: number): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }

  fit({ width, height, passage }: Geometry, margin: number): void {
    const across = Math.max(this.width - 2 * margin, 1) / width;
    const down = Math.max(this.height - 2 * margin, 1) / height;
    this.scale = Math.min(across, down, WIDEST_FITTED_PASSAGE / passage);
    this.#fittedScale = this.scale;
    this.#origin = {
      x: (this.width - width * this.scale) / 2,
      y: (this.height - height * this.scale) / 2,
    };
  }

  pan(geometry: Geometry, across: number, down: number): void {
    const held = (origin: number, size: number, screen: number): number =>
      Math.max(KEPT_IN_SIGHT - size * this.scale, Math.min(origin, screen - KEPT_IN_SIGHT));
    this.#origin = {
      x: held(this.#origin.x + across, geometry.width, this.width),
      y: held(this.#origin.y + down, geometry.height, this.height),
    };
  }

  /** What is at `pivot` on the screen stays there. */
  zoom(geometry: Geometry, factor: number, pivot: Point): void {
    const held = this.toPlane(pivot);
    const most = WIDEST_PASSAGE / geometry.passage;
    this.scale = Math.max(this.#fittedScale / 2, Math.min(this.scale * factor, most));
    const drifted = this.toScreen(held);
    this.pan(geometry, pivot.x - drifted.x, pivot.y - drifted.y);
  }
}
