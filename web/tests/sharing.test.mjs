import assert from "node:assert/strict";
import { test } from "node:test";
import { command } from "./bare/open.mjs";
import { IS_FIREFOX } from "./harness.mjs";
import * as visitor from "./visitor.mjs";

const { answers, openExample, pick, press, RING, visit, visitWith } = visitor;

/** What the command that Share shows prints for the text that Share gives. */
async function sharedAnswer(page) {
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => (globalThis.copied = text);
  });
  await press(page, "Share");
  const [, name, flags] = /^mazewise (.+?) \S+\.txt(.*)$/.exec(await page.textContent("#command"));
  await page.click("#copy-text");
  await page.keyboard.press("Escape");
  return command(`${name} - ${flags}`, await page.evaluate(() => globalThis.copied));
}

async function assertSaysTheSame(page, title) {
  await answers(page, /./);
  const printed = (await sharedAnswer(page)).replaceAll("`", "");
  const isLesson = await page.locator("#replay").isVisible();
  // The lesson's remarks hold times, but for the first.
  const shown = await page.textContent(isLesson ? "#details p" : "#gist");
  assert.ok(
    printed.replace(/\s+/g, " ").includes(shown),
    `${title}: ${shown} in ${printed.slice(0, 900)}`,
  );
}

test("for every example, the command that Share shows says what the page says", async (t) => {
  const page = await visit(t);
  await press(page, "Gallery");
  await page.locator("#gallery[open]").waitFor();
  const titles = await page.locator("#examples b").allTextContents();
  await page.keyboard.press("Escape");
  for (const title of titles.toReversed()) {
    await openExample(page, title);
    await assertSaysTheSame(page, title);
  }
  assert.match(
    await page.textContent("#details"),
    /keys: a/,
    "the first example's key opens a door",
  );
});

test("so it does with every option", async (t) => {
  const page = await visitWith(t, "S.2a.\n.#.#.\n1.#.b\n...#E\n");
  await page.getByText("More options").click();
  const options = [
    "Stops in any order",
    "Collect a key of every kind",
    "Return to the start",
    "Diagonal moves",
  ];
  for (const option of options) {
    await page.getByLabel(option).check();
    await assertSaysTheSame(page, option);
  }
  await page.getByLabel("Corners").selectOption("squeeze");
  await visitor.setNumber(page.getByLabel("A diagonal costs"), "1.1");
  await assertSaysTheSame(page, "corners");

  await visitor.paste(page, RING);
  await answers(page, /^4 steps/);
  await pick(page, "Count");
  for (const finish of ["free", "loop"]) {
    await page.getByLabel("The path ends").selectOption(finish);
    await assertSaysTheSame(page, finish);
  }
  await page.getByLabel("Through every cell").check();
  await assertSaysTheSame(page, "cover");
});

test("Copy answer gives every move", async (t) => {
  const page = await visitWith(t, `S${".".repeat(999)}E\n${"#".repeat(1001)}\n`);
  await answers(page, /^1000 steps/);
  const printed = await sharedAnswer(page);
  await press(page, "Copy answer");
  assert.equal(await page.evaluate(() => globalThis.copied), printed.trimEnd());
  assert.match(printed, /R{1000}/);
});

test("Print has the puzzle in its own shape, with no solution and no controls", async (t) => {
  const page = await visit(t, { colorScheme: "dark" });
  await openExample(page, "Zip");
  await answers(page, "the only solution");
  await page.evaluate(() => {
    globalThis.print = () => dispatchEvent(new Event("beforeprint"));
  });
  await press(page, "Print");
  const [rows, columns] = (await page.textContent("#show-resize")).split("×");
  const { shape, hasColour } = await page.locator("#printed canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isBlue = (red, at) => at % 4 === 0 && data[at + 3] === 255 && data[at + 2] - red > 60;
    return { shape: canvas.width / canvas.height, hasColour: data.some(isBlue) };
  });
  assert.ok(Math.abs(shape - columns / rows) < 0.02 && !hasColour);
  if (IS_FIREFOX) return;
  await page.emulateMedia({ media: "print" });
  assert.match(await page.innerText("body"), /^Zip\s+Zip: one line[^\n]*\s*$/);
});
