//! Audits and pictures.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use waygrid::Goal;
use waygrid_draw::{Narrator, Overlays, Scene, Style, Theme};
use waygrid_json::{AuditJson, Lint, Verdict, remarks};

use crate::errors::Result;
use crate::query::Query;
use crate::solver::Solver;

#[derive(Serialize)]
struct Report<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    audit: AuditJson<'a>,
}

/// A line of `waygrid check --json`, without the level's name.
#[wasm_bindgen]
pub fn check(all: &Solver, asked: &Query) -> Result<String> {
    let (solver, query) = (all.of(asked.profile.as_deref())?, &asked.query);
    let audit = solver.audit(query)?;
    let fatal_move = |replay: &_| Narrator::new(solver, None).fatal_move(replay);
    let remarks = remarks(solver.level(), query, &audit, &all.warnings, fatal_move);
    Ok(serde_json::to_string(&Report {
        status: Verdict::of(&audit, &remarks, Lint::fails_by_default).name(),
        message: audit.require_complete().err().map(|error| error.to_string()),
        audit: AuditJson::new(&audit, &remarks, solver.level().has_floors()),
    })?)
}

/// The level, with the answer to the query if that is wanted and there is something to answer.
#[wasm_bindgen]
pub fn svg(all: &Solver, asked: &Query, wants_route: bool, is_dark: Option<bool>) -> Result<String> {
    let (solver, query) = (all.of(asked.profile.as_deref())?, &asked.query);
    let level_has_ends = !solver.level().starts().is_empty() && *solver.level().goal() != Goal::default();
    let overlays = if wants_route && (level_has_ends || !query.starts.is_empty() || !query.targets.is_empty()) {
        Overlays::of_outcome(solver, query, &solver.solve(query)?, None)?
    } else {
        Overlays::default()
    };
    let theme = is_dark.map_or(Theme::Auto, |is_dark| if is_dark { Theme::Dark } else { Theme::Light });
    Ok(waygrid_draw::svg(&Scene::new(solver, query, overlays)?, &Style { theme, ..Style::default() })?)
}
