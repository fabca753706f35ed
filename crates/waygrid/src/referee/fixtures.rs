//! What is read once, from the map as first drawn: portals, links, plates, buttons and where the crates begin.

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
    pub switches: Switches<'a>,
    pub crates: Rc<Crates<'a>>,
}

/// Where the crates stand, each with its kind.
pub(super) type Crates<'a> = BTreeMap<Cell, Option<&'a str>>;

/// The cells of each plate's and button's name, which may be none.
#[derive(Debug)]
pub(super) struct Switches<'a> {
    /// With the kind of crate that each takes.
    pub plates: BTreeMap<&'a str, Vec<(Cell, Option<&'a str>)>>,
    pub buttons: BTreeMap<&'a str, BTreeSet<Cell>>,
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
        let (switches, crates) = (Switches::of(level), Rc::new(crates(level)));
        Self { far_ends: portals.values().copied().collect(), portals, links, switches, crates }
    }
}

impl<'a> Switches<'a> {
    pub fn of(level: &'a Level) -> Self {
        let mut plates = BTreeMap::from_iter(level.parts().plates.iter().map(|name| (name.as_str(), Vec::new())));
        let mut buttons = BTreeMap::from_iter(level.parts().buttons.iter().map(|it| (it.as_str(), BTreeSet::new())));
        for cell in level.grid().cells_where(|tile| tile.plate().or(tile.button()).is_some()) {
            let tile = level.grid().tile(cell);
            if let Some(name) = tile.plate() {
                plates.entry(name).or_default().push((cell, tile.takes()));
            }
            if let Some(name) = tile.button() {
                buttons.entry(name).or_default().insert(cell);
            }
        }
        Self { plates, buttons }
    }

    /// The plates of this name that have no crate that counts, each with the kind that it takes.
    pub fn bare_plates(&self, name: &str, crates: &Crates) -> Option<impl Iterator<Item = (Cell, Option<&'a str>)>> {
        let plates = self.plates.get(name)?.iter().copied();
        Some(plates.filter(|(cell, takes)| !crates.get(cell).is_some_and(|kind| takes.is_none() || takes == kind)))
    }

    /// Whether every plate of this name is covered; `None` if it is no plate's name.
    pub fn plate(&self, name: &str, crates: &Crates) -> Option<bool> {
        Some(self.bare_plates(name, crates)?.next().is_none())
    }

    /// Whether a crate or one of the walkers' own cells is on a button of this name; `None` if it is no button's name.
    pub fn button(&self, name: &str, crates: &Crates, walkers: impl Iterator<Item = Cell>) -> Option<bool> {
        let cells = self.buttons.get(name)?;
        Some(walkers.chain(crates.keys().copied()).any(|cell| cells.contains(&cell)))
    }
}

pub(super) fn crates(level: &Level) -> Crates<'_> {
    let cells = level.grid().cells_where(Tile::has_crate).into_iter();
    cells.map(|cell| (cell, level.grid().tile(cell).crate_kind())).collect()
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
