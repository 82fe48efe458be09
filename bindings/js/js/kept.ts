/**
 * Objects in a module's memory that nobody has to free.
 *
 * A finalizer would not do, since none runs during a loop that makes a router each turn. So when
 * there are too many, those not used lately are freed, and each is made again if it is needed.
 */

import type { Module } from "./module.js";

const MOST_CELLS = 2 ** 23;
const LEAST_CELLS_EACH = 2 ** 12;
/** So many are kept, however large. */
const LEAST_KEPT = 3;

interface Handle {
  free(): void;
}

interface Entry {
  handle: Handle;
  instance: object | undefined;
  cells: number;
  wasUsed: boolean;
  isFreed: boolean;
}

/** From the oldest to the newest. */
const entries = new Set<Entry>();
let allCells = 0;

export class Kept<Exports, Made extends Handle> {
  readonly #module: Module<Exports>;
  readonly #make: (exports: Exports) => [handle: Made, cells: number];
  readonly #legend: string | undefined;
  #entry: Entry;

  constructor(
    module: Module<Exports>,
    make: (exports: Exports) => [handle: Made, cells: number],
    legend?: string,
  ) {
    this.#module = module;
    this.#make = make;
    this.#legend = legend;
    this.#entry = this.#made();
  }

  use<Result>(work: (handle: Made) => Result): Result {
    if (this.#entry.isFreed || this.#entry.instance !== this.#module.instance) {
      this.#entry = this.#made();
    } else {
      this.#entry.wasUsed = true;
    }
    return this.#module.call(() => work(this.#entry.handle as Made));
  }

  #made(): Entry {
    const [handle, cells] = this.#module.call(this.#make, this.#legend);
    const { instance } = this.#module;
    const weight = Math.max(cells, LEAST_CELLS_EACH);
    makeRoom(weight);
    const entry = { handle, instance, cells: weight, wasUsed: false, isFreed: false };
    entries.add(entry);
    allCells += weight;
    return entry;
  }
}

function makeRoom(cells: number): void {
  for (const entry of entries) {
    if (allCells + cells <= MOST_CELLS || entries.size < LEAST_KEPT) return;
    entries.delete(entry);
    if (entry.wasUsed) {
      // It goes to the back, where this loop meets it once more.
      entry.wasUsed = false;
      entries.add(entry);
      continue;
    }
    allCells -= entry.cells;
    entry.isFreed = true;
    try {
      entry.handle.free();
    } catch {
      // Its instance crashed while using it, and goes with all its memory.
    }
  }
}
