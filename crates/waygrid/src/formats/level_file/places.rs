//! Finds keys and values in the text. Only an error or a warning needs that, so the text is parsed again for it.

use std::cell::OnceCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Keywords;
use super::pieces::Pieces;
use crate::error::{Error, Location};

/// One step down from a table or a list.
#[derive(Clone, Copy)]
pub(super) enum Down<'a> {
    /// To a key's value.
    Key(&'a str),
    /// To the key itself.
    Name(&'a str),
    Item(usize),
    /// To the cell with this index, in a value that is one cell or a list of them.
    Cell(usize),
    /// To the bytes of a string from the one to the other.
    Bytes(usize, usize),
}

/// What a sheet was read from.
#[derive(Debug)]
pub(super) enum Origin {
    Text(String, Pieces),
    Keywords(Keywords),
}

pub(super) struct Places<'a> {
    pub origin: &'a Origin,
    pub file: Option<&'a str>,
    pub head: OnceCell<Spanned<DeValue<'a>>>,
}

impl Places<'_> {
    /// The place that a path leads to. Among keywords, that is the keyword which it begins with.
    pub fn of(&self, path: &[Down<'_>]) -> Option<Location> {
        let (text, pieces) = match self.origin {
            Origin::Text(text, pieces) => (text, pieces),
            Origin::Keywords(keywords) => return among_keywords(keywords, path),
        };
        let span = if let [Down::Key(list), Down::Item(entry), below @ ..] = path
            && let Some(batch) = pieces.batches.iter().find(|it| it.list == *list && it.entries.contains(entry))
        {
            let path = [&[Down::Key(list), Down::Item(entry - batch.entries.start)], below].concat();
            let span = descend(&parse(&batch.text(text)), &path, &text[batch.bytes.clone()])?;
            batch.bytes.start + span.start..batch.bytes.start + span.end
        } else {
            descend(self.head.get_or_init(|| parse(&pieces.head)), path, text)?
        };
        Some(Location { file: self.file.map(str::to_owned), ..Location::of(text, span) })
    }

    pub fn mistake(&self, path: &[Down<'_>], message: impl Into<String>) -> Error {
        Error::invalid(message).at_known(self.of(path))
    }
}

fn among_keywords(keywords: &Keywords, path: &[Down<'_>]) -> Option<Location> {
    let [Down::Key(keyword) | Down::Name(keyword), below @ ..] = path else { return None };
    let found = below.iter().try_fold(keywords.get(*keyword)?, |value, down| match *down {
        Down::Key(key) | Down::Name(key) => value.get(key),
        Down::Item(index) => value.get(index),
        Down::Cell(_) | Down::Bytes(..) => Some(value),
    });
    found.map(|_| keyword_location(keyword))
}

/// A place in the file `<keywords>`, whose text is the keyword.
pub(super) fn keyword_location(keyword: &str) -> Location {
    Location { file: Some("<keywords>".into()), ..Location::of(keyword, 0..keyword.len()) }
}

pub(super) fn parse(text: &str) -> Spanned<DeValue<'_>> {
    Spanned::new(0..0, DeValue::Table(DeTable::parse_recoverable(text).0.into_inner()))
}

/// `text` is what the value was parsed from, with its long lists of cells still in it.
fn descend(whole: &Spanned<DeValue<'_>>, path: &[Down<'_>], text: &str) -> Option<Range<usize>> {
    let [down, below @ ..] = path else { return Some(whole.span()) };
    let (span, value, written) = (whole.span(), whole.get_ref(), text.get(whole.span())?);
    match *down {
        Down::Key(key) => descend(value.get(key)?, below, text),
        Down::Item(index) => descend(value.get(index)?, below, text),
        Down::Name(key) => Some(value.as_table()?.get_key_value(key)?.0.span()),
        Down::Cell(_) if !value.is_array() => descend(whole, below, text),
        Down::Cell(index) => {
            let parsed = value.get(index).filter(|item| item.get_ref().is_array()).map(Spanned::span);
            let in_long_list = || {
                let start = written.match_indices('[').nth(index + 1)?.0;
                Some(span.start + start..span.start + start + written[start..].find(']')? + 1)
            };
            parsed.or_else(in_long_list).or(Some(span))
        }
        Down::Bytes(start, end) => {
            let offset = |bytes| Some(span.start + written_length(written, value.as_str()?.get(..bytes)?)?);
            Some(offset(start)?..offset(end)?)
        }
    }
}

/// How many bytes of a string as it is written, with its quotes and escapes, give this beginning of its value.
fn written_length(written: &str, beginning: &str) -> Option<usize> {
    let is_long = written.starts_with("'''") || written.starts_with("\"\"\"");
    let mut rest = if is_long { written[3..].strip_prefix('\n').unwrap_or(&written[3..]) } else { &written[1..] };
    let escape = |rest: &str| rest.strip_prefix('\\').filter(|_| written.starts_with('"'))?.chars().next();
    for character in beginning.chars() {
        // A backslash at the end of a line stands for nothing.
        while escape(rest).is_some_and(char::is_whitespace) {
            rest = rest[1..].trim_ascii_start();
        }
        let length = match escape(rest) {
            Some('x') => 4,
            Some('u') => 6,
            Some('U') => 10,
            Some(_) => 2,
            None => character.len_utf8(),
        };
        rest = rest.get(length..)?;
    }
    Some(written.len() - rest.len())
}
