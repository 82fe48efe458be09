/**
 * Saves each work as it changes. A work only ever replaces its own last state, so nothing that is
 * opened later costs it, and a record that cannot be read is never written over.
 */

import type { Engine } from "../engine/client.ts";
import { find } from "../ui/dom.ts";
import { messageOf, notify } from "../ui/notice.ts";
import type { Work } from "../work/work.ts";
import { Unreadable } from "./checks.ts";
import { type Entry, listEntries, readStored, removeStored, writeStored } from "./database.ts";
import { restore, storedForm } from "./format.ts";

export class Shelf {
  readonly #entries = new Map<symbol, Entry>();
  readonly #unsaved = new Map<symbol, Work>();
  #isSaving = false;
  #hasFailed = false;

  /** Empty if the browser allows no storage, which the first save then reports. */
  list(): Promise<Entry[]> {
    return listEntries().catch(() => []);
  }

  isOf(entry: Entry, work: Work): boolean {
    return this.#entries.get(work.id)?.key === entry.key;
  }

  /** Says why, if it gives `null`. */
  async open(entry: Entry, engine: Engine): Promise<Work | null> {
    try {
      const { work, lacksFile } = await restore(engine, await readStored(entry.key));
      if (lacksFile) notify(`The file of “${entry.title}” cannot be read. This is its maze alone.`);
      else this.#entries.set(work.id, entry);
      return { ...work, isOwn: entry.isOwn };
    } catch (error) {
      const why =
        error instanceof Unreadable ? error.message : `cannot be read: ${messageOf(error)}`;
      notify(`The saved work “${entry.title}” ${why}. It was left as it is.`);
      return null;
    }
  }

  save(work: Work): void {
    this.#unsaved.set(work.id, work);
    if (!this.#isSaving) void this.#saveAll();
  }

  async #saveAll(): Promise<void> {
    const status = find("span", "saved");
    this.#isSaving = true;
    status.textContent = "Saving";
    for (const [id, work] of this.#unsaved) {
      this.#unsaved.delete(id);
      try {
        await this.#write(work);
        this.#hasFailed = false;
      } catch (error) {
        if (!this.#hasFailed) notify(whyNotSaved(error));
        this.#hasFailed = true;
      }
    }
    status.textContent = this.#hasFailed ? "Not saved" : "Saved";
    this.#isSaving = false;
  }

  async #write(work: Work): Promise<void> {
    const about = { title: work.title, isOwn: work.isOwn };
    this.#entries.set(
      work.id,
      await writeStored(storedForm(work), about, this.#entries.get(work.id)),
    );
    for (const [id, entry] of this.#entries) {
      if (id === work.id || entry.isOwn) continue;
      this.#entries.delete(id);
      await removeStored(entry);
    }
  }
}

function whyNotSaved(error: unknown): string {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull
    ? "The browser's storage is full, so this work is not saved. Export it under Share, or remove older work under Gallery."
    : "This browser does not let the page save, so a reload loses this work. Export it under Share.";
}
