//! Rows of characters cut from a text: what level files, mazes and Moving AI maps share.

use super::import::Import;
use super::text::{locate, plain};
use crate::error::{Error, Location, Result, Site};
use crate::level::{Draft, Grid, Tile, grid_from_rows};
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

pub(in crate::formats) fn character_at(rows: &[&str], x: u32, y: u32) -> Option<char> {
    cell_text(rows, x, y)?.chars().next()
}

/// The level that rows, which are slices of `text`, draw with no rules.
pub(in crate::formats) fn import<'a>(
    text: &'a str,
    rows: Vec<&'a str>,
    tile_of: impl Fn(char) -> Option<Tile>,
    help: &str,
    limits: &Limits,
) -> Result<Import<'a>> {
    let place = move |rows: &[&str], site: &Site| -> Option<Location> {
        let &Site::Tile { x, y, .. } = site else { return None };
        Some(locate(text, cell_text(rows, x, y)?))
    };
    let grid = grid(&rows, tile_of, help, limits).map_err(|error: Error| error.located(|site| place(&rows, site)))?;
    let same_rows = rows.clone();
    Ok(Import {
        locator: Some(Box::new(move |site| place(&rows, site))),
        character_at: Some(Box::new(move |x, y| character_at(&same_rows, x, y))),
        ..Import::new(Draft::new(grid))
    })
}
