// The JavaScript part of bench/python/calls.py, which gives it the job on stdin and reads a line for each call.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {(from: Cell, near: Cell, to: Cell) => number | boolean} Call */

const { findPath, Route, Solver } = await import(pathToFileURL(resolve(process.argv[2], "full/full.js")).href);
const EasyStar = createRequire(import.meta.url)("easystarjs");
/** @type {{ walls: number[][], trips: [Cell, Cell, Cell][], avoid: Cell[], units: Cell[][] }} */
const { walls, trips, avoid, units: ways } = JSON.parse(readFileSync(0, "utf8"));
const [width, height] = [walls[0].length, walls.length];
const solver = new Solver({ walls, moves: { wait: 1 } });
const edited = solver.copy();
const extra = avoid.map((cell) => [...cell, 2]);
const units = ways.map((way) =>
  Route.from({ path: Uint32Array.from(way.flat()), startTick: 0, ticks: way.length - 1 }),
);
const routes = new Map(trips.map(([from, , to]) => [from, solver.solve({ from, to })]));

/**
 * A movement range as a game would write it: Dijkstra's search with a list for each cost, and a map of what it found.
 * @type {Call}
 */
function rangeByHand([x, y]) {
  const costs = new Map([[y * width + x, 0]]);
  /** @type {number[][]} */
  const lists = [[y * width + x], [], [], [], [], [], []];
  const enter = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ cost) => {
    if (x < 0 || y < 0 || x >= width || y >= height || walls[y][x] || (costs.get(y * width + x) ?? 7) <= cost) return;
    costs.set(y * width + x, cost);
    lists[cost].push(y * width + x);
  };
  for (let cost = 0; cost < 6; cost++) {
    for (const index of lists[cost]) {
      const [x, y] = [index % width, Math.floor(index / width)];
      enter(x + 1, y, cost + 1);
      enter(x - 1, y, cost + 1);
      enter(x, y + 1, cost + 1);
      enter(x, y - 1, cost + 1);
    }
  }
  return costs.size;
}

/** @type {Call} */
function withEasyStar(from, near) {
  const finder = new EasyStar.js();
  let steps = NaN;
  finder.setGrid(walls);
  finder.setAcceptableTiles([0]);
  finder.enableSync();
  finder.findPath(...from, ...near, (/** @type {unknown[]} */ path) => (steps = path.length - 1));
  finder.calculate();
  return steps;
}

/** @type {Record<string, Call>} */
const CALLS = {
  "one step": (from, to) => solver.solve({ from, to }).cost,
  route: (from, _, to) => solver.solve({ from, to }).cost,
  "route, 30 avoided": (from, _, to) => solver.solve({ from, to, avoid }).cost,
  "route, in slices"(from, _, to) {
    const search = solver.begin({ from, to });
    while (!search.run(256));
    const { cost } = search.route();
    search.free();
    return cost;
  },
  "one step, extra costs": (from, to) => solver.solve({ from, to, extra }).cost,
  "one step, 100 units": (from, to) => solver.solve({ from, to, units }).cost,
  "legal steps, 100 units": (from) => solver.legalSteps({ from, units }).length,
  "take a step": (from, near, to) => solver.takeStep([near[0] - from[0], near[1] - from[1]], { from, to }).cost,
  "range of 6": (from) => solver.range({ from, maxCost: 6 }).costs.length,
  "range, 30 avoided": (from) => solver.range({ from, maxCost: 6, avoid }).costs.length,
  "whole field": (from, _, [x, y]) => solver.field({ from })[y * width + x],
  "whole flow": ([x, y], _, to) => solver.flow({ to }).costs[y * width + x],
  "would cut": (from, near, to) => solver.wouldCut(near, { from, to }),
  ties: (from, _, to) => solver.ties({ from, to }).cost,
  "line of sight": (from, _, to) => solver.lineOfSight({ from, to }),
  "field of view of 8": (from) => solver.fieldOfView({ from, radius: 8 }).length,
  smooth: (from) => solver.smooth(routes.get(from)).length,
  "two edits and a step"(from, to) {
    edited.setCosts(to, 3);
    const cost = edited.cost({ from, to });
    edited.setTiles(to, ".");
    return cost;
  },
  "add and remove a danger"(_, at) {
    edited.addDangers({ hazards: [{ at }] });
    return edited.removeDangers({ hazards: [{ at }] });
  },
  "range of 6: by hand": rangeByHand,
  "one step: `findPath`": (from, to) => findPath({ walls }, { from, to }).cost,
  "one step: easystarjs": withEasyStar,
};

// The compilers optimise a function only once it has run for a while.
for (const call of Object.values(CALLS)) {
  for (let nth = 0, began = performance.now(); performance.now() - began < 400; nth++) call(...trips[nth % 64]);
}

// As `timed` in calls_job.py.
for (const [name, call] of Object.entries(CALLS)) {
  call(...trips[0]);
  let began = performance.now();
  const total = Number(call(...trips[0])) + Number(call(...trips[1]));
  const asked = performance.now() - began > 2 ? trips.slice(0, 2) : trips;
  const rounds = Array.from({ length: 5 }, () => {
    let count = 0;
    for (began = performance.now(); performance.now() - began < 20; count += asked.length) {
      for (const [from, near, to] of asked) call(from, near, to);
    }
    return ((performance.now() - began) / count) * 1e3;
  });
  console.log([name, rounds.sort((one, other) => one - other)[2], total].join("\t"));
}
