/** What mazes, puzzles and answers share. */

export type Format = "svg" | "png";

export interface Drawable<Choices = void> {
  toSvg(choices?: Choices): string;
  toPng(choices?: Choices): Uint8Array<ArrayBuffer>;
}

export function drawable<Choices = void>(
  draw: (format: Format, choices?: Choices) => Uint8Array<ArrayBuffer>,
): Drawable<Choices> {
  return {
    toSvg: (choices) => asText(draw("svg", choices)),
    toPng: (choices) => draw("png", choices),
  };
}

export function asText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
