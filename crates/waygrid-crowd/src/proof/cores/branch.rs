//! Chooses a collision, and rules it out.

use super::Search;
use crate::proof::clauses::{Conflict, Literal, Solver};
use crate::proof::lemmas::Claim;
use crate::proof::occupancy::Collision;

/// How much a collision with a parked walker is preferred. It often forces a long delay.
const TARGET_WEIGHT: f64 = 4.0;
/// Two walkers are split so many times before mutex propagation is tried, and at most so many between tries.
const FIRST_PAUSE: u32 = 2;
const LONGEST_PAUSE: u32 = 8;
/// The vertices that a diagram may have, for each collision of its pair and at most.
const DIAGRAM_STEP: usize = 1000;
const LARGEST_DIAGRAM: usize = 30_000;

/// What is known of two walkers that have collided.
#[derive(Default)]
pub(super) struct Pair {
    collisions: u32,
    /// How often mutex propagation has lately proved nothing.
    misses: u32,
    /// The count of collisions until which it therefore rests.
    rest: u32,
    /// The clauses that it has proved.
    lemmas: Vec<Vec<Literal>>,
}

impl Pair {
    /// If a lemma needs one of the two to pay more than its lower bound, the smaller rise.
    fn due_rise(&self, solver: &Solver) -> Option<Literal> {
        let is_rise = |it: &Literal| it.lower_bound().is_some() && !solver.holds(*it);
        let is_due = |lemma: &&Vec<Literal>| lemma.iter().all(|it| is_rise(it) || solver.holds(!*it));
        let rises = self.lemmas.iter().find(is_due)?.iter().copied().filter(|&it| !solver.holds(!it));
        rises.min_by_key(|it| it.lower_bound().map(|bound| bound - solver.lower(it.variable())))
    }
}

impl Search<'_> {
    /// The collision between the most active walkers, or else the one that would make the smallest core.
    pub(super) fn next_collision(&self) -> Option<Collision> {
        self.context.charge(self.collisions.len() / 4);
        let score = |&collision: &Collision| {
            let [one, other] = collision.map(|it| &self.walkers[it.0]);
            let size = one.root.1 + if one.root == other.root { 0 } else { other.root.1 };
            let weight = if self.occupancy.around_target(collision).is_some() { TARGET_WEIGHT } else { 1.0 };
            (weight * (one.activity + other.activity + 1e-9 / size as f64), collision)
        };
        self.collisions.iter().rev().map(score).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    /// Rules out a collision, by a lemma about its walkers or by a decision.
    pub(super) async fn branch(&mut self, collision: Collision) -> Result<(), Conflict> {
        let walkers = collision.map(|it| it.0);
        let key = [walkers[0].min(walkers[1]), walkers[0].max(walkers[1])];
        let (target, pair) = (self.occupancy.around_target(collision), self.pairs.entry(key).or_default());
        self.context.charge(4 + pair.lemmas.len() / 2);
        if let Some(rise) = pair.due_rise(&self.solver) {
            self.solver.begin_level();
            self.solver.decide(rise);
            return Ok(());
        }
        pair.collisions += u32::from(target.is_none());
        if target.is_none() && pair.collisions > FIRST_PAUSE + pair.rest {
            let limit = LARGEST_DIAGRAM.min(DIAGRAM_STEP.saturating_mul(pair.collisions as usize));
            let claims = walkers.map(|walker| Claim {
                walker,
                constraints: self.constraints(walker),
                cost: self.budget(walker)[0],
            });
            let mosts = walkers.map(|walker| self.budget(walker)[1]);
            let claims = self.pair_search.refute(self.context, claims, mosts, limit).await;
            let lemma = claims.map(|it| self.clause(&it));
            let pair = self.pairs.entry(key).or_default();
            if let Some(lemma) = lemma {
                pair.misses /= 2;
                walkers.iter().for_each(|&it| self.walkers[it].activity += self.bump);
                return self.solver.add(pair.lemmas.push_mut(lemma));
            }
            pair.misses += 1;
            pair.rest = pair.collisions + pair.misses.min(LONGEST_PAUSE);
        }
        self.split(target.unwrap_or(collision))
    }

    /// Both paths fit, so neither constraint holds; and so if their clause is known, neither is false.
    fn split(&mut self, collision: Collision) -> Result<(), Conflict> {
        let clause = collision.map(|(walker, constraint)| self.keeps(walker, constraint));
        let [one, other] = clause.map(Literal::variable);
        if self.splits.insert([one.min(other), one.max(other)]) {
            self.solver.add(&clause)?;
        }
        if !clause.iter().any(|&it| self.solver.holds(it)) {
            // The first walker has just failed to avoid the second, so the second gives way.
            self.solver.begin_level();
            self.solver.decide(clause[1]);
        }
        Ok(())
    }
}
