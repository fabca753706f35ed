//! The places of `[[walkers]]` and `[[chasers]]`, which are written as cells or as a map character.

use std::collections::BTreeSet;

use toml_edit::{Array, Item, Value};
use waygrid::Cell;

use super::entries::comments;
use super::{Document, Map, cells_in};
use crate::Result;

/// Each has the index of its entry.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Body(usize),
    Goal(usize),
    Chasers(usize),
}

impl Place {
    fn field(self) -> (&'static str, usize, &'static str) {
        match self {
            Self::Body(index) => ("walkers", index, "at"),
            Self::Goal(index) => ("walkers", index, "goal"),
            Self::Chasers(index) => ("chasers", index, "at"),
        }
    }
}

impl Document {
    pub fn has_team(&self) -> bool {
        self.entries("walkers").next().is_some()
    }

    pub fn has_crowd(&self) -> bool {
        self.has_team() && self.get(&["team", "moves"]).and_then(Item::as_str) == Some("at-once")
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let [pieces, chasers] = ["walkers", "chasers"].map(|list| 0..self.entries(list).count());
        pieces.flat_map(|index| [Place::Body(index), Place::Goal(index)]).chain(chasers.map(Place::Chasers))
    }

    fn written(&self, place: Place) -> Option<&Item> {
        let (list, index, key) = place.field();
        self.get(&[list, &index.to_string(), key])
    }

    fn character_of(&self, place: Place) -> Option<char> {
        self.written(place)?.as_str()?.parse().ok()
    }

    pub fn cells_of(&self, place: Place, map: &Map) -> Vec<Cell> {
        match self.character_of(place) {
            Some(character) => map.iter().filter(|&(_, it)| it == character).map(|(cell, _)| cell).collect(),
            None => cells_in(self.written(place)),
        }
    }

    /// The characters that mark a place and are otherwise floor.
    pub fn markers(&self) -> BTreeSet<char> {
        let is_tile = |it: char| ".#G0123456789".contains(it) || self.defined_characters().any(|other| other == it);
        self.places().filter_map(|place| self.character_of(place)).filter(|&it| !is_tile(it)).collect()
    }

    /// The map with `.` for each marker, and for floor that has fences.
    pub fn ground(&self, map: &Map) -> Map {
        let markers = self.markers();
        self.without_fences(map).map(|character| if markers.contains(&character) { '.' } else { character })
    }

    /// Moves the place's own marker if that hides no tile, and otherwise writes the cells. With none, the key goes.
    pub fn set_place(&mut self, place: Place, cells: &[Cell]) -> Result<()> {
        let mut map = self.map()?;
        if !cells.is_empty() && self.cells_of(place, &map) == cells {
            return Ok(());
        }
        let users = |marker| self.places().filter(|&it| self.character_of(it) == Some(marker)).count();
        if let Some(marker) = self.character_of(place).filter(|&it| self.markers().contains(&it) && users(it) == 1) {
            map = map.map(|character| if character == marker { '.' } else { character });
            let is_free = cells.iter().all(|&cell| map.get(cell) == Some('.'));
            if is_free && !cells.is_empty() && BTreeSet::from_iter(cells).len() == cells.len() {
                cells.iter().for_each(|&cell| map.set(cell, marker));
                return self.set_map(&map);
            }
        }
        let kept = self.written(place).and_then(Item::span).map(|span| comments(&self.text()[span]));
        let value = match kept.filter(|kept| !kept.is_empty()) {
            Some(kept) => self.listed(cells, &kept).parse().expect("a list of cells is TOML"),
            None => Value::from(self.cells_value(cells)),
        };
        let (list, index, key) = place.field();
        self.set_field(list, index, key, (!cells.is_empty()).then_some(value))?;
        self.set_map(&map)
    }

    /// Like [`set_place`](Self::set_place) for each, but the text is read again only once for all that are written as cells.
    pub fn set_places(&mut self, places: Vec<(Place, Vec<Cell>)>) -> Result<()> {
        let (map, mut parts, mut others) = (self.map()?, Vec::new(), Vec::new());
        for (place, cells) in places {
            let span = self.written(place).filter(|it| it.is_array() && !cells.is_empty()).and_then(Item::span);
            match span.filter(|span| !self.text()[span.clone()].contains('#')) {
                Some(_) if self.cells_of(place, &map) == cells => {}
                Some(span) => parts.push((span, self.cells_value(&cells).to_string())),
                None => others.push((place, cells)),
            }
        }
        parts.sort_by_key(|(span, _)| span.start);
        self.splice(parts)?;
        others.into_iter().try_for_each(|(place, cells)| self.set_place(place, &cells))
    }

    /// Makes a change to the characters of the map, and leaves the places that they marked where they were. A goal that
    /// is a kind of tile follows the map, as long as that has one.
    pub fn keep_places(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (before, markers) = (self.map()?, self.markers());
        let drawn = self.places().filter_map(|it| Some((it, self.character_of(it)?, self.cells_of(it, &before))));
        let drawn = Vec::from_iter(drawn.filter(|(.., cells)| !cells.is_empty()));
        change(self)?;
        for (place, character, cells) in drawn {
            let follows = matches!(place, Place::Goal(_)) && !markers.contains(&character);
            if !follows || self.cells_of(place, &self.map()?).is_empty() {
                self.set_place(place, &cells)?;
            }
        }
        Ok(())
    }

    /// One cell, or a list of any other number.
    pub fn cells_value(&self, cells: &[Cell]) -> Array {
        match *cells {
            [cell] => self.cell_value(cell),
            _ => Array::from_iter(cells.iter().map(|&cell| self.cell_value(cell))),
        }
    }
}
