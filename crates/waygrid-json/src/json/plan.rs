//! A crowd's plan as JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use waygrid::{Level, Plan, Route, Status};

use super::{Notation, Number, RouteJson};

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
