//! A query. It has the keys of the JSON that all bindings share, but crosses as numbers and typed arrays.

use wasm_bindgen::prelude::*;
use waygrid::{Cell, Unit};

use crate::errors::{Result, Thrown};
use crate::solver::Solver;

/// A query, and the profile that it is for.
#[wasm_bindgen]
pub struct Query {
    pub(crate) profile: Option<String>,
    pub(crate) query: waygrid::Query,
    axes: usize,
}

#[wasm_bindgen]
impl Query {
    /// With no starts or no targets, it has the level's.
    #[wasm_bindgen(constructor)]
    pub fn new(
        solver: &Solver,
        profile: Option<String>,
        starts: &[u32],
        targets: &[u32],
        is_safe: bool,
    ) -> Result<Self> {
        let (level, axes, mut query) =
            (solver.of(profile.as_deref())?.level(), solver.axes(), waygrid::Query::default());
        (query.starts, query.targets) = (cells(starts, axes).collect(), cells(targets, axes).collect());
        query.goal = is_safe.then(|| level.goal().clone().with_safe(true));
        Ok(Self { profile, query, axes })
    }

    /// The tick and the budget are whole numbers.
    #[wasm_bindgen(js_name = setNumbers)]
    pub fn set_numbers(&mut self, tick: f64, slack: f64, budget: Option<f64>) {
        (self.query.tick, self.query.slack) = (tick as u64, slack);
        self.query.budget = budget.map(|budget| budget as u64);
    }

    /// Gives the walker a key.
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = addKey)]
    pub fn add_key(&mut self, name: String) {
        self.query.walker.keys.insert(name);
    }

    /// Gives one of the walker's variables a whole number.
    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = setVariable)]
    pub fn set_variable(&mut self, name: String, value: f64) {
        self.query.walker.vars.insert(name, value as i64);
    }

    /// Avoids cells that are laid end to end.
    pub fn avoid(&mut self, numbers: &[u32]) {
        self.query.overlay.avoid(cells(numbers, self.axes));
    }

    /// Adds a cost to each of the cells.
    #[wasm_bindgen(js_name = addCosts)]
    pub fn add_costs(&mut self, numbers: &[u32], costs: &[f64]) {
        for (cell, &cost) in cells(numbers, self.axes).zip(costs) {
            self.query.overlay.add_cost(cell, cost);
        }
    }

    /// Adds a unit that follows a route.
    #[wasm_bindgen(js_name = addUnit)]
    pub fn add_unit(&mut self, path: &[u32], start: f64, departures: &[f64], size: u32, leaves: bool) -> Result<()> {
        let fits = |last: &&f64| path.len() == departures.len() * self.axes && **last < f64::from(1 << 30).powi(2);
        let ticks = std::iter::once(&start).chain(departures);
        let Some(&last) = departures.last().filter(fits).filter(|_| start >= 0.0 && ticks.is_sorted()) else {
            return Err(Thrown::input("each of `units` must be a route on this map, as it was found"));
        };
        let arrivals = std::iter::once(start as u64).chain(departures.iter().map(|&tick| tick as u64 + 1));
        let unit = Unit::from_arrivals(cells(path, self.axes).zip(arrivals), last as u64);
        self.query.overlay.add_unit(unit.with_size(size).with_leaving(leaves));
        Ok(())
    }
}

/// Reads cells of `axes` numbers each.
pub fn cells(numbers: &[u32], axes: usize) -> impl Iterator<Item = Cell> {
    numbers.chunks_exact(axes).map(|cell| Cell::from([cell[0], cell[1], cell.get(2).copied().unwrap_or(0)]))
}
