/** The canvas that shows the board. It redraws at most once a frame. */

import type { Spot } from "../edit/stroke.ts";
import type { Cell } from "../engine/protocol.ts";
import type { Solver } from "../solve/solver.ts";
import { blankCanvas, find } from "../ui/dom.ts";
import { contains } from "../work/board.ts";
import type { Store } from "../work/store.ts";
import { Camera } from "./camera.ts";
import { centreOf } from "./frame.ts";
import type { Geometry, Point } from "./geometry.ts";
import { onThemeChange } from "./palette.ts";
import { drawScene, geometryOfWork } from "./scene.ts";
import { drawRing } from "./symbols.ts";
import { Terrain } from "./terrain.ts";

export const ZOOM_STEP = 1.5;
const LEAST_CURSOR = 14;

export class Stage {
  readonly canvas = find("canvas", "board");
  readonly #camera = new Camera();
  readonly #terrain = new Terrain();
  readonly #store: Store;
  readonly #solver: Solver;
  #cursor: Cell | null = null;
  #hover: Cell | null = null;
  /** Until the user pans or zooms, the board follows the size of the window. */
  #isFitted = true;
  #isFrameDue = false;

  constructor(store: Store, solver: Solver) {
    this.#store = store;
    this.#solver = solver;
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(this.canvas);
    onThemeChange(() => this.#redraw());
    solver.watch(() => this.#redraw());
    store.watch((work, before) => {
      const old = before && geometryOfWork(before);
      const { width, height } = this.#geometry;
      const isOther = work.id !== before?.id && !before?.file?.problem;
      if (isOther || old?.width !== width || old.height !== height) this.fit();
      this.#redraw();
    });
  }

  get #geometry(): Geometry {
    return geometryOfWork(this.#store.work);
  }

  spotAt(point: Point): Spot {
    const place = this.#camera.toPlane(point);
    return { cell: this.#geometry.cellAt(place), within: { x: place.x % 1, y: place.y % 1 } };
  }

  pointAt(cell: Cell): Point {
    return this.#camera.toScreen(this.#geometry.centre(cell));
  }

  fit(): void {
    const { width, height } = this.#camera;
    this.#camera.fit(this.#geometry, Math.min(width, height) * 0.025);
    this.#isFitted = true;
    this.#redraw();
  }

  pan(across: number, down: number): void {
    this.#camera.pan(this.#geometry, across, down);
    this.#isFitted = false;
    this.#redraw();
  }

  zoom(factor: number, pivot?: Point): void {
    const { width, height } = this.#camera;
    this.#camera.zoom(this.#geometry, factor, pivot ?? { x: width / 2, y: height / 2 });
    this.#isFitted = false;
    this.#redraw();
  }

  /** The view follows the cursor. */
  showCursor(cell: Cell | null): void {
    this.#cursor = cell;
    this.#redraw();
    if (!cell || this.#isFitted) return;
    const { x, y } = this.pointAt(cell);
    const { width, height } = this.#camera;
    const shortfall = (at: number, size: number): number =>
      Math.max(size * 0.15, Math.min(at, size * 0.85)) - at;
    this.pan(shortfall(x, width), shortfall(y, height));
  }

  showHover(cell: Cell | null): void {
    const isSame = cell?.row === this.#hover?.row && cell?.column === this.#hover?.column;
    this.#hover = cell;
    if (!isSame) this.#redraw();
  }

  #measure(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    Object.assign(this.#camera, { width, height });
    if (this.#isFitted) this.fit();
    this.#redraw();
  }

  #redraw(): void {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame(() => {
      this.#isFrameDue = false;
      this.#draw();
    });
  }

  #draw(): void {
    const { work } = this.#store;
    const { result, isStale } = this.#solver.state;
    const context = blankCanvas(this.canvas, this.#camera.width, this.#camera.height);
    const frame = drawScene(context, this.#camera, this.#terrain, { work, result, isStale });
    const { colours } = frame;
    const size = Math.max(frame.passage, LEAST_CURSOR);
    const hover = this.#hover && contains(work.board, this.#hover) ? this.#hover : null;
    find("span", "position").textContent = hover ? `${hover.row + 1},${hover.column + 1}` : "";
    if (hover && !work.file?.backdrop && frame.passage >= LEAST_CURSOR) {
      const { x, y } = centreOf(frame, hover);
      context.fillStyle = `${colours.tint}55`;
      context.fillRect(x - size / 2, y - size / 2, size, size);
    }
    if (this.#cursor && contains(work.board, this.#cursor)) {
      // Two colours, so that it shows on wall and on floor.
      const at = centreOf(frame, this.#cursor);
      drawRing(frame, at, size + 6, "frame", colours.paper);
      drawRing(frame, at, size, "frame", colours.legs[0] ?? colours.ink);
    }
  }
}
