/** One whole drawing of a work and its answer. */

import type { Cell, Drawing, PuzzleAnswer } from "../engine/protocol.ts";
import type { Result } from "../solve/result.ts";
import { indexOf } from "../work/board.ts";
import type { Work } from "../work/work.ts";
import type { Camera } from "./camera.ts";
import { cellsInSight, centreOf, type Frame } from "./frame.ts";
import { type Geometry, geometryOf, type Point } from "./geometry.ts";
import { drawLegs, drawLosingMove, strokeLine } from "./lines.ts";
import { LIGHT, type Palette, palette, ringColour } from "./palette.ts";
import { drawMark, drawNumber, drawRing, drawStart, letter } from "./symbols.ts";
import type { Terrain } from "./terrain.ts";

/** However far the view is zoomed out, the ends and the rings can be found. */
const LEAST_MARK = 20;
const COSTS_WRITTEN_FROM = 26;
const STALE_OPACITY = 0.35;

export interface Scene {
  work: Work;
  result: Result | null;
  /** The result is that of the board before the last edit. */
  isStale: boolean;
  /** In place of those of the theme. */
  colours?: Palette;
}

export function geometryOfWork({ board, file }: Work): Geometry {
  return geometryOf(board, file?.backdrop ?? null);
}

/** A picture keeps its own paper in the dark. */
export function coloursOfWork({ file }: Work): Palette {
  return file?.backdrop ? LIGHT : palette();
}

export function drawScene(
  context: CanvasRenderingContext2D,
  camera: Camera,
  terrain: Terrain,
  { work, result, isStale, colours = coloursOfWork(work) }: Scene,
): Frame {
  const geometry = geometryOfWork(work);
  const passage = geometry.passage * camera.scale;
  const frame = { context, camera, geometry, passage, colours };
  const drawing = result?.kind === "maze" ? result.answer.drawing : null;
  const opacity = isStale ? STALE_OPACITY : 1;
  const wash = { heat: drawing?.heat ?? null, tint: drawing?.tint ?? null, opacity };
  terrain.draw(frame, work.board, work.file?.backdrop ?? null, wash);
  if (passage >= COSTS_WRITTEN_FROM) writeCosts(frame, work);

  context.globalAlpha = opacity;
  if (drawing) drawLegs(frame, drawing);
  if (result?.kind === "puzzle") drawSolution(frame, work, result.answer);
  context.globalAlpha = 1;
  drawMarks(frame, work);
  if (isStale) return frame;

  if (drawing?.losingMove) drawLosingMove(frame, drawing.losingMove);
  const size = Math.max(passage, LEAST_MARK);
  for (const { cells, role } of ringsOf(work, result)) {
    const shape = role === "cause" ? "ring" : "frame";
    const colour = ringColour(frame.colours, role);
    const inset = work.puzzle ? 0.8 : 1;
    inSight(frame, cells, (at) => drawRing(frame, at, size * inset, shape, colour));
  }
  return frame;
}

export function ringsOf(work: Work, result: Result | null): Drawing["rings"] {
  if (result?.kind === "maze") return result.answer.drawing.rings;
  if (result?.kind === "fault" && result.fault.cell) {
    return [{ cells: [result.fault.cell], role: "cause", label: "at fault" }];
  }
  if (result?.kind !== "puzzle") return [];
  const { atFault, differs } = result.answer;
  const rings: Drawing["rings"] = [{ cells: atFault, role: "cause", label: "at fault" }];
  if (work.asking.shows === "second") {
    rings.push({ cells: differs, role: "cause", label: "where the solutions differ" });
  }
  return rings.filter(({ cells }) => cells.length > 0);
}

function inSight(frame: Frame, cells: Cell[], draw: (at: Point, index: number) => void): void {
  cells.forEach((cell, index) => {
    const at = centreOf(frame, cell);
    if (frame.camera.sees(at, frame.passage + LEAST_MARK)) draw(at, index);
  });
}

function drawMarks(frame: Frame, { board }: Work): void {
  const { camera, passage } = frame;
  // Enlarged marks must not bury a small board, as in a thumbnail.
  const enlarged = Math.max(passage, Math.min(LEAST_MARK, camera.height / 14));
  const size = board.marks.length <= 60 ? enlarged : passage;
  let stops = 0;
  for (const mark of board.marks) {
    if (mark.kind === "stop") stops++;
    const at = centreOf(frame, mark.cell);
    if (size >= 2 && camera.sees(at, size)) drawMark(frame, at, size, mark, stops);
  }
  if (board.start) drawStart(frame, centreOf(frame, board.start), enlarged);
  for (const { cell, number } of board.numbers) {
    inSight(frame, [cell], (at) => drawNumber(frame, at, passage, number));
  }
}

function drawSolution(frame: Frame, { board, puzzle, asking }: Work, answer: PuzzleAnswer): void {
  if (asking.shows === "nothing") return;
  const { context, colours, passage } = frame;
  const isSecond = asking.shows === "second" && answer.second.length > 0;
  const cells = isSecond ? answer.second : answer.solution;
  const points = cells.map((cell) => centreOf(frame, cell));
  const opacity = context.globalAlpha;
  if (puzzle === "numbrix") context.globalAlpha = opacity * 0.4;
  strokeLine(frame, points, colours.pencil, Math.max(2, passage * 0.26));
  context.globalAlpha = opacity;
  if (puzzle !== "numbrix" || board.numbers.length === cells.length) return;
  inSight(frame, cells, (at, index) =>
    letter(frame, at, passage * 0.7, `${index + 1}`, colours.ink),
  );
}

function writeCosts(frame: Frame, { board }: Work): void {
  if (!board.costs) return;
  const { top, left, bottom, right } = cellsInSight(frame, board);
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const index = indexOf(board, { row, column });
      const cost = board.costs[index] ?? 1;
      if (cost === 1 || board.walls[index]) continue;
      const corner = frame.camera.toScreen({ x: column + 0.76, y: row + 0.24 });
      letter(frame, corner, frame.passage * 0.48, `${+cost.toPrecision(3)}`, frame.colours.ink);
    }
  }
}
