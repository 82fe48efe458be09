/** Makes bindings/js/dist from the two modules in the cache and the TypeScript. Run it from the root. */

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { deflateRawSync, gzipSync } from "node:zlib";
import zopfli from "@gfx/zopfli";
import { build, transform } from "esbuild";
import { notices } from "./licences.js";

const CACHE = "bindings/js/.cache";
const GENERATED = "bindings/js/js/generated";
const DIST = "bindings/js/dist";

const MOST_ROUTER_BYTES = 150_000;
/** Chrome compiles no more without a promise, outside a worker. */
const MOST_MODULE_BYTES = 8 * 2 ** 20;

/** The glue keeps its instance in variables of its own, so each start runs it afresh. */
async function script(name: string): Promise<string> {
  const wasm = readFileSync(`${CACHE}/${name}/mazewise_bg.wasm`);
  if (wasm.length >= MOST_MODULE_BYTES) throw new Error(`${name} has ${wasm.length} bytes`);
  const glue = readFileSync(`${CACHE}/${name}/mazewise.js`, "utf8").replace(
    /, __wbg_init as default/,
    "",
  );
  const { code } = await transform(glue, { format: "iife", globalName: "glue", treeShaking: true });
  // Zopfli saves a twenty-fifth, and would take minutes over the large module.
  const deflated =
    name === "router" ? await zopfli.deflateAsync(wasm, {}) : deflateRawSync(wasm, { level: 9 });
  const packed = Buffer.from(deflated).toString("base64");
  return `export default {
    packed: "${packed}",
    start(module) {
      ${code}
      return { exports: glue, memory: glue.initSync({ module }).memory };
    },
  };`;
}

/** The types that Rust wrote, and those of `script`. */
function declarations(): string {
  const written = readFileSync(`${CACHE}/solver/mazewise.d.ts`, "utf8");
  const types = written
    .slice(0, written.indexOf("export type InitInput"))
    .replaceAll(/^.*\[Symbol\.dispose\].*\n/gm, "")
    // A flattened enum is a union, which no interface can extend.
    .replaceAll(
      /^export interface (\w+) extends (.*) \{/gm,
      (_, name: string, bases: string) =>
        `export type ${name} = ${bases.replaceAll(",", " &")} & {`,
    );
  const exports = ["AnswerHandle", "RouterHandle", "configure", "run"];
  return `${types}${generated(exports.map((name) => `${name}: typeof ${name}`).join("; "))}`;
}

function generated(exports: string): string {
  return `declare const generated: import("../module.js").Generated<{ ${exports} }>;
export default generated;\n`;
}

mkdirSync(GENERATED, { recursive: true });
for (const name of ["solver", "router"])
  writeFileSync(`${GENERATED}/${name}.js`, await script(name));
writeFileSync(`${GENERATED}/solver.d.ts`, declarations());
writeFileSync(
  `${GENERATED}/router.d.ts`,
  generated('RouterHandle: typeof import("./solver.js").RouterHandle'),
);

rmSync(DIST, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["bindings/js/js/index.ts", "bindings/js/js/router.ts"],
  bundle: true,
  splitting: true,
  minify: true,
  keepNames: true,
  format: "esm",
  target: "es2022",
  outdir: DIST,
  metafile: true,
});
execFileSync("npx", ["tsc", "--project", "bindings/js"], { stdio: "inherit" });
cpSync(`${GENERATED}/solver.d.ts`, `${DIST}/generated/solver.d.ts`);
writeFileSync(`${DIST}/NOTICES`, notices(readFileSync(`${CACHE}/solver.jsonl`, "utf8")));

const ofRouter = Object.keys(metafile.outputs).filter((file) => !file.endsWith("index.js"));
const bytes = ofRouter.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
if (bytes > MOST_ROUTER_BYTES) throw new Error(`mazewise/router has ${bytes} bytes gzipped`);
console.log(`wrote ${DIST}; mazewise/router has ${bytes} bytes gzipped`);
