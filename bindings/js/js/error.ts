/** Bad input, with its place and what would set it right. */

import type { Fault, Offer, Place } from "./types.js";

/** A way to read a file after all. Its `options` replace their namesakes in the call. */
export interface ReadingOffered {
  gist: string;
  options: Record<string, unknown>;
}

const OPTIONS_FOR: Record<string, string> = {
  start: "start: [row, column]",
  exit: "exit: [row, column]",
  ends: "start: [row, column], exit: [row, column]",
  walls: 'wall: "..."',
  legend: 'legend: "SYMBOL=MEANING ..."',
  layer: 'layer: "..."',
  origin: "origin: [line, column]",
  encoding: 'encoding: "..."',
  units: 'units: "..."',
  case: "case: N; Contest.parse takes a whole contest file",
};

export class MazeError extends Error {
  override readonly name = "MazeError";
  /** Where it is in the file. Lines and columns count from 1. */
  readonly place: Place | null;
  /** Up to three, the likeliest first. */
  readonly remedies: ReadingOffered[];
  /** All of it as plain data. */
  readonly fault: Fault;

  /** `legend` is the one that the file was read with. */
  constructor(cause: Fault | string, legend = "") {
    const fault = typeof cause === "string" ? plainFault(cause) : cause;
    const remedies = fault.offers.map((offer) => offered(offer, legend));
    super(inWords(fault, remedies));
    this.place = fault.places[0] ?? null;
    this.remedies = remedies;
    this.fault = fault;
  }
}

function plainFault(message: string): Fault {
  const contents = { symbols: [], layers: [] };
  return { message, help: null, places: [], cell: null, remedy: null, offers: [], contents };
}

function offered({ gist, symbols, hints }: Offer, legend: string): ReadingOffered {
  const { from, to, origin, size, ...same } = hints;
  const entries = symbols.map(({ symbol, meaning }) => `${symbol}=${meaning}`);
  const options = {
    ...same,
    ...(entries.length > 0 && { legend: [legend, ...entries].join(" ").trimStart() }),
    ...(from && { start: [from.row, from.column] }),
    ...(to && { exit: to.map(({ row, column }) => [row, column]) }),
    ...(origin && { origin: [origin.line, origin.column] }),
    ...(size && { size: [size.rows, size.columns] }),
  };
  return { gist, options };
}

function inWords({ message, places, help, remedy }: Fault, remedies: ReadingOffered[]): string {
  const [place] = places;
  const lines = [place ? `line ${place.line}, column ${place.column}: ${message}` : message];
  const options = remedy && OPTIONS_FOR[remedy.kind];
  if (help) lines.push(options ? `help: ${help} with ${options}` : `help: ${help}`);
  for (const { gist, options } of remedies)
    lines.push(`try: ${JSON.stringify(options)} // ${gist}`);
  return lines.join("\n");
}
