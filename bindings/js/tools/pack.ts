/** Packs what was assembled, with its page of the manual as the README. Run it from the root. */

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const STAGE = "bindings/js/.cache/package";

const manifest = readFileSync("package.json", "utf8").replaceAll("bindings/js/dist", "dist");
const { scripts: _, devDependencies: __, ...published } = JSON.parse(manifest);
if (!readFileSync("Cargo.toml", "utf8").includes(`\nversion = "${published.version}"`)) {
  throw new Error("package.json and Cargo.toml differ in their version");
}

rmSync(STAGE, { recursive: true, force: true });
cpSync("bindings/js/dist", `${STAGE}/dist`, { recursive: true });
cpSync("docs/javascript.md", `${STAGE}/README.md`);
for (const name of ["LICENSE-APACHE", "LICENSE-FONT", "LICENSE-MIT"])
  cpSync(name, `${STAGE}/${name}`);
writeFileSync(`${STAGE}/package.json`, JSON.stringify(published, null, 2));

mkdirSync("dist", { recursive: true });
const flags = ["--silent", "--pack-destination", resolve("dist")];
const name = execFileSync("npm", ["pack", ...flags], { cwd: STAGE, encoding: "utf8" });
console.log(`wrote dist/${name.trim()}`);
