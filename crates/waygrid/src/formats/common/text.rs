//! Text as people save and paste it. Every text format is decoded here, and only here.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::{Error, Location, Result};

/// The text of a file, with `\n` ending its lines and no marks before or after it.
pub(in crate::formats) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // This takes UTF-16 too, where a byte-order mark announces it.
    let (mut text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(Error::invalid("the file is neither UTF-8 text nor in a binary format that is read").with_help(
            "save text as UTF-8, a spreadsheet as CSV, an array as `.npy`, and a picture as PNG, JPEG, BMP, GIF or PNM",
        ));
    }
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let error = Error::invalid("the file is not UTF-8 text").with_help("save it as UTF-8");
        return Err(error.at(Location::of(&text, offset..offset + char::REPLACEMENT_CHARACTER.len_utf8())));
    }
    // DOS ends a file with this byte.
    if let Some(body) = text.trim_end().strip_suffix('\u{1A}') {
        text = Cow::Owned(body.to_owned());
    }
    if text.contains('\r') {
        text = Cow::Owned(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"));
    }
    Ok(text)
}

/// The ASCII character that a web page or an East Asian keyboard wrote in another form; `None` if it is invisible.
pub(in crate::formats) fn plain(character: char) -> Option<char> {
    match character {
        '\0'..='\x7F' => Some(character),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(character as u32 - 0xFEE0),
        '\u{2212}' | '\u{2010}'..='\u{2013}' => Some('-'),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' | '\u{AD}' => None,
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// [`decode`] for formats made of numbers and words, in which every character can be made [`plain`].
pub(in crate::formats) fn decode_plain(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = decode(bytes)?;
    Ok(if text.is_ascii() { text } else { text.chars().filter_map(plain).collect() })
}

/// The text before the Markdown fence that closes it, if one does.
pub(in crate::formats) fn before_closing_fence(text: &str) -> &str {
    text.trim_end().strip_suffix("```").unwrap_or(text)
}

/// Whether a line above the data opens a Markdown fence or underlines a title.
pub(in crate::formats) fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("```") || line.len() >= 3 && line.bytes().all(|byte| matches!(byte, b'-' | b'='))
}

/// The note that a line was taken for a title, in formats where it might have been meant as data.
pub(in crate::formats) fn skipped_title(text: &str, line: &str) -> String {
    format!("line {} was skipped as a heading: {}", locate(text, line).line, quoted(line.trim()))
}

/// The bytes that `part`, a slice of `text`, takes up in it.
pub(in crate::formats) fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize).min(text.len());
    start..(start + part.len()).min(text.len())
}

/// The place of `part`, a slice of `text`.
pub(in crate::formats) fn locate(text: &str, part: &str) -> Location {
    Location::of(text, span_in(text, part))
}

/// The error that `part`, a slice of `text`, is wrong.
pub(in crate::formats) fn mistake(text: &str, part: &str, cause: impl Into<String>) -> Error {
    Error::invalid(cause).at(locate(text, part))
}

/// The empty slice just after the last visible character, for pointing at what is missing.
pub(in crate::formats) fn end_of(text: &str) -> &str {
    let end = text.trim_end().len();
    &text[end..end]
}

/// A user's text in backticks, short and with nothing in it that a terminal would obey.
pub(in crate::formats) fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let mut shown = String::from("`");
    for character in text.chars().take(MOST) {
        if character.is_control() { shown.extend(character.escape_default()) } else { shown.push(character) }
    }
    shown + if text.chars().nth(MOST).is_some() { "...`" } else { "`" }
}

/// At most so many items, with commas between them.
pub(in crate::formats) fn listed(mut items: impl Iterator<Item = String>, most: usize) -> String {
    Vec::from_iter(items.by_ref().take(most)).join(", ") + items.next().map_or("", |_| ", ...")
}

/// "1 row" or "2 rows".
pub(in crate::formats) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A message of serde's, without the names of Rust's types.
pub(in crate::formats) fn in_plain_words(message: &str) -> String {
    let message = message.replace("missing field", "missing key");
    let mismatch = message.strip_prefix("invalid type: ").or_else(|| message.strip_prefix("invalid value: "));
    let Some((found, expected)) = mismatch.and_then(|rest| rest.rsplit_once(", expected ")) else { return message };
    let expected = match expected {
        "u8" => "a small whole number from 0 up",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" => "a whole number from 0 up",
        "i32" | "i64" => "a whole number",
        "f64" => "a number",
        "a boolean" => "`true` or `false`",
        "a string" => "text in quotes",
        "a sequence" => "a list",
        "a map" => "a table",
        other => other,
    };
    let found = match found.split_once(' ') {
        Some(("string", text)) => format!("the text {}", quoted(text.trim_matches('"'))),
        Some(("integer" | "boolean", value)) => value.to_owned(),
        _ => found.replace("floating point ", "").replace("sequence", "a list").replace("map", "a table"),
    };
    format!("expected {expected}, found {found}")
}
