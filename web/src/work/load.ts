/** Makes a work out of what the engine reads or generates. */

import type { Engine } from "../engine/client.ts";
import type { Offer, Outcome, PuzzleKind, Recipe, Request, Source } from "../engine/protocol.ts";
import { boardOfMaze, boardOfPuzzle } from "./board.ts";
import { askingOfCase, USUAL_ASKING } from "./question.ts";
import { newWork, type Work } from "./work.ts";

export interface Opening {
  title: string;
  source: Required<Source>;
  /** `null` to read it as a maze or a contest file. */
  puzzle: PuzzleKind | null;
}

export async function readWork(engine: Engine, opening: Opening): Promise<Outcome<Work>> {
  const { title, source, puzzle: kind } = opening;
  if (kind) {
    return mapped(await engine.run("readPuzzle", { ...source, kind }), ({ puzzle, ...notes }) => {
      const board = boardOfPuzzle(puzzle);
      const file = { source, board, ...notes, likelyEnds: [], problem: null, backdrop: null };
      return { ...newWork(title, board, kind), file };
    });
  }
  return mapped(await engine.run("read", source), (reading) => {
    const { maze, contest, incomplete, format: _, ...notes } = reading;
    const board = boardOfMaze(maze);
    const likelyEnds = incomplete?.offers.filter(onlyPlacesEnds) ?? [];
    return {
      ...newWork(title, board),
      asking: contest ? askingOfCase(contest.question) : USUAL_ASKING,
      file: { source, board, ...notes, likelyEnds, problem: contest?.problem ?? null },
    };
  });
}

function onlyPlacesEnds({ symbols, hints }: Offer): boolean {
  return symbols.length === 0 && Object.keys(hints).every((name) => ["from", "to"].includes(name));
}

export async function generateMaze(
  engine: Engine,
  title: string,
  recipe: Recipe,
): Promise<Outcome<Work>> {
  return mapped(await engine.run("generate", recipe), (maze) => newWork(title, boardOfMaze(maze)));
}

export async function generatePuzzle(
  engine: Engine,
  title: string,
  request: Request<"generatePuzzle">,
): Promise<Outcome<Work>> {
  const outcome = await engine.run("generatePuzzle", request);
  return mapped(outcome, (puzzle) => newWork(title, boardOfPuzzle(puzzle), puzzle.kind));
}

export function mapped<From, To>(outcome: Outcome<From>, change: (value: From) => To): Outcome<To> {
  return outcome.state === "done" ? { state: "done", value: change(outcome.value) } : outcome;
}
