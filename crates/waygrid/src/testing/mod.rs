//! Random levels and queries for property tests and fuzzing, with shrinking.

mod case;
#[cfg(test)]
mod coverage;
mod crowds;
mod dangers;
#[cfg(all(test, feature = "formats"))]
pub(crate) mod data;
mod dice;
mod driver;
mod expressions;
mod generate;
mod pieces;
mod recipe;
mod shapes;
mod shrink;
mod skips;
#[cfg(all(test, feature = "formats"))]
mod statements;
mod terrain;
#[cfg(test)]
mod tests;
mod user_rules;

pub use case::Case;
pub use dice::Dice;
pub use driver::{for_each_case, for_each_case_with_no_team, for_each_crowd, for_each_throng, seeds};
pub use shrink::shrink;
pub use skips::{unless_refused, within_limits};
