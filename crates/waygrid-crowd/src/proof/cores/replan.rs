//! Keeps each walker on a path that fits what the solver now holds.

use super::{Meaning, Search};
use crate::graph::{Cost, Node, UNREACHABLE};
use crate::problem::Path;
use crate::proof::clauses::Conflict;
use crate::proof::context::TooLarge;
use crate::proof::lemmas::{self, Claim};
use crate::proof::lone::Request;

/// The earlier paths that a walker keeps, and the most collisions with which one is better than a search.
const SPARES: usize = 8;
const SPARE_COLLISIONS: usize = 2;
/// In steps.
const LONG_DELAY: Cost = 6;
const RAISING_WORK: usize = 500;

impl Search<'_> {
    pub(super) fn place(&mut self, walker: usize, (cost, path): (Cost, Path)) {
        self.occupancy.collisions(walker, &path, |collision| self.collisions.push(collision));
        self.occupancy.insert(walker, path);
        self.walkers[walker].cost = cost;
    }

    fn lift(&mut self, walker: usize) -> (Cost, Path) {
        self.context.charge(4 + self.collisions.len() / 16);
        self.collisions.retain(|[one, other]| one.0 != walker && other.0 != walker);
        (self.walkers[walker].cost, self.occupancy.remove(walker))
    }

    /// Whether a path keeps a walker's constraints, and costs no more than its lower bound.
    fn fits(&self, walker: usize, cost: Cost, path: &[Node]) -> bool {
        let constraints = &self.walkers[walker].constraints;
        self.context.charge(1 + constraints.len() / 8);
        cost <= self.budget(walker)[0] && constraints.iter().rev().all(|it| it.1.allows(self.context, walker, path))
    }

    /// The most active walker whose path does not fit.
    pub(super) fn next_stale(&mut self) -> Option<usize> {
        self.context.charge((self.solver.changed.len() + self.stale.len()) / 4);
        while let Some(variable) = self.solver.changed.pop() {
            let walker = match self.meanings[variable as usize] {
                Meaning::Delay => variable as usize,
                Meaning::Keeps(walker, constraint) => {
                    let constraints = &mut self.walkers[walker].constraints;
                    self.context.charge(constraints.len() / 32);
                    constraints.retain(|it| it.0 != variable);
                    constraints.extend((self.solver.lower(variable) > 0).then_some((variable, constraint)));
                    walker
                }
                Meaning::Sum => continue,
            };
            if !std::mem::replace(&mut self.walkers[walker].is_stale, true) {
                self.stale.push(walker);
            }
        }
        self.stale.sort_by(|&a, &b| self.walkers[a].activity.total_cmp(&self.walkers[b].activity));
        while let Some(&walker) = self.stale.last() {
            if !self.fits(walker, self.walkers[walker].cost, &self.occupancy.paths[walker]) {
                return Some(walker);
            }
            self.walkers[walker].is_stale = false;
            self.stale.pop();
        }
        None
    }

    fn take_spare(&mut self, walker: usize) -> Option<(Cost, Path)> {
        let (mut fewest, mut best) = (SPARE_COLLISIONS + 1, None);
        for (index, (cost, path)) in self.walkers[walker].spares.iter().enumerate().rev() {
            if fewest > 0 && self.fits(walker, *cost, path) {
                let mut count = 0;
                self.occupancy.collisions(walker, path, |_| count += 1);
                if count < fewest {
                    (fewest, best) = (count, Some(index));
                }
            }
        }
        Some(self.walkers[walker].spares.remove(best?))
    }

    fn replace(&mut self, walker: usize, old: (Cost, Path), new: (Cost, Path)) {
        let spares = &mut self.walkers[walker].spares;
        if spares.len() == SPARES {
            spares.remove(0);
        }
        spares.push(old);
        self.place(walker, new);
    }

    /// Gives a walker a new path, and learns why if that must cost more than its lower bound.
    pub(super) async fn replan(&mut self, walker: usize) -> Result<Result<(), Conflict>, TooLarge> {
        let old = self.lift(walker);
        if let Some(spare) = self.take_spare(walker) {
            self.replace(walker, old, spare);
            return Ok(Ok(()));
        }
        let ([enough, most], constraints) = (self.budget(walker), self.constraints(walker));
        let request = Request { walker, constraints: &constraints, enough, most, avoid: Some(&self.occupancy) };
        let found = self.lone.find(request).await?;
        match found.path {
            Some(path) => self.replace(walker, old, (found.cost, path)),
            None => self.place(walker, old),
        }
        if found.cost <= enough {
            return Ok(Ok(()));
        }
        let claim = Claim { walker, constraints, cost: found.cost };
        let mut claim = lemmas::shorten(&mut self.lone, claim, most.min(found.cost - 1)).await?;
        // Each cost on the way to the true one would take a core. With unequal prices, or after a long delay, they are many.
        let is_long = |price| claim.cost - self.walkers[walker].lone_cost > LONG_DELAY * price;
        if found.cost > most && self.context.trips[walker].graph.uniform_price().is_none_or(is_long) {
            let work = RAISING_WORK + 8 * self.lone.size();
            claim.cost = lemmas::raise(&mut self.lone, &claim, UNREACHABLE, work).await?;
        }
        let clause = self.clause(&[claim]);
        Ok(self.solver.add(&clause))
    }
}
