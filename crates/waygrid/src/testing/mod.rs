//! Random levels and queries for property tests and fuzzing, with shrinking.

mod case;
#[cfg(test)]
mod coverage;
mod dangers;
#[cfg(all(test, feature = "formats"))]
pub(crate) mod data;
mod dice;
mod driver;
mod expressions;
mod generate;
mod recipe;
mod shapes;
mod shrink;
#[cfg(all(test, feature = "formats"))]
mod statements;
mod terrain;
#[cfg(test)]
mod tests;
mod user_rules;

pub use case::Case;
pub use dice::Dice;
pub use driver::{for_each_case, for_each_case_in, seeds};
pub use shrink::shrink;

/// Which rules random levels are drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// No variables, changing tiles, crates or other shapes.
    BuiltInRules,
    EveryRule,
}

/// The scope of [`for_each_case`], [`Case::seeded`] and the solver's data test.
pub const ENGINE_SCOPE: Scope = Scope::BuiltInRules;
