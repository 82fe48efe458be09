import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PLAYGROUND } from "./harness.mjs";
import * as visitor from "./visitor.mjs";

const { answers, notified, openExample, press, RING, reload, stroke, visit, visitWith } = visitor;

// What each version of the page stored. These files must never change.
const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8").trim();
const LINK_1 = stored("link-1.txt");
const SAVE_1 = stored("save-1.txt");
const ANSWER_1 = "13 steps from 2,2 to 6,14, at a cost of 15.48528137";

const fragmentOf = (json) => `#v1.${gzipSync(json).toString("base64url")}`;

/** Puts `json` in the storage as the latest work, if given; and tells what is stored under that key. */
const planted = (page, json) =>
  page.evaluate(async (text) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("mazewise"));
    const transaction = database.transaction(["entries", "works"], "readwrite");
    const ended = new Promise((resolve) => transaction.addEventListener("complete", resolve));
    if (text) {
      const revive = (_, value) =>
        value?.base64 ? Uint8Array.fromBase64(value.base64, { alphabet: "base64url" }) : value;
      const entry = { key: "planted", title: "Old", savedAt: Date.now() + 1000, isOwn: true };
      transaction.objectStore("works").put(JSON.parse(text, revive), "planted");
      transaction.objectStore("entries").put(entry);
    }
    const work = await done(transaction.objectStore("works").get("planted"));
    await ended;
    return JSON.stringify(work);
  }, json);

async function visitAndDraw(t) {
  const page = await visitWith(t, RING);
  await stroke(page, [1, 3]);
  await answers(page, /^8 steps/);
  await page.getByText("Saved", { exact: true }).waitFor();
  return page;
}

test("a link and a save of version 1 still open", async (t) => {
  await answers(await visit(t, {}, LINK_1), ANSWER_1);
  const page = await visitAndDraw(t);
  await planted(page, SAVE_1);
  await reload(page);
  await answers(page, ANSWER_1);
});

test("a link and a save of version 2 still open", async (t) => {
  await answers(await visit(t, {}, stored("link-2.txt")), "4 steps");
  const page = await visitAndDraw(t);
  await planted(page, stored("save-2.txt"));
  await reload(page);
  await answers(page, "4 steps");
  assert.match(await page.textContent("#description"), /contest case/);
});

test("a save of version 1 keeps a file that would now be refused", async (t) => {
  const page = await visitAndDraw(t);
  const rows = (floor) => ["#".repeat(15), `#S.x.E${floor}#`, ...Array(5).fill("#".repeat(15))];
  // Each of these bytes is three dots in Windows-1252.
  const bytes = Buffer.from(rows("\x85\x85..").join("\n"), "latin1");
  const source = { bytes: { base64: bytes.toString("base64url") }, hints: {} };
  await planted(page, JSON.stringify({ ...JSON.parse(SAVE_1), source }));
  // The second time, it is read from the save that the first has made.
  for (const title of ["Once", "Twice"]) {
    await reload(page);
    await answers(page, ANSWER_1);
    assert.match(await page.textContent("#description"), /7 rows by 15 columns/);
    await page.fill("#title", title);
  }
});

test("a link holds the maze and the question", async (t) => {
  const page = await visitAndDraw(t);
  await visitor.pick(page, "Exactly T");
  await visitor.setNumber(page.getByLabel("T, the number of steps"), "9");
  const { hash } = new URL(await visitor.shared(page, "link"));
  const other = await visit(t, {}, hash);
  await answers(other, "9 is odd");
  assert.equal(await visitor.shared(other, "text"), "S.#.E\n.###.\n.....\n");
});

test("an edit to a million cells survives a reload", async (t) => {
  const page = await visit(t);
  await openExample(page, "A million cells");
  await visitor.keys(page, "ArrowRight", "ArrowDown", "s", "Space");
  await answers(page, "from 2,2");
  await reload(page);
  await answers(page, "from 2,2 to 1024,1024");
});

test("a damaged or newer link gets a message, and costs nothing", async (t) => {
  const page = await visitAndDraw(t);
  const links = [
    [LINK_1.slice(0, -9), "damaged"],
    ["#v1.%%%", "damaged"],
    [fragmentOf("[]"), "damaged"],
    [fragmentOf(SAVE_1.replace('"rows":7', '"rows":8')), "damaged"],
    [fragmentOf(SAVE_1.replace('"start":{"row":1', '"start":{"row":99')), "damaged"],
    [fragmentOf(SAVE_1.replace('"kind":"route"', '"kind":"dance"')), "damaged"],
    [LINK_1.replace("#v1", "#v3"), "newer version"],
  ];
  for (const [fragment, why] of links) {
    await page.goto(PLAYGROUND + fragment);
    await notified(page, why);
    await press(page, "Dismiss");
  }
  await page.goto("about:blank");
  await page.goto(`${PLAYGROUND}#v1.abc`);
  await notified(page, "damaged");
  await answers(page, /^8 steps/);
});

test("after a good link or an example there is a way back", async (t) => {
  const page = await visitAndDraw(t);
  await page.goto("about:blank");
  await page.goto(PLAYGROUND + LINK_1);
  await answers(page, ANSWER_1);
  await openExample(page, "Dungeon");
  await reload(page);
  await answers(page, /^66 steps/);
  assert.equal((await visitor.savedTitles(page)).length, 2, "the link's maze is kept too");
  await press(page, "Pasted text");
  await answers(page, /^8 steps/);
  await reload(page);
  await answers(page, /^8 steps/);
});

for (const [json, why] of [
  [SAVE_1.replace('"version":1', '"version":3'), "newer version"],
  [SAVE_1.replace('"rows":7', '"rows":8'), "damaged"],
]) {
  test(`a save that cannot be read is not written over: ${why}`, async (t) => {
    const page = await visitAndDraw(t);
    const before = await planted(page, json);
    await reload(page);
    await notified(page, why);
    await answers(page, /steps/);
    await stroke(page, [2, 3]);
    await page.getByText("Saved", { exact: true }).waitFor();
    assert.equal(await planted(page), before);
  });
}

test("two tabs on one work do not write over each other", async (t) => {
  const page = await visitAndDraw(t);
  const other = await page.context().newPage();
  await other.goto(PLAYGROUND);
  await answers(other, /^8 steps/);
  // A hidden tab does not catch up.
  for (const tab of [page, other])
    await tab.evaluate(() => Object.defineProperty(document, "hidden", { value: true }));
  for (const [tab, title] of [
    [other, "Second"],
    [page, "First"],
  ]) {
    await tab.fill("#title", title);
    await tab.getByText("Saved", { exact: true }).waitFor();
  }
  assert.deepEqual(await visitor.savedTitles(page), ["First", "Second"]);
});

test("a second tab makes no copy, and the first follows what it has changed", async (t) => {
  const page = await visitAndDraw(t);
  const other = await page.context().newPage();
  await other.goto(PLAYGROUND);
  await visitor.saved(other);
  await page.fill("#title", "First");
  await visitor.saved(page);
  await other.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: false });
    dispatchEvent(new Event("focus"));
  });
  await visitor.titled(other, "First");
  await other.fill("#title", "Second");
  await visitor.saved(other);
  assert.deepEqual(await visitor.savedTitles(other), ["Second"]);
});

test("Undo stays within one work, and one that was only generated is kept", async (t) => {
  const page = await visitAndDraw(t);
  for (const how of ["Generate", "Start blank"]) {
    await press(page, "New");
    await press(page, how);
    await page.locator("#create").waitFor({ state: "hidden" });
  }
  await stroke(page, [5, 5]);
  for (let turn = 0; turn < 5; turn++) await page.keyboard.press("Control+z");
  await visitor.saved(page);
  const titles = await visitor.savedTitles(page);
  assert.match(titles.join(), /^My maze,Maze 21x31, seed \d+,Pasted text$/);
  await press(page, "Pasted text");
  await answers(page, /^8 steps/);
});

test("removed work can be restored, also after a double click and a reload", async (t) => {
  const page = await visitAndDraw(t);
  await openExample(page, "Dungeon");
  await press(page, "Gallery");
  await visitor.hasPicture(page, "#saved-list canvas");
  assert.match(await page.textContent("#storage-note"), /clear this site's data/);
  await page.getByRole("button", { name: "Remove", exact: true }).dblclick();
  await page.getByRole("button", { name: "Restore" }).waitFor();
  await reload(page);
  await press(page, "Gallery");
  await press(page, "Restore");
  await press(page, "Pasted text");
  await answers(page, /^8 steps/);
  await openExample(page, "Dungeon");
  await press(page, "Gallery");
  await press(page, "Remove");
  await press(page, "Delete removed work for good");
  await page.locator("#saved-work").waitFor({ state: "hidden" });
});

test("a reload in the same moment as a stroke keeps it", async (t) => {
  const page = await visitAndDraw(t);
  await visitor.keys(page, "ArrowDown");
  await page.evaluate(() => {
    // However fast the machine, this save is not done.
    IDBObjectStore.prototype.get = () => ({});
    document.getElementById("board").dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
  });
  await page.reload();
  await answers(page, "walled off");
  assert.deepEqual(await visitor.savedTitles(page), ["Pasted text"]);
});

test("the browser is asked to keep the storage once there is work in it", async (t) => {
  const page = await visit(t);
  await page.evaluate(() => {
    navigator.storage.persist = async () => (globalThis.wasAsked = true);
  });
  await stroke(page, [2, 4]);
  await page.waitForFunction(() => globalThis.wasAsked);
});

test("a link opens with the sign after it, and a notice ends with its cause", async (t) => {
  const page = await visit(t, {}, "#v1.abc");
  await notified(page, "damaged");
  for (const sign of [".", "),"]) {
    await page.goto(PLAYGROUND + LINK_1 + sign);
    await answers(page, ANSWER_1);
    assert.equal(await page.locator(".notice").count(), 0);
    await visitor.saved(page);
    await openExample(page, "Dungeon");
  }
  assert.equal((await visitor.savedTitles(page)).length, 1, "one link is one work");
});

test("a full or forbidden storage gets a message, and the page goes on", async (t) => {
  const page = await visitAndDraw(t);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    globalThis.isFull = true;
    IDBObjectStore.prototype.put = function (...record) {
      if (globalThis.isFull) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, record);
    };
  });
  await stroke(page, [3, 3]);
  await notified(page, "storage is full");
  await answers(page, "walled off");
  await page.evaluate(() => (globalThis.isFull = false));
  await press(page, "Undo");
  await page.locator(".notice").waitFor({ state: "detached" });

  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await page.reload();
  await notified(page, "does not let the page save");
  await answers(page, /^\d+ steps/);
});

test("an edited case is a work of its own, which Undo does not leave", async (t) => {
  const page = await visitWith(t, "3 5 4\nS...D\n.XXX.\n.....\n0 0 0\n");
  await stroke(page, [1, 3]);
  await visitor.titled(page, "Case 1 of Pasted text");
  for (let turn = 0; turn < 3; turn++) await page.keyboard.press("Control+z");
  await answers(page, /^4 steps/);
  assert.equal(await page.inputValue("#title"), "Case 1 of Pasted text");
});

test("a double click on a saved work draws nothing on it", async (t) => {
  const page = await visit(t);
  await press(page, "New");
  await press(page, "Start blank");
  await openExample(page, "Dungeon");
  await press(page, "Gallery");
  const { x, y, width, height } = await page.getByRole("button", { name: "My maze" }).boundingBox();
  await page.mouse.click(x + width - 9, y + height / 2);
  await visitor.titled(page, "My maze");
  // However slow the machine, the second press comes at once.
  await page.evaluate(() => Object.defineProperty(Event.prototype, "timeStamp", { value: 0 }));
  await page.mouse.click(x + width - 9, y + height / 2);
  assert.ok(await page.isDisabled("#undo"));
});
