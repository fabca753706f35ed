//! The lists of tables, such as `[[patrols]]`, written either way that TOML allows.

use std::ops::Range;

use toml_edit::{Array, ArrayOfTables, Decor, InlineTable, Item, RawString, Table, TableLike, Value};
use toml_parser::lexer::TokenKind;
use waygrid::Cell;
use waygrid_draw::tr;

use super::Document;
use crate::{Failure, Result};

/// The cells of a value that is one cell or a list of them.
pub fn cells_in(item: Option<&Item>) -> Vec<Cell> {
    let lists = item.and_then(Item::as_array).into_iter();
    lists.flat_map(|list| list.iter().filter_map(Value::as_array).chain([list])).filter_map(cell_of).collect()
}

pub fn cell_of(numbers: &Array) -> Option<Cell> {
    let axis = |nth| numbers.get(nth).and_then(Value::as_integer).and_then(|it| u32::try_from(it).ok());
    Some(Cell::from([axis(0)?, axis(1)?, axis(2).unwrap_or(0)]))
}

/// The cells that a patrol's entry names.
pub fn way_of(patrol: &dyn TableLike) -> Vec<Cell> {
    cells_in(patrol.get("waypoints").or(patrol.get("path")))
}

impl Document {
    pub fn entries(&self, list: &str) -> impl Iterator<Item = &dyn TableLike> + use<'_> {
        let list = self.get(&[list]);
        (0..).map_while(move |index| list?.get(index)?.as_table_like())
    }

    /// Calls `change` with each entry and its index.
    pub fn change_entries(&mut self, list: &str, mut change: impl FnMut(usize, &mut dyn TableLike)) -> Result<()> {
        let count = self.entries(list).count();
        if count == 0 {
            return Ok(());
        }
        self.rewrite(|toml| {
            (0..count)
                .for_each(|index| toml[list][index].as_table_like_mut().into_iter().for_each(|it| change(index, it)));
            Ok(())
        })
    }

    /// Adds an entry, in the form that the list has.
    pub fn push(&mut self, list: &str, entry: InlineTable) -> Result<()> {
        self.extend(list, [entry])
    }

    pub fn extend(&mut self, list: &str, entries: impl IntoIterator<Item = InlineTable>) -> Result<()> {
        let entries = entries.into_iter();
        self.rewrite(|toml| {
            match toml.entry(list).or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
                Item::ArrayOfTables(tables) => tables.extend(entries.map(InlineTable::into_table)),
                Item::Value(Value::Array(tables)) => entries.for_each(|entry| push_like_last(tables, entry)),
                _ => return Err(Failure::new(tr!("`{list}` is not a list", list))),
            }
            Ok(())
        })
    }

    /// Removes entries, but not the comments in them or round them.
    pub fn remove_entries(&mut self, list: &str, indices: &[usize]) -> Result<()> {
        let (text, mut parts) = (self.text(), Vec::new());
        for &index in indices {
            match self.get(&[list]).and_then(|list| list.get(index)) {
                Some(Item::Table(table)) => parts.extend(sections(table).into_iter().map(|it| cut_lines(text, it))),
                Some(Item::Value(value)) => parts.extend(value.span().map(|it| cut_element(text, it))),
                _ => return Err(Failure::new(tr!("`{list}` has no such entry", list))),
            }
        }
        parts.sort_by_key(|(span, _)| span.start);
        self.splice(parts)
    }
}

/// If the last element has a line of its own, so has the new one. The comments after the last stay with it.
fn push_like_last(array: &mut Array, entry: InlineTable) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    let decor = array.len().checked_sub(1).and_then(|last| array.get(last)).map(Value::decor);
    let (before, after) = (text(decor.and_then(Decor::prefix)), text(decor.and_then(Decor::suffix)));
    let after = after + &text(Some(array.trailing()));
    let (Some((_, indent)), Some((remarks, end))) = (before.rsplit_once('\n'), after.rsplit_once('\n')) else {
        return array.push(entry);
    };
    array.get_mut(array.len() - 1).into_iter().for_each(|last| last.decor_mut().set_suffix(""));
    array.push_formatted(Value::from(entry).decorated(format!("{remarks}\n{indent}"), ""));
    array.set_trailing(format!("\n{end}"));
}

/// From each header of a table and its subtables to the last value under it.
fn sections(table: &Table) -> Vec<Range<usize>> {
    let last = table.get_values().into_iter().filter_map(|(_, value)| value.span()).map(|span| span.end).max();
    let own = table.span().filter(|_| !table.is_dotted() && !table.is_implicit());
    let inner = table.iter().filter_map(|(_, item)| item.as_table()).flat_map(sections);
    own.map(|header| header.start..last.unwrap_or(header.end)).into_iter().chain(inner).collect()
}

/// The comments in a piece of TOML, a line each.
pub(super) fn comments(toml: &str) -> String {
    let tokens = toml_parser::Source::new(toml).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| format!("{}\n", &toml[token.span().start()..token.span().end()])).collect()
}

/// What to splice to remove whole lines. The blank line above them goes too, unless a comment is left below it.
pub(super) fn cut_lines(text: &str, span: Range<usize>) -> (Range<usize>, String) {
    let end = text[span.end..].find('\n').map_or(text.len(), |length| span.end + length + 1);
    let (above, kept) = (text[..span.start].trim_end_matches([' ', '\t']), comments(&text[span.start..end]));
    (above.len() - usize::from(kept.is_empty() && above.ends_with("\n\n"))..end, kept)
}

/// What to splice to remove an element of an array, with its comma, and with its line if it has one to itself.
fn cut_element(text: &str, span: Range<usize>) -> (Range<usize>, String) {
    let rest = &text[span.end..];
    let rest = rest.trim_start().strip_prefix(',').map_or(rest, |rest| rest.trim_start_matches(' '));
    let (above, kept) = (text[..span.start].trim_end_matches([' ', '\t']), comments(&text[span.clone()]));
    match rest.strip_prefix('\n').filter(|_| above.ends_with('\n')) {
        Some(below) => (above.len()..text.len() - below.len(), kept),
        None => (span.start..text.len() - rest.len(), kept),
    }
}
