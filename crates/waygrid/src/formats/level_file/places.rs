//! Finds keys and values in the text. Only an error or a warning needs that, so the text is parsed again for it.

use std::cell::OnceCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::long_lists::cell_span;
use crate::error::Location;

/// One step down from a table or a list.
#[derive(Clone, Copy)]
pub(super) enum Down<'a> {
    Key(&'a str),
    Item(usize),
    /// The cell with this index, in a value that is one cell or a list of them.
    Cell(usize),
}

pub(super) struct Places<'a> {
    text: &'a str,
    /// The text without its long lists.
    parsed: &'a str,
    file: Option<&'a str>,
    root: OnceCell<Option<Spanned<DeValue<'a>>>>,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str, parsed: &'a str, file: Option<&'a str>) -> Self {
        Self { text, parsed, file, root: OnceCell::new() }
    }

    fn find(&self, path: &[Down<'_>]) -> Option<&Spanned<DeValue<'a>>> {
        let parse =
            || DeTable::parse(self.parsed).ok().map(|root| Spanned::new(0..0, DeValue::Table(root.into_inner())));
        path.iter().try_fold(self.root.get_or_init(parse).as_ref()?, |value, down| match *down {
            Down::Key(key) => value.get_ref().get(key),
            Down::Item(index) => value.get_ref().get(index),
            Down::Cell(index) => value.get_ref().get(index).filter(|item| item.get_ref().is_array()).or(Some(value)),
        })
    }

    fn location(&self, span: Range<usize>) -> Location {
        Location { file: self.file.map(str::to_owned), ..Location::of(self.text, span) }
    }

    /// The place of a value.
    pub fn value(&self, path: &[Down<'_>]) -> Option<Location> {
        let value = self.find(path)?;
        let in_long_list = match (path.last(), value.get_ref().as_array()) {
            (Some(&Down::Cell(index)), Some(list)) if list.is_empty() => cell_span(self.text, value.span(), index),
            _ => None,
        };
        Some(self.location(in_long_list.unwrap_or(value.span())))
    }

    /// The place of a key in the table at `path`.
    pub fn key(&self, path: &[Down<'_>], key: &str) -> Option<Location> {
        let (key, _) = self.find(path)?.get_ref().as_table()?.get_key_value(key)?;
        Some(self.location(key.span()))
    }

    /// The place of these bytes of the map's value.
    pub fn in_map(&self, bytes: Range<usize>) -> Option<Location> {
        let span = self.find(&[Down::Key("map")])?.span();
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
