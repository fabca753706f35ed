//! Chessboard: `m n`, then `n` lines of `row col colour`.

use super::numbers::{Numbers, Rule};
use super::quick;
use crate::error::{Error, Result};
use crate::level::{Ability, Cell, Draft, Frame, Grid, Tile, TileIds};
use crate::limits::Limits;
use crate::prefetch::prefetch;

const COLOURS: [&str; 2] = ["red", "yellow"];

pub(super) fn read(mut numbers: Numbers<'_>, limits: &Limits) -> Result<Draft> {
    let side = numbers.next(&Rule::new("the board's side", 1..=u64::MAX).stated(1..=100))?;
    let (admitted, _) = numbers.admit_board(side, side, limits)?;
    let count = numbers.next(&Rule::new("the number of coloured squares", 0..=u64::MAX).stated(1..=1000))?;
    let rules = [
        Rule::coordinate("a square's row", 1..=side),
        Rule::coordinate("a square's column", 1..=side),
        Rule::new("a square's colour", 0..=1),
    ];
    let mut squares = Vec::new();
    numbers.records(count, "square", &rules, |record| squares.push(record.map(|number| number as u32)))?;
    numbers.finish()?;

    let mut board = vec![0; admitted as usize * admitted as usize];
    for (index, &[row, column, colour]) in squares.iter().enumerate() {
        let square = &mut board[(row as usize - 1) * admitted as usize + column as usize - 1];
        if *square == 2 - colour as u8 {
            let [now, before] = [colour, 1 - colour].map(|colour| COLOURS[colour as usize]);
            let message = format!("the square ({row}, {column}) is given two colours: {now} here, and {before} before");
            return Err(numbers.at_number(2 + 3 * index + 2, Error::invalid(message)));
        }
        *square = 1 + colour as u8;
    }
    if board[0] == 0 {
        let error = Error::invalid("the start (1, 1) is uncoloured: it is not among these squares")
            .with_help("add the line `1 1 0` or `1 1 1`, and count it");
        return Err(numbers.at_number(1, error));
    }
    Ok(draft(admitted, board))
}

pub(super) fn read_clean(mut bytes: &[u8], limits: &Limits) -> Option<Draft> {
    let [side, count] = quick::first_line(&mut bytes)?;
    limits.admit_size(side.into(), side.into()).ok()?;
    // Each part marks a board of its own. Red and yellow are a bit each, so a square given both comes out as 3.
    let blank_board = |_| vec![0u8; side as usize * side as usize];
    let mut boards = quick::records(bytes, count, blank_board, |board, batch| {
        batch.iter().enumerate().try_for_each(|(place, &[row, column, colour])| {
            if let Some(&[row, column, _]) = batch.get(place + 24) {
                prefetch(board, (row as usize * side as usize + column as usize).wrapping_sub(side as usize + 1));
            }
            let (y, x) = (row.wrapping_sub(1), column.wrapping_sub(1));
            (y < side && x < side && colour < 2)
                .then(|| board[y as usize * side as usize + x as usize] |= 1 + colour as u8)
        })
    })?;
    let mut board = boards.pop()?;
    for other in boards {
        board.iter_mut().zip(other).for_each(|(square, other)| *square |= other);
    }
    (board[0] != 0 && !board.contains(&3)).then(|| draft(side, board))
}

/// `board` has 0 for a blank square, 1 for red and 2 for yellow, row by row.
fn draft(side: u32, board: Vec<u8>) -> Draft {
    let free = Tile::floor().with_cost(0.0);
    let [red, yellow] = COLOURS.map(|colour| free.clone().with_color(colour));
    let palette = vec![free.with_needs("magic"), red, yellow];
    let mut draft = Draft::new(Grid::from_ids(side, side, palette, TileIds::Narrow(board)));
    draft.starts = vec![Cell::new(0, 0)];
    draft.goal.at = vec![Cell::new(side - 1, side - 1)];
    draft.moves.color_change = 1.0;
    draft.abilities.insert("magic".into(), Ability::default().with_cost(2.0).with_cooldown(1));
    draft.frame = Frame::default().with_origin([1.0; 2]).with_row_first(true);
    draft
}
