//! Which steps cross a fence. Fences are those of the map as first drawn, so they are no part of a tile's kind.

use super::features::Feature;
use super::level_model::Model;
use super::topology::Heading;
use crate::level::Cell;

/// Whether fences bar going along a compass heading. `own` has a bit for each side of the cell that is fenced, and
/// `beside` gives those of the next cell along a heading.
#[inline(always)]
fn is_barred(heading: Heading, corners: Option<u8>, own: u8, beside: impl Fn(Heading) -> u8) -> bool {
    let crosses = |left: u8, entered: u8, way: Heading| (left | entered.rotate_left(4)) & 1 << way != 0;
    let far = beside(heading);
    let Some(corners) = corners else { return crosses(own, far, heading) };
    let round = |first, second| crosses(own, beside(first), first) | crosses(beside(first), far, second);
    let (before, after) = (heading - 1, (heading + 1) % 8);
    u8::from(round(before, after)) + u8::from(round(after, before)) > corners.min(1)
}

impl Model {
    /// Whether fences bar going from a cell along a heading.
    #[inline(always)]
    pub fn is_fenced(&self, from: Cell, heading: Heading) -> bool {
        self.has(Feature::Fences) && self.crosses_fence(from, heading)
    }

    #[inline(never)]
    fn crosses_fence(&self, from: Cell, heading: Heading) -> bool {
        let fences = |cell| self.grid().rules(cell).fences().0;
        let beside = |way| self.topology.neighbour(from, way).map_or(0, fences);
        is_barred(heading, self.corners_along(heading), fences(from), beside)
    }

    /// The level's `corners`, if a heading leads through a corner and not across a side.
    fn corners_along(&self, heading: Heading) -> Option<u8> {
        (self.topology.shape.hex.is_none() && heading % 2 == 1).then_some(self.level.moves().corners)
    }
}
