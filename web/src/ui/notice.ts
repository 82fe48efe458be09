/** Messages about the page itself, which stay until they are dismissed. */

import { button, element, find } from "./dom.ts";

export function notify(message: string): void {
  const notices = find("div", "notices");
  const shown = [...notices.querySelectorAll("p")];
  if (shown.some((paragraph) => paragraph.textContent === message)) return;
  const notice = element("div", { className: "notice" }, element("p", {}, message));
  notice.append(button("Dismiss", () => notice.remove()));
  notices.append(notice);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
