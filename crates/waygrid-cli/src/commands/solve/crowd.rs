//! `waygrid solve` for a crowd.

use std::time::Instant;

use waygrid::Status;
use waygrid_json::PlanJson;

use super::Args;
use crate::exit::{Exit, Finished};
use crate::input::Input;
use crate::{json, output};

pub fn run(args: &Args, Input { level, query, .. }: &Input) -> Finished {
    let began = Instant::now();
    let plan = args.planning.plan(level, query.budget)?;
    let micros = args.stats.then(|| json::micros(began.elapsed()));
    let has_plan = plan.status() != Status::Unreachable;
    has_plan.then(|| plan.confirm(level)).transpose()?;
    if args.json {
        json::print(&micros.into_iter().fold(PlanJson::new(level, &plan), PlanJson::with_stats))?;
    } else {
        output::print(format!("{:?}\n", plan.cost()))?;
    }
    Ok(Exit::answer(has_plan))
}
