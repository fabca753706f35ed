//! Fields and flows, as arrays with an entry for each cell, and the nearest approach that a field gives.

use wasm_bindgen::prelude::*;
use waygrid::{Cell, Cost, Level};

use crate::errors::Result;
use crate::query::Query;
use crate::route;
use crate::solver::Solver;

#[wasm_bindgen]
impl Solver {
    /// The cost from the start to each cell.
    pub fn field(&self, query: &Query, max_cost: f64) -> Result<Vec<f64>> {
        let solver = self.of(query.profile.as_deref())?;
        Ok(spread(solver.level(), solver.field_within(&query.query, max_cost)?.cells()))
    }

    /// As `solve`, but if the goal is out of reach, a route to the closest place.
    #[wasm_bindgen(js_name = solveNearest)]
    pub fn solve_nearest(&self, query: &Query) -> Result<JsValue> {
        let solver = self.of(query.profile.as_deref())?;
        route::of_outcome(solver.level(), &solver.solve_nearest(&query.query)?)
    }

    /// Fills in the cost from each cell to the goal, and the index of the cell that the first step enters, or -1.
    /// Says whether the way on depends on the walker's state.
    pub fn flow(&self, query: &Query, max_cost: f64, costs: &mut [f64], next: &mut [i32]) -> Result<bool> {
        let solver = self.of(query.profile.as_deref())?;
        let (level, flow) = (solver.level(), solver.flow_within(&query.query, max_cost)?);
        costs.fill(f64::INFINITY);
        next.fill(-1);
        for (cell, cost) in flow.cells() {
            let entered = flow.step(cell).and_then(|step| level.neighbour(cell, step));
            costs[index(level, cell)] = cost.into();
            next[index(level, cell)] = entered.map_or(-1, |cell| index(level, cell) as i32);
        }
        Ok(flow.depends_on_state())
    }
}

fn index(level: &Level, cell: Cell) -> usize {
    ((cell.z * level.height() + cell.y) * level.width() + cell.x) as usize
}

fn spread(level: &Level, reached: impl Iterator<Item = (Cell, Cost)>) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; (level.width() * level.height() * level.floors()) as usize];
    reached.for_each(|(cell, cost)| costs[index(level, cell)] = cost.into());
    costs
}
