//! Mario's castle: `N M`, `K`, `K` lines of `row col power`, then Mario's and the princess's `row col`.

use rustc_hash::FxHashMap;

use super::numbers::{ANY, Numbers, POSITIVE};
use crate::error::Result;
use crate::level::{Cell, Draft, Frame, Grid, Tile, TileIds};
use crate::limits::Limits;

pub(super) fn read(mut numbers: Numbers<'_>, limits: &Limits) -> Result<Draft> {
    let rows = numbers.next(&("the number of rows", POSITIVE, 3..=100))?;
    let columns = numbers.next(&("the number of columns", POSITIVE, 3..=100))?;
    let (width, height) = limits.admit_size(columns, rows).map_err(|error| numbers.at(numbers.last, error))?;
    let count = numbers.next(&("the number of springs", ANY, ANY))?;
    let rules = [
        ("a spring's row", 1..=rows, 2..=rows - 1),
        ("a spring's column", 1..=columns, 2..=columns - 1),
        ("a spring's power", POSITIVE, ANY),
    ];
    let fits = |&[y, x, power]: &[u32; 3]| x.wrapping_sub(1) < width && y.wrapping_sub(1) < height && power > 0;
    let begin = |length| Vec::with_capacity(length / 12);
    let mut parts = numbers.records((count, "spring", 4), &rules, begin, |springs, batch| {
        springs.extend_from_slice(batch);
        batch.iter().all(fits).then_some(())
    })?;
    // A power past 32 bits throws to the border, as the greatest within them does.
    parts.push(numbers.wide.iter().map(|&[row, column, _]| [row as u32, column as u32, u32::MAX]).collect());
    let mut cell = |row, column| -> Result<Vec<Cell>> {
        let row = numbers.next(&(row, 1..=rows, ANY))?;
        Ok(vec![Cell::new(numbers.next(&(column, 1..=columns, ANY))? as u32 - 1, row as u32 - 1)])
    };
    let ends = (cell("Mario's row", "Mario's column")?, cell("the princess's row", "the princess's column")?);
    numbers.finish()?;
    let describe = |[row, column, power]: [u64; 3], before| {
        format!("the spring at ({row}, {column}) is given two powers: {power} here, and {before} before")
    };
    let mut draft = Draft::new(grid(width, height, &parts).ok_or_else(|| numbers.conflict(describe))?);
    (draft.starts, draft.goal.at) = ends;
    draft.frame = Frame::default().with_origin([1.0; 2]).with_row_first(true);
    Ok(draft)
}

/// The springs are `[row, column, power]` from 1, all on the board. `None` if a cell has two powers.
fn grid(width: u32, height: u32, parts: &[Vec<[u32; 3]>]) -> Option<Grid> {
    let mut powers = vec![0];
    let (mut small, mut large) = ([0; 256], FxHashMap::default());
    let mut ids = TileIds::Narrow(vec![0; width as usize * height as usize]);
    let place = |[row, column, _]: [u32; 3]| (row as usize - 1) * width as usize + column as usize - 1;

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
                before if before != 0 && before != *id => return None,
                _ => ids.set(place(spring), *id),
            }
        }
    }
    let tile = |power| if power == 0 { Tile::floor() } else { Tile::floor().with_spring(power) };
    Some(Grid::from_ids(width, height, powers.into_iter().map(tile).collect(), ids))
}
