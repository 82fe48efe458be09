/** The textbook methods, in the page that `explain --out` writes. It takes the board's place. */

import type { Solver } from "../solve/solver.ts";
import { element, fill, find } from "../ui/dom.ts";

export function bindReplay(solver: Solver): void {
  const holder = find("div", "replay");
  let shown: string | null = null;
  solver.watch(({ result, isStale }) => {
    holder.ariaBusy = String(isStale);
    const html = result?.kind === "lesson" ? result.lesson.html : null;
    if (html === shown) return;
    shown = html;
    document.body.classList.toggle("watching", html !== null);
    // A new frame each time, since a new `srcdoc` would add to what the Back button goes through.
    const frame = element("iframe", { title: "Replay of the textbook methods" });
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = html ?? "";
    fill(holder, html !== null && frame);
  });
}
