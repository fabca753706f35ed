//! What is read once, from the map as first drawn: portals, links, plates and where the crates begin.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::level::{Cell, Level, Portal, Tile};

pub(super) struct Fixtures<'a> {
    /// The far end of each portal.
    pub portals: FxHashMap<Cell, Cell>,
    pub far_ends: FxHashSet<Cell>,
    /// By their two ends.
    pub links: BTreeMap<(Cell, Cell), Fares>,
    pub plates: BTreeMap<&'a str, Vec<Cell>>,
    pub crates: Rc<BTreeSet<Cell>>,
}

/// What the links from one cell to another cost.
#[derive(Clone, Copy)]
pub(super) struct Fares {
    /// The least of their own costs, or infinity.
    pub fixed: f64,
    /// Whether one of them costs what the far tile does.
    pub by_tile: bool,
}

impl<'a> Fixtures<'a> {
    pub fn of(level: &'a Level) -> Self {
        let portals = portals(level);
        let mut links = BTreeMap::new();
        for link in level.links().iter().chain(&level.stairs()) {
            for ends in [(link.from, link.to)].into_iter().chain(link.both.then_some((link.to, link.from))) {
                let fares = links.entry(ends).or_insert(Fares { fixed: f64::INFINITY, by_tile: false });
                fares.fixed = fares.fixed.min(link.cost.unwrap_or(f64::INFINITY));
                fares.by_tile |= link.cost.is_none();
            }
        }
        let crates = Rc::new(level.grid().cells_where(Tile::has_crate).into_iter().collect());
        Self { far_ends: portals.values().copied().collect(), portals, links, plates: plates(level), crates }
    }
}

/// The cells of each plate's name, which may be none.
pub(super) fn plates(level: &Level) -> BTreeMap<&str, Vec<Cell>> {
    let mut plates = BTreeMap::from_iter(level.parts().plates.iter().map(|name| (name.as_str(), Vec::new())));
    for cell in level.grid().cells_where(|tile| tile.plate().is_some()) {
        plates.entry(level.grid().tile(cell).plate().unwrap_or_default()).or_default().push(cell);
    }
    plates
}

fn portals(level: &Level) -> FxHashMap<Cell, Cell> {
    let mut far_ends = FxHashMap::default();
    let mut first_ends = FxHashMap::default();
    for cell in level.grid().cells_where(|tile| tile.portal().is_some()) {
        match level.grid().tile(cell).portal() {
            Some(Portal::To(end)) => far_ends.extend([(cell, *end)]),
            Some(Portal::Named(name)) => {
                let other = *first_ends.entry(name).or_insert(cell);
                far_ends.extend([(cell, other), (other, cell)]);
            }
            None => {}
        }
    }
    far_ends
}
