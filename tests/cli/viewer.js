// Uses the replay page as a viewer would. A failed expectation is an error on the console.
addEventListener("load", async () => {
  const find = (selector) => document.querySelector(selector);
  const at = () => Number(find("#scrub").value);
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const wait = (ms) => new Promise((done) => setTimeout(done, ms));
  const set = (control, value, event) => Object.assign(control, { value }).dispatchEvent(new Event(event));
  const expect = (holds, what) => {
    if (!holds) throw new Error(`expected that ${what}`);
  };

  expect(find("h1").textContent === "\x3c!--\x3cscript>&.txt", "the title is the file's name");
  const blank = find("canvas").toDataURL();
  find("#step").click();
  press("ArrowRight");
  press("ArrowRight");
  find("#back").click();
  expect(at() === 2, "three steps on and one back is event 2");

  find("#play").click();
  await wait(1000);
  press(" ");
  const paused = at();
  await wait(500);
  expect(paused > 6 && at() === paused, "it plays, and then stays paused");
  expect(find("canvas").toDataURL() !== blank, "the picture changes");

  press("+");
  press(" ");
  await wait(1000);
  expect(at() - paused > 2 * paused, "it plays faster");
  set(find("#scrub"), 5, "input");
  expect(find("#position").textContent.startsWith("Event 5 "), "scrubbing moves it");

  const list = find(".method");
  for (const { index } of list.options) {
    set(list, index, "change");
    press("End");
    const inTable = find("#table").rows[index].cells[2].textContent.replace("gave up after ", "");
    expect(find(".visits").textContent === inTable, `method ${index} ends on the table's count`);
    const isShortened = find(".shortened").textContent.includes("shortened");
    expect(isShortened || Number(inTable.replaceAll(",", "")) < 45000, "a shortened trace says so");
  }
  expect(document.documentElement.scrollWidth <= innerWidth, "nothing overflows a narrow window");
  document.documentElement.dataset.viewed = "well";
});
