//! Makes strict TOML of a file as people paste it.

use toml_parser::lexer::TokenKind;

use super::types::KEYS;
use super::values::{DIRECTIONS, HEXES, STEPS, WRAPS};
use crate::formats::text::{before_closing_fence, is_decoration, plain, skipped_title};
use crate::level::Tile;

const MOST_TITLES: usize = 9;

/// The text as TOML wants it, line for line: no title or fence, and plain characters outside strings.
/// With it come notes on what was skipped.
pub(in crate::formats) fn tidied(text: &str) -> (String, Vec<String>) {
    let (mut tidy, mut notes) = (String::with_capacity(text.len()), Vec::new());
    let mut rest = before_closing_fence(text);
    while let Some((line, after)) = rest.split_once('\n') {
        let words = String::from_iter(line.trim().chars().filter_map(plain));
        if words.starts_with('#') {
            tidy.push_str(line.trim_start());
        } else if !words.is_empty() && !is_decoration(&words) {
            let is_toml = words.starts_with('[') || words.contains('=');
            // A title has something under it.
            if is_toml || could_be_data(&words) || notes.len() == MOST_TITLES || after.trim_start().is_empty() {
                break;
            }
            notes.push(skipped_title(text, line));
        }
        tidy.push('\n');
        rest = after;
    }
    let is_odd = !rest.is_ascii();
    // An odd character may be a blank before a string, so lexing starts again after each word that has one.
    while let Some(offset) = is_odd.then(|| first_odd_character(rest)).flatten() {
        let length = rest[offset..].find(|it: char| it.is_ascii_whitespace() || "'\"#".contains(it));
        let end = length.map_or(rest.len(), |length| offset + length);
        tidy.extend(rest[..offset].chars().chain(rest[offset..end].chars().filter_map(plain)));
        rest = &rest[end..];
    }
    (tidy + rest, notes)
}

/// Whether a line might be a row of a map or a key that is mistyped, as in `wrap: "x"` or `hex - odd-r`.
fn could_be_data(line: &str) -> bool {
    let unquoted = line.trim_start_matches(['"', '\'', '-', ' ']);
    let rest = unquoted.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
    let word = &unquoted[..unquoted.len() - rest.len()];
    let (key, value) = (word.to_lowercase(), rest.trim_matches(|it: char| !it.is_alphanumeric()).to_lowercase());
    let is_near = |known: &&str| strsim::osa_distance(&key, known) <= known.len() / 4;
    let is_key = key.len() < 20 && KEYS.concat().iter().any(is_near);
    let is_value = ["[", "]", "{", "\"", "'''"].iter().any(|mark| rest.contains(mark))
        || [DIRECTIONS, HEXES, STEPS, WRAPS, &["true", "false"]].concat().contains(&value.as_str())
        || rest.trim_start().starts_with(':') && value.starts_with(|it: char| it.is_ascii_digit());
    let is_row = line.chars().all(|it| !it.is_alphabetic() || Tile::built_in(it).is_some());
    // Keys are in lower case, so a capital makes `Hex maze` and `Level four` titles.
    let is_capitalised = word.starts_with(|it: char| !it.is_ascii_lowercase());
    is_row || if is_capitalised { is_key && is_value } else { is_key || is_value }
}

/// Where the first character that is not ASCII stands outside strings and comments.
fn first_odd_character(text: &str) -> Option<usize> {
    let atoms = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Atom);
    atoms
        .map(|token| token.span())
        .find_map(|span| Some(span.start() + text[span.start()..span.end()].find(|it: char| !it.is_ascii())?))
}
