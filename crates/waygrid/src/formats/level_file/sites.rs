//! Finds the key of a file that a mistake in the level came from.

use super::lay::Laid;
use super::places::Down::{self, Item, Key, Name};
use super::types::TileFields;
use crate::error::{Location, Site};
use crate::formats::import::Characters;
use crate::level::Cell;

impl Laid<'_> {
    /// The value in this file that gave a part of the level, if one did.
    pub fn locate(&self, site: &Site, characters: Option<&Characters<'_>>) -> Option<Location> {
        let (site, part) = match site {
            Site::Part(whole, bytes) => (&**whole, Some(Down::Bytes(bytes.start, bytes.end))),
            _ => (site, None),
        };
        let (file, value) = (&self.sheet.file, |path: &[Down<'_>]| self.places.of(&[path, part.as_slice()].concat()));
        let in_entry = |list, (entry, cell), field| {
            value(&[Key(list), Item(entry), Key(field), Down::Cell(cell)]).or_else(|| value(&[Key(list), Item(entry)]))
        };
        let in_tile = |character: char, field| value(&[Key("tiles"), Key(&character.to_string()), Key(field)]);
        let [hazards, fires, patrols, links, chasers] = self.before;
        match *site {
            Site::Size => value(&[Key("size")]),
            Site::Floor(_) | Site::Part(..) => None,
            Site::Top(key) => value(&[Key(key)]),
            Site::Start(index) => value(&[Key("start"), Down::Cell(index)]),
            Site::Frame(field) => value(&[Key("frame"), Key(field)]),
            Site::Team(field) => value(&[Key("team"), Key(field)]),
            Site::Moves(field) => value(&[Key("moves"), Key(field)]),
            Site::Variable(ref name) => value(&[Key("vars"), Name(name)]),
            Site::Ability(ref name, field) => value(&[Key("abilities"), Key(name), Key(field)]),
            Site::Goal("keys", index) => value(&[Key("goal"), Key("keys"), Item(index)]),
            Site::Goal(field, index) => value(&[Key("goal"), Key(field), Down::Cell(index)]),
            Site::Hazard(index, field) => {
                let lists = file.hazards.iter().flatten().map(|table| table.at.at.len());
                in_entry("hazards", entry_of(lists, index.checked_sub(hazards)?)?, field)
            }
            Site::Fire(index, field) => {
                let lists = file.fires.iter().flatten().map(|table| table.at.at.len());
                in_entry("fires", entry_of(lists, index.checked_sub(fires)?)?, field)
            }
            Site::Patrol(index, field) => in_entry("patrols", (index.checked_sub(patrols)?, 0), field),
            Site::Link(index, field) => in_entry("links", (index.checked_sub(links)?, 0), field),
            Site::Walker(index, "steps", item) => value(&[Key("walkers"), Item(index), Key("steps"), Item(item)]),
            Site::Walker(index, field, item) => in_entry("walkers", (index, item), field),
            Site::Chaser(index, field) => {
                in_entry("chasers", entry_of(self.chaser_counts.iter().copied(), index.checked_sub(chasers)?)?, field)
            }
            Site::Character(character, field) => in_tile(character, field),
            Site::Tile { x, y: row, field } => {
                let cell = Cell { x, y: row % self.height, z: row / self.height };
                let covers = |fields: &TileFields| fields.at.as_ref().is_some_and(|at| at.at.contains(&cell));
                let entries = file.cells.as_deref().unwrap_or(&[]).iter().enumerate().rev();
                let mut laid = entries.filter(|(_, fields)| covers(fields));
                laid.find_map(|(index, _)| value(&[Key("cells"), Item(index), Key(field)]))
                    .or_else(|| in_tile((*characters?(row).get(x as usize)?)?, field))
            }
        }
    }
}

/// Which of the lists with these lengths holds the cell with this index among them all, and where in it.
fn entry_of(lengths: impl Iterator<Item = usize>, mut index: usize) -> Option<(usize, usize)> {
    for (entry, length) in lengths.enumerate() {
        if index < length {
            return Some((entry, index));
        }
        index -= length;
    }
    None
}
