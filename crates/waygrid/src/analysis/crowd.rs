//! What can be said of a crowd's walkers one or two at a time, with no plan.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Reason;
use crate::error::{ErrorKind, Result};
use crate::level::{Cell, Level, Piece, Team};
use crate::query::Query;
use crate::solver::Solver;

/// Puts questions about one walker at a time to a solver for its profile.
struct Alone<'a> {
    level: &'a Level,
    solvers: BTreeMap<Option<&'a str>, Solver>,
}

impl<'a> Alone<'a> {
    /// `None` where the walker has nothing to reach, or has a body or `steps` among rules that only a crowd may have.
    fn ask<T>(&mut self, piece: &'a Piece, question: impl Fn(&Solver, &Query) -> Result<T>) -> Result<Option<T>> {
        let (level, profile) = (self.level, piece.profile.as_deref());
        let solver = self.solvers.entry(profile).or_insert_with(|| Solver::new(level.played_with(profile)));
        let answer = if piece.at.len() == 1 && piece.steps.is_none() {
            let query = Query { starts: piece.at.clone(), targets: piece.goal.clone(), ..Query::default() };
            question(solver, &query)
        } else {
            let mut piece = piece.clone();
            (piece.name, piece.profile) = (None, None);
            let level = solver.level().clone().into_builder().team(Team::in_turn([piece])).build();
            level.and_then(|level| question(&Solver::new(level), &Query::default()))
        };
        answer.map(Some).or_else(|error| if error.kind() == ErrorKind::Invalid { Ok(None) } else { Err(error) })
    }
}

impl Level {
    /// The walkers of a [crowd](Self::crowd) that are found to have no route even with all others gone. It passes over a walker
    /// with no goal, and one with a body or `steps` on a level with a rule that a team cannot have.
    ///
    /// ```
    /// use waygrid::{Level, Piece, Team};
    ///
    /// let walkers = [Piece::at([(0, 0)]).with_goal([(1, 0)]), Piece::at([(3, 0)]).with_goal([(0, 0)])];
    /// let level = Level::from_map("..#.").team(Team::at_once(walkers)).build()?;
    /// assert_eq!(level.stranded_walkers()?, [1]);
    /// assert!(level.why_not_alone(0)?.is_none() && level.why_not_alone(1)?.is_some());
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// A search reached a limit.
    pub fn stranded_walkers(&self) -> Result<Vec<usize>> {
        let (mut alone, mut stranded) = (Alone { level: self, solvers: BTreeMap::new() }, Vec::new());
        for (walker, piece) in self.crowd().into_iter().flat_map(|crowd| &crowd.walkers).enumerate() {
            stranded.extend((alone.ask(piece, Solver::cost)? == Some(None)).then_some(walker));
        }
        Ok(stranded)
    }

    /// Why one of the [stranded walkers](Self::stranded_walkers) has no route; `None` for any other.
    ///
    /// # Errors
    /// A search reached a limit.
    pub fn why_not_alone(&self, walker: usize) -> Result<Option<Reason>> {
        let Some(piece) = self.crowd().and_then(|crowd| crowd.walkers.get(walker)) else { return Ok(None) };
        Ok(Alone { level: self, solvers: BTreeMap::new() }.ask(piece, Solver::why_not)?.flatten())
    }

    /// Pairs of a [crowd](Self::crowd)'s walkers that must both stay on one cell for ever, with that cell. Any such pair rules
    /// out a plan.
    pub fn shared_goals(&self) -> Vec<([usize; 2], Cell)> {
        let crowd = self.crowd().filter(|crowd| !crowd.leave && self.goal().within == 0);
        let mut owners = FxHashMap::default();
        let clash = |(walker, piece): (usize, &Piece)| {
            let goals = if piece.goal.is_empty() { &self.parts().played_by(piece).goal.at } else { &piece.goal };
            let &[goal] = &goals[..] else { return None };
            let owner = *owners.entry(goal).or_insert(walker);
            (owner != walker).then_some(([owner, walker], goal))
        };
        crowd.into_iter().flat_map(|crowd| &crowd.walkers).enumerate().filter_map(clash).collect()
    }
}
