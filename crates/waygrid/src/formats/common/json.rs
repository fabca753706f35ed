//! JSON, with mistakes placed and worded as in every other format.

use serde::Deserialize;

use super::text::{in_plain_words, span_in};
use crate::error::{Error, Limit, Location, Result};

/// Parses `json`, a slice of `text`.
pub(in crate::formats) fn parse<'a, T: Deserialize<'a>>(text: &str, json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let above: usize = json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let offset = (span_in(text, json).start + above + error.column().saturating_sub(1)).min(text.len());
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let error = match message {
            "recursion limit exceeded" => Error::limit(Limit::Syntax, "the JSON is past its nesting limit of 128"),
            _ if error.is_eof() => Error::invalid("the JSON ends too early"),
            _ if error.is_syntax() => Error::invalid(format!("the JSON is malformed: {message}")),
            _ => Error::invalid(in_plain_words(message)),
        };
        error.at(Location::of(text, offset..offset + 1))
    })
}

/// Parses a whole file, passing over a title or a Markdown fence round the braces.
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(in crate::formats) fn parse_document<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    let json = super::text::before_closing_fence(&text[text.find('{').unwrap_or(0)..]);
    // Text from a web page may have odd blanks between its tokens.
    parse(text, json).or_else(|error| {
        let plain: String = json.chars().filter_map(super::text::plain).collect();
        if plain == json { Err(error) } else { parse(&plain, &plain).map_err(|_| error) }
    })
}
