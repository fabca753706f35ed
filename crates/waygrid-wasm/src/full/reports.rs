//! The calls whose answers are text: those that the pipe has, and pictures.

use wasm_bindgen::prelude::*;
use waygrid::Goal;
use waygrid_draw::{Narrator, Overlays, Scene, Style, Theme};
use waygrid_json::{Ask, Context, Keys};

use crate::errors::Result;
use crate::solver::Solver;

/// The pipe's answer to the solver's request, with `ask` and that call's own keys from JSON.
#[wasm_bindgen]
pub fn answer(all: &Solver, call: &str) -> Result<String> {
    let mut keys = Keys::parse(call.as_bytes(), all.axes() == 3)?;
    let ask = Ask::take(&mut keys)?;
    let fatal_move = |solver: &_, replay: &_| Narrator::new(solver, None).fatal_move(replay);
    let context = Context { profiles: &all.profiles, id: None, warnings: &all.warnings, confirms: false, fatal_move };
    Ok(ask.answer(&all.request, context)?.0)
}

/// The level, with the answer to the request if that is wanted and there is something to answer.
#[wasm_bindgen]
pub fn svg(all: &Solver, wants_route: bool, is_dark: Option<bool>) -> Result<String> {
    let solver = all.asked()?;
    let query = &*all.request.query_on(solver)?;
    let level_has_ends = !solver.level().starts().is_empty() && *solver.level().goal() != Goal::default();
    let overlays = if wants_route && (level_has_ends || !query.starts.is_empty() || !query.targets.is_empty()) {
        Overlays::of_outcome(solver, query, &solver.solve(query)?, None)?
    } else {
        Overlays::default()
    };
    let theme = is_dark.map_or(Theme::Auto, |is_dark| if is_dark { Theme::Dark } else { Theme::Light });
    Ok(waygrid_draw::svg(&Scene::new(solver, query, overlays)?, &Style { theme, ..Style::default() })?)
}
