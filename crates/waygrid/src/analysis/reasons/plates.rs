//! Conditions that ask only for a crate on every plate, as the goal of Sokoban does.

use std::collections::BTreeSet;

use crate::analysis::wording::Place;
use crate::level::{Cell, Direction, Level, Steps};

/// The plates of one name, where a condition that is just that name stands in the way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plates {
    /// Their name.
    pub name: String,
    /// Whether it is proved that crates cannot cover them all, and that this alone leaves no route.
    pub uncoverable: bool,
    /// A crate that no pushes can bring to any of them, if that leaves too few crates.
    pub stranded: Option<Place>,
    has_other_plates: bool,
}

impl Plates {
    /// `None` unless the condition is the name of plates on the map.
    pub(super) fn named(level: &Level, condition: &str) -> Option<Self> {
        let name = condition.trim();
        let cells = level.grid().cells_where(|tile| tile.plate() == Some(name));
        let has_other_plates = level.grid().cells_where(|tile| tile.plate().is_some()).len() > cells.len();
        let stranded = (!cells.is_empty()).then(|| stranded(level, cells))?.map(|cell| Place::of(level, cell));
        Some(Self { name: name.into(), uncoverable: false, stranded, has_other_plates })
    }

    /// The clause that tells of a softlock, if they are [`uncoverable`](Self::uncoverable): "the crate at (2, 1) can no
    /// longer reach a plate".
    pub fn softlock(&self) -> Option<String> {
        self.clause("can no longer")
    }

    pub(super) fn clause(&self, cannot: &str) -> Option<String> {
        let plate = self.noun();
        self.uncoverable.then(|| match self.stranded {
            Some(at) => format!("the crate at {at} {cannot} reach a {plate}"),
            None => format!("the crates {cannot} cover every {plate}"),
        })
    }

    pub(super) fn noun(&self) -> String {
        if self.has_other_plates { format!("plate of `{}`", self.name) } else { "plate".into() }
    }
}

/// Pulls a crate back from the plates with only walls in the way, since every other rule can only hinder a push.
fn stranded(level: &Level, plates: Vec<Cell>) -> Option<Cell> {
    let (needed, crates) = (plates.len(), level.grid().cells_where(|tile| tile.has_crate()));
    let stride = if level.hex().is_none() && level.moves().steps == Steps::Four { 2 } else { 1 };
    let open = |cell, way: &Direction| level.neighbour(cell, *way).filter(|&next| !level.grid().tile(next).is_wall());
    let (mut live, mut pending) = (BTreeSet::new(), plates);
    while let Some(cell) = pending.pop() {
        if live.insert(cell) {
            let pulled = |way| open(cell, way).filter(|&before| open(before, way).is_some());
            pending.extend(Direction::ALL.iter().step_by(stride).filter_map(pulled));
        }
    }
    let (useful, dead): (Vec<Cell>, Vec<Cell>) = crates.iter().partition(|&cell| live.contains(cell));
    dead.first().copied().filter(|_| useful.len() < needed && needed <= crates.len())
}
