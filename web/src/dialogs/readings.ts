/** The readings of a file, each with a picture of the maze that it gives. */

import { Engine } from "../engine/client.ts";
import type { Hints, Offer } from "../engine/protocol.ts";
import { button, element, fill, find, prose } from "../ui/dom.ts";
import { drawWhole } from "../view/thumbnail.ts";
import { type Opening, readWork } from "../work/load.ts";
import type { Work } from "../work/work.ts";

export class Readings {
  readonly #engine = new Engine();
  readonly #holder = find("div", "readings");

  clear(): void {
    this.#engine.cancel();
    fill(this.#holder);
  }

  /** The one reading that the present hints give. */
  show(work: Work, choose: () => void): void {
    this.clear();
    const { rows, columns } = work.board;
    drawWhole(this.#add(`${rows} rows of ${columns} cells`, choose), work);
  }

  /** Those that the refusal of `refused` offers, the likeliest first. */
  async offer(refused: Opening, offers: Offer[], choose: (hints: Hints) => void): Promise<void> {
    this.clear();
    const cards = offers.map((offer) => {
      const hints = following(refused.source.hints, offer);
      return { hints, canvas: this.#add(offer.gist, () => choose(hints)) };
    });
    for (const { hints, canvas } of cards) {
      const source = { ...refused.source, hints };
      const outcome = await readWork(this.#engine, { ...refused, source });
      if (outcome.state === "done") drawWhole(canvas, outcome.value);
      else if (outcome.state !== "failed") return;
    }
  }

  #add(gist: string, choose: () => void): HTMLCanvasElement {
    const canvas = element("canvas", { ariaHidden: "true" });
    const card = button("", choose);
    fill(card, canvas, element("small", {}, ...prose(gist)));
    this.#holder.append(card);
    return canvas;
  }
}

function following(refused: Hints, { symbols, hints }: Offer): Hints {
  const entries = symbols.map(({ symbol, meaning }) => `${symbol}=${meaning}`);
  return { ...refused, ...hints, legend: [refused.legend ?? "", ...entries].join(" ").trim() };
}
