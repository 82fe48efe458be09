// The packed archive, installed outside the checkout and used in each way that the manual promises.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const folder = mkdtempSync(join(tmpdir(), "mazewise-"));
const tool = (name) => resolve("node_modules/.bin", name);
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" });

const EXPECTED = "LLRRRR 4";
const script = (whole, router, report) => `
  import { parse } from "${whole}";
  import { Router } from "${router}";
  const router = new Router({ walls: [[0, 1, 0], [0, 0, 0]] });
  ${report}(parse("K.S.E").route().moves + " " + router.distance([0, 0], [0, 2]));`;
const named = (report) => script("mazewise", "mazewise/router", report);
const served = (report) =>
  script("/node_modules/mazewise/dist/index.js", "/node_modules/mazewise/dist/router.js", report);
const page = (code) => `<!doctype html><body><script type="module">${code}</script>`;
const SHOW = "document.title = ";

const server = createServer(({ url }, response) => {
  const path = join(folder, new URL(url, "http://localhost").pathname);
  if (!existsSync(path)) return response.writeHead(404).end();
  const type = path.endsWith(".html") ? "text/html" : "text/javascript";
  response.writeHead(200, { "content-type": type }).end(readFileSync(path));
});
let browser;

before(async () => {
  const files = {
    "package.json": '{ "type": "module" }',
    "main.js": named("console.log"),
    "shown.js": named(SHOW),
    "worker.js": served("postMessage"),
    "plain.html": page(served(SHOW)),
    "worker.html": page(
      `new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => ${SHOW}(data);`,
    ),
    "esbuild.html": '<!doctype html><body><script src="/bundle.js"></script>',
    "index.html": page('import "./shown.js";'),
    "typed.ts": `${named("void ")}
      const steps: number | undefined = parse("S.E").route({ anyOrder: true, timeLimit: 1 }).steps;
      // @ts-expect-error
      parse("S.E").route({ corners: "cut" });
      // @ts-expect-error
      const moves: number | undefined = parse("S.E").route().moves;`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  run("npm", "install", "--offline", "--no-audit", resolve(`dist/mazewise-${version}.tgz`));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const executablePath = run(
    "sh",
    "-c",
    'command -v "$0"',
    process.env.CHROMIUM ?? "chromium",
  ).trim();
  browser = await chromium.launch({ executablePath });
});

after(async () => {
  await browser?.close();
  server.close();
  rmSync(folder, { recursive: true });
});

async function assertShown(path) {
  const tab = await browser.newPage();
  await tab.goto(`http://127.0.0.1:${server.address().port}/${path}`);
  await tab.waitForFunction(() => document.title);
  assert.equal(await tab.title(), EXPECTED);
}

test("in Node", () => assert.equal(run(process.execPath, "main.js").trim(), EXPECTED));

test("in a browser with no bundler", () => assertShown("plain.html"));

test("in a worker", () => assertShown("worker.html"));

test("through esbuild", () => {
  run(tool("esbuild"), "shown.js", "--bundle", "--outfile=bundle.js", "--log-level=error");
  return assertShown("esbuild.html");
});

test("through Vite", () => {
  run(tool("vite"), "build", "--base=./", "--logLevel=error");
  return assertShown("dist/index.html");
});

test("its types take what is right, and refuse what is wrong", () => {
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"];
  assert.equal(run(tool("tsc"), ...flags, "typed.ts"), "");
});
