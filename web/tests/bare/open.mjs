// The bare page, and the command that its answers are compared with.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openPage, ROOT } from "../harness.mjs";

const WEB = join(ROOT, "web");
const PAGE = ".cache/bare.html";
const COMMAND = process.env.MAZEWISE ?? join(ROOT, "target/debug/mazewise");

const bundling = [".cache/bundle.js", "tests/bare/main.js", "tests/bare/index.html", PAGE];
execFileSync(process.execPath, bundling, { cwd: WEB });

export const BARE_PAGE = pathToFileURL(join(WEB, PAGE)).href;

export function openEngine(t) {
  return openPage(t, BARE_PAGE);
}

/** What the command prints. `words` are its arguments as a shell takes them. */
export function command(words, input = "") {
  const run = spawnSync("sh", ["-c", `"$0" ${words}`, COMMAND], { cwd: ROOT, input });
  if (![0, 1].includes(run.status)) throw new Error(`mazewise ${words}: ${run.stderr}`);
  return run.stdout.toString();
}

/** The bytes of the picture that the command writes with `--out`. */
export function commandPicture(words, extension, input) {
  const folder = mkdtempSync(join(tmpdir(), "mazewise-"));
  try {
    const path = join(folder, `picture.${extension}`);
    command(`${words} --out '${path}'`, input);
    return readFileSync(path);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function example(name) {
  return readFileSync(join(ROOT, "examples", name), "utf8");
}
