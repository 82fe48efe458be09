// What a visitor does on the playground. Every wait is for a condition.

import { readFileSync } from "node:fs";
import { IS_FIREFOX, openPage, PLAYGROUND, ROOT } from "./harness.mjs";

/** One way out, of 4 steps along the top; and one of 8 if that is blocked. */
export const RING = "S...E\n.###.\n.....\n";

export const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

export const example = (name) => readFileSync(`${ROOT}/examples/${name}`);

export async function visit(t, options = {}, fragment = "") {
  const page = await openPage(t, PLAYGROUND + fragment, options);
  await answers(page, /./);
  return page;
}

export async function visitWith(t, text, options = {}) {
  const page = await visit(t, options);
  await paste(page, text);
  await titled(page, "Pasted text");
  return page;
}

export const titled = (page, title) =>
  page.waitForFunction((wanted) => document.getElementById("title").value === wanted, title);

/** Waits for a current answer whose first line has `text`. */
export const answers = (page, text) =>
  page.locator('#answer[aria-busy="false"] #gist', { hasText: text }).waitFor();

export const notified = (page, text) => page.locator(".notice", { hasText: text }).waitFor();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const pick = (page, name) => page.getByRole("radio", { name, exact: true }).check();

/** In Firefox, Playwright's `fill` would add to the number that is there. */
export async function setNumber(field, digits) {
  if (IS_FIREFOX) await field.evaluate((input) => (input.value = ""));
  await field.fill(digits);
}

export const paste = (page, text) =>
  page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    // Firefox gives a paste that a script has made no data of its own.
    const event = Object.assign(new Event("paste", { bubbles: true, cancelable: true }), {
      clipboardData,
    });
    const { activeElement } = document;
    (activeElement.matches(":read-write") ? document.body : activeElement).dispatchEvent(event);
  }, text);

export const chooseFile = (page, name, buffer) =>
  page.setInputFiles("#chooser", { name, mimeType: "application/octet-stream", buffer });

export async function openExample(page, title) {
  await press(page, "Gallery");
  await page.locator("#examples b").getByText(title, { exact: true }).click();
  await titled(page, title);
}

export async function keys(page, ...names) {
  await page.focus("#board");
  for (const name of names) await page.keyboard.press(name);
}

export const saved = (page) => page.locator("#saved", { hasText: /^(Saved|Example)$/ }).waitFor();

export async function reload(page) {
  await saved(page);
  await page.reload();
}

export async function savedTitles(page) {
  await press(page, "Gallery");
  await page.locator("#gallery[open]").waitFor();
  return page.locator("#saved-list button:first-child").allTextContents();
}

/** Each of `fingers` is a list of the points that it goes through. */
export async function touch(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const send = (type, points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  const firsts = fingers.map((points) => points[0]);
  for (let count = 1; count <= fingers.length; count++)
    await send("touchStart", firsts.slice(0, count));
  await send(
    "touchMove",
    fingers.map((points) => points.at(-1)),
  );
  await send("touchEnd", []);
}

export const isInSight = (locator) =>
  locator.evaluate((target) => {
    const { left, top, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });

/** Where a cell, counted from 1, is on the screen while the whole board is in view. */
export async function spot(page, row, column) {
  const [rows, columns] = (await page.textContent("#show-resize")).split("×").map(Number);
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  const margins = Math.min(width, height) * 0.05;
  const side = Math.min((width - margins) / columns, (height - margins) / rows, 104);
  return {
    x: x + width / 2 + (column - 0.5 - columns / 2) * side,
    y: y + height / 2 + (row - 0.5 - rows / 2) * side,
  };
}

/** Presses on the first of `cells` and lets go on the last. */
export async function stroke(page, ...cells) {
  for (const [index, cell] of cells.entries()) {
    const { x, y } = await spot(page, ...cell);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Waits until the board has `colour`, give or take a rounding, in the middle of a cell. */
export async function painted(page, row, column, colour) {
  await page.waitForFunction(
    ({ x, y, wanted }) => {
      const canvas = document.getElementById("board");
      const { left, top } = canvas.getBoundingClientRect();
      const { data } = canvas.getContext("2d").getImageData(x - left, y - top, 1, 1);
      return wanted.every((part, index) => Math.abs(part - data[index]) <= 3);
    },
    { ...(await spot(page, row, column)), wanted: colour },
  );
}

/** Waits until something is drawn on the first canvas that `selector` finds. */
export const hasPicture = (page, selector) =>
  page.waitForFunction((wanted) => {
    const canvas = document.querySelector(wanted);
    return canvas
      ?.getContext("2d")
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.some(Boolean);
  }, selector);

/** The value of a field of the Share dialog. */
export async function shared(page, id) {
  await press(page, "Share");
  await page.waitForFunction((name) => document.getElementById(name).value !== "", id);
  const value = await page.inputValue(`#${id}`);
  await page.keyboard.press("Escape");
  return value;
}

export async function downloaded(page, button) {
  if (IS_FIREFOX) return offeredForDownload(page, button);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Playwright hears of no download in Firefox, so the file is taken from the link to it. */
async function offeredForDownload(page, button) {
  await page.evaluate(() => {
    globalThis.offered = undefined;
    globalThis.addressOf ??= URL.createObjectURL;
    let last;
    URL.createObjectURL = (blob) => {
      last = blob;
      return globalThis.addressOf(blob);
    };
    HTMLAnchorElement.prototype.click = async function () {
      globalThis.offered = { name: this.download, bytes: [...(await last.bytes())] };
    };
  });
  await press(page, button);
  const { name, bytes } = await (await page.waitForFunction(() => globalThis.offered)).jsonValue();
  return { name, bytes: Buffer.from(bytes) };
}
