//! The blank cells of a table.

use super::meaning::MARGIN;
use super::symbol::Symbol;
use crate::error::Result;
use crate::formats::import::Context;

/// The fields up to the last that is not blank.
pub(super) fn used<'f, 'a>(fields: &'f [&'a str]) -> &'f [&'a str] {
    &fields[..fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)]
}

/// Leaves out blank rows, and blank columns at the sides. But a spreadsheet may have blanks for floor. Those
/// round a drawing with an outer wall are then its margin.
pub(super) fn settle_blanks<'a>(mut rows: Vec<Vec<&'a str>>, context: Context<'_>) -> Result<Vec<Vec<&'a str>>> {
    let drawn = Vec::from_iter((0..rows.len()).filter(|&y| !used(&rows[y]).is_empty()));
    let left = rows.iter().filter_map(|row| row.iter().position(|field| !field.is_empty())).min().unwrap_or(0);
    let right = rows.iter().map(|row| used(row).len()).max().unwrap_or(0);
    let is_marked =
        |field: &&str| matches!(*field, "" | "#" | "S" | "G" | "E") || context.marks.tile(Symbol::of(field)).is_some();
    let has_gaps = || drawn.iter().any(|&y| rows[y].iter().take(right).skip(left).any(|field| field.is_empty()));
    if context.marks.walls.is_empty() || !has_gaps() && !rows.iter().flatten().all(is_marked) {
        rows.retain(|row| !used(row).is_empty());
        return Ok(rows.into_iter().map(|row| row.into_iter().take(right).skip(left).collect()).collect());
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    context.limits.admit_size(width as u64, rows.len() as u64)?;
    rows.iter_mut().for_each(|row| row.resize(width, ""));
    let inner = drawn.first().zip(drawn.last()).map_or(0..0, |(&top, &bottom)| top..bottom + 1);
    let cells = || (0..rows.len()).flat_map(|y| (0..width).map(move |x| (x, y)));
    let is_inside = |&(x, y): &(usize, usize)| inner.contains(&y) && (left..right).contains(&x);
    let is_on_rim =
        |&(x, y): &(usize, usize)| [left, right - 1].contains(&x) || [inner.start, inner.end - 1].contains(&y);
    let (gaps, rim): (Vec<_>, Vec<_>) =
        cells().filter(is_inside).filter(is_on_rim).partition(|&(x, y)| rows[y][x].is_empty());
    if rim.len() > 6 && gaps.len() * 3 <= rim.len() {
        Vec::from_iter(cells().filter(|cell| !is_inside(cell))).into_iter().for_each(|(x, y)| rows[y][x] = MARGIN);
    }
    Ok(rows)
}
