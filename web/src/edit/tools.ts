/** The drawing tools, and which of them suit a work. */

import type { Direction } from "../engine/protocol.ts";
import type { Work } from "../work/work.ts";

export const TOOLS = {
  wall: { label: "Wall", key: "w", hint: "Drag to draw or remove walls, or to move a mark." },
  erase: { label: "Erase", key: "x", hint: "Drag to leave plain floor." },
  start: { label: "Start", key: "s", hint: "Pick the place to start from." },
  exit: { label: "Exit", key: "e", hint: "Pick the place to leave by." },
  key: { label: "Key", key: "k", hint: "A key opens the doors of its letter." },
  door: { label: "Door", key: "d", hint: "A door needs the key of its letter." },
  collect: { label: "Fetch", key: "f", hint: "It must be fetched before leaving." },
  stop: { label: "Stop", key: "t", hint: "Stops are visited in order." },
  cost: { label: "Cost", key: "c", hint: "Drag to make floor dearer to enter." },
  arrow: { label: "Arrow", key: "a", hint: "An arrow is left only the way that it points." },
  portal: { label: "Portal", key: "p", hint: "Portals of one symbol are neighbours." },
  number: { label: "Clue", key: "n", hint: "Pick a cell to add or remove it." },
  thin: { label: "Fence", key: "b", hint: "Pick the line between two cells for a thin wall." },
  pan: { label: "Pan", key: "h", hint: "Drag to move the view. Scroll or pinch to zoom." },
} as const;

export type Tool = keyof typeof TOOLS;

/** The tool in hand, and the settings of all tools. */
export interface Brush {
  tool: Tool;
  letter: string;
  cost: number;
  direction: Direction;
  portal: string;
  number: number;
  addsExit: boolean;
}

export function toolsFor({ puzzle, file }: Work): Tool[] {
  if (file?.backdrop) return ["start", "exit", "stop", "pan"];
  switch (puzzle) {
    case null:
      return (Object.keys(TOOLS) as Tool[]).filter((tool) => tool !== "number");
    case "fill":
      return ["wall", "erase", "start", "exit", "thin", "pan"];
    case "loop":
      return ["wall", "erase", "thin", "pan"];
    case "zip":
    case "numbrix":
      return ["number", "wall", "erase", "thin", "pan"];
  }
}
