/** Runs one request after another. */

import { compiled, configure, MazeError, memoryBytes } from "mazewise";
import { MOST_CELLS, MOST_FILE_BYTES, MOST_PIXELS } from "./limits.ts";
import type { FromWorker, ToWorker } from "./messages.ts";
import { perform } from "./operations.ts";

let owesModule = false;

function send(message: FromWorker): void {
  postMessage(message);
}

function serve({ operation, request }: Extract<ToWorker, { kind: "run" }>): FromWorker {
  try {
    const value = perform(operation, request, (progress) => send({ kind: "progress", progress }));
    return { kind: "done", value, memoryBytes: memoryBytes() };
  } catch (thrown) {
    if (!(thrown instanceof MazeError)) return { kind: "crashed", cause: String(thrown) };
    return { kind: "failed", fault: thrown.fault, memoryBytes: memoryBytes() };
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") {
    const limits = { cells: MOST_CELLS, pixels: MOST_PIXELS, fileBytes: MOST_FILE_BYTES };
    configure({ ...limits, countFrom: 1, module: data.module });
    owesModule = !data.module;
    return;
  }
  const outcome = serve(data);
  if (owesModule && outcome.kind !== "crashed") send({ kind: "compiled", module: compiled() });
  owesModule = false;
  send(outcome);
});
