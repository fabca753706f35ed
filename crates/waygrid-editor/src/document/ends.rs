//! The start and the goal, which are either marks on the map or a key.

use serde::Deserialize;
use toml_edit::{Array, Item, Value};
use waygrid::Cell;

use super::{Document, Map};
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

    fn mark(self) -> char {
        ['S', 'G'][self as usize]
    }
}

impl Document {
    pub fn is_keyed(&self, end: End) -> bool {
        self.get(end.path()).is_some()
    }

    pub fn ends(&self, end: End, map: &Map) -> Vec<Cell> {
        let Some(key) = self.get(end.path()) else {
            let characters = self.tiles().map(|(character, _)| character).chain([end.mark()]);
            let marks =
                Vec::from_iter(characters.filter(|&it| self.is(it, ["start", "goal"][end as usize], end.mark())));
            return map
                .cells()
                .zip(map.characters())
                .filter(|(_, it)| marks.contains(it))
                .map(|(cell, _)| cell)
                .collect();
        };
        let cell = |numbers: &Array| {
            let axis = |nth| numbers.get(nth).and_then(Value::as_integer).and_then(|it| u32::try_from(it).ok());
            Some(Cell::from([axis(0)?, axis(1)?, axis(2).unwrap_or(0)]))
        };
        let lists = Item::as_array(key).into_iter();
        lists.flat_map(|list| list.iter().filter_map(Value::as_array).chain([list])).filter_map(cell).collect()
    }

    /// Moves the marks if that hides no tile, and otherwise writes the key. A wall there becomes floor.
    pub fn set_ends(&mut self, end: End, cells: &[Cell]) -> Result<()> {
        let (mut map, mark) = (self.map()?, end.mark());
        let (old, is_built_in) = (self.ends(end, &map), self.tiles().all(|(character, _)| character != mark));
        let mut can_draw = is_built_in && !self.is_keyed(end);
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
        if can_draw && self.get(&["size"]).is_none() {
            cells.iter().for_each(|&cell| map.set(cell, mark));
        } else if let [cell] = *cells {
            self.set(end.path(), self.cell_value(cell))?;
        } else {
            self.set(end.path(), Array::from_iter(cells.iter().map(|&cell| self.cell_value(cell))))?;
        }
        self.set_map(&map)
    }
}
