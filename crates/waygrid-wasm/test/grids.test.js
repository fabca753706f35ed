// What both modules do.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import * as full from "waygrid";
import * as lite from "waygrid/lite";

import { dice } from "./checkout.js";

// The package keeps its memory to itself.
const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parts) {
    super(...parts);
    memories.push(this.exports.memory);
  }
};

const ends = { from: [0, 0], to: [2, 0] };
const walls = [
  [0, 1, 0],
  [0, 0, 0],
];

function randomCosts(roll, width, height, dearest) {
  const cost = () => (roll(4) === 0 ? Infinity : 1 + roll(dearest));
  const costs = Array.from({ length: height }, () => Array.from({ length: width }, cost));
  costs[0][0] = 1;
  return costs;
}

/** Four-way costs from the top left, by Bellman and Ford's method. */
function plainField(costs) {
  const field = costs.map((row) => row.map(() => Infinity));
  field[0][0] = 0;
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const [y, row] of costs.entries()) {
      for (const [x, cost] of row.entries()) {
        const around = [field[y][x - 1], field[y][x + 1], field[y - 1]?.[x], field[y + 1]?.[x]];
        const best = cost + Math.min(...around.map((other) => other ?? Infinity));
        if (best < field[y][x]) [field[y][x], hasChanged] = [best, true];
      }
    }
  }
  return field;
}

for (const [name, { findPath, Solver, WaygridError }] of Object.entries({ full, lite })) {
  describe(name, () => {
    test("a step can pay the mean of two cells, and a route its start", () => {
      const cost = (moves) => findPath({ costs: [[2, 6, 1]], moves }, ends).cost;
      assert.deepEqual([{}, { average: true }, { pay_start: true }].map(cost), [7, 7.5, 9]);
      assert.throws(() => cost({ average: "yes" }), WaygridError);
    });

    test("routes and fields match a plain search, through edits, overlays, slices and preparing", () => {
      for (let seed = 0; seed < 40; seed++) {
        const roll = dice(seed);
        const [width, height] = [2 + roll(20), 2 + roll(20)];
        const costs = randomCosts(roll, width, height, seed % 2 ? 1 : 5);
        const solver = new Solver({ costs });
        const anyCell = () => [1 + roll(width - 1), roll(height)];
        for (let round = 0; round < 6; round++) {
          if (round === 2) solver.prepare();
          const [seen, to] = [structuredClone(costs), anyCell()];
          const query = { from: [0, 0], to };
          if (round % 2) {
            const [avoided, dear] = [anyCell(), anyCell()];
            query.avoid = round === 1 ? [avoided] : Int16Array.from(avoided);
            query.extra = round === 1 ? [[...dear, 2.5]] : Float64Array.of(...dear, 2.5);
            seen[avoided[1]][avoided[0]] = Infinity;
            seen[dear[1]][dear[0]] += 2.5;
          }
          const [field, search] = [plainField(seen), solver.begin(query)];
          if (name === "full") assert.deepEqual([...solver.field(query)], field.flat());
          while (!search.run(1 + roll(9)));
          for (const route of [solver.solve(query), search.route()]) {
            assert.equal(route?.cost ?? Infinity, field[to[1]][to[0]], `seed ${seed}`);
            if (!route) continue;
            const [start, ...rest] = [...route];
            assert.deepEqual([start, rest.at(-1)], [[0, 0], to]);
            assert.equal(
              rest.reduce((sum, [x, y]) => sum + seen[y][x], 0),
              route.cost,
            );
            [...route].reduce((a, b) => (assert.equal(Math.hypot(a[0] - b[0], a[1] - b[1]), 1), b));
          }
          const [x, y] = anyCell();
          const [tile, cost] = [
            ["#", Infinity],
            [".", 1],
            [{ cost: 0.5 }, 0.5],
            [{ wall: true }, Infinity],
          ][roll(4)];
          solver.setTiles([x, y], tile);
          costs[y][x] = cost;
        }
      }
    });

    test("every form of a grid means the same", () => {
      const forms = [
        { walls: walls.map((row) => Uint8Array.from(row)) },
        { walls: walls.flat().map(Boolean), width: 3 },
        { walls: Float32Array.of(0, 0.25, 0, 0, 0, 0), width: 3 },
        { walls: [0, 256, 0, 0, 0, 0], width: 3 },
        { walkable: [1, 0, 7, 1, 1, 1], width: 3 },
        { costs: [1, Infinity, 1, 1, 1, 1], width: 3, hex: undefined },
      ];
      for (const level of forms) assert.deepEqual(findPath(level, ends), findPath({ walls }, ends));
      const tower = findPath(
        {
          walls: [
            [
              [1, 1, 1],
              [1, 1, 1],
            ],
            walls,
          ],
        },
        { from: [0, 0, 1], to: [0, 1, 1] },
      );
      assert.deepEqual(
        [...tower],
        [
          [0, 0, 1],
          [0, 1, 1],
        ],
      );
    });

    test("a wall is anything but 0, wherever it stands in a row", () => {
      for (const [x, value] of [1, 2, -1, 0.5, 256, 2 ** 32, Infinity, true, 1, 2 ** 32].entries()) {
        const [row, query] = [
          Array(12)
            .fill(0)
            .with(x + 1, value),
          { from: [0, 0], to: [11, 0] },
        ];
        assert.equal(findPath({ walls: [row] }, query), null);
        assert.equal(findPath({ walls: [row.with(x + 1, 0)] }, query).cost, 11);
        assert.equal(
          findPath({ walkable: [row.map((it) => it || 1)] }, query)?.cost,
          value === Infinity ? undefined : 11,
        );
      }
    });

    test("kept units follow every change of the list, and a clone of a route is as good as the route", () => {
      const level = { walls: new Uint8Array(30), width: 6, moves: { wait: 1 } };
      const [solver, roll, units, costs] = [new Solver(level), dice(3), [], new Set()];
      const cell = () => [roll(6), roll(5)];
      for (let turn = 0; turn < 400; turn++) {
        const lists = [
          {},
          {
            avoid: [
              [2, 2],
              [3, roll(2)],
            ],
          },
          { extra: [[2, 3, roll(3)]] },
        ][roll(3)];
        const query = { from: cell(), to: cell(), tick: roll(2), ...lists };
        assert.equal(solver.solve(query)?.cost, findPath(level, query)?.cost);
        const route = solver.solve({ ...query, units });
        const clones = structuredClone(units);
        assert.equal(route?.cost, findPath(level, { ...query, units: clones })?.cost);
        costs.add(route?.cost);
        if (units.length > roll(8)) units.splice(roll(units.length), 1);
        else if (route && roll(4) > 0) units.push(route);
        else units.unshift([cell(), cell()]);
        if (Array.isArray(units[0])) units[0].push(cell());
      }
      assert.ok(costs.size > 6);
      const waiting = solver.solve({
        from: [0, 0],
        to: [1, 0],
        units: [{ cells: Uint8Array.of(1, 0, 1, 0), leaves: true }],
      });
      const copy = waiting.constructor.from(structuredClone(waiting));
      assert.deepEqual([[...copy], [...copy.departures]], [[...waiting], [1, 2]]);
      assert.equal(solver.solve({ from: [0, 0], to: [] }), null);
    });

    test("a route tells of its ticks, and outlives its solver", () => {
      const solver = new Solver({
        walls: [
          [0, 0, 0],
          [1, 0, 1],
        ],
        moves: { wait: 1 },
      });
      const first = solver.solve({ ...ends, tick: 2 ** 40 });
      const query = { from: [1, 1], to: [0, 0], tick: 2 ** 40 };
      const second = solver.solve({ ...query, units: [first] });
      assert.equal(solver.solve({ ...query, to: [2, 0], safe: true, units: [first] }), null);
      assert.equal(solver.solve({ ...query, to: [2, 0], units: [{ route: first, leaves: true }] }).ticks, 3);
      solver.free();
      const later = (route) => [...route.departures].map((tick) => tick - 2 ** 40);
      assert.deepEqual(
        [later(first), later(second)],
        [
          [0, 1, 2],
          [1, 2, 3],
        ],
      );
      assert.deepEqual(
        [...second],
        [
          [1, 1],
          [1, 0],
          [0, 0],
        ],
      );
    });

    test("a spent budget is an error", () => {
      const terrain = { costs: Array.from({ length: 10_000 }, (_, nth) => 1 + (nth % 7)), width: 100 };
      assert.throws(() => findPath(terrain, { from: [0, 0], to: [99, 99], budget: 5 }), { kind: "limit" });
    });

    test("a search gives its route so far, and starts again after an edit", () => {
      const solver = new Solver({ costs: Array.from({ length: 10_000 }, (_, nth) => 1 + (nth % 7)), width: 100 });
      const search = solver.begin({ from: [0, 0], to: [99, 99] });
      assert.deepEqual([search.run(50), search.route().reachesGoal], [false, false]);
      assert.deepEqual([search.run(Infinity), search.run(1), search.route().reachesGoal], [true, true, true]);
      solver.setTiles(Uint32Array.of(98, 99, 99, 98), "#");
      assert.deepEqual([search.route(), search.run(Infinity), search.route()], [null, true, null]);
    });

    test("bad values are refused by name, and the solver works on", () => {
      const solver = new Solver({ walls });
      const refuses = (call, part) =>
        assert.throws(call, (error) => error instanceof WaygridError && error.message.includes(part), String(call));
      for (const bad of [NaN, -1, 0.5, 2 ** 32, Infinity, "1", null, undefined, 1n]) {
        refuses(() => solver.solve({ from: [bad, 0], to: [2, 0] }), "`from");
        refuses(() => solver.solve({ from: [0, 0], to: [2, bad] }), "`to`");
        refuses(
          () =>
            solver.solve({
              ...ends,
              avoid: [
                [1, 1],
                [1, bad],
              ],
            }),
          "`avoid[1]`",
        );
        refuses(() => solver.solve({ ...ends, extra: [[bad, 1, 1]] }), "`extra[0]`");
        refuses(() => solver.setTiles([[bad, 0]], "#"), "`cells[0]`");
      }
      for (const bad of [NaN, -1, "1", null]) {
        for (const key of ["tick", "slack", "budget", "safe"])
          refuses(() => solver.solve({ ...ends, [key]: bad }), key);
        refuses(() => solver.solve({ ...ends, extra: [[1, 1, bad]] }), "`extra[0]`");
        refuses(() => solver.begin(ends).run(bad), "`states`");
        refuses(() => new Solver({ costs: [[1, bad]] }), "`costs[0][1]`");
        refuses(() => new Solver({ walls: [0, 0], width: bad }), "`width`");
        refuses(() => new Solver({ walls, moves: { wait: bad } }), "");
        refuses(() => solver.setTiles([0, 0], { cost: bad === "1" ? [] : bad }), "");
      }
      refuses(() => solver.solve({ ...ends, avoid: Int32Array.of(1, -1) }), "`avoid[1]`");
      refuses(() => solver.solve({ ...ends, avoid: Uint32Array.of(1, 1, 1) }), "`avoid.length`");
      refuses(() => solver.solve({ ...ends, avod: [] }), "`avod`");
      refuses(() => solver.solve({ ...ends, units: [{}] }), "`units[0]`");
      refuses(() => solver.solve({ ...ends, units: [{ path: [0, 0] }] }), "`route`");
      refuses(() => new Solver({ costs: Float32Array.of(1, NaN), width: 2 }), "NaN");
      refuses(() => new Solver({ costs: [Float64Array.of(1), Int8Array.of(-1)] }), "-1");
      refuses(() => solver.solve({ from: [0, 0, 0], to: [2, 0] }), "`from`");
      refuses(() => solver.solve({ from: [0, 0], to: [3, 0] }), "goal");
      refuses(() => solver.solve([0, 0], [2, 0]), "`query`");
      refuses(() => solver.solve(), "start");
      refuses(
        () =>
          solver.setTiles(
            [
              [1, 1],
              [9, 9],
            ],
            "#",
          ),
        "9",
      );
      refuses(() => solver.setTiles([1, 1], "##"), "`tile`");
      refuses(() => new Solver(walls), "walls");
      refuses(() => new Solver({ walls, costs: walls }), "exactly one");
      refuses(() => new Solver({ walls: [[0, NaN]] }), "`walls[0][1]`");
      refuses(() => new Solver({ walls: [[0, 0], new Array(2)] }), "`walls[1][0]`");
      refuses(() => new Solver({ walls: [walls, [[0, 0, 0]]] }), "`walls[1]`");
      refuses(() => new Solver({ walls: [0, 0, 0], width: 2 }), "multiple of 2");
      refuses(() => new Solver({ walls: [[]] }), "0 cells");
      refuses(() => new Solver({ walls: new Array(1e5).fill(new Uint8Array(1e5)) }), "limit");
      assert.throws(() => solver.solve({ ...ends, tick: 2 ** 53 - 2 }), { kind: "limit" });
      assert.equal(solver.solve(ends).cost, 4);
    });

    test("what has been freed says so", () => {
      const solver = new Solver({ walls });
      const [kept, freed] = [solver.begin(ends), solver.begin(ends)];
      for (const object of [freed, freed, solver, solver]) object.free();
      assert.throws(() => freed.run(1), /search has been freed/);
      assert.throws(() => kept.run(1), /solver has been freed/);
      assert.throws(() => solver.solve(ends), /solver has been freed/);
    });

    test("memory is used again after free(), and after garbage collection", async () => {
      setFlagsFromString("--expose-gc");
      const collect = runInNewContext("gc");
      const level = { walls: new Uint8Array(1 << 18), width: 512 };
      new Solver(level).free();
      const used = () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
      assert.ok(used() > 0);
      for (const drop of [(solver) => solver.free(), () => (collect(), setTimeout(1))]) {
        const before = used();
        for (let round = 0; round < 32; round++) await drop(new Solver(level));
        assert.ok(used() - before < 16 * level.walls.length);
      }
    });
  });
}

test("the rules of the lite module mean the same in the full one", () => {
  const answer = ({ findPath }, level, query) => {
    try {
      const route = findPath(level, query);
      return route && [route.cost, route.path];
    } catch (error) {
      return error.kind;
    }
  };
  let routes = 0;
  for (let seed = 0; seed < 600; seed++) {
    const roll = dice(seed * 7919);
    const maybe = (...values) => (roll(3) === 0 ? values[roll(values.length)] : undefined);
    const moves = {
      steps: maybe("four", "eight", "eight", "knight"),
      diagonal: maybe(undefined, "sqrt2", 1.5),
      corners: maybe(undefined, undefined, 0, 1, 2),
      wait: maybe(0, 1),
      size: maybe(1, 1, 2),
    };
    const [hex, wrap] = [maybe("odd-r", "even-r", "odd-q", "even-q"), maybe("none", "x", "y", "both")];
    const level = { costs: randomCosts(roll, 8, 6, 3), moves, hex, wrap };
    const query = { from: [0, 0], to: [roll(8), roll(6)] };
    const expected = answer(full, level, query);
    assert.deepEqual(answer(lite, level, query), expected, `seed ${seed}`);
    routes += Array.isArray(expected);
  }
  assert.ok(routes > 100);
});

test("the lite module refuses the rules that it lacks", () => {
  for (const level of ["S.G", { map: "S.G" }, { walls, hazards: [] }, { walls, moves: { turn: 1 } }]) {
    assert.throws(() => lite.findPath(level, ends), lite.WaygridError);
  }
  assert.throws(() => lite.findPath({ walls }, { ...ends, keys: [] }), /unknown key `keys`/);
});
