/**
 * The page's way to the solvers.
 *
 *     const outcome = await engine.run("ask", { maze, question: { kind: "route" } });
 *     if (outcome.state === "done") show(outcome.value);
 *
 * An `Engine` is one worker, and its latest request wins: an earlier one ends as "superseded" at
 * once, and tells of no more progress. Jobs that must not displace each other, such as the answer
 * and an export, take an `Engine` each. They share the compiled module.
 */

import type { FromWorker, ToWorker } from "./messages.ts";
import type { Operation, Outcome, Progress, Reply, Request } from "./protocol.ts";
import { plainFault } from "./protocol.ts";
import { share, spawn } from "./spawn.ts";

/** An unwanted job may run until it is this old, since most end before a new worker could start. */
const GRACE_MS = 100;
/** WebAssembly never gives memory back, so a worker that has grown to this is replaced. */
const MOST_IDLE_BYTES = 256 * 2 ** 20;

interface Job {
  message: ToWorker;
  settle: (outcome: Outcome<unknown>) => void;
  onProgress: ((progress: Progress) => void) | undefined;
}

export class Engine {
  #worker: Worker | undefined;
  /** The one job whose outcome is still awaited. It is running, or next. */
  #wanted: Job | undefined;
  #running: { job: Job; since: number } | undefined;
  #eviction: ReturnType<typeof setTimeout> | undefined;

  /**
   * Never rejects. The request is copied before this returns, so its maze may be edited at once.
   */
  run<Name extends Operation>(
    operation: Name,
    request: Request<Name>,
    onProgress?: (progress: Progress) => void,
  ): Promise<Outcome<Reply<Name>>> {
    this.#settle({ state: "superseded" });
    return new Promise((resolve) => {
      const job: Job = {
        message: { kind: "run", operation, request },
        settle: resolve as Job["settle"],
        onProgress,
      };
      this.#wanted = job;
      this.#advance();
      if (this.#running?.job !== job) job.message = structuredClone(job.message);
    });
  }

  /** Ends the request under way, if there is one, as "cancelled". */
  cancel(): void {
    this.#settle({ state: "cancelled" });
    this.#advance();
  }

  /** Whether a request awaits its outcome. */
  get isBusy(): boolean {
    return this.#wanted !== undefined;
  }

  #settle(outcome: Outcome<unknown>): void {
    this.#wanted?.settle(outcome);
    this.#wanted = undefined;
  }

  /** Starts the wanted job, or sees to it that it can start soon. */
  #advance(): void {
    if (this.#running) {
      if (this.#running.job === this.#wanted) return;
      const graceLeft = this.#running.since + GRACE_MS - performance.now();
      this.#eviction ??= setTimeout(() => this.#finish({ keepsWorker: false }), graceLeft);
    } else if (this.#wanted) {
      this.#start(this.#wanted);
    }
  }

  #start(job: Job): void {
    try {
      this.#worker ??= this.#listenTo(spawn());
    } catch (error) {
      this.#settle(failure(`the solver could not start: ${error}`));
      return;
    }
    this.#worker.postMessage(job.message);
    this.#running = { job, since: performance.now() };
  }

  #listenTo(worker: Worker): Worker {
    const receive = (message: FromWorker): void => {
      // A worker that was replaced may still have messages on their way.
      if (worker === this.#worker) this.#receive(message);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
    worker.onmessageerror = () => receive({ kind: "crashed", cause: "its reply is too large" });
    worker.onerror = (event) => {
      event.preventDefault();
      receive({ kind: "crashed", cause: event.message || "this browser refused it a worker" });
    };
    return worker;
  }

  #receive(message: FromWorker): void {
    if (message.kind === "compiled") {
      share(message.module);
      return;
    }
    const isWanted = this.#running?.job === this.#wanted;
    if (message.kind === "progress") {
      if (isWanted) this.#wanted?.onProgress?.(message.progress);
      return;
    }
    if (isWanted) this.#settle(outcomeOf(message));
    this.#finish({
      keepsWorker: message.kind !== "crashed" && message.memoryBytes < MOST_IDLE_BYTES,
    });
  }

  #finish({ keepsWorker }: { keepsWorker: boolean }): void {
    clearTimeout(this.#eviction);
    this.#eviction = undefined;
    this.#running = undefined;
    if (!keepsWorker) {
      this.#worker?.terminate();
      this.#worker = undefined;
    }
    this.#advance();
  }
}

function outcomeOf(
  message: Exclude<FromWorker, { kind: "progress" | "compiled" }>,
): Outcome<unknown> {
  switch (message.kind) {
    case "done":
      return { state: "done", value: message.value };
    case "failed":
      return { state: "failed", fault: message.fault };
    case "crashed":
      return failure(`the solver stopped: ${message.cause}`);
  }
}

function failure(message: string): Outcome<never> {
  return { state: "failed", fault: plainFault(message) };
}
