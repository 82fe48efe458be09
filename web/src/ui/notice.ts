/** Messages about the page itself. Each stays until it is dismissed or its cause is gone. */

import type { Store } from "../work/store.ts";
import { button, element, find, prose } from "./dom.ts";

/** The storage, the work that has this id, or something that failed and left the work as it was. */
type Cause = "storage" | symbol | "attempt";

const shown = new Map<string, { notice: HTMLElement; cause: Cause }>();

export function notify(message: string, cause: Cause = "attempt"): void {
  if (shown.has(message)) return;
  const notice = element("div", { className: "notice" }, element("p", {}, ...prose(message)));
  notice.append(button("Dismiss", () => remove(message)));
  shown.set(message, { notice, cause });
  find("div", "notices").append(notice);
}

function remove(message: string): void {
  shown.get(message)?.notice.remove();
  shown.delete(message);
}

export function withdraw(ended: Cause): void {
  for (const [message, { cause }] of shown) if (cause === ended) remove(message);
}

export function withdrawAsWorkChanges(store: Store): void {
  store.watch((work, before) => {
    if (before && work.id !== before.id) withdraw(before.id);
    if (before && work.board !== before.board) withdraw("attempt");
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
