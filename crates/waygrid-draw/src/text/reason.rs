//! Why there is no route, in the current language and a contest problem's own words.

use waygrid::{Obstacle, Reason};

use super::locale::{Language, Locale};
use super::narrator::Problem;
use super::words::{harmless, listed, name};
use crate::{CATALOGUE, tr};

/// The sentence that says that there is no route, and why if that is known.
pub fn no_route(reason: Option<&Reason>, problem: Option<Problem>) -> String {
    match reason {
        Some(reason) => tr!("No route: {reason}", reason = told(reason, problem)),
        None => tr!("No route"),
    }
}

pub(super) fn told(reason: &Reason, problem: Option<Problem>) -> String {
    match (reason, problem) {
        (Reason::Blocked { .. }, Some(Problem::Chess)) => {
            tr!("every way has two blank squares in a row, and the spell cannot be cast twice running")
        }
        (Reason::Blocked { .. }, Some(Problem::Springs)) => {
            tr!("the springs throw Mario off every way to the princess")
        }
        _ if Locale::current().language == Language::English => reason.to_string(),
        (Reason::FatalStart { start, .. }, _) => tr!("the start {start} is fatal at once", start),
        (Reason::GoalTile { goal, .. }, _) => tr!("nobody can rest on the goal {goal}", goal),
        (Reason::KeyBehindOwnDoor { key, .. }, _) => tr!("the `{key}` key lies behind its own door", key),
        (Reason::KeyOutOfReach { key, .. }, _) => tr!("the `{key}` key is needed, but cannot be fetched", key),
        (Reason::Destroyed { by, .. }, _) => tr!("every way is destroyed by tick {by}", by),
        (Reason::TooFewCharges { ability, more, .. }, _) => {
            tr!("{more} more charges of `{ability}` would do", more, ability)
        }
        (Reason::TooLate { by, needed, .. }, _) => {
            tr!("the goal is due by tick {by}; by tick {needed} would do", by, needed)
        }
        (Reason::Blocked { obstacles, .. }, _) => {
            tr!("there would be a route but for {obstacles}", obstacles = listed(obstacles.iter().map(obstacle)))
        }
        _ => CATALOGUE.get(&reason.to_string()).into(),
    }
}

fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::GoalKey(key) => tr!("the goal's need for the `{key}` key", key = name(key)),
        Obstacle::Door(key) => tr!("the `{key}` door", key = name(key)),
        Obstacle::Charges(ability) => tr!("the limit on charges of `{ability}`", ability = name(ability)),
        Obstacle::Cooldown(ability) => tr!("the cooldown of `{ability}`", ability = name(ability)),
        Obstacle::Condition(text) => tr!("the condition `{text}`", text = harmless(text)),
        Obstacle::DeadlyIf(text) => tr!("the tiles that are deadly if `{text}`", text = harmless(text)),
        Obstacle::GoalCondition(text) => tr!("the goal's condition `{text}`", text = harmless(text)),
        Obstacle::Minimum(variable) => tr!("`{variable}` falling below its minimum", variable = name(variable)),
        _ => CATALOGUE.get(&obstacle.to_string()).into(),
    }
}
