/** A work's question with all its options: in words, and as the command that asks the same. */

import { DEFAULT_SECONDS } from "../engine/limits.ts";
import type { PuzzleKind, Question, Rules } from "../engine/protocol.ts";
import { questionOf } from "./question.ts";
import type { Work } from "./work.ts";

const PUZZLES: Record<PuzzleKind, string> = {
  zip: "Zip: one line through every cell, from 1 through the numbers in order.",
  numbrix: "Numbrix: number every cell, each beside the next.",
  fill: "One-stroke fill: one line from the start through every cell.",
  loop: "Loop: one closed line through every cell.",
};

const WAYS = {
  exit: ["way out", "ways out"],
  free: ["path from the start", "paths from the start"],
  loop: ["loop through the start", "loops through the start"],
};
const CORNERS = {
  never: "cut no corner",
  touch: "may touch a corner",
  squeeze: "may squeeze between corners",
};

const those = (...parts: (string | false | undefined)[]): string[] =>
  parts.filter((part) => typeof part === "string");

export function wordingOf({ puzzle, asking }: Work): string {
  if (puzzle) return PUZZLES[puzzle];
  const question = questionOf(asking);
  if (asking.kind === "watch") {
    const sought = asking.usesSteps ? `a way out${lengthOf(question)}` : "the shortest way out";
    return `How do the textbook methods search for ${sought}?`;
  }
  const [way, ways] = WAYS[asking.finish];
  switch (question.kind) {
    case "route": {
      const sought = question.rules?.roundTrip ? "round trip" : "way out";
      return [`What is the shortest ${sought}?`, ...inWords(question.rules)].join(" ");
    }
    case "audit": {
      const goal = question.rules?.roundTrip && "The player must return to the start.";
      return those("Can a player get stuck for good?", goal, ...inWords(question.rules)).join(" ");
    }
    case "exact":
      return `Is there a ${way}${lengthOf(question)} that enters no cell twice?`;
    case "count":
      return `How many ${ways}${lengthOf(question)} enter no cell twice?`;
    default:
      return `What is the longest ${way} that enters no cell twice?`;
  }
}

function lengthOf(question: Question): string {
  if ("cover" in question) return " over every cell";
  if (!("steps" in question)) return "";
  return ` of exactly ${question.steps} step${question.steps === 1 ? "" : "s"}`;
}

function inWords(rules: Rules = {}): string[] {
  const { diagonal, corners = "never", diagonalCost = Math.SQRT2 } = rules;
  return those(
    diagonal && `Diagonal moves cost ${+diagonalCost.toPrecision(4)} and ${CORNERS[corners]}.`,
    rules.turnCost !== undefined && `A turn costs ${rules.turnCost} for each right angle.`,
    rules.facing && `The player first faces ${rules.facing}.`,
    rules.spendKeys && "A door uses up its key.",
    rules.allKeys && "A key of every kind must be collected.",
    rules.anyOrder && "Stops may come in any order.",
  );
}

/** `file` needs no quoting, and `hints` are the flags that reading it takes. */
export function commandOf({ puzzle, asking }: Work, file: string, hints: string): string {
  const question = questionOf(asking);
  const name = puzzle ? `puzzle ${puzzle}` : asking.kind === "watch" ? "explain" : question.kind;
  const asked = puzzle ? [] : flagsOf(question);
  const limit = asking.seconds !== DEFAULT_SECONDS && `--time-limit ${asking.seconds}`;
  return those("mazewise", name, file, hints || false, ...asked, limit).join(" ");
}

function flagsOf(question: Question): string[] {
  const rules = ("rules" in question && question.rules) || {};
  const finish = "finish" in question ? question.finish : undefined;
  const { corners = "never", diagonalCost = Math.SQRT2 } = rules;
  return those(
    "steps" in question && `--steps ${question.steps}`,
    "cover" in question && "--cover",
    finish === "free" && "--free-end",
    finish === "loop" && "--loop",
    rules.anyOrder && "--any-order",
    rules.roundTrip && "--round-trip",
    rules.allKeys && "--all-keys",
    rules.spendKeys && "--spend-keys",
    rules.diagonal && "--diagonal",
    corners !== "never" && `--corners ${corners}`,
    diagonalCost !== Math.SQRT2 && `--diagonal-cost ${diagonalCost}`,
    rules.turnCost !== undefined && `--turn-cost ${rules.turnCost}`,
    rules.facing && `--facing ${rules.facing}`,
  );
}
