//! Symbols and notes that belong to a cell and not to its tile.

use rustc_hash::FxHashMap;
use waygrid::{Cell, Goal, Level, Link};

use super::board::Stack;
use super::track::Track;
use crate::look::palette::HUES;
use crate::look::{LinkEnd, Symbol, Tag};
use crate::text::level_rules;
use crate::text::words::{brief, place};
use crate::tr;

/// A wider range round a goal is not marked.
const MOST_RANGE: u32 = 100;
/// What a wide walker covers is marked only if its cells times its moves are no more than this.
const MOST_COVERED: usize = 1 << 22;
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
        let note = level_rules::of_goal_cell(level, goal);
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

    /// Marks the stairs that lead somewhere, and the ends of links with a letter for each.
    pub fn add_links(&mut self, level: &Level) {
        let mut flights: FxHashMap<Cell, [bool; 2]> = FxHashMap::default();
        for Link { from, to, .. } in level.stairs() {
            flights.entry(from).or_default()[0] = true;
            flights.entry(to).or_default()[1] = true;
        }
        for (cell, [up, down]) in flights {
            self.add(cell, Symbol::Stairs { up, down });
            self.note(cell, &Symbol::Stairs { up, down }.meaning().unwrap_or_default());
        }
        let mut ends: FxHashMap<Cell, (Tag, LinkEnd)> = FxHashMap::default();
        for (index, link) in level.links().iter().enumerate() {
            let letter = ('A'..='Z').nth(index).filter(|_| level.links().len() <= 26);
            let hue = HUES[if letter.is_some() { index % HUES.len() } else { 0 }];
            for (cell, other, departs) in [(link.from, link.to, true), (link.to, link.from, link.both)] {
                let blank = || (Tag { name: String::new(), letter: letter.unwrap_or(' '), hue }, LinkEnd::Arrival);
                let (tag, end) = ends.entry(cell).or_insert_with(blank);
                tag.name.extend(letter);
                let other = place(level, other);
                if departs {
                    *end = LinkEnd::Departure;
                    let price =
                        link.cost.map(|cost| tr!(" ({detail})", detail = tr!("costs {cost}", cost = brief(cost))));
                    self.note(cell, &(tr!("link to {cell}", cell = other) + &price.unwrap_or_default()));
                } else {
                    self.note(cell, &tr!("one-way link from {cell}", cell = other));
                }
            }
        }
        ends.into_iter().for_each(|(cell, (tag, end))| self.add(cell, Symbol::Link(tag, end)));
    }

    /// The mark of a cell's stairs or link, which others must stand clear of.
    pub fn badge(&self, cell: Cell) -> Option<&Symbol> {
        self.get(cell)?
            .symbols
            .iter()
            .rfind(|symbol| matches!(symbol, Symbol::Stairs { .. } | Symbol::Link(_, LinkEnd::Departure)))
    }

    /// Marks the cells that a wide walker covers on its way.
    pub fn add_covered(&mut self, level: &Level, track: &Track) {
        let size = level.moves().size as usize;
        if size > 1 && track.cells().count().saturating_mul(size * size) <= MOST_COVERED {
            track
                .cells()
                .flat_map(|cell| body(level, cell))
                .for_each(|cell| self.add(cell, Symbol::Covered(track.role)));
        }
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
