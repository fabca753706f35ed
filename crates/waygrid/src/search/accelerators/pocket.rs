//! "No route" at once to a goal that avoided cells enclose, which a search from the start would flood the map to learn.
//!
//! Exact where the walker only goes from a cell to one that touches it. A diagonal step that may not pass between two
//! walls has an open cell beside it, so four ways join all that it does.

use super::blocks;
use crate::level::Cell;
use crate::model::{Feature::*, Features};
use crate::search::job::{Answer, Job};

pub(crate) const SUPPORTED: Features =
    blocks::SUPPORTED.and(Features::TIME).and(Features::HEADING).with(&[Fences, WideWalker, Units]);

/// So that a row of the window is one word.
const MOST_RADIUS: u32 = 15;

/// Searches depth first from the goal, and declines once it meets a start or leaves a window.
pub(crate) fn solve(job: &Job, pending: &mut Vec<Cell>) -> Answer {
    let (model, grid) = (job.model, job.model.grid());
    let Some((start, goal)) = job.single_pair() else { return Answer::Declined };
    // The window is about a sixty-fourth of the map, so filling it is cheap beside the flood that it may spare.
    let radius = ((grid.area() as u32).isqrt() / 16).clamp(2, MOST_RADIUS);
    let slips = job.has(Diagonals) && model.level.moves().corners == 2;
    let [dx, dy] = [(start.x, goal.x), (start.y, goal.y)].map(|(start, goal)| if start < goal { -1 } else { 1 });
    // The last is tried first, and leads towards the start.
    let ways = [(-dx, -dy), (-dx, dy), (dx, -dy), (dx, dy), (-dx, 0), (0, -dy), (0, dy), (dx, 0)];
    let mut seen = [0u32; 2 * MOST_RADIUS as usize + 1];
    pending.clear();
    pending.push(goal);
    while let Some(at) = pending.pop() {
        let [column, row] =
            [(at.x, goal.x), (at.y, goal.y)].map(|(at, goal)| at.wrapping_sub(goal).wrapping_add(radius));
        let is_avoided = || job.task.surcharges.is_some_and(|it| it.bars(grid.index(at)));
        if !grid.contains(at) || model.kind_at(at).wall || is_avoided() {
            continue;
        }
        if at == start || column.max(row) > 2 * radius {
            return Answer::Declined;
        }
        if seen[row as usize] >> column & 1 == 0 {
            seen[row as usize] |= 1 << column;
            let next = |&(dx, dy): &(i32, i32)| Cell::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy));
            pending.extend(ways[if slips { 0 } else { 4 }..].iter().map(next));
        }
    }
    Answer::Unreachable
}
