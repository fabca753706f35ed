//! Mario's castle: `N M`, `K`, `K` lines of `row col power`, then Mario's and the princess's `row col`.

use rustc_hash::FxHashMap;

use super::numbers::{Numbers, Rule};
use crate::error::{Error, Result};
use crate::level::{Cell, Draft, Frame, Grid, Tile, TileIds};
use crate::limits::Limits;

pub(super) fn read(mut numbers: Numbers<'_>, limits: &Limits) -> Result<Draft> {
    let rows = numbers.next(&Rule::new("the number of rows", 1..=u64::MAX).stated(3..=100))?;
    let columns = numbers.next(&Rule::new("the number of columns", 1..=u64::MAX).stated(3..=100))?;
    let (width, height) = numbers.admit_board(columns, rows, limits)?;
    let count = numbers.next(&Rule::new("the number of springs", 0..=u64::MAX))?;
    let rules = [
        Rule::coordinate("a spring's row", 1..=rows).stated(2..=rows - 1),
        Rule::coordinate("a spring's column", 1..=columns).stated(2..=columns - 1),
        Rule::new("a spring's power", 1..=u64::MAX),
    ];
    let mut springs = Vec::new();
    // A power past 32 bits throws to the border, as the greatest within them does.
    let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
    numbers.records(count, "spring", &rules, |record| springs.push(record.map(narrow)))?;
    let mut cell = |row, column| -> Result<Cell> {
        let row = numbers.next(&Rule::coordinate(row, 1..=rows))?;
        Ok(Cell::new(numbers.next(&Rule::coordinate(column, 1..=columns))? as u32 - 1, row as u32 - 1))
    };
    let (mario, princess) =
        (cell("Mario's row", "Mario's column")?, cell("the princess's row", "the princess's column")?);
    numbers.finish()?;
    let grid = grid(width, height, &springs).map_err(|(index, before)| {
        let [row, column, power] = springs[index];
        let message = format!("the spring at ({row}, {column}) is given two powers: {power} here, and {before} before");
        numbers.at_number(3 + 3 * index + 2, Error::invalid(message))
    })?;
    Ok(draft(grid, mario, princess))
}

/// `springs` are `[row, column, power]` from 1, all on the board.
/// The error is the index of a spring whose cell already has another power, and that power.
pub(super) fn grid(width: u32, height: u32, springs: &[[u32; 3]]) -> Result<Grid, (usize, u32)> {
    let mut palette = vec![Tile::floor()];
    let mut known = FxHashMap::default();
    let mut ids = TileIds::Narrow(vec![0; width as usize * height as usize]);
    for (index, &[row, column, power]) in springs.iter().enumerate() {
        let id = *known.entry(power).or_insert_with(|| {
            palette.push(Tile::floor().with_spring(power));
            palette.len() as u32 - 1
        });
        let cell = (row as usize - 1) * width as usize + column as usize - 1;
        match palette[ids.get(cell) as usize].spring() {
            Some(before) if before != power => return Err((index, before)),
            _ => ids.set(cell, id),
        }
    }
    Ok(Grid::from_ids(width, height, palette, ids))
}

pub(super) fn draft(grid: Grid, mario: Cell, princess: Cell) -> Draft {
    let mut draft = Draft::new(grid);
    draft.starts = vec![mario];
    draft.goal.at = vec![princess];
    draft.frame = Frame::default().with_origin([1.0; 2]).with_row_first(true);
    draft
}
