//! Tries a map out, to see whether preparing it would pay.

use std::sync::OnceLock;

use super::corners::Corners;
use crate::query::Query;
use crate::search::Meter;
use crate::search::accelerators::plain::board::Board;
use crate::search::accelerators::plain::jumps;
use crate::search::accelerators::plain::jumps::frontier::Frontier;
use crate::search::accelerators::plain::lengths::{Lengths, Point};
use crate::search::accelerators::plain::trip::Trip;

const TRIPS: usize = 32;

/// On fewer cells than this, any query is quick and so is preparing.
const FEW_CELLS: usize = 1 << 15;

/// One jump point takes about as long to expand as this much of the work of looking for corners.
const EXPANSION_WORK: u64 = 64;

/// Whether searches among `cells` take longer than looking round from their ends, as a query on hub labels must.
/// In wide open spaces they do not. The work is counted, not timed, so the verdict is the same on any machine.
pub(crate) fn is_worth_preparing(
    board: &Board,
    corners: &Corners,
    lengths: Lengths,
    cells: impl Iterator<Item = Point> + Clone,
) -> bool {
    let count = cells.clone().count();
    if count < FEW_CELLS {
        return true;
    }
    // The odd stride keeps the cells from lining up in one column.
    let ends: Vec<Point> = cells.step_by((count / TRIPS - 98) | 1).take(TRIPS).collect();
    let (mut memory, mut frontier, mut trail) = (jumps::Memory::default(), Frontier::default(), Vec::new());
    let (mut seen, components) = (Vec::new(), OnceLock::new());
    let looking: u64 = ends.iter().map(|&end| 2 * corners.seen_from(board, end, &mut seen)).sum();
    let query = Query::default().with_budget(looking / EXPANSION_WORK);
    let mut meter = Meter::new(&query);
    (0..TRIPS).any(|nth| {
        let trip =
            Trip { lengths, board, components: &components, start: ends[nth], goal: ends[(13 * nth + 7) % TRIPS] };
        jumps::search(&trip, trip.span_bound(), &mut memory, &mut frontier, &mut trail, &mut meter).is_err()
    })
}
