//! Tells a file's format from its name and its first lines.

use std::path::Path;

use super::contest;
use super::format::Format;
use super::grids::{asc, csv, list, moving_ai, npy, thin_maze};
use super::import::Context;

use super::text::{before_closing_fence, decode_plain};
use crate::error::{Error, Result};

/// Enough of a file to know it by.
const HEAD: usize = 1 << 16;

pub(super) fn detect(bytes: &[u8], name: Option<&Path>, context: Context<'_>) -> Result<Format> {
    if let Some(format) = extension(name).and_then(|extension| Format::from_extension(&extension)) {
        let is_instance = format == Format::Ros && has_keys(&decode_plain(bytes)?, &["agents"]);
        return Ok(if is_instance { Format::Mapf } else { format });
    }
    if is_image(bytes) {
        return Ok(Format::Image);
    }
    if bytes.starts_with(npy::MAGIC) {
        return Ok(Format::Npy);
    }
    let text = decode_plain(bytes)?;
    if extension(name).as_deref() == Some("maze") {
        return Ok(if thin_maze::detect(&text, context)? { Format::ThinMaze } else { Format::Maze });
    }
    if ["OBJECTS", "LEGEND"].iter().all(|title| first_lines(&text).any(|line| line.eq_ignore_ascii_case(title))) {
        return Err(Error::invalid("this is a PuzzleScript game, which is not read")
            .with_help("copy one level's rows into a level file, and state its rules there"));
    }
    let is_bare = context.marks.is_empty() && context.legend.is_empty();
    let is_sokoban = || is_bare && super::sokoban::is_likely(&text[..text.floor_char_boundary(HEAD)]);
    match by_keywords(&text, context) {
        Some(Format::Tiled) | None if is_sokoban() => Ok(Format::Sokoban),
        Some(format) => Ok(format),
        None if text.trim_start().starts_with("version") => {
            Err(Error::invalid("this looks like a Moving AI scenario, which holds queries and no map")
                .with_help("run `waygrid batch MAP SCENARIO`, or for a crowd `waygrid solve MAP --scenario SCENARIO`"))
        }
        None => by_layout(&text, context),
    }
}

/// Tells tables, the two kinds of maze and contest inputs apart.
fn by_layout(text: &str, context: Context<'_>) -> Result<Format> {
    if thin_maze::detect(text, context)? {
        return Ok(Format::ThinMaze);
    }
    let table = csv::detect(text, context)?;
    let is_bits = || text.lines().skip(1).flat_map(str::split_whitespace).all(|word| matches!(word, "0" | "1"));
    let is_sized = table == Some(Format::Sized);
    match contest::guess(text).filter(|_| !is_sized || context.marks.is_empty() && !is_bits()) {
        Some(problem) => {
            let other = if table.is_some() { "; for a grid under its size, use `--format sized`" } else { "" };
            Err(Error::invalid(format!("this looks like an input of the contest problem `{problem}`"))
                .with_help(format!("add `--format {problem}`, or run `waygrid judge {problem}`{other}")))
        }
        None => Ok(table.unwrap_or(Format::Maze)),
    }
}

pub(super) fn extension(name: Option<&Path>) -> Option<String> {
    Some(name?.extension()?.to_str()?.to_lowercase())
}

fn is_image(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => true,
        // A maze may have a title such as `P1`, but a picture's header goes on with a comment or a number.
        [b'P', b'1'..=b'7', b'\n' | b'\r' | b' ' | b'\t', rest @ ..] => {
            matches!(rest.trim_ascii_start(), [b'1'..=b'9', ..] | [b'#', b' ' | b'A'..=b'z', ..] | [b'W', b'I', ..])
        }
        _ => bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a"),
    }
}

pub(super) fn first_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text[..text.floor_char_boundary(HEAD)].lines().map(str::trim)
}

/// Whether a line gives one of these keys a value, with `mark` between them.
pub(super) fn sets(line: &str, keys: &[&str], mark: char) -> bool {
    line.split_once(mark).is_some_and(|(key, _)| keys.contains(&key.trim().trim_matches(['"', '\''])))
}

/// Each place in a YAML text where one of these is a key, in order.
pub(super) fn keys<'a>(text: &'a str, names: &[&str]) -> impl Iterator<Item = &'a str> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    let before_colons = lines.flat_map(|line| line.split_inclusive(':')).filter_map(|part| part.strip_suffix(':'));
    let words = before_colons.map(|part| part.trim_end_matches([' ', '"', '\'']));
    words
        .filter_map(|part| part.rsplit(|it: char| !it.is_alphanumeric() && it != '_').next())
        .filter(|it| names.contains(it))
}

pub(super) fn has_keys(text: &str, names: &[&str]) -> bool {
    names.iter().all(|&name| text.contains(name) && keys(text, &[name]).next().is_some())
}

fn by_keywords(text: &str, context: Context<'_>) -> Option<Format> {
    let is_toml = |line: &str| {
        let is_header = line.starts_with('[')
            && line.ends_with(']')
            && line.contains(char::is_lowercase)
            && !is_pandas_footer(line);
        sets(line, &["version", "map", "floors", "size", "start"], '=') || line.contains("'''") || is_header
    };
    let has_key = |keys: &[&str]| keys.iter().any(|key| text.contains(&format!("\"{key}\"")));
    let is_object = text.trim_start().starts_with('{') && (text.contains("\":") || text.contains("\" :"));
    match () {
        _ if first_lines(text).take(9).any(|line| line.starts_with("<?xml") || line.starts_with("<map ")) => {
            Some(Format::Tiled)
        }
        _ if has_keys(text, &["agents", "dimensions"]) && !text.contains('=') => Some(Format::Mapf),
        _ if is_object && has_key(&["jsonVersion", "layerInstances"]) => Some(Format::Ldtk),
        _ if is_object && has_key(&["layers", "tilewidth", "object"]) => Some(Format::Tiled),
        _ if moving_ai::has_header(text) => Some(Format::MovingAi),
        _ if asc::header(text).is_some() => Some(Format::Asc),
        _ if is_list(text, context) => Some(Format::List),
        _ if is_object => Some(Format::Tiled),
        _ if first_lines(text).any(is_toml) => Some(Format::Level),
        _ if first_lines(text).any(|line| sets(line, &["image", "resolution"], ':')) => Some(Format::Ros),
        _ => None,
    }
}

fn is_list(text: &str, context: Context<'_>) -> bool {
    let head = &text[..text.floor_char_boundary(HEAD)];
    let is_other_format = |line: &str| {
        let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
        sets(line, &["map"], '=') && value.starts_with(['"', '\''])
            || sets(line, &["size", "floors"], '=') && value.starts_with('[')
            || line.starts_with('[') && is_our_header(line)
            || sets(line, &["resolution"], ':')
    };
    // Brackets above a maze or a table are in its title.
    let last = before_closing_fence(text).trim_end().lines().next_back().unwrap_or("");
    let is_code = |it: char| ("[]{}()\"':".contains(it) || it.is_lowercase()) && !context.legend.contains_key(&it);
    let mut fields = last.split([',', ';', ' ', '\t']).map(|field| field.trim_matches('"'));
    let ends_as_code =
        !is_pandas_footer(last) && fields.any(|field| field.contains(is_code) && field.parse::<f64>().is_err());
    ends_as_code && head.contains(['[', '{', '(']) && list::opens_in(head) && !first_lines(text).any(is_other_format)
}

/// As in `[2 rows x 3 columns]`.
fn is_pandas_footer(line: &str) -> bool {
    line.ends_with(" columns]")
}

pub(super) fn is_our_header(line: &str) -> bool {
    let name = line.trim_start_matches('[');
    ["tiles", "moves", "goal", "frame", "cells", "abilities", "hazards", "fires", "patrols", "vars", "links"]
        .iter()
        .any(|table| name.starts_with(table))
}
