// Plans and running crowds.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Crowd, findPlan, Solver } from "waygrid";

import { dice } from "./checkout.js";

const map = [".....", "###.#"];
const [starts, goals] = [Uint32Array.of(0, 0, 4, 0), Uint32Array.of(4, 0, 0, 0)];

test("starts and goals give a plan of routes", () => {
  const { routes, ...figures } = findPlan({ map }, { starts, goals, seconds: 600 });
  assert.deepEqual(figures, { status: "solved", cost: 11, bound: 11, makespan: 7, blocked: [] });
  assert.deepEqual(routes[0].path, Uint32Array.of(0, 0, 1, 0, 2, 0, 3, 0, 4, 0));
  assert.equal(routes[1].departures.at(-1), 7);
  assert.throws(() => findPlan({ map }, { starts }), /`starts` and `goals`/);
  assert.throws(() => findPlan({ map }, { starts, goals: [0, 0] }), /one cell for each/);
});

test("a scenario gives a level its crowd", () => {
  const solver = new Solver(map.join("\n"), { scenario: "0,0,4,0\n4,0,0,0\n3,1,3,1\n", walkers: 2 });
  assert.equal(solver.plan().cost, 11);
  assert.throws(() => solver.solve(), /`plan`/);
  assert.throws(() => new Solver("S.G", { walkers: 2 }), /`scenario`/);
});

test("a running crowd delivers and never collides", () => {
  const [crowd, roll] = [new Crowd({ size: [9, 6] }), dice(1)];
  const anywhere = () => [roll(9), roll(6)];
  for (let nth = 0; nth < 15; nth++) crowd.add({ at: [nth % 9, Math.floor(nth / 9)], goal: anywhere() });
  let deliveries = 0;
  for (let tick = 1; tick <= 40; tick++) {
    const before = [...crowd.walkers().values()].flat();
    const { steps, cells, arrived } = crowd.step();
    assert.deepEqual(
      [...cells],
      before.map((number, nth) => number + steps[nth]),
    );
    assert.equal(new Set([...crowd.walkers().values()].map(String)).size, 15);
    assert.ok(arrived.every((walker) => crowd.hasArrived(walker)));
    crowd.setGoals(arrived, arrived.map(anywhere));
    deliveries += arrived.length;
  }
  assert.ok(deliveries > 40);
  assert.deepEqual([crowd.tick, crowd.cell(0), crowd.cell(15)], [40, crowd.walkers().get(0), null]);
  assert.throws(() => crowd.setGoal(-1, [0, 0]), /a walker's number/);
  crowd.free();
  assert.throws(() => crowd.step(), /freed/);
});
