//! Every call that only reads a level, with its arguments and its answer.

use serde::Serialize;
use serde_json::{Value, json};
use waygrid::{Cell, Diagnostic, Error, Level, Profiles, Replay, Result, Solver, Step, Team};

use super::keys::needed;
use super::{
    AnswerJson, AuditJson, CellJson, CostsJson, Keys, Lint, Notation, Number, PlanJson, PlanReplayJson, RouteJson,
    StepJson, Verdict, identified, remarks,
};
use crate::{Costs, Figures, Found, Request, cells_by_tick};

/// A call, with what it takes besides a [`Request`]. The manual's page on the pipe describes each.
#[derive(Debug)]
#[allow(missing_docs)]
pub enum Ask {
    Solve,
    Cost,
    Path,
    Smooth,
    Field { is_flow: bool, max_cost: f64, at: Option<Vec<Cell>> },
    Range { max_cost: f64 },
    BestSteps,
    Ties { limit: usize },
    WouldCut(Vec<Cell>),
    LegalSteps,
    TakeStep(Step),
    Replay(Vec<(Step, u64)>),
    LineOfSight,
    FieldOfView { radius: f64 },
    Patrols,
    Check,
    Plan(Option<Team>),
    ReplayPlan(Option<Team>, Vec<Vec<(Step, u64)>>),
}

/// What an interface adds to the answers.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The level and its profiles.
    pub profiles: &'a Profiles,
    /// To give back with the answer.
    pub id: Option<&'a Value>,
    /// What the level's reader warned of.
    pub warnings: &'a [Diagnostic],
    /// Whether the referee replays a route or a plan before it is given.
    pub confirms: bool,
    /// See [`remarks`].
    pub fatal_move: fn(&Solver, &Replay) -> Result<Option<String>>,
}

type Reader = fn(&mut Keys) -> Result<Ask>;

const STEP: &str = "`[dx, dy]`, `{\"link\": [x, y]}` or `{\"walker\": 0, \"step\": [dx, dy], \"length\": 2}`";
const STEPS: &str =
    "a list of `[dx, dy]`, `{\"link\": [x, y]}` or `{\"walker\": 0, \"step\": [dx, dy], \"length\": 2}`";

const ASKS: [(&str, Reader); 19] = [
    ("solve", |_| Ok(Ask::Solve)),
    ("cost", |_| Ok(Ask::Cost)),
    ("path", |_| Ok(Ask::Path)),
    ("smooth", |_| Ok(Ask::Smooth)),
    ("field", |keys| Ok(Ask::Field { is_flow: false, max_cost: bound(keys, "max_cost")?, at: keys.cells("at")? })),
    ("flow", |keys| Ok(Ask::Field { is_flow: true, max_cost: bound(keys, "max_cost")?, at: keys.cells("at")? })),
    ("range", |keys| Ok(Ask::Range { max_cost: bound(keys, "max_cost")? })),
    ("best_steps", |_| Ok(Ask::BestSteps)),
    ("ties", |keys| {
        let limit = keys.read("limit", "a whole number from 0", |_, limit| u32::try_from(limit.as_u64()?).ok())?;
        Ok(Ask::Ties { limit: limit.unwrap_or(0) as usize })
    }),
    ("would_cut", |keys| needed("cells", keys.cells("cells")?).map(Ask::WouldCut)),
    ("legal_steps", |_| Ok(Ask::LegalSteps)),
    ("take_step", |keys| needed("step", keys.read("step", STEP, Keys::step)?).map(Ask::TakeStep)),
    ("replay", |keys| {
        needed("steps", keys.read("steps", STEPS, |keys, it| keys.list(it, Keys::steps))?).map(Ask::Replay)
    }),
    ("line_of_sight", |_| Ok(Ask::LineOfSight)),
    ("field_of_view", |keys| Ok(Ask::FieldOfView { radius: bound(keys, "radius")? })),
    ("patrols", |_| Ok(Ask::Patrols)),
    ("check", |_| Ok(Ask::Check)),
    ("plan", |keys| keys.team().map(Ask::Plan)),
    ("replay_plan", |keys| {
        let route = |keys: &Keys, route: &Value| keys.list(route.get("actions").unwrap_or(route), Keys::steps);
        let expected = "a list of routes, each a list of steps or an object with `actions`";
        let routes = needed("routes", keys.read("routes", expected, |keys, routes| keys.list(routes, route))?)?;
        Ok(Ask::ReplayPlan(keys.team()?, routes))
    }),
];

fn bound(keys: &mut Keys, key: &str) -> Result<f64> {
    Ok(keys.read(key, "a number", |_, number| number.as_f64())?.unwrap_or(f64::INFINITY))
}

#[derive(Serialize)]
struct Report<A, B> {
    #[serde(flatten)]
    head: A,
    #[serde(flatten)]
    body: B,
}

#[derive(Serialize)]
struct Listed {
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<CellJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    costs: Option<Vec<Option<Number>>>,
}

impl Ask {
    /// The values that `ask` can have.
    pub fn names() -> [&'static str; ASKS.len()] {
        ASKS.map(|(name, _)| name)
    }

    /// Takes `ask` and the keys that belong to that call.
    pub fn take(keys: &mut Keys) -> Result<Self> {
        let Some(asked) = keys.take("ask") else { return Ok(Self::Solve) };
        let (_, read) = ASKS.iter().find(|(name, _)| asked == *name).ok_or_else(|| {
            Error::invalid(format!("`ask` must be one of `{}`, not {asked}", Self::names().join("`, `")))
        })?;
        read(keys)
    }

    /// The answer as one line of JSON, and whether it is a yes: false only if there is no route or plan, or a check fails.
    pub fn answer(self, request: &Request, context: Context<'_>) -> Result<(String, bool)> {
        let Context { profiles, id, .. } = context;
        let has_crowd = profiles.base().level().crowd().is_some();
        let solver = match self {
            Self::Plan(team) => return plan(request, context, team, true),
            Self::ReplayPlan(team, routes) => {
                let level = request.crowd_level(profiles, team)?;
                return Ok(ok(id, PlanReplayJson::new(&level, &level.replay_plan(routes)?)));
            }
            Self::Solve | Self::Cost if has_crowd => return plan(request, context, None, matches!(self, Self::Solve)),
            _ => request.solver(profiles)?,
        };
        let (level, query) = (solver.level(), &request.query);
        let cells = |cells: Vec<Cell>| Vec::from_iter(cells.into_iter().map(|cell| CellJson::new(level, cell)));
        let body = match self {
            Self::Solve | Self::Cost | Self::Path | Self::Smooth => return self.route(request, solver, context),
            Self::Plan(_) | Self::ReplayPlan(..) => unreachable!(),
            Self::Check => return check(request, solver, context),
            Self::Field { is_flow, max_cost, at } => {
                let costs = if is_flow { request.flow(solver, max_cost) } else { request.field(solver, max_cost) }?;
                match at {
                    Some(at) => costs_at(level, &costs, &at)?,
                    None => return Ok(whole_field(request, level, id, &costs)),
                }
            }
            Self::Range { max_cost } => {
                let (mut listed, mut costs) = (Vec::new(), Vec::new());
                request.field(solver, max_cost)?.for_each(|cell, cost| {
                    listed.push(CellJson::new(level, cell));
                    costs.push(Some(Number(cost.into())));
                });
                return Ok(ok(id, Listed { cells: Some(listed), costs: Some(costs) }));
            }
            Self::FieldOfView { radius } => {
                let seen = request.field_of_view(solver, radius)?;
                return Ok(ok(id, Listed { cells: Some(cells(seen)), costs: None }));
            }
            Self::BestSteps => {
                let (start, flow) = (request.start(solver)?, request.flow(solver, f64::INFINITY)?);
                let (steps, costs): (Vec<_>, Vec<_>) = (flow.steps(start)?.iter())
                    .map(|way| (way.step.map(|step| StepJson::new(level, start, step)), Number(way.cost.into())))
                    .unzip();
                json!({ "steps": steps, "costs": costs })
            }
            Self::Ties { limit } => {
                let Some(ties) = request.ties(solver)? else {
                    return Ok((identified(id, AnswerJson::of(None)), false));
                };
                let routes = Vec::from_iter(ties.routes().take(limit).map(|it| json!(RouteJson::new(level, &it))));
                let (cost, count) = (Number(ties.cost().into()), ties.count().as_u64());
                json!({ "cost": cost, "count": count, "cells": cells(ties.cells()), "routes": routes })
            }
            Self::WouldCut(walls) => json!({ "cuts": request.would_cut(solver, walls)? }),
            Self::LegalSteps => {
                let steps = request.legal_steps(solver)?.map(|(step, from)| StepJson::new(level, from, step));
                json!({ "steps": Vec::from_iter(steps) })
            }
            Self::TakeStep(step) => match request.take_step(solver, step)? {
                Some(turn) => {
                    let mut body = played(level, &turn.replay);
                    (body["legal"], body["level"]) = (true.into(), turn.level.as_ref().map(Level::to_toml).into());
                    body
                }
                None => json!({ "legal": false }),
            },
            Self::Replay(steps) => played(level, &request.replay(solver, steps)?),
            Self::LineOfSight => json!({ "visible": request.line_of_sight(solver)? }),
            Self::Patrols => {
                let at = level.patrols().iter().map(|patrol| Some(CellJson::new(level, patrol.cell_at(query.tick)?)));
                json!({ "cells": Vec::from_iter(at) })
            }
        };
        Ok(ok(id, body))
    }

    fn route(self, request: &Request, solver: &Solver, context: Context<'_>) -> Result<(String, bool)> {
        let Context { id, confirms, .. } = context;
        let (outcome, level) = (request.outcome(solver)?, solver.level());
        if let Some(outcome) = outcome.as_ref().filter(|_| confirms && !matches!(self, Self::Cost)) {
            outcome.confirm(level, &request.with_goal_of(solver))?;
        }
        let found = outcome.and_then(Found::of);
        let head = AnswerJson::of(found.as_ref());
        let Some(Found { route, reaches_goal, .. }) = &found else { return Ok((identified(id, head), false)) };
        let path = match self {
            Self::Path => cells_by_tick(route)?,
            Self::Smooth => solver.smooth(&request.query, route)?,
            Self::Cost => return Ok((identified(id, head), *reaches_goal)),
            _ => return Ok((identified(id, Report { head, body: RouteJson::new(level, route) }), *reaches_goal)),
        };
        let body = json!({ "path": Vec::from_iter(path.into_iter().map(|cell| CellJson::new(level, cell))) });
        Ok((identified(id, Report { head, body }), *reaches_goal))
    }
}

fn plan(request: &Request, context: Context<'_>, team: Option<Team>, has_routes: bool) -> Result<(String, bool)> {
    let level = request.crowd_level(context.profiles, team)?;
    let plan = request.plan(&level)?;
    if context.confirms && has_routes {
        plan.confirm(&level)?;
    }
    Ok((identified(context.id, PlanJson::new(&level, &plan).with_routes(has_routes)), plan.cost().is_some()))
}

pub(super) fn ok(id: Option<&Value>, body: impl Serialize) -> (String, bool) {
    (identified(id, Report { head: AnswerJson::with_status("ok"), body }), true)
}

fn whole_field(request: &Request, level: &Level, id: Option<&Value>, costs: &Costs) -> (String, bool) {
    let asked = if costs.is_flow() { &request.query.starts } else { &request.query.targets };
    let route = (!asked.is_empty()).then(|| costs.cheapest_of(asked).and_then(|(cell, _)| costs.route(cell)));
    ok(id, CostsJson { level, costs, route: route.as_ref().map(Option::as_ref) })
}

fn costs_at(level: &Level, costs: &Costs, cells: &[Cell]) -> Result<Value> {
    if let Some(&cell) = cells.iter().find(|&&cell| level.tile(cell).is_none()) {
        return Err(Error::invalid(format!("`at` has {}, which is off the map", json!(CellJson::new(level, cell)))));
    }
    let cost = |&cell| costs.cost(cell).map(|cost| Number(cost.into()));
    let mut body = json!({ "costs": Vec::from_iter(cells.iter().map(cost)) });
    if costs.is_flow() {
        let step = |&cell| Some(StepJson::new(level, cell, costs.step(cell).ok()??));
        body["steps"] = json!(Vec::from_iter(cells.iter().map(step)));
    }
    Ok(body)
}

/// What came of some steps. `next` has the keys of a request that goes on from there.
fn played(level: &Level, replay: &Replay) -> Value {
    let walker = replay.end_walker();
    let mut body = json!({
        "valid": replay.is_valid(),
        "verdict": replay.verdict().to_string(),
        "actions": replay.actions().len(),
        "cost": Number(replay.cost().into()),
        "next": {
            "from": CellJson::new(level, replay.end()),
            "tick": replay.start_tick() + replay.ticks(),
            "keys": walker.keys,
            "vars": walker.vars,
            "color": walker.color,
            "heading": walker.heading.map(|step| [step.dx, step.dy]),
            "run": walker.run,
            "charges": walker.charges,
            "cooldowns": walker.cooldowns,
        },
    });
    let (Figures { places, chasers }, cell) = (Figures::after(level, replay), |cell| CellJson::new(level, cell));
    if !places.is_empty() {
        body["places"] = json!(Vec::from_iter(places.into_iter().map(|place| place.map(cell))));
    }
    if !chasers.is_empty() {
        body["chasers"] = json!(Vec::from_iter(chasers.into_iter().map(cell)));
    }
    body
}

/// A line of `waygrid check --json`, without the level's name.
fn check(request: &Request, solver: &Solver, context: Context<'_>) -> Result<(String, bool)> {
    #[derive(Serialize)]
    struct Head {
        status: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        message: Option<String>,
    }
    let Context { id, warnings, fatal_move, .. } = context;
    let query = request.query_on(solver)?;
    let audit = solver.audit(&query)?;
    let remarks = remarks(solver.level(), &query, &audit, warnings, |replay| fatal_move(solver, replay));
    let verdict = Verdict::of(&audit, &remarks, Lint::fails_by_default);
    let head = Head { status: verdict.name(), message: audit.require_complete().err().map(|error| error.to_string()) };
    let body = AuditJson::new(&audit, &remarks, Notation::of(solver.level()));
    Ok((identified(id, Report { head, body }), verdict == Verdict::Ok))
}
