//! Hands a large file to the TOML parser in pieces, since its tree takes some sixty times the size of the text.
//!
//! Entries such as `[[hazards]]` are parsed a batch at a time. A long list of cells, for which the parser would spend
//! 700 bytes a cell, is read as the JSON that it also is. What is taken out is blanked, which keeps every offset.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

use super::types::{LevelFile, TileFields};
use super::values::Cells;
use crate::error::{Error, Limit, Result};
use crate::limits::Limits;

/// The lists of tables, each with its key that can hold many cells.
pub(super) const LISTS: [(&str, &str); 6] =
    [("cells", "at"), ("links", ""), ("hazards", "at"), ("fires", "at"), ("patrols", "path"), ("walkers", "")];

const BATCH_BYTES: usize = 1 << 14;
const LONG_LIST_BYTES: usize = 1 << 8;

#[derive(Debug)]
pub(super) struct Pieces {
    /// The text with its batches blanked.
    pub head: String,
    pub batches: Vec<Batch>,
}

/// Neighbouring entries of one list, with their headers.
#[derive(Debug)]
pub(super) struct Batch {
    pub list: &'static str,
    pub entries: Range<usize>,
    pub bytes: Range<usize>,
    /// Its long lists of cells, each with its entry and its bytes.
    long_lists: Vec<(usize, Range<usize>, Cells)>,
}

impl Batch {
    /// Its part of the whole text, with its long lists emptied.
    pub fn text(&self, whole: &str) -> String {
        blanked(whole, self.bytes.clone(), self.long_lists.iter().map(|(_, list, _)| list.start + 1..list.end - 1))
    }

    /// Adds the entries that its text gave to the file, and puts their long lists back.
    pub fn append(&mut self, piece: LevelFile, file: &mut LevelFile) {
        macro_rules! append {
            ($($list:ident $(.$cells:ident)?),*) => {$(if let Some(entries) = piece.$list {
                let list = file.$list.get_or_insert_default();
                list.extend(entries);
                $(for (entry, _, cells) in &mut self.long_lists {
                    list.get_mut(*entry).into_iter().for_each(|entry| entry.$cells = std::mem::take(cells).into());
                })?
            })*};
        }
        append!(cells.at, links, hazards.at, fires.at, patrols.path, walkers);
    }
}

fn blanked(text: &str, part: Range<usize>, blanks: impl Iterator<Item = Range<usize>>) -> String {
    let mut result = String::with_capacity(part.len());
    for blank in blanks {
        result.extend([&text[part.start + result.len()..blank.start], &" ".repeat(blank.len())]);
    }
    result += &text[part.start + result.len()..part.end];
    result
}

/// Takes out the entries of the lists that are not `tied`. Refuses a text whose parse would not fit in memory.
pub(super) fn split(text: &str, tied: &[&str], limits: &Limits) -> Result<Pieces> {
    // Measured sizes of the parser's tokens, events and tree.
    const TOKEN_BYTES: u64 = 64;
    const TABLE_BYTES: u64 = 1_400;
    const ARRAY_BYTES: u64 = 240;
    let (mut batches, mut counts, mut open_list) = (Vec::<Batch>::new(), [0; LISTS.len()], None);
    let (mut line_start, mut line_is_blank, mut depth) = (0, true, 0);
    // What is held to the end, and what only while the latest batch is parsed.
    let (mut kept, mut passing) = (0, 0);
    let lex = |from: usize| (from, toml_parser::Source::new(&text[from..]).lex());
    let (mut offset, mut tokens) = lex(0);
    while let Some(token) = tokens.next() {
        let (kind, start, end) = (token.kind(), offset + token.span().start(), offset + token.span().end());
        let is_first = std::mem::replace(&mut line_is_blank, kind == TokenKind::Newline);
        let mut bytes = TOKEN_BYTES;
        match kind {
            TokenKind::Newline => line_start = end,
            TokenKind::Whitespace => line_is_blank = is_first,
            TokenKind::Dot if !text[end..].starts_with(|c: char| c.is_ascii_digit()) => bytes += TABLE_BYTES,
            TokenKind::LeftCurlyBracket => (depth, bytes) = (depth + 1, bytes + TABLE_BYTES),
            TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => depth -= 1,
            TokenKind::LeftSquareBracket if is_first && depth == 0 => {
                (depth, bytes) = (1, bytes + TABLE_BYTES);
                let is_header = |list: &str| Some(text[end..].strip_prefix('[')?.strip_prefix(list)?.starts_with("]]"));
                let next = LISTS.iter().position(|(list, _)| is_header(list) == Some(true) && !tied.contains(list));
                let mut goes_on = false;
                if let Some(last) = batches.last_mut().filter(|_| open_list.is_some()) {
                    (last.bytes.end, goes_on) = (start, next == open_list && start - last.bytes.start < BATCH_BYTES);
                }
                if let Some(index) = next.filter(|_| !goes_on) {
                    let (list, entries) = (LISTS[index].0, counts[index]..counts[index]);
                    batches.push(Batch { list, entries, bytes: start..start, long_lists: Vec::new() });
                    passing = 0;
                }
                if let Some((index, batch)) = next.zip(batches.last_mut()) {
                    counts[index] += 1;
                    (batch.entries.end, batch.bytes.end) = (counts[index], text.len());
                    kept += size_of::<TileFields>() as u64;
                }
                open_list = next;
            }
            TokenKind::LeftSquareBracket => {
                let key = || text[line_start..start].trim_ascii().strip_suffix('=').map(str::trim_ascii);
                if let Some((index, batch)) = open_list.zip(batches.last_mut())
                    && (depth == 0 && start - line_start < 40 && key() == Some(LISTS[index].1))
                    && let Some((cells, length)) = long_list(&text[start..])
                {
                    batch.long_lists.push((counts[index] - 1, start..start + length, cells));
                    (offset, tokens) = lex(start + length);
                } else {
                    (depth, bytes) = (depth + 1, bytes + ARRAY_BYTES);
                }
            }
            _ => {}
        }
        *(if open_list.is_some() { &mut passing } else { &mut kept }) += bytes;
        if kept + passing > limits.memory {
            let message = format!("reading this much TOML would go past the memory limit of {} bytes", limits.memory);
            return Err(Error::limit(Limit::Memory, message));
        }
    }
    let head = blanked(text, 0..text.len(), batches.iter().map(|batch| batch.bytes.clone()));
    Ok(Pieces { head, batches })
}

/// The cells and length of the list that `text` begins with, if it is long and has only numbers.
fn long_list(text: &str) -> Option<(Cells, usize)> {
    let mut depth = 0;
    let mut numeric =
        text.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'[' | b']' | b',' | b' ' | b'\t' | b'\n'));
    let last = numeric.position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    })?;
    let items =
        Some(text[..last].trim_ascii_end()).filter(|items| items.len() > LONG_LIST_BYTES && items.contains(']'))?;
    Some((serde_json::from_str(&format!("{}]", items.strip_suffix(',').unwrap_or(items))).ok()?, last + 1))
}
