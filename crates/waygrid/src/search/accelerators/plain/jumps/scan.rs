//! Finds the jump points that follow a cell: the next cells at which a route may have to turn.

use crate::search::accelerators::plain::board::Board;
use crate::search::accelerators::plain::board::bits::ones;
use crate::search::accelerators::plain::board::turns::natural;
use crate::search::accelerators::plain::lengths::{Compass, EAST, NORTH, Point, SOUTH, Style, WEST};

/// A fan pauses on every line this far apart, so that one which leads away from the goal is left unfinished.
const PAUSE: i32 = 128;

/// Calls `visit` with each jump point that follows `from` after a step `last`, and the last step into it.
#[inline]
pub(crate) fn jump_points(board: &Board, from: Point, last: Compass, visit: &mut impl FnMut(Point, Compass)) {
    let four = board.style == Style::Four;
    for way in ones(board.ways(from, last).into()) {
        match way {
            NORTH if four => fan::<NORTH, EAST, WEST>(board, from, visit),
            SOUTH if four => fan::<SOUTH, EAST, WEST>(board, from, visit),
            1 => fan::<1, EAST, NORTH>(board, from, visit),
            3 => fan::<3, EAST, SOUTH>(board, from, visit),
            5 => fan::<5, WEST, SOUTH>(board, from, visit),
            7 => fan::<7, WEST, NORTH>(board, from, visit),
            _ => scan(board, from, way, visit),
        }
    }
}

#[inline(always)]
fn scan(board: &Board, from: Point, way: Compass, visit: &mut impl FnMut(Point, Compass)) {
    let (lines, position, forward) = board.along(from, way);
    let steps = lines.stops[usize::from(forward)].distance(position, forward);
    if !lines.shut.get(if forward { position + steps } else { position - steps }) {
        visit(from.moved(way, steps as i32), way);
    }
}

/// Makes leading steps, of which the first is known to be open, and scans two ways from each cell.
fn fan<const LEAD: Compass, const ONE: Compass, const OTHER: Compass>(
    board: &Board,
    mut at: Point,
    visit: &mut impl FnMut(Point, Compass),
) {
    let forced = !natural(board.style, LEAD);
    loop {
        at = at.moved(LEAD, 1);
        let ways = board.ways(at, LEAD);
        if ways & forced != 0 || at.y % PAUSE == 0 {
            return visit(at, LEAD);
        }
        scan(board, at, ONE, visit);
        scan(board, at, OTHER, visit);
        if ways >> LEAD & 1 == 0 {
            return;
        }
    }
}
