//! Tells a file's format from its name and its first lines.

use std::collections::BTreeSet;
use std::path::Path;

use super::contest;
use super::format::Format;
use super::grids::{asc, csv, is_line, list, moving_ai, npy, thin_maze};
use super::import::Context;
use super::table::Table;
use super::text::{before_closing_fence, decode, decode_plain};
use crate::error::{Error, Result};

/// Enough of a file to know it by.
const HEAD: usize = 1 << 16;

pub(super) fn detect(bytes: &[u8], name: Option<&Path>, context: Context<'_>) -> Result<Format> {
    if let Some(format) = extension(name).and_then(|extension| Format::from_extension(&extension)) {
        return Ok(format);
    }
    if is_image(bytes) {
        return Ok(Format::Image);
    }
    if bytes.starts_with(npy::MAGIC) {
        return Ok(Format::Npy);
    }
    let text = decode_plain(bytes)?;
    if extension(name).as_deref() == Some("maze") {
        return Ok(thin_maze::detect(&text, context)?.unwrap_or(Format::Maze));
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
                .with_help("run `waygrid batch MAP SCENARIO`"))
        }
        None => by_layout(&text, context),
    }
}

/// Tells tables, the two kinds of maze and contest inputs apart.
fn by_layout(text: &str, context: Context<'_>) -> Result<Format> {
    if let Some(format) = thin_maze::detect(text, context)? {
        return Ok(format);
    }
    let table = csv::detect(text, context)?;
    let is_bits = || text.lines().skip(1).flat_map(str::split_whitespace).all(|word| matches!(word, "0" | "1"));
    let is_sized = table == Some(Format::Sized);
    match contest::guess(text).filter(|_| !is_sized || context.marks.is_empty() && !is_bits()) {
        Some(problem) => {
            let other = if is_sized { "; for a grid under its size, use `--format sized`" } else { "" };
            Err(Error::invalid(format!("this looks like an input of the contest problem `{problem}`"))
                .with_help(format!("add `--format {problem}`, or run `waygrid judge {problem}`{other}")))
        }
        None => Ok(table.unwrap_or(Format::Maze)),
    }
}

fn extension(name: Option<&Path>) -> Option<String> {
    Some(name?.extension()?.to_str()?.to_lowercase())
}

fn is_image(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => true,
        [b'P', b'2' | b'5', b'\n' | b'\r' | b' ' | b'\t', ..] => true,
        // A maze may have a title such as `P1`.
        [b'P', b'1'..=b'7', b'\n' | b'\r' | b' ' | b'\t', rest @ ..] => {
            let words = rest
                .split(|&byte| byte == b'\n')
                .filter(|line| !line.starts_with(b"#"))
                .flat_map(|line| line.split(u8::is_ascii_whitespace));
            let is_header = |word: &[u8]| word == b"WIDTH" || word.iter().all(u8::is_ascii_digit);
            words.filter(|word| !word.is_empty()).take(2).filter(|word| is_header(word)).count() == 2
        }
        _ => bytes.starts_with(b"GIF87a") || bytes.starts_with(b"GIF89a"),
    }
}

fn first_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text[..text.floor_char_boundary(HEAD)].lines().map(str::trim)
}

/// Whether a line gives one of these keys a value, with `mark` between them.
fn sets(line: &str, keys: &[&str], mark: char) -> bool {
    line.split_once(mark).is_some_and(|(key, _)| keys.contains(&key.trim().trim_matches(['"', '\''])))
}

fn by_keywords(text: &str, context: Context<'_>) -> Option<Format> {
    let is_toml = |line: &str| {
        let is_header = line.starts_with('[') && line.ends_with(']') && line.contains(char::is_lowercase);
        sets(line, &["version", "map", "floors", "size", "start"], '=') || line.contains("'''") || is_header
    };
    let has_key = |keys: &[&str]| keys.iter().any(|key| text.contains(&format!("\"{key}\"")));
    let is_object = text.trim_start().starts_with('{') && (text.contains("\":") || text.contains("\" :"));
    match () {
        _ if first_lines(text).take(9).any(|line| line.starts_with("<?xml") || line.starts_with("<map ")) => {
            Some(Format::Tiled)
        }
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
    let ends_as_table = || {
        Table::new(last)
            .fields(last)
            .iter()
            .all(|it| ["inf", "nan"].contains(it) || it.parse::<f64>().is_ok() || !it.contains(is_code))
    };
    head.contains(['[', '{', '('])
        && list::opens_in(head)
        && !first_lines(text).any(is_other_format)
        && !ends_as_table()
}

/// Whether a file among others was meant as a level, even a broken one. `content` is asked only if the name is no proof.
/// Pictures never count, since a game's folder is full of them.
pub(super) fn is_meant_as_level(path: &Path, content: impl FnOnce() -> Option<Vec<u8>>) -> bool {
    let test: fn(&str) -> bool = match extension(Some(path)).as_deref() {
        Some("ldtk" | "maze" | "xsb" | "sok") => return true,
        Some("tmx" | "tmj") => return !content().is_some_and(|bytes| decode(&bytes).is_ok_and(|it| is_rule_map(&it))),
        Some("toml") => |text| {
            let is_foreign = |line: &&str| line.starts_with('[') && !is_our_header(line);
            let mut ours = first_lines(text).take_while(|line| !is_foreign(line));
            ours.any(|line| sets_map_or_size(line) || line.ends_with("= '''"))
        },
        Some("map") => |text| moving_ai::has_header(text) || is_drawn_maze(text),
        Some("txt") => is_drawn_maze,
        Some("asc") => |text| asc::header(text).is_some(),
        Some("csv" | "tsv") => {
            |text| ["S", "G"].iter().all(|mark| Table::new(text).rows().any(|row| row.fields.contains(mark)))
        }
        Some("json") => |text| {
            let is_tiled = text.contains("\"orientation\"") && text.contains("\"layers\"");
            let is_list = text.trim_start().starts_with('[') && is_drawn_maze(&text.replace(['[', ']', '"', ','], ""));
            is_tiled && !is_rule_map(text) || text.contains("\"jsonVersion\"") || is_list
        },
        Some("yaml" | "yml") => {
            |text| ["image", "resolution"].iter().all(|key| first_lines(text).any(|line| sets(line, &[key], ':')))
        }
        _ => return false,
    };
    content().is_some_and(|bytes| decode(&bytes).is_ok_and(|text| test(&text)))
}

/// Also with a slip of the fingers, which must not hide a level from `check`.
fn sets_map_or_size(line: &str) -> bool {
    let key = line.split_once('=').map(|(key, _)| key.trim().trim_matches('"').to_lowercase());
    let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
    key.is_some_and(|key| {
        key == "floors" || key.len() <= 5 && [letters("map"), letters("size")].contains(&letters(&key))
    })
}

fn is_our_header(line: &str) -> bool {
    let name = line.trim_start_matches('[');
    ["tiles", "moves", "goal", "frame", "cells", "abilities", "hazards", "fires", "patrols", "vars", "links"]
        .iter()
        .any(|table| name.starts_with(table))
}

/// Whether a Tiled map holds automapping rules, which have layers named like `input_Walls` and `output_Walls`.
fn is_rule_map(text: &str) -> bool {
    let names = text.split("name").skip(1).map(|rest| rest.trim_start_matches(['=', '"', '\'', ':', ' ']));
    let names = names.filter_map(|rest| rest.split(['"', '\'']).next()?.split_once('_'));
    ["input", "output"].iter().all(|role| names.clone().any(|(prefix, _)| prefix.to_lowercase().starts_with(role)))
}

fn is_drawn_maze(text: &str) -> bool {
    let visible = text.chars().filter(|character| !character.is_whitespace());
    let is_plain = |character: char| matches!(character, '#' | '.' | 'S' | 'G' | '0'..='9');
    let is_most =
        |test: &dyn Fn(char) -> bool| visible.clone().filter(|&it| test(it)).count() * 4 >= visible.clone().count() * 3;
    // Tables and rules in a README are drawn in lines too.
    text.contains(['S', 'G']) && is_most(&is_plain)
        || text.contains('S')
            && text.contains(['G', 'E'])
            && visible.clone().all(|it| is_plain(it) || is_line(it) || matches!(it, 'E' | 'o'))
}
