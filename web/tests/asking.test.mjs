import assert from "node:assert/strict";
import { test } from "node:test";
import * as visitor from "./visitor.mjs";

const { answers, example, keys, openExample, paste, pick, press, RING, visit, visitWith } = visitor;

test("the slider shows which lengths are possible, and moves between them", async (t) => {
  const page = await visitWith(t, example("garden.txt").toString());
  await answers(page, /^16 steps/);
  await pick(page, "Exactly T");
  await page.getByText("Possible: 16 to 56 by 2").waitFor();
  await page.locator("#slider").press("ArrowRight");
  await answers(page, "17 is odd");
  await press(page, "Longer possible length");
  await answers(page, /^18 steps/);
  await pick(page, "Longest");
  await answers(page, /^56 steps/);
  await pick(page, "Count");
  await answers(page, /^7579120$/);
});

test("an audit follows the rules that are ticked", async (t) => {
  const page = await visit(t);
  await openExample(page, "Trap");
  await answers(page, /^losable/);
  assert.match(await page.textContent("#legend"), /the losing move/);
  await page.getByLabel("A door uses up its key").uncheck();
  await answers(page, /^safe/);
});

test("turns have a cost, and the distances can be shown as a heat map", async (t) => {
  const page = await visitWith(t, RING);
  await answers(page, /^4 steps/);
  await page.getByText("More options").click();
  await visitor.setNumber(page.getByLabel("A turn costs"), "3");
  await page.getByLabel("The player first faces").selectOption("left");
  await answers(page, /at a cost of 10$/);
  await page.getByLabel("Heat map").check();
  await page.locator("#legend", { hasText: "distances 0 to 14" }).waitFor();
  await visitor.reload(page);
  await page.locator("#legend", { hasText: "distances 0 to 14" }).waitFor();
});

test("long work shows its progress, can be cancelled, and stops at its limit", async (t) => {
  const page = await visit(t);
  // The longest path among so many scattered walls is far beyond a proof.
  await press(page, "New");
  await page.selectOption("#create [name=kind]", "random");
  for (const name of ["rows", "columns", "seed"])
    await visitor.setNumber(page.locator(`#create [name=${name}]`), "200");
  await press(page, "Generate");
  await visitor.titled(page, "Maze 200x200, seed 200");
  await page.getByText("More options").click();
  await visitor.setNumber(page.getByLabel("Time limit"), "3600");
  await pick(page, "Longest");
  await page.locator("#progress-words", { hasText: /best \d+/ }).waitFor();
  assert.equal(await page.textContent("#gist"), "Working…");
  await press(page, "Cancel");
  await page.getByRole("button", { name: "Try again" }).waitFor();
  assert.match(await page.textContent("#details .moves"), /^moves: [UDLR]{100}/);
  await visitor.setNumber(page.getByLabel("Time limit"), "0.2");
  await page.locator('#answer[data-status="unknown"]', { hasText: "0.2" }).waitFor();
  await visitor.setNumber(page.getByLabel("Time limit"), "3600");
  await paste(page, RING);
  await answers(page, /^4 steps/);
});

test("an answer is marked as stale in the same moment as the edit", async (t) => {
  const page = await visitWith(t, RING);
  await answers(page, /^4 steps/);
  await keys(page, "ArrowRight");
  const busy = await page.evaluate(() => {
    document.getElementById("board").dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
    return document.getElementById("answer").ariaBusy;
  });
  assert.equal(busy, "true");
  await answers(page, /^8 steps/);
});

test("a contest file gets the judge's output, and each case can be looked at", async (t) => {
  const page = await visitWith(t, example("exact.txt").toString());
  await press(page, "Case 2: NO");
  await answers(page, "6 is even");
  assert.equal(await page.inputValue("#output"), "YES\nNO\nYES\n");
  await visitor.reload(page);
  await answers(page, "6 is even");

  await paste(page, "1 2 1\nSD\n2 3 3\nS.\n..D\n0 0 0\n");
  await page.locator("#contest-faults", { hasText: "Line 4" }).waitFor();
  assert.equal(await page.inputValue("#output"), "YES\n");
  assert.equal(await page.getAttribute("#glance", "data-status"), "error");

  await page.click("#output");
  await paste(page, "1 3 2\nS..\n1 3 2\nS.D\n0 0 0\n");
  await page.locator("#open-fault", { hasText: "case 1 has no door" }).waitFor();
});

test("a puzzle is made, edited and judged for uniqueness", async (t) => {
  const page = await visit(t);
  await press(page, "New");
  await page.selectOption("#create [name=kind]", "zip");
  await visitor.setNumber(page.locator("#create [name=seed]"), "1");
  await press(page, "Generate");
  await answers(page, "the only solution");

  await paste(page, "1 . .\n. . .\n. . 2\n");
  await press(page, "Read it");
  await answers(page, "not unique");
  await pick(page, "Second");
  await page.locator("#legend", { hasText: "differ" }).waitFor();
  await visitor.stroke(page, [1, 2]);
  await answers(page, /^none/);
});

test("the textbook methods play in a frame that is shut off from the page", async (t) => {
  const page = await visit(t);
  await openExample(page, "Park");
  await page.frameLocator("#replay iframe").getByRole("button", { name: "Play" }).click();
  assert.equal(await page.getAttribute("#replay iframe", "sandbox"), "allow-scripts");
  await pick(page, "Shortest");
  await page.locator("#board").waitFor();
});

test("the replay hears the keys, keeps its methods, and on a phone stays in sight", async (t) => {
  const page = await visitWith(t, RING, visitor.PHONE);
  await pick(page, "Watch");
  const frame = page.frameLocator("#replay iframe");
  await frame.getByText(/^Event 0 /).waitFor();
  await page.keyboard.press("ArrowRight");
  await frame.getByText(/^Event 1 /).waitFor();
  assert.ok(await visitor.isInSight(page.locator("#replay")));
  const play = await frame.getByRole("button", { name: "Play" }).boundingBox();
  assert.ok(play.y >= 0 && play.y + play.height < 320, `${play.y}`);

  await page.getByLabel("Only ways of exactly T steps").check();
  await frame.locator("#terms").waitFor();
  await frame.locator(".method").first().selectOption("1");
  await visitor.setNumber(page.getByLabel("T, the number of steps"), "8");
  await frame.locator("#question", { hasText: "8" }).waitFor();
  await frame.locator('.method:has([value="1"]:checked)').waitFor();
});

test("a bad T takes the answer away, and a large one leaves the slider its scale", async (t) => {
  const page = await visitWith(t, RING);
  await pick(page, "Exactly T");
  await page.getByText("Possible: 4").waitFor();
  const reach = await page.getAttribute("#slider", "max");
  const steps = page.getByLabel("T, the number of steps");
  await visitor.setNumber(steps, "-4");
  await answers(page, /^T must be a whole number/);
  await visitor.setNumber(steps, "4");
  await answers(page, /^4 steps/);
  await visitor.setNumber(steps, "1000001");
  await answers(page, /from the start to the exit|cells/);
  assert.equal(await page.getAttribute("#slider", "max"), reach);
});

test("after Cancel the strip has at most a bar a pixel, and can be asked again", async (t) => {
  const page = await visit(t);
  await openExample(page, "A million cells");
  await page.evaluate(() => {
    const pen = document.getElementById("strip").getContext("2d");
    globalThis.bars = 0;
    pen.fillRect = () => globalThis.bars++;
  });
  await page.getByText("More options").click();
  await visitor.setNumber(page.getByLabel("Time limit"), "3600");
  await pick(page, "Exactly T");
  await visitor.setNumber(page.getByLabel("T, the number of steps"), "100000");
  await page.evaluate(() => document.getElementById("cancel").click());
  await page.getByRole("button", { name: "Find the lengths" }).waitFor();
  await visitor.setNumber(page.getByLabel("Time limit"), "2");
  await page.getByText("Possible:").waitFor();
  await page.locator("#slider").press("Home");
  const bars = await page.evaluate(() => globalThis.bars);
  assert.ok(bars > 0 && bars < 3000, `${bars}`);
});

test("the question's words follow its options", async (t) => {
  const page = await visitWith(t, RING);
  await page.getByText("More options").click();
  await page.getByLabel("Return to the start").check();
  await page.getByLabel("Diagonal moves").check();
  await page.getByText("What is the shortest round trip? Diagonal moves cost 1.414").waitFor();
  await pick(page, "Longest");
  await page.getByLabel("The path ends").selectOption("loop");
  await page.getByText("What is the longest loop through the start").waitFor();
});
