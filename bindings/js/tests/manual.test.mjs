// The examples of the manual and the README. A line that ends in `// => value` is checked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const page = ["docs/javascript.md", "README.md"].map((name) => readFileSync(name, "utf8")).join("");
const examples = [...page.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);

test("the manual has examples", () => assert.ok(examples.length >= 5));

for (const [number, example] of examples.entries()) {
  test(`example ${number + 1} gives what it says`, async () => {
    const checked = example
      .replaceAll(/^(.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2);")
      .replaceAll(/from "(.*)"/g, (_, name) => `from "${import.meta.resolve(name)}"`);
    assert.match(checked, /assert\.deepEqual/);
    const script = `import assert from "node:assert/strict";\n${checked}`;
    await import(`data:text/javascript,${encodeURIComponent(script)}`);
  });
}
