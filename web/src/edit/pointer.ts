/** Mouse, pen and touch on the board: one pointer draws, and two fingers pan and zoom. */

import { isDoubleClick } from "../ui/dom.ts";
import type { Point } from "../view/geometry.ts";
import type { Stage } from "../view/stage.ts";
import { contains, isFloor } from "../work/board.ts";
import type { Store } from "../work/store.ts";
import { type Spot, Stroke } from "./stroke.ts";
import type { Toolbar } from "./toolbar.ts";

/** On a picture, a press this many screen pixels from a mark or from floor is meant for it. */
const REACH = 14;

export function listenToPointers(stage: Stage, store: Store, toolbar: Toolbar): void {
  const { canvas } = stage;
  const pointers = new Map<number, Point>();
  let stroke: Stroke | null = null;

  const pointOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };

  // The first half of a double click may close a dialog, and the second must not draw.
  let inDialog: PointerEvent | undefined;
  document.addEventListener("pointerdown", (event) => {
    inDialog = (event.target as Element).closest("dialog") ? event : undefined;
  });

  canvas.onpointerdown = (event) => {
    if (inDialog && isDoubleClick(inDialog, event)) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    stage.showCursor(null);
    stroke?.abandon();
    stroke = null;
    const { brush } = toolbar;
    if (pointers.size > 1 || event.button !== 0 || brush.tool === "pan") return;
    const spot = pressedSpot(stage, store, pointOf(event));
    if (spot && toolbar.checkSettings()) stroke = new Stroke(store, brush, spot);
  };

  canvas.onpointermove = (event) => {
    const point = pointOf(event);
    const before = pointers.get(event.pointerId);
    if (!before) {
      stage.showHover(stage.spotAt(point).cell);
      return;
    }
    pointers.set(event.pointerId, point);
    if (stroke) {
      stroke.extend(stage.spotAt(point));
      return;
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const spread = (finger: Point): number => Math.hypot(finger.x - other.x, finger.y - other.y);
      const middle = { x: (before.x + other.x) / 2, y: (before.y + other.y) / 2 };
      stage.zoom(Math.max(spread(point), 1) / Math.max(spread(before), 1), middle);
    }
    stage.pan((point.x - before.x) / pointers.size, (point.y - before.y) / pointers.size);
  };

  const release = (event: PointerEvent): void => {
    pointers.delete(event.pointerId);
    stroke = null;
    stage.showHover(null);
  };
  canvas.onpointerup = release;
  canvas.onpointercancel = release;
  canvas.onpointerleave = () => stage.showHover(null);
  canvas.oncontextmenu = (event) => event.preventDefault();

  const zoomByWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl.
    stage.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
  };
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
}

/** `null` if the press is beside the board, and so pans. */
function pressedSpot(stage: Stage, store: Store, point: Point): Spot | null {
  const { board, file } = store.work;
  const spot = stage.spotAt(point);
  if (!file?.backdrop) return contains(board, spot.cell) ? spot : null;

  const marked = [...(board.start ? [board.start] : []), ...board.marks.map((mark) => mark.cell)];
  const grabbed = marked.find((cell) => {
    const { x, y } = stage.pointAt(cell);
    return Math.hypot(x - point.x, y - point.y) <= REACH;
  });
  if (grabbed) return { cell: grabbed };
  for (let radius = 0; radius <= REACH; radius++) {
    for (let turn = 0; turn < 2 * Math.PI; turn += Math.PI / 8) {
      const x = point.x + radius * Math.cos(turn);
      const near = stage.spotAt({ x, y: point.y + radius * Math.sin(turn) });
      if (isFloor(board, near.cell)) return near;
    }
  }
  return null;
}
