//! Pushing a crate.

use super::inventory::Inventory;
use super::rules::Hop;
use super::stepper::Stepper;
use super::topology::Heading;
use crate::level::Cell;

impl Stepper<'_> {
    /// Where the crate on `from` stops when it is pushed; `None` if it cannot move.
    pub(super) fn crate_end(&mut self, inventory: Inventory, from: Cell, heading: Heading) -> Option<Cell> {
        let mut at = from;
        while let Some((next, terrain)) = self.destination(at, inventory, heading.into()) {
            let kind = self.model.rules.kind(terrain);
            let is_portal = matches!(kind.hop, Hop::PortalTo(_) | Hop::PortalPair(_));
            // The crate itself still counts as standing on `from`, which ends a slide round a wrapped map.
            if is_portal
                || kind.needs.is_some()
                || self.model.fixtures.far_ends.contains(&next)
                || self.has_crate(inventory, next)
                || !self.is_open(inventory, next, heading)
            {
                break;
            }
            at = next;
            if kind.deadly || !kind.ice {
                break;
            }
        }
        (at != from).then_some(at)
    }

    pub(super) fn move_crate(&mut self, inventory: Inventory, from: Cell, to: Cell) -> Inventory {
        let [from, index] = [from, to].map(|cell| self.model.grid().index(cell) as u32);
        let sinks = self.kind(inventory, to).deadly;
        let moved = self.inventories.with_crate_moved(inventory, from, (!sinks).then_some(index));
        if sinks { self.inventories.with_tile(self.model, moved, to, '.') } else { moved }
    }
}
