/**
 * The playground. A `Store` holds the work, a `Solver` keeps its answer, and each part of the page
 * watches those two.
 */

import "./styles/base.css";
import "./styles/layout.css";
import "./styles/panel.css";
import "./styles/dialogs.css";
import "./styles/phone.css";
import "./styles/print.css";
import { bindCreate, bindResize } from "./dialogs/create.ts";
import { OpenDialog } from "./dialogs/open.ts";
import { bindShare } from "./dialogs/share.ts";
import { listenToKeys } from "./edit/keyboard.ts";
import { listenToPointers } from "./edit/pointer.ts";
import { Toolbar } from "./edit/toolbar.ts";
import { Engine } from "./engine/client.ts";
import { exampleFor, loadExample, WELCOME } from "./gallery/examples.ts";
import { Gallery } from "./gallery/gallery.ts";
import { Unreadable } from "./keep/checks.ts";
import { restore } from "./keep/format.ts";
import { unpackLink } from "./keep/link.ts";
import { recoverRescued } from "./keep/rescue.ts";
import { Shelf } from "./keep/shelf.ts";
import { bindAnswer } from "./panel/answer.ts";
import { ContestCard } from "./panel/contest.ts";
import { bindFile } from "./panel/file.ts";
import { LengthSlider } from "./panel/lengths.ts";
import { bindQuestion } from "./panel/question.ts";
import { bindReplay } from "./panel/replay.ts";
import { Solver } from "./solve/solver.ts";
import { bindChrome } from "./ui/chrome.ts";
import { find } from "./ui/dom.ts";
import { messageOf, notify, withdrawAsWorkChanges } from "./ui/notice.ts";
import { bindPrint } from "./ui/print.ts";
import { Stage } from "./view/stage.ts";
import { Store } from "./work/store.ts";
import type { Work } from "./work/work.ts";

async function start(): Promise<void> {
  const engine = new Engine();
  const shelf = new Shelf();
  await recoverRescued();
  const latest = (await shelf.list()).find((entry) => !entry.removedAt);
  const linked = await takeLink(engine, shelf);
  const work = linked ?? (latest && (await shelf.open(latest, engine))) ?? (await welcome(engine));
  const store = new Store(work);

  build(store, shelf);
  store.watch((work) => shelf.save(work));
  addEventListener("hashchange", async () => {
    const other = await takeLink(engine, shelf);
    if (other) store.open(other);
  });
  shelf.follow(store, new Engine());
}

function build(store: Store, shelf: Shelf): void {
  const solver = new Solver(store);
  const stage = new Stage(store, solver);
  const toolbar = new Toolbar(store);
  const gallery = new Gallery(store, shelf);
  const slider = new LengthSlider(store);
  const contest = new ContestCard(store);
  listenToPointers(stage, store, toolbar);
  listenToKeys(stage, store, toolbar);
  bindChrome(store, stage);
  bindQuestion(store, solver);
  const openExample = (): void => void gallery.open(exampleFor(store.work.asking));
  bindAnswer(store, solver, { toolbar, contest, openExample });
  bindReplay(solver);
  bindFile(store, new OpenDialog(store));
  bindCreate(store);
  bindResize(store);
  bindShare(store);
  bindPrint(store);
  withdrawAsWorkChanges(store);
  find("button", "cancel").onclick = () => {
    solver.cancel();
    slider.cancel();
  };
  document.body.classList.remove("starting");
}

async function welcome(engine: Engine): Promise<Work> {
  const outcome = await loadExample(engine, WELCOME);
  if (outcome.state === "done") return outcome.value;
  throw new Error(outcome.state === "failed" ? outcome.fault.message : outcome.state);
}

/** The link leaves the address, or a reload would put it in place of later edits. */
async function takeLink(engine: Engine, shelf: Shelf): Promise<Work | null> {
  const fragment = location.hash;
  if (!fragment) return null;
  history.replaceState(null, "", location.href.split("#")[0]);
  try {
    const { work, lacksFile } = await restore(engine, await unpackLink(fragment));
    if (lacksFile) notify("The file in this link cannot be read. This is its maze alone.", work.id);
    return (await shelf.twinOf(work, engine)) ?? { ...work, isOwn: true };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(`This link ${error.message}, so it was not opened. Your own work is as you left it.`);
    return null;
  }
}

start().catch((error: unknown) => notify(`The playground could not start: ${messageOf(error)}`));
