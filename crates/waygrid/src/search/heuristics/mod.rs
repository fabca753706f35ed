//! A*'s heuristics: lower bounds on the cost to the goal, each the true cost in an easier level.
//!
//! A* starts with one that needs no pass over the map: the straight-line heuristic of [`geometric`], or prepared
//! [`landmarks`]. If it runs long, it restarts with a better one: the exact distances on the map with its rules
//! [removed](crate::search::cells::Relaxation), by way of the [`waypoints`] that every route must visit.

mod geometric;
mod goal_heuristic;
mod landmarks;

mod required;
mod spanning_tree;
mod stages;
mod walkers;
mod waypoints;

pub(crate) use geometric::{Geometric, Shortcuts};
pub(crate) use goal_heuristic::GoalHeuristic;
pub(crate) use landmarks::{Chosen, Landmarks};
pub(crate) use stages::{Memory, Progress, Staged, in_stages, relaxed_costs};
pub(crate) use walkers::WalkerCosts;

use crate::level::Cell;
use crate::model::{Feature::*, Features, Inventory, Stepper};
use crate::search::board::Board;
use crate::search::bucket_queue::{BucketQueue, DROPPED};
use waypoints::Waypoints;

/// The features that the heuristics allow for. A job with any other is searched with none.
///
/// A fence bars a step and stops a slide, as the relaxed level knows. A mean of two costs is no less than the mean of
/// their bounds. A start is paid for before any heuristic is asked. A chaser only kills, or stops a crate.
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
    Surcharges,
    CostLayer,
    Units,
    Buttons,
    CrateKinds,
    Chasers,
]);

/// No route reaches the goal from here.
pub(crate) const NO_WAY: u64 = DROPPED;

/// In the board's units. It never overestimates, and need not be consistent.
#[derive(Default)]
pub(crate) enum Heuristic<'a> {
    #[default]
    None,
    Geometric(Geometric),
    Landmarks(Geometric, Chosen<'a>),
    Relaxed(&'a mut Waypoints),
    /// A multiple of the first two, and so no true bound. It is for a query with slack.
    Weighted(Geometric, Option<Chosen<'a>>, f64),
}

impl Heuristic<'_> {
    pub fn is_informed(&self) -> bool {
        !matches!(self, Self::None)
    }

    /// The same heuristic, for a search that holds one of its own.
    pub fn lend(&mut self) -> Heuristic<'_> {
        match self.restarted() {
            Self::None => Heuristic::None,
            Self::Geometric(geometric) => Heuristic::Geometric(*geometric),
            Self::Landmarks(geometric, landmarks) => Heuristic::Landmarks(*geometric, *landmarks),
            Self::Relaxed(waypoints) => Heuristic::Relaxed(waypoints),
            Self::Weighted(geometric, landmarks, weight) => Heuristic::Weighted(*geometric, *landmarks, *weight),
        }
    }

    /// Makes it fit for a stepper that has numbered its inventories anew.
    pub fn restarted(&mut self) -> &mut Self {
        if let Self::Relaxed(waypoints) = self {
            waypoints.forget_inventories();
        }
        self
    }

    /// Queues each item by its cost plus its heuristic, unless there is no way on from it. `read` gives an item's cost and
    /// position.
    #[inline(always)]
    pub fn enqueue<T: Copy + Ord + Default>(
        &mut self,
        stepper: &Stepper,
        open: &mut BucketQueue<T>,
        items: &[T],
        read: impl Fn(&T) -> (u64, u32),
        inventory: impl Fn(&T) -> Inventory,
    ) {
        match self {
            Self::None => open.extend(items, |item| read(item).0),
            Self::Geometric(geometric) if let Some(heuristic) = geometric.simple() => open.extend(
                items,
                #[inline(always)]
                |item| read(item).0 + heuristic(read(item).1),
            ),
            Self::Relaxed(waypoints) if let Some(heuristic) = waypoints.simple() => open.extend(
                items,
                #[inline(always)]
                |item| read(item).0.saturating_add(heuristic(read(item).1)),
            ),
            Self::Weighted(..) => {
                for item in items {
                    let key = read(item).0.saturating_add(self.at(stepper, inventory(item), read(item).1));
                    if key != NO_WAY {
                        open.rewind(key);
                        open.push(key, *item);
                    }
                }
            }
            _ => open.extend(
                items,
                #[inline(always)]
                |item| read(item).0.saturating_add(self.at(stepper, inventory(item), read(item).1)),
            ),
        }
    }

    #[inline(always)]
    pub fn at(&mut self, stepper: &Stepper, inventory: Inventory, position: u32) -> u64 {
        match self {
            Self::None => 0,
            Self::Geometric(geometric) => geometric.at(position),
            Self::Landmarks(geometric, landmarks) => landmarks.at(position).max(geometric.at(position)),
            Self::Relaxed(waypoints) => waypoints.at(stepper, inventory, position),
            Self::Weighted(geometric, landmarks, weight) => {
                match landmarks.as_ref().map_or(0, |it| it.at(position)).max(geometric.at(position)) {
                    NO_WAY => NO_WAY,
                    units => ((units as f64 * *weight) as u64).min(1 << 61),
                }
            }
        }
    }

    /// The heuristic as a cost, which is infinite if there is no way.
    #[inline]
    pub fn cost(&mut self, stepper: &Stepper, board: Option<&Board>, inventory: Inventory, cell: Cell) -> f64 {
        board.map_or(0.0, |board| match self.at(stepper, inventory, board.layout.position(cell)) {
            NO_WAY => f64::INFINITY,
            units => board.units.cost(units),
        })
    }
}

/// `max` and `min` with no branch, for values that follow no pattern.
#[inline(always)]
fn greater(one: i64, other: i64) -> i64 {
    std::hint::select_unpredictable(one > other, one, other)
}

#[inline(always)]
fn lesser(one: i64, other: i64) -> i64 {
    std::hint::select_unpredictable(one < other, one, other)
}
