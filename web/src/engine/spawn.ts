/** Makes workers out of what the page itself holds, so that it works from a file. */

import packed from "mazewise:wasm";
import source from "mazewise:worker";
import type { ToWorker } from "./messages.ts";

export type Spawn = () => Worker;

let prepared: Promise<Spawn> | undefined;

/** The module is compiled once, however many workers are made. */
export function prepare(): Promise<Spawn> {
  prepared ??= compile().then((module) => {
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    return () => {
      const worker = new Worker(address);
      worker.postMessage({ kind: "start", module } satisfies ToWorker);
      return worker;
    };
  });
  return prepared;
}

async function compile(): Promise<WebAssembly.Module> {
  const binary = atob(packed);
  const gzipped = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    gzipped[index] = binary.charCodeAt(index);
  }
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}
