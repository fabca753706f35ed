//! Straight lines between the centres of cells: line of sight, field of view, and routes smoothed to any angle.

mod line;
mod shadowcast;
mod smooth;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use crate::error::{Error, Result};
use crate::level::{Cell, Level, on_map};
use crate::model::{Feature, Features, Model, Schedule, Stepper, StepperMemory};
use crate::query::Query;
use crate::solver::Solver;
use line::is_clear;

impl Level {
    /// As [`Solver::has_line_of_sight`], for a walker as the level starts it.
    ///
    /// ```
    /// let level = waygrid::Level::from_map("..#.\n....").build()?;
    /// assert!(level.has_line_of_sight((0, 1), (3, 1))? && !level.has_line_of_sight((0, 0), (3, 0))?);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Solver::has_line_of_sight`].
    pub fn has_line_of_sight(&self, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<bool> {
        let (from, to, meets_condition) = (from.into(), to.into(), std::cell::Cell::new(false));
        check_cells(self, &[from, to])?;
        let is_seen = sees(self, [from, to], |cell| {
            let tile = self.grid().rules(cell);
            meets_condition.update(|met| met || tile.condition().is_some());
            tile.is_wall() || tile.door().is_some()
        });
        if is_seen && meets_condition.get() {
            return Solver::new(self.clone()).has_line_of_sight(&Query::default(), from, to);
        }
        Ok(is_seen)
    }
}

impl Solver {
    /// Whether nothing opaque and no fence lies on the line between the centres of two cells.
    ///
    /// Walls are opaque. So are a door whose key the query's walker lacks, and a tile whose `if` is false for that walker,
    /// with `dx` and `dy` read as 0. The overlay hides nothing. The ends themselves may be opaque. The line may touch a
    /// corner or a fence's end, but not pass between two that meet there, and it crosses no wrapped edge.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Tile, Walker};
    ///
    /// let solver = Solver::new(Level::from_map(".D.").legend('D', Tile::floor().with_door("brass")).build()?);
    /// let with_key = Query::default().with_walker(Walker::default().with_key("brass"));
    /// assert!(!solver.has_line_of_sight(&Query::default(), (0, 0), (2, 0))?);
    /// assert!(solver.has_line_of_sight(&with_key, (0, 0), (2, 0))?);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// A cell is off the map, the cells are hexes, the query does not fit the level, or an `if` is past a limit.
    pub fn has_line_of_sight(&self, query: &Query, from: impl Into<Cell>, to: impl Into<Cell>) -> Result<bool> {
        let ends = [from.into(), to.into()];
        check_cells(self.level(), &ends)?;
        self.with_opacity(query, |opacity| sees(self.level(), ends, |cell| opacity.at(self.model.grid().index(cell))))
    }

    /// The cells that are seen from one, itself included, row by row. Their centres are within a Euclidean `radius`, which
    /// may be infinite. It takes time for the cells that are seen.
    ///
    /// A cell is seen if there is a [line of sight](Self::has_line_of_sight) to it, so two open cells see each other or
    /// neither does. An opaque cell is also seen if it touches an open cell that is, on a side or a corner that does not
    /// face the viewer and has no fence in the way. So all the walls of a room are seen from inside it.
    ///
    /// ```
    /// use waygrid::{Cell, Level, Query, Solver};
    ///
    /// let solver = Solver::new(Level::from_map("..#.").build()?);
    /// let seen = solver.field_of_view(&Query::default(), (0, 0), f64::INFINITY)?;
    /// assert_eq!(seen, [Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)]);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`has_line_of_sight`](Self::has_line_of_sight), or `radius` is negative or not a number.
    pub fn field_of_view(&self, query: &Query, from: impl Into<Cell>, radius: f64) -> Result<Vec<Cell>> {
        let from = from.into();
        check_cells(self.level(), &[from])?;
        if radius.is_nan() || radius < 0.0 {
            return Err(Error::invalid(format!("the radius must be a number from 0 up, not {radius}")));
        }
        self.with_opacity(query, |opacity| shadowcast::field_of_view(opacity, from, radius))
    }

    fn with_opacity<T>(&self, query: &Query, look: impl FnOnce(&Opacity) -> T) -> Result<T> {
        // Only the walker matters, and a tower on a wall can see.
        let (walker, source_costs) = (query.walker.clone(), query.source_costs.clone());
        let unplaced = Query { walker, source_costs, tick: query.tick, ..Query::default() };
        let (model, task) = (&*self.model, unplaced.bare_open_task(self.level())?);
        if !model.has_any(Features::of(&[Feature::Doors, Feature::Conditions])) {
            return Ok(look(&Opacity { model, stepper: None }));
        }
        let (no_dangers, mut memory) = (Schedule::default(), StepperMemory::default());
        let stepper = Some(RefCell::new(Stepper::new(model, &no_dangers, &task, &mut memory)));
        let opacity = Opacity { model, stepper };
        let seen = look(&opacity);
        opacity.stepper.map_or(Ok(()), |stepper| stepper.into_inner().check()).map(|()| seen)
    }
}

/// Which cells one walker cannot see through.
struct Opacity<'a> {
    model: &'a Model,
    /// Only where there are doors or `if`s.
    stepper: Option<RefCell<Stepper<'a>>>,
}

impl Opacity<'_> {
    #[inline(always)]
    fn at(&self, index: usize) -> bool {
        match self.model.rules.terrain(self.model.grid().ids().get(index)).kind {
            // The first two kinds are plain floor and a wall.
            kind @ ..2 => kind == 1,
            _ => self.is_locked(index),
        }
    }

    #[inline(never)]
    fn is_locked(&self, index: usize) -> bool {
        self.stepper.as_ref().is_some_and(|stepper| stepper.borrow_mut().is_locked(self.model.grid().cell(index)))
    }
}

fn check_cells(level: &Level, cells: &[Cell]) -> Result<()> {
    cells.iter().try_for_each(|&cell| on_map(level.grid(), cell, "the cell"))?;
    level.hex().map_or(Ok(()), |_| Err(Error::invalid("line of sight needs squares, not `hex`")))
}

fn sees(level: &Level, [from, to]: [Cell; 2], is_opaque: impl Fn(Cell) -> bool) -> bool {
    from.z == to.z && is_clear(level.grid(), [from, to], |cell| cell == to || !is_opaque(cell), 1)
}
