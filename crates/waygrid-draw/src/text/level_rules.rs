//! The rules that hold all over a level, in words.

use std::collections::BTreeSet;

use waygrid::{Ability, Diagonal, Goal, Level, Metric, Moves, Steps, Variable, Wrap};

use super::cast;
use super::narrator::{Problem, problem_name};
use super::rules::{LONG_CODE, code};
use super::words::{brief, count, listed, name, place};
use crate::{CATALOGUE, tr};

/// A subject, such as `moves` or an ability's name, and what holds for it.
pub struct Rule {
    pub subject: String,
    /// What the board does not show, a phrase each.
    pub unseen: Vec<String>,
    /// What it does show, or what goes without saying.
    pub evident: Vec<String>,
}

/// The rules of a level with this goal.
pub fn all(level: &Level, goal: &Goal, problem: Option<Problem>) -> Vec<Rule> {
    let unseen = |subject, unseen| Rule { subject, unseen, evident: Vec::new() };
    let mut moves = unseen(tr!("moves"), of_moves(level, level.crowd().is_some()));
    match level.moves().steps {
        _ if level.hex().is_some() => moves.evident.push(tr!("six ways")),
        Steps::Four => moves.evident.push(tr!("four ways")),
        _ => {}
    }
    moves.evident.extend(of_wrap(level.wrap()));
    let mut rules =
        vec![moves, Rule { subject: tr!("goal"), unseen: conditions(level, goal), evident: whereabouts(level, goal) }];
    rules.extend(cast::rules(level));
    rules.extend(level.abilities().map(|(text, ability)| unseen(problem_name(problem, text), of_ability(ability))));
    rules.extend(level.variables().map(|(text, variable)| {
        let lines = of_variable(variable);
        if *variable == Variable::new(0) {
            Rule { subject: name(text), unseen: Vec::new(), evident: lines }
        } else {
            unseen(name(text), lines)
        }
    }));
    rules.retain(|rule| rule.unseen.len() + rule.evident.len() > 0);
    rules
}

pub fn of_wrap(wrap: Wrap) -> Option<String> {
    match (wrap.x, wrap.y) {
        (true, true) => Some(tr!("opposite edges meet")),
        (true, false) => Some(tr!("left and right edges meet")),
        (false, true) => Some(tr!("top and bottom edges meet")),
        (false, false) => None,
    }
}

pub fn of_moves(level: &Level, is_in_crowd: bool) -> Vec<String> {
    let moves = level.moves();
    let price = |price: f64| (price > 0.0).then(|| brief(price));
    let lines = [
        (moves.size > 1).then(|| tr!("the walker covers {size} × {size} cells", size = moves.size)),
        (moves.reach > 1).then(|| tr!("a step goes up to {cells}", cells = count(moves.reach.into(), "cell"))),
        moves.average.then(|| tr!("a step costs the mean of its two tiles")),
        moves.pay_start.then(|| tr!("the start's tile is paid for too")),
        moves.wait.or(is_in_crowd.then_some(1.0)).map(|wait| tr!("waiting costs {price}", price = brief(wait))),
        price(moves.turn).map(|price| match level.hex() {
            Some(_) => tr!("a sixth of a turn costs {price}", price),
            None => tr!("a quarter turn costs {price}", price),
        }),
        moves.facing.map(|way| tr!("starts facing {way}", way = CATALOGUE.get(way.name()))),
        (!moves.reverse).then(|| tr!("no turning back")),
        moves.min_run.map(|run| tr!("at least {steps} in a line", steps = count(run.into(), "step"))),
        moves.max_run.map(|run| tr!("at most {steps} in a line", steps = count(run.into(), "step"))),
        price(moves.color_change).map(|price| tr!("a change of colour costs {price}", price)),
        moves.max_climb.map(|height| tr!("climbs at most {height}", height = brief(height))),
        moves.max_drop.map(|height| tr!("drops at most {height}", height = brief(height))),
        moves.timed_hops.then(|| tr!("each slide, throw or jump takes a tick and pays for its tile")),
        price(moves.push).map(|price| tr!("a push costs {price} more", price)),
        moves.script.as_ref().map(|script| tr!("every move does {script}", script = code(script.as_str(), LONG_CODE))),
    ];
    of_steps(moves).into_iter().chain(lines.into_iter().flatten()).collect()
}

fn of_steps(moves: &Moves) -> Vec<String> {
    const MOST_LEAPS: usize = 12;
    match &moves.steps {
        Steps::Eight => {
            let factor =
                if moves.diagonal == Diagonal::Sqrt2 { "1.414".into() } else { brief(moves.diagonal.factor()) };
            let corners = match moves.corners {
                0 => tr!("no cutting corners"),
                1 => tr!("may cut one corner"),
                _ => tr!("may pass between two walls"),
            };
            let diagonal = match moves.average {
                true => tr!("a diagonal costs {factor} times as much", factor),
                false => tr!("a diagonal costs {factor} times its tile", factor),
            };
            vec![tr!("eight ways"), diagonal, corners]
        }
        Steps::Knight => vec![tr!("a knight's leaps")],
        Steps::Listed(leaps) => {
            let shown = leaps.iter().take(MOST_LEAPS).map(|leap| format!("[{}, {}]", leap.dx, leap.dy));
            vec![tr!("leaps {leaps}", leaps = listed(shown.chain((leaps.len() > MOST_LEAPS).then(|| tr!("…")))))]
        }
        _ => Vec::new(),
    }
}

fn whereabouts(level: &Level, goal: &Goal) -> Vec<String> {
    let has_own_goals = level.team().is_some_and(|team| team.walkers.iter().any(|piece| !piece.goal.is_empty()));
    let cells = match goal.at[..] {
        [] if has_own_goals && goal.within > 0 => tr!("each walker's own"),
        [] if has_own_goals || conditions(level, goal).is_empty() => return Vec::new(),
        [] => return vec![tr!("anywhere")],
        [cell] => place(level, cell),
        _ => tr!("one of {cells}", cells = count(goal.at.len() as u64, "cell")),
    };
    let steps = count(goal.within.into(), "step");
    vec![match goal.within {
        0 => tr!("at {cell}", cell = cells),
        _ if goal.metric == Metric::Chebyshev => tr!("within {steps} of {cells}, diagonals too", steps, cells),
        _ => tr!("within {steps} of {cells}", steps, cells),
    }]
}

fn conditions(level: &Level, goal: &Goal) -> Vec<String> {
    let keys = goal.keys.iter().map(|key| tr!("with the key {key}", key = name(key)));
    let others = [
        goal.condition.as_ref().map(|condition| of_condition(level, condition.as_str())),
        goal.safe.then(|| tr!("where it stays safe")),
        goal.by.map(|tick| tr!("by tick {tick}", tick)),
    ];
    keys.chain(others.into_iter().flatten()).collect()
}

fn of_condition(level: &Level, text: &str) -> String {
    let condition = code(text, LONG_CODE);
    let cells = level.cells().take(if level.has_crates() { usize::MAX } else { 0 });
    let plates = BTreeSet::from_iter(cells.filter_map(|(_, tile)| tile.plate()));
    let has_kinds = level.has_crates() && level.cells().any(|(_, tile)| tile.takes().is_some());
    match (plates.contains(text.trim()), plates.len()) {
        (true, 1) if has_kinds => tr!("with the right crate on every plate"),
        (true, 1) => tr!("with a crate on every plate"),
        (true, _) => tr!("with a crate on every plate of {name}", name = condition),
        (false, _) => tr!("if {condition}", condition),
    }
}

/// What else a walker on one of the goal's cells needs, if anything.
pub fn of_goal_cell(level: &Level, goal: &Goal) -> Option<String> {
    let conditions = conditions(level, goal);
    (!conditions.is_empty()).then(|| tr!("the goal counts only {conditions}", conditions = listed(conditions)))
}

pub fn of_ability(ability: &Ability) -> Vec<String> {
    let lines = [
        Some(if ability.cost > 0.0 {
            tr!("costs {price} more", price = brief(ability.cost))
        } else {
            tr!("costs nothing more")
        }),
        ability.charges.map(|charges| count(charges, "charge")),
        (ability.cooldown > 0).then(|| tr!("cooldown of {ticks}", ticks = count(ability.cooldown, "tick"))),
    ];
    lines.into_iter().flatten().collect()
}

pub fn of_variable(variable: &Variable) -> Vec<String> {
    let bounds =
        [variable.min.map(|min| tr!("fatal below {min}", min)), variable.max.map(|max| tr!("at most {max}", max))];
    std::iter::once(tr!("starts at {value}", value = variable.start)).chain(bounds.into_iter().flatten()).collect()
}
