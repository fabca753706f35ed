//! A* one step at a time in a small window, for goals close by.
//!
//! Exact on any plain map: one label a cell is all the state there is, [`turns`](crate::search::accelerators::plain::board::turns) loses no cell, and the
//! bound never overestimates. It looks only at routes as long as the window's radius, and gives up if there is none.

use super::frontier::Frontier;
use crate::error::Result;
use crate::search::Meter;
use crate::search::accelerators::plain::board::bits::ones;
use crate::search::accelerators::plain::board::turns::AT_REST;
use crate::search::accelerators::plain::lengths::{Compass, Point};
use crate::search::accelerators::plain::trip::{Found, Trip};

/// Buckets of about an eighth of a step: in wider ones, too many cells are taken up twice.
const BUCKET_BITS: u32 = 28;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// For each cell, a search's base, plus eight times the length, plus the last step. Each search's base is above
    /// all earlier labels, so that taking it off makes them wrap round to more than any length.
    labels: Vec<u64>,
    highest: u64,
}

pub(crate) fn search(
    trip: &Trip,
    radius: u32,
    memory: &mut Memory,
    frontier: &mut Frontier,
    trail: &mut Vec<Point>,
    meter: &mut Meter,
) -> Result<Found> {
    let &Trip { lengths, board, start, goal, .. } = trip;
    let (corner, bound) = (Point { x: start.x - radius as i32, y: start.y - radius as i32 }, trip.span_bound());
    let (stride, lines, mut best) = (2 * radius + 1, 2 * radius + 1, u64::from(radius) * lengths.straight);
    let index = |at: Point| ((at.y - corner.y) as u32 * stride + (at.x - corner.x) as u32) as usize;
    let Memory { labels, highest } = memory;
    if labels.len() < (stride * lines) as usize || *highest >= 1 << 63 {
        // Zeroed memory comes from the system, and only the pages that a search touches are ever real.
        (*labels, *highest) = (vec![0; labels.len().max((stride * lines) as usize)], 0);
    }
    let base = (*highest | 7) + 1;
    let (labels, by_way) = (labels.as_mut_slice(), [lengths.straight, lengths.diagonal]);
    labels[index(start)] = base;
    frontier.reset(bound(start), BUCKET_BITS);
    frontier.push(0, start.packed(), 0);
    *highest = base;
    let (mut found, mut patience) = (false, trip.patience());
    while let Some((packed, label)) = frontier.pop(best) {
        let (at, length) = (Point::unpacked(packed), label >> 3);
        if labels[index(at)] != base + label || found && length + bound(at) >= best {
            continue;
        }
        if at == goal {
            (best, found) = (length, true);
            continue;
        }
        meter.expand(1)?;
        if patience.has_shown_no_route() {
            return Ok(Found::NoRoute);
        }
        *highest = (*highest).max(base + label + 8 * lengths.diagonal);
        for way in ones(board.ways(at, if label == 0 { AT_REST } else { label as Compass % 8 }).into()) {
            let (next, length) = (at.moved(way % 8, 1), length + by_way[way % 2]);
            let known = &mut labels[index(next)];
            if length << 3 | 7 < known.wrapping_sub(base) {
                let (estimate, label) = (length + bound(next), length << 3 | way as u64);
                if estimate < best {
                    *known = base + label;
                    frontier.push(estimate, next.packed(), label);
                }
            }
        }
    }
    if !found {
        return Ok(Found::Unknown);
    }
    let (mut at, mut heading) = (goal, AT_REST);
    while at != start {
        let way = labels[index(at)] as Compass % 8;
        if way != heading {
            trail.push(at);
        }
        (at, heading) = (at.moved(way, -1), way);
    }
    trail.push(start);
    Ok(Found::Route)
}
