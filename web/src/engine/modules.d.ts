/** What tools/bundle.ts supplies. */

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
