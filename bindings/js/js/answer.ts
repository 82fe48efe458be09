/** The answer to a question about a maze. */

import * as check from "./check.js";
import { type Drawable, drawable } from "./drawable.js";
import { Kept } from "./kept.js";
import { type CheckedLimits, LIMITS, solver, withExtras } from "./solver.js";
import type { AnswerData, Cell, Limits, Report } from "./types.js";

export interface Shading extends Limits {
  /** Whether a route is drawn over the distances from the start. */
  heatMap?: boolean | undefined;
}

export interface AnswerExtras extends Drawable<Shading> {
  /** The path, or the best so far; `null` if there is none. */
  readonly cells: Cell[] | null;
  readonly warnings: string[];
  /** What the command prints. */
  toString(): string;
  toData(shading?: Shading): AnswerData;
}

/** The fields that can be listed are the command's JSON. */
export type Answer = Omit<Report, "cells"> & AnswerExtras;

const STEPS: Record<string, Cell> = { U: [-1, 0], R: [0, 1], D: [1, 0], L: [0, -1] };

export function cellsOf({ start, moves }: Pick<Report, "start" | "moves">): Cell[] | null {
  if (!start || moves === undefined) return null;
  let [row, column] = start;
  const cells: Cell[] = [[row, column]];
  for (const move of moves) {
    const [down, right] = STEPS[move] as Cell;
    row += down;
    column += right;
    cells.push([row, column]);
  }
  return cells;
}

export function answer(request: object, limits: CheckedLimits, legend: string | undefined): Answer {
  let listener = limits.on_progress;
  const kept = new Kept(
    solver,
    ({ AnswerHandle }) => {
      const handle = new AnswerHandle({ ...request, limits }, listener);
      return [handle, handle.cells()];
    },
    legend,
  );
  // If it has to be found again to be drawn, nobody is listening any more.
  listener = undefined;
  const [json, words, warnings] = kept.use(
    (handle) => [handle.json(), handle.words(), handle.warnings()] as const,
  );
  const report: Report = JSON.parse(json);
  const shaded = (shading: Shading = {}) => {
    const [{ heat_map }, limits] = check.options(shading, { heat_map: check.flag }, LIMITS);
    return { heatMap: heat_map, limits };
  };
  let cells: Cell[] | null | undefined;
  const extras: AnswerExtras = {
    ...drawable<Shading>((format, shading) => {
      const choices = { ...shaded(shading), format };
      return kept.use((handle) => handle.picture(choices));
    }),
    get cells() {
      cells ??= cellsOf(report);
      return cells;
    },
    warnings,
    toString: () => words,
    toData(shading) {
      const choices = shaded(shading);
      return kept.use((handle) => handle.data(choices));
    },
  };
  return withExtras(report, extras);
}
