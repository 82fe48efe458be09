/** Handing text and files to the user. */

const CONFIRMATION_MS = 1500;

export function copyOnClick(button: HTMLButtonElement, text: () => string): void {
  const label = button.textContent;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Not allowed: select it and copy";
    }
    setTimeout(() => button.replaceChildren(label ?? ""), CONFIRMATION_MS);
  };
}

/** It needs no quoting in a shell. */
export function fileName(title: string, extension: string): string {
  const stem = title.replace(/\.\w{1,4}$/, "").replace(/[^\p{L}\p{N}]+/gu, "-");
  return `${stem.slice(0, 60).replace(/^-|-$/g, "") || "maze"}.${extension}`;
}

export function download(content: BlobPart, title: string, extension: string): void {
  const link = document.createElement("a");
  link.download = fileName(title, extension);
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  // The browser may ask where to save before it reads the blob.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
