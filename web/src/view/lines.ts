/** The paths of an answer. Only what is in sight is drawn, and no finer than the screen shows. */

import type { Cell, Drawing } from "../engine/protocol.ts";
import { centreOf, type Frame } from "./frame.ts";
import type { Point } from "./geometry.ts";
import { legColour } from "./palette.ts";
import { arrowhead } from "./symbols.ts";

/** Each leg keeps to its own lane of a passage, so that one does not hide another. */
const LANES = [-0.09, 0.09, -0.26, 0.26];
const ARROWS_FROM = 14;
/** In screen pixels. */
const FINEST = 2;

export function drawLegs(frame: Frame, { legs, losingMove }: Drawing): void {
  const { context, camera, colours, passage } = frame;
  const width = Math.max(2, passage * (legs.length > 1 ? 0.13 : 0.18));
  legs.forEach((leg, index) => {
    const colour = legColour(colours, index, losingMove !== null);
    const lane = legs.length > 1 ? (LANES[index % LANES.length] ?? 0) * passage : 0;
    const inLane = ({ x, y }: Point): Point => ({ x: x + lane, y: y + lane });
    const place = (cell: Cell): Point => inLane(centreOf(frame, cell));
    for (const line of leg.lines) {
      const points = line.map((point) => inLane(camera.toScreen(point)));
      strokeLine(frame, points, colour, Math.max(3, width * 1.4));
    }
    for (const stretch of leg.lines.length > 0 ? [] : leg.stretches) {
      const points = stretch.map(place);
      strokeLine(frame, points, colour, width);
      if (passage >= ARROWS_FROM) drawArrowheads(frame, points, colour, width);
    }
    context.setLineDash([width, width * 2]);
    for (const { from, to } of leg.jumps) {
      strokeLine(frame, [place(from), place(to)], colour, width * 0.6);
    }
    context.setLineDash([]);
  });
}

export function drawLosingMove(frame: Frame, move: { from: Cell; to: Cell }): void {
  const { context, colours, passage } = frame;
  const from = centreOf(frame, move.from);
  const to = centreOf(frame, move.to);
  const middle = { x: from.x * 0.65 + to.x * 0.35, y: from.y * 0.65 + to.y * 0.35 };
  strokeLine(frame, [from, middle], colours.alert, Math.max(3, passage * 0.24));
  arrowhead(context, middle, Math.atan2(to.y - from.y, to.x - from.x), Math.max(6, passage * 0.34));
  context.fillStyle = colours.alert;
  context.fill();
  context.strokeStyle = colours.ink;
  context.lineWidth = 1.5;
  context.stroke();
}

export function strokeLine(frame: Frame, points: Point[], colour: string, width: number): void {
  const { context, camera } = frame;
  const sidesBeyond = ({ x, y }: Point): number =>
    (x < -width ? 1 : 0) |
    (y < -width ? 2 : 0) |
    (x > camera.width + width ? 4 : 0) |
    (y > camera.height + width ? 8 : 0);
  let last = points[0];
  if (!last) return;
  let isPenDown = false;
  context.beginPath();
  for (const point of points) {
    const isTooNear = Math.abs(point.x - last.x) + Math.abs(point.y - last.y) < FINEST;
    if (isTooNear && point !== points.at(-1)) continue;
    const isInSight = (sidesBeyond(last) & sidesBeyond(point)) === 0;
    if (isInSight && !isPenDown) context.moveTo(last.x, last.y);
    if (isInSight) context.lineTo(point.x, point.y);
    isPenDown = isInSight;
    last = point;
  }
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = "round";
  context.lineJoin = width > FINEST ? "round" : "bevel";
  context.stroke();
}

/** One on a straight piece now and then, between two cells, where no mark can hide it. */
function drawArrowheads(frame: Frame, points: Point[], colour: string, width: number): void {
  const { context, camera, passage } = frame;
  let cellsSinceLast = 2;
  context.fillStyle = colour;
  points.forEach((to, index) => {
    const from = points[index - 1] ?? to;
    const cells = Math.round(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / passage);
    cellsSinceLast += cells;
    if (cells === 0 || cellsSinceLast < 4) return;
    cellsSinceLast = 0;
    const share = (Math.floor(cells / 2) + 0.5) / cells;
    const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    if (!camera.sees(at, passage)) return;
    arrowhead(context, at, Math.atan2(to.y - from.y, to.x - from.x), width * 1.75);
    context.fill();
  });
}
