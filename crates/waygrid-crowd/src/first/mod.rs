//! Two ways to a first plan, which take turns: one is good in a crush, and the other among dangers and dead ends.

mod lacam;
mod priorities;

pub(crate) use lacam::{Guide, Lacam};
pub(crate) use priorities::Priorities;
