/** All that lies under the marks: floor, costs, heat, tint and walls, or else the user's picture. */

import { type Backdrop, type Drawing, WALL_BELOW, WALL_RIGHT } from "../engine/protocol.ts";
import { context2d, element } from "../ui/dom.ts";
import type { Board } from "../work/board.ts";
import { Bitmap, type Painter } from "./bitmap.ts";
import { cellsInSight, type Frame } from "./frame.ts";
import { type Palette, pixel } from "./palette.ts";

/** From so many screen pixels a cell, the lines between cells are drawn one by one. */
const LINES_FROM = 8;
const SHADES = 16;

const HOTTEST = 15;

/** What an answer lays on the floor. */
export interface Wash extends Pick<Drawing, "heat" | "tint"> {
  opacity: number;
}

export class Terrain {
  #costs: Layer = new Layer();
  #heat: Layer = new Layer();
  #tint: Layer = new Layer();
  #thinWalls: Layer = new Layer();
  #walls: { bitmap: Bitmap; board: Board; colours: Palette } | undefined;
  #picture: { backdrop: Backdrop; canvas: HTMLCanvasElement } | undefined;

  draw(frame: Frame, board: Board, backdrop: Backdrop | null, { heat, tint, opacity }: Wash): void {
    const { context, camera, geometry, colours } = frame;
    const { rows, columns, costs } = board;
    const whole = camera.boxToScreen({
      x: 0,
      y: 0,
      width: geometry.width,
      height: geometry.height,
    });
    context.fillStyle = backdrop ? colours.paper : colours.floor;
    context.fillRect(whole.x, whole.y, whole.width, whole.height);
    if (backdrop) {
      context.imageSmoothingEnabled = camera.scale < 3;
      context.drawImage(this.#pictureOf(backdrop), whole.x, whole.y, whole.width, whole.height);
    }
    if (costs && !heat) {
      const make = (): Bitmap => new Bitmap(rows, columns, costPainter(costs, columns, colours));
      this.#costs.of(costs, colours, make).draw(context, camera, geometry.cells);
    }
    context.globalAlpha = opacity;
    if (heat) {
      const make = (): Bitmap =>
        new Bitmap(rows, columns, heatPainter(heat.cells, columns, colours));
      this.#heat.of(heat.cells, colours, make).draw(context, camera, geometry.cells);
    }
    if (tint) {
      const colour = pixel(colours.tint, 0.38);
      const painter: Painter = (row, column) => (tint.cells[row * columns + column] ? colour : 0);
      const bitmap = this.#tint.of(tint.cells, colours, () => new Bitmap(rows, columns, painter));
      bitmap.draw(context, camera, geometry.cells);
    }
    context.globalAlpha = 1;
    if (backdrop) return;
    if (camera.scale >= LINES_FROM) drawRules(frame, board);
    this.#wallsOf(board, colours).draw(context, camera, geometry.cells);
    this.#drawThinWalls(frame, board);
    context.strokeStyle = colours.wall;
    context.lineWidth = board.thinWalls ? thinWallWidth(camera.scale) : 2;
    context.strokeRect(whole.x, whole.y, whole.width, whole.height);
  }

  #pictureOf(backdrop: Backdrop): HTMLCanvasElement {
    if (this.#picture?.backdrop !== backdrop) {
      const { width, height, pixels } = backdrop;
      const data = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.length);
      const canvas = element("canvas", { width, height });
      context2d(canvas).putImageData(new ImageData(data, width, height), 0, 0);
      this.#picture = { backdrop, canvas };
    }
    return this.#picture.canvas;
  }

  #wallsOf(board: Board, colours: Palette): Bitmap {
    const { rows, columns, walls } = board;
    const colour = pixel(colours.wall);
    const painter: Painter = (row, column) => (walls[row * columns + column] ? colour : 0);
    const old = this.#walls;
    const fits =
      old?.colours === colours && old.board.rows === rows && old.board.columns === columns;
    const bitmap = fits ? old.bitmap : new Bitmap(rows, columns, painter);
    if (fits && old.board.walls !== walls) {
      const before = old.board.walls;
      let first = 0;
      let last = walls.length - 1;
      while (first < last && walls[first] === before[first]) first++;
      while (last > first && walls[last] === before[last]) last--;
      bitmap.repaint(painter, Math.floor(first / columns), Math.floor(last / columns));
    }
    this.#walls = { bitmap, board, colours };
    return bitmap;
  }

  #drawThinWalls(frame: Frame, board: Board): void {
    const { context, camera, geometry, colours } = frame;
    const { rows, columns, thinWalls } = board;
    if (!thinWalls) return;
    if (camera.scale < LINES_FROM) {
      // Each cell is four pixels: its room, the two sides, and the post between those.
      const colour = pixel(colours.wall);
      const painter: Painter = (row, column) => {
        const sides = (column & 1 ? WALL_RIGHT : 0) | (row & 1 ? WALL_BELOW : 0);
        return (thinWalls[(row >> 1) * columns + (column >> 1)] ?? 0) & sides ? colour : 0;
      };
      const make = (): Bitmap => new Bitmap(2 * rows, 2 * columns, painter);
      const place = { ...geometry.cells, x: 0.25, y: 0.25 };
      this.#thinWalls.of(thinWalls, colours, make).draw(context, camera, place);
      return;
    }
    const { top, left, bottom, right } = cellsInSight(frame, board);
    context.beginPath();
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const sides = thinWalls[row * columns + column] ?? 0;
        const { x, y } = camera.toScreen({ x: column + 1, y: row + 1 });
        if (sides & WALL_RIGHT) segment(context, x, y - camera.scale, x, y);
        if (sides & WALL_BELOW) segment(context, x - camera.scale, y, x, y);
      }
    }
    context.strokeStyle = colours.wall;
    context.lineWidth = thinWallWidth(camera.scale);
    context.lineCap = "square";
    context.stroke();
  }
}

/** A bitmap that is made anew when its data or the colours change. */
class Layer {
  #kept: { data: object; colours: Palette; bitmap: Bitmap } | undefined;

  of(data: object, colours: Palette, make: () => Bitmap): Bitmap {
    if (this.#kept?.data !== data || this.#kept.colours !== colours) {
      this.#kept = { data, colours, bitmap: make() };
    }
    return this.#kept.bitmap;
  }
}

function thinWallWidth(scale: number): number {
  return Math.max(2, scale * 0.11);
}

/** Shades follow the logarithm of the cost, as in the command's pictures. */
function costPainter(costs: Float64Array, columns: number, colours: Palette): Painter {
  let least = Number.POSITIVE_INFINITY;
  let most = 0;
  for (let index = 0; index < costs.length; index++) {
    const cost = costs[index] ?? 1;
    least = Math.min(least, cost);
    most = Math.max(most, cost);
  }
  const range = Math.log(Math.max(most / least, 9));
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) =>
    pixel(colours.dear, (shade + 2) / (SHADES + 2)),
  );
  return (row, column) => {
    const cost = costs[row * columns + column] ?? least;
    if (cost === least) return 0;
    return shades[Math.round((Math.log(cost / least) / range) * SHADES)] ?? 0;
  };
}

function heatPainter(heat: Uint8Array, columns: number, colours: Palette): Painter {
  const shades = Array.from({ length: HOTTEST + 1 }, (_, shade) =>
    shade === 0 ? 0 : pixel(colours.dear, (shade + 2) / (HOTTEST + 2)),
  );
  return (row, column) => shades[heat[row * columns + column] ?? 0] ?? 0;
}

function drawRules(frame: Frame, board: Board): void {
  const { context, camera, colours } = frame;
  const { top, left, bottom, right } = cellsInSight(frame, board);
  const from = camera.toScreen({ x: left, y: top });
  const to = camera.toScreen({ x: right, y: bottom });
  context.fillStyle = colours.rule;
  for (let row = top + 1; row < bottom; row++) {
    context.fillRect(from.x, Math.round(from.y + (row - top) * camera.scale), to.x - from.x, 1);
  }
  for (let column = left + 1; column < right; column++) {
    context.fillRect(Math.round(from.x + (column - left) * camera.scale), from.y, 1, to.y - from.y);
  }
}

function segment(context: CanvasPath, x: number, y: number, toX: number, toY: number): void {
  context.moveTo(x, y);
  context.lineTo(toX, toY);
}
