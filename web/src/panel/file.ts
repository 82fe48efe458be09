/** How the work's file was read, and the reader's warnings. */

import type { OpenDialog } from "../dialogs/open.ts";
import type { Cell, Hints } from "../engine/protocol.ts";
import { fill, find, prose } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import { type Board, isSame } from "../work/board.ts";
import type { Store } from "../work/store.ts";

const MOST_WARNINGS = 10;

export function bindFile(store: Store, opener: OpenDialog): void {
  find("button", "reread").onclick = () => {
    const { title, file, puzzle, board } = store.work;
    if (!file) return;
    const hints = { ...file.source.hints, ...placedEnds(board, file.board) };
    opener.show({ title, source: { ...file.source, hints }, puzzle });
  };
  find("button", "to-grid").onclick = () => store.commit({ ...store.work, file: null });

  store.watch(({ file }, before) => {
    if (file === before?.file) return;
    find("details", "file").hidden = !file;
    find("button", "to-grid").hidden = !file?.backdrop;
    fill(find("pre", "description"), ...prose(file?.description ?? ""));
    // The judge's card has those of a contest file.
    const warnings = file && !file.problem ? file.warnings.slice(0, MOST_WARNINGS) : [];
    const means = ` with “${find("button", "reread").textContent}”`;
    const views = warnings.map((warning) => faultView(warning, "warning", means));
    fill(find("div", "warnings"), ...views);
  });
}

/** The ends that were placed since the board was read, so that another reading keeps them. */
function placedEnds(now: Board, asRead: Board): Hints {
  const exitOf = ({ marks }: Board): Cell | null =>
    marks.find(({ kind }) => kind === "exit")?.cell ?? null;
  const exit = exitOf(now);
  return {
    ...(now.start && !isSame(asRead.start, now.start) && { from: now.start }),
    ...(exit && !isSame(exitOf(asRead), exit) && { to: [exit] }),
  };
}
