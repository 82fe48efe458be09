/**
 * A WebAssembly module that starts when it is first needed, and again after a crash.
 *
 * Its bytes are in the JavaScript, so there is nothing to fetch or to await, and no bundler needs
 * to be told of a file.
 */

import { inflateSync } from "fflate";
import { MazeError } from "./error.js";
import type { Fault } from "./types.js";

/** What the build makes of the Rust code. */
export interface Generated<Exports> {
  /** The module, deflated and in base64. */
  packed: string;
  start(module: object): { exports: Exports; memory: { buffer: { byteLength: number } } };
}

export class Module<Exports> {
  compiled: object | undefined;
  /** A trap does not say what caused it. */
  lastPanic: string | undefined;
  readonly #generated: Generated<Exports>;
  readonly #onStart: (exports: Exports) => void;
  #instance: ReturnType<Generated<Exports>["start"]> | undefined;

  constructor(generated: Generated<Exports>, onStart: (exports: Exports) => void = () => {}) {
    this.#generated = generated;
    this.#onStart = onStart;
  }

  /** What was made by an earlier instance is of no use with another. */
  get instance(): object | undefined {
    return this.#instance;
  }

  get memoryBytes(): number {
    return this.#instance?.memory.buffer.byteLength ?? 0;
  }

  compile(): object {
    this.compiled ??= new WebAssembly.Module(inflateSync(decoded(this.#generated.packed)));
    return this.compiled;
  }

  /** `legend` is for the remedies of a fault. */
  call<Result>(work: (exports: Exports) => Result, legend?: string): Result {
    const isNew = !this.#instance;
    this.#instance ??= this.#generated.start(this.compile());
    try {
      if (isNew) this.#onStart(this.#instance.exports);
      return work(this.#instance.exports);
    } catch (thrown) {
      if (isFault(thrown)) throw new MazeError(thrown, legend);
      // Rust was cut off in the middle, so its memory is not to be trusted.
      this.#instance = undefined;
      // It traps without a panic when it is refused memory.
      const isTrap = thrown instanceof WebAssembly.RuntimeError;
      const cause = this.lastPanic ?? (isTrap ? "it ran out of memory" : String(thrown));
      this.lastPanic = undefined;
      throw new MazeError(`the solver stopped: ${cause}`);
    }
  }
}

function isFault(thrown: unknown): thrown is Fault | string {
  return typeof thrown === "string" || (thrown instanceof Object && "places" in thrown);
}

function decoded(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
