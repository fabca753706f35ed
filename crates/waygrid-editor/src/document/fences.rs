//! The `fences` of each cell, which map characters and entries of `[[cells]]` give it.

use std::collections::BTreeSet;

use toml_edit::visit_mut::{VisitMut, visit_table_like_kv_mut};
use toml_edit::{Array, InlineTable, Item, KeyMut, TableLike, Value};
use waygrid::{Cell, Direction, Directions};

use super::entries::comments;
use super::{Document, Map, cells_in};
use crate::Result;

/// A list of more cells than this takes several lines.
const CELLS_A_LINE: usize = 5;

fn side_of(name: &Value) -> Option<Direction> {
    Direction::from_name(name.as_str()?)
}

fn fences_of(tile: &dyn TableLike) -> Option<Directions> {
    Some(tile.get("fences")?.as_array()?.iter().filter_map(side_of).collect())
}

/// Whether an entry of `[[cells]]` sets fences and nothing else, so that cells can join it and leave it.
fn is_list_of_fences(entry: &dyn TableLike) -> bool {
    entry.len() == 2 && entry.contains_key("at") && fences_of(entry).is_some()
}

impl Document {
    pub fn has_fences(&self) -> bool {
        self.tiles().map(|(_, tile)| tile).chain(self.entries("cells")).any(|tile| tile.contains_key("fences"))
    }

    /// The fences that the characters alone give.
    pub fn drawn_fences(&self, map: &Map) -> Map<Directions> {
        let fenced = Vec::from_iter(self.tiles().filter_map(|(character, tile)| Some((character, fences_of(tile)?))));
        map.map(|character| fenced.iter().find(|it| it.0 == character).map_or(Directions::NONE, |it| it.1))
    }

    pub fn fences(&self, map: &Map) -> Map<Directions> {
        let mut fences = self.drawn_fences(map);
        for (entry, sides) in self.entries("cells").filter_map(|entry| Some((entry, fences_of(entry)?))) {
            cells_in(entry.get("at")).into_iter().for_each(|cell| fences.set(cell, sides));
        }
        fences
    }

    /// The characters that are plain floor but for their fences, `.` first. None if `.` is something else.
    pub fn fenced_floors(&self) -> Vec<(char, Directions)> {
        let definitions = |character| self.defined_characters().filter(|&it| it == character).count();
        let only_fences = self.tiles().filter(|&(character, tile)| tile.len() == 1 && definitions(character) == 1);
        let fenced = only_fences.filter_map(|(character, tile)| Some((character, fences_of(tile)?)));
        std::iter::once(('.', Directions::NONE)).chain(fenced).filter(|_| definitions('.') == 0).collect()
    }

    /// The map with `.` for each of those.
    pub fn without_fences(&self, map: &Map) -> Map {
        let floors = self.fenced_floors();
        map.map(|character| if floors.iter().any(|it| it.0 == character) { '.' } else { character })
    }

    /// Floor takes the character that has its fences, if the level defines one. Any other cell that changes goes in the
    /// entry of `[[cells]]` for its set of sides. Cells that are off the map leave those entries.
    pub fn set_fences(&mut self, wanted: &Map<Directions>) -> Result<()> {
        let mut map = self.map()?;
        let (now, drawn, floors) = (self.fences(&map), self.drawn_fences(&map), self.fenced_floors());
        let stays = |cell: &Cell| now.get(*cell).is_some_and(|sides| wanted.get(*cell) == Some(sides));
        // The lists that cells can join are those after the last entry that sets fences among other things.
        let (mut lists, mut open_from, mut overlaid) = (Vec::new(), 0, BTreeSet::new());
        for (index, entry) in self.entries("cells").enumerate() {
            let (Some(sides), cells) = (fences_of(entry), cells_in(entry.get("at"))) else { continue };
            if is_list_of_fences(entry) {
                lists.push((Some(index), sides, Vec::from_iter(cells.into_iter().filter(stays))));
            } else {
                open_from = lists.len();
                overlaid.extend(cells);
            }
        }
        for (cell, sides) in wanted.iter().filter(|(cell, _)| !stays(cell)) {
            let is_floor = floors.iter().any(|it| Some(it.0) == map.get(cell));
            match floors.iter().find(|it| is_floor && it.1 == sides) {
                _ if overlaid.contains(&cell) => {}
                _ if drawn.get(cell) == Some(sides) => continue,
                Some(&(character, _)) => {
                    map.set(cell, character);
                    continue;
                }
                None => {}
            }
            match lists[open_from..].iter_mut().find(|list| list.1 == sides) {
                Some((_, _, cells)) => cells.push(cell),
                None => lists.push((None, sides, vec![cell])),
            }
        }
        self.write_lists(lists)?;
        self.set_map(&map)
    }

    /// Each list has the index of its entry, unless it is new.
    fn write_lists(&mut self, lists: Vec<(Option<usize>, Directions, Vec<Cell>)>) -> Result<()> {
        let (mut parts, mut emptied, mut added) = (Vec::new(), Vec::new(), Vec::new());
        for (index, sides, mut cells) in lists {
            let at = index.and_then(|index| self.entries("cells").nth(index)?.get("at"));
            let is_same = cells == cells_in(at);
            cells.sort_by_key(|cell| (cell.z, cell.y, cell.x));
            match at.and_then(Item::span) {
                None => added.push((sides, self.listed(&cells, ""))),
                Some(_) if cells.is_empty() => emptied.extend(index),
                Some(_) if is_same => {}
                Some(span) => parts.push((span.clone(), self.listed(&cells, &comments(&self.text()[span])))),
            }
        }
        self.splice(parts)?;
        self.remove_entries("cells", &emptied)?;
        for (sides, cells) in added {
            let mut entry = InlineTable::new();
            entry.insert("fences", Array::from_iter(sides.iter().map(Direction::name)).into());
            entry.insert("at", cells.parse().expect("a list of cells is TOML"));
            self.push("cells", entry)?;
        }
        Ok(())
    }

    /// Cells as TOML. In a long list, no row of the map is split that fits a line.
    pub(super) fn listed(&self, cells: &[Cell], comments: &str) -> String {
        let line = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| self.cell_value(it).to_string())).join(", ");
        if cells.len() <= CELLS_A_LINE && comments.is_empty() {
            return format!("[{}]", line(cells));
        }
        let mut lines: Vec<Vec<Cell>> = Vec::new();
        for row in cells.chunk_by(|one, next| (one.y, one.z) == (next.y, next.z)).flat_map(|it| it.chunks(CELLS_A_LINE))
        {
            match lines.last_mut().filter(|last| last.len() + row.len() <= CELLS_A_LINE) {
                Some(last) => last.extend(row),
                None => lines.push(row.into()),
            }
        }
        let lines = comments.lines().map(String::from).chain(lines.iter().map(|cells| line(cells) + ","));
        format!("[\n{}]", String::from_iter(lines.map(|line| format!("  {line}\n"))))
    }

    /// Takes all other sides out of every `fences`, and says whether there were any.
    pub fn keep_fences_on(&mut self, sides: Directions) -> Result<bool> {
        let mut filter = SideFilter { sides, has_removed: false };
        let is_lost = |entry: &dyn TableLike| {
            let fences = fences_of(entry).filter(|&it| is_list_of_fences(entry) && it != Directions::NONE);
            fences.is_some_and(|fences| fences.iter().all(|side| !sides.contains(side)))
        };
        let lost = Vec::from_iter(self.entries("cells").enumerate().filter(|it| is_lost(it.1)).map(|it| it.0));
        let map = self.map()?;
        let wanted = self.fences(&map).map(|fences| fences.iter().filter(|&side| sides.contains(side)).collect());
        self.remove_entries("cells", &lost)?;
        self.rewrite(|toml| {
            filter.visit_document_mut(toml);
            Ok(())
        })?;
        // An entry that is gone may have hidden the fences of a character.
        self.set_fences(&wanted)?;
        Ok(filter.has_removed || !lost.is_empty())
    }
}

struct SideFilter {
    sides: Directions,
    has_removed: bool,
}

impl VisitMut for SideFilter {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        let is_kept = |name: &Value| side_of(name).is_none_or(|side| self.sides.contains(side));
        if let Some(names) = item.as_array_mut().filter(|names| key.get() == "fences" && !names.iter().all(is_kept)) {
            names.retain(is_kept);
            names.fmt();
            self.has_removed = true;
        }
        visit_table_like_kv_mut(self, key, item);
    }
}
