/** The state of the question's controls. It is flat, so that a choice outlives a change of tab. */

import { DEFAULT_SECONDS } from "../engine/limits.ts";
import type { CaseQuestion, Length, Question } from "../engine/protocol.ts";

export const CHOICES = {
  kind: ["route", "audit", "exact", "longest", "count", "watch"],
  corners: ["never", "touch", "squeeze"],
  facing: ["any", "up", "right", "down", "left"],
  finish: ["exit", "free", "loop"],
  /** Which line of a puzzle is drawn. */
  shows: ["solution", "second", "nothing"],
} as const;

type Choices = { -readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

export interface Asking extends Choices {
  anyOrder: boolean;
  roundTrip: boolean;
  allKeys: boolean;
  spendKeys: boolean;
  diagonal: boolean;
  diagonalCost: number;
  /** For each right angle. */
  turnCost: number;
  /** Whether a route is drawn over the distances from the start. */
  heatMap: boolean;
  /** T. It is 0 until a question needs one. */
  steps: number;
  /** Whether counting and watching are about paths of T steps. */
  usesSteps: boolean;
  /** Through every floor cell, whatever T is. */
  cover: boolean;
  seconds: number;
}

export const USUAL_ASKING: Asking = {
  kind: "route",
  corners: "never",
  facing: "any",
  finish: "exit",
  shows: "solution",
  anyOrder: false,
  roundTrip: false,
  allKeys: false,
  spendKeys: false,
  diagonal: false,
  diagonalCost: Math.SQRT2,
  turnCost: 0,
  heatMap: false,
  steps: 0,
  usesSteps: false,
  cover: false,
  seconds: DEFAULT_SECONDS,
};

export function needsSteps({ kind, usesSteps, cover }: Asking): boolean {
  if (kind === "watch") return usesSteps;
  return !cover && (kind === "exact" || (kind === "count" && usesSteps));
}

/** The textbook methods have no picture of their own, so `watch` stands for what they look for. */
export function questionOf(asking: Asking): Question {
  const { kind, finish } = asking;
  const length: Length = asking.cover ? { cover: true } : { steps: asking.steps };
  switch (kind) {
    case "route":
    case "audit": {
      const { anyOrder, roundTrip, allKeys, spendKeys, diagonal, corners, diagonalCost } = asking;
      const diagonals = diagonal ? { diagonal, corners, diagonalCost } : {};
      const { turnCost, facing } = asking;
      const turns = turnCost > 0 ? { turnCost, ...(facing !== "any" && { facing }) } : {};
      return { kind, rules: { anyOrder, roundTrip, allKeys, spendKeys, ...diagonals, ...turns } };
    }
    case "exact":
      return { kind, ...length, finish };
    case "longest":
      return { kind, finish };
    case "count":
      return asking.cover || asking.usesSteps ? { kind, ...length, finish } : { kind, finish };
    case "watch":
      return asking.usesSteps ? { kind: "exact", steps: asking.steps } : { kind: "route" };
  }
}

/** What a case of a contest file asks. */
export function askingOfCase({ kind, rules, finish, steps, cover }: CaseQuestion): Asking {
  return {
    ...USUAL_ASKING,
    kind,
    anyOrder: rules.any_order,
    roundTrip: rules.round_trip,
    allKeys: rules.all_keys,
    spendKeys: rules.spend_keys,
    diagonal: rules.diagonal,
    corners: rules.corners,
    diagonalCost: rules.diagonal_cost ?? Math.SQRT2,
    turnCost: rules.turn_cost ?? 0,
    facing: rules.facing ?? "any",
    finish: ({ exit: "exit", anywhere: "free", start: "loop" } as const)[finish],
    steps: steps ?? 0,
    usesSteps: steps !== null,
    cover,
  };
}
