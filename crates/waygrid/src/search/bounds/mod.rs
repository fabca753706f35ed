//! Lower bounds on the cost to the goal, each the true cost in an easier level.
//!
//! A search begins with what needs no pass over the map: the [`geometric`] bound, or prepared [`landmarks`]. Once it has
//! taken about as long as that pass would, it starts again with the costs of the [`relaxed`] level, by way of the
//! [`waypoints`] that every route must visit.

mod dijkstra;
mod geometric;
mod landmarks;
mod relaxed;
mod stages;
mod waypoints;

pub(crate) use geometric::{Geometric, Shortcuts};
pub(crate) use landmarks::Landmarks;
pub(crate) use relaxed::Relaxation;
pub(crate) use stages::{Memory, Progress, Staged, in_stages, relaxed_costs};

use crate::level::Cell;
use crate::model::{Feature::*, Features, Inventory, Stepper};
use crate::search::board::Board;
use landmarks::Chosen;
use waypoints::Waypoints;

/// The features that the bounds allow for. A job with any other is searched with none.
const SUPPORTED: Features = Features::MEMORYLESS.and(Features::HEADING).and(Features::CHANGES).with(&[
    Doors,
    Colors,
    Needs,
    Charges,
    Cooldowns,
    Conditions,
    Scripts,
    MoveScript,
    Formulas,
    GoalKeys,
    GoalCondition,
]);

/// No route reaches the goal from here.
pub(crate) const NO_WAY: u64 = u64::MAX;

/// In the board's units. It never overestimates, and need not be consistent.
#[derive(Default)]
pub(crate) enum Bound<'a> {
    #[default]
    None,
    Geometric(Geometric),
    Landmarks(Geometric, Chosen<'a>),
    Relaxed(Geometric, &'a mut Waypoints),
}

impl Bound<'_> {
    pub fn is_informed(&self) -> bool {
        !matches!(self, Self::None)
    }

    /// The same bound, for a search that holds one of its own.
    pub fn lend(&mut self) -> Bound<'_> {
        match self.restarted() {
            Self::None => Bound::None,
            Self::Geometric(geometric) => Bound::Geometric(*geometric),
            Self::Landmarks(geometric, landmarks) => Bound::Landmarks(*geometric, *landmarks),
            Self::Relaxed(geometric, waypoints) => Bound::Relaxed(*geometric, waypoints),
        }
    }

    /// Makes it fit for a stepper that has numbered its inventories anew.
    pub fn restarted(&mut self) -> &mut Self {
        if let Self::Relaxed(_, waypoints) = self {
            waypoints.forget_inventories();
        }
        self
    }

    /// Calls `visit` with each item and its bound, unless there is no way on from it.
    #[inline(always)]
    pub fn for_each<T>(
        &mut self,
        stepper: &Stepper,
        items: &[T],
        position: impl Fn(&T) -> u32,
        inventory: impl Fn(&T) -> Inventory,
        mut visit: impl FnMut(&T, u64),
    ) {
        match self {
            Self::None => items.iter().for_each(|item| visit(item, 0)),
            Self::Geometric(geometric) => match geometric.simple() {
                Some(simple) => items.iter().for_each(|item| visit(item, simple(position(item)))),
                None => items.iter().for_each(|item| visit(item, geometric.at(position(item)))),
            },
            Self::Landmarks(geometric, landmarks) => {
                let bounds =
                    items.iter().map(|item| (item, landmarks.at(position(item)).max(geometric.at(position(item)))));
                bounds.filter(|&(_, bound)| bound != NO_WAY).for_each(|(item, bound)| visit(item, bound));
            }
            Self::Relaxed(geometric, waypoints) => {
                for item in items {
                    let mut bound = waypoints.at(stepper, inventory(item), position(item));
                    if waypoints.is_discounted() {
                        bound = bound.max(geometric.at(position(item)));
                    }
                    if bound != NO_WAY {
                        visit(item, bound);
                    }
                }
            }
        }
    }

    #[inline]
    pub fn at(&mut self, stepper: &Stepper, inventory: Inventory, position: u32) -> u64 {
        let mut found = NO_WAY;
        self.for_each(stepper, &[()], |()| position, |()| inventory, |(), bound| found = bound);
        found
    }

    /// The bound as a cost, which is infinite if there is no way.
    #[inline]
    pub fn cost(&mut self, stepper: &Stepper, board: Option<&Board>, inventory: Inventory, cell: Cell) -> f64 {
        board.map_or(0.0, |board| match self.at(stepper, inventory, board.layout.position(cell)) {
            NO_WAY => f64::INFINITY,
            units => board.units.cost(units),
        })
    }
}
