/** The fields that say how to read a file, and the form that builds a legend. */

import type { Cell, Fault, Hints, Problem, Remedy, Units } from "../engine/protocol.ts";
import { element, type Field, field, fill, find, select } from "../ui/dom.ts";

const MEANINGS: [string, string][] = [
  ["wall", "Wall"],
  ["floor", "Floor"],
  ["start", "Start"],
  ["exit", "Exit"],
  ["collect", "To fetch"],
  ["stop", "Stop"],
  ["key", "Key"],
  ["door", "Door"],
  ["cost", "Cost"],
  ["up", "Arrow up"],
  ["down", "Arrow down"],
  ["left", "Arrow left"],
  ["right", "Arrow right"],
  ["portal", "Portal"],
];
/** The meanings that go on after a colon, with what is first offered there. */
const DETAILS: Record<string, string> = { key: "a", door: "a", cost: "2" };

const FIELDS_OF_REMEDY: Record<Remedy["kind"], string[]> = {
  start: ["from"],
  exit: ["to"],
  ends: ["from", "to"],
  walls: ["wall"],
  layer: ["layer"],
  case: ["case"],
  legend: ["legend"],
  encoding: ["encoding"],
  origin: ["origin"],
  units: ["units"],
  "read-as-maze": ["readAs"],
  "read-as-queries": [],
};

export class HintsForm {
  readonly #form = find("form", "open-form");
  /** Each gives its entry of the legend. */
  #rows: (() => string)[] = [];

  read(): Hints {
    const text = (name: string): string => this.#field(name).value;
    const isOn = (name: string): boolean => (this.#field(name) as HTMLInputElement).checked;
    const pair = (name: string): number[] => text(name).split(",").map(Number);
    const cell = (name: string): Cell => {
      const [row = 1, column = 1] = pair(name);
      return { row: row - 1, column: column - 1 };
    };
    const hints: Hints = {};
    const legend = [text("legend"), ...this.#rows.map((entry) => entry())].join(" ").trim();
    if (legend) hints.legend = legend;
    if (text("wall")) hints.wall = text("wall");
    if (text("layer")) hints.layer = text("layer");
    if (text("encoding")) hints.encoding = text("encoding");
    if (text("units")) hints.units = text("units") as Units;
    if (text("problem")) hints.problem = text("problem") as Problem;
    if (text("case")) hints.case = Number(text("case"));
    if (text("threshold")) hints.threshold = Number(text("threshold"));
    if (text("from")) hints.from = cell("from");
    if (text("to")) hints.to = [cell("to")];
    if (isOn("costs")) hints.costs = true;
    if (isOn("arrows")) hints.arrows = true;
    if (text("origin")) {
      const [line = 1, column = 1] = pair("origin");
      hints.origin = { line, column };
    }
    if (text("size")) {
      const [rows = 1, columns = 1] = text("size").split(/[x×]/i).map(Number);
      hints.size = { rows, columns };
    }
    return hints;
  }

  write(hints: Hints): void {
    const place = (cell: Cell | undefined): string =>
      cell ? `${cell.row + 1},${cell.column + 1}` : "";
    const texts = ["legend", "wall", "layer", "encoding", "units", "problem"] as const;
    for (const name of [...texts, "case", "threshold"] as const) {
      this.#field(name).value = String(hints[name] ?? "");
    }
    for (const name of ["costs", "arrows"] as const) {
      (this.#field(name) as HTMLInputElement).checked = hints[name] === true;
    }
    this.#field("from").value = place(hints.from);
    this.#field("to").value = place(hints.to?.[0]);
    this.#field("origin").value = hints.origin ? `${hints.origin.line},${hints.origin.column}` : "";
    this.#field("size").value = hints.size ? `${hints.size.rows}x${hints.size.columns}` : "";
    this.ask({ remedy: null, offers: [] });
  }

  /** Lists the symbols of the likeliest reading, and points at the fields that would settle it. */
  ask({ remedy, offers }: Pick<Fault, "remedy" | "offers">): void {
    // Rows that were right go on to count, as text that can still be corrected.
    if (this.hasSymbols && (remedy || offers[0])) {
      this.#field("legend").value = this.read().legend ?? "";
    }
    this.#showSymbols(offers[0]?.symbols ?? []);
    if (remedy?.kind === "units") this.#field("units").value = remedy.units;
    if (remedy?.kind === "read-as-maze") {
      this.#field("readAs").value = "";
      this.#field("problem").value = "";
    }
    const isAskedByRows = remedy?.kind === "legend" && this.hasSymbols;
    const wanted = remedy && !isAskedByRows ? FIELDS_OF_REMEDY[remedy.kind] : [];
    for (const each of this.#form.querySelectorAll<Field>("[name]")) {
      each.classList.toggle("wanted", wanted.includes(each.name));
    }
    if (!wanted[0]) return;
    find("details", "hints").open = true;
    this.#field(wanted[0]).focus();
  }

  get hasSymbols(): boolean {
    return this.#rows.length > 0;
  }

  #field(name: string): Field {
    return field(this.#form, name);
  }

  #showSymbols(entries: { symbol: string; meaning: string }[]): void {
    const rows = entries.map(symbolRow);
    this.#rows = rows.map((row) => row.entry);
    fill(find("div", "symbol-rows"), ...rows.map((row) => row.view));
    find("fieldset", "symbols").hidden = rows.length === 0;
  }
}

function symbolRow(guess: { symbol: string; meaning: string }): { view: Node; entry(): string } {
  const { symbol } = guess;
  const [kind = "floor", given] = guess.meaning.split(":");
  const meaning = select(MEANINGS, kind);
  meaning.ariaLabel = `Meaning of ${symbol}`;
  const detail = element("input", { size: 3, ariaLabel: `Letter or cost of ${symbol}` });
  const offerDetail = (value: string | undefined): void => {
    detail.hidden = value === undefined;
    detail.value = value ?? "";
  };
  offerDetail(given);
  meaning.onchange = () => offerDetail(DETAILS[meaning.value]);
  return {
    view: element("div", { className: "row" }, element("code", {}, symbol), meaning, detail),
    entry: () => `${symbol}=${meaning.value}${detail.hidden ? "" : `:${detail.value.trim()}`}`,
  };
}
