//! Fields and flows.

use wasm_bindgen::prelude::*;
use waygrid::{Advice, Cell, Step};
use waygrid_json::{Found, solver_of};

use crate::errors::Result;
use crate::route;
use crate::solver::Solver;

#[wasm_bindgen(raw_module = "./ways.js")]
extern "C" {
    #[wasm_bindgen(js_name = newRange)]
    fn new_range(numbers: &[f64], axes: usize) -> JsValue;

    #[wasm_bindgen(js_name = newCells)]
    fn new_cells(numbers: &[u32], axes: usize) -> JsValue;
}

/// A step and a cost, as `ways.js` reads them: 0 for no step, 1 for a step or 2 for a link, its numbers, the cost, the
/// walker or -1, and the length.
pub fn way(step: Option<Step>, from: Cell, cost: f64) -> [f64; 7] {
    let Some(step) = step else { return [0.0, 0.0, 0.0, 0.0, cost, -1.0, 1.0] };
    let (walker, length) = (step.walker().map_or(-1.0, |walker| walker as f64), step.length().into());
    match step.link_end(from) {
        None => [1.0, step.dx.into(), step.dy.into(), 0.0, cost, walker, length],
        Some(end) => [2.0, end.x.into(), end.y.into(), end.z.into(), cost, walker, length],
    }
}

fn ways(advice: impl IntoIterator<Item = Advice>, from: Cell) -> Vec<f64> {
    advice.into_iter().flat_map(|it| way(it.step, from, it.cost.into())).collect()
}

fn range(costs: &waygrid_json::Costs, axes: usize) -> JsValue {
    let mut entries = Vec::with_capacity(128);
    costs.for_each(|cell, cost| entries.push([cell.x.into(), cell.y.into(), cell.z.into(), cost.into()]));
    new_range(entries.as_flattened(), axes)
}

/// A list of `Cell`s.
pub fn cell_list(cells: Vec<Cell>, axes: usize) -> JsValue {
    new_cells(Vec::from_iter(cells.into_iter().map(<[u32; 3]>::from)).as_flattened(), axes)
}

#[wasm_bindgen]
impl Solver {
    /// The cells in reach and their costs, with no object to free.
    pub fn range(&self, max_cost: f64) -> Result<JsValue> {
        Ok(range(&self.request.field(self.asked()?, max_cost)?, self.axes()))
    }
}

/// A field or a flow. Each call that takes a solver must be given the one that made it.
#[wasm_bindgen]
pub struct Costs {
    costs: waygrid_json::Costs,
    profile: Option<String>,
}

#[wasm_bindgen]
impl Costs {
    /// For the solver's request.
    #[wasm_bindgen(constructor)]
    pub fn new(all: &Solver, is_flow: bool, max_cost: f64) -> Result<Self> {
        let (request, solver) = (&all.request, all.asked()?);
        let costs = if is_flow { request.flow(solver, max_cost) } else { request.field(solver, max_cost) }?;
        Ok(Self { costs, profile: request.profile.clone() })
    }

    /// Every cell's cost.
    pub fn costs(&self) -> Vec<f64> {
        self.costs.to_vec()
    }

    /// The cells that have a cost, and those costs.
    pub fn range(&self, axes: usize) -> JsValue {
        range(&self.costs, axes)
    }

    /// Infinite if it has none.
    pub fn cost(&self, x: u32, y: u32, z: u32) -> f64 {
        self.costs.cost([x, y, z].into()).map_or(f64::INFINITY, f64::from)
    }

    /// A `Route` or `null`.
    pub fn route(&self, all: &Solver, x: u32, y: u32, z: u32) -> Result<JsValue> {
        route::of(all.profiles.base().level(), self.costs.route([x, y, z].into()).map(Found::from))
    }

    /// One way.
    pub fn step(&self, x: u32, y: u32, z: u32) -> Result<Vec<f64>> {
        Ok(way(self.costs.step([x, y, z].into())?, [x, y, z].into(), 0.0).into())
    }

    /// Each way to the goal.
    pub fn steps(&self, x: u32, y: u32, z: u32) -> Result<Vec<f64>> {
        Ok(ways(self.costs.steps([x, y, z].into())?, [x, y, z].into()))
    }

    /// The way, if there is one, for the walker of the solver's request.
    pub fn advise(&self, all: &Solver, x: u32, y: u32, z: u32) -> Result<Vec<f64>> {
        Ok(ways(self.costs.advise([x, y, z].into(), &all.request.query)?, [x, y, z].into()))
    }

    /// For each cell, the index of the cell that its step enters, or -1.
    pub fn next(&self) -> Result<Vec<i32>> {
        Ok(self.costs.to_next_indices()?)
    }

    /// Whether the way on depends on the walker's state.
    #[wasm_bindgen(js_name = dependsOnState)]
    pub fn depends_on_state(&self) -> Result<bool> {
        Ok(self.costs.depends_on_state()?)
    }

    /// Catches up with the solver's edits.
    pub fn repair(&mut self, all: &Solver) -> Result<()> {
        Ok(self.costs.repair(solver_of(&all.profiles, self.profile.as_deref())?)?)
    }
}
