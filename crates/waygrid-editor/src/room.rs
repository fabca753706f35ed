//! Where a piece or a chaser can stand.

use toml_edit::Item;
use waygrid::Cell;
use waygrid_draw::tr;

use crate::document::{Document, End, Map, Place};
use crate::{Failure, Result};

/// What is on a cell.
#[derive(Clone, Copy, Default)]
struct Holds {
    wall: bool,
    /// A start or a crate.
    fixture: bool,
    body: bool,
    chaser: bool,
}

/// The cells that are free for a place.
pub struct Room {
    cells: Map<Holds>,
    overlap: bool,
}

impl Room {
    /// With no piece or chaser in it yet.
    pub fn new(document: &Document, map: &Map) -> Self {
        let characters = || document.tiles().map(|(character, _)| character).chain(['#']);
        let walls = Vec::from_iter(characters().filter(|&it| document.is(it, "wall", '#')));
        let crates = Vec::from_iter(characters().filter(|&it| document.has_crate(it)));
        let mut room = Self {
            cells: map.map(|it| Holds { wall: walls.contains(&it), fixture: crates.contains(&it), ..Holds::default() }),
            overlap: document.get(&["team", "overlap"]).and_then(Item::as_bool) == Some(true),
        };
        room.mark(&document.ends(End::Start, map), |holds| Holds { fixture: true, ..holds });
        room
    }

    fn mark(&mut self, cells: &[Cell], marked: impl Fn(Holds) -> Holds) {
        cells.iter().for_each(|&cell| self.cells.set(cell, marked(self.cells.get(cell).unwrap_or_default())));
    }

    pub fn take(&mut self, place: Place, cells: &[Cell]) {
        match place {
            Place::Body(_) => self.mark(cells, |holds| Holds { body: true, ..holds }),
            Place::Chasers(_) => self.mark(cells, |holds| Holds { chaser: true, ..holds }),
            Place::Goal(_) => {}
        }
    }

    fn is_free(&self, place: Place, cell: Cell) -> bool {
        self.cells.get(cell).is_some_and(|it| match place {
            Place::Body(_) => !it.fixture && !it.chaser && (self.overlap || !it.body),
            Place::Chasers(_) => !it.fixture && !it.body,
            Place::Goal(_) => true,
        })
    }

    /// Takes the cells for a body that are as near to where it is as it fits.
    pub fn take_nearest(&mut self, place: Place, body: &[Cell]) -> Option<Vec<Cell>> {
        let &own = body.first()?;
        let fits = |cell| self.is_free(place, cell) && self.cells.get(cell).is_some_and(|it| !it.wall);
        let places = self.cells.cells().filter(|&to| body.iter().all(|&it| shift(it, own, to).is_some_and(fits)));
        let to = places.min_by_key(|to| (to.z.abs_diff(own.z), to.x.abs_diff(own.x) + to.y.abs_diff(own.y)))?;
        shifted(body, own, to).inspect(|cells| self.take(place, cells))
    }
}

/// Whether a cell is on the map, and no wall.
pub fn is_open(document: &Document, map: &Map, cell: Cell) -> bool {
    map.get(cell).is_some_and(|character| !document.is(character, "wall", '#'))
}

fn shift(cell: Cell, from: Cell, to: Cell) -> Option<Cell> {
    let axis = |at: u32, from: u32, to: u32| at.checked_add(to)?.checked_sub(from);
    Some(Cell::from([axis(cell.x, from.x, to.x)?, axis(cell.y, from.y, to.y)?, axis(cell.z, from.z, to.z)?]))
}

/// The cells, moved as one cell is to another; `None` if that takes any past the first row or column.
pub fn shifted(cells: &[Cell], from: Cell, to: Cell) -> Option<Vec<Cell>> {
    cells.iter().map(|&cell| shift(cell, from, to)).collect()
}

/// Turns the walls on the cells that a place is to gain into floor. Fails if anything else is in the way.
pub fn clear(document: &mut Document, place: Place, cells: &[Cell]) -> Result<()> {
    let mut map = document.map()?;
    let (mut room, old) = (Room::new(document, &map), document.cells_of(place, &map));
    for other in document.places().filter(|other| !matches!(other, Place::Goal(_))) {
        room.take(other, &document.cells_of(other, &map));
    }
    let gained = Vec::from_iter(cells.iter().copied().filter(|cell| !old.contains(cell)));
    if !gained.iter().all(|&cell| room.is_free(place, cell)) {
        return Err(Failure::new(tr!("something else stands there")));
    }
    for cell in gained {
        if !is_open(document, &map, cell) {
            map.set(cell, '.');
        }
    }
    document.set_map(&map)
}
