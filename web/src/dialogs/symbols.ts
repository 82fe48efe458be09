/**
 * Every symbol of the file with its present meaning. A row says nothing by itself: changing one
 * writes its entry into the legend, which is all that the reader is told.
 */

import type { Contents } from "../engine/protocol.ts";
import { element, type Field, fill, find, select } from "../ui/dom.ts";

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
/** In a legend, every symbol that has no entry. */
const OTHERS = "other";
const ENTRY = /"(?:[^"]|"")*"=\S*|\S+/g;

export class SymbolRows {
  readonly #legend: Field;
  #rows = new Map<string, Row>();

  constructor(legend: Field) {
    this.#legend = legend;
  }

  show(symbols: Contents["symbols"]): void {
    const others = this.#entries().findLast((entry) => entry.startsWith(`${OTHERS}=`));
    const all = [...symbols, { symbol: OTHERS, count: 0, meaning: others?.split("=")[1] ?? null }];
    // The row that is being used must keep the focus, so rows are only made for another list.
    if (all.map(({ symbol }) => symbol).join("\n") !== [...this.#rows.keys()].join("\n")) {
      const row = (symbol: string): Row => new Row(symbol, (meaning) => this.#say(symbol, meaning));
      this.#rows = new Map(all.map(({ symbol }) => [symbol, row(symbol)]));
      fill(find("div", "symbol-rows"), ...[...this.#rows.values()].map(({ view }) => view));
    }
    for (const { symbol, count, meaning } of all) this.#rows.get(symbol)?.show(count, meaning);
    find("fieldset", "symbols").hidden = symbols.length === 0;
  }

  #entries(): string[] {
    return this.#legend.value.match(ENTRY) ?? [];
  }

  #say(symbol: string, meaning: string): void {
    const entries = this.#entries().filter((entry) => !entry.startsWith(`${symbol}=`));
    this.#legend.value = [...entries, ...(meaning ? [`${symbol}=${meaning}`] : [])].join(" ");
    this.#legend.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

class Row {
  readonly view: HTMLElement;
  readonly #count = element("small");
  readonly #kind: HTMLSelectElement;
  readonly #detail = element("input", { size: 3 });

  constructor(symbol: string, say: (meaning: string) => void) {
    const name = symbol === OTHERS ? "all others" : symbol;
    this.#kind = select([["", symbol === OTHERS ? "As usual" : "Not said"], ...MEANINGS], "");
    this.#kind.ariaLabel = `Meaning of ${name}`;
    this.#detail.ariaLabel = `Letter or cost of ${name}`;
    const tell = (): void =>
      say(this.#kind.value + (this.#detail.hidden ? "" : `:${this.#detail.value.trim()}`));
    this.#kind.onchange = () => {
      this.#showDetail(DETAILS[this.#kind.value]);
      tell();
    };
    this.#detail.oninput = tell;
    const label = element(symbol === OTHERS ? "span" : "code", {}, name);
    this.view = element("div", { className: "row" }, label, this.#kind, this.#detail, this.#count);
  }

  show(count: number, meaning: string | null): void {
    this.#count.textContent = count ? `×${count}` : "";
    if (document.activeElement === this.#detail) return;
    const [kind = "", detail] = meaning?.split(":") ?? [];
    this.#kind.value = kind;
    this.#kind.classList.toggle("wanted", count > 0 && meaning === null);
    this.#showDetail(detail);
  }

  #showDetail(value: string | undefined): void {
    this.#detail.hidden = value === undefined;
    this.#detail.value = value ?? "";
  }
}
