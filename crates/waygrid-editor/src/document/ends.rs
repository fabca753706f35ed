//! The start and the goal, which are marks on the map, fields in `[[cells]]`, or a key.

use std::collections::BTreeSet;

use serde::Deserialize;
use toml_edit::{Item, TableLike};
use waygrid::Cell;

use super::{Document, Map, cells_in};
use crate::Result;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    Start,
    Goal,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Start, Self::Goal];

    fn path(self) -> &'static [&'static str] {
        [&["start"][..], &["goal", "at"]][self as usize]
    }

    fn field(self) -> &'static str {
        ["start", "goal"][self as usize]
    }

    fn mark(self) -> char {
        ['S', 'G'][self as usize]
    }
}

impl Document {
    /// Whether a stroke over its cell would take it off the map.
    pub fn is_drawn(&self, end: End) -> bool {
        self.get(end.path()).is_none() && self.laid_over(end).next().is_none()
    }

    /// The entries of `[[cells]]` that make or unmake an end, each with its index.
    fn laid_over(&self, end: End) -> impl Iterator<Item = (usize, &dyn TableLike)> {
        self.entries("cells").enumerate().filter(move |(_, entry)| entry.contains_key(end.field()))
    }

    pub fn ends(&self, end: End, map: &Map) -> Vec<Cell> {
        if matches!(end, End::Start) && self.has_team() {
            return Vec::new();
        } else if let Some(key) = self.get(end.path()) {
            return cells_in(Some(key));
        }
        let characters = self.tiles().map(|(character, _)| character).chain([end.mark()]);
        let marks = Vec::from_iter(characters.filter(|&it| self.is(it, end.field(), end.mark())));
        let marked = map.iter().filter(|(_, it)| marks.contains(it));
        let mut cells = BTreeSet::from_iter(marked.map(|(cell, _)| cell));
        for (_, entry) in self.laid_over(end) {
            for cell in cells_in(entry.get("at")) {
                match entry.get(end.field()).and_then(Item::as_bool) {
                    Some(true) => cells.insert(cell),
                    _ => cells.remove(&cell),
                };
            }
        }
        Vec::from_iter(cells)
    }

    /// The entry of `[[cells]]` that names all of these ends and does nothing else.
    fn own_entry(&self, end: End, cells: &[Cell]) -> Option<usize> {
        let mut entries = self.laid_over(end).filter(|_| self.get(end.path()).is_none());
        let (index, entry) = entries.next().filter(|_| entries.next().is_none())?;
        let is_all = BTreeSet::from_iter(&cells_in(entry.get("at"))) == BTreeSet::from_iter(cells);
        (entry.len() == 2 && is_all).then_some(index)
    }

    /// The cells of an end, whose key, marks and own entry are removed. A tile that the level defines as one stays.
    pub fn take_ends(&mut self, end: End) -> Result<Vec<Cell>> {
        let (map, mark) = (self.map()?, end.mark());
        let cells = self.ends(end, &map);
        self.remove_entries("cells", self.own_entry(end, &cells).as_slice())?;
        self.remove(end.path())?;
        if self.tiles().all(|(character, _)| character != mark) {
            self.set_map(&map.map(|character| if character == mark { '.' } else { character }))?;
        }
        Ok(cells)
    }

    /// Moves the marks if that hides no tile, or their own entry, and otherwise writes the key. A wall there becomes
    /// floor.
    pub fn set_ends(&mut self, end: End, cells: &[Cell]) -> Result<()> {
        let (mut map, mark) = (self.map()?, end.mark());
        let (old, is_built_in) = (self.ends(end, &map), self.tiles().all(|(character, _)| character != mark));
        let mut can_draw = is_built_in && self.is_drawn(end);
        for &cell in &old {
            if is_built_in && map.get(cell) == Some(mark) {
                map.set(cell, '.');
            } else {
                can_draw = false;
            }
        }
        for &cell in cells {
            if map.get(cell).is_some_and(|character| self.is(character, "wall", '#')) {
                map.set(cell, '.');
            }
            can_draw &= map.get(cell) == Some('.');
        }
        let value = self.cells_value(cells);
        if can_draw && self.get(&["size"]).is_none() {
            cells.iter().for_each(|&cell| map.set(cell, mark));
        } else if let Some(own) = self.own_entry(end, &old) {
            self.change_entries("cells", |index, entry| {
                if let Some(at) = entry.get_mut("at").and_then(Item::as_array_mut).filter(|_| index == own) {
                    let decor = std::mem::replace(at, value.clone()).decor().clone();
                    *at.decor_mut() = decor;
                }
            })?;
        } else {
            self.set(end.path(), value)?;
        }
        self.set_map(&map)
    }
}
