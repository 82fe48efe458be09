/** A file, and what the caller knows better than it. */

import * as check from "./check.js";
import type { TextOrigin } from "./generated/solver.js";
import { run } from "./solver.js";
import type { CellLike, Cells, HintList, Options, Size } from "./types.js";

/** Text, or the bytes of any file. */
export type Content = string | ArrayBuffer | ArrayBufferView;

export interface Ends {
  start?: CellLike | null | undefined;
  exit?: Cells | null | undefined;
  /** They are visited in order. */
  stops?: Cells | null | undefined;
}

/** Each means what the command's flag of that name does. */
export interface ReadOptions
  extends Ends,
    Options<Omit<HintList, "from" | "to" | "via" | "legend" | "origin" | "size">> {
  /** `"SYMBOL=MEANING ..."`, or an object from symbols to meanings. */
  legend?: string | Record<string, string> | undefined;
  /** The line and the column of the first cell, counted from 1. */
  origin?: ArrayLike<number> | TextOrigin | undefined;
  size?: Size | undefined;
}

export interface FileData {
  bytes: Uint8Array;
  hints: HintList;
}

export const ENDS = { start: check.cell, exit: check.cells, stops: check.cells };

const legend: check.Check<string> = (given, name) => {
  if (typeof given !== "object") return check.text(given, name);
  const entry = ([symbol, meaning]: [string, unknown]): string => {
    const quoted = /^[^\s="]+$/.test(symbol) ? symbol : `"${symbol.replaceAll('"', '""')}"`;
    const word = check.text(meaning, `the meaning of ${quoted}`);
    if (!/^[^\s=]+$/.test(word)) check.refuse(`the meaning of ${quoted}`, "one word", word);
    return `${symbol === " " ? "space" : quoted}=${word}`;
  };
  return (given instanceof Map ? [...given] : Object.entries(given ?? {})).map(entry).join(" ");
};

const problem: check.Check<HintList["problem"]> = (given, name) => {
  if (typeof given === "string") return given.includes("\n") ? { name, text: given } : given;
  const file = Object(given);
  return {
    name: check.text(file.name, `${name}.name`),
    text: check.text(file.text, `${name}.text`),
  };
};

export const HINTS: check.Checks<Omit<HintList, "from" | "to" | "via">> = {
  legend,
  wall: check.text,
  costs: check.flag,
  arrows: check.flag,
  layer: check.text,
  origin: check.pair("line", "column"),
  size: check.size,
  encoding: check.text,
  units: check.oneOf("squares", "pixels", "rooms"),
  threshold: check.whole(1, 100),
  case: check.whole(1),
  problem,
  waives_doubts: check.flag,
};

export function hintsOf(options: ReadOptions): HintList {
  const [{ start, exit, stops }, hints] = check.options(options, ENDS, HINTS);
  return {
    ...hints,
    ...(start && { from: start }),
    ...(exit && { to: exit }),
    ...(stops && { via: stops }),
  };
}

/** The bytes are copied, since each question reads them again. */
export function fileOf(content: Content, options: ReadOptions): FileData {
  const hints = hintsOf(options);
  if (typeof content === "string") {
    const { encoding: _, ...ofText } = hints;
    return { bytes: new TextEncoder().encode(content), hints: ofText };
  }
  if (ArrayBuffer.isView(content)) {
    const { buffer, byteOffset, byteLength } = content;
    return { bytes: new Uint8Array(buffer, byteOffset, byteLength).slice(), hints };
  }
  if (!(content instanceof ArrayBuffer)) check.refuse("the file", "a string or bytes", content);
  return { bytes: new Uint8Array(content.slice(0)), hints };
}

/** The bytes of a text that version 0.2 read with no `encoding`, as they can be read now. */
export function transcoded(content: Content): Uint8Array<ArrayBuffer> {
  return run("transcode", fileOf(content, {}));
}
