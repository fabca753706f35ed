//! Gives the map another size, and trims what stood on the part that is cut off.

use std::collections::BTreeSet;

use toml_edit::{Item, TableLike, Value};
use waygrid::Cell;
use waygrid_draw::tr;

use crate::document::{Document, End, Map, Place, cell_of, cells_in, way_of};
use crate::fences::{self, Fences};
use crate::room::Room;
use crate::{Failure, Result, pieces};

/// The last column, row and floor that keep what is on them.
#[derive(Clone, Copy)]
struct Kept([u32; 3]);

impl Kept {
    fn nearest(self, cell: Cell) -> Cell {
        let [x, y, z] = self.0;
        Cell::from([cell.x.min(x), cell.y.min(y), cell.z.min(z)])
    }

    fn has(self, cell: Cell) -> bool {
        self.nearest(cell) == cell
    }

    fn has_all(self, cells: Option<&Item>) -> bool {
        cells_in(cells).into_iter().all(|cell| self.has(cell))
    }
}

/// The top left stays. A wall or fence round the map moves with the edge, and a start, goal, piece or chaser that
/// is cut off moves in. Gives a note for each list that lost something.
pub fn resize(document: &mut Document, size: [u32; 3]) -> Result<Vec<String>> {
    let old = document.map()?;
    let is_edge = |[width, height, _]: [u32; 3], cell: Cell| {
        cell.x == 0 || cell.y == 0 || cell.x + 1 == width || cell.y + 1 == height
    };
    let is_walled = size[0].min(size[1]) > 2
        && old.cells().filter(|&cell| is_edge(old.size, cell)).all(|cell| old.get(cell) == Some('#'));
    let mut map = Map::new(size, |cell| match old.get(cell) {
        _ if is_walled && is_edge(size, cell) => '#',
        Some(character) if !(is_walled && is_edge(old.size, cell)) => character,
        _ => '.',
    })?;
    let margin = |axis: usize| 1 + u32::from(is_walled && axis < 2 && size[axis] < old.size[axis]);
    let kept = Kept([0, 1, 2].map(|axis| size[axis] - margin(axis)));
    let ends = End::BOTH.map(|end| (end, document.ends(end, &old)));
    let places = Vec::from_iter(document.places().map(|place| (place, document.cells_of(place, &old))));
    let mut notes = Vec::from_iter(close_portals(document, &old, &mut map, kept)?);
    let fences = document.has_fences().then(|| Fences::of(document, &old)).transpose()?;
    document.set_map(&map)?;
    if fences.map(|fences| fences.resize(document)).transpose()? == Some(true) {
        notes.push(tr!("the fences that the new size cut off were removed"));
    }
    for (end, cells) in ends.into_iter().filter(|(_, cells)| cells.iter().any(|&cell| !kept.has(cell))) {
        let inside = Vec::from_iter(cells.iter().copied().filter(|&cell| kept.has(cell)));
        let cells = if inside.is_empty() { vec![kept.nearest(cells[0])] } else { inside };
        fences::keep(document, |document| document.set_ends(end, &cells))?;
    }
    notes.extend(fences::keep(document, |document| move_in(document, places, kept))?);
    for list in ["cells", "hazards", "fires", "links", "patrols"] {
        notes.extend(trim(document, list, kept)?);
    }
    Ok(notes)
}

/// Gives each piece and chaser that is cut off the nearest free place, and fails if there is none.
fn move_in(document: &mut Document, places: Vec<(Place, Vec<Cell>)>, kept: Kept) -> Result<Option<String>> {
    let (map, mut note) = (document.map()?, None);
    let mut room = Room::new(document, &map);
    for (place, cells) in &places {
        let inside = Vec::from_iter(cells.iter().copied().filter(|&cell| kept.has(cell)));
        if inside.len() == cells.len() || matches!(place, Place::Chasers(_)) {
            room.take(*place, &inside);
        }
    }
    let (mut moved, mut body) = (Vec::new(), &[][..]);
    for &(place, ref cells) in &places {
        let (mut inside, cut): (Vec<_>, Vec<_>) = cells.iter().partition(|&&cell| kept.has(cell));
        let mut nearest = |body: &[Cell]| {
            note = Some(tr!("the pieces and chasers that the new size cut off were moved in"));
            let no_room = || Failure::new(tr!("that size has no room for all the pieces and chasers"));
            room.take_nearest(place, body).ok_or_else(no_room)
        };
        match place {
            Place::Body(_) if cut.is_empty() => body = cells,
            Place::Body(_) => (body, inside) = (cells, nearest(cells)?),
            // A piece's goal comes next after its body.
            Place::Goal(_) => {
                inside.extend(cut.first().filter(|_| inside.is_empty()).map(|&cell| kept.nearest(cell)));
                inside = pieces::fitted_goal(document, &map, body, &inside);
            }
            Place::Chasers(_) => cut.iter().try_for_each(|&cell| nearest(&[cell]).map(|it| inside.extend(it)))?,
        }
        moved.extend((!inside.is_empty()).then_some((place, inside)));
    }
    document.set_places(moved).map(|()| note)
}

/// An entry loses the cells that are cut off, and goes if it needs them. A patrol keeps to the new edge.
fn trim(document: &mut Document, list: &str, kept: Kept) -> Result<Vec<String>> {
    let cells = |entry: &dyn TableLike| match list {
        "patrols" => way_of(entry),
        "links" => [cells_in(entry.get("from")), cells_in(entry.get("to"))].concat(),
        _ => cells_in(entry.get("at")),
    };
    let is_cut = |cell: &Cell| !kept.has(*cell);
    let is_lost = |cells: Vec<Cell>| cells.iter().any(is_cut) && (list == "links" || cells.iter().all(is_cut));
    let lost = document.entries(list).enumerate().filter(|&(_, entry)| is_lost(cells(entry)));
    let lost = Vec::from_iter(lost.map(|(index, _)| index));
    document.remove_entries(list, &lost)?;
    let removal =
        || tr!("`[[{list}]]` lost {count} of its entries, which the new size cut off", list, count = lost.len());
    let mut notes = Vec::from_iter((!lost.is_empty()).then(removal));
    if !document.entries(list).any(|entry| cells(entry).iter().any(is_cut)) {
        return Ok(notes);
    }
    notes.push(tr!("`[[{list}]]` was trimmed to the new size", list));
    document.change_entries(list, |_, entry| {
        for (key, item) in entry.iter_mut().filter(|(_, item)| !kept.has_all(Some(item))) {
            let Some(cells) = item.as_array_mut() else { continue };
            if key == "at" {
                cells.retain(|cell| cell.as_array().and_then(cell_of).is_none_or(|cell| kept.has(cell)));
                cells.fmt();
            }
            for numbers in cells.iter_mut().filter_map(Value::as_array_mut) {
                for (axis, most) in kept.0.map(i64::from).into_iter().enumerate() {
                    if numbers.get(axis).and_then(Value::as_integer) > Some(most) {
                        numbers.replace(axis, most);
                    }
                }
            }
        }
    })?;
    Ok(notes)
}

/// A portal whose other end is cut off becomes floor.
fn close_portals(document: &mut Document, old: &Map, map: &mut Map, kept: Kept) -> Result<Option<String>> {
    let name = |tile: &dyn TableLike| tile.get("portal").and_then(Item::as_str).map(String::from);
    let cut = BTreeSet::from_iter(old.cells().filter(|&cell| !kept.has(cell)).filter_map(|cell| old.get(cell)));
    let tiles = document.tiles().filter(|(character, _)| cut.contains(character)).map(|(_, tile)| tile);
    let entries = document.entries("cells").filter(|entry| !kept.has_all(entry.get("at")));
    let halved = BTreeSet::from_iter(tiles.chain(entries).filter_map(name));
    let is_closed =
        |tile: &dyn TableLike| name(tile).is_some_and(|it| halved.contains(&it)) || !kept.has_all(tile.get("portal"));
    let closed = Vec::from_iter(document.tiles().filter(|&(_, tile)| is_closed(tile)).map(|(character, _)| character));
    let cells = Vec::from_iter(map.cells().filter(|&cell| map.get(cell).is_some_and(|it| closed.contains(&it))));
    cells.iter().for_each(|&cell| map.set(cell, '.'));
    let in_entries = document.entries("cells").any(is_closed);
    if in_entries {
        document.change_entries("cells", |_, entry| drop(is_closed(entry).then(|| entry.remove("portal"))))?;
    }
    Ok((in_entries || !cells.is_empty()).then(|| tr!("a portal that lost its other end is now floor")))
}
