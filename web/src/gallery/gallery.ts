/** The dialog of examples and saved work. */

import { Engine } from "../engine/client.ts";
import type { Shelf } from "../keep/shelf.ts";
import { solve } from "../solve/result.ts";
import { button, element, fill, find } from "../ui/dom.ts";
import { notify } from "../ui/notice.ts";
import { type Palette, palette } from "../view/palette.ts";
import { drawWhole } from "../view/thumbnail.ts";
import type { Store } from "../work/store.ts";
import { withAsking } from "../work/work.ts";
import { EXAMPLES, type Example, loadExample } from "./examples.ts";
import { SavedList } from "./saved.ts";

export class Gallery {
  readonly #engine = new Engine();
  readonly #painter = new Engine();
  readonly #dialog = find("dialog", "gallery");
  readonly #store: Store;
  #paintedIn: Palette | undefined;

  constructor(store: Store, shelf: Shelf) {
    this.#store = store;
    const saved = new SavedList(store, shelf);
    find("button", "show-gallery").onclick = async () => {
      if (this.#paintedIn !== palette()) void this.#showExamples();
      await saved.show();
      this.#dialog.showModal();
    };
  }

  async open(example: Example): Promise<void> {
    const outcome = await loadExample(this.#engine, example);
    this.#dialog.close();
    if (outcome.state === "done") this.#store.open(outcome.value);
    if (outcome.state === "failed") notify(outcome.fault.message);
  }

  async #showExamples(): Promise<void> {
    const colours = palette();
    this.#paintedIn = colours;
    const cards = EXAMPLES.map((example) => {
      const canvas = element("canvas", { ariaHidden: "true" });
      const card = button("", () => void this.open(example));
      fill(card, canvas, element("b", {}, example.title), element("small", {}, example.blurb));
      return { example, canvas, card };
    });
    fill(find("div", "examples"), ...cards.map(({ card }) => card));
    for (const { example, canvas } of cards) {
      if (this.#paintedIn === colours) await this.#paint(example, canvas);
    }
  }

  async #paint(example: Example, canvas: HTMLCanvasElement): Promise<void> {
    const loaded = await loadExample(this.#painter, example);
    if (loaded.state !== "done") return;
    const isLesson = loaded.value.asking.kind === "watch";
    const work = isLesson ? withAsking(loaded.value, { kind: "route" }) : loaded.value;
    const solved = await solve(this.#painter, work);
    drawWhole(canvas, work, { result: solved.state === "done" ? solved.value : null });
  }
}
