/**
 * The textbook methods, in the page that `explain --out` writes. It takes the board's place. It is
 * shut off from this page, so its keys and its choice of methods go to and fro as messages.
 */

import type { Solver } from "../solve/solver.ts";
import { element, fill, find, isTyping } from "../ui/dom.ts";

const KEYS = [" ", "ArrowLeft", "ArrowRight", "Home", "End", "+", "=", "-"];

export function bindReplay(solver: Solver): void {
  const holder = find("div", "replay");
  let shown: string | null = null;
  let frame: HTMLIFrameElement | null = null;
  /** By name, for each side. */
  let methods: unknown;
  const tell = (message: object): void => frame?.contentWindow?.postMessage(message, "*");

  addEventListener("message", ({ source, data }) => {
    if (source && source === frame?.contentWindow) methods = data.methods;
  });
  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const ownKeys = key === " " ? "button, summary, [type=checkbox]" : "[type=range]";
    const isTaken = isTyping(event) || (target as Element).matches(`${ownKeys}, select, dialog *`);
    if (!frame || !KEYS.includes(key) || isTaken || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    tell({ key });
  });

  solver.watch(({ result, isStale }) => {
    holder.ariaBusy = String(isStale);
    const html = result?.kind === "lesson" ? result.lesson.html : null;
    if (html === shown) return;
    shown = html;
    document.body.classList.toggle("watching", html !== null);
    // A new frame each time, since a new `srcdoc` would add to what the Back button goes through.
    frame = html === null ? null : element("iframe", { title: "Replay of the textbook methods" });
    frame?.sandbox.add("allow-scripts");
    if (frame) Object.assign(frame, { srcdoc: html, onload: () => tell({ methods }) });
    fill(holder, frame);
    // A dialog gives the focus back to its button, which would take the space bar.
    if (document.activeElement?.closest("nav")) frame?.focus();
  });
}
