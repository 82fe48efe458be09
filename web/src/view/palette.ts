/**
 * The board's colours. The light ones are those of src/draw/palette.rs: Okabe and Ito's hues, which
 * colour-blind readers can tell apart. Nothing is told by colour alone.
 */

export const LIGHT = {
  paper: "#ffffff",
  floor: "#f7f5f0",
  wall: "#39414d",
  rule: "#e2dfd6",
  ink: "#14181f",
  faint: "#8a8f98",
  tint: "#56b4e9",
  alert: "#d55e00",
  portal: "#6a3d9a",
  pencil: "#56a0d8",
  /** The dearest floor. */
  dear: "#b08d4f",
  legs: ["#0072b2", "#d55e00", "#009e73", "#cc79a7"],
  keys: ["#e69f00", "#56b4e9", "#f0e442", "#cc79a7", "#009e73", "#d55e00"],
};

export type Palette = typeof LIGHT;

const DARK: Palette = {
  ...LIGHT,
  paper: "#14181f",
  floor: "#1d242e",
  wall: "#667180",
  rule: "#343e4c",
  ink: "#eef0f3",
  alert: "#f08a3c",
  portal: "#c3a2ee",
  pencil: "#2f83bd",
  dear: "#7d5f26",
  legs: ["#6cc0f0", "#f08a3c", "#2fd3a3", "#e6a0c6"],
};

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export function palette(): Palette {
  return prefersDark.matches ? DARK : LIGHT;
}

export function onThemeChange(listener: () => void): void {
  prefersDark.addEventListener("change", listener);
}

/** The colour of alarm is kept for the losing move, if there is one. */
export function legColour(colours: Palette, leg: number, endsInLoss: boolean): string {
  const legs = colours.legs.filter((colour) => !endsInLoss || colour !== colours.alert);
  return legs[leg % legs.length] ?? colours.ink;
}

export function ringColour(colours: Palette, role: "cause" | "loss"): string {
  return role === "cause" ? colours.alert : colours.tint;
}

/** `colour` as four bytes of an `ImageData`, read as one number. */
export function pixel(colour: string, opacity = 1): number {
  const code = Number.parseInt(colour.slice(1), 16);
  const bytes = Uint8Array.of(code >> 16, code >> 8, code, opacity * 255);
  return new Uint32Array(bytes.buffer)[0] ?? 0;
}
