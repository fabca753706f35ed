// Compiled against the installed types, and never run.

import {
  type Cell,
  Crowd,
  findPath,
  findPlan,
  init,
  type LevelObject,
  type Route,
  Solver,
  WaygridError,
} from "waygrid";
import * as lite from "waygrid/lite";

await init(fetch("full.wasm"));

const level: LevelObject = { map: ["S~G"], tiles: { "~": { cost: "hp + 1" } }, vars: { hp: 2 }, goal: { by: 9 } };
const solver = new Solver(level);
const route: Route | null = solver.solve({ from: [0, 0], to: [[2, 0]], avoid: new Uint32Array(), nearest: true });
export const cells: Cell[] = route ? [...route] : [];
export const ticks: Float64Array | undefined = solver.begin({ units: route ? [route] : [] }).route()?.departures;
export const next: Int32Array = solver.flow({ maxCost: 9, profile: "boat" }).next;
export const messages: string[] | undefined = solver.check().findings?.map((finding) => finding.message);
export const picture: string = new Solver("S.G", { format: "maze" }).toSvg({}, { theme: "dark" });
export const isUnknown = (error: unknown): boolean => error instanceof WaygridError && error.kind === "limit";
export const field: Float64Array = solver.field({ from: [0, 0] });
new lite.Solver({ walls: [[true]], moves: { steps: "eight" } }).solve({ from: [0, 0], to: [0, 0] });
export const reach: Cell[] = solver.range({ maxCost: 6, sourceCosts: [1], units: [[[0, 0]]] }).cells;
export const way: Route | null = solver
  .copy()
  .routesTo({ heading: [1, 0] })
  .route([0, 0]);
solver.setTiles(cells, { conveyor: "east" });
export const routes: Route[] = findPlan({ size: [3, 2] }, { starts: [[0, 0]], goals: [[2, 0]], seconds: 0 }).routes;
const crowd = new Crowd(level);
crowd.setGoal(crowd.add({ at: [0, 0], profile: "boat" }), [2, 0]);
crowd.solver.setTiles([1, 0], "#");
export const arrived: number[] = crowd.step().arrived;

// @ts-expect-error There may be no route.
findPath({ walls: [[0]] }).cost;
// @ts-expect-error A misspelt key.
solver.solve({ form: [0, 0] });
// @ts-expect-error Not a direction.
solver.setTiles([0, 0], { conveyor: "up" });
// @ts-expect-error The lite module has no rules of that kind.
lite.findPath({ walls: [[0]], hazards: [] }, {});
