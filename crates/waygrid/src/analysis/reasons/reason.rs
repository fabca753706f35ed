//! The reasons, and their wording.

use std::fmt;

use super::plates::Plates;
use crate::analysis::wording::{Place, listed};
use crate::level::Tile;

/// A true reason why there is no route; there may be others. It prints as a sentence in the level's own labels.
/// See [`Solver::why_not`](crate::Solver::why_not).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// Entering any start is fatal: it is a pit, it is hot, or its script kills.
    #[non_exhaustive]
    FatalStart {
        /// The first start.
        start: Place,
    },
    /// No route can end on the goal, because it is a wall or a pit or sends the walker on.
    #[non_exhaustive]
    GoalTile {
        /// The first such goal cell.
        goal: Place,
        /// What it is like.
        tile: Tile,
    },
    /// Walls keep the walker from the goal, whichever other rules are lifted.
    #[non_exhaustive]
    Sealed,
    /// The walker's steps lead to no goal even with no wall and no other rule in the way.
    #[non_exhaustive]
    OutOfStep,
    /// No chain of links, stairs and portals leads from a start's floor to a goal's.
    #[non_exhaustive]
    FloorCutOff,
    /// A key cannot be had. With its doors open it could, and there would be a route.
    #[non_exhaustive]
    KeyBehindOwnDoor {
        /// Its name.
        key: String,
    },
    /// A key cannot be had. If nothing asked for it there would be a route.
    #[non_exhaustive]
    KeyOutOfReach {
        /// Its name.
        key: String,
        /// The first cell that gives it, if any does.
        at: Option<Place>,
    },
    /// The cells that are hot for good by some tick leave no route, and without dangers there is one.
    #[non_exhaustive]
    Destroyed {
        /// That tick: the first, unless a budget cut the search for it short.
        by: u64,
    },
    /// With more charges of an ability there is a route.
    #[non_exhaustive]
    TooFewCharges {
        /// Its name.
        ability: String,
        /// How many more: the fewest, unless a budget cut the search for that short.
        more: u64,
    },
    /// With a later deadline there is a route.
    #[non_exhaustive]
    TooLate {
        /// The goal's deadline.
        by: u64,
        /// One that would do: the first, unless a budget cut the search for it short.
        needed: u64,
    },
    /// With some rules lifted together there is a route.
    #[non_exhaustive]
    Blocked {
        /// Those rules.
        obstacles: Vec<Obstacle>,
        /// The plates, if one of those rules asks only for a crate on each.
        plates: Option<Plates>,
    },
    /// No route exists, and nothing more telling could be proved within the budget.
    #[non_exhaustive]
    Exhausted,
}

/// A rule that can be lifted to see whether it is what stands in the way. It prints as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The goal cells' being walls or pits, or sending the walker on.
    GoalTile,
    /// The goal's `by`.
    Deadline,
    /// The goal's `safe`.
    Safety,
    /// The goal's asking for this key.
    GoalKey(String),
    /// The doors of this key.
    Door(String),
    /// All doors, where there are too many keys to try one by one.
    Doors,
    /// The tiles that take keys away.
    Drops,
    /// The limit on this ability's charges.
    Charges(String),
    /// This ability's cooldown.
    Cooldown(String),
    /// The lack of `wait`.
    NoWaiting,
    /// Hazards, fires and patrols.
    Dangers,
    /// `exits` and `entries`.
    OneWay,
    /// `max_climb` and `max_drop`.
    Heights,
    /// `reverse = false`.
    NoReverse,
    /// `min_run`.
    MinRun,
    /// `max_run`.
    MaxRun,
    /// `corners`.
    Corners,
    /// Springs, ice and conveyors.
    Throws,
    /// Portals.
    Portals,
    /// Deadly tiles.
    Pits,
    /// Walls.
    Walls,
    /// The tiles' `if` that reads like this.
    Condition(String),
    /// The tiles' `deadly` that is this expression.
    DeadlyIf(String),
    /// Every `if` and `deadly` expression on a tile, where there are too many to try one by one.
    Conditions,
    /// The goal's `if`, which reads like this.
    GoalCondition(String),
    /// This variable's `min`.
    Minimum(String),
    /// Tiles that take more than a tick.
    SlowTiles,
    /// `becomes`.
    ChangingTiles,
    /// Crates.
    Crates,
    /// The walker's `size`.
    Size,
    /// Fences.
    Fences,
    /// The chasers.
    Chasers,
    /// That the walkers of a team bar each other.
    Walkers,
    /// The walkers' own [`steps`](crate::Piece::steps).
    WalkerSteps,
    /// One walker's having a goal.
    #[non_exhaustive]
    WalkerGoal {
        /// Its number.
        walker: usize,
        /// Its name, if it has one.
        name: Option<String>,
    },
}

impl Reason {
    /// A fixed word for the variant, such as `sealed` or `too_few_charges`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::FatalStart { .. } => "fatal_start",
            Self::GoalTile { .. } => "goal_tile",
            Self::Sealed => "sealed",
            Self::OutOfStep => "out_of_step",
            Self::FloorCutOff => "floor_cut_off",
            Self::KeyBehindOwnDoor { .. } => "key_behind_own_door",
            Self::KeyOutOfReach { .. } => "key_out_of_reach",
            Self::Destroyed { .. } => "destroyed",
            Self::TooFewCharges { .. } => "too_few_charges",
            Self::TooLate { .. } => "too_late",
            Self::Blocked { .. } => "blocked",
            Self::Exhausted => "exhausted",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FatalStart { start } => write!(f, "the start {start} is fatal at once"),
            Self::GoalTile { goal, tile } => write!(f, "the goal {goal} is {}, so nobody can rest there", noun(tile)),
            Self::Sealed => f.write_str("the goal is sealed off by walls"),
            Self::OutOfStep => f.write_str("these steps cannot reach the goal even on an empty map"),
            Self::FloorCutOff => f.write_str("no stairs, links or portals lead to the goal's floor"),
            Self::KeyBehindOwnDoor { key } => write!(f, "the `{key}` key lies behind its own door"),
            Self::KeyOutOfReach { key, at: Some(at) } => {
                write!(f, "the `{key}` key is needed, but cannot be fetched from {at}")
            }
            Self::KeyOutOfReach { key, at: None } => write!(f, "the `{key}` key is needed, but is nowhere on the map"),
            Self::Destroyed { by } => write!(f, "every way is destroyed by tick {by}"),
            Self::TooFewCharges { ability, more: 1 } => write!(f, "one more charge of `{ability}` would do"),
            Self::TooFewCharges { ability, more } => write!(f, "{more} more charges of `{ability}` would do"),
            Self::TooLate { by, needed } => write!(f, "the goal is due by tick {by}; by tick {needed} would do"),
            Self::Blocked { plates: Some(plates), .. } if let Some(clause) = plates.clause("cannot") => {
                f.write_str(&clause)
            }
            Self::Blocked { obstacles, plates } => {
                let phrases = Vec::from_iter(obstacles.iter().map(|obstacle| phrase(obstacle, plates.as_ref())));
                write!(f, "there would be a route but for {}", listed(&phrases))
            }
            Self::Exhausted => f.write_str("no state that the walker can reach meets the goal"),
        }
    }
}

fn phrase(obstacle: &Obstacle, plates: Option<&Plates>) -> String {
    match (obstacle, plates) {
        (Obstacle::GoalCondition(text), Some(plates)) if text.trim() == plates.name => {
            format!("the goal's need for a crate on every {}", plates.noun())
        }
        (Obstacle::Condition(text), Some(plates)) if text.trim() == plates.name => {
            format!("the gate that needs a crate on every {}", plates.noun())
        }
        _ => obstacle.to_string(),
    }
}

fn noun(tile: &Tile) -> &'static str {
    let nouns = [
        (tile.is_wall(), "a wall"),
        (tile.is_deadly(), "a pit"),
        (tile.portal().is_some(), "a portal"),
        (tile.conveyor().is_some(), "a conveyor"),
        (tile.spring().is_some(), "a spring"),
    ];
    nouns.into_iter().find(|&(fits, _)| fits).map_or("ice", |(_, noun)| noun)
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GoalKey(key) => return write!(f, "the goal's need for the `{key}` key"),
            Self::Door(key) => return write!(f, "the `{key}` door"),
            Self::Charges(ability) => return write!(f, "the limit on charges of `{ability}`"),
            Self::Cooldown(ability) => return write!(f, "the cooldown of `{ability}`"),
            Self::Condition(text) => return write!(f, "the condition `{text}`"),
            Self::DeadlyIf(text) => return write!(f, "the tiles that are deadly if `{text}`"),
            Self::GoalCondition(text) => return write!(f, "the goal's condition `{text}`"),
            Self::Minimum(name) => return write!(f, "`{name}` falling below its minimum"),
            Self::WalkerGoal { name: Some(name), .. } => return write!(f, "the goal of `{name}`"),
            Self::WalkerGoal { walker, .. } => return write!(f, "the goal of walker {walker}"),
            Self::Chasers => "the chasers",
            Self::Walkers => "the walkers being in each other's way",
            Self::WalkerSteps => "the limits on the walkers' steps",
            Self::Conditions => "the conditions on tiles",
            Self::SlowTiles => "the slow tiles",
            Self::ChangingTiles => "the tiles that change",
            Self::Crates => "the crates",
            Self::Size => "the walker's size",
            Self::GoalTile => "the tile under the goal",
            Self::Deadline => "the deadline",
            Self::Safety => "the need to end where it stays safe",
            Self::Doors => "the doors",
            Self::Drops => "the tiles that take keys away",
            Self::NoWaiting => "the ban on waiting",
            Self::Dangers => "the dangers",
            Self::OneWay => "the one-way tiles",
            Self::Fences => "the fences",
            Self::Heights => "the height limits",
            Self::NoReverse => "the ban on reversing",
            Self::MinRun => "`min_run`",
            Self::MaxRun => "`max_run`",
            Self::Corners => "the ban on cutting corners",
            Self::Throws => "the tiles that throw the walker",
            Self::Portals => "the portals",
            Self::Pits => "the pits",
            Self::Walls => "the walls",
        })
    }
}
