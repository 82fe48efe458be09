import assert from "node:assert/strict";
import { test } from "node:test";
import * as visitor from "./visitor.mjs";

const { answers, keys, painted, pick, press, RING, shared, spot, stroke, visit, visitWith } =
  visitor;
const PATH = [0x00, 0x72, 0xb2];
const WALL = [0x39, 0x41, 0x4d];
const REACHED = [186, 220, 237];
const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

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

test("one finger draws, and two zoom without drawing", async (t) => {
  const page = await visitWith(t, RING, PHONE);
  const top = await spot(page, 1, 3);
  const bottom = await spot(page, 3, 3);
  await page.touchscreen.tap(top.x, top.y);
  await answers(page, /^8 steps/);

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  await touch("touchStart", bottom);
  await touch("touchStart", bottom, top);
  await touch("touchMove", { ...bottom, y: bottom.y + 70 }, { ...top, y: top.y - 70 });
  await touch("touchEnd");
  // The middle wall has grown over the place of the path.
  await painted(page, 2.9, 3, WALL);
  await answers(page, /^8 steps/);
  assert.equal(await shared(page, "text"), "S.#.E\n.###.\n.....\n");
});

test("a maze is generated and resized", async (t) => {
  const page = await visit(t);
  await press(page, "New");
  await page.fill("#create [name=seed]", "7");
  await page.fill("#create [name=keys]", "2");
  await press(page, "Generate");
  await page.locator("#legend", { hasText: "to key b" }).waitFor();
  await visitor.paste(page, RING);
  await answers(page, /^4 steps/);
  await page.click("#show-resize");
  await page.fill("#resize [name=rows]", "2");
  await page.fill("#resize [name=columns]", "6");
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
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, title);
  }
});
