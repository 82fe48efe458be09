/**
 * Saves each work as it changes. A work only ever replaces its own last state, so nothing that is
 * opened later costs it, and a record that cannot be read is never written over.
 */

import type { Engine } from "../engine/client.ts";
import { find } from "../ui/dom.ts";
import { messageOf, notify, withdraw } from "../ui/notice.ts";
import type { Store } from "../work/store.ts";
import type { Work } from "../work/work.ts";
import { Unreadable } from "./checks.ts";
import * as database from "./database.ts";
import { restore, storedForm } from "./format.ts";
import { toJson } from "./json.ts";
import { announceSave, forgetRescued, rescue } from "./rescue.ts";

/** `localStorage` holds little more than this. */
const MOST_RESCUED_BYTES = 3_000_000;

export class Shelf {
  readonly #writer = database.newKey();
  readonly #places = new Map<symbol, database.Place>();
  readonly #unsaved = new Map<symbol, Work>();
  /** What was opened last. To write it again would look like an edit to another tab. */
  #justOpened: Work | undefined;
  #shown: Work | undefined;
  #isSaving = false;
  #hasAskedToPersist = false;

  constructor() {
    addEventListener("beforeunload", (event) => this.#rescue() || event.preventDefault());
    addEventListener("pagehide", () => this.#rescue());
  }

  /** Empty if the browser allows no storage, which the first save then reports. */
  list(): Promise<database.Entry[]> {
    return database.listEntries().catch(() => []);
  }

  isOf(entry: database.Entry, work: Work): boolean {
    return this.#places.get(work.id)?.key === entry.key;
  }

  /** The saved work that is just like `work`, as after its link has been opened once. */
  async twinOf(work: Work, engine: Engine): Promise<Work | null> {
    for (const entry of await this.list()) {
      if (entry.title !== work.title || !entry.isOwn || entry.removedAt) continue;
      const stored = await database.readStored(entry.key).catch(() => null);
      if (toJson({ stored }) === toJson({ stored: storedForm(work) }))
        return this.open(entry, engine);
    }
    return null;
  }

  /** Keeps `store` in step with other tabs. To go on from an old state would make a second copy. */
  follow(store: Store, engine: Engine): void {
    const catchUp = async (): Promise<void> => {
      const { work } = store;
      const isIdle = (): boolean => store.work === work && !this.#unsaved.has(work.id);
      if (document.hidden || !work.isOwn || !isIdle()) return;
      const entry = (await this.list()).find((each) => this.isOf(each, work));
      if (!isIdle()) return;
      if (!entry || entry.removedAt) return this.save(work);
      if (entry.savedAt === this.#places.get(work.id)?.savedAt) return;
      const restored = await restore(engine, await database.readStored(entry.key)).catch(
        () => null,
      );
      if (!restored || restored.lacksFile || !isIdle()) return;
      this.#places.set(work.id, entry);
      this.#justOpened = { ...restored.work, id: work.id, isOwn: true };
      store.commit(this.#justOpened);
    };
    for (const name of ["focus", "visibilitychange", "storage"]) addEventListener(name, catchUp);
  }

  /** Says why, if it gives `null`. */
  async open(entry: database.Entry, engine: Engine): Promise<Work | null> {
    try {
      const restored = await restore(engine, await database.readStored(entry.key));
      const work = { ...restored.work, isOwn: entry.isOwn };
      if (restored.lacksFile) {
        notify(`The file of “${entry.title}” cannot be read. This is its maze alone.`, work.id);
        return work;
      }
      this.#places.set(work.id, entry);
      this.#justOpened = work;
      // With a full storage it still opens.
      await database.noteOpened(entry.key).catch(() => {});
      return work;
    } catch (error) {
      const why =
        error instanceof Unreadable ? error.message : `cannot be read: ${messageOf(error)}`;
      notify(`The saved work “${entry.title}” ${why}. It was left as it is.`);
      return null;
    }
  }

  save(work: Work): void {
    this.#shown = work;
    if (work !== this.#justOpened) this.#unsaved.set(work.id, work);
    this.#justOpened = undefined;
    if (!this.#isSaving) void this.#saveAll();
  }

  async #saveAll(): Promise<void> {
    const status = find("span", "saved");
    this.#isSaving = true;
    status.textContent = "Saving";
    try {
      // A work that changed while it was written is put back at the end.
      for (const [id, work] of this.#unsaved) {
        this.#places.set(id, await database.writeStored(this.#saveOf(work)));
        const latest = this.#unsaved.get(id) ?? work;
        this.#unsaved.delete(id);
        if (latest !== work) this.#unsaved.set(id, latest);
        if (work.isOwn) this.#askToPersist();
        announceSave();
      }
      forgetRescued(this.#writer);
      withdraw("storage");
      status.textContent = this.#shown?.isOwn ? "Saved" : "Example";
    } catch (error) {
      notify(whyNotSaved(error), "storage");
      status.textContent = "Not saved";
      // It must not stand in the way of a smaller one.
      const [failed] = this.#unsaved;
      if (failed && this.#unsaved.delete(failed[0])) this.#unsaved.set(...failed);
    }
    this.#isSaving = false;
  }

  #saveOf(work: Work): database.Save {
    const place = this.#places.get(work.id) ?? { key: database.newKey(), savedAt: 0 };
    this.#places.set(work.id, place);
    const { title, isOwn } = work;
    return {
      stored: storedForm(work),
      title,
      isOwn,
      savedAt: Date.now(),
      place,
      writer: this.#writer,
    };
  }

  /** Whether the page can close and lose nothing. */
  #rescue(): boolean {
    const works = [...this.#unsaved.values()].filter((work) => work.isOwn);
    if (works.length === 0) return true;
    const isSmall = ({ board, file }: Work): boolean =>
      board.walls.length + (file?.source.bytes.length ?? 0) <= MOST_RESCUED_BYTES;
    const saves = works.filter(isSmall).map((work) => this.#saveOf(work));
    return rescue(this.#writer, saves) && saves.length === works.length;
  }

  #askToPersist(): void {
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }
}

/** What the browser may yet do to saved work. */
export async function safetyOfStorage(): Promise<string> {
  const isPersistent = await navigator.storage?.persisted?.().catch(() => false);
  const risk = isPersistent
    ? "The browser keeps it until you clear this site's data."
    : "The browser may erase it when space runs short, after a week or more without a visit, when a private window closes, or when you clear this site's data.";
  return `${risk} Export what matters under Share.`;
}

function whyNotSaved(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull
    ? "The browser's storage is full, so this work is not saved. Export it under Share, or delete older work under Gallery."
    : "This browser does not let the page save, so this work may be lost. Export it under Share.";
}
