// Races waygrid against PathFinding.js and l1-path-finder on four-way queries, and checks that all find equally short
// paths.
//
// Usage: node race.js FOLDER [MAP...] [--lite] [--package FOLDER] [--queries N], where FOLDER holds Moving AI maps and their
// scenarios.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

/** @typedef {{ from: [number, number], to: [number, number] }} Query */
/**
 * `find` makes a path and gives its number of steps, or -1. `reset` runs before it, and is not timed.
 * @typedef {{ find: (query: Query) => number, reset?: () => void }} Finder
 */
/** @typedef {{ setUp: number, micros: number[], lengths: number[] }} Result */

const MAPS = ["brc202d", "AcrosstheCape", "maze512-8-0", "random512-10-0", "16room_000", "Berlin_0_1024"];
/** PathFinding.js is asked one query in so many, and compared on those alone. */
const SLOW_SHARE = 10;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    package: { type: "string", default: fileURLToPath(new URL("../../crates/waygrid-wasm/dist", import.meta.url)) },
    lite: { type: "boolean" },
    queries: { type: "string", default: "200" },
  },
});
const [folder, ...chosen] = positionals;
if (!folder) throw new Error("name the folder of the maps");
const module = flags.lite ? "lite" : "full";
const { Solver } = await import(pathToFileURL(resolve(flags.package, `${module}/${module}.js`)).href);
const [PF, createPlanner, ndarray] = ["pathfinding", "l1-path-finder", "ndarray"].map(createRequire(import.meta.url));

/** @type {(walls: number[][], prepared: boolean) => Finder} */
function withWaygrid(walls, prepared) {
  const solver = new Solver({ walls });
  if (prepared) solver.prepare();
  return { find: (query) => (solver.solve(query)?.path.length ?? 0) / 2 - 1 };
}

/** @type {(walls: number[][]) => Finder} */
function withL1(walls) {
  const [width, height] = [walls[0].length, walls.length];
  const planner = createPlanner(ndarray(Uint8Array.from(walls.flat()), [height, width]));
  return {
    find({ from, to }) {
      const length = planner.search(from[1], from[0], to[1], to[0], []);
      return Number.isFinite(length) ? length : -1;
    },
  };
}

/** @type {(walls: number[][]) => Finder} */
function withPathFinding(walls) {
  const [original, finder] = [new PF.Grid(walls), new PF.AStarFinder()];
  let grid = original;
  return {
    // A search uses its grid up.
    reset: () => (grid = original.clone()),
    find: ({ from, to }) => finder.findPath(from[0], from[1], to[0], to[1], grid).length - 1,
  };
}

/**
 * A scenario is sorted by length, so queries at even intervals cover all lengths. `offset` is the part of an interval
 * to skip.
 * @type {(name: string, count: number, offset: number) => Query[]}
 */
function readQueries(name, count, offset) {
  const lines = readFileSync(join(folder, `${name}.map.scen`), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  return Array.from({ length: count }, (_, nth) => {
    const line = lines[Math.floor(((nth + offset) * lines.length) / count)];
    const [x, y, toX, toY] = line.split(/\s+/).slice(4, 8).map(Number);
    return { from: [x, y], to: [toX, toY] };
  });
}

/** @type {(name: string) => number[][]} */
function readWalls(name) {
  const rows = readFileSync(join(folder, `${name}.map`), "utf8")
    .trim()
    .split(/\s+/)
    .slice(7);
  return rows.map((row) => Array.from(row, (character) => Number(!".GS".includes(character))));
}

/**
 * Other queries come first, untimed, so that the JIT compilers have done their work. Each is then asked once.
 * @type {(setUp: () => Finder, warmUp: Query[], queries: Query[]) => Result}
 */
function measure(setUp, warmUp, queries) {
  const began = performance.now();
  const { find, reset } = setUp();
  /** @type {Result} */
  const result = { setUp: performance.now() - began, micros: [], lengths: [] };
  for (const [nth, query] of [...warmUp, ...queries].entries()) {
    reset?.();
    const asked = performance.now();
    const length = find(query);
    const micros = (performance.now() - asked) * 1000;
    if (nth < warmUp.length) continue;
    result.micros.push(micros);
    result.lengths.push(length);
  }
  return result;
}

/** @type {(numbers: number[]) => number} */
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
/**
 * Of three rounds, each from a new set-up.
 * @type {typeof measure}
 */
const medianRound = (...work) =>
  [1, 2, 3].map(() => measure(...work)).sort((a, b) => mean(a.micros) - mean(b.micros))[1];
/** @type {<T>(all: T[]) => T[]} */
const slowShare = (all) => all.filter((_, nth) => nth % SLOW_SHARE === SLOW_SHARE / 2);
/** @type {(number: number) => string} */
const shown = (number) => number.toLocaleString("en", { maximumFractionDigits: number < 10 ? 1 : 0 });

/** @type {Record<string, number[]>} */
const gains = {};
console.log("Microseconds a query (milliseconds of set-up)");
console.log("| map | waygrid | prepared | l1-path-finder | PathFinding.js |");
for (const name of chosen.length > 0 ? chosen : MAPS) {
  const [walls, count] = [readWalls(name), Number(flags.queries)];
  const [warmUp, queries] = [readQueries(name, count, 0), readQueries(name, count, 0.5)];
  const fresh = medianRound(() => withWaygrid(walls, false), warmUp, queries);
  const prepared = medianRound(() => withWaygrid(walls, true), warmUp, queries);
  const l1 = medianRound(() => withL1(walls), warmUp, queries);
  const slow = measure(() => withPathFinding(walls), slowShare(warmUp).slice(-3), slowShare(queries));
  for (const [entrant, ours] of Object.entries({ waygrid: fresh, prepared })) {
    if (`${ours.lengths}` !== `${l1.lengths}` || `${slowShare(ours.lengths)}` !== `${slow.lengths}`) {
      throw new Error(`the lengths differ on ${name}:\n${ours.lengths}\n${l1.lengths}\n${slow.lengths}`);
    }
    (gains[`${entrant} against l1-path-finder`] ??= []).push(mean(l1.micros) / mean(ours.micros));
    (gains[`${entrant} against PathFinding.js`] ??= []).push(mean(slow.micros) / mean(slowShare(ours.micros)));
  }
  const cells = [fresh, prepared, l1, slow].map(({ micros, setUp }) => `${shown(mean(micros))} (${shown(setUp)})`);
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
for (const [pair, ratios] of Object.entries(gains)) {
  const [average, least] = [Math.exp(mean(ratios.map(Math.log))), Math.min(...ratios)];
  console.log(`${pair}: ${shown(average)}x by the geometric mean, and ${shown(least)}x at the least`);
}
