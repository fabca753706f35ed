//! What the contest tools need to know about a problem.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::case::{Case, Mark, Point};

/// The least cost, or none if there is no route.
pub type Answer = Option<u32>;

/// The least side that has room for a path to wind.
pub const WINDING_SIDE: u32 = 11;

/// An input of this many lines can be traced on paper.
pub const SHORT_LINES: usize = 10;

/// The number of one form of a known mistake, which only its problem can interpret.
pub type FlawId = usize;

/// A `side` below is the longer side of a case's size. A generator's result has yet to pass [`admit`](Self::admit).
pub trait Problem: Sync {
    /// The sides that the statement allows.
    fn sides(&self) -> RangeInclusive<u32>;

    /// The case without the marks that the statement forbids, or none if it is still outside the limits.
    fn admit(&self, case: Case) -> Option<Case>;

    /// The case as the judge would give it.
    fn text(&self, case: &Case) -> String;

    /// Inputs that each aim at a slip, the likeliest slips first.
    fn corner_cases(&self) -> Vec<Case>;

    fn random(&self, rng: &mut Rng, side: u32) -> Case;

    /// An admitted input to breed a short one from, and the most marks that its offspring may have.
    fn short(&self, rng: &mut Rng, side: u32) -> Option<(Case, usize)> {
        let mut case = self.admit(self.random(rng, side))?;
        let other_lines = self.text(&case).lines().count() - case.marks.len();
        let most = SHORT_LINES - other_lines;
        // The marks nearest the first corner stay: two problems start there.
        case.marks.sort_by_key(|mark| mark.at[0] + mark.at[1]);
        case.marks.truncate(most);
        rng.shuffle(&mut case.marks);
        Some((self.admit(case)?, most))
    }

    /// A mark at `at` that is likely to matter.
    fn random_mark(&self, rng: &mut Rng, at: Point, side: u32) -> Mark;

    /// How many inputs of this side to draw in search of one with a given shape.
    fn patience(&self, _side: u32) -> u32 {
        500
    }

    /// Built round a winding path, for a side of at least [`WINDING_SIDE`].
    fn long_route(&self, rng: &mut Rng, side: u32) -> Case;

    /// Much work for a search that forgets where it has been.
    fn worst_case(&self, rng: &mut Rng, side: u32) -> Case;

    /// The value that keeps a mark's effect when `width` rows and columns are cut from the board at `from`.
    fn value_after_cut(&self, _at: Point, value: u32, _from: Point, _width: Point) -> u32 {
        value
    }

    /// The model with no mistake. It only steers generators: expected answers come from the engine.
    fn model(&self, case: &Case) -> Answer;

    /// Inputs are made to trip the flaws numbered below this. Those above are further forms of the same mistakes.
    fn aims(&self) -> FlawId;

    /// The flaws that may explain wrong answers to these inputs.
    fn suspects(&self, _wrong: &[&Case]) -> Vec<FlawId> {
        (0..self.aims()).collect()
    }

    /// Ends the sentence "agrees with a solver that ...". Forms of one mistake share their words.
    fn words(&self, flaw: FlawId) -> String;

    /// What a solver with all these flaws prints, unless that is too much work to find out.
    fn output(&self, case: &Case, flaws: &[FlawId]) -> Option<String>;

    /// Whether solvers with these two sets of flaws are known to print different things.
    fn tells_apart(&self, case: &Case, one: &[FlawId], other: &[FlawId]) -> bool {
        self.output(case, one).is_some_and(|one| self.output(case, other).is_some_and(|other| one != other))
    }
}
