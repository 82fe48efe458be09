/** The buttons of the tools, and the settings of the one in hand. */

import type { Direction } from "../engine/protocol.ts";
import { complaintAbout, element, field, fill, find, showFor } from "../ui/dom.ts";
import { toolIcon } from "../view/icons.ts";
import { onThemeChange } from "../view/palette.ts";
import type { Store } from "../work/store.ts";
import type { Work } from "../work/work.ts";
import { type Brush, TOOLS, type Tool, toolsFor } from "./tools.ts";

export class Toolbar {
  readonly #buttons = find("div", "tools");
  readonly #settings = find("form", "brush");
  #tools: Tool[] = [];
  #tool: Tool = "wall";

  constructor(store: Store) {
    const letters = [..."abcdefghijklmnopqrstuvwxyz"].map((letter) => new Option(letter));
    field(this.#settings, "letter").append(...letters);
    this.#settings.oninput = () => {
      this.#drawButtons();
      this.#showHint();
    };
    onThemeChange(() => this.#drawButtons());
    store.watch((work, before) => this.#follow(work, before));
  }

  /** Whether the settings of the tool in hand will do. If not, the user is shown why. */
  checkSettings(): boolean {
    return this.#settings.reportValidity();
  }

  /** A setting that is not valid has its default, which serves only to draw the tool's button. */
  get brush(): Brush {
    const text = (name: string): string => field(this.#settings, name).value;
    const number = (name: string): number => {
      const input = field(this.#settings, name) as HTMLInputElement;
      return Number(Number(input.value) > 0 ? input.value : input.defaultValue);
    };
    return {
      tool: this.#tool,
      letter: text("letter"),
      cost: number("cost"),
      direction: text("direction") as Direction,
      portal: text("portal"),
      number: number("number"),
      addsExit: this.#tools.includes("key") && new FormData(this.#settings).has("addsExit"),
    };
  }

  /** Does nothing if the work has no use for `tool`. */
  choose(tool: Tool): void {
    if (!this.#tools.includes(tool)) return;
    this.#tool = tool;
    for (const input of this.#buttons.querySelectorAll("input")) {
      input.checked = input.value === tool;
    }
    const hasSettings = tool !== "exit" || this.#tools.includes("key");
    showFor(this.#settings, hasSettings ? tool : "");
    this.#showHint();
    find("canvas", "board").dataset.tool = tool;
  }

  #showHint(): void {
    const invalid = this.#settings.querySelector<HTMLInputElement>("input:invalid");
    const hint = find("p", "tool-hint");
    hint.textContent = (invalid && `${complaintAbout(invalid)}.`) ?? TOOLS[this.#tool].hint;
    hint.classList.toggle("complaint", invalid !== null);
  }

  #follow(work: Work, before: Work | null): void {
    const tools = toolsFor(work);
    if (tools.join() !== this.#tools.join()) {
      this.#tools = tools;
      this.#drawButtons();
      this.choose(tools[0] ?? "pan");
    }
    const { numbers, start, marks } = work.board;
    if (numbers.length !== before?.board.numbers.length || work.id !== before.id) {
      const used = new Set(numbers.map((clue) => clue.number));
      const input = field(this.#settings, "number");
      const goesOn = work.puzzle === "numbrix" && work.id === before?.id;
      let next = goesOn ? this.brush.number : 1;
      while (used.has(next)) next++;
      input.value = String(next);
      this.#showHint();
    }
    // A maze without ends takes just two clicks.
    const isOther = work.id !== before?.id && !before?.file?.problem;
    const hasNewStart = start !== null && !before?.board.start;
    if (isOther) this.choose(!work.puzzle && !start ? "start" : (tools[0] ?? "pan"));
    if (!work.puzzle && start && marks.length === 0 && (isOther || hasNewStart))
      this.choose("exit");
  }

  #drawButtons(): void {
    const brush = this.brush;
    const buttons = this.#tools.map((tool) => {
      const { label, key } = TOOLS[tool];
      const input = element("input", {
        type: "radio",
        name: "tool",
        value: tool,
        checked: tool === this.#tool,
        onchange: () => this.choose(tool),
      });
      const title = `${label} (${key.toUpperCase()})`;
      return element("label", { title }, input, toolIcon({ ...brush, tool }), label);
    });
    fill(this.#buttons, ...buttons);
  }
}
