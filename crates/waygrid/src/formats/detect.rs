//! Tells a file's format from its name and its first lines.

use std::collections::BTreeSet;
use std::path::Path;

use super::contest;
use super::format::Format;
use super::grids::moving_ai;
use super::import::Legend;
use super::table::{Table, decimal};
use super::text::{decode, decode_plain, locate};
use crate::error::{Error, Result};

/// Enough of a file to know it by.
const HEAD: usize = 1 << 16;

pub(super) fn detect(bytes: &[u8], name: Option<&Path>, legend: &Legend) -> Result<Format> {
    if let Some(format) = extension(name).and_then(|extension| Format::from_extension(&extension)) {
        return Ok(format);
    }
    if is_image(bytes) {
        return Ok(Format::Image);
    }
    let text = decode_plain(bytes)?;
    if let Some(format) = by_keywords(&text) {
        return Ok(format);
    }
    if let Some(problem) = contest::guess(&text) {
        return Err(Error::invalid(format!("this looks like an input of the contest problem `{problem}`"))
            .with_help(format!("add `--format {problem}`, or run `waygrid judge {problem}`")));
    }
    if text.trim_start().starts_with("version") {
        return Err(Error::invalid("this looks like a Moving AI scenario, which holds queries and no map")
            .with_help("run `waygrid batch MAP SCENARIO`"));
    }
    let table = Table::new(&text);
    let separator = char::from(table.separator());
    if separator != ' ' && !legend.contains_key(&separator) && separator != '|' {
        return Ok(Format::Csv);
    }
    let is_numbers = |line: &&str| line.split_whitespace().all(|word| decimal(word).is_some() || word == "inf");
    let is_title = |line: &&str| line.contains(char::is_lowercase) && !is_numbers(line);
    let mut data = text.lines().map(str::trim).skip_while(|line| line.is_empty() || is_title(line));
    match data.clone().find(|line| line.contains(' ')) {
        Some(line) if data.all(|line| is_numbers(&line)) => {
            Err(Error::invalid("numbers parted by spaces could be a table of costs, a maze or a contest input")
                .with_help("say which with `--format`: csv, maze, meteor, chess or springs")
                .at(locate(&text, line)))
        }
        _ => Ok(Format::Maze),
    }
}

fn extension(name: Option<&Path>) -> Option<String> {
    Some(name?.extension()?.to_str()?.to_lowercase())
}

fn is_image(bytes: &[u8]) -> bool {
    matches!(bytes, [0x89, b'P', b'N', b'G', ..] | [b'P', b'2' | b'5', b'\n' | b'\r' | b' ' | b'\t', ..])
}

fn first_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text[..text.floor_char_boundary(HEAD)].lines().map(str::trim)
}

/// Whether a line gives one of these keys a value, with `mark` between them.
fn sets(line: &str, keys: &[&str], mark: char) -> bool {
    line.split_once(mark).is_some_and(|(key, _)| keys.contains(&key.trim().trim_matches('"')))
}

fn by_keywords(text: &str) -> Option<Format> {
    let is_toml = |line: &str| {
        let is_header = line.starts_with('[') && line.ends_with(']') && line.contains(char::is_lowercase);
        sets(line, &["version", "map", "size", "start"], '=') || line.contains("'''") || is_header
    };
    match text.trim_start().as_bytes() {
        _ if first_lines(text).take(9).any(|line| line.starts_with("<?xml") || line.starts_with("<map ")) => {
            Some(Format::Tiled)
        }
        [b'{', ..] if text.contains("\"jsonVersion\"") || text.contains("\"layerInstances\"") => Some(Format::Ldtk),
        [b'{', ..] if text.contains("\":") || text.contains("\" :") => Some(Format::Tiled),
        _ if moving_ai::has_header(text) => Some(Format::MovingAi),
        _ if first_lines(text).any(is_toml) => Some(Format::Level),
        _ if first_lines(text).any(|line| sets(line, &["image", "resolution"], ':')) => Some(Format::Ros),
        _ => None,
    }
}

/// Whether a file among others was meant as a level, even a broken one. `content` is asked only if the name is no proof.
/// Pictures never count, since a game's folder is full of them.
pub(super) fn is_meant_as_level(path: &Path, content: impl FnOnce() -> Option<Vec<u8>>) -> bool {
    let test: fn(&str) -> bool = match extension(Some(path)).as_deref() {
        Some("tmx" | "tmj" | "ldtk" | "maze") => return true,
        Some("toml") => |text| {
            let is_foreign = |line: &&str| line.starts_with('[') && !is_our_header(line);
            let mut ours = first_lines(text).take_while(|line| !is_foreign(line));
            ours.any(|line| sets_map_or_size(line) || line.ends_with("= '''"))
        },
        Some("map") => |text| moving_ai::has_header(text) || is_drawn_maze(text),
        Some("txt") => is_drawn_maze,
        Some("csv" | "tsv") => |text| {
            let rows = || Table::new(text).rows();
            ["S", "G"].iter().all(|mark| rows().flat_map(|row| row.fields()).any(|field| field == *mark))
        },
        Some("json") => {
            |text| text.contains("\"orientation\"") && text.contains("\"layers\"") || text.contains("\"jsonVersion\"")
        }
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
    key.is_some_and(|key| key.len() <= 5 && [letters("map"), letters("size")].contains(&letters(&key)))
}

fn is_our_header(line: &str) -> bool {
    let name = line.trim_start_matches('[');
    ["tiles", "moves", "goal", "frame", "cells", "abilities", "hazards", "fires", "patrols"]
        .iter()
        .any(|table| name.starts_with(table))
}

fn is_drawn_maze(text: &str) -> bool {
    let visible = text.chars().filter(|character| !character.is_whitespace());
    let drawn = visible.clone().filter(|character| matches!(character, '#' | '.' | 'S' | 'G' | '0'..='9')).count();
    text.contains(['S', 'G']) && drawn * 4 >= visible.count() * 3
}
