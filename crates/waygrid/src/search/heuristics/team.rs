//! A team's heuristic: what each walker needs to reach its goal in the relaxed level, alone.

use super::stages::relaxed_costs;
use crate::level::{Cell, TeamMoves};
use crate::model::{Feature, Features, Hop, Inventory, NO_HEADING, State, Stepper};
use crate::query::Task;
use crate::search::job::Job;

pub(crate) struct TeamCosts {
    /// One for each different goal, by cell index.
    costs: Vec<Vec<f64>>,
    /// By walker, an index into `costs` if it has a goal.
    goals: Vec<Option<usize>>,
}

impl TeamCosts {
    /// `None` for one walker, and where another could stop a throw at a cell that the relaxed level flies over.
    pub fn of(job: &Job, stepper: &Stepper) -> Option<Self> {
        let (model, team) = (job.model, job.model.level.team().filter(|_| job.model.has(Feature::Team))?);
        let throws_far = model
            .terrains()
            .map(|terrain| model.rules.kind(terrain))
            .any(|kind| matches!(kind.hop, Hop::Throw { length: 2.., .. }) || kind.program(|it| &it.spring).is_some());
        let (mut targets, most) = (Vec::new(), model.level.limits().memory / 32 / model.grid().area() as u64);
        let number = |walker| {
            let own = Some(stepper.goal_of(walker)).filter(|own| !own.is_empty())?;
            targets.extend((!targets.contains(&own) && (targets.len() as u64) < most).then_some(own));
            targets.iter().position(|&known| known == own)
        };
        let goals = (0..team.walkers.len()).map(number).collect();
        let features = job.without_time().features.without(Features::of(&[
            Feature::Team,
            Feature::GoalKeys,
            Feature::GoalCondition,
        ]));
        let alone = |&targets| {
            let task = Task { targets, keys: &[], condition: None, by: None, safe: false, ..job.task };
            relaxed_costs(&Job { task, features, ..*job })
        };
        (!throws_far && !job.has(Feature::LongSteps))
            .then(|| Self { costs: targets.iter().map(alone).collect(), goals })
    }

    /// Each action pays for one walker's step in turn, and for the dearest as one.
    pub fn cost(&self, stepper: &Stepper, inventory: Inventory, first: Cell) -> f64 {
        let (model, grid) = (stepper.model, stepper.model.grid());
        let members = stepper.members(State { cell: grid.index(first) as u32, inventory, run: 0, heading: NO_HEADING });
        let costs =
            members.zip(&self.goals).filter_map(|(member, &goal)| Some(self.costs[goal?][grid.index(member.at)]));
        if model.topology.team == Some(TeamMoves::InTurn) { costs.sum() } else { costs.fold(0.0, f64::max) }
    }
}
