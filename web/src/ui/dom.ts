/** Building and finding elements. Strings always become text, never markup. */

type Child = Node | string | null | false;
type Tag = keyof HTMLElementTagNameMap;

export function element<Name extends Tag>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== null && child !== false));
}

/** The engine's words, with what they put in backticks as code. */
export function prose(words: string): Child[] {
  return words
    .split(/`(.+?)`/)
    .map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function find<Name extends Tag>(name: Name, id: string): HTMLElementTagNameMap[Name] {
  const found = document.querySelector<HTMLElementTagNameMap[Name]>(`${name}#${id}`);
  if (!found) throw new Error(`the page has no ${name}#${id}`);
  return found;
}

export function button(label: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, label);
}

/** `choices` are values with their labels. */
export function select(choices: [string, string][], chosen: string): HTMLSelectElement {
  const options = choices.map(([value, label]) => element("option", { value }, label));
  return Object.assign(element("select", {}, ...options), { value: chosen });
}

export type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export function field(form: HTMLFormElement, name: string): Field {
  return form.elements.namedItem(name) as Field;
}

/**
 * Shows just those parts of `root` whose `data-for` lists one of `cases`. A hidden field is disabled,
 * so that it cannot make its form invalid.
 */
export function showFor(root: Element, ...cases: string[]): void {
  for (const part of root.querySelectorAll<HTMLElement>("[data-for]")) {
    part.hidden = !part.dataset.for?.split(" ").some((name) => cases.includes(name));
    for (const input of part.querySelectorAll("input")) input.disabled = part.hidden === true;
  }
}

export function isTyping(event: Event): boolean {
  const typedIn = "textarea, input:not([type=radio], [type=checkbox], [type=range])";
  return event.target instanceof Element && event.target.matches(`:is(${typedIn}):read-write`);
}

/** Browsers count clicks only on one element, and do not count taps. */
export function isDoubleClick(first: MouseEvent, second: MouseEvent): boolean {
  const apart = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  return second.timeStamp - first.timeStamp < 500 && apart < 8;
}

/** Why the number in `input` will not do, if it will not. */
export function complaintAbout(input: HTMLInputElement): string | null {
  if (input.validity.valid) return null;
  const kind = input.step === "any" ? "a number" : "a whole number";
  return `${input.dataset.noun} must be ${kind} from ${input.min}${input.max && ` to ${input.max}`}`;
}

export function context2d(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** Gives `canvas` a screen's pixels for this size, and a blank context that counts CSS pixels. */
export function blankCanvas(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  const across = Math.round(width * devicePixelRatio);
  const down = Math.round(height * devicePixelRatio);
  if (canvas.width !== across) canvas.width = across;
  if (canvas.height !== down) canvas.height = down;
  const context = context2d(canvas);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  return context;
}
