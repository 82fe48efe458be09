/** A work in the fragment of an address: `#v2.` and its stored form as gzipped JSON in base64url. */

import type { Work } from "../work/work.ts";
import { damaged } from "./checks.ts";
import { checkVersion, storedForm, VERSION } from "./format.ts";
import { fromBase64, fromJson, toBase64, toJson } from "./json.ts";

/** Firefox refuses an address of more than 1 MiB. */
export const MOST_LINK_CHARACTERS = 1_000_000;
/** A short link could otherwise unpack to more than the browser can hold. */
const MOST_UNPACKED_BYTES = 64 * 2 ** 20;

/** `null` if the work is too large for a link. */
export async function linkTo(work: Work): Promise<string | null> {
  const needsFile = work.file?.backdrop || work.file?.problem;
  if (needsFile && (work.file?.source.bytes.length ?? 0) > MOST_UNPACKED_BYTES) return null;
  const plain = new Blob([toJson(storedForm(needsFile ? work : { ...work, file: null }))]);
  if (plain.size > MOST_UNPACKED_BYTES) return null;
  const packed = new Response(plain.stream().pipeThrough(new CompressionStream("gzip")));
  const payload = toBase64(new Uint8Array(await packed.arrayBuffer()));
  const link = `${location.href.split("#")[0]}#v${VERSION}.${payload}`;
  return link.length <= MOST_LINK_CHARACTERS ? link : null;
}

/** The stored form, not yet checked. Throws `Unreadable`. */
export async function unpackLink(fragment: string): Promise<unknown> {
  // A link that ends a sentence or stands in brackets is often copied with the sign after it.
  const [, version, payload] = /^#v(\d+)\.([\w-]*)/.exec(fragment) ?? damaged();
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
    return fromJson(await new Blob(chunks as BlobPart[]).text());
  } catch {
    return damaged();
  }
}
