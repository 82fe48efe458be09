/**
 * A picture with a pixel for each cell, kept in tiles. A tile is painted when it first comes into
 * sight, so a frame costs a few copies however large the maze is, and a stroke repaints few tiles.
 */

import { context2d, element } from "../ui/dom.ts";
import type { Camera } from "./camera.ts";
import type { Box } from "./geometry.ts";

const TILE = 256;

/** Gives a value of `pixel`, or 0 to leave the place clear. */
export type Painter = (row: number, column: number) => number;

export class Bitmap {
  readonly #rows: number;
  readonly #columns: number;
  #painter: Painter;
  /** By the row and then the column of their first pixel. */
  readonly #tiles = new Map<number, Map<number, HTMLCanvasElement>>();

  constructor(rows: number, columns: number, painter: Painter) {
    this.#rows = rows;
    this.#columns = columns;
    this.#painter = painter;
  }

  /** `painter` differs from the last one only in these rows. */
  repaint(painter: Painter, firstRow: number, lastRow: number): void {
    this.#painter = painter;
    for (const top of this.#tiles.keys()) {
      if (top <= lastRow && top + TILE > firstRow) this.#tiles.delete(top);
    }
  }

  /** Stretches it over `place` of the plane. */
  draw(context: CanvasRenderingContext2D, camera: Camera, place: Box): void {
    const box = camera.boxToScreen(place);
    const across = box.width / this.#columns;
    const down = box.height / this.#rows;
    // Tiles that meet between two pixels of the screen would show a seam.
    const snap = (at: number): number => Math.round(at * devicePixelRatio) / devicePixelRatio;
    const firstSeen = (edge: number, size: number): number =>
      Math.max(0, Math.floor(-edge / size / TILE)) * TILE;
    const endRow = Math.min(this.#rows, (camera.height - box.y) / down);
    const endColumn = Math.min(this.#columns, (camera.width - box.x) / across);
    context.imageSmoothingEnabled = across * devicePixelRatio < 1.5;
    for (let top = firstSeen(box.y, down); top < endRow; top += TILE) {
      for (let left = firstSeen(box.x, across); left < endColumn; left += TILE) {
        const tile = this.#tile(top, left);
        const x = snap(box.x + left * across);
        const y = snap(box.y + top * down);
        const width = snap(box.x + (left + tile.width) * across) - x;
        const height = snap(box.y + (top + tile.height) * down) - y;
        context.drawImage(tile, x, y, width, height);
      }
    }
  }

  #tile(top: number, left: number): HTMLCanvasElement {
    const band = this.#tiles.get(top) ?? new Map<number, HTMLCanvasElement>();
    this.#tiles.set(top, band);
    const tile = band.get(left) ?? this.#paint(top, left);
    band.set(left, tile);
    return tile;
  }

  #paint(top: number, left: number): HTMLCanvasElement {
    const width = Math.min(TILE, this.#columns - left);
    const height = Math.min(TILE, this.#rows - top);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        pixels[row * width + column] = this.#painter(top + row, left + column);
      }
    }
    const tile = element("canvas", { width, height });
    context2d(tile).putImageData(image, 0, 0);
    return tile;
  }
}
