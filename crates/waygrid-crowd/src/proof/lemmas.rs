//! Finds which few constraints are to blame for a delay, so that what is learnt holds wherever they do.

use super::constraint::Constraint;
use super::context::{Context, TooLarge};
use super::diagram::{Diagram, DiagramBuilder};
use super::lone::{LoneSearch, Request};
use super::mutex::are_compatible;
use crate::graph::Cost;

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
            Request { walker: claim.walker, constraints: &claim.constraints, enough: most, most, traffic: None };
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

#[derive(Default)]
pub struct PairSearch {
    builder: DiagramBuilder,
    diagrams: [Diagram; 2],
    trial: Diagram,
}

impl PairSearch {
    /// If two walkers cannot both keep their constraints and pay at most their costs, two claims of which one holds.
    pub async fn refute(
        &mut self,
        context: &Context<'_>,
        mut pair: [Claim; 2],
        mosts: [Cost; 2],
        limit: usize,
    ) -> Result<Option<[Claim; 2]>, TooLarge> {
        let Self { builder, diagrams, trial } = self;
        for (claim, diagram) in pair.iter().zip(&mut *diagrams) {
            builder.build(context, (claim.walker, &claim.constraints, claim.cost), limit, diagram)?;
            context.spend(0).await;
        }
        let walkers = [pair[0].walker, pair[1].walker];
        if are_compatible(context, [0, 1].map(|side| (walkers[side], &diagrams[side])))? {
            return Ok(None);
        }
        for (side, Claim { walker, constraints, cost }) in pair.iter_mut().enumerate() {
            let count = constraints.len();
            let mut untried = keep_needed(constraints, count, |index| diagrams[side].needed[index]);
            // Often none is needed, so the first trial drops all.
            let mut batch = untried;
            while untried > 0 {
                context.spend(0).await;
                batch = batch.clamp(1, untried);
                let rest = [&constraints[..untried - batch], &constraints[untried..]].concat();
                let is_built = builder.build(context, (*walker, &rest, *cost), limit, trial).is_ok();
                let other = (walkers[1 - side], &diagrams[1 - side]);
                if is_built && matches!(are_compatible(context, [(*walker, trial), other]), Ok(false)) {
                    *constraints = rest;
                    untried = keep_needed(constraints, untried - batch, |index| trial.needed[index]);
                    std::mem::swap(trial, &mut diagrams[side]);
                } else if batch == 1 {
                    untried -= 1;
                } else {
                    batch /= 2;
                }
            }
        }
        let mut open = [(0) > 0; 2];
        for round in 0..2 * (0) as usize {
            let side = round % 2;
            let Claim { walker, constraints, .. } = &pair[side];
            if open[side] && diagrams[side].beyond <= mosts[side].saturating_add((0)) {
                context.spend(0).await;
                let is_built =
                    builder.build(context, (*walker, constraints, diagrams[side].beyond), limit, trial).is_ok();
                let other = (walkers[1 - side], &diagrams[1 - side]);
                open[side] = is_built && matches!(are_compatible(context, [(*walker, trial), other]), Ok(false));
                if open[side] {
                    std::mem::swap(trial, &mut diagrams[side]);
                }
            }
        }
        for side in 0..2 {
            pair[side].cost = diagrams[side].beyond;
        }
        Ok(Some(pair))
    }
}
