//! What each walker of a crowd loses to the others: its cost beyond that of its cheapest route alone.

use std::collections::BTreeMap;

use waygrid::{Effort, ErrorKind, Level, Piece, Query, Replay, Solver, Status, Team};

/// A walker with a body or steps of its own needs a copy of the level. So many cells are copied in all.
const MOST_COPIED: u64 = 20_000_000;

pub struct Delays<'a> {
    level: &'a Level,
    /// By profile.
    solvers: BTreeMap<Option<&'a str>, Solver>,
    copied: u64,
}

impl<'a> Delays<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, solvers: BTreeMap::new(), copied: 0 }
    }

    /// `None` if its route is not valid, or the search for it alone passes a limit.
    pub fn of(&mut self, walker: usize, route: &Replay) -> Option<f64> {
        let piece = self.level.crowd()?.walkers.get(walker).filter(|_| route.is_valid())?;
        let (alone, cost) = (self.alone(piece)?, route.cost().as_f64());
        // Sums of fractions differ in their last digits.
        Some(if cost - alone > 1e-9 * cost { cost - alone } else { 0.0 })
    }

    fn alone(&mut self, piece: &'a Piece) -> Option<f64> {
        let (level, profile) = (self.level, piece.profile.as_deref());
        if piece.at.len() > 1 || piece.steps.is_some() {
            self.copied += u64::from(level.width()) * u64::from(level.height()) * u64::from(level.floors());
            if self.copied > MOST_COPIED {
                return None;
            }
            let mut only = piece.clone();
            only.profile = None;
            let level = level.played_with(profile).into_builder().team(Team::at_once([only])).build().ok()?;
            return match level.plan(&Effort::default()) {
                Ok(plan) => plan.cost().filter(|_| plan.status() == Status::Solved).map(f64::from),
                Err(error) => stays(error.kind()),
            };
        }
        let solver = self.solvers.entry(profile).or_insert_with(|| Solver::new(level.played_with(profile)));
        let query =
            piece.goal.iter().fold(Query::default().with_start(piece.at[0]), |query, &it| query.with_target(it));
        solver.cost(&query).map_or_else(|error| stays(error.kind()), |cost| cost.map(f64::from))
    }
}

/// A walker with no goal is refused when it is alone. It would stay where it is.
fn stays(refusal: ErrorKind) -> Option<f64> {
    (refusal == ErrorKind::Invalid).then_some(0.0)
}
