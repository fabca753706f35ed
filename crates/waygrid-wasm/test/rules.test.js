// What only the full module does.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { findPath, Route, Solver, WaygridError } from "waygrid";

import { example, inCheckout } from "./checkout.js";

const vault = { map: "k.S.D.G", tiles: { k: { key: "brass" }, D: { door: "brass" } } };

test("every example is solved and drawn", () => {
  for (const name of readdirSync(inCheckout("examples")).filter((name) => /\.(toml|tmx|xsb)$/.test(name))) {
    const solver = new Solver(example(name), { name });
    if (example(name).includes('"at-once"')) {
      assert.ok(solver.plan({ seconds: 0 }).routes.length > 1, name);
      continue;
    }
    const route = solver.solve();
    assert.equal(route.departures.at(-1), route.ticks, name);
    assert.equal([...route].length, route.departures.length, name);
    assert.match(solver.toSvg(), /^<svg/, name);
  }
});

test("the options of a file", () => {
  assert.equal(new Solver(example("chess.txt"), { format: "chess" }).solve().cost, 12);
  assert.equal(new Solver(example("crates.xsb"), { level: "Corridor", pushes: true }).solve().cost, 2);
  for (const rules of [{ tiles: { "~": { cost: 4 } } }, "tiles.'~'.cost = 4"]) {
    assert.equal(new Solver("S~G", { rules }).solve().cost, 5);
  }
  assert.equal(findPath(Buffer.from("\uFEFFS.G", "utf16le")).cost, 2);
  assert.equal(findPath("P2 3 1 255 255 0 255 ", { from: [0, 0], to: [2, 0] }), null);
  assert.match(new Solver("SDG", { rules: "tiles.D.door = 'red'" }).warnings[0], /never opens/);
  assert.throws(() => new Solver(vault, { format: "level" }), /`options`/);
});

test("a Tiled map takes its tileset from `files`", () => {
  const map = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../sets/ground.tsx"/>
    <layer name="ground" width="3" height="1"><data encoding="csv">1,1,1</data></layer></map>`;
  const tileset = `<tileset name="ground" tilewidth="8" tileheight="8" tilecount="1" columns="1">
    <tile id="0"><properties><property name="cost" type="int" value="3"/></properties></tile></tileset>`;
  assert.equal(new Solver(map, { files: { "ground.tsx": tileset } }).solve({ from: [0, 0], to: [2, 0] }).cost, 6);
  assert.throws(() => new Solver(map), /ground\.tsx/);
});

test("nearest and maxCost", () => {
  const solver = new Solver("S.#G");
  const nearest = solver.solve({ nearest: true });
  assert.deepEqual([nearest.reachesGoal, [...nearest].at(-1)], [false, [1, 0]]);
  assert.deepEqual([...solver.field({ maxCost: 0.5 })], [0, Infinity, Infinity, Infinity]);
  for (const maxCost of [NaN, -1, "1", null]) assert.throws(() => solver.field({ maxCost }), /`maxCost`|greatest cost/);
});

test("a walker's keys and variables", () => {
  assert.equal(findPath(vault, { keys: new Set(["brass"]) }).cost, 4);
  const lava = { map: "S~~G", vars: { hp: { start: 2, min: 1 } }, tiles: new Map([["~", { do: "hp -= 1" }]]) };
  assert.deepEqual([findPath(lava), findPath(lava, { vars: { hp: 3 } }).cost], [null, 3]);
  assert.throws(() => findPath(lava, { vars: { hp: 2.5 } }), /`vars`/);
  assert.throws(() => findPath(vault, { keys: "brass" }), /`keys`/);
  assert.throws(() => findPath(vault, { profile: "boat" }), /no profile `boat`/);
});

test("numbers arrive exactly, and those that JSON lacks are refused", () => {
  for (const cost of [Math.SQRT2, 0.1 + 0.2, 123456.78901234567]) {
    assert.equal(findPath({ map: "S~", goal: [1, 0], tiles: { "~": { cost } } }).cost, cost);
  }
  assert.throws(() => findPath({ map: "SG", hazards: [{ at: [1, 0], until: NaN }] }), /`hazards\[0\].until`/);
  assert.throws(() => findPath({ map: "SG", moves: { wait: () => 1 } }), /`moves.wait`/);
});

test("ticks past 32 bits are not wrapped round", () => {
  const guarded = (every) => ({
    map: "S..G",
    moves: { wait: 1 },
    hazards: Array.from({ length: 40 }, () => ({ at: [2, 0], from: 0, until: 6, every })),
  });
  for (const every of [2 ** 32, 2 ** 32 + 8, 2 ** 38]) {
    const solver = new Solver(guarded(every));
    assert.deepEqual(
      [0, 9, every].map((tick) => solver.solve({ tick }).cost),
      [7, 3, 7],
    );
  }
});

test("a path leaves out cells flown over, and follows links", () => {
  assert.deepEqual(
    [...findPath({ map: "S^...G", tiles: { "^": { spring: 2 } } })],
    [
      [0, 0],
      [3, 0],
      [4, 0],
      [5, 0],
    ],
  );
  // The throw lands where two plain steps would have.
  assert.deepEqual(
    [...findPath({ map: "S^.G", tiles: { "^": { spring: 1 } } })],
    [
      [0, 0],
      [2, 0],
      [3, 0],
    ],
  );
  assert.deepEqual(
    [...findPath({ map: "S#G.", wrap: "x" })],
    [
      [0, 0],
      [3, 0],
      [2, 0],
    ],
  );
  const tower = new Solver({ floors: ["S.", ["G."]], links: [{ from: [1, 0, 0], to: [1, 0, 1] }] });
  assert.deepEqual([...tower.solve().path], [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1]);
  assert.deepEqual(tower.flow(), {
    costs: Float64Array.of(3, 2, 0, 1),
    next: Int32Array.of(1, 3, -1, 2),
    dependsOnState: false,
  });
  assert.equal(new Solver(vault).flow().dependsOnState, true);
});

test("an audit has the command's JSON", () => {
  const fine = { status: "ok", solvable: true, cost: 8, unique: true, softlock: null, findings: [] };
  assert.deepEqual(new Solver(vault).check(), fine);
  const { status, findings } = new Solver(vault).check({ avoid: [0, 0] });
  assert.deepEqual([status, findings[0].lint, findings[0].fails], ["failed", "unsolvable", true]);
});

test("pictures", () => {
  const solver = new Solver({ ...vault, title: "<b>Vault</b>" });
  assert.match(solver.toSvg({ keys: ["brass"] }), /cost 4/);
  assert.match(solver.toSvg({ avoid: [0, 0] }), /No route/);
  assert.doesNotMatch(solver.toSvg({}, { route: false }), /cost 8|<b>/);
  assert.notEqual(solver.toSvg({}, { theme: "dark" }), solver.toSvg({}, { theme: "light" }));
  assert.match(new Solver({ walls: [[0, 1]] }).toSvg(), /^<svg/);
});

test("a mistake in text has its place", () => {
  assert.throws(() => new Solver("map = 'SG'\n[moves]\n  wiat = 1"), {
    name: "WaygridError",
    kind: "input",
    line: 3,
    column: 3,
  });
  assert.throws(() => new Solver({ size: [5000, 5000] }), { kind: "limit", line: undefined });
});

test("deep nesting is refused before the stack ends", () => {
  const deep = (open, close) => open.repeat(5000) + 1 + close.repeat(5000);
  for (const level of [
    `map = 'SG'\nstart = ${deep("[", "]")}`,
    deep("[", "]"),
    { map: "SG", goal: { if: deep("(", ")") } },
  ]) {
    assert.throws(
      () => new Solver(level),
      (error) => error instanceof WaygridError && !error.cause,
    );
  }
});

test("a fence bars its side both ways", () => {
  const solver = new Solver({ size: [2, 2], cells: [{ at: [0, 0], fences: ["east"] }] });
  assert.equal(solver.solve({ from: [0, 0], to: [1, 0] }).cost, 3);
  assert.equal(solver.solve({ from: [1, 0], to: [0, 0] }).cost, 3);
});

test("options settle what a file leaves in doubt", () => {
  const cost = (text, options) => new Solver(text, options).solve({ from: [0, 0], to: [1, 1] })?.cost;
  assert.throws(() => cost("0,1\n1,1"), /--costs/);
  assert.equal(cost("0,1\n1,1", { costs: true }), 2);
  assert.equal(cost("0,1,2\n2,4,9\n6,8,9", { labels: "top", floor: 4 }), 9);
  assert.equal(cost("1,0\n0,1", { wallList: [2, 2] }), undefined);
});

test("a copy is edited apart, and kept routes are read until they are freed", () => {
  const solver = new Solver(vault);
  const [copy, field, flow] = [solver.copy(), solver.routesFrom(), solver.routesTo()];
  copy.setCosts([3, 0], [4]);
  assert.deepEqual([solver.cost(), copy.cost(), field.route([6, 0]).cost, field.range().costs.length], [8, 11, 8, 7]);
  assert.deepEqual(flow.advise([2, 0], { keys: ["brass"] }), { step: [1, 0], cost: 4 });
  assert.deepEqual([flow.dependsOnState, flow.next()[2], flow.costs()[2]], [true, 1, 8]);
  const { next } = solver.replay([
    [-1, 0],
    [-1, 0],
  ]);
  assert.equal(solver.cost(next), 6);
  field.free();
  assert.throws(() => field.cost([0, 0]), /freed/);
  assert.throws(() => solver.addDangers({ walls: [] }), /`hazards`/);
  assert.throws(() => solver.setCosts([3, 0], [1, 2]), /one for each cell/);
  assert.throws(() => solver.range({ maxCost: "6" }), /`maxCost`/);
});

test("a team's route says who moves and how far, also in a copy", () => {
  const walkers = [
    { at: "A", name: "red", goal: [3, 0] },
    { at: "B", steps: ["south"] },
  ];
  const solver = new Solver({ map: ["A.B.", "##.#"], moves: { reach: 3 }, team: { moves: "in-turn" }, walkers });
  const route = Route.from(structuredClone(solver.solve()));
  assert.deepEqual(solver.walkers, ["red", "B"]);
  assert.equal(route.moves, "B: D, red: R3");
  assert.equal(route.actions.map(({ walker, length }) => `${walker}:${length}`).join(), "1:1,0:3");
  assert.equal(JSON.stringify(route.places), "[[[0,0],[2,0]],[[0,0],[2,1]],[[3,0],[2,1]]]");
  assert.deepEqual(route.path, Uint32Array.of(0, 0, 0, 0, 3, 0));
  assert.ok(solver.replay(route.actions).valid);
  const next = new Solver(solver.takeStep(route.actions[0]).level);
  assert.ok(next.legalSteps().some((step) => step.length === 3));
});
