/** What tools/bundle.ts supplies. */

declare module "mazewise:wasm" {
  /** The WebAssembly module, gzipped and in base64. */
  const packed: string;
  export default packed;
}

declare module "mazewise:worker" {
  /** worker.ts, bundled. */
  const source: string;
  export default source;
}

declare module "mazewise:licences" {
  /** The notices of all that is built into the page, as plain text. */
  const notices: string;
  export default notices;
}

/** The JavaScript side of bindings/wasm. */
declare module "mazewise:glue" {
  export default function start(options: {
    module_or_path: WebAssembly.Module;
  }): Promise<{ memory: WebAssembly.Memory }>;

  export function configure(limits: object, onPanic: (message: string) => void): void;

  /** Throws a `Fault` for bad input. */
  export function run(
    operation: string,
    request: object,
    onProgress: (progress: import("./protocol.ts").Progress) => void,
  ): unknown;
}

declare module "*.css";

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.csv" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const text: string;
  export default text;
}

declare module "*.png" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
