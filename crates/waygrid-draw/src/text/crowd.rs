//! A crowd's plan in words.

use waygrid::{Cost, Level, Plan, PlanFault, PlanReplay, Replay, Status, Verdict};

use super::delays::Delays;
use super::narrator::choice_of;
use super::words::{columns, count, harmless, listed, padding, place, running, shortened, translated, walker_name};
use crate::tr;

/// A table has a line for each of so many walkers, unless all are asked for.
const MOST_TABLED: usize = 20;
/// The characters of a walker's moves in a table, unless all are asked for.
const MOST_SPELLED: usize = 120;
/// Of walkers that block each other.
const MOST_NAMED: usize = 8;

/// What planning came to: the plan's cost and how near the cheapest it is proved to be, or why there is none.
pub fn plan_summary(level: &Level, plan: &Plan) -> String {
    let (Some(cost), Some(bound)) = (plan.cost(), plan.bound()) else { return no_plan(level, plan.blocked()) };
    tr!(
        "Plan for {walkers}: cost {cost}, {quality}; the last walker arrives at tick {tick}",
        walkers = count(plan.routes().len() as u64, "walker"),
        cost,
        quality = if plan.status() == Status::Solved { plan_quality(cost, cost) } else { gap(cost, bound) },
        tick = plan.makespan().unwrap_or(0)
    )
}

/// How near the cheapest a cost is, given one that no plan is below.
pub fn plan_quality(cost: Cost, bound: Cost) -> String {
    if cost <= bound { tr!("proved the cheapest") } else { gap(cost, bound) }
}

/// Rounded up, so that it stays true.
fn gap(cost: Cost, bound: Cost) -> String {
    let (cost, bound) = (cost.as_f64(), bound.as_f64());
    if bound <= 0.0 {
        return tr!("not proved the cheapest");
    }
    let tenths = ((cost - bound) * 1000.0 / bound).ceil().max(1.0);
    tr!("at most {percent}% above the cheapest", percent = tenths / 10.0)
}

fn no_plan(level: &Level, blocked: &[usize]) -> String {
    let names = |walkers: &[usize]| listed(walkers.iter().map(|&walker| walker_name(level, walker)));
    match blocked {
        [] => tr!("No plan"),
        [_] => tr!("No plan: {walker} has no route, even alone", walker = names(blocked)),
        [first @ .., last] => {
            let (named, more) = first.split_at(first.len().min(MOST_NAMED));
            let last = if more.is_empty() { names(&[*last]) } else { tr!("{n} others", n = more.len() + 1) };
            tr!("No plan: {walkers} and {last} block each other", walkers = names(named), last)
        }
    }
}

/// The referee's verdict on a plan in a sentence about `subject`, with its first fault.
pub fn plan_verdict(level: &Level, plan: &PlanReplay, subject: &str) -> String {
    let told = |english: &str| harmless(&translated(english)).into_owned();
    let reason = match plan.fault() {
        None => {
            return tr!(
                "{subject} is valid: cost {cost}; the last walker arrives at tick {tick}",
                subject,
                cost = plan.cost(),
                tick = plan.makespan()
            );
        }
        Some(PlanFault::Route { walker, verdict: Verdict::Illegal { moves, step, cell, reason, .. }, .. }) => tr!(
            "{walker} breaks a rule at move {number} ({step} from {from}): {reason}",
            walker = walker_name(level, walker),
            number = moves + 1,
            step = choice_of(level, None, cell, step),
            from = place(level, cell),
            reason = told(&reason)
        ),
        Some(fault) => told(&fault.to_string()),
    };
    tr!("{subject} is not valid: {reason}", subject, reason)
}

/// One walker's part in a plan.
pub fn of_walker(level: &Level, walker: usize, route: &Replay) -> String {
    let text = tr!(
        "Following {walker} from {from} to {to}: {totals}",
        walker = walker_name(level, walker),
        from = place(level, route.start()),
        to = place(level, route.end()),
        totals = tr!("cost {cost} in {ticks}", cost = route.cost(), ticks = count(route.ticks(), "tick"))
    );
    let delay = Delays::new(level).of(walker, route).map(|delay| tr!("delay {delay}", delay = running(delay)));
    listed([text].into_iter().chain(delay))
}

/// A line for each walker, with its moves and its delay: what it pays beyond its cheapest route alone.
/// Unless `all` is set, long routes are cut short, and a large crowd has no table.
pub fn plan_table(level: &Level, plan: &PlanReplay, all: bool) -> String {
    let walkers = level.crowd().map_or(&[][..], |crowd| &crowd.walkers);
    if walkers.len() > MOST_TABLED && !all {
        return String::new();
    }
    let mut delays = Delays::new(level);
    let heading = [tr!("who"), tr!("from"), tr!("to"), tr!("ticks"), tr!("cost"), tr!("delay"), tr!("moves")];
    let line = |(walker, route): (usize, Replay)| {
        let route = &route;
        [
            walker_name(level, walker),
            place(level, route.start()),
            place(level, route.end()),
            route.ticks().to_string(),
            running(route.cost().into()),
            delays.of(walker, route).map_or_else(|| tr!("–"), running),
            shortened(&spelled(level, route), if all { usize::MAX } else { MOST_SPELLED }),
        ]
    };
    let lines = Vec::from_iter([heading].into_iter().chain(plan.replays().enumerate().map(line)));
    let widths = [0, 1, 2, 3, 4, 5].map(|column| lines.iter().map(|line| columns(&line[column])).max().unwrap_or(0));
    let mut table = String::new();
    for line in &lines {
        let padded = line.iter().zip(widths).enumerate().map(|(column, (text, width))| match column {
            ..3 => format!("{text}{}  ", padding(text, width)),
            _ => format!("{}{text}  ", padding(text, width)),
        });
        table += (String::from_iter(padded) + &line[6]).trim_end();
        table += "\n";
    }
    table
}

/// Like steps in a row are one phrase.
fn spelled(level: &Level, route: &Replay) -> String {
    let actions = Vec::from_iter(route.actions());
    listed(actions.chunk_by(|one, next| one.step() == next.step() && !one.step().is_link()).map(|run| {
        let choice = choice_of(level, None, run[0].from(), run[0].step());
        match run.iter().map(|action| action.repeat()).sum::<u64>() {
            1 => choice,
            times => tr!("{choice} × {times}", choice, times),
        }
    }))
}
