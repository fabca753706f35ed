//! Ways to a first plan, which take turns: for a crush, for dangers and dead ends, and for one-way lanes.

mod lacam;
mod priorities;
mod staging;

pub(crate) use lacam::{Guide, Lacam};
pub(crate) use priorities::Priorities;
pub(crate) use staging::{Legs, Staging};
