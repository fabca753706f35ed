//! Which steps cross a fence. Fences are those of the map as first drawn, so they are no part of a tile's kind.

use super::features::Feature;
use super::level_model::Model;
use super::topology::Heading;
use crate::level::Cell;

/// Whether fences bar going along a compass heading, given a bit for each fenced side of four cells: the one left, the
/// one entered, and the two beside a diagonal, in clockwise order. `corners` is from [`Model::corners_along`].
#[inline(always)]
pub(crate) fn fences_bar(heading: Heading, corners: Option<u8>, [own, far, one, other]: [u8; 4]) -> bool {
    let crosses = |left: u8, entered: u8, way: Heading| (left & 1 << way) | (entered & 1 << (way ^ 4)) != 0;
    let Some(corners) = corners else { return crosses(own, far, heading) };
    let round = |by: u8, first, second| u8::from(crosses(own, by, first) | crosses(by, far, second));
    let (before, after) = (heading - 1, (heading + 1) % 8);
    round(one, before, after) + round(other, after, before) > corners.min(1)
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
        let beside = |eighths| self.topology.neighbour(from, (heading + eighths) % 8).map_or(0, fences);
        let corners = self.corners_along(heading);
        let [one, other] = if corners.is_some() { [beside(7), beside(1)] } else { [0; 2] };
        fences_bar(heading, corners, [fences(from), beside(0), one, other])
    }

    /// The level's `corners`, if a heading leads through a corner and not across a side.
    pub fn corners_along(&self, heading: Heading) -> Option<u8> {
        (self.topology.shape.hex.is_none() && heading % 2 == 1).then_some(self.level.moves().corners)
    }
}
