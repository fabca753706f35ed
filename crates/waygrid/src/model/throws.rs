//! Where one throw stops. On a board that stays as it is, the time does not grow with the throw's length.

use super::features::{Feature::*, Features};
use super::inventory::Inventory;
use super::level_model::Model;
use super::rules::Terrain;
use super::stepper::Stepper;
use super::topology::Heading;
use crate::level::Cell;
use crate::tuning::SHORT_THROW;

/// With any of these, a throw is always walked cell by cell.
const IRREGULAR: Features = Features::CHANGES.with(&[Wrapping, WideWalker, Team]);

/// With none of these, a throw goes in a straight line as far as the edge.
const STOPPERS: Features = IRREGULAR.with(&[Walls, Fences, OneWay, Heights, Doors, Conditions, Needs, Hexes]);

impl Stepper<'_> {
    /// Where a throw stops; `None` if it cannot move. `passes` is told wherever the walker may cover a door or `if`.
    #[inline]
    pub(super) fn landing(
        &mut self,
        inventory: Inventory,
        from: Cell,
        heading: Heading,
        length: u32,
        mut passes: impl FnMut(Cell),
    ) -> Option<Cell> {
        let model = self.model;
        let features = if self.task.surcharges.is_some() { model.features | IRREGULAR } else { model.features };
        model.throw_among(features, from, heading, length, |at| {
            let next = self.advance(inventory, at, heading)?;
            if self.kind(inventory, next).is_gate() || model.has(WideWalker) || !self.limbs.is_empty() {
                passes(next);
            }
            Some(next)
        })
    }
}

impl Model {
    /// Where a throw stops; `None` if it cannot move. `advance` gives the cell after one, unless that is barred. It may
    /// not be asked where the way is open to every walker.
    #[inline]
    pub fn throw(
        &self,
        from: Cell,
        heading: Heading,
        length: u32,
        advance: impl FnMut(Cell) -> Option<Cell>,
    ) -> Option<Cell> {
        self.throw_among(self.features, from, heading, length, advance)
    }

    /// The same, skipping only the cells that these features allow it to.
    #[inline]
    fn throw_among(
        &self,
        features: Features,
        from: Cell,
        heading: Heading,
        length: u32,
        mut advance: impl FnMut(Cell) -> Option<Cell>,
    ) -> Option<Cell> {
        if !features.has_any(STOPPERS) {
            let advances = length.min(self.topology.room(from, heading));
            return (advances > 0).then(|| self.topology.advanced(from, heading, advances));
        }
        let (mut at, mut left) = (from, length);
        while left > 0 {
            if SHORT_THROW.is_exceeded_by(left.into()) && !features.has_any(IRREGULAR) {
                let clear = u32::from(self.runway(heading)[self.grid().index(at)]).min(left - 1);
                (at, left) = (self.topology.advanced(at, heading, clear), left - clear);
            }
            let Some(next) = advance(at) else { break };
            (at, left) = (next, left - 1);
            if at == from {
                // Every further lap of a wrapped map is like the first.
                left %= length - left;
            }
        }
        (left < length).then_some(at)
    }

    /// A cell's tile on the first map, as [`passage`](Self::passage) takes it.
    #[inline(always)]
    pub fn first_board(&self) -> impl Fn(Cell) -> Terrain {
        |cell| self.terrain(cell)
    }

    fn runway(&self, heading: Heading) -> &[u16] {
        self.runways[usize::from(heading)].get_or_init(|| {
            let (grid, step) = (self.grid(), self.topology.vector(heading));
            let mut clear = vec![0u16; grid.area()];
            // Each cell is filled in after the one that it leads to.
            let in_order = |side: u32, by: i32| (0..side).map(move |nth| if by > 0 { side - 1 - nth } else { nth });
            for (z, y) in (0..grid.floors()).flat_map(|z| in_order(grid.height(), step.dy).map(move |y| (z, y))) {
                for cell in in_order(grid.width(), step.dx).map(|x| Cell { x, y, z }) {
                    if let Some((next, terrain)) = self.passage(cell, heading, &self.first_board()) {
                        let kind = self.rules.kind(terrain);
                        if kind.needs.is_none() && !kind.is_gate() {
                            clear[grid.index(cell)] = clear[grid.index(next)].saturating_add(1);
                        }
                    }
                }
            }
            clear
        })
    }
}
