/** What the user brings: a chosen file, or whatever is pasted or dropped anywhere on the page. */

import { MOST_CELLS, MOST_FILE_BYTES } from "../engine/limits.ts";
import { context2d, element, find, isTyping } from "../ui/dom.ts";
import { messageOf, notify } from "../ui/notice.ts";

export const PASTED = "Pasted text";
/** As many as a phone's photograph has. */
const SHRUNK_PIXELS = 12_000_000;

export function listenForFiles(take: (title: string, bytes: Uint8Array) => void): void {
  const takeFile = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    try {
      if (file.size > MOST_FILE_BYTES) {
        throw new Error(`the page reads files of up to ${MOST_FILE_BYTES / 2 ** 20} MiB`);
      }
      take(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      find("dialog", "open").close();
      notify(`“${file.name}” was not opened: ${messageOf(error)}`);
    }
  };
  const takeTransfer = (event: Event, data: DataTransfer | null): void => {
    const text = data?.getData("text/plain") ?? "";
    const file = data?.files[0];
    // A spreadsheet offers its cells both as text and as a picture of them.
    const prefersText = !file || (text.includes("\t") && event.type === "paste");
    if (prefersText && (isTyping(event) || text.trim() === "")) return;
    event.preventDefault();
    if (prefersText) take(PASTED, new TextEncoder().encode(text));
    else void takeFile(file);
  };

  const chooser = find("input", "chooser");
  find("button", "choose").onclick = () => chooser.click();
  chooser.onchange = async () => {
    await takeFile(chooser.files?.[0]);
    chooser.value = "";
  };
  document.addEventListener("paste", (event) => takeTransfer(event, event.clipboardData));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => takeTransfer(event, event.dataTransfer));
}

export function isJpeg(bytes: Uint8Array): boolean {
  return bytes[0] === 0xff && bytes[1] === 0xd8;
}

/** A smaller copy of a picture that has more pixels than a maze may have cells; or else `null`. */
export async function shrunk(bytes: Uint8Array): Promise<Uint8Array | null> {
  const image = element("img", { src: URL.createObjectURL(new Blob([bytes as BlobPart])) });
  // What the browser cannot load has no pixels, and is left for the engine to explain.
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve }));
  URL.revokeObjectURL(image.src);
  const pixels = image.naturalWidth * image.naturalHeight;
  if (pixels <= MOST_CELLS) return null;
  const scale = Math.sqrt(SHRUNK_PIXELS / pixels);
  const width = Math.round(image.naturalWidth * scale);
  const height = Math.round(image.naturalHeight * scale);
  const canvas = element("canvas", { width, height });
  const context = Object.assign(context2d(canvas), { imageSmoothingQuality: "high" });
  context.drawImage(image, 0, 0, width, height);
  const type = isJpeg(bytes) ? "image/jpeg" : "image/png";
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, 0.95));
  return blob && new Uint8Array(await blob.arrayBuffer());
}
