//! A route as the package's `Route`, which holds no memory of the module.

use wasm_bindgen::prelude::*;
use waygrid::{Level, Route, Step};
use waygrid_json::Found;

use crate::errors::{Result, Thrown};
use crate::query::numbers;

/// JavaScript's `Number.MAX_SAFE_INTEGER`.
const LAST_EXACT_TICK: u64 = (1 << 53) - 1;

#[wasm_bindgen(raw_module = "./route.js")]
extern "C" {
    #[wasm_bindgen(js_name = newRoute)]
    fn new_route(
        cost: f64,
        start_tick: f64,
        ticks: f64,
        slack: f64,
        reaches_goal: bool,
        path: &[u32],
        departures: &[f64],
        start_cost: f64,
    ) -> JsValue;

    #[cfg(feature = "full")]
    #[wasm_bindgen(js_name = withActions)]
    fn with_actions(route: JsValue, json: &str, moves: &str) -> JsValue;
}

/// `null` if there is no route.
pub fn of(level: &Level, found: Option<Found>) -> Result<JsValue> {
    let Some(Found { route, reaches_goal, slack }) = &found else { return Ok(JsValue::NULL) };
    if route.start_tick() + route.ticks() > LAST_EXACT_TICK {
        return Err(Thrown::limit("the route ends past tick 2^53, which a JavaScript number cannot hold exactly"));
    }
    let steps: u64 = route.steps().filter(|&(step, _)| step != Step::WAIT).map(|(_, count)| count).sum();
    // The cells of one walker tell neither who moved nor how far each step went.
    let needs_actions =
        cfg!(feature = "full") && (level.team().is_some() && level.crowd().is_none() || level.moves().reach > 1);
    let is_straight = !needs_actions && route.ticks() == steps && level.hex().is_none() && !level.has_floors();
    let path = is_straight
        .then(|| straight_path(route, steps as usize))
        .flatten()
        .unwrap_or_else(|| numbers(route.cells(), 2 + usize::from(level.has_floors())));
    // Where each step takes one tick, JavaScript counts them itself if it is asked.
    let departures = if route.ticks() == steps { Vec::new() } else { departures(route) };
    let (cost, start_tick, ticks) = (route.cost().into(), route.start_tick() as f64, route.ticks() as f64);
    let made = new_route(cost, start_tick, ticks, *slack, *reaches_goal, &path, &departures, route.start_cost().into());
    #[cfg(feature = "full")]
    if needs_actions {
        let json = waygrid_json::identified(None, waygrid_json::RouteJson::new(level, route));
        return Ok(with_actions(made, &json, &level.spell_moves(route.steps())));
    }
    Ok(made)
}

/// The cells of a route on squares with no waits, a line at a time. `None` if it jumps, as by a throw or over an edge.
fn straight_path(route: &Route, steps: usize) -> Option<Vec<u32>> {
    let (mut corners, mut path) = (route.corners(), vec![[0; 2]; steps + 1]);
    let (start, mut filled) = (corners.next()?, 1);
    let [mut x, mut y] = [start.x, start.y];
    path[0] = [x, y];
    for (step, count) in route.steps() {
        for cell in &mut path[filled..][..count as usize] {
            [x, y] = [x.wrapping_add(step.dx as u32), y.wrapping_add(step.dy as u32)];
            *cell = [x, y];
        }
        filled += count as usize;
        corners.next().filter(|corner| [corner.x, corner.y] == [x, y])?;
    }
    // A jump inside a line adds a corner.
    corners.next().is_none().then(|| path.into_flattened())
}

/// The tick at which each step begins, and then the last tick.
fn departures(route: &Route) -> Vec<f64> {
    let (mut ticks, mut now) = (Vec::new(), route.start_tick());
    for action in route.actions() {
        ticks.extend((action.step != Step::WAIT).then_some(now as f64));
        now = action.tick;
    }
    ticks.push(now as f64);
    ticks
}
