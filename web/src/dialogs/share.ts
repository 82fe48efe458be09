/** A link to the work, and its export as text, SVG and PNG. */

import { Engine } from "../engine/client.ts";
import type { Bytes, Outcome, PictureFormat } from "../engine/protocol.ts";
import { linkTo } from "../keep/link.ts";
import { subjectOf } from "../solve/result.ts";
import { element, fill, find } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import { copyOnClick, download, fileName } from "../ui/transfer.ts";
import { mazeOf, puzzleOf } from "../work/board.ts";
import { withSettledWalls } from "../work/ends.ts";
import { mapped } from "../work/load.ts";
import { questionOf } from "../work/question.ts";
import type { Store } from "../work/store.ts";
import { commandOf } from "../work/wording.ts";
import type { Work } from "../work/work.ts";

/** Mail and chat programs may cut a longer link. */
const SAFE_LINK_CHARACTERS = 2000;
const MOST_SHOWN_CHARACTERS = 20_000;

export function bindShare(store: Store): void {
  const writer = new Engine();
  const painter = new Engine();
  const dialog = find("dialog", "share");
  const link = find("input", "link");
  const linkButton = find("button", "copy-link");
  const textButtons = [find("button", "copy-text"), find("button", "save-text")] as const;
  let text = "";

  const showLink = async (work: Work): Promise<void> => {
    link.value = "";
    linkButton.disabled = true;
    const address = await linkTo(work);
    if (work !== store.work) return;
    link.value = address ?? "";
    linkButton.disabled = address === null;
    find("p", "link-note").textContent = noteOn(address);
  };

  const showText = async (work: Work): Promise<void> => {
    const note = find("div", "text-note");
    const show = (written: string): void => {
      text = written;
      const cut = text.length > MOST_SHOWN_CHARACTERS ? "…" : "";
      find("textarea", "text").value = text.slice(0, MOST_SHOWN_CHARACTERS) + cut;
      for (const button of textButtons) button.disabled = text === "";
    };
    show("");
    fill(note);
    const outcome = await exportText(writer, work);
    if (outcome.state === "failed") fill(note, faultView(outcome.fault, "error"));
    if (outcome.state !== "done") return;
    show(outcome.value.text);
    const command = commandOf(work, fileName(work.title, "txt"), outcome.value.flags);
    const line = element("code", { id: "command" }, command);
    fill(note, "Once it is saved, this asks the command the same: ", line);
  };

  find("button", "show-share").onclick = () => {
    fill(find("div", "picture-note"));
    dialog.showModal();
    void showLink(store.work);
    void showText(store.work);
  };
  dialog.onclose = () => painter.cancel();
  link.onfocus = () => link.select();
  copyOnClick(linkButton, () => link.value);
  copyOnClick(textButtons[0], () => text);
  textButtons[1].onclick = () => download(text, store.work.title, "txt");

  for (const format of ["svg", "png"] as const) {
    find("button", `save-${format}`).onclick = async () => {
      const { work } = store;
      const note = find("div", "picture-note");
      fill(note, element("progress"));
      const outcome = await exportPicture(painter, work, format, find("input", "solved").checked);
      if (outcome.state === "superseded") return;
      fill(note, outcome.state === "failed" && faultView(outcome.fault, "error"));
      if (outcome.state === "done") download(outcome.value, work.title, format);
    };
  }
}

function noteOn(link: string | null): string {
  if (link === null) return "This is too large for a link. Export it instead.";
  const notes = ["It holds the maze and the question, and nothing is uploaded."];
  if (link.length > SAFE_LINK_CHARACTERS) notes.push("It is long, and some programs may cut it.");
  if (location.protocol === "file:") {
    notes.push("This page is a file, so others add the part from # to their own copy's address.");
  }
  return notes.join(" ");
}

async function exportText(
  engine: Engine,
  work: Work,
): Promise<Outcome<{ text: string; flags: string }>> {
  const settled = await withSettledWalls(engine, work);
  if (settled.state !== "done") return settled;
  const { board, puzzle } = settled.value;
  if (!puzzle) return engine.run("exportText", { maze: mazeOf(board) });
  const outcome = await engine.run("exportPuzzleText", { puzzle: puzzleOf(board, puzzle) });
  return mapped(outcome, (text) => ({ text, flags: "" }));
}

async function exportPicture(
  engine: Engine,
  work: Work,
  format: PictureFormat,
  solved: boolean,
): Promise<Outcome<Bytes>> {
  const { seconds } = work.asking;
  if (work.puzzle) {
    const puzzle = puzzleOf(work.board, work.puzzle);
    return engine.run("exportPuzzlePicture", { puzzle, solved, format, seconds });
  }
  if (!solved) return engine.run("exportPicture", { ...subjectOf(work), format, seconds });
  const settled = await withSettledWalls(engine, work);
  if (settled.state !== "done") return settled;
  const question = questionOf(work.asking);
  return engine.run("exportPicture", { ...subjectOf(settled.value), question, format, seconds });
}
