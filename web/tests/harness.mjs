// What the browser tests share: headless Chromium, and pages that are watched for faults.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PLAYGROUND = new URL("../dist/index.html", import.meta.url).href;

let launched;
after(async () => (await launched)?.close());

function browser() {
  const name = process.env.CHROMIUM ?? "chromium";
  launched ??= chromium.launch({
    executablePath: execFileSync("sh", ["-c", 'command -v "$0"', name]).toString().trim(),
  });
  return launched;
}

/**
 * Opens `address` in a fresh profile with Playwright's context `options`. The test `t` fails at its
 * end if the page logged an error, threw, or asked the network for anything.
 */
export async function openPage(t, address = PLAYGROUND, options = {}) {
  const context = await (await browser()).newContext(options);
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => {
    const isOwn = /^(blob|data|about):/.test(request.url());
    const isPage = request.isNavigationRequest() && request.url().startsWith("file:");
    if (!isOwn && !isPage) faults.push(`a request for ${request.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(address);
  return page;
}
