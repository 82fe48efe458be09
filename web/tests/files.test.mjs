import assert from "node:assert/strict";
import { test } from "node:test";
import * as visitor from "./visitor.mjs";

const { answers, chooseFile, downloaded, example, paste, pick, press, RING, stroke, visit } =
  visitor;

test("a dropped file in UTF-16 is read", async (t) => {
  const page = await visit(t);
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "ring.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...Buffer.from(`\ufeff${RING}`, "utf16le")],
  );
  await answers(page, /^4 steps/);
  assert.equal(await page.inputValue("#title"), "ring.txt");
});

test("a file in another encoding is read and judged once that is named", async (t) => {
  const page = await visit(t);
  await chooseFile(page, "cases.txt", Buffer.from("1 5 4\nS\x85D\n1 2 3\nSD\n0 0 0\n", "latin1"));
  await page.locator("[name=encoding].wanted").fill("windows-1252");
  await press(page, "Read it");
  await answers(page, /^4 steps/);
  await page.getByRole("button", { name: "Case 2: NO" }).waitFor();
});

test("an error shows its line, and a form builds the legend", async (t) => {
  const page = await visit(t);
  await chooseFile(page, "tiles.csv", example("tiles.csv"));
  await page.locator("#open-fault", { hasText: "Line 3, column 4" }).waitFor();
  assert.equal(await page.textContent("#open-fault pre"), "17,-1,-1,-1,17");
  assert.equal(await page.inputValue("#title"), "Courtyard");
  await page.getByLabel("Meaning of 40").selectOption("start");
  await page.getByLabel("Meaning of 41").selectOption("exit");
  await press(page, "Read it");
  await answers(page, "4 steps from 2,2 to 2,4");
});

test("each reading that is offered has a button, which adds to the hints", async (t) => {
  const page = await visit(t);
  await paste(page, "2\n1 3\nS.E\n3 5\nS.x.E\n.###.\n.....\n");
  await page.fill("[name=case]", "2");
  await press(page, "Read it");
  await page.getByLabel("Meaning of x").waitFor();
  await page.locator("#open-fault button", { hasText: "wall" }).click();
  await answers(page, /^8 steps/);
});

test("a file with several tables asks for one", async (t) => {
  const page = await visit(t);
  const tables = {
    ground: [
      [0, 0, 0],
      [0, 0, 0],
      [0, 0, 0],
    ],
    rocks: [
      [0, 1, 0],
      [0, 1, 0],
      [0, 0, 0],
    ],
  };
  await paste(page, JSON.stringify(tables));
  await page.locator("[name=layer].wanted").fill("rocks");
  await press(page, "Read it");
  await visitor.titled(page, "Pasted text");
  await stroke(page, [1, 1]);
  await stroke(page, [1, 3]);
  await answers(page, "6 steps from 1,1 to 1,3");
});

test("a picture's ends are clicked, and it survives a reload and a link", async (t) => {
  const page = await visit(t);
  await chooseFile(page, "round.png", example("round.png"));
  await answers(page, "from 102,124 to 281,281");
  await pick(page, "Exit");
  await stroke(page, [280, 517]);
  await answers(page, /from 102,124 to 2[78]\d,51\d/);
  const answer = await page.textContent("#gist");
  await visitor.reload(page);
  await answers(page, answer);
  const { hash } = new URL(await visitor.shared(page, "link"));
  const other = await visit(t, {}, hash);
  await answers(other, answer);
  assert.equal(await other.locator("#tools input").count(), 4, "it is still a picture");
});

test("exported text is read back, and pictures are SVG and PNG", async (t) => {
  const page = await visit(t);
  await visitor.openExample(page, "Dungeon");
  await press(page, "Share");
  const text = await downloaded(page, "Save text");
  assert.match((await downloaded(page, "Save SVG")).bytes.toString(), /<svg.*66 steps/s);
  assert.equal((await downloaded(page, "Save PNG")).bytes.toString("latin1", 1, 4), "PNG");
  await chooseFile(page, text.name, text.bytes);
  await visitor.titled(page, "Dungeon.txt");
  await answers(page, "66 steps from 2,2 to 2,20");
});

test("a title and a symbol that look like markup stay text", async (t) => {
  const markup = '"><img src=x class=planted></title></script><i class=planted>';
  const page = await visit(t);
  await chooseFile(page, markup, Buffer.from(RING));
  await visitor.titled(page, markup);
  await pick(page, "Watch");
  const frame = page.frameLocator("#replay iframe");
  await frame.getByRole("heading", { name: markup }).waitFor();
  assert.equal(await frame.locator(".planted").count(), 0);

  await press(page, "Share");
  assert.doesNotMatch((await downloaded(page, "Save SVG")).bytes.toString(), /<img|<i /);
  await page.keyboard.press("Escape");
  await press(page, "Gallery");
  await page.locator("#saved-list").getByText(markup).waitFor();
  await paste(page, "0,0,1\n0,<hr>,1\n0,0,0\n");
  await page.locator("#open-fault mark", { hasText: "<" }).waitFor();
  assert.equal(await page.locator(".planted, hr").count(), 0);
});
