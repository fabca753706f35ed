//! The rules of a problem file, and the level that they make of a case.

use std::collections::HashSet;

use toml::{Table, Value};

use super::layout::Layout;
use crate::contest::case::{Case, Point};

/// All of a problem file but its `[input]` and `[output]`.
#[derive(Clone)]
pub struct Rules(pub Table);

impl Rules {
    pub fn tiles(&self) -> impl Iterator<Item = (&String, &Table)> {
        let tiles = self.0.get("tiles").and_then(Value::as_table).into_iter().flatten();
        tiles.filter_map(|(character, tile)| Some((character, tile.as_table()?)))
    }

    fn tile(&self, character: char) -> Option<&Table> {
        self.0.get("tiles")?.get(&*character.encode_utf8(&mut [0; 4]))?.as_table()
    }

    pub fn defines(&self, character: char) -> bool {
        self.has_tile(character) || self.place_characters().any(|place| place == character)
    }

    pub fn has_tile(&self, character: char) -> bool {
        self.tile(character).is_some() || ".#SG0123456789".contains(character)
    }

    /// Whether a character's tile is a `wall`, `start` or `goal`.
    pub fn is(&self, character: char, field: &str) -> bool {
        let built_in = matches!((character, field), ('#', "wall") | ('S', "start") | ('G', "goal"));
        self.tile(character).map_or(built_in, |tile| is_set(tile, field))
    }

    /// Sets a key, making the tables on its way. A part that is a number picks an entry of a list.
    pub fn set(&mut self, key: &[impl AsRef<str>], value: Value) -> Option<()> {
        let (first, rest) = key.split_first()?;
        let mut place = self.0.entry(first.as_ref()).or_insert(Table::new().into());
        for part in rest.iter().map(AsRef::as_ref) {
            place = match place {
                Value::Array(entries) => entries.get_mut(part.parse::<usize>().ok()?)?,
                place => place.as_table_mut()?.entry(part).or_insert(Table::new().into()),
            };
        }
        *place = value;
        Some(())
    }

    /// The text of the level file for a case.
    pub fn level(mut self, layout: &Layout, case: &Case) -> String {
        for number in &layout.numbers {
            for key in &number.sets {
                self.set(key, layout.value(number, case).into());
            }
        }
        for (_, end) in layout.ends_of(case) {
            let cells: Vec<Value> = layout.ends_of(case).filter(|it| it.1 == end).map(|(at, _)| cell(at)).collect();
            self.set(&end.key(), cells.into());
        }
        let mut board = map(layout, case);
        for mark in case.marks.iter().filter(|mark| mark.list > 0) {
            let list = &layout.lists[usize::from(mark.list) - 1];
            if let Some(character) = list.tile(mark.value) {
                board[mark.at[0] as usize][mark.at[1] as usize] = character;
            }
            let Some(adds) = list.adds else { continue };
            let mut entry = list.with.clone();
            entry.insert("at".into(), cell(mark.at));
            entry.extend(list.value_sets.clone().map(|key| (key, mark.value.into())));
            let entries = self.0.entry(adds.key()).or_insert(Value::Array(Vec::new()));
            entries.as_array_mut().into_iter().for_each(|entries| entries.push(entry.clone().into()));
        }
        self.place_pieces(layout, &board);
        self.forget_absent_keys(&board);
        let rows: Vec<String> = board.iter().map(String::from_iter).collect();
        self.0.insert("map".into(), rows.join("\n").into());
        self.0.to_string()
    }

    /// The goal asks only for those keys of the map's characters that this map has.
    fn forget_absent_keys(&mut self, board: &[Vec<char>]) {
        if self.0.get("goal").and_then(|goal| goal.get("keys")).is_none() {
            return;
        }
        let present: HashSet<char> = board.iter().flatten().copied().collect();
        let keys = |is_present: bool| {
            let tiles = self.tiles().filter(|(name, _)| name.chars().any(|it| present.contains(&it)) == is_present);
            tiles.filter_map(|(_, tile)| tile.get("key").cloned()).collect::<Vec<Value>>()
        };
        let (given, absent) = (keys(true), keys(false));
        if let Some(Value::Array(keys)) = self.0.get_mut("goal").and_then(|goal| goal.get_mut("keys")) {
            keys.retain(|key| given.contains(key) || !absent.contains(key));
        }
    }
}

pub fn is_set(table: &Table, field: &str) -> bool {
    table.get(field).and_then(Value::as_bool) == Some(true)
}

/// The rows of the input's map.
pub fn map(layout: &Layout, case: &Case) -> Vec<Vec<char>> {
    let mut board = vec![vec![layout.characters[0]; case.size[1] as usize]; case.size[0] as usize];
    for mark in case.marks.iter().filter(|mark| mark.list == 0) {
        board[mark.at[0] as usize][mark.at[1] as usize] = layout.characters[mark.value as usize];
    }
    board
}

pub fn cell([row, column]: Point) -> Value {
    vec![column, row].into()
}

/// How the input names cells: as the rules' `[frame]` does.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default)]
pub struct Frame {
    origin: [i64; 2],
    y_up: bool,
    row_first: bool,
}

impl Frame {
    pub fn label(self, [row, column]: Point, size: Point) -> [i64; 2] {
        let row = if self.y_up { size[0] - 1 - row } else { row };
        let counts = if self.row_first { [row, column] } else { [column, row] };
        [0, 1].map(|axis| self.origin[axis].saturating_add(counts[axis].into()))
    }

    pub fn locate(self, label: [i64; 2], size: Point) -> Option<Point> {
        let [first, second] = [0, 1].map(|axis| u32::try_from(label[axis].checked_sub(self.origin[axis])?).ok());
        let [row, column] = if self.row_first { [first?, second?] } else { [second?, first?] };
        (row < size[0] && column < size[1]).then(|| [if self.y_up { size[0] - 1 - row } else { row }, column])
    }
}
