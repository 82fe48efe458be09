/** The options of each question, as the library's one type for all of them. */

import * as check from "./check.js";
import { MazeError } from "./error.js";
import { type CheckedLimits, LIMITS } from "./solver.js";
import type { Limits, Options, QuestionData } from "./types.js";

export interface Finishing extends Limits {
  /** The path ends anywhere. */
  freeEnd?: boolean | undefined;
  /** The path closes on its start. */
  loop?: boolean | undefined;
}

export type Length = Options<Pick<QuestionData, "steps" | "cover">>;
export type Counting = Finishing & Length & Options<Pick<QuestionData, "at_most">>;

export const LENGTH = { steps: check.whole(), cover: check.flag };
export const COUNTING = { ...LENGTH, at_most: check.whole(1) };
export const FINISHING = { free_end: check.flag, loop: check.flag };

export interface Asked {
  question: QuestionData;
  limits: CheckedLimits;
}

export function aboutRoutes(kind: "route" | "audit", options: unknown): Asked {
  const [rules, limits] = check.options(options, check.RULES, LIMITS);
  return { question: { kind, rules: check.rules(rules) }, limits };
}

/** `more` are the fields of a question that this kind takes. */
export function aboutPaths(
  kind: "exact" | "longest" | "lengths" | "count",
  options: unknown,
  more: Partial<check.Checks<QuestionData>> = {},
): Asked {
  const [fields, { free_end, loop }, limits] = check.options(options, more, FINISHING, LIMITS);
  const question: QuestionData = { ...(fields as QuestionData), kind };
  if (free_end && loop) throw new MazeError("a loop has no free end; give freeEnd or loop");
  if (question.cover && question.steps !== undefined) {
    throw new MazeError("cover settles the steps; give one or the other");
  }
  if (
    question.by_length &&
    (question.cover || (question.steps ?? question.at_most) !== undefined)
  ) {
    throw new MazeError("byLength counts every length; give no steps, cover or atMost");
  }
  question.finish = loop ? "start" : free_end ? "anywhere" : "exit";
  return { question, limits };
}
