//! A* one step at a time in a small window, for goals close by.
//!
//! One label a cell is all the state there is, [`turns`](crate::turns) loses no cell, and the heuristic never
//! overestimates. It looks only at routes as long as the window's radius, and gives up if there is none.

use super::OpenList;
use crate::lengths::{Compass, Point};
use crate::support::swar::ones;
use crate::trip::{Found, Log, Stopped, Trip};
use crate::turns::AT_REST;

/// Buckets of about an eighth of a step: in wider ones, too many cells are taken up twice.
const BUCKET_BITS: u32 = 28;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// For each cell, a search's base, plus eight times the length, plus the last step. Each search's base is above
    /// all earlier labels, so that taking it off makes them wrap round to more than any length.
    labels: Vec<u64>,
    highest: u64,
}

pub(crate) fn search(trip: &Trip, memory: &mut Memory, open: &mut OpenList, log: &mut Log) -> Result<Found, Stopped> {
    let &Trip { lengths, bitmap, start, goal, .. } = trip;
    if start.chebyshev(goal) > trip.tuning.near {
        return Ok(Found::Unknown);
    }
    let (radius, bound) = (2 * trip.tuning.near.min(1 << 16), |at| lengths.span(at, goal));
    let corner = Point { x: (start.x - radius as i32).max(0), y: (start.y - radius as i32).max(0) };
    let [stride, lines] = bitmap.size.map(|side| side.min(2 * radius + 1));
    let index = |at: Point| ((at.y - corner.y) as u32 * stride + (at.x - corner.x) as u32) as usize;
    let Memory { labels, highest } = memory;
    if labels.len() < (stride * lines) as usize || *highest >= 1 << 63 {
        (*labels, *highest) = (vec![0; labels.len().max((stride * lines) as usize)], 0);
    }
    let base = (*highest | 7) + 1;
    let (labels, by_way) = (labels.as_mut_slice(), [lengths.straight, lengths.diagonal]);
    labels[index(start)] = base;
    open.reset(bound(start), BUCKET_BITS);
    open.push(0, start.packed(), 0);
    *highest = base;
    let (mut found, mut best) = (false, u64::from(radius) * lengths.straight);
    while let Some((packed, label)) = open.pop(best) {
        let (at, length) = (Point::unpacked(packed), label >> 3);
        if labels[index(at)] != base + label || found && length + bound(at) >= best {
            continue;
        }
        if at == goal {
            (best, found) = (length, true);
            continue;
        }
        log.expand(1)?;
        *highest = (*highest).max(base + label + 8 * lengths.diagonal);
        for way in ones(bitmap.ways(at, if label == 0 { AT_REST } else { label as Compass % 8 }).into()) {
            let (next, length) = (at.moved(way % 8, 1), length + by_way[way % 2]);
            let known = &mut labels[index(next)];
            if length << 3 | 7 < known.wrapping_sub(base) {
                let (estimate, label) = (length + bound(next), length << 3 | way as u64);
                if estimate < best {
                    *known = base + label;
                    open.push(estimate, next.packed(), label);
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
            log.trail.push(at);
        }
        (at, heading) = (at.moved(way, -1), way);
    }
    log.trail.push(start);
    Ok(Found::Route)
}
