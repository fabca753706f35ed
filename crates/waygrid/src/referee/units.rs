//! Where an overlay's units are, read from their own lists of cells.

use crate::level::{Cell, Shape};
use crate::overlay::{Overlay, Unit, Visit};

/// The visits of a unit that have not ended before a tick, and the one before them if it has left.
fn visits_from(unit: &Unit, tick: u64) -> impl Iterator<Item = Visit> {
    let begun = unit.arrivals().partition_point(|&(_, from)| from <= tick);
    (begun.saturating_sub(1)..unit.arrivals().len()).map(|place| unit.visit(place))
}

/// Whether a unit that is on `at` covers a cell. What sticks out over an edge covers nothing, unless the map wraps.
pub(super) fn covers(shape: Shape, unit: &Unit, at: Cell, cell: Cell) -> bool {
    let is_within = |first: u32, place: u32, length: u32, wraps: bool| match place.checked_sub(first) {
        Some(gap) => gap < unit.size,
        None => wraps && place + length - first < unit.size,
    };
    at.z == cell.z
        && is_within(at.x, cell.x, shape.width, shape.wrap.x)
        && is_within(at.y, cell.y, shape.height, shape.wrap.y)
}

/// The first tick from `first` to `last` at which a unit covers a cell.
pub(super) fn next_on(overlay: &Overlay, shape: Shape, cell: Cell, [first, last]: [u64; 2]) -> Option<u64> {
    let next = |unit| {
        let mut visits = visits_from(unit, first).take_while(|visit| visit.from <= last);
        visits.find(|visit| visit.until.is_none_or(|until| until > first) && covers(shape, unit, visit.at, cell))
    };
    overlay.each_unit().filter(|unit| unit.may_cover(cell)).filter_map(next).map(|visit| visit.from.max(first)).min()
}

/// Whether a walker would trade cells with a unit, going from `from` at `tick` to `to` a tick later.
pub(super) fn trades(overlay: &Overlay, from: Cell, to: Cell, tick: u64) -> bool {
    let units = overlay.each_unit().filter(|unit| unit.may_cover(to));
    let mut visits = units.filter_map(|unit| visits_from(unit, tick + 1).next());
    visits.any(|visit| (visit.at, visit.from, visit.came_from) == (from, tick + 1, Some(to)))
}
