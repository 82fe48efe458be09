/** Checks of what a caller gives. Each returns the value as Rust takes it. */

import { MazeError } from "./error.js";
import type * as Rust from "./generated/solver.js";
import type { CellData } from "./types.js";

export type Check<Value> = (given: unknown, name: string) => Value;
/** A check for each field of a Rust type, so that the compiler misses none. */
export type Checks<Fields> = { [Name in keyof Fields]-?: Check<Fields[Name]> };

/** WebAssembly counts rows and columns in 32 bits. */
const MOST_INDEX = 2 ** 31 - 1;

export function refuse(name: string, wanted: string, given: unknown): never {
  throw new MazeError(`${name} must be ${wanted}, not ${shown(given)}`);
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (isList(value)) return `a list of ${value.length}`;
  return Object(value) === value ? `this ${typeof value}` : String(value);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export const flag: Check<boolean> = (given, name) =>
  typeof given === "boolean" ? given : refuse(name, "true or false", given);

export const text: Check<string> = (given, name) =>
  typeof given === "string" ? given : refuse(name, "a string", given);

export const positive: Check<number> = (given, name) =>
  typeof given === "number" && given > 0 ? given : refuse(name, "a number above 0", given);

export const cost: Check<number> = (given, name) =>
  typeof given === "number" && given >= 0 ? given : refuse(name, "a number from 0", given);

export function whole(least = 0, most = Number.MAX_SAFE_INTEGER): Check<number> {
  const range = most >= MOST_INDEX ? `from ${least}` : `from ${least} to ${most}`;
  return (given, name) =>
    Number.isInteger(given) && (given as number) >= least && (given as number) <= most
      ? (given as number)
      : refuse(name, `a whole number ${range}`, given);
}

export const index = whole(0, MOST_INDEX);

export function oneOf<Word extends string>(...words: Word[]): Check<Word> {
  const wanted = `one of ${words.map((word) => `"${word}"`).join(", ")}`;
  return (given, name) => words.find((word) => word === given) ?? refuse(name, wanted, given);
}

/** For two whole numbers, as a list or under these names. */
export function pair<First extends string, Second extends string>(
  first: First,
  second: Second,
): Check<Record<First | Second, number>> {
  return (given, name) => {
    const fields = Object(given);
    const isPair = isList(given) ? given.length === 2 : first in fields;
    if (!isPair) refuse(name, `[${first}, ${second}]`, given);
    const [one, other] = isList(given) ? [given[0], given[1]] : [fields[first], fields[second]];
    return {
      [first]: index(one, `the ${first} of ${name}`),
      [second]: index(other, `the ${second} of ${name}`),
    } as Record<First | Second, number>;
  };
}

export const cell: Check<CellData> = pair("row", "column");

/** One cell or several. */
export const cells: Check<CellData[]> = (given, name) =>
  Array.isArray(given) && typeof given[0] !== "number"
    ? Array.from(given, (one, at) => cell(one, `${name}[${at}]`))
    : [cell(given, name)];

export const size: Check<Rust.GridSize> = (given, name) =>
  pair("rows", "columns")(typeof given === "number" ? [given, given] : given, name);

export const direction = oneOf<Rust.Direction>("up", "right", "down", "left");

export const MOVEMENT = {
  diagonal: flag,
  corners: oneOf<Rust.Corners>("never", "touch", "squeeze"),
  diagonal_cost: positive,
  turn_cost: cost,
  facing: direction,
};

export const RULES: Checks<Rust.Rules> = {
  ...MOVEMENT,
  any_order: flag,
  round_trip: flag,
  all_keys: flag,
  spend_keys: flag,
};

/** Refuses a rule that would be passed over. */
export function rules(given: Rust.Rules): Rust.Rules {
  if (!given.diagonal && (given.diagonal_cost || (given.corners ?? "never") !== "never")) {
    throw new MazeError("corners and diagonalCost need diagonal: true");
  }
  if (given.facing && given.turn_cost === undefined) throw new MazeError("facing needs a turnCost");
  return given;
}

type Table = Record<string, Check<unknown>>;
type Checked<Tables extends Table[]> = {
  [At in keyof Tables]: { [Name in keyof Tables[At]]?: ReturnType<Tables[At][Name]> };
};

/**
 * Sorts the options that are `given` into an object for each of the `tables`, under Rust's names.
 * `null` and `undefined` are left out.
 */
export function options<Tables extends Table[]>(
  given: unknown,
  ...tables: Tables
): Checked<Tables> {
  if (typeof given !== "object" || isList(given)) refuse("the options", "an object", given);
  const sorted = tables.map((): Record<string, unknown> => ({}));
  for (const [name, value] of Object.entries(given ?? {})) {
    const field = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const at = tables.findIndex((table) => Object.hasOwn(table, field));
    const [check, fields] = [tables[at]?.[field], sorted[at]];
    if (!check || !fields) {
      const names = tables.flatMap(Object.keys).map(inCamelCase).join(", ");
      throw new MazeError(`there is no option ${shown(name)} here; there are ${names}`);
    }
    if (value !== undefined && value !== null) fields[field] = check(value, name);
  }
  return sorted as Checked<Tables>;
}

function inCamelCase(field: string): string {
  return field.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}
