//! Mario's castle: `N M`, `K`, `K` lines of `row col power`, then Mario's and the princess's `row col`.

use rustc_hash::FxHashMap;

use super::numbers::{Numbers, Rule};
use super::quick;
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
    let grid = grid(width, height, std::slice::from_ref(&springs)).map_err(|(index, before)| {
        let [row, column, power] = springs[index];
        let message = format!("the spring at ({row}, {column}) is given two powers: {power} here, and {before} before");
        numbers.at_number(3 + 3 * index + 2, Error::invalid(message))
    })?;
    Ok(draft(grid, mario, princess))
}

pub(super) fn read_clean(mut bytes: &[u8], limits: &Limits) -> Option<Draft> {
    let [rows, columns] = quick::first_line(&mut bytes)?;
    let (width, height) = limits.admit_size(columns.into(), rows.into()).ok()?;
    let [count] = quick::first_line(&mut bytes)?;
    let cell = |[row, column]: [u32; 2]| {
        Some(Cell::new(column.wrapping_sub(1), row.wrapping_sub(1))).filter(|cell| cell.x < width && cell.y < height)
    };
    let (princess, mario) = (cell(quick::last_line(&mut bytes)?)?, cell(quick::last_line(&mut bytes)?)?);
    let parts = quick::records(
        bytes,
        count,
        |length| Vec::with_capacity(length / 12),
        |springs, batch| {
            springs.extend_from_slice(batch);
            batch.iter().all(|&[row, column, power]| cell([row, column]).is_some() && power > 0).then_some(())
        },
    )?;
    Some(draft(grid(width, height, &parts).ok()?, mario, princess))
}

/// The springs are `[row, column, power]` from 1, all on the board.
/// The error is the index of a spring whose cell already has another power, and that power.
fn grid(width: u32, height: u32, parts: &[Vec<[u32; 3]>]) -> Result<Grid, (usize, u32)> {
    let mut powers = vec![0];
    let (mut small, mut large) = ([0; 256], FxHashMap::default());
    let mut ids = TileIds::Narrow(vec![0; width as usize * height as usize]);
    let place = |[row, column, _]: [u32; 3]| (row as usize - 1) * width as usize + column as usize - 1;
    let mut done = 0;
    for springs in parts {
        for (index, &spring @ [_, _, power]) in springs.iter().enumerate() {
            let id = small.get_mut(power as usize).unwrap_or_else(|| large.entry(power).or_insert(0));
            if *id == 0 {
                *id = powers.len() as u32;
                powers.push(power);
            }
            if let Some(&soon) = springs.get(index + 16) {
                ids.prefetch(place(soon));
            }
            match ids.get(place(spring)) {
                before if before != 0 && before != *id => return Err((done + index, powers[before as usize])),
                _ => ids.set(place(spring), *id),
            }
        }
        done += springs.len();
    }
    let tile = |power| if power == 0 { Tile::floor() } else { Tile::floor().with_spring(power) };
    Ok(Grid::from_ids(width, height, powers.into_iter().map(tile).collect(), ids))
}

fn draft(grid: Grid, mario: Cell, princess: Cell) -> Draft {
    let mut draft = Draft::new(grid);
    draft.starts = vec![mario];
    draft.goal.at = vec![princess];
    draft.frame = Frame::default().with_origin([1.0; 2]).with_row_first(true);
    draft
}
