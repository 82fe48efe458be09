/** The slider for T, over a strip that shows which lengths are possible. */

import { Engine } from "../engine/client.ts";
import type { Report } from "../engine/protocol.ts";
import { blankCanvas, find } from "../ui/dom.ts";
import { onThemeChange, palette } from "../view/palette.ts";
import { floorCount, mazeOf } from "../work/board.ts";
import { needsSteps } from "../work/question.ts";
import type { Store } from "../work/store.ts";
import { type Work, withAsking } from "../work/work.ts";

const MOST_CAPTION_CHARACTERS = 200;

export class LengthSlider {
  readonly #engine = new Engine();
  readonly #store: Store;
  readonly #slider = find("input", "slider");
  readonly #strip = find("canvas", "strip");
  readonly #caption = find("p", "lengths");
  readonly #shorter = find("button", "shorter");
  readonly #longer = find("button", "longer");
  #possible: number[] = [];
  #undecided: number[] = [];
  /** The end of the slider, unless T is beyond it. */
  #reach = 1;

  constructor(store: Store) {
    this.#store = store;
    this.#slider.oninput = () => this.#choose(this.#slider.valueAsNumber);
    this.#shorter.onclick = () => this.#choose(this.#neighbours.shorter);
    this.#longer.onclick = () => this.#choose(this.#neighbours.longer);
    new ResizeObserver(() => this.#draw()).observe(this.#strip);
    onThemeChange(() => this.#draw());
    store.watch((work, before) => {
      if (!isWanted(work)) {
        this.#engine.cancel();
        return;
      }
      const isKnown =
        before?.board === work.board &&
        isWanted(before) &&
        finishOf(before) === finishOf(work) &&
        before.asking.seconds === work.asking.seconds;
      if (!isKnown) void this.#ask(work);
      this.#draw();
    });
  }

  cancel(): void {
    this.#engine.cancel();
  }

  get #neighbours(): { shorter: number | undefined; longer: number | undefined } {
    const { steps } = this.#store.work.asking;
    return {
      shorter: this.#possible.findLast((length) => length < steps),
      longer: this.#possible.find((length) => length > steps),
    };
  }

  #choose(steps: number | undefined): void {
    if (steps !== undefined) this.#store.amend(withAsking(this.#store.work, { steps }));
  }

  async #ask(work: Work): Promise<void> {
    this.#possible = [];
    this.#undecided = [];
    this.#reach = floorCount(work.board);
    this.#caption.textContent = "Finding the possible lengths…";
    const outcome = await this.#engine.run("ask", {
      maze: mazeOf(work.board),
      question: { kind: "lengths", finish: finishOf(work) },
      seconds: work.asking.seconds,
    });
    if (outcome.state === "superseded") return;
    this.#caption.textContent = "";
    if (outcome.state !== "done") return;
    if (outcome.value.status === "none") {
      this.#caption.textContent = "No length is possible.";
      return;
    }
    const { lengths = [], undecided = [] }: Report = JSON.parse(outcome.value.json);
    const words = outcome.value.words.trim();
    const cut = words.length > MOST_CAPTION_CHARACTERS ? "…" : "";
    const heading = lengths.length > 0 ? "Possible: " : "";
    this.#caption.textContent = `${heading}${words.slice(0, MOST_CAPTION_CHARACTERS)}${cut}`;
    this.#possible = lengths;
    this.#undecided = undecided;
    const longest = Math.max(lengths.at(-1) ?? 0, undecided.at(-1) ?? 0);
    if (longest > 0) this.#reach = Math.ceil(longest * 1.1) + 2;
    this.#draw();
  }

  #draw(): void {
    const { steps } = this.#store.work.asking;
    const most = Math.max(this.#reach, steps);
    this.#slider.max = String(most);
    this.#slider.value = String(steps);
    this.#shorter.disabled = this.#neighbours.shorter === undefined;
    this.#longer.disabled = this.#neighbours.longer === undefined;

    const { clientWidth: width, clientHeight: height } = this.#strip;
    const context = blankCanvas(this.#strip, width, height);
    const colours = palette();
    const barWidth = Math.max(1.5, Math.min(6, width / most));
    const bars = (lengths: number[], share: number, colour: string): void => {
      context.fillStyle = colour;
      for (const length of lengths) {
        const x = (length / most) * width - barWidth / 2;
        context.fillRect(x, height * (1 - share), barWidth, height * share);
      }
    };
    bars(this.#undecided, 0.4, colours.faint);
    bars(this.#possible, 1, colours.legs[0] ?? colours.ink);
  }
}

function isWanted({ puzzle, asking }: Work): boolean {
  return !puzzle && needsSteps(asking);
}

function finishOf({ asking }: Work): Work["asking"]["finish"] {
  return asking.kind === "watch" ? "exit" : asking.finish;
}
