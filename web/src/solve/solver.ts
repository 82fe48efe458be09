/** Keeps the answer in step with the work. */

import { Engine } from "../engine/client.ts";
import type { Fault, Progress } from "../engine/protocol.ts";
import type { Store } from "../work/store.ts";
import type { Work } from "../work/work.ts";
import { asksTheSame, type Result, solve } from "./result.ts";

/** For so long the last answer stays, faded, so that quick strokes do not make the page blink. */
const LINGER_MS = 200;

export interface Solving {
  /** `null` while the engine works and there is nothing to show. */
  result: Result | null;
  /** The result is from before the last change, and a new one is on its way. */
  isStale: boolean;
  progress: Progress;
  /** When the engine was asked, by `performance.now`. */
  since: number;
}

export class Solver {
  readonly #engine = new Engine();
  readonly #store: Store;
  readonly #listeners: ((state: Solving) => void)[] = [];
  #state: Solving = { result: null, isStale: false, progress: {}, since: 0 };
  #lingering: ReturnType<typeof setTimeout> | undefined;
  #asked = 0;
  #isRefusing = false;

  constructor(store: Store) {
    this.#store = store;
    store.watch((work, before) => {
      if (!before || !asksTheSame(work, before)) void this.#ask(before);
    });
  }

  get state(): Solving {
    return this.#state;
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: (state: Solving) => void): void {
    this.#listeners.push(listener);
    listener(this.#state);
  }

  /** Keeps the best that the search has found. */
  cancel(): void {
    this.#engine.cancel();
  }

  /** Shows `fault` in place of an answer to a question that cannot be put, until `resume`. */
  refuse(fault: Fault): void {
    this.#asked++;
    this.#engine.cancel();
    this.#isRefusing = true;
    this.#show({ kind: "refused", fault });
  }

  resume(): void {
    if (this.#isRefusing) this.retry();
  }

  retry(): void {
    void this.#ask(null);
  }

  async #ask(before: Work | null): Promise<void> {
    const { work } = this.#store;
    const turn = ++this.#asked;
    this.#isRefusing = false;
    const result = before && isSamePlace(work, before) ? this.#state.result : null;
    this.#update({ result, isStale: result !== null, progress: {}, since: performance.now() });
    this.#lingering ??= setTimeout(() => this.#show(null), LINGER_MS);

    let ifCancelled: Result = { kind: "cancelled" };
    const outcome = await solve(this.#engine, work, ({ answer, ...progress }) => {
      if (answer) ifCancelled = { kind: "maze", answer };
      this.#update({ progress });
    });
    if (turn !== this.#asked) return;
    if (outcome.state === "done") this.#show(outcome.value);
    if (outcome.state === "failed") this.#show({ kind: "fault", fault: outcome.fault });
    if (outcome.state === "cancelled") this.#show(ifCancelled);
  }

  #show(result: Result | null): void {
    clearTimeout(this.#lingering);
    this.#lingering = undefined;
    this.#update({ result, isStale: false });
  }

  #update(change: Partial<Solving>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener(this.#state);
  }
}

function isSamePlace(work: Work, before: Work): boolean {
  return (
    work.id === before.id &&
    work.asking.kind === before.asking.kind &&
    work.board.rows === before.board.rows &&
    work.board.columns === before.board.columns
  );
}
