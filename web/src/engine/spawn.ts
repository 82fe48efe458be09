/** Makes workers out of what the page itself holds, so that it works from a file. */

import source from "mazewise:worker";
import type { ToWorker } from "./messages.ts";

let address: string | undefined;
let module: object | undefined;

export function spawn(): Worker {
  address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.postMessage({ kind: "start", module } satisfies ToWorker);
  return worker;
}

/** Later workers start from what the first one compiled. */
export function share(compiled: object): void {
  module ??= compiled;
}
