//! The fences between cells, which are those of the map as first drawn.

use crate::level::{Cell, Direction, Directions, Level, Step};

/// One side of a cell whose tile has a fence there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fence {
    pub at: Cell,
    pub side: Direction,
}

/// A fence that bars a step from one cell to the next.
pub(super) fn in_the_way(level: &Level, from: Cell, to: Cell, step: Step) -> Option<Fence> {
    if level.hex().is_some() || step.dx == 0 || step.dy == 0 {
        return on_side(level, from, to, step);
    }
    let round = |by: Cell, first, second| on_side(level, from, by, first).or_else(|| on_side(level, by, to, second));
    let (across, down) = (Step::new(step.dx, 0), Step::new(0, step.dy));
    let (one, other) = (round(Cell { y: from.y, ..to }, across, down), round(Cell { x: from.x, ..to }, down, across));
    if level.moves().corners == 0 { one.or(other) } else { other.and(one) }
}

/// A fence, of either cell, on the side that two cells share.
fn on_side(level: &Level, from: Cell, to: Cell, step: Step) -> Option<Fence> {
    [(from, step), (to, Step::new(-step.dx, -step.dy))].into_iter().find_map(|(at, way)| {
        let fences = Some(level.grid().rules(at).fences()).filter(|&it| it != Directions::NONE)?;
        let side = fences.iter().find(|side| side.step() == way)?;
        Some(Fence { at, side })
    })
}
