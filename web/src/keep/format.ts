/**
 * The stored form of a work, in a link and in the browser's storage alike. docs/playground.md
 * describes it. Whatever was once stored must stay readable: a change needs a new version.
 */

import type { Engine } from "../engine/client.ts";
import { MOST_CELLS } from "../engine/limits.ts";
import { type Cell, type Mark, type Source, WALL_BELOW, WALL_RIGHT } from "../engine/protocol.ts";
import type { Board } from "../work/board.ts";
import { readWork } from "../work/load.ts";
import { type Asking, CHOICES } from "../work/question.ts";
import { newWork, type Work } from "../work/work.ts";
import * as check from "./checks.ts";

export const VERSION = 2;

export function storedForm({ title, puzzle, asking, board, file }: Work): object {
  const costs = board.costs && new Uint8Array(board.costs.slice().buffer);
  const source = file?.source ?? null;
  return { version: VERSION, title, puzzle, asking, board: { ...board, costs }, source };
}

export function checkVersion(version: unknown): void {
  if (check.whole(version, 1) > VERSION) {
    throw new check.Unreadable("was made by a newer version of this page");
  }
}

export interface Restored {
  work: Work;
  /** The board and the question are whole, but the file behind them cannot be read again. */
  lacksFile: boolean;
}

/** Throws `Unreadable`. */
export async function restore(engine: Engine, value: unknown): Promise<Restored> {
  const stored = check.record(value);
  checkVersion(stored.version);
  const title = check.text(stored.title);
  const kinds = ["fill", "loop", "zip", "numbrix"] as const;
  const puzzle = check.orNull(stored.puzzle, (kind) => check.oneOf(kind, kinds));
  const board = checkedBoard(stored.board);
  const work = { ...newWork(title, board, puzzle), asking: checkedAsking(stored.asking) };
  const given = check.orNull(stored.source, checkedSource);
  if (!given) return { work, lacksFile: false };

  const source = stored.version === 1 ? await sourceOfVersion1(engine, given) : given;
  const read = await readWork(engine, { title, source, puzzle });
  const again = read.state === "done" ? read.value : null;
  const fits = again?.board.rows === board.rows && again.board.columns === board.columns;
  return { work: { ...work, file: fits ? again.file : null }, lacksFile: !fits };
}

/** Version 1 names no encoding, and stands for the usual reading even where that is in doubt. */
async function sourceOfVersion1(
  engine: Engine,
  { bytes, hints }: Required<Source>,
): Promise<Required<Source>> {
  const transcoded = await engine.run("transcode", { bytes });
  return {
    bytes: transcoded.state === "done" ? transcoded.value : bytes,
    hints: { ...hints, waivesDoubts: true },
  };
}

/** The engine checks the hints. */
function checkedSource(value: unknown): Required<Source> {
  const source = check.record(value);
  return { bytes: check.bytes(source.bytes), hints: check.record(source.hints) };
}

function checkedAsking(value: unknown): Asking {
  const asking = check.record(value);
  return {
    kind: check.oneOf(asking.kind, CHOICES.kind),
    corners: check.oneOf(asking.corners, CHOICES.corners),
    finish: check.oneOf(asking.finish, CHOICES.finish),
    shows: check.oneOf(asking.shows, CHOICES.shows),
    anyOrder: check.flag(asking.anyOrder),
    roundTrip: check.flag(asking.roundTrip),
    allKeys: check.flag(asking.allKeys),
    spendKeys: check.flag(asking.spendKeys),
    diagonal: check.flag(asking.diagonal),
    diagonalCost: check.positive(asking.diagonalCost),
    // Version 1 has none of these three.
    turnCost: asking.turnCost ? check.positive(asking.turnCost) : 0,
    facing: check.oneOf(asking.facing ?? "any", CHOICES.facing),
    heatMap: check.flag(asking.heatMap ?? false),
    steps: check.whole(asking.steps, 0, Number.MAX_VALUE),
    usesSteps: check.flag(asking.usesSteps),
    cover: check.flag(asking.cover),
    seconds: check.positive(asking.seconds),
  };
}

function checkedBoard(value: unknown): Board {
  const board = check.record(value);
  const rows = check.whole(board.rows, 1);
  const columns = check.whole(board.columns, 1);
  const cells = check.whole(rows * columns, 1, MOST_CELLS);
  const layer = (stored: unknown, most: number): Uint8Array => {
    const entries = check.bytes(stored);
    if (entries.length !== cells || entries.some((entry) => entry > most)) check.damaged();
    return entries;
  };
  const cell = (stored: unknown): Cell => {
    const { row, column } = check.record(stored);
    return { row: check.whole(row, 0, rows - 1), column: check.whole(column, 0, columns - 1) };
  };
  const walls = layer(board.walls, 1);
  return {
    rows,
    columns,
    walls,
    thinWalls: check.orNull(board.thinWalls, (sides) => layer(sides, WALL_RIGHT | WALL_BELOW)),
    costs: check.orNull(board.costs, (costs) => checkedCosts(costs, walls)),
    start: check.orNull(board.start, cell),
    marks: check.list(board.marks).map((mark) => checkedMark(mark, cell)),
    numbers: check.list(board.numbers).map((stored) => {
      const clue = check.record(stored);
      return { cell: cell(clue.cell), number: check.whole(clue.number, 1) };
    }),
  };
}

function checkedCosts(value: unknown, walls: Uint8Array): Float64Array {
  const stored = check.bytes(value);
  if (stored.length !== walls.length * Float64Array.BYTES_PER_ELEMENT) check.damaged();
  const costs = new Float64Array(stored.slice().buffer);
  return costs.map((cost, index) => (walls[index] ? 1 : check.positive(cost)));
}

function checkedMark(value: unknown, checkedCell: (value: unknown) => Cell): Mark {
  const mark = check.record(value);
  const cell = checkedCell(mark.cell);
  const { kind } = mark;
  switch (kind) {
    case "exit":
    case "stop":
    case "collect":
      return { kind, cell };
    case "key":
    case "door":
      return { kind, cell, letter: check.oneOf(mark.letter, [..."abcdefghijklmnopqrstuvwxyz"]) };
    case "arrow": {
      const directions = ["up", "right", "down", "left"] as const;
      return { kind, cell, direction: check.oneOf(mark.direction, directions) };
    }
    case "portal":
      return { kind, cell, number: check.whole(mark.number, 0) };
    default:
      return check.damaged();
  }
}
