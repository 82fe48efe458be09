/** Checks of stored data, which may have been damaged or made up. Each returns what it checked. */

export class Unreadable extends Error {}

export function damaged(): never {
  throw new Unreadable("is damaged");
}

export function record(value: unknown): Record<string, unknown> {
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return isRecord ? (value as Record<string, unknown>) : damaged();
}

export function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : damaged();
}

export function text(value: unknown): string {
  return typeof value === "string" ? value : damaged();
}

export function flag(value: unknown): boolean {
  return typeof value === "boolean" ? value : damaged();
}

export function positive(value: unknown): number {
  return typeof value === "number" && Number.isFinite(value) && value > 0 ? value : damaged();
}

export function whole(value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): number {
  const isWhole = typeof value === "number" && Number.isInteger(value);
  return isWhole && value >= least && value <= most ? value : damaged();
}

export function oneOf<Choice>(value: unknown, choices: readonly Choice[]): Choice {
  return choices.find((choice) => choice === value) ?? damaged();
}

export function bytes(value: unknown): Uint8Array {
  return value instanceof Uint8Array ? value : damaged();
}

export function orNull<Checked>(
  value: unknown,
  check: (value: unknown) => Checked,
): Checked | null {
  return value === null ? null : check(value);
}
