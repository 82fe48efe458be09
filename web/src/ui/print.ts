/** The page as it is printed: the title, the task and the board, without the answer. */

import { LIGHT } from "../view/palette.ts";
import { geometryOfWork } from "../view/scene.ts";
import { drawWhole } from "../view/thumbnail.ts";
import type { Store } from "../work/store.ts";
import { wordingOf } from "../work/wording.ts";
import { element, fill, find } from "./dom.ts";

/** In pixels of the canvas. */
const LONGEST_SIDE = 2400;
const WIDEST_PASSAGE = 104;
const PAPER = { ...LIGHT, floor: LIGHT.paper, rule: LIGHT.faint };

export function bindPrint(store: Store): void {
  const sheet = find("section", "printed");
  find("button", "print").onclick = () => print();
  addEventListener("afterprint", () => fill(sheet));
  addEventListener("beforeprint", () => {
    const { work } = store;
    const { width, height, passage } = geometryOfWork(work);
    const scale = Math.min(LONGEST_SIDE / Math.max(width, height), WIDEST_PASSAGE / passage);
    const canvas = element("canvas");
    const size = { width: width * scale + 8, height: height * scale + 8 };
    drawWhole(canvas, work, { size, colours: PAPER });
    fill(sheet, element("h2", {}, work.title), element("p", {}, wordingOf(work)), canvas);
  });
}
