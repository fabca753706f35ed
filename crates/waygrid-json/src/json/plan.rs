//! A crowd's plan as JSON, and the referee's verdict on one.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use waygrid::{Level, Plan, PlanFault, PlanReplay, Route, Status};

use super::{CellJson, Notation, Number, RouteJson};

/// `status`, then `cost`, `bound`, `makespan` and `routes`, or else `blocked`; to print or to `#[serde(flatten)]`. It
/// streams its routes, which may have millions of actions.
#[derive(Clone, Copy)]
pub struct PlanJson<'a> {
    plan: &'a Plan,
    notation: Notation,
    has_routes: bool,
    micros: Option<f64>,
}

impl<'a> PlanJson<'a> {
    /// A plan for this level.
    pub fn new(level: &Level, plan: &'a Plan) -> Self {
        Self { plan, notation: Notation::of(level), has_routes: true, micros: None }
    }

    /// Adds `stats`, with the microseconds that planning took.
    #[must_use]
    pub fn with_stats(self, micros: f64) -> Self {
        Self { micros: Some(micros), ..self }
    }

    /// Says whether it has `routes`, as it does at first.
    #[must_use]
    pub fn with_routes(self, has_routes: bool) -> Self {
        Self { has_routes, ..self }
    }
}

/// `solved`, `bounded` or `unreachable`.
pub fn plan_status(plan: &Plan) -> &'static str {
    match plan.status() {
        Status::Solved => "solved",
        Status::Unreachable => "unreachable",
        _ => "bounded",
    }
}

impl Serialize for PlanJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { plan, notation, has_routes, micros }, mut map) = (*self, serializer.serialize_map(None)?);
        map.serialize_entry("status", plan_status(plan))?;
        let costs = plan.cost().zip(plan.bound());
        if let Some((cost, bound)) = costs {
            map.serialize_entry("cost", &Number(cost.into()))?;
            map.serialize_entry("bound", &Number(bound.into()))?;
            map.serialize_entry("makespan", &plan.makespan().unwrap_or(0))?;
        } else {
            map.serialize_entry("blocked", plan.blocked())?;
        }
        if let Some(micros) = micros {
            let waygrid::Stats { kernel, why, expanded, .. } = *plan.stats();
            map.serialize_entry("stats", &Stats { kernel, why, expanded, micros })?;
        }
        if has_routes && costs.is_some() {
            map.serialize_entry("routes", &Routes(plan.routes(), notation))?;
        }
        map.end()
    }
}

#[derive(Serialize)]
struct Stats {
    kernel: &'static str,
    why: &'static str,
    expanded: u64,
    micros: f64,
}

struct Routes<'a>(&'a [Route], Notation);

impl Serialize for Routes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Priced<'a> {
            cost: Number,
            ticks: u64,
            #[serde(flatten)]
            route: RouteJson<'a>,
        }
        serializer.collect_seq(self.0.iter().map(|route| Priced {
            cost: Number(route.cost().into()),
            ticks: route.ticks(),
            route: RouteJson { route, notation: self.1 },
        }))
    }
}

/// A judged plan: `valid`, `cost` and `makespan`. One that is not valid adds a `message`, and the `tick` at which it goes
/// wrong, with the `walker` whose route is at fault or else the `collision`.
#[derive(Serialize)]
pub struct PlanReplayJson {
    valid: bool,
    cost: Number,
    makespan: u64,
    /// The fault in English, which a program may translate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tick: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walker: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    collision: Option<CollisionJson>,
}

#[derive(Serialize)]
struct CollisionJson {
    tick: u64,
    walkers: [usize; 2],
    cell: CellJson,
    kind: String,
}

impl PlanReplayJson {
    /// A replay on this level.
    pub fn new(level: &Level, replay: &PlanReplay) -> Self {
        let fault = replay.fault();
        let (walker, collision) = match &fault {
            Some(PlanFault::Route { walker, .. }) => (Some(*walker), None),
            Some(PlanFault::Collision(it)) => {
                let (cell, kind) = (CellJson::new(level, it.cell), it.kind.to_string());
                (None, Some(CollisionJson { tick: it.tick, walkers: it.walkers, cell, kind }))
            }
            _ => (None, None),
        };
        Self {
            valid: replay.is_valid(),
            cost: Number(replay.cost().into()),
            makespan: replay.makespan(),
            message: fault.as_ref().map(PlanFault::to_string),
            tick: fault.as_ref().map(PlanFault::tick),
            walker,
            collision,
        }
    }
}
