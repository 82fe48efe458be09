import assert from "node:assert/strict";
import { test } from "node:test";
import { ONLY_CHROMIUM } from "./harness.mjs";
import * as visitor from "./visitor.mjs";

const { answers, keys, painted, pick, press, RING, shared, spot, stroke, visit, visitWith } =
  visitor;
const PATH = [0x00, 0x72, 0xb2];
const WALL = [0x39, 0x41, 0x4d];
const REACHED = [186, 220, 237];
const { PHONE } = visitor;

test("the answer follows each stroke, and Undo and Redo follow too", async (t) => {
  const page = await visitWith(t, RING);
  await answers(page, /^4 steps/);
  await painted(page, 1, 3, PATH);
  await stroke(page, [1, 3]);
  await answers(page, /^8 steps/);
  await painted(page, 1, 3, WALL);
  await stroke(page, [3, 2], [3, 3], [3, 4]);
  await answers(page, "walled off");
  await painted(page, 2, 1, REACHED);
  await press(page, "Undo");
  await answers(page, /^8 steps/);
  await page.keyboard.press("Control+y");
  await answers(page, "walled off");
  assert.equal(await shared(page, "text"), "S.#.E\n.###.\n.###.\n");
});

test("each tool changes the answer as its rule says", async (t) => {
  const page = await visitWith(t, RING);
  const use = async (tool, cells, answer) => {
    await pick(page, tool);
    for (const cell of cells) await stroke(page, cell);
    await answers(page, answer);
  };
  await use("Cost", [[1, 3]], "at a cost of 7");
  await use("Door", [[1, 3]], /^8 steps from 1,1 to 1,5$/);
  await use("Key", [[1, 2]], /^4 steps/);
  await use("Fetch", [[2, 1]], /^6 steps/);
  await use("Stop", [[3, 1]], /^8 steps/);
  await use(
    "Erase",
    [
      [2, 1],
      [3, 1],
      [1, 2],
      [1, 3],
    ],
    /^4 steps/,
  );
  await use(
    "Portal",
    [
      [1, 2],
      [1, 4],
    ],
    /^3 steps/,
  );
  await use(
    "Arrow",
    [
      [1, 2],
      [1, 4],
    ],
    /^4 steps/,
  );
  await use("Start", [[3, 5]], /^2 steps from 3,5/);
  await use("Exit", [[3, 4]], /^1 step from 3,5 to 3,4/);
  await use("Fence", [[3, 4.55]], "one at 1,4");
});

test("an end is dragged with the wall tool", async (t) => {
  const page = await visitWith(t, RING);
  await stroke(page, [1, 5], [2, 5], [3, 5]);
  await answers(page, "6 steps from 1,1 to 3,5");
});

test("the keyboard alone draws, and the cursor's cell is read out", async (t) => {
  const page = await visitWith(t, RING);
  await keys(page, "ArrowRight", "Space");
  await answers(page, /^8 steps/);
  assert.equal(await page.textContent("#cursor"), "Row 1, column 2: wall");
  await keys(page, "ArrowDown", "Shift+ArrowRight", "ArrowRight", "Delete", "e", "Enter");
  await answers(page, "4 steps from 1,1 to 2,4");
  await keys(page, "ArrowLeft", "b", "Space");
  await answers(page, "6 steps from 1,1 to 2,4");
});

test("one finger draws, and two zoom without drawing", ONLY_CHROMIUM, async (t) => {
  const page = await visitWith(t, RING, PHONE);
  const top = await spot(page, 1, 3);
  const bottom = await spot(page, 3, 3);
  await page.touchscreen.tap(top.x, top.y);
  await answers(page, /^8 steps/);

  await visitor.touch(
    page,
    [bottom, { ...bottom, y: bottom.y + 70 }],
    [top, { ...top, y: top.y - 70 }],
  );
  // The middle wall has grown over the place of the path.
  await painted(page, 2.9, 3, WALL);
  await answers(page, /^8 steps/);
  assert.equal(await shared(page, "text"), "S.#.E\n.###.\n.....\n");
});

test("a maze is generated and resized", async (t) => {
  const page = await visit(t);
  await press(page, "New");
  await visitor.setNumber(page.locator("#create [name=seed]"), "7");
  await visitor.setNumber(page.locator("#create [name=keys]"), "2");
  await press(page, "Generate");
  await page.locator("#legend", { hasText: "to key b" }).waitFor();
  await visitor.paste(page, RING);
  await answers(page, /^4 steps/);
  await page.click("#show-resize");
  await visitor.setNumber(page.locator("#resize [name=rows]"), "2");
  await visitor.setNumber(page.locator("#resize [name=columns]"), "6");
  await press(page, "Resize");
  assert.equal(await shared(page, "text"), "S...E.\n.###..\n");
});

test("every example is solved, and none makes a narrow phone scroll sideways", async (t) => {
  const page = await visit(t, { ...PHONE, colorScheme: "dark" });
  await answers(page, /^\d+ steps/);
  await press(page, "Gallery");
  await page.locator("#gallery[open]").waitFor();
  const titles = await page.locator("#examples b").allTextContents();
  await page.keyboard.press("Escape");
  assert.ok(titles.length >= 10);
  // The page opens on the first, and only a change of title shows that an example has loaded.
  for (const title of titles.toReversed()) {
    await visitor.openExample(page, title);
    await answers(page, /./);
    const status = await page.getAttribute("#answer", "data-status");
    assert.equal(status, title === "Trap" ? "none" : "found", title);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 320, title);
  }
});

test("a pinch leaves Redo as it was", ONLY_CHROMIUM, async (t) => {
  const page = await visitWith(t, RING, PHONE);
  await stroke(page, [1, 3]);
  await press(page, "Undo");
  await visitor.touch(page, [await spot(page, 3, 2)], [await spot(page, 3, 4)]);
  await press(page, "Redo");
  assert.equal(await shared(page, "text"), "S.#.E\n.###.\n.....\n");
});

test("a key is dragged with its own tool, and removed by a click", async (t) => {
  const page = await visitWith(t, "Sa.AE\n.###.\n.....\n");
  await pick(page, "Key");
  await stroke(page, [1, 2], [1, 3]);
  assert.match(await shared(page, "text"), /^..aA/);
  await stroke(page, [1, 3]);
  await answers(page, /^8 steps/);
});

test("a setting that is not valid draws nothing, and says why", async (t) => {
  const page = await visitWith(t, RING);
  await pick(page, "Cost");
  await visitor.setNumber(page.locator("#brush [name=cost]"), "0");
  await stroke(page, [1, 3]);
  assert.match(await page.textContent("#tool-hint"), /^A cost must be/);
  assert.ok(await page.isDisabled("#undo"));
  await pick(page, "Wall");
  await stroke(page, [1, 3]);
  await answers(page, /^8 steps/);

  await visitor.openExample(page, "Loop");
  await visitor.openExample(page, "Zip");
  await visitor.setNumber(page.locator("#brush [name=number]"), "0");
  await stroke(page, [1, 2]);
  assert.match(await page.textContent("#tool-hint"), /^A clue must be/);
  assert.ok(await page.isDisabled("#undo"));
});

test("costs and fences that are cut off or erased are gone", async (t) => {
  const page = await visitWith(t, "S.E..\n.....\n");
  await pick(page, "Cost");
  await stroke(page, [2, 5]);
  await page.click("#show-resize");
  await visitor.setNumber(page.locator("#resize [name=columns]"), "3");
  await press(page, "Resize");
  await pick(page, "Fence");
  await stroke(page, [1, 1.55]);
  await answers(page, /^4 steps/);
  await pick(page, "Erase");
  await stroke(page, [1, 2]);
  await pick(page, "Longest");
  await answers(page, /^4 steps/);
  assert.equal(await shared(page, "text"), "S.E\n...\n");
});

test("a Zip's clues close up when one is removed", async (t) => {
  const page = await visit(t);
  await visitor.openExample(page, "Zip");
  await visitor.paste(page, "1 . 2\n. . .\n3 . 4\n");
  await press(page, "Read it");
  await visitor.titled(page, "Pasted text");
  await stroke(page, [1, 3]);
  await answers(page, /solution|unique/);
  assert.deepEqual((await shared(page, "text")).match(/\d/g), ["1", "2", "3"]);
});

test("the keys work in a layout that is not Latin", async (t) => {
  const page = await visitWith(t, RING);
  await stroke(page, [1, 3]);
  await answers(page, /^8 steps/);
  await page.dispatchEvent("#board", "keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  await answers(page, /^4 steps/);
  await page.dispatchEvent("#board", "keydown", { key: "ч", code: "KeyX" });
  assert.ok(await page.getByRole("radio", { name: "Erase" }).isChecked());
});

test("a field of New that is hidden cannot stop it", async (t) => {
  const page = await visit(t);
  await press(page, "New");
  await visitor.setNumber(page.locator("#create [name=keys]"), "99");
  await page.selectOption("#create [name=kind]", "zip");
  await press(page, "Generate");
  await answers(page, "the only solution");
});

test("on a phone, Undo and the whole answer stay in sight below the board", async (t) => {
  const page = await visitWith(t, "S.#..\n..#.E\n", PHONE);
  await answers(page, "walled off");
  await page.getByText("More options").click();
  await page.evaluate(() => scrollTo(0, 400));
  for (const id of ["#undo", "#glance"]) assert.ok(await visitor.isInSight(page.locator(id)), id);
  const isCut = (glance) =>
    glance.scrollWidth > glance.clientWidth || glance.scrollHeight > glance.clientHeight;
  assert.equal(await page.locator("#glance").evaluate(isCut), false);
});
