/** The small controls round the board: title, undo, zoom, help, and what all dialogs share. */

import licences from "mazewise:licences";
import { MOST_CELLS, MOST_FILE_BYTES, MOST_PIXELS } from "../engine/limits.ts";
import { type Stage, ZOOM_STEP } from "../view/stage.ts";
import type { Store } from "../work/store.ts";
import { find } from "./dom.ts";

export function bindChrome(store: Store, stage: Stage): void {
  const title = find("input", "title");
  const undo = find("button", "undo");
  const redo = find("button", "redo");
  title.oninput = () => store.amend({ ...store.work, title: title.value, isOwn: true });
  undo.onclick = () => store.undo();
  redo.onclick = () => store.redo();
  find("button", "zoom-in").onclick = () => stage.zoom(ZOOM_STEP);
  find("button", "zoom-out").onclick = () => stage.zoom(1 / ZOOM_STEP);
  find("button", "fit").onclick = () => stage.fit();
  find("button", "show-help").onclick = () => find("dialog", "help").showModal();
  find("p", "limits").textContent =
    `A maze has at most ${MOST_CELLS.toLocaleString("en")} cells, a picture ` +
    `${MOST_PIXELS.toLocaleString("en")} pixels, and a file ` +
    `${MOST_FILE_BYTES / 2 ** 20} MiB. The mazewise command takes far more.`;
  find("pre", "licences").textContent = licences;

  store.watch((work) => {
    if (title.value !== work.title) title.value = work.title;
    document.title = `${work.title} · mazewise`;
    undo.disabled = !store.canUndo;
    redo.disabled = !store.canRedo;
  });

  document.addEventListener("submit", (event) => event.preventDefault());
  for (const close of document.querySelectorAll<HTMLElement>("dialog .close")) {
    close.onclick = () => close.closest("dialog")?.close();
  }
}
