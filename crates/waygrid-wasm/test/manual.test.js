import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { findPath, findPlan } from "waygrid";

import { blocks, inCheckout } from "./checkout.js";

for (const [nth, code] of blocks("javascript.md", "js").entries()) {
  test(`example ${nth + 1} of the JavaScript page`, async () => {
    const checked = code
      .replace(/^(.*); \/\/ → (.*)$/gm, "assert.deepEqual($1, $2);")
      .replace(
        /^(.*); \/\/ throws: (.*)$/gm,
        (_, call, message) => `assert.throws(() => ${call}, ${JSON.stringify({ message })});`,
      );
    assert.notEqual(checked, code);
    const file = new URL(`../example-${nth + 1}.js`, import.meta.url);
    writeFileSync(file, `import assert from "node:assert/strict"; ${checked}`);
    await import(file);
  });
}

test("the levels of the whole manual cost what they say", () => {
  const pages = readdirSync(inCheckout("docs")).filter((name) => name.endsWith(".md"));
  const levels = pages.flatMap((page) => blocks(page, "toml")).filter((text) => text.startsWith("# cost: "));
  assert.ok(levels.length > 30);
  for (const text of levels) {
    const expected = parseFloat(text.slice("# cost: ".length));
    const cost = (text.includes("at-once") ? findPlan(text) : findPath(text))?.cost ?? null;
    assert.ok(Number.isNaN(expected) ? cost === null : Math.abs(cost - expected) < 1e-3, text);
  }
});
