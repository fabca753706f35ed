//! YAML, with mistakes placed and worded as in every other format.

use serde::de::DeserializeOwned;

use super::text::{before_closing_fence, in_plain_words};
use crate::error::{Error, Limit, Location, Result};
use crate::formats::detect::keys;
use crate::limits::Limits;

/// The parser takes time in the square of how deep brackets nest.
const DEEPEST: usize = 128;

/// The measured size of the parser's events, for each byte of text.
const BYTES_PER_BYTE: u64 = 64;

/// Parses a file from the first line that has one of `first_keys`, so that a title or a fence is passed over.
pub(in crate::formats) fn parse<T: DeserializeOwned>(text: &str, first_keys: &[&str], limits: &Limits) -> Result<T> {
    let is_title = |line: &&str| keys(line, first_keys).next().is_none() && !is_data(line);
    let titles: usize = text.split_inclusive('\n').take_while(is_title).map(str::len).sum();
    let yaml = before_closing_fence(&text[titles..]);
    let place = |offset: usize| Location::of(text, titles + offset..titles + offset + 1);
    if let Some(offset) = too_deep(yaml) {
        let message = format!("the YAML is past its nesting limit of {DEEPEST}");
        return Err(Error::limit(Limit::Syntax, message).at(place(offset)));
    }
    // Each alias may stand for most of the file, at two bytes of memory for a byte of text.
    let aliases = yaml.matches('*').count() as u64;
    if (yaml.len() as u64).saturating_mul(BYTES_PER_BYTE + 2 * aliases) > limits.memory {
        let message = format!("reading this much YAML would go past the memory limit of {} bytes", limits.memory);
        return Err(Error::limit(Limit::Memory, message));
    }
    serde_norway::from_str(yaml).map_err(|error| {
        let whole = error.to_string();
        let cause = whole.split(" at line ").next().unwrap_or("");
        // It begins with the path to the value, which the place shows better.
        let cause = cause.split_once(": ").filter(|(path, _)| !path.contains(' ')).map_or(cause, |(_, rest)| rest);
        let message = match cause.split_once(", expected ") {
            Some((key, _)) if key.starts_with("unknown field") => key.replacen("field", "key", 1),
            Some((length, wanted)) if length.starts_with("invalid length") => format!("expected {wanted}"),
            _ if cause.starts_with("invalid ") || cause.starts_with("missing field") => in_plain_words(cause),
            _ => format!("the YAML is malformed: {cause}"),
        };
        Error::invalid(message).at(place(error.location().map_or(0, |it| it.index())))
    })
}

/// Whether a line is a key in lower case, or opens or continues a list or a table.
fn is_data(line: &str) -> bool {
    let is_key = |(key, _): (&str, &str)| key.chars().all(|it| it.is_ascii_lowercase() || "_\"'".contains(it));
    let line = line.trim();
    line.split_once(':').is_some_and(is_key) || line.starts_with(['{', '[']) || line.starts_with("- ")
}

/// The first bracket that may be nested too deep. One that closes might be in a string, a tag or a comment. So it does not
/// count in a comment, nor after anything but plain words and numbers.
fn too_deep(yaml: &str) -> Option<usize> {
    let (mut depth, mut is_sure, mut in_comment, mut quote, mut last) = (0usize, true, false, None, ' ');
    yaml.char_indices().find_map(|(offset, character)| {
        match (character, quote) {
            ('[' | '{', _) => (depth, is_sure) = (depth + 1, is_sure && quote.is_none()),
            ('\n', None) => in_comment = false,
            _ if depth == 0 || in_comment => {}
            ('"' | '\'', None) => (quote, is_sure) = (Some(character), is_sure && "[{,:".contains(last)),
            (_, Some(open)) if character == open => quote = None,
            (_, Some(_)) => is_sure &= character.is_alphanumeric() || " _-.".contains(character),
            ('#', None) => in_comment = true,
            ('<' | '|' | '>', None) => is_sure = false,
            (']' | '}', None) => depth -= usize::from(is_sure),
            _ => {}
        }
        last = if character.is_whitespace() { last } else { character };
        (depth > DEEPEST).then_some(offset)
    })
}
