/** What the colours and rings of an answer stand for. */

import type { Result } from "../solve/result.ts";
import { element } from "../ui/dom.ts";
import type { Pen } from "../view/frame.ts";
import { ICON, icon, MIDDLE, outline, swatch } from "../view/icons.ts";
import { legColour, ringColour } from "../view/palette.ts";
import { coloursOfWork, ringsOf } from "../view/scene.ts";
import { drawRing } from "../view/symbols.ts";
import type { Work } from "../work/work.ts";

const MOST_LEGS = 12;
const ARROW = "M3 13h19M16 8l6 5-6 5";

export function legendOf(work: Work, result: Result | null): HTMLLIElement[] {
  const colours = coloursOfWork(work);
  const items: HTMLLIElement[] = [];
  const add = (label: string, draw: (pen: Pen) => void): void => {
    items.push(element("li", {}, icon(draw, colours), label));
  };
  if (result?.kind === "maze") {
    const { legs, losingMove, heat, tint } = result.answer.drawing;
    legs.slice(0, MOST_LEGS).forEach(({ label }, index) => {
      const colour = legColour(colours, index, losingMove !== null);
      if (label) add(label, (pen) => outline(pen, ARROW, colour, 3));
    });
    if (legs.length > MOST_LEGS) add(`and ${legs.length - MOST_LEGS} more legs`, () => {});
    if (losingMove) add("the losing move", (pen) => outline(pen, ARROW, colours.alert, 6));
    if (heat) add(heat.label, (pen) => swatch(pen, colours.dear));
    if (tint) add(tint.label, (pen) => swatch(pen, `${colours.tint}66`));
  }
  for (const { role, label } of ringsOf(work, result)) {
    const shape = role === "cause" ? "ring" : "frame";
    add(label, (pen) => drawRing(pen, MIDDLE, ICON * 0.7, shape, ringColour(colours, role)));
  }
  return items;
}
