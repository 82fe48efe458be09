/** A work in the fragment of an address: `#v2.` and its stored form as gzipped JSON in base64url. */

import type { Work } from "../work/work.ts";
import { damaged } from "./checks.ts";
import { checkVersion, storedForm, VERSION } from "./format.ts";

/** Firefox refuses an address of more than 1 MiB. */
export const MOST_LINK_CHARACTERS = 1_000_000;
/** A short link could otherwise unpack to more than the browser can hold. */
const MOST_UNPACKED_BYTES = 64 * 2 ** 20;

/** `null` if the work is too large for a link. */
export async function linkTo(work: Work): Promise<string | null> {
  const needsFile = work.file?.backdrop || work.file?.problem;
  if (needsFile && (work.file?.source.bytes.length ?? 0) > MOST_UNPACKED_BYTES) return null;
  const json = JSON.stringify(storedForm(needsFile ? work : { ...work, file: null }), (_, value) =>
    value instanceof Uint8Array ? { base64: toBase64(value) } : value,
  );
  const plain = new Blob([json]);
  if (plain.size > MOST_UNPACKED_BYTES) return null;
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream("gzip")));
  const payload = toBase64(new Uint8Array(await packed.arrayBuffer()));
  const link = `${location.href.split("#")[0]}#v${VERSION}.${payload}`;
  return link.length <= MOST_LINK_CHARACTERS ? link : null;
}

/** The stored form, not yet checked. Throws `Unreadable`. */
export async function unpackLink(fragment: string): Promise<unknown> {
  const [, version, payload] = /^#v(\d+)\.(.*)$/.exec(fragment) ?? damaged();
  checkVersion(Number(version));
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_UNPACKED_BYTES) damaged();
      output.enqueue(chunk);
    },
  });
  try {
    const packed = new Blob([fromBase64(payload ?? "")]).stream();
    const plain = packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded);
    const chunks: Uint8Array[] = [];
    // Read through a `Response`, a fault in the data would be logged as one of the network.
    await plain.pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
    return JSON.parse(await new Blob(chunks as BlobPart[]).text(), (_, value) =>
      typeof value?.base64 === "string" ? fromBase64(value.base64) : value,
    );
  } catch {
    return damaged();
  }
}

function toBase64(bytes: Uint8Array): string {
  const PIECE = 8192;
  let binary = "";
  for (let at = 0; at < bytes.length; at += PIECE) {
    binary += String.fromCharCode(...bytes.subarray(at, at + PIECE));
  }
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}
