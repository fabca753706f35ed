//! The plain values that a replay is told in.

use std::fmt;

use super::snapshot::Change;
use crate::level::{Cell, Step};
use crate::route::Cost;

/// What one walker did in an action: its step or link, and the hops that followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stride<'a> {
    /// Its number in the [team](crate::Team); 0 for a walker alone.
    pub walker: usize,
    /// The step that it took, after any mirroring. It has its length, and names no walker.
    pub step: Step,
    /// Where its own cell was.
    pub from: Cell,
    /// The cell stepped into, before any hop.
    pub entered: Cell,
    /// The throws and portal jumps that followed.
    pub hops: &'a [Hop],
    /// Where it comes to rest.
    pub to: Cell,
}

/// How a chaser ended a route. See [`Replay::capture`](crate::Replay::capture).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Its place in [`Level::chasers`](crate::Level::chasers).
    pub chaser: usize,
    /// The number of the walker that was caught; 0 for a walker alone.
    pub walker: usize,
    /// Where they met.
    pub cell: Cell,
    /// The walker's own cell then. It differs from `cell` only for a body of several cells.
    pub at: Cell,
    /// What the fatal action had changed by then, the chasers' moves included.
    pub changes: Vec<Change>,
}

/// One whole throw, or one portal jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hop {
    /// What moved the walker.
    pub kind: HopKind,
    /// The cell that did it.
    pub from: Cell,
    /// Where the walker lands.
    pub to: Cell,
    /// The tick at which it lands.
    pub tick: u64,
    /// The direction of a throw; `None` for a portal jump.
    pub step: Option<Step>,
    /// How many times a throw advanced by `step`; 0 for a portal jump.
    pub cells: u32,
}

/// The kind of tile that caused a [`Hop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum HopKind {
    Spring,
    Ice,
    Conveyor,
    Portal,
}

/// The name that level files use.
impl fmt::Display for HopKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Spring => "spring",
            Self::Ice => "ice",
            Self::Conveyor => "conveyor",
            Self::Portal => "portal",
        })
    }
}

/// What the price of an action is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prices {
    /// The tile stepped into, with the diagonal factor; or the link.
    pub tile: Cost,
    /// Turning.
    pub turn: Cost,
    /// Changing colour.
    pub color_change: Cost,
    /// Using an ability.
    pub ability: Cost,
    /// The tiles that timed hops landed on.
    pub hops: Cost,
    /// Waiting, for all its ticks.
    pub wait: Cost,
    /// Pushing a crate.
    pub push: Cost,
}

impl Prices {
    /// The sum of the parts.
    pub fn total(&self) -> Cost {
        Cost(self.parts().iter().sum())
    }

    pub(super) fn parts(&self) -> [f64; 7] {
        [self.tile, self.turn, self.color_change, self.ability, self.hops, self.wait, self.push].map(Cost::as_f64)
    }
}

/// What the rules make of a route. It displays as the reason, with cells named in the level's [`Frame`](crate::Frame).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every action is legal, and the goal holds at the end.
    Valid,
    /// The route does not begin on one of the starts, or entering its start is fatal.
    #[non_exhaustive]
    BadStart {
        /// Why, in words.
        reason: String,
    },
    /// An action is not allowed. The replay stops before it, or before the fatal tick of a wait.
    #[non_exhaustive]
    Illegal {
        /// Which action, from 0. Waits in a row are one action.
        index: usize,
        /// The legal moves before it, each tick of a wait being one.
        moves: u64,
        /// What the walker tried to do.
        step: Step,
        /// Where the walker stood.
        cell: Cell,
        /// Why, in words.
        reason: String,
    },
    /// Every action is legal, but the goal does not hold at the end.
    #[non_exhaustive]
    Unfinished {
        /// The part of the goal that fails, in words.
        reason: String,
    },
    /// Every action is legal, but neither the level nor the query has a goal.
    NoGoal,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Valid => "the route is valid",
            Self::NoGoal => "every move is legal, but there is no goal to reach",
            Self::BadStart { reason } | Self::Illegal { reason, .. } | Self::Unfinished { reason } => reason,
        })
    }
}
