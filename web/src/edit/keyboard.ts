/** Drawing without a pointer, and the page's shortcuts. */

import { type Cell, WALL_BELOW, WALL_RIGHT } from "../engine/protocol.ts";
import { find, isTyping } from "../ui/dom.ts";
import { type Stage, ZOOM_STEP } from "../view/stage.ts";
import { type Board, indexOf, isFloor, isSame } from "../work/board.ts";
import type { Store } from "../work/store.ts";
import { thinWallsAt } from "./changes.ts";
import { Stroke } from "./stroke.ts";
import type { Toolbar } from "./toolbar.ts";
import { TOOLS, type Tool } from "./tools.ts";

/** Rows down and columns across. */
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -10],
  End: [0, 10],
};

export function listenToKeys(stage: Stage, store: Store, toolbar: Toolbar): void {
  const { canvas } = stage;
  let cursor: Cell | null = null;
  /** The stroke that lasts while Shift is held. */
  let stroke: Stroke | null = null;

  const moveCursor = (down: number, across: number): Cell => {
    const { board } = store.work;
    const { row, column } = cursor ?? board.start ?? { row: 0, column: 0 };
    cursor = {
      row: Math.max(0, Math.min(board.rows - 1, row + down)),
      column: Math.max(0, Math.min(board.columns - 1, column + across)),
    };
    return cursor;
  };
  const showCursor = (): void => {
    const cell = moveCursor(0, 0);
    stage.showCursor(cell);
    find("p", "cursor").textContent = describe(store.work.board, cell);
  };
  const begin = (tool: Tool): Stroke | null => {
    const cell = moveCursor(0, 0);
    const { board, file } = store.work;
    // The walls of a picture are not to be changed.
    if (file?.backdrop && !isFloor(board, cell)) return null;
    if (tool !== "erase" && !toolbar.checkSettings()) return null;
    return new Stroke(store, { ...toolbar.brush, tool }, { cell });
  };

  store.watch((work, before) => {
    if (work.id !== before?.id && document.activeElement !== canvas) cursor = null;
  });
  canvas.onfocus = () => canvas.matches(":focus-visible") && showCursor();
  canvas.onblur = () => {
    stroke = null;
    stage.showCursor(null);
    find("p", "cursor").textContent = "";
  };
  canvas.onkeyup = (event) => {
    if (event.key === "Shift") stroke = null;
  };
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const move = MOVES[event.key];
    const key = keyOf(event);
    const tool = (Object.keys(TOOLS) as Tool[]).find((each) => TOOLS[each].key === key);
    if (move) {
      stroke = event.shiftKey ? (stroke ?? begin(toolbar.brush.tool)) : null;
      const cell = moveCursor(...move);
      stroke?.extend({ cell });
    } else if (key === " " || key === "enter") begin(toolbar.brush.tool);
    else if (key === "delete" || key === "backspace") begin("erase");
    else if (key === "+" || key === "=") stage.zoom(ZOOM_STEP);
    else if (key === "-") stage.zoom(1 / ZOOM_STEP);
    else if (key === "0") stage.fit();
    else if (tool) toolbar.choose(tool);
    else return;
    event.preventDefault();
    if (!tool) showCursor();
  };

  document.addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isShortcut || isTyping(event) || document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    if (key === "y" || (key === "z" && event.shiftKey)) store.redo();
    else if (key === "z") store.undo();
    else return;
    event.preventDefault();
  });
}

/** In a layout that is not Latin, a letter's key stands for the Latin letter in its place. */
function keyOf({ key, code }: KeyboardEvent): string {
  const isLatin = /^[\x20-\x7e]+$/.test(key);
  return (isLatin ? key : code.replace(/^Key/, "")).toLowerCase();
}

function describe(board: Board, cell: Cell): string {
  const cost = board.costs?.[indexOf(board, cell)] ?? 1;
  const parts = [isFloor(board, cell) ? "floor" : "wall"];
  if (cost !== 1) parts.push(`cost ${cost}`);
  if (isSame(board.start, cell)) parts.push("start");
  for (const mark of board.marks.filter((each) => isSame(each.cell, cell))) {
    const detail = "letter" in mark ? mark.letter : "direction" in mark ? mark.direction : "";
    parts.push(`${TOOLS[mark.kind].label.toLowerCase()} ${detail}`.trim());
  }
  const clue = board.numbers.find((each) => isSame(each.cell, cell));
  if (clue) parts.push(`number ${clue.number}`);
  if (thinWallsAt(board, cell) & WALL_RIGHT) parts.push("fence on the right");
  if (thinWallsAt(board, cell) & WALL_BELOW) parts.push("fence below");
  return `Row ${cell.row + 1}, column ${cell.column + 1}: ${parts.join(", ")}`;
}
