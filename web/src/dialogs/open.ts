/**
 * Bringing a file or a text. Each change to it or to its hints is read at once and shown. The present
 * work stays until a reading is taken, and what is in the dialog stays until then too.
 */

import { Engine } from "../engine/client.ts";
import type { Fault, Hints, Outcome, PuzzleKind } from "../engine/protocol.ts";
import { field, fill, find } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import { notify } from "../ui/notice.ts";
import { hintsWithEnds } from "../work/ends.ts";
import { type Opening, readWork } from "../work/load.ts";
import type { Store } from "../work/store.ts";
import type { Work } from "../work/work.ts";
import { HintsForm } from "./hints.ts";
import { isJpeg, listenForFiles, PASTED, shrunk } from "./intake.ts";
import { Readings } from "./readings.ts";

/** A larger text would make its box slow. */
const MOST_EDITED_BYTES = 200_000;
/** A pause in typing. */
const PREVIEW_AFTER_MS = 200;
const PROGRESS_AFTER_MS = 400;

export class OpenDialog {
  readonly #engine = new Engine();
  readonly #hints = new HintsForm();
  readonly #readings = new Readings();
  readonly #store: Store;
  readonly #dialog = find("dialog", "open");
  readonly #form = find("form", "open-form");
  readonly #text = find("textarea", "pasted");
  #title = PASTED;
  /** The file as it came. It is `null` once the text has been typed in. */
  #bytes: Uint8Array | null = null;
  /** The work whose file this is, if it is being read again. */
  #original: Work | null = null;
  /** What was in the dialog before that. */
  #setAside: Opening | null = null;
  /** The last text that was replaced, whose hints come back with it. */
  #replaced: { text: string; hints: Hints } | undefined;
  #isShrunk = false;
  #isReadingInSight = false;
  /** Counts the readings that were begun or called off, so that an outdated one changes nothing. */
  #turn = 0;
  /** For the preview, or the progress, that is due. */
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(store: Store) {
    this.#store = store;
    listenForFiles((title, bytes) =>
      /\.toml$/i.test(title) ? this.#takeProblemFile(bytes) : this.#take(title, bytes),
    );
    find("button", "show-open").onclick = () => this.#showDraft();
    find("button", "clear-open").onclick = () => this.#fillIn(null);
    find("button", "stop-reading").onclick = () => this.#stop();
    // What was said of one text must not be taken for the one that replaces it.
    this.#text.addEventListener("beforeinput", () => {
      const { selectionStart, selectionEnd, value } = this.#text;
      if (this.#isEmpty || 2 * (selectionEnd - selectionStart) <= value.length) return;
      this.#replaced = { text: value, hints: this.#hints.read() };
      this.#title = PASTED;
      this.#original = null;
      this.#hints.write({});
    });
    this.#text.oninput = ({ inputType }) => {
      this.#bytes = null;
      if (this.#isEmpty) this.#hints.write({});
      const isBack = inputType === "historyUndo" && this.#text.value === this.#replaced?.text;
      if (isBack) this.#hints.write(this.#replaced?.hints ?? {});
    };
    this.#form.oninput = () => {
      this.#stop();
      this.#timer = setTimeout(() => void this.#read("preview"), PREVIEW_AFTER_MS);
    };
    this.#form.onsubmit = () => void this.#read("take");
    // The event comes late, when a pasted file may already be on its way.
    this.#dialog.onclose = () => this.#isReadingInSight && !this.#dialog.open && this.#stop();
  }

  /** To read the present work's file in another way. */
  showAgain(): void {
    const { work } = this.#store;
    const { title, file, puzzle, board } = work;
    if (!file) return;
    if (this.#original?.board !== board) {
      if (!this.#original && !this.#isEmpty) this.#setAside = this.#opening();
      this.#fillIn({
        title,
        source: { ...file.source, hints: hintsWithEnds(file, board) },
        puzzle,
      });
      this.#original = work;
    }
    find("details", "hints").open = true;
    this.#show();
  }

  #showDraft(): void {
    if (this.#original || this.#isEmpty) {
      this.#fillIn(this.#setAside);
      this.#setAside = null;
    }
    this.#show();
  }

  #show(): void {
    this.#dialog.showModal();
    void this.#read("preview");
  }

  get #isEmpty(): boolean {
    return this.#bytes === null && this.#text.value === "";
  }

  #fillIn(opening: Opening | null): void {
    this.#stop();
    this.#title = opening?.title ?? PASTED;
    this.#bytes = opening?.source.bytes ?? null;
    this.#original = null;
    this.#isShrunk = false;
    const text = this.#bytes ? editable(this.#bytes) : "";
    this.#text.value = text ?? "";
    this.#text.placeholder = text === null ? this.#title : "#######\n#S..#E#\n#.#...#\n#######";
    field(this.#form, "readAs").value = (opening ? opening.puzzle : this.#store.work.puzzle) ?? "";
    this.#hints.write(opening?.source.hints ?? {});
    find("details", "hints").open = false;
    this.#showNothing();
  }

  #opening(): Opening {
    const bytes = this.#bytes ?? new TextEncoder().encode(this.#text.value);
    const puzzle = (field(this.#form, "readAs").value || null) as PuzzleKind | null;
    const hints = this.#hints.read();
    // What is typed is UTF-8, whatever the file that it replaced was in.
    if (!this.#bytes) delete hints.encoding;
    return { title: this.#title, source: { bytes, hints }, puzzle };
  }

  /** It says how to read the text in the dialog, or else the next one. */
  #takeProblemFile(bytes: Uint8Array): void {
    if (!this.#dialog.open) this.#showDraft();
    this.#hints.takeProblem({ name: "own", text: new TextDecoder().decode(bytes) });
    find("details", "hints").open = true;
    void this.#read("preview");
  }

  #take(title: string, bytes: Uint8Array): void {
    const { puzzle } = this.#dialog.open ? this.#opening() : this.#store.work;
    const hints = this.#dialog.open && this.#isEmpty ? this.#hints.read() : {};
    this.#fillIn({ title, source: { bytes, hints }, puzzle });
    // One grid may be a maze or any kind of puzzle, so beside a puzzle the user says which.
    if (puzzle && !this.#dialog.open) this.#show();
    else void this.#read("take");
  }

  #stop(): void {
    this.#turn++;
    clearTimeout(this.#timer);
    this.#engine.cancel();
    find("div", "reading").hidden = true;
  }

  async #read(purpose: "preview" | "take"): Promise<void> {
    this.#stop();
    if (purpose === "preview" && this.#isEmpty) return this.#showNothing();
    if (!this.#form.checkValidity()) return;
    const turn = this.#turn;
    this.#isReadingInSight = this.#dialog.open;
    this.#timer = setTimeout(() => {
      this.#isReadingInSight = true;
      find("div", "reading").hidden = false;
      if (!this.#dialog.open) this.#dialog.showModal();
    }, PROGRESS_AFTER_MS);
    const outcome = await this.#readWithinLimits(turn);
    if (turn !== this.#turn) return;
    this.#stop();
    if (outcome.state === "failed") this.#showFault(outcome.fault, purpose === "take");
    if (outcome.state !== "done") return;
    if (purpose === "take") this.#finish(outcome.value);
    else this.#showReading(outcome.value);
  }

  /** A photograph is shrunk unseen. Any other picture may have a cell in each pixel. */
  async #readWithinLimits(turn: number): Promise<Outcome<Work>> {
    const shrink = async (): Promise<boolean> => {
      const smaller = this.#bytes && (await shrunk(this.#bytes));
      if (!smaller || turn !== this.#turn) return false;
      this.#bytes = smaller;
      this.#isShrunk = true;
      return true;
    };
    if (this.#bytes && isJpeg(this.#bytes)) await shrink();
    if (turn !== this.#turn) return { state: "superseded" };
    const outcome = await readWork(this.#engine, this.#opening());
    const isTooLarge = outcome.state === "failed" && outcome.fault.remedy?.kind === "shrink";
    return isTooLarge && (await shrink()) ? readWork(this.#engine, this.#opening()) : outcome;
  }

  #finish(work: Work): void {
    const size = work.file?.backdrop;
    if (this.#isShrunk && size) {
      const pixels = `${size.width} by ${size.height} pixels`;
      notify(`The picture was shrunk to ${pixels}, and steps and positions count those.`, work.id);
    }
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const { id, asking, file } = this.#store.work;
    // Another reading of the same file is an edit, which Undo takes back.
    const isEdit = this.#original?.id === id && !file?.problem && !work.file?.problem;
    if (isEdit) this.#store.commit({ ...work, id, asking, isOwn: true });
    else this.#store.open({ ...work, isOwn: true });
    this.#fillIn(null);
  }

  #showNothing(): void {
    fill(find("div", "open-fault"));
    this.#readings.clear();
    this.#hints.showContents({ symbols: [], layers: [] });
    this.#hints.pointAt(null);
  }

  #showReading(work: Work): void {
    fill(find("div", "open-fault"));
    this.#readings.show(work, () => this.#form.requestSubmit());
    if (work.file) this.#hints.showContents(work.file.contents);
    this.#hints.pointAt(null);
  }

  #showFault(fault: Fault, wasAskedFor: boolean): void {
    if (!this.#dialog.open) this.#dialog.showModal();
    const view = faultView(fault, "error", " below");
    fill(find("div", "open-fault"), view);
    void this.#readings.offer(this.#opening(), fault.offers, (hints) => this.#follow(hints));
    // A legend that is half typed hides the symbols from the reader, and must not from its typist.
    const { symbols, layers } = fault.contents;
    if (symbols[0] || layers[0]) this.#hints.showContents(fault.contents);
    this.#hints.pointAt(fault.remedy);
    if (!wasAskedFor) return;
    if (!fault.offers[0]) this.#hints.leadTo(fault.remedy);
    view.scrollIntoView({ block: "start" });
  }

  #follow(hints: Hints): void {
    this.#hints.write(hints);
    void this.#read("take");
  }
}

/** The text to show for mending, if it is plain UTF-8. The engine reads the bytes, not this. */
function editable(bytes: Uint8Array): string | null {
  if (bytes.length > MOST_EDITED_BYTES || bytes.includes(0)) return null;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
