//! Finds which few constraints are to blame for a delay, so that what is learnt holds wherever they do.

use super::constraint::Constraint;
use super::context::{Context, TooLarge};
use super::diagram::{Diagram, DiagramBuilder};
use super::lone::{LoneSearch, Request};
use super::mutex::are_compatible;
use crate::graph::Cost;

/// How often each walker's cost in a lemma about two may be raised.
const RISES: usize = 4;

/// Says that a walker breaks one of some constraints or pays at least some cost.
pub struct Claim {
    pub walker: usize,
    pub constraints: Vec<Constraint>,
    pub cost: Cost,
}

/// Drops the constraints that a search did not need, and gives how many are left of the first `count`.
fn keep_needed(constraints: &mut Vec<Constraint>, count: usize, is_needed: impl Fn(usize) -> bool) -> usize {
    let mut index = 0..;
    constraints.retain(|_| index.next().is_some_and(&is_needed));
    (0..count).filter(|&index| is_needed(index)).count()
}

/// Given a claim that the last search proved, drops the constraints that a cost above `most` does not need.
pub async fn shorten(search: &mut LoneSearch<'_>, mut claim: Claim, most: Cost) -> Result<Claim, TooLarge> {
    let count = claim.constraints.len();
    let mut untried = keep_needed(&mut claim.constraints, count, |index| search.needed(index, claim.cost));
    while untried > 0 && claim.constraints.len() > 1 {
        untried -= 1;
        let dropped = claim.constraints.remove(untried);
        let request =
            Request { walker: claim.walker, constraints: &claim.constraints, enough: most, most, avoid: None };
        let found = search.find(request).await?;
        if found.path.is_some() {
            claim.constraints.insert(untried, dropped);
        } else {
            claim.cost = found.cost;
            untried = keep_needed(&mut claim.constraints, untried, |index| search.needed(index, found.cost));
        }
    }
    Ok(claim)
}

/// The claim's cost, raised towards the true one or `wanted` by ever wider searches, until some work is spent.
pub async fn raise(search: &mut LoneSearch<'_>, claim: &Claim, wanted: Cost, work: usize) -> Result<Cost, TooLarge> {
    let Claim { walker, ref constraints, mut cost } = *claim;
    let (mut step, mut spent) = (search.context.trips[walker].least_price.saturating_sub(1), 0);
    while cost < wanted && spent < work {
        let most = cost.saturating_add(step).min(wanted - 1);
        let found = search.find(Request { walker, constraints, enough: 0, most, avoid: None }).await?;
        (cost, step, spent) = (found.cost, step.saturating_mul(2) | 1, spent + 2 * search.size());
        if found.path.is_some() {
            break;
        }
    }
    Ok(cost)
}

/// Makes lemmas about two walkers by mutex propagation.
#[derive(Default)]
pub struct PairSearch {
    builder: DiagramBuilder,
    walkers: [usize; 2],
    /// While a lemma is made stronger, these are never compatible.
    diagrams: [Diagram; 2],
    trial: Diagram,
    limit: usize,
}

impl PairSearch {
    /// If two walkers cannot both keep their constraints and pay at most their costs, two claims of which one holds.
    ///
    /// Costs above `mosts` are of no interest, and no diagram has more vertices than `limit`.
    pub async fn refute(
        &mut self,
        context: &Context<'_>,
        mut pair: [Claim; 2],
        mosts: [Cost; 2],
        limit: usize,
    ) -> Option<[Claim; 2]> {
        (self.walkers, self.limit) = ([pair[0].walker, pair[1].walker], limit);
        let first = (pair[0].walker, &pair[0].constraints[..], pair[0].cost);
        self.builder.build(context, first, limit, &mut self.diagrams[0]).ok()?;
        if !self.try_instead(context, 1, &pair[1].constraints, pair[1].cost).await {
            return None;
        }
        for (side, Claim { constraints, cost, .. }) in pair.iter_mut().enumerate() {
            let mut untried = keep_needed(constraints, constraints.len(), |index| self.diagrams[side].needed[index]);
            // Often none is needed, so the first trial drops all.
            let mut batch = untried;
            while untried > 0 {
                batch = batch.clamp(1, untried);
                let rest = [&constraints[..untried - batch], &constraints[untried..]].concat();
                if self.try_instead(context, side, &rest, *cost).await {
                    *constraints = rest;
                    untried = keep_needed(constraints, untried - batch, |index| self.diagrams[side].needed[index]);
                } else {
                    untried -= usize::from(batch == 1);
                    batch /= 2;
                }
            }
        }
        let mut may_rise = [true; 2];
        for side in (0..2 * RISES).map(|round| round % 2) {
            // A rise takes in a whole step's price, however many costs lie within it.
            let (beyond, within) =
                (self.diagrams[side].beyond, context.trips[pair[side].walker].least_price.max(1) - 1);
            may_rise[side] = may_rise[side]
                && beyond <= mosts[side] + within
                && self.try_instead(context, side, &pair[side].constraints, beyond + within).await;
        }
        pair.iter_mut().zip(&self.diagrams).for_each(|(claim, diagram)| claim.cost = diagram.beyond);
        Some(pair)
    }

    /// Takes another diagram for one walker, if that is not compatible with the other's.
    async fn try_instead(
        &mut self,
        context: &Context<'_>,
        side: usize,
        constraints: &[Constraint],
        most: Cost,
    ) -> bool {
        context.spend(0).await;
        let (walker, other) = (self.walkers[side], (self.walkers[1 - side], &self.diagrams[1 - side]));
        let is_refuted = self.builder.build(context, (walker, constraints, most), self.limit, &mut self.trial).is_ok()
            && matches!(are_compatible(context, [(walker, &self.trial), other]), Ok(false));
        if is_refuted {
            std::mem::swap(&mut self.trial, &mut self.diagrams[side]);
        }
        is_refuted
    }
}
