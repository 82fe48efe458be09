/** The dialog of examples and saved work. */

import { Engine } from "../engine/client.ts";
import { type Entry, removeStored } from "../keep/database.ts";
import type { Shelf } from "../keep/shelf.ts";
import { solve } from "../solve/result.ts";
import { blankCanvas, button, element, fill, find } from "../ui/dom.ts";
import { notify } from "../ui/notice.ts";
import { Camera } from "../view/camera.ts";
import { type Palette, palette } from "../view/palette.ts";
import { drawScene, geometryOfWork } from "../view/scene.ts";
import { Terrain } from "../view/terrain.ts";
import type { Store } from "../work/store.ts";
import { withAsking } from "../work/work.ts";
import { EXAMPLES, type Example, loadExample } from "./examples.ts";

const THUMBNAIL = { width: 200, height: 124 };

export class Gallery {
  readonly #engine = new Engine();
  readonly #painter = new Engine();
  readonly #dialog = find("dialog", "gallery");
  readonly #store: Store;
  readonly #shelf: Shelf;
  #paintedIn: Palette | undefined;

  constructor(store: Store, shelf: Shelf) {
    this.#store = store;
    this.#shelf = shelf;
    find("button", "show-gallery").onclick = async () => {
      if (this.#paintedIn !== palette()) void this.#showExamples();
      await this.#showSaved();
      this.#dialog.showModal();
    };
  }

  async open(example: Example): Promise<void> {
    const outcome = await loadExample(this.#engine, example);
    this.#dialog.close();
    if (outcome.state === "done") this.#store.commit(outcome.value);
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
    const result = solved.state === "done" ? solved.value : null;
    const camera = Object.assign(new Camera(), THUMBNAIL);
    camera.fit(geometryOfWork(work), 4);
    const context = blankCanvas(canvas, THUMBNAIL.width, THUMBNAIL.height);
    drawScene(context, camera, new Terrain(), { work, result, isStale: false });
  }

  async #showSaved(): Promise<void> {
    const entries = (await this.#shelf.list()).filter((entry) => entry.isOwn);
    find("section", "saved-work").hidden = entries.length === 0;
    fill(find("ul", "saved-list"), ...entries.map((entry) => this.#savedRow(entry)));
  }

  #savedRow(entry: Entry): HTMLLIElement {
    const isShown = this.#shelf.isOf(entry, this.#store.work);
    const open = button(entry.title || "Untitled", async () => {
      const work = isShown ? null : await this.#shelf.open(entry, this.#engine);
      this.#dialog.close();
      if (work) this.#store.commit(work);
    });
    const remove = button("Remove", () => {
      remove.textContent = "Remove for good?";
      remove.onclick = async () => {
        await removeStored(entry);
        await this.#showSaved();
      };
    });
    const when = new Date(entry.savedAt).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return element(
      "li",
      {},
      open,
      element("small", {}, isShown ? "open now" : when),
      !isShown && remove,
    );
  }
}
