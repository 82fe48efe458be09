/** The controls of the question. Each field of the two forms is named for its part of `Asking`. */

import { plainFault, type Report } from "../engine/protocol.ts";
import type { Solver } from "../solve/solver.ts";
import { complaintAbout, type Field, find, showFor } from "../ui/dom.ts";
import { type Asking, needsSteps } from "../work/question.ts";
import type { Store } from "../work/store.ts";
import { wordingOf } from "../work/wording.ts";
import { type Work, withAsking } from "../work/work.ts";

export function bindQuestion(store: Store, solver: Solver): void {
  const panel = find("aside", "panel");
  const fields = [...panel.querySelectorAll<Field>("form.question [name]")];

  for (const field of fields) {
    field.addEventListener("input", () => {
      const complaint = field instanceof HTMLInputElement && complaintAbout(field);
      if (complaint) return solver.refuse(plainFault(complaint));
      const name = field.name as keyof Asking;
      const isNumber = typeof store.work.asking[name] === "number";
      const written = isNumber ? Number(field.value) : field.value;
      const value = field.type === "checkbox" ? (field as HTMLInputElement).checked : written;
      const work = withAsking(store.work, { [name]: value });
      const lacksSteps = name !== "steps" && needsSteps(work.asking) && work.asking.steps === 0;
      store.amend(lacksSteps ? withAsking(work, { steps: likelySteps(work, solver) }) : work);
      solver.resume();
    });
    // What was typed may have been refused.
    field.addEventListener("blur", () => {
      show(field, store.work.asking);
      solver.resume();
    });
  }

  solver.watch(({ result, isStale }) => {
    if (result?.kind !== "puzzle" || isStale) return;
    const hasSecond = result.answer.second.length > 0;
    find("label", "second").hidden = !hasSecond;
    if (!hasSecond && store.work.asking.shows === "second") {
      store.amend(withAsking(store.work, { shows: "solution" }));
    }
  });

  store.watch((work, before) => {
    const { asking, puzzle } = work;
    if (asking === before?.asking && puzzle === before.puzzle) return;
    for (const field of fields) show(field, asking);
    find("p", "wording").textContent = wordingOf(work);
    if (puzzle) {
      showFor(panel, "puzzle");
      return;
    }
    const isRoute = asking.kind === "route" || asking.kind === "audit";
    const steps = needsSteps(asking) ? "steps" : "";
    const diagonal = isRoute && asking.diagonal ? "diagonal" : "";
    const turns = isRoute && asking.turnCost > 0 ? "turns" : "";
    showFor(panel, "maze", asking.kind, steps, diagonal, turns);
  });
}

function show(field: Field, asking: Asking): void {
  const value = asking[field.name as keyof Asking];
  if (field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type)) {
    field.checked = value === true || value === field.value;
  } else if (field.value === "" || Number(field.value) !== value) {
    field.value = String(value);
  }
}

/** The length on show is a good first T, since the slider then begins on a possible one. */
function likelySteps({ board }: Work, solver: Solver): number {
  const { result } = solver.state;
  const report: Partial<Report> = result?.kind === "maze" ? JSON.parse(result.answer.json) : {};
  return report.steps ?? board.rows + board.columns - 2;
}
