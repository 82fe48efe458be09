/** An error or a warning of the engine, with the lines of the file that it is about. */

import type { Fault, Place } from "../engine/protocol.ts";
import { element, prose } from "./dom.ts";

/** The engine's help stops short of the `means` to follow it, which depend on the place. */
export function faultView(fault: Fault, severity: "error" | "warning", means = ""): HTMLElement {
  const hasMeans =
    fault.remedy !== null && !["read-as-queries", "shrink"].includes(fault.remedy.kind);
  const heading = element("b", {}, severity === "error" ? "Error: " : "Warning: ");
  return element(
    "div",
    { className: `fault ${severity}` },
    element("p", {}, heading, ...prose(fault.message)),
    ...fault.places.map(placeView),
    fault.help !== null &&
      element("p", { className: "help" }, ...prose(fault.help), hasMeans && means),
  );
}

function placeView({ line, column, before, meant, after, label }: Place): HTMLElement {
  const caption = `Line ${line}, column ${column}${label && `: ${label}`}`;
  return element(
    "figure",
    {},
    element("figcaption", {}, caption),
    element("pre", {}, before, element("mark", {}, meant || " "), after),
  );
}
