//! Keeps long lists of cells away from the TOML parser, which spends some 700 bytes on each cell.
//!
//! A plainly written list is read here, and blanked in the text that the parser sees, which keeps every offset.

use std::ops::Range;

use rustc_hash::FxHashMap;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::types::LevelFile;
use super::values::Cells;
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::limits::Limits;

/// The lists that were taken out of a text, by the offset of their first bracket.
#[derive(Default)]
pub(super) struct LongLists(FxHashMap<usize, Vec<Cell>>);

/// The lists for each key that can hold one, in the order of [`KEYS`], entry by entry.
pub(super) struct Claimed([Vec<Option<Vec<Cell>>>; 3]);

const KEYS: [(&str, &str); 3] = [("patrols", "path"), ("hazards", "at"), ("cells", "at")];

/// The text for the parser, and the lists that are blanked in it. Refuses a text whose parse would not fit in memory.
pub(super) fn take_out(text: &str, limits: &Limits) -> Result<(String, LongLists)> {
    // Measured sizes of the parser's tokens, events and tree.
    const TOKEN_BYTES: u64 = 64;
    const TABLE_BYTES: u64 = 1_400;
    const ARRAY_BYTES: u64 = 240;
    let (mut rest, mut lists) = (String::with_capacity(text.len()), LongLists::default());
    let (mut line_start, mut line_is_blank, mut header, mut memory) = (0, true, "", 0);
    'text: while rest.len() < text.len() {
        let from = rest.len();
        for token in toml_parser::Source::new(&text[from..]).lex() {
            let (start, end) = (from + token.span().start(), from + token.span().end());
            let before = || text[line_start..start].trim_ascii();
            let is_first = std::mem::replace(&mut line_is_blank, token.kind() == TokenKind::Newline);
            memory += TOKEN_BYTES;
            match token.kind() {
                TokenKind::Newline => line_start = end,
                TokenKind::Whitespace => line_is_blank = is_first,
                TokenKind::LeftCurlyBracket => memory += TABLE_BYTES,
                TokenKind::Dot if !text[end..].starts_with(|c: char| c.is_ascii_digit()) => memory += TABLE_BYTES,
                TokenKind::LeftSquareBracket if is_first && !text[end..].starts_with(|c: char| c.is_ascii_digit()) => {
                    header = text[end..].split([']', '\n']).next().unwrap_or("");
                    memory += TABLE_BYTES;
                }
                TokenKind::LeftSquareBracket => {
                    let is_ours = |&(table, key): &(&str, &str)| {
                        header.strip_prefix('[') == Some(table)
                            && before().strip_suffix('=').map(str::trim_ascii) == Some(key)
                    };
                    if start - line_start < 40
                        && KEYS.iter().any(is_ours)
                        && let Some((cells, length)) = plain_list(&text.as_bytes()[start..])
                    {
                        rest.extend([&text[from..start], "[", &" ".repeat(length - 2), "]"]);
                        lists.0.insert(start, cells);
                        continue 'text;
                    }
                    memory += ARRAY_BYTES;
                }
                _ => {}
            }
            if memory > limits.memory {
                let message =
                    format!("reading this much TOML would go past the memory limit of {} bytes", limits.memory);
                return Err(Error::limit(Limit::Memory, message));
            }
        }
        rest.push_str(&text[from..]);
    }
    Ok((rest, lists))
}

/// The cells and length of the list that `text` begins with, if it has several cells and nothing unusual.
fn plain_list(text: &[u8]) -> Option<(Vec<Cell>, usize)> {
    fn after(text: &[u8], mark: u8) -> Option<&[u8]> {
        let blanks = text.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\n')).count();
        text[blanks..].strip_prefix(&[mark])
    }
    fn number(text: &[u8]) -> Option<(u32, &[u8])> {
        let text = text.strip_prefix(b" ").unwrap_or(text);
        let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let value = || digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
        (matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < 10).then(|| (value(), rest))
    }
    let mut cells = Vec::new();
    let mut rest = after(text, b'[')?;
    loop {
        let (x, after_x) = number(after(rest, b'[')?)?;
        let (y, after_y) = number(after(after_x, b',')?)?;
        cells.push(Cell::new(x, y));
        let after_cell = after(after_y, b']')?;
        let after_comma = after(after_cell, b',');
        if let Some(end) = after(after_comma.unwrap_or(after_cell), b']') {
            return (cells.len() > 1).then(|| (cells, text.len() - end.len()));
        }
        rest = after_comma?;
    }
}

/// The bytes of the cell with this index, in a plain list at these bytes of the original text.
pub(super) fn cell_span(text: &str, list: Range<usize>, index: usize) -> Option<Range<usize>> {
    let start = list.start + text.get(list)?.match_indices('[').nth(index + 1)?.0;
    Some(start..start + text[start..].find(']')? + 1)
}

impl LongLists {
    /// Gives each list to the key whose value it was.
    pub fn claim(mut self, root: &DeTable<'_>) -> Claimed {
        Claimed(KEYS.map(|(table, key)| {
            let entries = root.get(table).and_then(|entries| entries.get_ref().as_array());
            let mut list_of = |entry: &DeValue<'_>| self.0.remove(&entry.get(key)?.span().start);
            entries.into_iter().flatten().map(|entry| list_of(entry.get_ref())).collect()
        }))
    }
}

impl Claimed {
    pub fn put_back(self, file: &mut LevelFile) {
        fn fill<'a>(slots: impl Iterator<Item = Option<&'a mut Cells>>, lists: Vec<Option<Vec<Cell>>>) {
            slots.zip(lists).filter_map(|(slot, list)| slot.zip(list)).for_each(|(slot, list)| slot.0 = list);
        }
        let [paths, hazards, cells] = self.0;
        fill(file.patrols.iter_mut().flatten().map(|patrol| patrol.path.as_mut()), paths);
        fill(file.hazards.iter_mut().flatten().map(|hazard| Some(&mut hazard.at)), hazards);
        fill(file.cells.iter_mut().flatten().map(|entry| entry.at.as_mut()), cells);
    }
}
