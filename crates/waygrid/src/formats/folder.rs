//! Tells the levels in a folder from its other files. Pictures never count, since a game's folder is full of them.

use std::path::Path;

use super::detect::{extension, first_lines, has_keys, is_our_header, sets};
use super::grids::{asc, is_line, moving_ai};
use super::source::Source;
use super::table::Table;
use crate::limits::Limits;

/// Whether a file was meant as a level, even a broken one.
pub(super) fn is_level(path: &Path, limits: &Limits) -> bool {
    let test: fn(&str) -> bool = match extension(Some(path)).as_deref() {
        Some("ldtk" | "maze" | "xsb" | "sok" | "slc") => return true,
        Some("tmx" | "tmj") => |text| !is_rule_map(text),
        Some("toml") => |text| {
            let mut ours = first_lines(text).take_while(|line| !line.starts_with('[') || is_our_header(line));
            ours.any(|line| sets_map_or_size(line) || line.ends_with("= '''"))
        },
        Some("map" | "txt") => |text| moving_ai::has_header(text) || is_drawn_maze(text),
        Some("asc") => |text| asc::header(text).is_some(),
        Some("csv" | "tsv") => {
            |text| ["S", "G"].iter().all(|it| Table::new(text).rows().any(|row| row.fields.contains(it)))
        }
        Some("json") => |text| {
            let is_tiled = text.contains("\"orientation\"") && text.contains("\"layers\"");
            let is_list = text.trim_start().starts_with('[') && is_drawn_maze(&text.replace(['[', ']', '"', ','], ""));
            is_tiled && !is_rule_map(text) || text.contains("\"jsonVersion\"") || is_list
        },
        Some("yaml" | "yml") => |text| {
            first_lines(text).filter(|it| sets(it, &["image", "resolution"], ':')).count() == 2
                || has_keys(text, &["agents", "dimensions"])
        },
        _ => return false,
    };
    // A level in another encoding must be found too, so that it is refused.
    Source::path(path).read_with(limits, |bytes, _| Ok(test(&encoding_rs::UTF_8.decode(bytes).0))).unwrap_or(false)
}

/// Also with a slip of the fingers, which must not hide a level from `check`.
fn sets_map_or_size(line: &str) -> bool {
    let key = line.split_once('=').map(|(key, _)| key.trim().trim_matches('"').to_lowercase());
    key.is_some_and(|key| {
        ["map", "size", "floors"]
            .iter()
            .any(|known| strsim::osa_distance(&key, known) <= 1 && key.chars().all(|it| known.contains(it)))
    })
}

/// Whether a Tiled map holds automapping rules, which have layers named like `input_Walls` and `output_Walls`.
fn is_rule_map(text: &str) -> bool {
    let names = text.split("name").skip(1).map(|rest| rest.trim_start_matches(['=', '"', '\'', ':', ' ']));
    let names = names.filter_map(|rest| rest.split(['"', '\'']).next()?.split_once('_'));
    ["input", "output"].iter().all(|role| names.clone().any(|(prefix, _)| prefix.to_lowercase().starts_with(role)))
}

fn is_drawn_maze(text: &str) -> bool {
    let count = |test: &dyn Fn(char) -> bool| text.chars().filter(|&it| !it.is_whitespace() && test(it)).count();
    let is_plain = |character: char| matches!(character, '#' | '.' | 'S' | 'G' | 'E' | '0'..='9');
    // Tables and rules in a README are drawn in lines too, but among words.
    let is_in_lines = text.contains(['G', 'E']) && count(&|it| !is_plain(it) && !is_line(it) && it != 'o') == 0;
    text.contains(['S', 'G']) && count(&is_plain) * 4 >= count(&|_| true) * 3 || text.contains('S') && is_in_lines
}
