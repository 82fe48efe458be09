/** Runs one request after another on the WebAssembly module. */

import start, { configure, run } from "mazewise:glue";
import {
  DEFAULT_SECONDS,
  MOST_CELLS,
  MOST_FILE_BYTES,
  MOST_PIXELS,
  SEARCH_MEMORY_BYTES,
} from "./limits.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import type { Fault } from "./protocol.ts";

let started: Promise<WebAssembly.Memory> | undefined;
/** A trap does not say what caused it. */
let panicMessage: string | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

async function instantiate(module: WebAssembly.Module): Promise<WebAssembly.Memory> {
  const { memory } = await start({ module_or_path: module });
  const limits = {
    cells: MOST_CELLS,
    pixels: MOST_PIXELS,
    fileBytes: MOST_FILE_BYTES,
    memoryBytes: SEARCH_MEMORY_BYTES,
    seconds: DEFAULT_SECONDS,
  };
  configure(limits, (message) => {
    panicMessage = message;
  });
  return memory;
}

function isFault(thrown: unknown): thrown is Fault {
  return typeof thrown === "object" && thrown !== null && "places" in thrown;
}

/** Rust traps without a panic when it is refused memory. */
function causeOf(thrown: unknown): string {
  const isTrap = thrown instanceof WebAssembly.RuntimeError;
  return panicMessage ?? (isTrap ? "it ran out of memory" : String(thrown));
}

async function serve(operation: string, request: object): Promise<void> {
  const memory = await started;
  const memoryBytes = (): number => memory?.buffer.byteLength ?? 0;
  try {
    const value = run(operation, request, (progress) => send({ kind: "progress", progress }));
    send({ kind: "done", value, memoryBytes: memoryBytes() });
  } catch (thrown) {
    if (!isFault(thrown)) throw thrown;
    send({ kind: "failed", fault: thrown, memoryBytes: memoryBytes() });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    started = instantiate(data.module);
  } else {
    serve(data.operation, data.request).catch((thrown: unknown) =>
      send({ kind: "crashed", cause: causeOf(thrown) }),
    );
  }
});
