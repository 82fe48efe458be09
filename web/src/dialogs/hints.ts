/** The fields that say how to read a file. */

import type { Cell, Contents, Hints, Problem, Remedy, Units } from "../engine/protocol.ts";
import { element, type Field, field, fill, find } from "../ui/dom.ts";
import { SymbolRows } from "./symbols.ts";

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
  shrink: [],
};

export class HintsForm {
  readonly #form = find("form", "open-form");
  readonly #symbols = new SymbolRows(this.#field("legend"));
  /** The fields have room for one exit, and for no stop. */
  #unseen: Pick<Hints, "to" | "via"> = {};

  constructor() {
    // Ends are counted in the old cells.
    this.#field("units").addEventListener("input", () => {
      for (const end of ["from", "to"]) this.#field(end).value = "";
      this.#unseen = {};
    });
    this.#field("problem").addEventListener("input", () => this.#showProblemFile());
  }

  /** The other fields stay as they are. */
  takeProblem(problem: Problem | undefined): void {
    this.#field("problem").value = typeof problem === "object" ? "file" : (problem ?? "");
    this.#field("problemText").value = typeof problem === "object" ? problem.text : "";
    this.#showProblemFile();
  }

  #showProblemFile(): void {
    find("label", "problem-file").hidden = this.#field("problem").value !== "file";
  }

  read(): Hints {
    const text = (name: string): string => this.#field(name).value;
    const isOn = (name: string): boolean => (this.#field(name) as HTMLInputElement).checked;
    const pair = (name: string): number[] => text(name).split(",").map(Number);
    const cell = (name: string): Cell => {
      const [row = 1, column = 1] = pair(name);
      return { row: row - 1, column: column - 1 };
    };
    const hints: Hints = {};
    if (text("legend").trim()) hints.legend = text("legend").trim();
    if (text("wall")) hints.wall = text("wall");
    if (text("layer")) hints.layer = text("layer");
    if (text("encoding")) hints.encoding = text("encoding");
    if (text("units")) hints.units = text("units") as Units;
    if (text("problem") === "file") hints.problem = { name: "own", text: text("problemText") };
    else if (text("problem")) hints.problem = text("problem") as Problem;
    if (text("case")) hints.case = Number(text("case"));
    if (text("threshold")) hints.threshold = Number(text("threshold"));
    if (text("from")) hints.from = cell("from");
    if (text("to")) hints.to = [cell("to"), ...(this.#unseen.to ?? [])];
    if (this.#unseen.via) hints.via = this.#unseen.via;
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
    this.#unseen = { to: hints.to?.slice(1), via: hints.via };
    this.#field("layer").value = "";
    this.#listLayers(hints.layer ? [hints.layer] : []);
    const texts = ["legend", "wall", "layer", "encoding", "units"] as const;
    for (const name of [...texts, "case", "threshold"] as const) {
      this.#field(name).value = String(hints[name] ?? "");
    }
    for (const name of ["costs", "arrows"] as const) {
      (this.#field(name) as HTMLInputElement).checked = hints[name] === true;
    }
    this.takeProblem(hints.problem);
    this.#field("from").value = place(hints.from);
    this.#field("to").value = place(hints.to?.[0]);
    this.#field("origin").value = hints.origin ? `${hints.origin.line},${hints.origin.column}` : "";
    this.#field("size").value = hints.size ? `${hints.size.rows}x${hints.size.columns}` : "";
  }

  showContents({ symbols, layers }: Contents): void {
    this.#symbols.show(symbols);
    this.#listLayers(layers);
  }

  /** Marks the fields that would settle a refusal. */
  pointAt(remedy: Remedy | null): void {
    const wanted = remedy ? FIELDS_OF_REMEDY[remedy.kind] : [];
    for (const each of this.#form.querySelectorAll<Field>("[name]")) {
      each.classList.toggle("wanted", wanted.includes(each.name));
    }
    if (wanted[0] && this.#field(wanted[0]).closest("#hints")) find("details", "hints").open = true;
  }

  leadTo(remedy: Remedy | null): void {
    const name = remedy && FIELDS_OF_REMEDY[remedy.kind][0];
    if (name) this.#field(name).focus();
  }

  /** The chosen one stays, though it be only the end of a name. */
  #listLayers(layers: string[]): void {
    const list = this.#field("layer");
    const { value } = list;
    const names = [...new Set([...layers, value])].filter(Boolean);
    const options = names.map((name) => element("option", { value: name }, name));
    fill(list, element("option", { value: "" }, "not chosen"), ...options);
    list.value = value;
    find("label", "layers").hidden = layers.length < 2 && !value;
  }

  #field(name: string): Field {
    return field(this.#form, name);
  }
}
