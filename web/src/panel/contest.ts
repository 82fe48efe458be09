/** The judge's output for a contest file, and a way to each of its cases. */

import { Engine } from "../engine/client.ts";
import { type Fault, plainFault } from "../engine/protocol.ts";
import { button, element, fill, find } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import { notify } from "../ui/notice.ts";
import { copyOnClick } from "../ui/transfer.ts";
import { readWork } from "../work/load.ts";
import type { Store } from "../work/store.ts";
import { caseOf, type OpenedFile } from "../work/work.ts";

/** So many cases have a button at a time. */
const PAGE = 12;
/** A text area with more than this is slow to lay out. Copy gives them all. */
const MOST_ANSWERS_SHOWN = 10_000;
const LONGEST_LABEL = 24;

export class ContestCard {
  readonly #judge = new Engine();
  readonly #reader = new Engine();
  readonly #store: Store;
  readonly #number = find("input", "case");
  #answers: string[] = [];
  /** What ended the judging early. */
  fault: Fault | null = null;
  onFault = (): void => {};

  constructor(store: Store) {
    this.#store = store;
    copyOnClick(find("button", "copy-output"), () => this.#answers.join(""));
    find("button", "stop-judging").onclick = () => this.#judge.cancel();
    this.#number.onchange = () => {
      if (this.#number.reportValidity()) void this.#look(this.#number.valueAsNumber);
    };
    store.watch(({ file, id, asking }, before) => {
      find("section", "contest").hidden = !file?.problem;
      if (!file?.problem) {
        this.#judge.cancel();
        this.#noteFault(null);
        return;
      }
      const isJudged = id === before?.id && asking.seconds === before.asking.seconds;
      if (!isJudged) void this.#run(file, asking.seconds);
      else if (file !== before.file) this.#showCases();
    });
  }

  async #run({ source }: OpenedFile, seconds: number): Promise<void> {
    const { case: _, ...hints } = source.hints;
    this.#show([], []);
    find("button", "stop-judging").hidden = false;
    const outcome = await this.#judge.run("judge", { ...source, hints, seconds }, ({ answers }) => {
      if (answers?.[0]) this.#show(this.#answers.concat(answers), []);
    });
    if (outcome.state === "superseded" || !this.#store.work.file?.problem) return;
    find("button", "stop-judging").hidden = true;
    if (outcome.state === "done") {
      const { answers, fault, warnings } = outcome.value;
      this.#show(answers, fault ? [fault] : [], warnings);
    } else {
      const stopped = plainFault("judging was cancelled, so later cases have no output");
      this.#show(this.#answers, [outcome.state === "failed" ? outcome.fault : stopped]);
    }
  }

  #noteFault(fault: Fault | null): void {
    if (fault === this.fault) return;
    this.fault = fault;
    this.onFault();
  }

  #show(answers: string[], errors: Fault[], warnings: Fault[] = []): void {
    this.#noteFault(errors[0] ?? null);
    this.#answers = answers;
    const rest = answers.length > MOST_ANSWERS_SHOWN ? "… Copy gives all lines." : "";
    find("textarea", "output").value = answers.slice(0, MOST_ANSWERS_SHOWN).join("") + rest;
    fill(
      find("div", "contest-faults"),
      ...errors.map((fault) => faultView(fault, "error")),
      ...warnings.slice(0, PAGE).map((fault) => faultView(fault, "warning")),
    );
    this.#showCases();
  }

  #showCases(): void {
    const { file } = this.#store.work;
    if (!file) return;
    const present = caseOf(file);
    const first = Math.floor((present - 1) / PAGE) * PAGE;
    const cases = find("div", "cases");
    const hadFocus = cases.contains(document.activeElement);
    const buttons = this.#answers.slice(first, first + PAGE).map((answer, offset) => {
      const words = answer.trim().replaceAll("\n", " ");
      const line = words.length > LONGEST_LABEL ? `${words.slice(0, LONGEST_LABEL)}…` : words;
      const number = first + offset + 1;
      const choice = button("", () => void this.#look(number));
      fill(choice, element("small", {}, `${number}`), line);
      choice.ariaLabel = `Case ${number}: ${line}`;
      choice.ariaPressed = String(number === present);
      return choice;
    });
    fill(cases, ...buttons);
    if (hadFocus) buttons[present - 1 - first]?.focus();
    this.#number.value = String(present);
    find("span", "case-count").textContent = `of ${this.#answers.length}`;
  }

  async #look(number: number): Promise<void> {
    const { id, title, file } = this.#store.work;
    if (!file) return;
    const source = { ...file.source, hints: { ...file.source.hints, case: number } };
    const outcome = await readWork(this.#reader, { title, source, puzzle: null });
    const { work } = this.#store;
    if (work.id !== id) return;
    if (outcome.state === "failed") notify(`Case ${number}: ${outcome.fault.message}`);
    if (outcome.state !== "done") return;
    const { board, asking } = outcome.value;
    const kind = work.asking.kind === "watch" ? "watch" : asking.kind;
    const asked = { ...asking, kind, seconds: work.asking.seconds } as const;
    this.#store.amend({ ...work, board, asking: asked, file: outcome.value.file });
  }
}
