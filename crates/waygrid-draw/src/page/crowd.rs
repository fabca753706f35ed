//! What a page tells of a crowd. Its walkers and their moves are in `cast`.

use serde_json::{Value, json};

use super::atlas::Atlas;
use crate::look::{Motion, Role, Symbol};
use crate::scene::Scene;
use crate::text::Delays;
use crate::text::words::running;

/// The cells of one walker's goal that are marked while it is followed.
const MOST_GOALS: usize = 16;

pub fn crowd(scene: &Scene<'_>, atlas: &mut Atlas<'_>) -> Value {
    let (level, layout) = (scene.level(), &scene.crowd);
    let Some(crowd) = level.crowd() else { return Value::Null };
    let goals = crowd.walkers.iter().map(|piece| {
        let cells = if piece.goal.is_empty() { &level.goal().at } else { &piece.goal };
        Value::from_iter(cells.iter().take(MOST_GOALS).map(|&cell| json!(<[u32; 3]>::from(cell))))
    });
    let mut delays = Delays::new(level);
    let routes = layout.routes.iter().enumerate().map(|(walker, route)| {
        json!({
            "cost": running(route.cost().into()),
            "delay": delays.of(walker, route).map(running),
            "lastFrame": scene.timeline.frame(route.ticks()),
        })
    });
    let [step, jump] = [Motion::Walk, Motion::Link].map(|motion| atlas.pen(Role::Solver.pen(motion)));
    json!({
        "hasPlan": layout.plan.is_some(),
        "goals": Value::from_iter(goals),
        "routes": Value::from_iter(routes),
        "costs": Value::from_iter(scene.tallies.iter().map(|tally| running(tally.cost))),
        "arrived": Value::from_iter(scene.tallies.iter().map(|tally| tally.arrived)),
        "traced": scene.traced,
        "followed": layout.followed,
        "faultFrame": layout.fault.as_ref().map(|fault| scene.timeline.frame(fault.tick())),
        "showsTraffic": scene.shows_traffic(),
        "pens": { "step": step, "jump": jump },
        "goal": atlas.stack(&[Symbol::Goal]),
    })
}
