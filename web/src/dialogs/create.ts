/** A new maze or puzzle, blank or generated, and a new size for the present one. */

import { resized } from "../edit/changes.ts";
import { Engine } from "../engine/client.ts";
import { MOST_CELLS } from "../engine/limits.ts";
import type { Difficulty, Outcome, PuzzleKind, Recipe } from "../engine/protocol.ts";
import { element, field, fill, find, showFor } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import { blankBoard } from "../work/board.ts";
import { generateMaze, generatePuzzle } from "../work/load.ts";
import type { Store } from "../work/store.ts";
import { newWork, PUZZLE_NAMES, type Work, withBoard } from "../work/work.ts";

const USUAL_MAZE = { rows: 21, columns: 31 };
const USUAL_PUZZLE = { rows: 6, columns: 6 };
type Size = typeof USUAL_MAZE;

export function bindCreate(store: Store): void {
  const engine = new Engine();
  const dialog = find("dialog", "create");
  const form = find("form", "create-form");
  const status = find("div", "create-status");
  const kind = field(form, "kind");
  const puzzleKind = (): PuzzleKind | null =>
    kind.value in PUZZLE_NAMES ? (kind.value as PuzzleKind) : null;
  let wasPuzzle = false;

  kind.onchange = () => {
    const isPuzzle = puzzleKind() !== null;
    if (isPuzzle !== wasPuzzle) writeSize(form, isPuzzle ? USUAL_PUZZLE : USUAL_MAZE);
    wasPuzzle = isPuzzle;
    showFor(form, kind.value, isPuzzle ? "puzzle" : "maze");
  };
  writeSize(form, USUAL_MAZE);
  showFor(form, kind.value, "maze");
  find("button", "show-create").onclick = () => {
    fill(status);
    dialog.showModal();
  };
  dialog.onclose = () => engine.cancel();

  const finish = (work: Work): void => {
    dialog.close();
    store.open({ ...work, isOwn: true });
  };
  find("button", "blank").onclick = () => {
    const size = readSize(form);
    if (size) finish(blankWork(size, puzzleKind()));
  };

  const generate = (size: Size): Promise<Outcome<Work>> => {
    const number = (name: string): number => Number(field(form, name).value);
    const seed = field(form, "seed").value ? number("seed") : Math.floor(Math.random() * 100_000);
    const puzzle = puzzleKind();
    const title = `${puzzle ? PUZZLE_NAMES[puzzle] : "Maze"} ${size.rows}x${size.columns}, seed ${seed}`;
    const { seconds } = store.work.asking;
    const difficulty = field(form, "difficulty").value as Difficulty;
    if (puzzle)
      return generatePuzzle(engine, title, { ...size, kind: puzzle, difficulty, seed, seconds });
    const walls = kind.value === "random" && { wallPercent: number("wallPercent") };
    const details = { keys: number("keys"), ...walls };
    const layout = kind.value as Recipe["kind"];
    return generateMaze(engine, title, { ...size, ...details, kind: layout, seed });
  };
  form.onsubmit = async () => {
    const size = readSize(form);
    if (!size) return;
    fill(status, element("p", {}, element("progress"), " Generating. Close this to cancel."));
    const outcome = await generate(size);
    if (outcome.state === "failed") fill(status, faultView(outcome.fault, "error"));
    if (outcome.state === "done") finish(outcome.value);
  };
}

export function bindResize(store: Store): void {
  const dialog = find("dialog", "resize");
  const form = find("form", "resize-form");
  const opener = find("button", "show-resize");
  store.watch(({ board, file }) => {
    opener.textContent = `${board.rows}×${board.columns}`;
    opener.ariaLabel = `Resize: ${board.rows} rows by ${board.columns} columns`;
    opener.disabled = Boolean(file?.backdrop);
  });
  opener.onclick = () => {
    writeSize(form, store.work.board);
    dialog.showModal();
  };
  form.onsubmit = () => {
    const size = readSize(form);
    if (!size) return;
    dialog.close();
    store.commit(withBoard(store.work, resized(store.work.board, size.rows, size.columns)));
  };
}

function blankWork({ rows, columns }: Size, puzzle: PuzzleKind | null): Work {
  const board = blankBoard(rows, columns);
  if (puzzle === null || puzzle === "fill") board.start = { row: 0, column: 0 };
  if (puzzle === null && rows * columns > 1) {
    board.marks = [{ kind: "exit", cell: { row: rows - 1, column: columns - 1 } }];
  }
  return newWork(puzzle ? `My ${PUZZLE_NAMES[puzzle]}` : "My maze", board, puzzle);
}

function writeSize(form: HTMLFormElement, { rows, columns }: Size): void {
  field(form, "rows").value = String(rows);
  field(form, "columns").value = String(columns);
}

/** `null` if the form has been told what is wrong. */
function readSize(form: HTMLFormElement): Size | null {
  const rows = Number(field(form, "rows").value);
  const columns = Number(field(form, "columns").value);
  const tooLarge = `The page takes at most ${MOST_CELLS.toLocaleString("en")} cells.`;
  field(form, "columns").setCustomValidity(rows * columns > MOST_CELLS ? tooLarge : "");
  form.oninput = () => field(form, "columns").setCustomValidity("");
  return form.reportValidity() ? { rows, columns } : null;
}
