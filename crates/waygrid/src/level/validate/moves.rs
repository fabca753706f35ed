//! Mistakes in `[moves]`.

use super::chasers::check_no_chasers;
use super::names::{Scope, check_script};
use super::shape::check_directions;
use super::team::{check_no_team, check_not_as_one};
use super::{FieldResult, price, require};
use crate::level::{Diagonal, Draft, Moves, Step, Steps};

/// The most listed steps, so that a heading fits a byte.
const MOST_STEPS: usize = 240;

pub(super) fn check(draft: &Draft) -> FieldResult {
    let moves = &draft.moves;
    if draft.hex.is_some() {
        let on_squares = [
            ("steps", moves.steps != Steps::Four),
            ("diagonal", moves.diagonal != Diagonal::Sqrt2),
            ("corners", moves.corners != 0),
            ("size", moves.size > 1),
        ];
        for (field, is_set) in on_squares {
            require(!is_set, field, || format!("`{field}` cannot be used with `hex`"))?;
        }
    }
    check_directions(draft, "facing", moves.facing)?;
    require(moves.size > 0, "size", || "`size` must be at least 1".into())?;
    price(moves.push, "push")?;
    if !cfg!(waygrid_lite) {
        check_with_pieces(draft)?;
    }
    check_script(draft, Scope::Moves, moves.script.as_ref())?;
    let eight = moves.steps == Steps::Eight;
    price(moves.diagonal.factor(), "diagonal")?;
    price(moves.wait.unwrap_or(0.0), "wait")?;
    price(moves.turn, "turn")?;
    price(moves.color_change, "color_change")?;
    price(moves.max_climb.unwrap_or(0.0), "max_climb")?;
    price(moves.max_drop.unwrap_or(0.0), "max_drop")?;
    require(moves.corners <= 2, "corners", || format!("`corners` must be 0, 1 or 2, not {}", moves.corners))?;
    require(eight || moves.diagonal == Diagonal::Sqrt2, "diagonal", || "`diagonal` needs `steps = \"eight\"`".into())?;
    require(eight || moves.corners == 0, "corners", || "`corners` needs `steps = \"eight\"`".into())?;
    require(has_compass(moves) || moves.turn == 0.0, "turn", || needs_compass("turn"))?;
    require(moves.max_run != Some(0), "max_run", || "`max_run` must be at least 1".into())?;
    if let (Some(least), Some(most)) = (moves.min_run, moves.max_run) {
        require(least <= most, "min_run", || format!("`min_run` ({least}) is above `max_run` ({most})"))?;
    }
    if let Steps::Listed(steps) = &moves.steps {
        let fits = |step: &Step| step.dx.unsigned_abs().max(step.dy.unsigned_abs()) <= 1 << 30;
        require(!steps.is_empty(), "steps", || "the list of steps is empty".into())?;
        require(steps.len() <= MOST_STEPS, "steps", || format!("at most {MOST_STEPS} steps can be listed"))?;
        require(!steps.contains(&Step::WAIT), "steps", || "[0, 0] is not a step; set `wait` to allow waiting".into())?;
        require(!steps.iter().any(|step| step.is_link()), "steps", || "a link is not a step to list".into())?;
        require(steps.iter().all(fits), "steps", || "a step is longer than any map".into())?;
    }
    Ok(())
}

/// What long steps, chasers and a team rule out.
fn check_with_pieces(draft: &Draft) -> FieldResult {
    let moves = &draft.moves;
    require(moves.reach > 0, "reach", || "`reach` must be at least 1".into())?;
    require(moves.reach == 1 || has_compass(moves), "reach", || needs_compass("reach"))?;
    require(moves.reach == 1 || !moves.average, "reach", || "`reach` cannot be used with `average`".into())?;
    check_not_as_one(draft, "reach", moves.reach > 1)?;
    check_not_as_one(draft, "do", moves.script.is_some())?;
    check_no_team(draft, "size", moves.size > 1)?;
    check_no_team(draft, "pay_start", moves.pay_start)?;
    check_no_team(draft, "timed_hops", moves.timed_hops)?;
    check_no_chasers(draft, "timed_hops", moves.timed_hops)
}

/// Whether this is one of the steps that the level's walkers choose from.
pub(super) fn has_step(draft: &Draft, step: Step) -> bool {
    let is_side = |direction| draft.shape().sides().contains(direction);
    step == Step::new(step.dx, step.dy)
        && match &draft.moves.steps {
            Steps::Four => step.direction().is_some_and(is_side),
            Steps::Eight => step.direction().is_some(),
            Steps::Knight => matches!((step.dx.unsigned_abs(), step.dy.unsigned_abs()), (1, 2) | (2, 1)),
            Steps::Listed(steps) => steps.contains(&step),
        }
}

pub(super) fn has_compass(moves: &Moves) -> bool {
    matches!(moves.steps, Steps::Four | Steps::Eight)
}

pub(super) fn needs_compass(field: &str) -> String {
    format!("`{field}` needs `steps` to be \"four\" or \"eight\"")
}
