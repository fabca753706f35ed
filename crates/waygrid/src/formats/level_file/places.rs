//! Finds keys and values in the text. Only an error or a warning needs that, so the text is parsed again for it.

use std::cell::OnceCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::pieces::{Pieces, cell_span};
use super::{Keywords, keywords};
use crate::error::Location;

/// One step down from a table or a list.
#[derive(Clone, Copy)]
pub(super) enum Down<'a> {
    Key(&'a str),
    Item(usize),
    /// The cell with this index, in a value that is one cell or a list of them.
    Cell(usize),
}

/// What a sheet was read from.
#[derive(Debug)]
pub(super) enum Origin {
    Text(String, Pieces),
    Keywords(Keywords),
}

pub(super) enum Places<'a> {
    Text(TextPlaces<'a>),
    Keywords(&'a Keywords),
}

impl<'a> Places<'a> {
    pub fn new(origin: &'a Origin, file: Option<&'a str>) -> Self {
        match origin {
            Origin::Text(text, pieces) => Self::Text(TextPlaces { text, pieces, file, head: OnceCell::new() }),
            Origin::Keywords(keywords) => Self::Keywords(keywords),
        }
    }

    /// The place of a value.
    pub fn value(&self, path: &[Down<'_>]) -> Option<Location> {
        match self {
            Self::Text(text) => text.value(path),
            Self::Keywords(keywords) => keywords::locate(keywords, path),
        }
    }

    /// The place of a key in the table at `path`.
    pub fn key(&self, path: &[Down<'_>], key: &str) -> Option<Location> {
        if let Self::Text(text) = self { text.key(path, key) } else { self.value(&[path, &[Down::Key(key)]].concat()) }
    }

    /// The place of these bytes of the string at `path`.
    pub fn in_string(&self, path: &[Down<'_>], bytes: Range<usize>) -> Option<Location> {
        if let Self::Text(text) = self { text.in_string(path, bytes) } else { self.value(path) }
    }
}

pub(super) struct TextPlaces<'a> {
    text: &'a str,
    pieces: &'a Pieces,
    file: Option<&'a str>,
    head: OnceCell<Option<Spanned<DeValue<'a>>>>,
}

fn parse(text: &str) -> Option<Spanned<DeValue<'_>>> {
    DeTable::parse(text).ok().map(|root| Spanned::new(0..0, DeValue::Table(root.into_inner())))
}

fn descend<'t, 'a>(from: &'t Spanned<DeValue<'a>>, path: &[Down<'_>]) -> Option<&'t Spanned<DeValue<'a>>> {
    path.iter().try_fold(from, |value, down| match *down {
        Down::Key(key) => value.get_ref().get(key),
        Down::Item(index) => value.get_ref().get(index),
        Down::Cell(index) => value.get_ref().get(index).filter(|item| item.get_ref().is_array()).or(Some(value)),
    })
}

impl TextPlaces<'_> {
    /// The bytes, in the whole text, of the part that `pick` chooses of the value at `path`.
    fn find(
        &self,
        path: &[Down<'_>],
        pick: impl FnOnce(&Spanned<DeValue<'_>>) -> Option<Range<usize>>,
    ) -> Option<Range<usize>> {
        if let [Down::Key(list), Down::Item(entry), below @ ..] = path
            && let Some(batch) =
                self.pieces.batches.iter().find(|batch| batch.list == *list && batch.entries.contains(entry))
        {
            let text = batch.text(self.text);
            let path = [&[Down::Key(list), Down::Item(entry - batch.entries.start)], below].concat();
            let bytes = pick(descend(&parse(&text)?, &path)?)?;
            return Some(batch.bytes.start + bytes.start..batch.bytes.start + bytes.end);
        }
        pick(descend(self.head.get_or_init(|| parse(&self.pieces.head)).as_ref()?, path)?)
    }

    fn location(&self, span: Range<usize>) -> Location {
        Location { file: self.file.map(str::to_owned), ..Location::of(self.text, span) }
    }

    fn value(&self, path: &[Down<'_>]) -> Option<Location> {
        let mut is_emptied = false;
        let span = self.find(path, |value| {
            is_emptied = value.get_ref().as_array().is_some_and(|list| list.is_empty());
            Some(value.span())
        })?;
        let in_long_list = match path.last() {
            Some(&Down::Cell(index)) if is_emptied => cell_span(self.text, span.clone(), index),
            _ => None,
        };
        Some(self.location(in_long_list.unwrap_or(span)))
    }

    fn key(&self, path: &[Down<'_>], key: &str) -> Option<Location> {
        let span = self.find(path, |table| Some(table.get_ref().as_table()?.get_key_value(key)?.0.span()))?;
        Some(self.location(span))
    }

    fn in_string(&self, path: &[Down<'_>], bytes: Range<usize>) -> Option<Location> {
        let span = self.find(path, |value| value.get_ref().is_str().then(|| value.span()))?;
        let written = self.text.get(span.clone())?;
        let quotes = if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
        let opening = quotes + usize::from(quotes == 3 && written[3..].starts_with('\n'));
        let body = written.get(opening..)?;
        let offset =
            |wanted| span.start + opening + if written.starts_with('"') { past_escapes(body, wanted) } else { wanted };
        Some(self.location(offset(bytes.start).min(span.end)..offset(bytes.end).min(span.end)))
    }
}

/// How many bytes of a string with escapes it takes to write the first `wanted` bytes of its value.
fn past_escapes(body: &str, wanted: usize) -> usize {
    let (mut written, mut meant) = (0, 0);
    while meant < wanted && written < body.len() {
        let coded = |digits: usize| {
            let code = body.get(written + 2..written + 2 + digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            (2 + digits, code.and_then(char::from_u32).map_or(1, char::len_utf8))
        };
        let (takes, gives) = match body.as_bytes()[written..] {
            [b'\\', b'x', ..] => coded(2),
            [b'\\', b'u', ..] => coded(4),
            [b'\\', b'U', ..] => coded(8),
            [b'\\', b' ' | b'\t' | b'\n', ..] => {
                (body.len() - written - body[written + 1..].trim_ascii_start().len(), 0)
            }
            [b'\\', ..] => (2, 1),
            _ => (1, 1),
        };
        (written, meant) = (written + takes, meant + gives);
    }
    written
}
