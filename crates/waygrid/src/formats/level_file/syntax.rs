//! From text to the file's keys, with TOML's and serde's complaints put in a level designer's words.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::advice::{MOVE_UP, TOP_KEYS, explain};
use super::pieces::{self, LISTS, LongList, Pieces};
use super::types::LevelFile;
use crate::error::{Error, Limit, Location, Result};
use crate::formats::text::{before_closing_fence, is_decoration, plain, quoted, skipped_title};
use crate::limits::Limits;

/// The text as TOML wants it, line for line: no title or fence, and plain characters outside strings.
/// With it come notes on what was skipped.
pub(in crate::formats) fn tidied(text: &str) -> (String, Vec<String>) {
    let is_toml = |line: &str| line.starts_with('[') || line.contains(['=', '＝']) && !is_decoration(line);
    let (mut tidy, mut notes) = (String::with_capacity(text.len()), Vec::new());
    let mut rest = if text.contains("```\n") || text.contains("```toml") { before_closing_fence(text) } else { text };
    while let Some((line, after)) = rest.split_once('\n')
        && !is_toml(line.trim())
    {
        let key = line.split([' ', ':']).next().unwrap_or("");
        let is_title = !line.trim().is_empty() && !line.trim().starts_with('#');
        // A known key with its `=` forgotten is a mistake, and so is a map with no key.
        if is_title
            && (["version", "map", "size", "start"].contains(&key)
                || notes.len() > 8
                || !line.contains(char::is_alphabetic) && !is_decoration(line))
        {
            break;
        }
        if is_title {
            notes.extend((!is_decoration(line)).then(|| skipped_title(text, line)));
        } else {
            tidy.push_str(line.trim_start());
        }
        tidy.push('\n');
        rest = after;
    }
    if rest.is_ascii() {
        tidy.push_str(rest)
    } else {
        push_plain_outside_strings(rest, &mut tidy)
    }
    (tidy, notes)
}

fn push_plain_outside_strings(mut text: &str, tidy: &mut String) {
    use toml_parser::lexer::TokenKind;
    // An odd character may be a blank before a string, so lexing starts again after each one.
    let odd_character = |text: &str| {
        let atoms = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Atom);
        atoms.map(|token| token.span()).find_map(|span| {
            let (offset, odd) = text[span.start()..span.end()].char_indices().find(|(_, found)| !found.is_ascii())?;
            Some((span.start() + offset, odd))
        })
    };
    let ends_word = |character: char| character.is_ascii_whitespace();
    while let Some((offset, odd)) = odd_character(text) {
        tidy.push_str(&text[..offset]);
        tidy.extend(plain(odd));
        text = &text[offset + odd.len_utf8()..];
        // The rest of a word, up to a quote, can be no string. Taking it now keeps a long word from being lexed often.
        let word = text.find(|character| ends_word(character) || "'\"#".contains(character)).unwrap_or(text.len());
        tidy.extend(text[..word].chars().filter_map(plain));
        text = &text[word..];
    }
    tidy.push_str(text);
}

pub(super) fn parse(text: &str, limits: &Limits) -> Result<(LevelFile, Pieces)> {
    let (mut pieces, mut long_lists) = pieces::split(text, |_| true, limits)?;
    // An entry whose header is written another way, or that has a table under it, ties its whole list to the head.
    let (head, _) = DeTable::parse_recoverable(&pieces.head);
    let tied = Vec::from_iter(LISTS.iter().map(|(list, _)| *list).filter(|list| head.get_ref().contains_key(*list)));
    drop(head);
    if pieces.batches.iter().any(|batch| tied.contains(&batch.list)) {
        (pieces, long_lists) = pieces::split(text, |list| !tied.contains(&list), limits)?;
    }
    let mut file = parse_piece(Piece { whole: text, offset: 0 }, &pieces.head)?;
    for batch in &pieces.batches {
        file.append(parse_piece(Piece { whole: text, offset: batch.bytes.start }, &batch.text(text))?);
    }
    for LongList { list, entry, cells } in long_lists {
        if let Some(slot) = file.cells_of(list, entry) {
            *slot = cells;
        }
    }
    Ok((file, pieces))
}

/// Where the text that is being parsed lies in the file.
#[derive(Clone, Copy)]
struct Piece<'a> {
    whole: &'a str,
    offset: usize,
}

impl Piece<'_> {
    fn location(self, span: Option<Range<usize>>) -> Location {
        let span = span.unwrap_or(0..0);
        Location::of(self.whole, self.offset + span.start..self.offset + span.end)
    }
}

fn parse_piece(piece: Piece<'_>, text: &str) -> Result<LevelFile> {
    let root = DeTable::parse(text).map_err(|error| malformed(piece, &error))?;
    check_version(piece, root.get_ref())?;
    check_shapes(piece, root.get_ref())?;
    LevelFile::deserialize(toml::de::Deserializer::from(root))
        .map_err(|error| at(piece, error.span(), explain(error.message())))
}

fn at(piece: Piece<'_>, span: Option<Range<usize>>, error: Error) -> Error {
    error.at(piece.location(span))
}

fn malformed(piece: Piece<'_>, error: &toml::de::Error) -> Error {
    let message = error.message();
    let line = piece.location(error.span()).text;
    let mistake = match message {
        _ if message.contains("recurs") => Error::limit(Limit::Syntax, "the TOML is past its nesting limit of 80"),
        _ if line.contains(['“', '”', '‘', '’']) => {
            Error::invalid(message).with_help("TOML needs straight quotes, not curly ones")
        }
        _ if message.contains("escape") => {
            Error::invalid(message).with_help("between ''' and ''', a backslash is an ordinary character")
        }
        _ if message.contains("unquoted key") => {
            Error::invalid(message).with_help("put the key in quotes, as in `\"~\" = { cost = 3 }`")
        }
        _ => Error::invalid(message),
    };
    at(piece, error.span(), mistake)
}

/// A later version's new keys should not be reported as slips.
fn check_version(piece: Piece<'_>, root: &DeTable<'_>) -> Result<()> {
    match root.get("version").map(|value| (value.span(), value.get_ref().as_integer())) {
        Some((span, Some(version))) if version.as_str() != "1" => {
            let message = format!("the file is of version {version}, but this waygrid reads version 1");
            Err(at(piece, Some(span), Error::invalid(message)))
        }
        _ => Ok(()),
    }
}

/// Serde would fill a table's keys from a list, in order; and the usual slips here deserve advice.
fn check_shapes(piece: Piece<'_>, root: &DeTable<'_>) -> Result<()> {
    let table = |key: &Spanned<_>, name: &str, value: &Spanned<DeValue<'_>>, help: &str| {
        let hazard = value.get_ref().get("hazard").filter(|hazard| !hazard.get_ref().is_table());
        if let Some(hazard) = hazard {
            let help = "write it as in `hazard = { from = 0, until = 2, every = 4 }`";
            return Err(at(piece, Some(hazard.span()), Error::invalid("`hazard` must be a table").with_help(help)));
        }
        if value.get_ref().is_table() {
            return Ok(());
        }
        let help = if TOP_KEYS.contains(&name) { MOVE_UP } else { help };
        Err(at(piece, Some(key.span()), Error::invalid(format!("{} must be a table", quoted(name))).with_help(help)))
    };
    for (key, value) in root {
        let name: &str = key.get_ref();
        match (name, value.get_ref()) {
            ("goal", _) => table(key, name, value, "write `[goal]`, and under it `at = [x, y]`")?,
            ("moves" | "frame" | "vars", _) => {
                table(key, name, value, &format!("write `[{name}]`, and its keys under it"))?
            }
            ("tiles" | "abilities", DeValue::Table(entries)) => {
                let help = if name == "tiles" {
                    "write it as in `\"~\" = { cost = 3 }`"
                } else {
                    "write `[abilities.NAME]`, and its keys under it"
                };
                entries.iter().try_for_each(|(key, value)| table(key, key.get_ref(), value, help))?;
            }
            ("cells" | "links" | "hazards" | "fires" | "patrols", entries) => {
                let help = format!("begin each one with `[[{name}]]`, in double brackets");
                let not_a_list = || {
                    at(
                        piece,
                        Some(key.span()),
                        Error::invalid(format!("`{name}` must be a list of tables")).with_help(&help),
                    )
                };
                entries
                    .as_array()
                    .ok_or_else(not_a_list)?
                    .iter()
                    .try_for_each(|entry| table(key, name, entry, &help))?;
            }
            _ => {}
        }
    }
    Ok(())
}
