//! The solver's request, which the scripts fill in before each call. Cells cross as typed arrays.

use wasm_bindgen::prelude::*;
use waygrid::{Cell, Unit};
use waygrid_json::{Given, OPTIONS, Request};

use crate::errors::{Result, Thrown};
use crate::solver::Solver;

/// The name of the option at this index, if there are so many.
#[wasm_bindgen(js_name = optionName)]
pub fn option_name(index: usize) -> Option<String> {
    OPTIONS.get(index).map(|option| option.name.into())
}

/// What its value must be.
#[wasm_bindgen(js_name = optionExpected)]
pub fn option_expected(index: usize) -> String {
    OPTIONS[index].expected.into()
}

#[wasm_bindgen]
impl Solver {
    /// Begins a request.
    pub fn reset(&mut self) {
        self.request = Request::default();
    }

    /// Sets the starts, or else the goals.
    #[wasm_bindgen(js_name = setEnds)]
    pub fn set_ends(&mut self, are_starts: bool, numbers: &[u32]) {
        let ends = Some(cells(numbers, self.axes()).collect());
        if are_starts { self.request.set_starts(ends) } else { self.request.set_goals(ends) }
    }

    /// The same for one cell of two numbers, with no array to copy.
    #[wasm_bindgen(js_name = setEnd)]
    pub fn set_end(&mut self, is_start: bool, x: u32, y: u32) {
        self.set_ends(is_start, &[x, y]);
    }

    /// Sets an option to a number, or to whether that is not 0. Says whether the value is as expected.
    #[wasm_bindgen(js_name = setOption)]
    pub fn set_option(&mut self, index: usize, number: f64, is_truth: bool) -> bool {
        OPTIONS[index]
            .set(&mut self.request, if is_truth { Given::Truth(number != 0.0) } else { Given::Number(number) })
    }

    /// Likewise to a list of numbers.
    #[wasm_bindgen(js_name = setNumbers)]
    #[cfg(feature = "full")]
    pub fn set_numbers(&mut self, index: usize, numbers: &[f64]) -> bool {
        OPTIONS[index].set(&mut self.request, Given::Numbers(numbers))
    }

    /// Likewise to any value.
    #[wasm_bindgen(js_name = setJson)]
    #[cfg(feature = "full")]
    pub fn set_json(&mut self, index: usize, text: &str) -> bool {
        serde_json::from_slice(text.as_bytes()).is_ok_and(|it| OPTIONS[index].set(&mut self.request, Given::Json(&it)))
    }

    /// Gives the request an overlay: avoided cells, entries of a cell and a cost, and perhaps the kept units. Lists that
    /// are as they were keep their tables.
    #[wasm_bindgen(js_name = setOverlay)]
    pub fn set_overlay(&mut self, avoided: Vec<u32>, extra: Vec<f64>, has_units: bool) {
        let (axes, lists) = (self.axes(), (avoided, extra));
        if self.lists != lists {
            self.overlay.clear_avoided().clear_extra_costs().avoid(cells(&lists.0, axes));
            for entry in lists.1.chunks_exact(axes + 1) {
                let z = if axes == 3 { entry[2] as u32 } else { 0 };
                self.overlay.add_cost([entry[0] as u32, entry[1] as u32, z], entry[axes]);
            }
            self.lists = lists;
        }
        self.request.query.overlay = self.overlay.clone();
        if !has_units {
            self.request.query.overlay.clear_units();
        }
    }

    /// Adds to the kept units one that follows a route, or with no departures one that is on a cell at each tick.
    #[wasm_bindgen(js_name = addUnit)]
    pub fn add_unit(&mut self, path: &[u32], start: f64, departures: &[f64], size: u32, leaves: bool) -> Result<()> {
        let (axes, ticks) = (self.axes(), std::iter::once(&start).chain(departures));
        let unit = match departures.last() {
            None => Unit::from_cells(cells(path, axes), start as u64),
            Some(&last) if path.len() == departures.len() * axes && start >= 0.0 && ticks.is_sorted() => {
                let later = departures.iter().map(|&tick| (tick as u64).saturating_add(1));
                Unit::from_arrivals(cells(path, axes).zip(std::iter::once(start as u64).chain(later)), last as u64)
            }
            _ => return Err(Thrown::input("each of `units` must be a route on this map, as it was found")),
        };
        self.overlay.add_unit(unit.with_size(size).with_leaving(leaves));
        Ok(())
    }

    /// Removes one of the kept units.
    #[wasm_bindgen(js_name = removeUnit)]
    pub fn remove_unit(&mut self, index: usize) {
        self.overlay.remove_unit(index);
    }
}

/// Reads cells of `axes` numbers each.
pub fn cells(numbers: &[u32], axes: usize) -> impl Iterator<Item = Cell> {
    numbers.chunks_exact(axes).map(|cell| Cell::from([cell[0], cell[1], cell.get(2).copied().unwrap_or(0)]))
}

/// Lays cells end to end.
pub fn numbers(cells: impl IntoIterator<Item = Cell>, axes: usize) -> Vec<u32> {
    let mut numbers = Vec::new();
    cells.into_iter().for_each(|cell| numbers.extend_from_slice(&<[u32; 3]>::from(cell)[..axes]));
    numbers
}
