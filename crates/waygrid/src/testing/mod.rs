//! Random levels and queries for property tests and fuzzing, with shrinking.

mod case;
mod dangers;
#[cfg(all(test, feature = "formats"))]
pub(crate) mod data;
mod dice;
mod driver;
mod generate;
mod recipe;
mod shrink;
#[cfg(all(test, feature = "formats"))]
mod statements;
mod terrain;
#[cfg(test)]
mod tests;

pub use case::Case;
pub use dice::Dice;
pub use driver::{for_each_case, seeds};
pub use shrink::shrink;
