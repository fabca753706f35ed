//! XML, with mistakes placed and worded as in every other format.

use roxmltree::{Document, ParsingOptions};

use super::text::span_in;
use crate::error::{Error, Limit, Location, Result};

/// Parses a whole file, passing over a title or a Markdown fence round the elements.
pub(in crate::formats) fn parse(text: &str) -> Result<Document<'_>> {
    let xml = text.trim_start_matches(|character| character != '<').trim_end_matches(|character| character != '>');
    let place =
        |offset: usize| Location::of(text, span_in(text, xml).start + offset..span_in(text, xml).start + offset + 1);
    // The parser takes time in the square of a tag's attributes, and entities could expand to any size.
    let is_costly = |tag: &&str| tag.starts_with("!ENTITY") || tag.len() > 4000 && tag.matches('=').nth(2000).is_some();
    if let Some(tag) = xml.split('<').find(is_costly) {
        let message = "the XML declares entities, or is past its limit of 2000 attributes a tag";
        return Err(Error::limit(Limit::Syntax, message).at(place(span_in(xml, tag).start)));
    }
    Document::parse_with_options(xml, ParsingOptions { allow_dtd: true, ..ParsingOptions::default() }).map_err(
        |error| {
            let line = xml.split('\n').nth(error.pos().row as usize - 1).unwrap_or(xml);
            let column = line.char_indices().nth(error.pos().col as usize - 1).map_or(line.len(), |(offset, _)| offset);
            let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
            Error::invalid(format!("the XML is malformed: {cause}")).at(place(span_in(xml, line).start + column))
        },
    )
}
