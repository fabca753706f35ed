// The table of cases that every interface runs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Crowd, Solver, WaygridError } from "waygrid";

import { inCheckout } from "./checkout.js";

const LEVELS = JSON.parse(readFileSync(inCheckout("crates/waygrid-json/tests/calls.json"), "utf8"));

const finite = (cost) => (cost === Infinity ? null : cost);
const rows = (flat, width) =>
  Array.from({ length: flat.length / width }, (_, y) => [...flat.slice(y * width, (y + 1) * width)].map(finite));

const CALLS = {
  solve(solver, query) {
    const route = solver.solve(query);
    return route ? { status: route.reachesGoal ? "solved" : "nearest", cost: route.cost } : { status: "unreachable" };
  },
  cost: (solver, query) => ({ cost: solver.cost(query) }),
  path(solver, query) {
    const route = solver.solve(query);
    const stay = (nth) => route.departures[nth] - (route.departures[nth - 1] ?? route.startTick - 1);
    return { path: [...route].flatMap((cell, nth) => Array(stay(nth)).fill(cell)) };
  },
  smooth: (solver, query) => ({ path: solver.smooth(solver.solve(query), query) }),
  field: (solver, { at, ...query }) => ({
    costs: at?.map((cell) => finite(solver.routesFrom(query).cost(cell))) ?? rows(solver.field(query), solver.width),
  }),
  flow: (solver, { at, ...query }) => ({
    costs: at?.map((cell) => finite(solver.routesTo(query).cost(cell))) ?? rows(solver.flow(query).costs, solver.width),
    steps: at?.map((cell) => solver.routesTo(query).step(cell)),
  }),
  range: (solver, query) => solver.range(query),
  best_steps(solver, query) {
    const ways = solver.routesTo(query).steps(query.from);
    return { steps: ways.map((way) => way.step), costs: ways.map((way) => way.cost) };
  },
  ties: (solver, query) => solver.ties(query),
  would_cut: (solver, { cells, ...query }) => ({ cuts: solver.wouldCut(cells, query) }),
  legal_steps: (solver, query) => ({ steps: solver.legalSteps(query) }),
  take_step: (solver, { step, ...query }) => solver.takeStep(step, query) ?? { legal: false },
  replay: (solver, { steps, ...query }) => solver.replay(steps, query),
  line_of_sight: (solver, query) => ({ visible: solver.lineOfSight(query) }),
  field_of_view: (solver, query) => ({ cells: solver.fieldOfView(query) }),
  patrols: (solver, { tick = 0 }) => ({ cells: solver.patrolsAt(tick) }),
  check: (solver, query) => solver.check(query),
  plan: (solver, query) => solver.plan(query),
  replay_plan: (solver, { routes, ...query }) => solver.replayPlan(routes, query),
};

const CROWD_CALLS = {
  add: (crowd, { walkers }) => ({ walkers: walkers.map((walker) => crowd.add(walker)) }),
  remove: (crowd, { walkers }) => crowd.remove(...walkers),
  set_goals: (crowd, { walkers, goals }) =>
    goals.flat().every(Number.isInteger)
      ? crowd.setGoals(walkers, goals)
      : walkers.forEach((walker, nth) => crowd.setGoal(walker, goals[nth])),
  step(crowd) {
    const moves = crowd.step();
    return { ...moves, walkers: [...moves.walkers], steps: rows(moves.steps, 2), cells: rows(moves.cells, 2) };
  },
  walkers(crowd) {
    const [walkers, cells] = [[...crowd.walkers().keys()], [...crowd.walkers().values()]];
    return { tick: crowd.tick, walkers, cells, arrived: walkers.filter((walker) => crowd.hasArrived(walker)) };
  },
};

function answer(solver, crowd, { ask = "solve", ...request }) {
  if (request.tile) return solver.setTiles(request.set, request.tile);
  if (request.set) return solver.setCosts(request.set, request.cost);
  if (request.add_dangers) return solver.addDangers(request.add_dangers);
  if (request.remove_dangers) return { removed: solver.removeDangers(request.remove_dangers) };
  const camelCase = ([key, value]) => [key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), value];
  try {
    if (request.crowd) return CROWD_CALLS[request.crowd](crowd, request);
    return CALLS[ask](solver, Object.fromEntries(Object.entries(request).map(camelCase)));
  } catch (error) {
    if (!(error instanceof WaygridError)) throw error;
    return { status: error.kind === "limit" ? "unknown" : "error", message: error.message };
  }
}

test("every case of the shared table is answered", () => {
  for (const { level, cases } of LEVELS) {
    const crowd = cases[0][0].crowd && new Crowd(level);
    const solver = crowd?.solver ?? new Solver(level);
    for (const [request, expected] of cases) {
      const given = answer(solver, crowd, request);
      assert.ok(Object.keys(expected).length > 0 || given === undefined, given?.message);
      const asked = Object.fromEntries(Object.keys(expected).map((key) => [key, given[key]]));
      assert.deepEqual(asked, expected, `${JSON.stringify(request)} gave ${JSON.stringify(given)}`);
    }
  }
});
