//! A patrol's path from the corners of its way.

use crate::level::{Cell, Metric, Shape, Wrap};

/// The pairs of waypoints to walk between; if `closed`, also from the last back to the first.
pub(in crate::formats) fn legs(waypoints: &[Cell], closed: bool) -> impl Iterator<Item = (Cell, Cell)> + Clone {
    let back =
        waypoints.last().copied().zip(waypoints.first().copied()).filter(|(last, first)| closed && last != first);
    waypoints.windows(2).map(|leg| (leg[0], leg[1])).chain(back)
}

/// The cell at each tick, keeping close to the line between waypoints. A waypoint given twice is a tick's pause.
pub(in crate::formats) fn walk(waypoints: &[Cell], closed: bool, diagonals: bool) -> Vec<Cell> {
    let mut path = Vec::from_iter(waypoints.first().copied());
    for (from, to) in legs(waypoints, closed) {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let ticks = if diagonals { across.max(down) } else { across + down }.max(1);
        let toward = |from: u32, to: u32, by: u64| if from < to { from + by as u32 } else { from - by as u32 };
        path.extend((1..=ticks).map(|tick| {
            let share = |length: u64| (2 * length * tick + ticks) / (2 * ticks);
            let dy = if diagonals || down == 0 { share(down) } else { tick - share(across) };
            Cell::new(toward(from.x, to.x, share(across)), toward(from.y, to.y, dy)).on_floor(from.z)
        }));
    }
    if closed && path.len() > 1 {
        path.pop();
    }
    path
}

/// As [`walk`], on a map of hexes. Like it, it never goes round an edge.
pub(in crate::formats) fn walk_hexes(waypoints: &[Cell], closed: bool, shape: Shape) -> Vec<Cell> {
    let shape = Shape { wrap: Wrap::NONE, ..shape };
    let mut path = Vec::from_iter(waypoints.first().copied());
    for (mut at, to) in legs(waypoints, closed) {
        loop {
            let neighbours = shape.sides().iter().filter_map(|side| shape.neighbour(at, side.step()));
            at = neighbours.chain([at]).min_by_key(|&next| shape.distance(next, to, Metric::Manhattan)).unwrap_or(to);
            path.push(at);
            if at == to {
                break;
            }
        }
    }
    if closed && path.len() > 1 {
        path.pop();
    }
    path
}
