// What the browser tests share: a headless browser, and pages that are watched for faults.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PLAYGROUND = new URL("../dist/index.html", import.meta.url).href;

let launched;
after(async () => (await launched)?.close());

/** With `FIREFOX` set to its program, the tests run in that and not in Chromium. */
export const IS_FIREFOX = Boolean(process.env.FIREFOX);

/** For a test that drives touches or a worker, which Playwright can do only in Chromium. */
export const ONLY_CHROMIUM = { skip: IS_FIREFOX };

function browser() {
  const name = process.env.FIREFOX || process.env.CHROMIUM || "chromium";
  const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', name]).toString().trim();
  // This channel drives an ordinary Firefox, by WebDriver BiDi. Playwright 1.65 and later send
  // it a command that Firefox ESR does not know.
  launched ??= IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath })
    : chromium.launch({ executablePath });
  return launched;
}

/** Firefox cannot emulate a phone, and so only gets its size. */
function withoutEmulation({ isMobile: _, hasTouch: __, ...options }) {
  return options;
}

/**
 * Opens `address` in a fresh profile with Playwright's context `options`. The test `t` fails at its
 * end if the page logged an error, threw, or asked the network for anything.
 */
export async function openPage(t, address = PLAYGROUND, options = {}) {
  const context = await (await browser()).newContext(
    IS_FIREFOX ? withoutEmulation(options) : options,
  );
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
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
