/** The examples: files that the manual uses too, and mazes that the engine generates. */

import dungeon from "../../../examples/dungeon.txt";
import exact from "../../../examples/exact.txt";
import fence from "../../../examples/fence.txt";
import fill from "../../../examples/fill.txt";
import garden from "../../../examples/garden.txt";
import key from "../../../examples/key.txt";
import loop from "../../../examples/loop.txt";
import numbrix from "../../../examples/numbrix.txt";
import park from "../../../examples/park.txt";
import round from "../../../examples/round.png";
import swamp from "../../../examples/swamp.txt";
import trap from "../../../examples/trap.txt";
import zip from "../../../examples/zip.txt";
import type { Engine } from "../engine/client.ts";
import type { Hints, Outcome, PuzzleKind, Recipe } from "../engine/protocol.ts";
import { generateMaze, mapped, readWork } from "../work/load.ts";
import type { Asking } from "../work/question.ts";
import { PUZZLE_NAMES, type Work, withAsking } from "../work/work.ts";
import courtyard from "./courtyard.txt";

export type Example = {
  title: string;
  blurb: string;
  asking?: Partial<Asking>;
} & ({ file: string | Uint8Array; hints?: Hints; puzzle?: PuzzleKind } | { recipe: Recipe });

export const WELCOME: Example = {
  title: "Courtyard",
  blurb: "Fetch the key, and open its door",
  file: courtyard,
};

const GARDEN: Example = {
  title: "Garden",
  blurb: "A way out of exactly T steps",
  file: garden,
  asking: { kind: "exact", steps: 40 },
};

const PARK: Example = {
  title: "Park",
  blurb: "Watch backtracking race BFS",
  file: park,
  asking: { kind: "watch" },
};

const TRAP: Example = {
  title: "Trap",
  blurb: "A level that can be lost",
  file: trap,
  asking: { kind: "audit", spendKeys: true },
};

function puzzleExample(puzzle: PuzzleKind, file: string, blurb: string): Example {
  return { title: PUZZLE_NAMES[puzzle], blurb, file, puzzle };
}

export const EXAMPLES: Example[] = [
  WELCOME,
  { title: "Dungeon", blurb: "Three keys and their doors", file: dungeon },
  TRAP,
  {
    title: "Swamp",
    blurb: "Costs, arrows and portals",
    file: swamp,
    hints: { arrows: true, legend: "~=cost:4 O=portal" },
    asking: { diagonal: true },
  },
  { title: "Picture", blurb: "Solved on the picture itself", file: round },
  { title: "Fences", blurb: "Thin walls between the cells", file: fence },
  GARDEN,
  PARK,
  { title: "Key maze", blurb: "A contest file: key, then exit", file: key },
  { title: "Tempter of the Bone", blurb: "A contest file: exact time", file: exact },
  puzzleExample("zip", zip, "Join the numbers in order"),
  puzzleExample("numbrix", numbrix, "Number every cell"),
  puzzleExample("fill", fill, "One line through every cell"),
  puzzleExample("loop", loop, "One loop through every cell"),
  {
    title: "A million cells",
    blurb: "1024 × 1024, to pan and zoom",
    recipe: { kind: "rooms", rows: 1024, columns: 1024, seed: 1 },
  },
];

export function exampleFor({ kind, usesSteps }: Asking): Example {
  if (kind === "audit") return TRAP;
  if (kind === "watch" && !usesSteps) return PARK;
  return { ...GARDEN, asking: { ...GARDEN.asking, kind, usesSteps } };
}

export async function loadExample(engine: Engine, example: Example): Promise<Outcome<Work>> {
  const { title, asking = {} } = example;
  const asked = (work: Work): Work => withAsking(work, asking);
  if ("recipe" in example) return mapped(await generateMaze(engine, title, example.recipe), asked);
  const { file, hints = {}, puzzle = null } = example;
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  return mapped(await readWork(engine, { title, source: { bytes, hints }, puzzle }), asked);
}
