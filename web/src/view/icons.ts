/** Small pictures for buttons and legends, drawn as the board draws the same things. */

import type { Brush } from "../edit/tools.ts";
import type { Mark } from "../engine/protocol.ts";
import { blankCanvas, element } from "../ui/dom.ts";
import type { Pen } from "./frame.ts";
import { type Palette, palette } from "./palette.ts";
import { drawMark, drawNumber, drawStart, letter } from "./symbols.ts";

export const ICON = 26;
export const MIDDLE = { x: ICON / 2, y: ICON / 2 };

const OUTLINES = {
  erase: "M10 21 4 15 15 4 23 12 14 21ZM9 10l8 8M10 21h13",
  thin: "M4 22V4h18M13 22V13h9",
  pan: "M13 3v20M3 13h20M10 6l3-3 3 3M10 20l3 3 3-3M6 10l-3 3 3 3M20 10l3 3-3 3",
};

export function icon(draw: (pen: Pen) => void, colours: Palette = palette()): HTMLCanvasElement {
  const canvas = element("canvas", { className: "icon", ariaHidden: "true" });
  draw({ context: blankCanvas(canvas, ICON, ICON), colours });
  return canvas;
}

export function swatch({ context }: Pen, colour: string): void {
  context.beginPath();
  context.roundRect(3, 3, ICON - 6, ICON - 6, 3);
  context.fillStyle = colour;
  context.fill();
}

export function outline({ context }: Pen, path: string, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.lineCap = "round";
  context.lineJoin = "round";
  context.stroke(new Path2D(path));
}

export function toolIcon(brush: Brush): HTMLCanvasElement {
  const { tool } = brush;
  return icon((pen) => {
    if (tool === "wall") swatch(pen, pen.colours.wall);
    else if (tool === "start") drawStart(pen, MIDDLE, ICON);
    else if (tool === "number") drawNumber(pen, MIDDLE, ICON * 1.15, 1);
    else if (tool === "erase" || tool === "thin" || tool === "pan") {
      outline(pen, OUTLINES[tool], pen.colours.ink, tool === "thin" ? 2.5 : 1.7);
    } else if (tool === "cost") {
      swatch(pen, pen.colours.dear);
      letter(pen, MIDDLE, ICON, String(+brush.cost.toPrecision(2)), pen.colours.ink);
    } else {
      const { letter: name, direction, portal } = brush;
      const details = { letter: name, direction, number: portal.charCodeAt(0) };
      const mark: Mark = { ...details, kind: tool, cell: { row: 0, column: 0 } };
      drawMark(pen, MIDDLE, ICON, mark, 1);
    }
  });
}
