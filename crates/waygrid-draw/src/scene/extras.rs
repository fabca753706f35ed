//! Symbols and notes that belong to a cell and not to its tile.

use rustc_hash::FxHashMap;
use waygrid::{Cell, Goal, Level};

use super::board::Stack;
use super::track::Track;
use crate::look::Symbol;
use crate::text::level_rules;

/// A wider range round a goal is not marked.
const MOST_RANGE: u32 = 100;
/// The lines of a cell's note.
const MOST_NOTES: usize = 8;

#[derive(Default)]
pub struct Extras(FxHashMap<Cell, Stack>);

impl Extras {
    pub fn get(&self, cell: Cell) -> Option<&Stack> {
        self.0.get(&cell)
    }

    pub fn add(&mut self, cell: Cell, symbol: Symbol) {
        let symbols = &mut self.0.entry(cell).or_default().symbols;
        if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }

    pub fn note(&mut self, cell: Cell, line: &str) {
        let note = &mut self.0.entry(cell).or_default().note;
        if note.lines().count() < MOST_NOTES && note.lines().all(|other| other != line) {
            *note += &format!("{}{line}", if note.is_empty() { "" } else { "\n" });
        }
    }

    /// Marks the open cells within reach of the goal's cells, and notes its conditions on all of them.
    pub fn add_goal(&mut self, level: &Level, goal: &Goal, cells: &[Cell], with_range: bool) {
        let range = if with_range && goal.within <= MOST_RANGE { goal.within } else { 0 };
        let note = level_rules::of_goal_cell(goal);
        for &middle in cells {
            let is_near = |&cell: &Cell| {
                level.distance(middle, cell, goal.metric).is_some_and(|distance| distance <= range.into())
                    && level.tile(cell).is_some_and(|tile| !tile.is_wall())
            };
            let reach = i64::from(range);
            for cell in square(level, middle, -reach..=reach).filter(is_near) {
                if range > 0 {
                    self.add(cell, Symbol::NearGoal);
                }
                note.iter().for_each(|note| self.note(cell, note));
            }
        }
    }

    /// Marks the cells that a wide walker covers on its way.
    pub fn add_covered(&mut self, level: &Level, track: &Track) {
        let cells = track.cells().filter(|_| level.moves().size > 1).flat_map(|cell| body(level, cell));
        cells.for_each(|cell| self.add(cell, Symbol::Covered(track.role)));
    }
}

/// The cells that the walker covers.
pub fn body(level: &Level, cell: Cell) -> impl Iterator<Item = Cell> {
    square(level, cell, 0..=i64::from(level.moves().size) - 1)
}

/// The cells at these offsets each way, which go round an edge that wraps.
fn square(level: &Level, cell: Cell, offsets: std::ops::RangeInclusive<i64>) -> impl Iterator<Item = Cell> {
    let along = move |at: u32, length: u32, wraps: bool| {
        let places = offsets.clone().map(move |by| i64::from(at) + by);
        let places = places.map(move |at| if wraps { at.rem_euclid(length.into()) } else { at });
        places.filter_map(move |at| u32::try_from(at).ok().filter(|&at| at < length))
    };
    let columns = along(cell.x, level.width(), level.wrap().x);
    along(cell.y, level.height(), level.wrap().y)
        .flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y).on_floor(cell.z)))
}
