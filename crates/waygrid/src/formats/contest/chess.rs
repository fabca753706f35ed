//! Chessboard: `m n`, then `n` lines of `row col colour`.

use super::numbers::{ANY, Numbers, POSITIVE};
use crate::error::{Error, Result};
use crate::level::{Ability, Cell, Draft, Frame, Grid, Tile, TileIds};
use crate::limits::Limits;
use crate::prefetch::prefetch;

const COLOURS: [&str; 2] = ["red", "yellow"];

pub(super) fn read(mut numbers: Numbers<'_>, limits: &Limits) -> Result<Draft> {
    let last = numbers.next(&("the board's side", POSITIVE, 1..=100))?;
    let (side, _) = limits.admit_size(last, last).map_err(|error| numbers.at(numbers.last, error))?;
    let (count, header) = (numbers.next(&("the number of coloured squares", ANY, 1..=1000))?, numbers.last);
    let rules =
        [("a square's row", 1..=last, ANY), ("a square's column", 1..=last, ANY), ("a square's colour", 0..=1, ANY)];
    // Each part marks a board of its own. Red and yellow are a bit each, so a square given both comes out as 3.
    let blank_board = |_| vec![0u8; side as usize * side as usize];
    let mut boards = numbers.records((count, "square", 0), &rules, blank_board, |board, batch| {
        batch.iter().enumerate().try_for_each(|(place, &[row, column, colour])| {
            if let Some(&[row, column, _]) = batch.get(place + 24) {
                prefetch(board, (row as usize * side as usize + column as usize).wrapping_sub(side as usize + 1));
            }
            let (y, x) = (row.wrapping_sub(1), column.wrapping_sub(1));
            (y < side && x < side && colour < 2)
                .then(|| board[y as usize * side as usize + x as usize] |= 1 + colour as u8)
        })
    })?;
    numbers.finish()?;
    let mut board = boards.swap_remove(0);
    for other in boards {
        board.iter_mut().zip(other).for_each(|(square, other)| *square |= other);
    }
    if board.contains(&3) {
        return Err(numbers.conflict(|[row, column, now], before| {
            let [now, before] = [now, before].map(|colour| COLOURS[colour as usize]);
            format!("the square ({row}, {column}) is given two colours: {now} here, and {before} before")
        }));
    }
    if board[0] == 0 {
        let error = Error::invalid("the start (1, 1) is uncoloured: it is not among these squares");
        return Err(numbers.at(header, error.with_help("add the line `1 1 0` or `1 1 1`, and count it")));
    }
    let free = Tile::floor().with_cost(0.0);
    let [red, yellow] = COLOURS.map(|colour| free.clone().with_color(colour));
    let palette = vec![free.with_needs("magic"), red, yellow];
    let mut draft = Draft::new(Grid::from_ids(side, side, palette, TileIds::Narrow(board)));
    (draft.starts, draft.goal.at) = (vec![Cell::new(0, 0)], vec![Cell::new(side - 1, side - 1)]);
    draft.moves.color_change = 1.0;
    draft.abilities.insert("magic".into(), Ability::default().with_cost(2.0).with_cooldown(1));
    draft.frame = Frame::default().with_origin([1.0; 2]).with_row_first(true);
    Ok(draft)
}
