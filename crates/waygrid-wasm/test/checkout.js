// These tests run in a project that has installed the packed package. WAYGRID_CHECKOUT names the repository.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

export const inCheckout = (path) => join(process.env.WAYGRID_CHECKOUT, path);
export const tool = createRequire(inCheckout("package.json"));
export const example = (name) => readFileSync(inCheckout(`examples/${name}`));

/** The fenced blocks of a page of the manual that are in this language. */
export function blocks(page, language) {
  const all = readFileSync(inCheckout(`docs/${page}`), "utf8").matchAll(/^```(.*)\n([^]*?)^```/gm);
  return [...all].filter(([, own]) => own === language).map(([, , code]) => code);
}

/** Seeded whole numbers below a bound. */
export function dice(seed) {
  return (bound) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * bound);
}
