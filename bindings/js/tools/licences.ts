/** Turns cargo's JSON messages about a build into the notices of all that is in the module. */

import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

interface Message {
  manifest_path?: string;
  filenames?: string[];
}

const OWN_FOLDERS = [resolve("."), resolve("bindings/js")];

/** Macros and build scripts are made for this machine, and are no part of the module. */
function foldersOfCrates(messages: Message[]): string[] {
  const folders = messages
    .filter(({ filenames }) => filenames?.some((file) => file.includes("wasm32-unknown-unknown")))
    .map(({ manifest_path }) => dirname(manifest_path ?? ""))
    .filter((folder) => !OWN_FOLDERS.includes(folder));
  return [...new Set(folders)].sort();
}

/** Where there is a choice, the short MIT licence is taken. */
function noticesIn(folder: string): string[] {
  let names = readdirSync(folder).filter((name) => /^(licen[cs]e|copying)/i.test(name));
  if (names.some((name) => /mit/i.test(name))) {
    names = names.filter((name) => !/apache/i.test(name));
  }
  if (names.length === 0) throw new Error(`${basename(folder)} has no licence file`);
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8").trim());
}

export function notices(messages: string): string {
  const lines = messages.trim().split("\n");
  const crates = foldersOfCrates(lines.map((line) => JSON.parse(line)));
  const holders = new Map<string, string[]>();
  for (const folder of [...crates, "node_modules/fflate"]) {
    for (const notice of noticesIn(folder)) {
      holders.set(notice, [...(holders.get(notice) ?? []), basename(folder)]);
    }
  }
  const own = (name: string): string => readFileSync(name, "utf8").trim();
  const sections = [
    `mazewise is under the MIT license or, at your choice, the Apache License 2.0.\n\n${own("LICENSE-MIT")}`,
    `Its PNG pictures are lettered in DejaVu Sans Mono, which is built in:\n\n${own("LICENSE-FONT")}`,
    ...[...holders].map(([notice, names]) => `Built in: ${names.join(", ")}\n\n${notice}`),
  ];
  return `${sections.join(`\n\n${"=".repeat(72)}\n\n`)}\n`;
}
