/** The list of saved work. What is removed stays in it for a while, to be restored. */

import { Engine } from "../engine/client.ts";
import { record } from "../keep/checks.ts";
import * as database from "../keep/database.ts";
import { restore } from "../keep/format.ts";
import { type Shelf, safetyOfStorage } from "../keep/shelf.ts";
import { button, element, fill, find, isDoubleClick } from "../ui/dom.ts";
import { drawWhole } from "../view/thumbnail.ts";
import type { Store } from "../work/store.ts";

export class SavedList {
  readonly #engine = new Engine();
  readonly #list = find("ul", "saved-list");
  readonly #purge = find("button", "purge");
  readonly #store: Store;
  readonly #shelf: Shelf;
  #entries: database.Entry[] = [];
  /** A thumbnail takes the whole record, so only those in sight are drawn. */
  readonly #painter = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (isIntersecting) void this.#paint(target as HTMLCanvasElement);
    }
  });

  constructor(store: Store, shelf: Shelf) {
    this.#store = store;
    this.#shelf = shelf;
    this.#purge.onclick = async () => {
      await database.deleteRemoved();
      await this.show();
    };
  }

  async show(): Promise<void> {
    this.#entries = (await this.#shelf.list()).filter((entry) => entry.isOwn);
    find("p", "storage-note").textContent = await safetyOfStorage();
    find("section", "saved-work").hidden = this.#entries.length === 0;
    this.#painter.disconnect();
    fill(this.#list, ...this.#entries.map((entry) => this.#row(entry)));
    this.#offerPurge();
  }

  #offerPurge(): void {
    this.#purge.disabled = !this.#entries.some((entry) => entry.removedAt);
  }

  #row(entry: database.Entry): HTMLLIElement {
    const isShown = this.#shelf.isOf(entry, this.#store.work);
    const canvas = element("canvas", { ariaHidden: "true" });
    canvas.dataset.key = entry.key;
    this.#painter.observe(canvas);
    const open = button("", async () => {
      const work = isShown ? null : await this.#shelf.open(entry, this.#engine);
      find("dialog", "gallery").close();
      if (work) this.#store.open(work);
    });
    fill(open, canvas, element("span", {}, entry.title || "Untitled"));
    const note = element("small");
    const toggle = element("button", { type: "button", hidden: isShown });
    const update = (): void => {
      open.disabled = entry.removedAt !== undefined;
      note.textContent = isShown ? "open now" : noteOn(entry);
      toggle.textContent = entry.removedAt ? "Restore" : "Remove";
    };
    let last: MouseEvent | undefined;
    toggle.onclick = async (click) => {
      if (last && isDoubleClick(last, click)) return;
      last = click;
      entry.removedAt = entry.removedAt ? undefined : Date.now();
      await database.noteRemoved(entry.key, entry.removedAt);
      update();
      this.#offerPurge();
    };
    update();
    return element("li", {}, open, note, toggle);
  }

  async #paint(canvas: HTMLCanvasElement): Promise<void> {
    this.#painter.unobserve(canvas);
    try {
      const stored = record(await database.readStored(canvas.dataset.key ?? ""));
      drawWhole(canvas, (await restore(this.#engine, { ...stored, source: null })).work);
    } catch {
      // It stays blank. Opening it says what is wrong.
    }
  }
}

function noteOn({ savedAt, removedAt }: database.Entry): string {
  if (removedAt) return `removed, and kept for ${database.DAYS_KEPT} days`;
  return new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
