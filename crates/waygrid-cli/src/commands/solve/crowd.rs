//! `waygrid solve` for a crowd.

use std::time::Instant;

use serde::Serialize;
use waygrid::{Query, Reason, Solver, Status};
use waygrid_draw::words::{harmless, translated};
use waygrid_draw::{Overlays, Scene, plan_table, tr};
use waygrid_json::PlanJson;

use super::{Args, Stats};
use crate::exit::{Exit, Finished};
use crate::input::Input;
use crate::{json, output};

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    plan: PlanJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

pub fn run(args: &Args, Input { level, query, .. }: Input) -> Finished {
    let began = Instant::now();
    let plan = args.planning.plan(&level, query.budget)?;
    let stats = args.stats.then(|| Stats::new(plan.stats(), began.elapsed()));
    let exit = Exit::answer(plan.status() != Status::Unreachable);
    // The answer stands even if its reason is past a limit.
    let reason = if let &[walker] = plan.blocked() { level.why_not_alone(walker).ok().flatten() } else { None };
    if args.json {
        plan.confirm(&level)?;
        json::print(&Report {
            plan: stats.iter().fold(PlanJson::new(&level, &plan), |it, stats| it.with_stats(stats.micros)),
            reason: reason.as_ref().map(Reason::name),
            message: reason.map(|it| it.to_string()),
        })?;
        return Ok(exit);
    }
    let mut overlays = Overlays { whole: args.look.whole, ..Overlays::of_plan(&level, &plan)? };
    let reason = reason.map(|it| harmless(&translated(&it.to_string())).into_owned());
    overlays.captions.extend(reason.map(|reason| tr!("The reason: {reason}", reason)));
    let (solver, query) = (Solver::new(level), Query::default());
    let scene = Scene::new(&solver, &query, overlays)?;
    args.look.print(&scene)?;
    let table = scene.plan().map(|replay| plan_table(solver.level(), replay, args.all)).filter(|it| !it.is_empty());
    output::print(super::text(table, &scene) + &stats.map(|stats| stats.to_string()).unwrap_or_default())?;
    Ok(exit)
}
