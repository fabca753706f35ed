//! The searches that follow each change: the route, and the audit.

use serde_json::{Value, json};
use waygrid::{Check, Query, Solver};
use waygrid_draw::words::translated;
use waygrid_draw::{Narrator, Overlays, tr};
use waygrid_json::{AnswerJson, AuditJson, Lint, Request, Verdict, remarks};

use crate::{Answer, Failure, Result, plan};

/// The answer, with a scene of the route or else of what can be reached. For a crowd it is a plan.
pub fn solve(solver: &Solver, request: Request) -> Result<Answer> {
    if solver.level().crowd().is_some() {
        return plan::answer(solver, request);
    }
    let Some(outcome) = request.outcome(solver)? else { return Ok(json!(AnswerJson::of(None)).into()) };
    let (mut fields, query) = (json!(AnswerJson::of_outcome(&outcome)), &*request.with_goal_of(solver));
    fields["start"] = json!(outcome.route().map(|route| <[u32; 3]>::from(route.start())));
    fields["ticks"] = json!(outcome.route().map(|route| route.ticks()));
    Answer::with_scene(fields, solver, query, Overlays::of_outcome(solver, query, &outcome, None)?)
}

/// What `waygrid check --json` says, but for the warnings, which the view has.
pub fn check(solver: &Solver, query: &Query) -> Result<Value> {
    let (level, audit) = (solver.level(), solver.audit(query)?);
    audit.confirm(level, query)?;
    let mut remarks = remarks(level, query, &audit, &[], |replay| Narrator::new(solver, None).fatal_move(replay));
    remarks.iter_mut().for_each(|remark| remark.message = translated(&remark.message));
    let mut fields = json!(AuditJson::new(&audit, &remarks, waygrid_json::Notation::of(level)));
    fields["verdict"] = Verdict::of(&audit, &remarks, Lint::fails_by_default).name().into();
    fields["gap"] = json!(audit.require_complete().err().map(|error| translated(error.diagnostic().message())));
    Ok(fields)
}

/// A scene of the cheapest way into a softlock.
pub fn softlock(solver: &Solver, query: &Query) -> Result<Answer> {
    let audit = solver.audit_only(query, &[Check::Softlock])?;
    let route = audit.softlock()?.ok_or_else(|| Failure::new(tr!("there is no softlock")))?;
    Answer::with_scene(json!({}), solver, query, Overlays::of_softlock(solver, query, route, None)?)
}
