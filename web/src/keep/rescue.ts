/**
 * A page that is closing cannot wait for IndexedDB. So what is still unsaved goes to `localStorage`,
 * which is small but takes it at once, and the next page to open moves it on.
 */

import { type Save, writeStored } from "./database.ts";
import { fromJson, toJson } from "./json.ts";

const PREFIX = "mazewise-unsaved-";

/** Whether there was room. `writer` names this tab. */
export function rescue(writer: string, saves: Save[]): boolean {
  try {
    localStorage.setItem(PREFIX + writer, toJson(saves));
    return true;
  } catch {
    return false;
  }
}

/** For a page that stayed open after all, and has saved since. */
export function forgetRescued(writer: string): void {
  try {
    localStorage.removeItem(PREFIX + writer);
  } catch {
    // Where that storage is forbidden, nothing was rescued.
  }
}

/** Other tabs hear of a change to `localStorage`, and of none to IndexedDB. */
export function announceSave(): void {
  try {
    localStorage.setItem("mazewise-last-save", String(Date.now()));
  } catch {
    // They catch up when they get the focus.
  }
}

export async function recoverRescued(): Promise<void> {
  try {
    for (const name of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      for (const save of fromJson(localStorage.getItem(name) ?? "[]") as Save[]) {
        await writeStored(save);
      }
      localStorage.removeItem(name);
    }
  } catch {
    // It stays for a later try. The first save says what is wrong with the storage.
  }
}
