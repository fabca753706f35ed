//! The planning that follows each change to a crowd.

use serde_json::{Value, json};
use waygrid::{Effort, ErrorKind, Level, Limit, Plan, Query, Solver, Status};
use waygrid_draw::{Overlays, plan_quality, plan_summary, tr};
use waygrid_json::{PlanJson, Request};

use crate::{Answer, Result};

/// The work after a change: a twentieth of a second or so.
const FIRST_BUDGET: u64 = Effort::BUDGET / 20;
/// Each budget that the page is offered is so many times the last.
const GROWTH: u64 = 10;

/// The plan for a request, and the budget that it had. That is work and not time, so that a picture can have the same plan.
pub fn planned(level: &Level, mut request: Request) -> (waygrid::Result<Plan>, u64) {
    let budget = *request.query.budget.get_or_insert(FIRST_BUDGET);
    (request.plan(level), budget)
}

/// `Plan` in `page/types.js`. A budget that ends before any plan or proof is an answer too, so that more can be offered.
pub fn answer(solver: &Solver, request: Request) -> Result<Answer> {
    let level = solver.level();
    let (plan, budget) = planned(level, request);
    let (mut fields, overlays, spent) = match plan {
        Ok(plan) => {
            let spent = (plan.status() == Status::Bounded).then_some(budget.max(FIRST_BUDGET));
            (described(level, &plan), Overlays::of_plan(level, &plan)?, spent)
        }
        Err(error) if error.kind() == ErrorKind::Limit(Limit::Budget) => {
            let remark = tr!("none was found in this time, but there may be one");
            let spent = budget.max(Effort::LEAST_SEARCH);
            (json!({ "status": "undecided", "remark": remark }), Overlays::default(), Some(spent))
        }
        Err(error) => return Err(error.into()),
    };
    fields["budget"] = budget.into();
    fields["longer"] = json!(spent.map(|spent| spent.saturating_mul(GROWTH)));
    Answer::with_scene(fields, solver, &Query::default(), overlays)
}

/// The scene has the routes.
fn described(level: &Level, plan: &Plan) -> Value {
    let mut fields = json!(PlanJson::new(level, plan).with_routes(false));
    fields["remark"] = match plan.cost().zip(plan.bound()) {
        Some((cost, bound)) => plan_quality(cost, bound).into(),
        // The page has "No plan" as its headline.
        None => plan_summary(level, plan).split_once([':', '：']).map_or("", |(_, why)| why.trim_start()).into(),
    };
    fields
}
