/** The slider for T, over a strip that shows which lengths are possible. */

import { Engine } from "../engine/client.ts";
import type { Answer, Report } from "../engine/protocol.ts";
import { blankCanvas, button, find } from "../ui/dom.ts";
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
  /** The end of the slider. A larger T is typed, and leaves the slider there. */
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
      this.#showSteps();
    });
  }

  cancel(): void {
    this.#engine.cancel();
  }

  get #neighbours(): { shorter: number | undefined; longer: number | undefined } {
    const { steps } = this.#store.work.asking;
    const at = firstFrom(this.#possible, steps);
    const next = this.#possible[at] === steps ? at + 1 : at;
    return { shorter: this.#possible[at - 1], longer: this.#possible[next] };
  }

  #choose(steps: number | undefined): void {
    if (steps !== undefined) this.#store.amend(withAsking(this.#store.work, { steps }));
  }

  async #ask(work: Work): Promise<void> {
    this.#possible = [];
    this.#undecided = [];
    this.#reach = floorCount(work.board);
    this.#caption.textContent = "Finding the possible lengths…";
    this.#draw();
    const outcome = await this.#engine.run("ask", {
      maze: mazeOf(work.board),
      question: { kind: "lengths", finish: finishOf(work) },
      seconds: work.asking.seconds,
    });
    if (outcome.state === "superseded") return;
    this.#caption.textContent = "";
    if (outcome.state === "done") this.#take(outcome.value);
    const again = (): void => void this.#ask(this.#store.work);
    if (outcome.state === "cancelled") this.#caption.append(button("Find the lengths", again));
  }

  #take(answer: Answer): void {
    if (answer.status === "none") {
      this.#caption.textContent = "No length is possible.";
      return;
    }
    const { lengths = [], undecided = [] }: Report = JSON.parse(answer.json);
    const words = answer.words.trim();
    const cut = words.length > MOST_CAPTION_CHARACTERS ? "…" : "";
    const heading = lengths.length > 0 ? "Possible: " : "";
    this.#caption.textContent = `${heading}${words.slice(0, MOST_CAPTION_CHARACTERS)}${cut}`;
    this.#possible = lengths;
    this.#undecided = undecided;
    const longest = Math.max(lengths.at(-1) ?? 0, undecided.at(-1) ?? 0);
    if (longest > 0) this.#reach = Math.ceil(longest * 1.1) + 2;
    this.#draw();
  }

  #showSteps(): void {
    this.#slider.max = String(this.#reach);
    this.#slider.value = String(this.#store.work.asking.steps);
    const { shorter, longer } = this.#neighbours;
    this.#shorter.disabled = shorter === undefined;
    this.#longer.disabled = longer === undefined;
  }

  #draw(): void {
    this.#showSteps();
    const { clientWidth: width, clientHeight: height } = this.#strip;
    const context = blankCanvas(this.#strip, width, height);
    const colours = palette();
    const apart = width / this.#reach;
    const barWidth = Math.max(1.5, Math.min(6, apart));
    const bars = (lengths: number[], share: number, colour: string): void => {
      context.fillStyle = colour;
      // There may be half a million, of which one in each pixel will do.
      for (
        let length = lengths[0];
        length !== undefined;
        length = lengths[firstFrom(lengths, length + 1 / apart)]
      ) {
        context.fillRect(
          length * apart - barWidth / 2,
          height * (1 - share),
          barWidth,
          height * share,
        );
      }
    };
    bars(this.#undecided, 0.4, colours.faint);
    bars(this.#possible, 1, colours.legs[0] ?? colours.ink);
  }
}

/** The index of the first of the rising `lengths` that is `least` or more. */
function firstFrom(lengths: number[], least: number): number {
  let [low, high] = [0, lengths.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lengths[middle] ?? least) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

function isWanted({ puzzle, asking }: Work): boolean {
  return !puzzle && needsSteps(asking);
}

function finishOf({ asking }: Work): Work["asking"]["finish"] {
  return asking.kind === "watch" ? "exit" : asking.finish;
}
