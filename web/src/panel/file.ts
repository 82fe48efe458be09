/** How the work's file was read, and the reader's warnings. */

import type { OpenDialog } from "../dialogs/open.ts";
import { fill, find, prose } from "../ui/dom.ts";
import { faultView } from "../ui/fault.ts";
import type { Store } from "../work/store.ts";

const MOST_WARNINGS = 10;

export function bindFile(store: Store, opener: OpenDialog): void {
  find("button", "reread").onclick = () => opener.showAgain();
  find("button", "to-grid").onclick = () => store.commit({ ...store.work, file: null });

  store.watch(({ file }, before) => {
    if (file === before?.file) return;
    find("details", "file").hidden = !file;
    find("button", "to-grid").hidden = !file?.backdrop;
    fill(find("pre", "description"), ...prose(file?.description ?? ""));
    // The judge's card has those of a contest file.
    const warnings = file && !file.problem ? file.warnings.slice(0, MOST_WARNINGS) : [];
    const means = ` with “${find("button", "reread").textContent}”`;
    const views = warnings.map((warning) => faultView(warning, "warning", means));
    fill(find("div", "warnings"), ...views);
  });
}
