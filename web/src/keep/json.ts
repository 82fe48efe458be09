/** A stored form as JSON, in which bytes are `{"base64": …}` in base64url. */

export function toJson(stored: object): string {
  return JSON.stringify(stored, (_, value) =>
    value instanceof Uint8Array ? { base64: toBase64(value) } : value,
  );
}

export function fromJson(json: string): unknown {
  return JSON.parse(json, (_, value) =>
    typeof value?.base64 === "string" ? fromBase64(value.base64) : value,
  );
}

export function toBase64(bytes: Uint8Array): string {
  const PIECE = 8192;
  let binary = "";
  for (let at = 0; at < bytes.length; at += PIECE) {
    binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
