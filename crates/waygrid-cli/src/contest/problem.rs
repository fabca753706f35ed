//! What the contest tools need to know about a problem.

use std::ops::RangeInclusive;

use fastrand::Rng;
use waygrid::Format;

use super::case::{Case, Point};

/// The least cost, or none if there is no route.
pub type Answer = Option<u32>;

/// The least side that has room for a path to wind.
pub const WINDING_SIDE: u32 = 11;

/// A model of a wrong solver. Forms of one mistake share their words.
pub struct Mistake {
    /// Ends the sentence "agrees with a solver that ...".
    pub words: &'static str,
    pub solve: fn(&Case) -> Answer,
}

/// A `side` below is the longer side of a case's size. A generator's result has yet to pass [`admit`](Self::admit).
pub trait Problem: Sync {
    fn format(&self) -> Format;

    /// The sides that the statement allows.
    fn sides(&self) -> RangeInclusive<u32>;

    /// The most marks that the statement allows.
    fn most_marks(&self) -> usize;

    /// The case without the marks that the statement forbids, or none if it is still outside the limits.
    fn admit(&self, case: Case) -> Option<Case>;

    /// The case as the judge would give it.
    fn text(&self, case: &Case) -> String;

    /// Inputs that each aim at a slip, the likeliest slips first.
    fn corner_cases(&self) -> Vec<Case>;

    fn random(&self, rng: &mut Rng, side: u32) -> Case;

    /// A value for a mark at `at` that is likely to matter.
    fn random_value(&self, rng: &mut Rng, at: Point, side: u32) -> u32;

    /// Built round a winding path, for a side of at least [`WINDING_SIDE`].
    fn long_route(&self, rng: &mut Rng, side: u32) -> Case;

    /// Much work for a search that forgets where it has been.
    fn worst_case(&self, rng: &mut Rng, side: u32) -> Case;

    /// The value that keeps a mark's effect when `width` rows and columns are cut from the board at `from`.
    fn value_after_cut(&self, at: Point, value: u32, from: Point, width: Point) -> u32;

    /// The model with no mistake. It only steers generators: expected answers come from the engine.
    fn model(&self, case: &Case) -> Answer;

    fn mistakes(&self) -> &'static [Mistake];
}
