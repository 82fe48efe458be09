/** The marks, in the shapes that the command's pictures give them. `size` is a cell's width. */

import type { Direction, Mark } from "../engine/protocol.ts";
import type { Pen } from "./frame.ts";
import type { Point } from "./geometry.ts";
import { LIGHT } from "./palette.ts";

const TURNS: Record<Direction, number> = { right: 0, down: 0.25, left: 0.5, up: 0.75 };
/** A smaller mark has no room for its letter. */
const LETTERS_FROM = 11;

export function drawStart(pen: Pen, at: Point, size: number): void {
  disc(pen, at, size * 0.42, pen.colours.ink, pen.colours.paper);
  letter(pen, at, size, "S", pen.colours.paper);
}

export function drawNumber(pen: Pen, at: Point, size: number, number: number): void {
  disc(pen, at, size * 0.36, pen.colours.ink, pen.colours.ink);
  letter(pen, at, size * 0.85, String(number), pen.colours.paper);
}

/** `stop` is the number that a stop shows. */
export function drawMark(pen: Pen, at: Point, size: number, mark: Mark, stop: number): void {
  const { context, colours } = pen;
  const hue = (name: string): string =>
    colours.keys[(name.charCodeAt(0) - "a".charCodeAt(0)) % colours.keys.length] ?? colours.paper;
  switch (mark.kind) {
    case "exit":
      disc(pen, at, size * 0.42, colours.ink, colours.paper);
      disc(pen, at, size * 0.29, colours.paper);
      disc(pen, at, size * 0.18, colours.ink);
      return;
    case "key":
    case "collect":
      disc(pen, at, size * 0.38, hue(mark.kind === "key" ? mark.letter : "a"), LIGHT.ink);
      letter(pen, at, size, mark.kind === "key" ? mark.letter : "K", LIGHT.ink);
      return;
    case "door":
      context.beginPath();
      context.roundRect(at.x - size * 0.4, at.y - size * 0.4, size * 0.8, size * 0.8, size * 0.08);
      paint(pen, hue(mark.letter), LIGHT.ink, size * 0.04);
      letter(pen, at, size, mark.letter.toUpperCase(), LIGHT.ink);
      return;
    case "stop":
      disc(pen, at, size * 0.38, colours.paper, colours.ink);
      letter(pen, at, size, String(stop), colours.ink);
      return;
    case "arrow":
      arrowhead(context, at, TURNS[mark.direction] * 2 * Math.PI, size * 0.34);
      paint(pen, colours.ink, colours.paper, size * 0.04);
      return;
    case "portal":
      disc(pen, at, size * 0.42, colours.portal);
      disc(pen, at, size * 0.31, colours.paper);
      letter(pen, at, size * 0.8, portalSymbol(mark.number), colours.portal);
  }
}

function portalSymbol(number: number): string {
  const isPrintable = number > 0x20 && number <= 0x10ffff;
  return isPrintable ? String.fromCodePoint(number) : String(number);
}

/** A ring for what is to blame, and a square frame for what is lost. */
export function drawRing(
  { context }: Pen,
  at: Point,
  size: number,
  shape: "ring" | "frame",
  colour: string,
): void {
  context.beginPath();
  if (shape === "ring") context.arc(at.x, at.y, size * 0.56, 0, 2 * Math.PI);
  else context.rect(at.x - size / 2, at.y - size / 2, size, size);
  context.strokeStyle = colour;
  context.lineWidth = Math.max(2, Math.min(size * 0.1, 5));
  context.stroke();
}

/** Begins a path that is a triangle pointing along `angle`. */
export function arrowhead(
  context: CanvasRenderingContext2D,
  at: Point,
  angle: number,
  radius: number,
): void {
  context.beginPath();
  for (const corner of [angle, angle + 2.35, angle - 2.35]) {
    context.lineTo(at.x + radius * Math.cos(corner), at.y + radius * Math.sin(corner));
  }
  context.closePath();
}

export function letter({ context }: Pen, at: Point, size: number, text: string, ink: string): void {
  if (size < LETTERS_FROM) return;
  const height = size * Math.min(0.52, 0.95 / text.length);
  context.font = `700 ${height}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = ink;
  context.fillText(text, at.x, at.y + height * 0.05);
}

function disc(pen: Pen, at: Point, radius: number, fill: string, outline = fill): void {
  pen.context.beginPath();
  pen.context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
  paint(pen, fill, outline, radius * 0.1);
}

function paint({ context }: Pen, fill: string, outline: string, width: number): void {
  context.fillStyle = fill;
  context.fill();
  context.strokeStyle = outline;
  context.lineWidth = Math.max(1, width);
  context.stroke();
}
