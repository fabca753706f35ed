//! The cells and fences that a straight line between the centres of two squares crosses.

use crate::level::{Cell, Directions, Grid, Step};

/// Whether a fence parts two squares that share a side, and no wrapped edge.
pub(super) fn has_fence(grid: &Grid, one: Cell, other: Cell) -> bool {
    let faces = |at: Cell, to: Cell| {
        let step = Step::new(to.x.wrapping_sub(at.x) as i32, to.y.wrapping_sub(at.y) as i32);
        let fences = grid.rules(at).fences();
        fences != Directions::NONE && fences.iter().any(|side| side.step() == step)
    };
    faces(one, other) || faces(other, one)
}

/// Whether the line crosses no fence, and `is_open` holds for each cell after `from` that it crosses. Where it goes
/// exactly through a corner, so many of the two ways round must be clear too.
pub(super) fn is_clear(grid: &Grid, [from, to]: [Cell; 2], is_open: impl Fn(Cell) -> bool, ways: usize) -> bool {
    let enters = |at, next| is_open(next) && !has_fence(grid, at, next);
    let (across, down) = (i64::from(from.x.abs_diff(to.x)), i64::from(from.y.abs_diff(to.y)));
    let toward = |at: u32, end: u32| if end > at { at + 1 } else { at.wrapping_sub(1) };
    // Above 0, the line leaves the cell through a side; below 0, through its top or bottom.
    let (mut at, mut lead) = (from, across - down);
    while at != to {
        let (x, y) = (toward(at.x, to.x), toward(at.y, to.y));
        let next = match lead {
            1.. => Cell { x, ..at },
            ..0 => Cell { y, ..at },
            0 => Cell { x, y, ..at },
        };
        let goes_round = |&by: &Cell| enters(at, by) && enters(by, next);
        let is_passed = match lead {
            0 => [Cell { x, ..at }, Cell { y, ..at }].into_iter().filter(goes_round).count() >= ways,
            _ => enters(at, next),
        };
        if !is_passed {
            return false;
        }
        lead += 2 * (across * i64::from(next.y != at.y) - down * i64::from(next.x != at.x));
        at = next;
    }
    true
}
