/** The answer in the engine's words, or the progress toward it. */

import { withOnlyExit, withStart } from "../edit/changes.ts";
import type { Toolbar } from "../edit/toolbar.ts";
import { type Fault, type Offer, plainFault, type Status } from "../engine/protocol.ts";
import type { Result } from "../solve/result.ts";
import type { Solver, Solving } from "../solve/solver.ts";
import { button, element, fill, find, prose } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import { copyOnClick } from "../ui/transfer.ts";
import { onThemeChange } from "../view/palette.ts";
import { type Asking, questionOf } from "../work/question.ts";
import type { Store } from "../work/store.ts";
import { withBoard } from "../work/work.ts";
import type { ContestCard } from "./contest.ts";
import { legendOf } from "./legend.ts";

/** A list of moves may have millions. Copy gives them all. */
const MOST_LINE_CHARACTERS = 600;
const MOST_LINES = 20;
const TICK_MS = 250;

interface Telling {
  status: Status | "doubt" | "error" | "working";
  words: string;
}

interface Helpers {
  toolbar: Toolbar;
  contest: ContestCard;
  /** Opens an example that the present question suits. */
  openExample(): void;
}

export function bindAnswer(store: Store, solver: Solver, helpers: Helpers): void {
  const card = find("section", "answer");
  const gist = find("p", "gist");
  const glance = find("p", "glance");
  const copy = find("button", "copy-answer");
  let shown: Result | null | undefined;
  let ticker: ReturnType<typeof setInterval> | undefined;

  copyOnClick(copy, () => tell(solver.state.result).words);
  const drawLegend = (): void =>
    fill(find("ul", "legend"), ...legendOf(store.work, solver.state.result));
  onThemeChange(drawLegend);
  store.watch((work, before) => work.asking.shows !== before?.asking.shows && drawLegend());

  // An error in a contest file matters more than the answer to one of its cases.
  const showGlance = (): void => {
    const { fault } = helpers.contest;
    const { status, words } = tell(fault ? { kind: "fault", fault } : solver.state.result);
    glance.dataset.status = status;
    fill(glance, ...prose(words.trim().split("\n", 1).join()));
  };
  helpers.contest.onFault = showGlance;

  solver.watch(({ result, isStale }) => {
    card.ariaBusy = String(isStale || result === null);
    glance.ariaBusy = card.ariaBusy;
    copy.disabled = isStale;
    if (result === shown) return;
    shown = result;
    const { status, words } = tell(result);
    const [first = "", ...rest] = words.trim().split("\n");
    card.dataset.status = status;
    showGlance();
    if (gist.textContent !== first) fill(gist, ...prose(first));
    const lines = rest.slice(0, MOST_LINES).map(lineView);
    const warnings = result?.kind === "maze" ? result.answer.warnings.slice(0, MOST_LINES) : [];
    fill(
      find("div", "details"),
      ...lines,
      ...warnings.map((warning) => faultView(plainFault(warning), "warning")),
      ...(result?.kind === "fault" ? waysOn(result.fault, store, helpers) : []),
      wasCancelled(result) && button("Try again", () => solver.retry()),
    );
    copy.hidden = result?.kind !== "maze";
    drawLegend();

    find("div", "progress").hidden = result !== null;
    clearInterval(ticker);
    if (result !== null) return;
    const tick = (): void => showProgress(solver.state, store.work.asking);
    tick();
    ticker = setInterval(tick, TICK_MS);
  });
}

function tell(result: Result | null): Telling {
  switch (result?.kind) {
    case undefined:
      return { status: "working", words: "Working…" };
    case "cancelled":
      return { status: "unknown", words: "Cancelled" };
    case "fault":
    case "refused":
      return { status: "error", words: result.fault.message };
    case "maze":
      return result.answer;
    case "puzzle": {
      const { status, unique, verdict } = result.answer;
      return { status: status === "found" && !unique ? "doubt" : status, words: verdict };
    }
    case "lesson": {
      const { remarks }: { remarks: string[] } = JSON.parse(result.lesson.json);
      return { status: "found", words: ["The methods, side by side", ...remarks].join("\n") };
    }
  }
}

function wasCancelled(result: Result | null): boolean {
  if (result?.kind !== "maze") return result?.kind === "cancelled";
  const { status, json } = result.answer;
  return status === "unknown" && JSON.parse(json).reason?.kind === "cancelled";
}

/** A list of every move is seldom read, so it gets one line. */
function lineView(line: string): HTMLElement {
  return element(
    "p",
    { className: /^(moves|cells):/.test(line) ? "moves" : "" },
    ...prose(shortened(line)),
  );
}

function shortened(line: string): string {
  return line.length > MOST_LINE_CHARACTERS ? `${line.slice(0, MOST_LINE_CHARACTERS)}…` : line;
}

function waysOn({ help, remedy }: Fault, store: Store, helpers: Helpers): Node[] {
  const { toolbar, openExample } = helpers;
  const { puzzle, asking, board } = store.work;
  const isAboutEnds = ["start", "exit", "ends"].includes(remedy?.kind ?? "");
  const lacksAnEnd = !board.start || !board.marks.some(({ kind }) => kind === "exit");
  if (isAboutEnds && lacksAnEnd && asking.kind !== "watch") {
    const tool = store.work.board.start ? "exit" : "start";
    const likely = store.work.file?.likelyEnds ?? [];
    return [
      button(`Place the ${tool}`, () => toolbar.choose(tool)),
      ...likely.map((offer) => button(`Go ${offer.gist}`, () => placeEnds(store, offer))),
    ];
  }
  const nodes: Node[] = help ? [element("p", {}, ...prose(help))] : [];
  if (store.work.file?.backdrop) {
    const reread = find("button", "reread");
    nodes.push(button(reread.textContent, () => reread.click()));
  }
  if (!puzzle && asking.kind !== "route") nodes.push(button("Try it on an example", openExample));
  return nodes;
}

function placeEnds(store: Store, { hints }: Offer): void {
  let { board } = store.work;
  if (hints.from) board = withStart(board, hints.from);
  if (hints.to?.[0]) board = withOnlyExit(board, hints.to[0]);
  store.commit(withBoard(store.work, board));
}

function showProgress({ since, progress }: Solving, asking: Asking): void {
  const limit = asking.seconds;
  const { kind } = questionOf(asking);
  // No route is shorter than its bound, and no self-avoiding path is longer.
  const side = kind === "route" || kind === "audit" ? "at least" : "at most";
  const seconds = (performance.now() - since) / 1000;
  Object.assign(find("progress", "elapsed"), { max: limit, value: seconds });
  const rounded = (cost: number): number => +cost.toFixed(cost < 1 ? 8 : 2);
  const parts = [`${Math.floor(seconds)} of ${limit} s`];
  if (progress.best) parts.push(`best ${rounded(progress.best)}`);
  if (progress.bound) parts.push(`${side} ${rounded(progress.bound)}`);
  find("span", "progress-words").textContent = parts.join(" · ");
}
