//! `waygrid verify` for a crowd.

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use waygrid::{Cost, Effort, ErrorKind, Level, PlanFault, Status, Verdict};
use waygrid_draw::words::{number, translated};
use waygrid_draw::{plan_quality, plan_verdict, tr};
use waygrid_json::{Number, PlanReplayJson};

use super::{Args, index_of};
use crate::exit::{Exit, Finished};
use crate::input::Input;
use crate::{diagnostics, json, output, review};

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    replay: PlanReplayJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Number>,
}

/// What a short search says of the cheapest plan.
#[derive(Clone, Copy)]
struct Cheapest {
    /// The least cost of a plan that is known, the user's included.
    best: Cost,
    bound: Cost,
}

impl Cheapest {
    /// It stops once `cost` is proved the least, or the budget is spent with or without a plan.
    fn search(level: &Level, cost: Cost, budget: u64) -> waygrid::Result<Self> {
        let bound = Arc::new(Mutex::new(Cost::default()));
        let seen = bound.clone();
        let effort = Effort::default().with_budget(budget).with_watcher(move |progress| {
            *seen.lock().unwrap_or_else(PoisonError::into_inner) = progress.bound;
            progress.bound < cost && progress.work < budget
        });
        let plan = match level.plan(&effort) {
            Ok(plan) => Some(plan).filter(|plan| plan.status() != Status::Unreachable),
            Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => None,
            Err(error) => return Err(error),
        };
        plan.iter().try_for_each(|plan| plan.confirm(level).map(drop))?;
        let seen = *bound.lock().unwrap_or_else(PoisonError::into_inner);
        let best = plan.as_ref().and_then(|plan| plan.cost()).filter(|best| !best.ties_with(cost));
        let best = best.map_or(cost, |best| best.min(cost));
        let bound = plan.and_then(|plan| plan.bound()).unwrap_or(seen);
        Ok(Self { best, bound: if bound.ties_with(best) { best } else { bound.min(best) } })
    }

    fn is_met_by(self, cost: Cost) -> Option<bool> {
        (self.best < cost || self.bound == cost).then_some(self.best == cost)
    }

    fn sentence(self, cost: Cost) -> String {
        let Self { best, bound } = self;
        let (excess, quality) = (number(cost.as_f64() - best.as_f64()), plan_quality(cost, bound));
        match (best < cost, bound == best) {
            (false, true) => tr!("It is a cheapest plan"),
            (true, true) => tr!("It costs {excess} more than the cheapest", excess),
            (true, false) => tr!("Another plan costs {excess} less; this one is {quality}", excess, quality),
            (false, false) => tr!("A short search found no cheaper plan; this one is {quality}", quality),
        }
    }
}

pub fn run(args: &Args, Input { level, query, reader, .. }: &Input) -> Finished {
    let written = reader.read_plan(review::source_of(&args.route), level)?;
    let replay = level.replay_plan(written.routes().iter().map(|route| route.iter().copied()))?;
    let (cost, budget) = (replay.cost(), query.budget.unwrap_or(Effort::BUDGET));
    let cheapest = replay.is_valid().then(|| Cheapest::search(level, cost, budget)).transpose()?;
    let exit = Exit::answer(replay.is_valid());
    if args.json {
        let mut replay = PlanReplayJson::new(level, &replay);
        replay.message = replay.message.as_deref().map(translated);
        json::print(&Report {
            replay,
            optimal: cheapest.map_or(Some(false), |it| it.is_met_by(cost)),
            best: cheapest.map(|it| Number(it.best.into())),
            bound: cheapest.map(|it| Number(it.bound.into())),
        })?;
        return Ok(exit);
    }
    let lines =
        [plan_verdict(level, &replay, &tr!("The plan"))].into_iter().chain(cheapest.map(|it| it.sentence(cost)));
    output::print(String::from_iter(lines.map(|line| line + "\n")))?;
    if let Some(PlanFault::Route { walker, verdict: Verdict::Illegal { moves, .. }, .. }) = replay.fault()
        && let Some(at) = index_of(&written.routes()[walker], moves + 1).and_then(|it| written.location(walker, it))
    {
        diagnostics::point_at("this is the move", &at);
    }
    Ok(exit)
}
