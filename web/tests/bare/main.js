// A page with nothing but the engine, for its tests.

import { Engine } from "../../src/engine/client.ts";

const engine = new Engine();

/** The reply, or an error if there is none. */
async function reply(operation, request) {
  const outcome = await engine.run(operation, request);
  if (outcome.state !== "done") throw new Error(`${operation}: ${JSON.stringify(outcome)}`);
  return outcome.value;
}

/** `file` is text, or a list of bytes. */
function source(file, hints) {
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : new Uint8Array(file);
  return { bytes, hints };
}

async function mazeOf(file, hints) {
  return (await reply("read", source(file, hints))).maze;
}

/** A maze whose longest path cannot be proved in any time that a test has. */
async function endlessJob() {
  const recipe = { kind: "random", rows: 400, columns: 400, wallPercent: 30, seed: 1 };
  return { maze: await reply("generate", recipe), question: { kind: "longest" }, seconds: 600 };
}

Object.assign(globalThis, { Engine, engine, reply, source, mazeOf, endlessJob });
