//! From text to the file's keys, with TOML's and serde's complaints put in a level designer's words.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::long_lists::LongLists;
use super::types::LevelFile;
use crate::error::{Error, Limit, Location, Result, suggestion};
use crate::formats::text::{before_closing_fence, in_plain_words, is_decoration, plain, quoted, skipped_title};

const TOP_KEYS: [&str; 4] = ["version", "map", "size", "start"];

/// The text as TOML wants it, line for line: no title or fence, and plain characters outside strings.
/// With it come notes on what was skipped.
pub(super) fn tidied(text: &str) -> (String, Vec<String>) {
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
            && (TOP_KEYS.contains(&key)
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

/// `parsed` is `text` with the `lists` taken out.
pub(super) fn parse(text: &str, parsed: &str, lists: LongLists) -> Result<LevelFile> {
    let root = DeTable::parse(parsed).map_err(|error| malformed(text, &error))?;
    check_version(text, root.get_ref())?;
    check_shapes(text, root.get_ref())?;
    let lists = lists.claim(root.get_ref());
    let mut file = LevelFile::deserialize(toml::de::Deserializer::from(root))
        .map_err(|error| at(text, error.span(), explain(error.message())))?;
    lists.put_back(&mut file);
    Ok(file)
}

fn at(text: &str, span: Option<Range<usize>>, error: Error) -> Error {
    error.at(Location::of(text, span.unwrap_or(0..0)))
}

fn malformed(text: &str, error: &toml::de::Error) -> Error {
    let message = error.message();
    let line = Location::of(text, error.span().unwrap_or(0..0)).text;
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
    at(text, error.span(), mistake)
}

/// A later version's new keys should not be reported as slips.
fn check_version(text: &str, root: &DeTable<'_>) -> Result<()> {
    match root.get("version").map(|value| (value.span(), value.get_ref().as_integer())) {
        Some((span, Some(version))) if version.as_str() != "1" => {
            let message = format!("the file is of version {version}, but this waygrid reads version 1");
            Err(at(text, Some(span), Error::invalid(message)))
        }
        _ => Ok(()),
    }
}

/// Serde would fill a table's keys from a list, in order; and the usual slips here deserve advice.
fn check_shapes(text: &str, root: &DeTable<'_>) -> Result<()> {
    let table = |key: &Spanned<_>, name: &str, value: &Spanned<DeValue<'_>>, help: &str| {
        let hazard = value.get_ref().get("hazard").filter(|hazard| !hazard.get_ref().is_table());
        if let Some(hazard) = hazard {
            let help = "write it as in `hazard = { from = 0, until = 2, every = 4 }`";
            return Err(at(text, Some(hazard.span()), Error::invalid("`hazard` must be a table").with_help(help)));
        }
        if value.get_ref().is_table() {
            return Ok(());
        }
        let help = if TOP_KEYS.contains(&name) { MOVE_UP } else { help };
        Err(at(text, Some(key.span()), Error::invalid(format!("{} must be a table", quoted(name))).with_help(help)))
    };
    for (key, value) in root {
        let name: &str = key.get_ref();
        match (name, value.get_ref()) {
            ("goal", _) => table(key, name, value, "write `[goal]`, and under it `at = [x, y]`")?,
            ("moves" | "frame", _) => table(key, name, value, &format!("write `[{name}]`, and its keys under it"))?,
            ("tiles" | "abilities", DeValue::Table(entries)) => {
                let help = if name == "tiles" {
                    "write it as in `\"~\" = { cost = 3 }`"
                } else {
                    "write `[abilities.NAME]`, and its keys under it"
                };
                entries.iter().try_for_each(|(key, value)| table(key, key.get_ref(), value, help))?;
            }
            ("cells" | "hazards" | "fires" | "patrols", entries) => {
                let help = format!("begin each one with `[[{name}]]`, in double brackets");
                let not_a_list = || {
                    at(
                        text,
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

const MOVE_UP: &str = "this key belongs at the top of the file, above the first `[table]`";

/// Rewords a complaint of serde's, and suggests the nearest known key or value.
pub(in crate::formats) fn explain(message: &str) -> Error {
    let unknown = [("unknown field `", "key"), ("unknown variant `", "value")]
        .into_iter()
        .find_map(|(prefix, what)| Some((what, message.strip_prefix(prefix)?.rsplit_once("`, expected ")?)));
    let Some((what, (typed, expected))) = unknown else { return Error::invalid(in_plain_words(message)) };
    let known: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
    let synonym = match typed {
        "up" => "north",
        "down" => "south",
        "left" => "west",
        "right" => "east",
        "4" => "four",
        "8" => "eight",
        "solid" | "blocked" => "wall",
        "weight" | "price" => "cost",
        "period" => "every",
        "legend" => "tiles",
        _ => typed,
    };
    let help = match suggestion(synonym, known.iter().copied()) {
        _ if what == "key" && TOP_KEYS.contains(&typed) => MOVE_UP.to_owned(),
        Some(help) => help,
        None => format!("the {what}s here are {}", known.join(", ")),
    };
    Error::invalid(format!("unknown {what} {}", quoted(typed))).with_help(help)
}
