/** Bringing a file or a text. The present work stays until the new one has been read. */

import { Engine } from "../engine/client.ts";
import { MOST_FILE_BYTES } from "../engine/limits.ts";
import type { Fault, Hints, Offer, PuzzleKind } from "../engine/protocol.ts";
import { button, element, field, fill, find, isTyping } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import { messageOf, notify } from "../ui/notice.ts";
import { type Opening, readWork } from "../work/load.ts";
import type { Store } from "../work/store.ts";
import { HintsForm } from "./hints.ts";

const PASTED = "Pasted text";
/** A larger text would make its box slow. */
const MOST_EDITED_BYTES = 200_000;

export class OpenDialog {
  readonly #engine = new Engine();
  readonly #hints = new HintsForm();
  readonly #store: Store;
  readonly #dialog = find("dialog", "open");
  readonly #form = find("form", "open-form");
  readonly #text = find("textarea", "pasted");
  #title = PASTED;
  /** The file as it came. It is `null` once the text has been typed in. */
  #bytes: Uint8Array | null = null;

  constructor(store: Store) {
    this.#store = store;
    find("button", "show-open").onclick = () => this.show(null);
    const chooser = find("input", "chooser");
    find("button", "choose").onclick = () => chooser.click();
    chooser.onchange = async () => {
      await this.#takeFile(chooser.files?.[0]);
      chooser.value = "";
    };
    this.#text.oninput = () => {
      this.#bytes = null;
    };
    this.#form.onsubmit = () => void this.#read(this.#opening());
    this.#dialog.onclose = () => this.#engine.cancel();

    document.addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
  }

  /** With an opening, to read that in another way. */
  show(opening: Opening | null): void {
    const hasDraft = this.#bytes === null && this.#text.value !== "";
    if (opening || !hasDraft) this.#fillIn(opening);
    find("details", "hints").open = opening !== null;
    this.#dialog.showModal();
  }

  #fillIn(opening: Opening | null): void {
    this.#title = opening?.title ?? PASTED;
    this.#bytes = opening?.source.bytes ?? null;
    const text = this.#bytes ? editable(this.#bytes) : "";
    this.#text.value = text ?? "";
    this.#text.placeholder = text === null ? this.#title : "#######\n#S..#E#\n#.#...#\n#######";
    field(this.#form, "readAs").value = (opening ? opening.puzzle : this.#store.work.puzzle) ?? "";
    this.#hints.write(opening?.source.hints ?? {});
    fill(find("div", "open-fault"));
  }

  #opening(): Opening {
    const bytes = this.#bytes ?? new TextEncoder().encode(this.#text.value);
    const puzzle = (field(this.#form, "readAs").value || null) as PuzzleKind | null;
    const hints = this.#hints.read();
    // What is typed is UTF-8, whatever the file that it replaced was in.
    if (!this.#bytes) delete hints.encoding;
    return { title: this.#title, source: { bytes, hints }, puzzle };
  }

  #take(event: Event, data: DataTransfer | null): void {
    const text = data?.getData("text/plain") ?? "";
    const file = data?.files[0];
    // A spreadsheet offers its cells both as text and as a picture of them.
    const prefersText = !file || (text.includes("\t") && event.type === "paste");
    if (prefersText && (isTyping(event) || text.trim() === "")) return;
    event.preventDefault();
    if (prefersText) this.#takeBytes(PASTED, new TextEncoder().encode(text));
    else void this.#takeFile(file);
  }

  async #takeFile(file: File | undefined): Promise<void> {
    if (!file) return;
    try {
      if (file.size > MOST_FILE_BYTES) {
        throw new Error(`the page reads files of up to ${MOST_FILE_BYTES / 2 ** 20} MiB`);
      }
      this.#takeBytes(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      this.#dialog.close();
      notify(`“${file.name}” was not opened: ${messageOf(error)}`);
    }
  }

  #takeBytes(title: string, bytes: Uint8Array): void {
    const { puzzle } = this.#dialog.open ? this.#opening() : this.#store.work;
    // What was said of one file must not be taken for the next.
    const hasOwnHints = this.#dialog.open && this.#bytes === null && this.#text.value === "";
    const hints = hasOwnHints ? this.#hints.read() : {};
    const opening = { title, source: { bytes, hints }, puzzle };
    this.#fillIn(opening);
    // One grid may be a maze or any kind of puzzle, so beside a puzzle the user says which.
    if (puzzle && !this.#dialog.open) this.#dialog.showModal();
    else void this.#read(opening);
  }

  async #read(opening: Opening): Promise<void> {
    document.body.classList.add("reading");
    const outcome = await readWork(this.#engine, opening);
    if (outcome.state === "superseded") return;
    document.body.classList.remove("reading");
    if (outcome.state === "failed") this.#showFault(outcome.fault, opening.source.hints);
    if (outcome.state !== "done") return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.#text.value = "";
    this.#store.commit({ ...outcome.value, isOwn: true });
  }

  #showFault(fault: Fault, refused: Hints): void {
    if (!this.#dialog.open) {
      find("details", "hints").open = false;
      this.#dialog.showModal();
    }
    if (fault.remedy || fault.offers[0] || !this.#hints.hasSymbols) this.#hints.ask(fault);
    const view = faultView(fault, "error", " in the fields below");
    const offers = fault.offers.map((offer) =>
      button(offer.gist, () => this.#follow(offer, refused)),
    );
    if (offers[0]) view.append(element("div", { className: "row" }, ...offers));
    fill(find("div", "open-fault"), view);
    view.scrollIntoView({ block: "nearest" });
  }

  #follow({ symbols, hints }: Offer, refused: Hints): void {
    const entries = symbols.map(({ symbol, meaning }) => `${symbol}=${meaning}`);
    const legend = [refused.legend ?? "", ...entries].join(" ").trim();
    this.#hints.write({ ...refused, ...hints, legend });
    void this.#read(this.#opening());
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
