//! Rows of characters cut from a text: what level files and mazes share.

use super::text::plain;
use crate::error::{Result, Site};
use crate::level::{Grid, Tile, grid_from_rows};
use crate::limits::Limits;

/// The lines that draw a map, without the blank lines round them, or between them if the text is double-spaced.
pub(in crate::formats) fn drawn_lines(text: &str, is_blank: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().skip_while(|line| is_blank(line)).collect();
    while lines.pop_if(|line| is_blank(line)).is_some() {}
    if lines.len() > 3 && lines.iter().skip(1).step_by(2).all(|line| line.is_empty()) {
        lines = lines.into_iter().step_by(2).collect();
    }
    lines
}

/// Cuts off the indent that all rows share, and the blanks that reach past the longest row.
pub(in crate::formats) fn trim_margins(rows: &mut [&str]) {
    let is_margin = |character: char| plain(character).is_none_or(char::is_whitespace);
    if !rows.iter().any(|row| row.starts_with(is_margin) || row.ends_with(is_margin)) {
        return;
    }
    let drawn = rows.iter().filter(|row| !row.chars().all(is_margin));
    let indent = drawn.map(|row| row.chars().take_while(|&character| is_margin(character)).count()).min().unwrap_or(0);
    let offset = |row: &str, count| row.char_indices().nth(count).map_or(row.len(), |(offset, _)| offset);
    rows.iter_mut().for_each(|row| *row = &row[offset(row, indent)..]);
    let width = rows.iter().map(|row| row.trim_end_matches(is_margin).chars().count()).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| *row = &row[..offset(row, width)]);
}

/// The grid that the rows draw. A character with no tile of its own may stand for its ASCII form.
pub(in crate::formats) fn grid(
    rows: &[&str],
    tile_of: impl Fn(char) -> Option<Tile>,
    help: &str,
    limits: &Limits,
) -> Result<Grid> {
    let legend = |character| tile_of(character).or_else(|| tile_of(plain(character)?));
    grid_from_rows(rows, legend, limits).map_err(|error| match error.diagnostic().site {
        Some(Site::Tile { x, y, .. }) if character_at(rows, x, y).is_some_and(|found| legend(found).is_none()) => {
            error.with_help(help)
        }
        _ => error,
    })
}

/// The text of a cell; past the end of its row, the empty text there.
pub(in crate::formats) fn cell_text<'a>(rows: &[&'a str], x: u32, y: u32) -> Option<&'a str> {
    let row = *rows.get(y as usize)?;
    Some(match row.char_indices().nth(x as usize) {
        Some((offset, character)) => &row[offset..offset + character.len_utf8()],
        None => &row[row.len()..],
    })
}

fn character_at(rows: &[&str], x: u32, y: u32) -> Option<char> {
    cell_text(rows, x, y)?.chars().next()
}
