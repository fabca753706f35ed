//! Tries a map out, to see whether preparing it would pay.

use std::sync::OnceLock;

use super::corners::Corners;
use crate::bitmap::Bitmap;
use crate::jumps::{self, OpenList};
use crate::lengths::{Lengths, Point};
use crate::map::Tuning;
use crate::trip::{Log, Trip};

const TRIPS: usize = 32;

/// One jump point takes about as long to expand as this much of the work of looking for corners.
const EXPANSION_WORK: u64 = 64;

/// Whether searches among `cells` take longer than looking round from their ends, as a query on hub labels must.
/// In wide open spaces they do not. The work is counted, not timed, so the verdict is the same on any machine.
pub(crate) fn is_worth_preparing(
    bitmap: &Bitmap,
    corners: &Corners,
    lengths: Lengths,
    cells: impl Iterator<Item = Point> + Clone,
    tuning: &Tuning,
) -> bool {
    let count = cells.clone().count();
    if count < tuning.trial_cells {
        return true;
    }
    // The odd stride keeps the cells from lining up in one column.
    let ends: Vec<Point> = cells.step_by((count / TRIPS).saturating_sub(98) | 1).take(TRIPS).collect();
    let (mut memory, mut open, mut trail) = (jumps::Memory::default(), OpenList::default(), Vec::new());
    let (mut seen, components) = (Vec::new(), OnceLock::new());
    let looking: u64 = ends.iter().map(|&end| 2 * corners.seen_from(bitmap, end, &mut seen)).sum();
    let mut searching = 0;
    let mut goes_on = |states| {
        searching += states * EXPANSION_WORK;
        searching <= looking
    };
    let log = &mut Log::new(&mut trail, &mut goes_on);
    (0..ends.len()).any(|nth| {
        let (start, goal) = (ends[nth], ends[(13 * nth + 7) % ends.len()]);
        let trip = Trip { lengths, bitmap, components: &components, tuning, start, goal };
        jumps::search(&trip, &mut memory, &mut open, log).and_then(|_| log.report()).is_err()
    })
}
