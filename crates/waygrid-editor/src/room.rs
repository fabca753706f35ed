//! Where a piece or a chaser can stand.

use std::collections::BTreeSet;

use toml_edit::Item;
use waygrid::Cell;
use waygrid_draw::tr;

use crate::document::{Document, End, Map, Place};
use crate::{Failure, Result};

/// The cells that are not free for one place.
pub struct Room<'a> {
    document: &'a Document,
    map: &'a Map,
    taken: BTreeSet<Cell>,
}

impl<'a> Room<'a> {
    pub fn new(document: &'a Document, map: &'a Map, own: Place) -> Self {
        let overlap = document.get(&["team", "overlap"]).and_then(Item::as_bool) == Some(true);
        let bars = |other: &Place| match (own, *other) {
            (Place::Body(index), Place::Body(other)) => index != other && !overlap,
            (Place::Body(_), Place::Chasers(_)) | (Place::Chasers(_), Place::Body(_)) => true,
            _ => false,
        };
        let figures = document.places().filter(bars).flat_map(|place| document.cells_of(place, map));
        Self { document, map, taken: figures.chain(document.ends(End::Start, map)).collect() }
    }

    fn is_free(&self, cell: Cell) -> bool {
        !self.taken.contains(&cell) && self.map.get(cell).is_some_and(|it| !self.document.has_crate(it))
    }

    /// The body as near to where it is as it fits.
    pub fn nearest(&self, body: &[Cell]) -> Option<Vec<Cell>> {
        let &own = body.first()?;
        let fits = |&cell: &Cell| self.is_free(cell) && is_open(self.document, self.map, cell);
        let places = self.map.cells().filter_map(|to| shifted(body, own, to)).filter(|cells| cells.iter().all(fits));
        places.min_by_key(|cells| (cells[0].z.abs_diff(own.z), cells[0].x.abs_diff(own.x) + cells[0].y.abs_diff(own.y)))
    }
}

/// Whether a cell is on the map, and no wall.
pub fn is_open(document: &Document, map: &Map, cell: Cell) -> bool {
    map.get(cell).is_some_and(|character| !document.is(character, "wall", '#'))
}

/// The cells, moved as one cell is to another; `None` if that takes any past the first row or column.
pub fn shifted(cells: &[Cell], from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let axis = |at: u32, from: u32, to: u32| at.checked_add(to)?.checked_sub(from);
    let shift = |it: &Cell| Some([axis(it.x, from.x, to.x)?, axis(it.y, from.y, to.y)?, axis(it.z, from.z, to.z)?]);
    cells.iter().map(|cell| shift(cell).map(Cell::from)).collect()
}

/// Turns the walls on the cells that a place is to gain into floor. Fails if anything else is in the way.
pub fn clear(document: &mut Document, place: Place, cells: &[Cell]) -> Result<()> {
    let mut map = document.map()?;
    let (room, old) = (Room::new(document, &map, place), document.cells_of(place, &map));
    let gained = Vec::from_iter(cells.iter().copied().filter(|cell| !old.contains(cell)));
    if !matches!(place, Place::Goal(_)) && !gained.iter().all(|&cell| room.is_free(cell)) {
        return Err(Failure::new(tr!("something else stands there")));
    }
    for cell in gained {
        if !is_open(document, &map, cell) {
            map.set(cell, '.');
        }
    }
    document.set_map(&map)
}
