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

test("a problem file says how to read and judge the next file, and is kept with it", async (t) => {
  const page = await visit(t);
  await chooseFile(page, "guards.toml", example("guards.toml"));
  await page.locator("[name=problemText]").waitFor();
  await page.setInputFiles("#chooser", {
    name: "guards.txt",
    mimeType: "text/plain",
    buffer: example("guards.txt"),
  });
  await answers(page, /at a cost of 5/);
  await visitor.reload(page);
  await press(page, "Case 2: Case 2: trapped");
  await answers(page, /walled off/);
  assert.equal(await page.inputValue("#output"), "Case 1: 5\nCase 2: trapped\n");
});

test("an error shows its line, and a form builds the legend", async (t) => {
  const page = await visit(t);
  await chooseFile(page, "tiles.csv", example("tiles.csv"));
  await page.locator("#open-fault", { hasText: "Line 3, column 4" }).waitFor();
  assert.equal(await page.textContent("#open-fault pre"), "17,-1,-1,-1,17");
  assert.equal(await page.inputValue("#title"), "Courtyard");
  assert.equal(await page.getByLabel("Meaning of 17").inputValue(), "");
  for (const [symbol, meaning] of [
    ["17", "wall"],
    ["40", "start"],
    ["41", "exit"],
    ["all others", "floor"],
  ]) {
    await page.getByLabel(`Meaning of ${symbol}`).selectOption(meaning);
  }
  await page.locator("#readings button", { hasText: "rows of 5 cells" }).waitFor();
  assert.equal(await page.getByLabel("Meaning of -1").inputValue(), "floor");
  await press(page, "Read it");
  await answers(page, "4 steps from 2,2 to 2,4");
});

test("each reading that is offered has a button, which adds to the hints", async (t) => {
  const page = await visit(t);
  await paste(page, "2\n1 3\nS.E\n3 5\nS.x.E\n.###.\n.....\n");
  await visitor.setNumber(page.locator("[name=case]"), "2");
  await press(page, "Read it");
  await page.getByLabel("Meaning of x").waitFor();
  await visitor.hasPicture(page, "#readings canvas");
  assert.doesNotMatch(await page.textContent("#open-form"), /`/);
  await page.locator("#readings button", { hasText: "wall" }).click();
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
  await page.locator("[name=layer].wanted").selectOption("rocks");
  await press(page, "Read it");
  await visitor.titled(page, "Pasted text");
  await page.getByText("How the file was read").click();
  await press(page, "Read it another way");
  await page.keyboard.press("Escape");
  await stroke(page, [1, 1]);
  await stroke(page, [1, 3]);
  await answers(page, "6 steps from 1,1 to 1,3");

  await press(page, "Read it another way");
  await page.locator("[name=layer]").selectOption("ground");
  await press(page, "Read it");
  await answers(page, "2 steps from 1,1 to 1,3");
  await press(page, "Undo");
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

const COSTS = "1,9,9,9,1\n1,9,2,2,1\n1,5,2,9,1\n1,1,1,9,1\n";

async function sayCosts(page) {
  await paste(page, COSTS);
  await page.getByLabel("Meaning of 9").waitFor();
  await page.getByLabel("Numbers are costs").check();
  await page.fill("[name=from]", "1,1");
  await page.fill("[name=to]", "1,5");
}

test("what the user says is all that the reader is told, and outlasts Escape", async (t) => {
  const page = await visit(t);
  await sayCosts(page);
  await page.keyboard.press("Escape");
  await page.getByText("How the file was read").click();
  await press(page, "Read it another way");
  await page.keyboard.press("Escape");
  await press(page, "Open");
  await page.locator("[aria-label='Meaning of 5']:has([value=cost]:checked)").waitFor();
  await press(page, "Read it");
  await answers(page, "at a cost of 13");
});

test("hints for one text are not taken for the next", async (t) => {
  const page = await visit(t);
  await sayCosts(page);
  await page.locator("#pasted").selectText();
  await page.keyboard.type("0 S 0\n0 1 0\n0 E 0\n");
  await press(page, "Read it");
  await answers(page, /^4 steps from 1,2 to 3,2$/);
});

/** A picture that `draw` makes on white, in a box of 1,000 by 1,000 units. */
const picture = async (page, side, type, strokes) => {
  const address = await page.evaluate(
    ([pixels, kind, path]) => {
      const canvas = Object.assign(document.createElement("canvas"), {
        width: pixels,
        height: pixels,
      });
      const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", lineWidth: 12 });
      pen.fillRect(0, 0, pixels, pixels);
      pen.scale(pixels / 1000, pixels / 1000);
      pen.stroke(new Path2D(path));
      return canvas.toDataURL(kind);
    },
    [side, type, strokes],
  );
  return Buffer.from(address.split(",")[1], "base64");
};
const COMB =
  "M100 900V100M200 100H900V900H100M200 100V800M300 900V200M400 100V800M600 900V200M700 100V800";

test("a picture's one opening is its start", async (t) => {
  const page = await visit(t);
  await chooseFile(page, "one.png", await picture(page, 500, "image/png", COMB));
  await visitor.titled(page, "one.png");
  assert.ok(await page.getByRole("radio", { name: "Exit" }).isChecked());
  await press(page, "Go to the middle of the maze");
  await answers(page, /^\d+ steps from \d+,2\d to 203,203/);
});

test("a large photograph shows its progress, can be cancelled, and is shrunk", async (t) => {
  const page = await visit(t);
  const opened = COMB.replace("V900H100", "V900M800 900H100");
  await chooseFile(page, "large.jpg", await picture(page, 4900, "image/jpeg", opened));
  await page.locator("#reading").getByRole("button", { name: "Cancel" }).click();
  assert.equal(await page.inputValue("#title"), "Courtyard");
  await press(page, "Read it");
  await visitor.notified(page, "shrunk to 3464 by 3464");
  await answers(page, /^\d{5} steps/);
});

test("ends that are clicked on a picture are doubted as the command doubts them", async (t) => {
  const page = await visit(t);
  const tone = (x, y) => {
    if (x >= 26 && x < 35 && y >= 3 && y < 12) return 205;
    return x % 59 === 0 || y % 39 === 0 || (x === 30 && y < 30) ? 0 : 254;
  };
  const tones = Array.from({ length: 2400 }, (_, at) => tone(at % 60, Math.floor(at / 60)));
  await chooseFile(page, "map.pgm", Buffer.from([...Buffer.from("P5 60 40 255\n"), ...tones]));
  await visitor.titled(page, "map.pgm");
  // Its two rooms are so wide that the picture does not fill the stage.
  const { x, y, width, height } = await page.locator("#board").boundingBox();
  for (const across of [-75, 75])
    await page.mouse.click(x + width / 2 + across, y + height / 2 - 45);
  await answers(page, "third tone");
  await page.locator("#answer").getByRole("button", { name: "Read it another way" }).click();
  await page.locator("#readings button", { hasText: "that tone is wall" }).click();
  await answers(page, /^8\d steps/);
});
