//! Pushing a crate.

use super::features::Feature;
use super::inventory::Inventory;
use super::rules::Hop;
use super::stepper::Stepper;
use super::topology::Heading;
use crate::level::Cell;

impl Stepper<'_> {
    /// Where the crate on `from` stops when it is pushed; `None` if it cannot move.
    pub(super) fn crate_end(&mut self, inventory: Inventory, from: Cell, heading: Heading) -> Option<Cell> {
        let mut at = from;
        // The crate itself still counts as standing on `from`, which ends a slide round a wrapped map.
        while let Some(next) = self.shove(inventory, at, heading) {
            if self.has_chaser(inventory, next) || self.model.has(Feature::Team) && self.is_taken(next) {
                break;
            }
            at = next;
            if self.kind(inventory, at).deadly || !self.kind(inventory, at).ice {
                break;
            }
        }
        (at != from).then_some(at)
    }

    /// The next cell for a crate or a chaser, unless the board or a crate bars it.
    pub fn shove(&mut self, inventory: Inventory, at: Cell, heading: Heading) -> Option<Cell> {
        let is_wall = |cell| self.kind(inventory, cell).wall;
        let (next, terrain) = self.model.passage_of(at, heading, &|cell| self.terrain(inventory, cell), is_wall)?;
        let kind = self.model.rules.kind(terrain);
        let is_barred = matches!(kind.hop, Hop::PortalTo(_) | Hop::PortalPair(_))
            || kind.needs.is_some()
            || self.model.fixtures.far_ends.contains(&next)
            || self.has_crate(inventory, next)
            || !self.lets_in(inventory, next, heading);
        (!is_barred).then_some(next)
    }

    pub(super) fn move_crate(&mut self, inventory: Inventory, from: Cell, to: Cell) -> Inventory {
        let [from, index] = [from, to].map(|cell| self.model.grid().index(cell) as u32);
        let sinks = self.kind(inventory, to).deadly;
        let moved = self.inventories.with_crate_moved(inventory, from, (!sinks).then_some(index));
        if sinks { self.inventories.with_tile(self.model, moved, to, '.') } else { moved }
    }
}
