/** The present work, with its own past for Undo and its own future for Redo. */

import type { Work } from "./work.ts";

const MOST_STEPS = 500;
const MOST_BYTES = 256 * 2 ** 20;

/** `before` is `null` the first time. */
type Listener = (work: Work, before: Work | null) => void;

export class Store {
  #work: Work;
  #past: Work[] = [];
  #future: Work[] = [];
  /** How things stood before the last commit. */
  #retracted: [Work, Work[], Work[]] | undefined;
  #listeners: Listener[] = [];

  constructor(work: Work) {
    this.#work = work;
  }

  get work(): Work {
    return this.#work;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: Listener): void {
    this.#listeners.push(listener);
    listener(this.#work, null);
  }

  /** Another work. Undo must not reach the last one, whose saved copy would go back with it. */
  open(work: Work): void {
    this.#past = [];
    this.#future = [];
    this.amend(work);
  }

  /** A change that Undo takes back. If it makes a new work, Undo takes back only the board. */
  commit(work: Work): void {
    const before = this.#work;
    this.#retracted = [before, this.#past, this.#future];
    this.#past =
      work.id === before.id ? [...this.#past, before] : [{ ...work, board: before.board }];
    this.#future = [];
    this.#forgetOldest();
    this.amend(work);
  }

  /** A change that is part of the last, as is the rest of a stroke. */
  amend(work: Work): void {
    const before = this.#work;
    this.#work = work;
    for (const listener of this.#listeners) listener(work, before);
  }

  /** Takes back the last commit, as if it had not been. */
  retract(): void {
    if (!this.#retracted) return;
    const [work, past, future] = this.#retracted;
    this.#past = past;
    this.#future = future;
    this.amend(work);
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Work[], to: Work[]): void {
    const target = from.pop();
    if (!target) return;
    to.push(this.#work);
    // Undoing a stroke should not also change the question or the title.
    const { asking, title, isOwn } = this.#work;
    this.amend({ ...target, asking, title, isOwn });
  }

  #forgetOldest(): void {
    const counted = new Set<ArrayBufferView>();
    let bytes = 0;
    const tooOld = this.#past.findLastIndex(({ board, file }) => {
      const { walls, thinWalls, costs } = board;
      for (const part of [walls, thinWalls, costs, file?.source.bytes, file?.backdrop?.pixels]) {
        if (!part || counted.has(part)) continue;
        counted.add(part);
        bytes += part.byteLength;
      }
      return bytes > MOST_BYTES;
    });
    const steps = this.#past.length;
    this.#past.splice(0, Math.min(Math.max(tooOld + 1, steps - MOST_STEPS), steps - 1));
  }
}
