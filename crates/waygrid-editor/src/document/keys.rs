//! Sets and removes keys.

use toml_edit::visit_mut::{VisitMut, visit_table_like_kv_mut};
use toml_edit::{Array, Item, Key, KeyMut, Table, Value};
use waygrid::Cell;
use waygrid_draw::tr;

use super::Document;
use super::entries::cut_lines;
use crate::{Failure, Result};

impl Document {
    /// Gives a key a value, making its tables as needed. A comment beside the old value stays.
    pub fn set(&mut self, path: &[&str], value: impl Into<Value>) -> Result<()> {
        let Some((&last, tables)) = path.split_last() else { return Ok(()) };
        let mut value = value.into();
        self.rewrite(|toml| {
            let mut item = toml.as_item_mut();
            let no_table = |name: &str| Failure::new(tr!("`{name}` is not a table", name));
            for (depth, &name) in tables.iter().enumerate() {
                if let Some(table) = item.as_table_like_mut().filter(|table| !table.contains_key(name)) {
                    let mut added = Table::new();
                    added.set_implicit(true);
                    table.insert(name, Item::Table(added));
                }
                item = child(item, name).ok_or_else(|| no_table(tables[depth.saturating_sub(1)]))?;
            }
            // The blank before an inline table's brace belongs to its last value.
            if let Some((_, old)) =
                item.as_inline_table_mut().filter(|it| !it.contains_key(last)).and_then(|it| it.iter_mut().last())
                && old.decor().suffix().and_then(|it| it.as_str()) == Some(" ")
            {
                old.decor_mut().set_suffix("");
            }
            let table = item.as_table_like_mut().ok_or_else(|| no_table(tables.last().unwrap_or(&last)))?;
            value.decor_mut().clear();
            if let Some(old) = table.get_mut(last).and_then(Item::as_value_mut) {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            } else {
                // Map characters are written in quotes, letters too.
                let quoted = format!("\"{last}\"").parse().ok().filter(|_| tables == ["tiles"]);
                table.entry_format(&quoted.unwrap_or_else(|| Key::new(last))).or_insert(Item::Value(value));
            }
            Ok(())
        })
    }

    /// Removes a key, but not the comments above it or beside it.
    pub fn remove(&mut self, path: &[&str]) -> Result<()> {
        self.remove_all(&[path])
    }

    /// Removes keys that are given in the order of the text.
    fn remove_all(&mut self, paths: &[&[&str]]) -> Result<()> {
        let (text, mut lines, mut inline) = (self.text(), Vec::new(), Vec::new());
        for &path in paths {
            let Some(span) = self.get(path).and_then(Item::span) else { continue };
            if (1..path.len()).any(|depth| self.get(&path[..depth]).is_some_and(Item::is_inline_table)) {
                inline.extend(path.split_last());
                continue;
            }
            let line = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
            let rest = text[span.end..].trim_start_matches([' ', '\t']);
            lines.push((line..text.len() - rest.strip_prefix('\n').unwrap_or(rest).len(), String::new()));
        }
        self.splice(lines)?;
        if inline.is_empty() {
            return Ok(());
        }
        self.rewrite(|toml| {
            for (last, tables) in inline {
                let table = tables.iter().try_fold(toml.as_item_mut(), |item, key| child(item, key));
                let Some(table) = table.and_then(Item::as_table_like_mut) else { continue };
                let was_last = table.iter().last().is_some_and(|(key, _)| key == *last);
                let blank = table.remove(last).and_then(|old| old.as_value()?.decor().suffix().cloned());
                let new_last = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut());
                if let Some((value, blank)) = new_last.zip(blank).filter(|_| was_last) {
                    value.decor_mut().set_suffix(blank);
                }
            }
            Ok(())
        })
    }

    /// Removes a key from every entry of a list, and tells whether any had it.
    pub fn remove_fields(&mut self, list: &str, key: &str) -> Result<bool> {
        let holders = self.entries(list).enumerate().filter(|(_, entry)| entry.contains_key(key));
        let indices = Vec::from_iter(holders.map(|(index, _)| index.to_string()));
        let paths = Vec::from_iter(indices.iter().map(|index| [list, index, key]));
        self.remove_all(&Vec::from_iter(paths.iter().map(|path| &path[..]))).map(|()| !paths.is_empty())
    }

    /// Sets or removes a key of a list's entry.
    pub fn set_field(&mut self, list: &str, index: usize, key: &str, value: Option<Value>) -> Result<()> {
        let path = [list, &index.to_string(), key];
        match value {
            Some(value) => self.set(&path, value),
            None => self.remove(&path),
        }
    }

    /// Removes a table of plain keys, however it is written, but not its comments.
    pub fn remove_table(&mut self, name: &str) -> Result<()> {
        let keys = Vec::from_iter(self.table(&[name]).map(|(key, _)| key.to_owned()));
        keys.iter().try_for_each(|key| self.remove(&[name, key]))?;
        match self.get(&[name]).and_then(Item::as_table).and_then(Table::span) {
            Some(header) => self.splice(vec![cut_lines(self.text(), header)]),
            None => self.remove(&[name]),
        }
    }

    /// A cell as this level writes it.
    pub fn cell_value(&self, cell: Cell) -> Array {
        let axes = if self.get(&["floors"]).is_some() { 3 } else { 2 };
        <[u32; 3]>::from(cell).into_iter().take(axes).map(i64::from).collect()
    }

    /// Puts every cell that is written `[x, y]` on floor 0.
    pub(super) fn add_floor_numbers(&mut self) -> Result<()> {
        self.rewrite(|toml| {
            FloorNumbers.visit_document_mut(toml);
            Ok(())
        })
    }
}

fn child<'a>(item: &'a mut Item, key: &str) -> Option<&'a mut Item> {
    if item.is_table_like() { item.get_mut(key) } else { item.get_mut(key.parse::<usize>().ok()?) }
}

struct FloorNumbers;

impl VisitMut for FloorNumbers {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        fn add(cells: &mut Array) {
            if cells.len() == 2 && cells.iter().all(Value::is_integer) {
                cells.push(0);
            }
            cells.iter_mut().filter_map(Value::as_array_mut).for_each(add);
        }
        let names_cells = ["start", "goal", "at", "from", "to", "path", "waypoints", "portal"].contains(&key.get());
        item.as_array_mut().filter(|_| names_cells).map(add);
        visit_table_like_kv_mut(self, key, item);
    }
}
