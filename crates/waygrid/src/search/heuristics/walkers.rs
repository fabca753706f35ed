//! The heuristic for a team and for long steps: what each walker needs to reach its goal, alone.

use super::stages::relaxed_costs;
use crate::level::{Cell, Steps, TeamMoves};
use crate::model::{Feature::*, Features, Hop, Inventory, NO_HEADING, State, Stepper};
use crate::query::Task;
use crate::search::job::Job;
use crate::tuning::FEW_TARGETS;

pub(crate) struct WalkerCosts<'a> {
    /// One for each different goal.
    bounds: Vec<Bound<'a>>,
    /// By walker, an index into `bounds` if it has a goal.
    goals: Vec<Option<usize>>,
}

enum Bound<'a> {
    /// By cell index, the cost in the relaxed level.
    Relaxed(Vec<f64>),
    /// The long steps to the nearest of these cells on the empty map, at the least price.
    Straight(&'a [Cell]),
}

impl<'a> WalkerCosts<'a> {
    /// `None` if the job has other heuristics, or none.
    pub fn of(job: &Job, stepper: &Stepper<'a>) -> Option<Self> {
        let model = job.model;
        // Another walker could stop a long throw on a cell that the relaxed level flies over.
        let throws_far = || {
            let mut kinds = model.terrains().map(|terrain| model.rules.kind(terrain));
            kinds.any(|it| matches!(it.hop, Hop::Throw { length: 2.., .. }) || it.program(|it| &it.spring).is_some())
        };
        let is_bounded = match job.has(LongSteps) {
            true => job.task.within == 0 && !job.has_any(Features::HOPS.with(&[Hexes, Wrapping, Links])),
            false => job.has(Team) && !throws_far(),
        };
        if !is_bounded {
            return None;
        }
        let (mut targets, most) = (Vec::new(), model.level.limits().memory / 32 / model.grid().area() as u64);
        let number = |walker| {
            let is_slow = |own: &[Cell]| job.has(LongSteps) && FEW_TARGETS.is_exceeded_by(own.len() as u64);
            let own = Some(stepper.goal_of(walker)).filter(|own| !own.is_empty() && !is_slow(own))?;
            targets.extend((!targets.contains(&own) && (targets.len() as u64) < most).then_some(own));
            targets.iter().position(|&known| known == own)
        };
        let goals = (0..model.topology.manners.len().max(1)).map(number).collect();
        let features = job.without_time().features.without(Features::of(&[Team, GoalKeys, GoalCondition]));
        let bound = |targets| match job.has(LongSteps) {
            true => Bound::Straight(targets),
            false => {
                let task = Task { targets, keys: &[], condition: None, by: None, safe: false, ..job.task };
                Bound::Relaxed(relaxed_costs(&Job { task, features, ..*job }))
            }
        };
        Some(Self { bounds: targets.into_iter().map(bound).collect(), goals })
    }

    /// Each action pays for one walker's step in turn, and for the dearest as one.
    pub fn cost(&self, stepper: &Stepper, inventory: Inventory, first: Cell) -> f64 {
        let (model, grid, reach) = (stepper.model, stepper.model.grid(), stepper.model.topology.reach);
        let steps = |at: Cell, goal: &Cell| {
            let [across, down] = [at.x.abs_diff(goal.x), at.y.abs_diff(goal.y)].map(|cells| cells.div_ceil(reach));
            if model.level.moves().steps == Steps::Eight { across.max(down) } else { across + down }
        };
        let cost = |at: Cell, goal: usize| match &self.bounds[goal] {
            Bound::Relaxed(costs) => costs[grid.index(at)],
            Bound::Straight(goals) => {
                f64::from(goals.iter().map(|it| steps(at, it)).min().unwrap_or(0)) * model.least_price()
            }
        };
        let members = stepper.members(State { cell: grid.index(first) as u32, inventory, run: 0, heading: NO_HEADING });
        let costs = members.zip(&self.goals).filter_map(|(member, &goal)| Some(cost(member.at, goal?)));
        if model.topology.team == Some(TeamMoves::InTurn) { costs.sum() } else { costs.fold(0.0, f64::max) }
    }
}
