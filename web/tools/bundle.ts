/**
 * Joins a script, its styles and the worker, which holds the package, into one HTML file.
 *
 * Usage, from the folder web: bundle.js SCRIPT HTML OUT
 */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";

const MOST_PAGE_BYTES = 5_000_000;
const NOTICES = "../bindings/js/dist/NOTICES";

/** No source is an address. The replay's frame inherits this, and has an inline script of its own. */
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const COMMON = {
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  outdir: "out",
  write: false,
} satisfies BuildOptions;

/** Makes each of `texts` a module `mazewise:NAME`. */
function supply(texts: Record<string, string>): Plugin {
  return {
    name: "supply",
    setup(bundler) {
      bundler.onResolve({ filter: /^mazewise:/ }, ({ path }) => ({ path, namespace: "supplied" }));
      bundler.onLoad({ filter: /./, namespace: "supplied" }, ({ path }) => ({
        contents: texts[path.slice("mazewise:".length)],
        loader: "text",
      }));
    },
  };
}

async function bundleWorker(): Promise<string> {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: ["src/engine/worker.ts"],
  });
  return outputFiles.map((file) => file.text).join("");
}

async function bundlePage(entry: string, html: string): Promise<string> {
  const licences = readFileSync(NOTICES, "utf8");
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: [entry],
    loader: { ".txt": "text", ".csv": "text", ".svg": "text", ".png": "binary" },
    plugins: [supply({ worker: await bundleWorker(), licences })],
  });
  const output = (extension: string): string =>
    outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  // Inside a script, `<!--` changes how the HTML parser looks for the end.
  const script = output(".js").replaceAll("<!--", "\\x3c!--");
  const notices = `<!--\n${licences.replaceAll(/--!?>/g, "- ->")}\n-->\n`;

  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  let page = insertBefore(html, "</body>", `<script>${script}</script>\n${notices}`);
  page = insertBefore(page, "</head>", `<style>${output(".css")}</style>\n`);
  return insertBefore(page, "<title>", `${policy}\n`);
}

function insertBefore(html: string, tag: string, addition: string): string {
  const at = html.indexOf(tag);
  if (at < 0) throw new Error(`the page has no ${tag}`);
  return html.slice(0, at) + addition + html.slice(at);
}

const [entry, template, out] = process.argv.slice(2);
if (!entry || !template || !out) throw new Error("usage: bundle.js SCRIPT HTML OUT");
const page = await bundlePage(entry, readFileSync(template, "utf8"));
const bytes = Buffer.byteLength(page);
if (bytes >= MOST_PAGE_BYTES) {
  throw new Error(`the page has ${bytes} bytes, and must have fewer than ${MOST_PAGE_BYTES}`);
}
mkdirSync(dirname(out), { recursive: true });
writeFileSync(out, page);
console.log(`wrote web/${out}, ${(bytes / 1e6).toFixed(2)} MB`);
