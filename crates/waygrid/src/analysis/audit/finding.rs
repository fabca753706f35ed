//! What an audit notices.

use std::fmt;

use crate::analysis::wording::Place;
use crate::level::Step;

/// Something in a level that its designer may not have meant. It prints as a sentence in the level's own labels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    /// The player never picks up the key on a cell.
    #[non_exhaustive]
    UnreachedKey {
        /// Its name.
        key: String,
        /// The cell.
        at: Place,
    },
    /// The player never passes a door.
    #[non_exhaustive]
    UnreachedDoor {
        /// The name of its key.
        key: String,
        /// The cell.
        at: Place,
    },
    /// The player enters none of these cells, which adjoin each other and are neither walls nor pits.
    #[non_exhaustive]
    UnreachedRegion {
        /// The first, row by row.
        at: Place,
        /// How many there are.
        cells: u64,
    },
    /// Several regions on or beside ice, into which no slide leads.
    #[non_exhaustive]
    UncrossedRegions {
        /// The first cell of the first, row by row.
        at: Place,
        /// How many regions there are.
        regions: u64,
        /// Their cells together.
        cells: u64,
    },
    /// Some cheapest route does without a mechanic.
    #[non_exhaustive]
    Skippable {
        /// Which one.
        mechanic: Mechanic,
    },
    /// A step that the player can try sets off hops that go round for ever, so it is not allowed.
    #[non_exhaustive]
    EndlessThrow {
        /// Where the player stands.
        from: Place,
        /// The step.
        step: Step,
    },
}

/// Something that a level offers and a route may use. It prints as a noun phrase.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Mechanic {
    /// Passing a door of this key, or being stopped by one.
    Door(String),
    /// Stepping into a tile that needs this ability.
    Ability(String),
    /// Being thrown by a spring.
    Springs,
    /// Sliding on ice.
    Ice,
    /// Being carried by a conveyor.
    Conveyors,
    /// Jumping through a portal.
    Portals,
    /// Waiting, where dangers pass, abilities cool down or every move runs a script.
    Waiting,
    /// Passing a tile with this `if`.
    Condition(String),
    /// Taking a link or stairs.
    Links,
    /// Pushing a crate.
    Pushing,
}

impl Finding {
    /// A fixed word for the variant, such as `unreached_key` or `skippable`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::UnreachedKey { .. } => "unreached_key",
            Self::UnreachedDoor { .. } => "unreached_door",
            Self::UnreachedRegion { .. } => "unreached_region",
            Self::UncrossedRegions { .. } => "uncrossed_regions",
            Self::Skippable { .. } => "skippable",
            Self::EndlessThrow { .. } => "endless_throw",
        }
    }

    /// The cell that it is about, if it is about one.
    pub fn place(&self) -> Option<Place> {
        match *self {
            Self::UnreachedKey { at, .. }
            | Self::UnreachedDoor { at, .. }
            | Self::UnreachedRegion { at, .. }
            | Self::UncrossedRegions { at, .. } => Some(at),
            Self::EndlessThrow { from, .. } => Some(from),
            Self::Skippable { .. } => None,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnreachedKey { key, at } => write!(f, "the `{key}` key at {at} is never reached"),
            Self::UnreachedDoor { key, at } => write!(f, "the `{key}` door at {at} is never passed"),
            Self::UnreachedRegion { at, cells: 1 } => write!(f, "the cell {at} is never reached"),
            Self::UnreachedRegion { at, cells } => write!(f, "a region of {cells} cells at {at} is never reached"),
            Self::UncrossedRegions { at, regions, cells } => {
                write!(f, "no slide leads into {regions} regions of {cells} cells in all, the first at {at}")
            }
            Self::Skippable { mechanic } => write!(f, "par can be made without {mechanic}"),
            Self::EndlessThrow { from, step } => {
                write!(f, "stepping {step} from {from} sets off a throw that never ends")
            }
        }
    }
}

impl fmt::Display for Mechanic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Door(key) => return write!(f, "the `{key}` door"),
            Self::Ability(name) => return write!(f, "the ability `{name}`"),
            Self::Condition(text) => return write!(f, "passing a tile with the condition `{text}`"),
            Self::Links => "links or stairs",
            Self::Pushing => "pushing a crate",
            Self::Springs => "springs",
            Self::Ice => "ice",
            Self::Conveyors => "conveyors",
            Self::Portals => "portals",
            Self::Waiting => "waiting",
        })
    }
}
