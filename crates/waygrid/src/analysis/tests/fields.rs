use std::collections::HashMap;

use super::*;
use crate::analysis::fields::search_by_delay;
use crate::model::{Feature, Features};
use crate::search::Meter;
use crate::testing::Dice;
use crate::{Advice, Replay, Solver, Status, Verdict, Walker};

/// The least cost of ending on each cell.
pub(super) fn true_field(case: &Case) -> Option<HashMap<Cell, Cost>> {
    let query = with_only_goal(&case.query, Goal::default()).with_budget(MOST_STATES);
    let mut costs = HashMap::new();
    for node in within_limits(brute::explore(&case.level, &query))?.nodes.iter().filter(|node| node.may_end) {
        costs.entry(node.state.cell).and_modify(|cost| *cost = node.cost.min(*cost)).or_insert(node.cost);
    }
    Some(costs)
}

/// A cost that only rounding can part from `max_cost` may be on either side, so for that one `given` decides.
pub(super) fn within(cost: Option<Cost>, max_cost: f64, given: Option<Cost>) -> Option<Cost> {
    cost.filter(|&cost| cost <= max_cost || given.is_some() && cost <= max_cost * (1.0 + 2e-12))
}

#[test]
fn a_field_has_the_cost_and_a_route_for_every_cell() {
    for_each_case_with_no_team(120, |case| {
        let Some(costs) = true_field(case) else { return Ok(()) };
        let solver = Solver::new(case.level.clone());
        let mut sorted = Vec::from_iter(costs.values());
        sorted.sort();
        for max_cost in [f64::INFINITY, sorted.get(sorted.len() / 2).map_or(0.0, |cost| cost.0)] {
            let field = ok(solver.field_within(&case.query, max_cost))?;
            let listed = case.level.cells().filter_map(|(cell, _)| Some((cell, field.cost(cell)?)));
            same("the list", Vec::from_iter(field.cells()), listed.collect())?;
            for (cell, _) in case.level.cells() {
                let expected = within(costs.get(&cell).copied(), max_cost, field.cost(cell));
                same_cost(&format!("{cell} within {max_cost}"), field.cost(cell), expected)?;
                match field.route_to(cell) {
                    Some(route) => check_route(case, with_only_goal(&case.query, Goal::at([cell])), &route, expected)?,
                    None => same("a cost with no route", expected, None)?,
                }
            }
        }
        Ok(())
    });
}

#[test]
fn the_search_by_delay_gives_the_same_field() {
    for_each_case_with_no_team(150, |case| {
        let (solver, query) = (Solver::new(case.level.clone()), case.query.clone().with_budget(4 * MOST_STATES));
        let job = solver.job(ok(query.open_task(&case.level))?.without_goal());
        let Some(costs) = (!job.is_timeless()).then(|| true_field(case)).flatten() else { return Ok(()) };
        for max_cost in [f64::INFINITY, 6.01] {
            let Some(tree) = within_limits(search_by_delay(&job, max_cost, &mut Meter::new(&query))) else { continue };
            for (index, (cell, _)) in (0..).zip(case.level.cells()) {
                let (cost, mut legs) = (tree.cost(index).map(Cost), Vec::new());
                same_cost(&format!("{cell}"), cost, within(costs.get(&cell).copied(), max_cost, cost))?;
                let Some(start) = tree.trace(index, &mut legs) else { continue };
                let route = ok(job.route(case.level.grid().cell(start as usize), &legs, &mut Default::default()))?;
                check_route(case, with_only_goal(&query, Goal::at([cell])), &route, cost)?;
            }
        }
        Ok(())
    });
}

#[test]
fn the_nearest_cell_is_the_cheapest_at_the_least_distance() {
    for_each_case_with_no_team(120, |case| {
        let Some(None) = within_limits(brute::cheapest(&case.level, &case.query.clone().with_budget(MOST_STATES)))
        else {
            return Ok(());
        };
        let Some(costs) = true_field(case) else { return Ok(()) };
        let task = ok(case.query.task(&case.level))?;
        let to = |cell: Cell, goal: Cell| {
            (cell.z.abs_diff(goal.z), case.level.distance(cell.on_floor(goal.z), goal, task.metric))
        };
        let distance = |cell: Cell| task.targets.iter().map(|&goal| to(cell, goal)).min();
        let best = costs.iter().filter_map(|(&cell, &cost)| Some((distance(cell)?, cost))).min();
        let outcome = ok(Solver::new(case.level.clone()).solve_nearest(&case.query))?;
        same("the status", outcome.status(), if best.is_some() { Status::Nearest } else { Status::Unreachable })?;
        let (Some(route), Some((least, cost))) = (outcome.route(), best) else { return Ok(()) };
        same("the distance", distance(route.end()), Some(least))?;
        check_route(case, with_only_goal(&case.query, Goal::at([route.end()])), route, Some(cost))
    });
}

#[test]
fn a_flow_has_the_cost_and_a_route_from_every_cell() {
    for_each_case_with_no_team(40, |case| {
        let solver = Solver::new(case.level.clone());
        let Some(flow) = within_limits(solver.flow(&case.query.clone().with_budget(8 * MOST_STATES))) else {
            return Ok(());
        };
        let max_cost = flow.cells().map(|(_, cost)| cost.0).nth(3).unwrap_or(1.0);
        let range = ok(solver.flow_within(&case.query, max_cost))?;
        same("a start with no room", flow.cells().find(|&(cell, _)| !can_start(case, cell)), None)?;
        for flow in [&flow, &range] {
            let listed = case.level.cells().filter_map(|(cell, _)| Some((cell, flow.cost(cell)?)));
            same("the list", Vec::from_iter(flow.cells()), listed.collect())?;
        }
        for cell in some_starts(case) {
            let query = case.query.clone().with_start(cell).with_budget(MOST_STATES);
            let Some(expected) = within_limits(brute::cheapest(&case.level, &query)) else { return Ok(()) };
            same_cost(&format!("from {cell}"), flow.cost(cell), expected)?;
            same_cost(
                &format!("from {cell} within {max_cost}"),
                range.cost(cell),
                within(expected, max_cost, range.cost(cell)),
            )?;
            let route = flow.route_from(cell);
            same("having a route", route.is_some(), expected.is_some())?;
            same("the step", flow.step(cell), route.as_ref().and_then(|route| Some(route.steps().next()?.0)))?;
            route.map_or(Ok(()), |route| check_route(case, query, &route, expected))?;
        }
        Ok(())
    });
}

/// Follows `advise`, which is given the replay so far, and checks that it leads to the goal at the least cost.
fn follow_advice(
    case: &Case,
    query: &Query,
    advise: impl Fn(&Replay, &[(Step, u64)]) -> Result<Option<Advice>>,
) -> Checked {
    let Some(expected) = within_limits(brute::cheapest(&case.level, &query.clone().with_budget(MOST_STATES))) else {
        return Ok(());
    };
    let mut steps = Vec::new();
    loop {
        let replay = ok(case.level.replay(query, query.starts[0], steps.clone()))?;
        if matches!(replay.verdict(), Verdict::BadStart { .. }) {
            return Ok(());
        }
        let Some(advice) = within_limits(advise(&replay, &steps)) else { return Ok(()) };
        same_cost("the total", advice.map(|advice| Cost(advice.cost.0 + replay.cost().0)), expected)?;
        let Some(step) = advice.and_then(|advice| advice.step) else {
            return same("arriving", replay.is_valid(), expected.is_some());
        };
        steps.push((step, 1));
        same("going round in circles", steps.len() as u64 > MOST_STATES, false)?;
    }
}

#[test]
fn advice_leads_any_walker_to_the_goal_at_the_least_cost() {
    for_each_case_with_no_team(100, |case| {
        let solver = Solver::new(case.level.clone());
        let Some(flow) = within_limits(solver.flow(&case.query.clone().with_budget(8 * MOST_STATES))) else {
            return Ok(());
        };
        let start = ok(case.query.task(&case.level))?.starts[0];
        let own = case.query.clone().with_start(start);
        follow_advice(case, &own, |_, steps| flow.advise_after(start, steps.iter().copied()))?;
        // A `Walker` holds neither a board, nor the lack of a heading that a link leaves where the level has a `facing`.
        let loses_facing = solver.model.has(Feature::Links) && case.level.moves().facing.is_some();
        if solver.model.has(Feature::Chasers) {
            return same("refusing a cell alone", flow.advise(start, &own.walker, own.tick).is_err(), true);
        }
        if solver.model.has_any(Features::CHANGES) || loses_facing {
            return Ok(());
        }
        let stranger = case.another_query(&mut Dice::seeded(u64::from(case.level.width())));
        let walkers = [(own.walker.clone(), own.tick), (stranger.walker, stranger.tick), (Walker::default(), 7)];
        walkers.into_iter().try_for_each(|(walker, tick)| {
            let query = own.clone().with_walker(walker).with_tick(tick);
            follow_advice(case, &query, |replay, _| {
                flow.advise(replay.end(), &replay.end_walker(), tick + replay.ticks())
            })
        })
    });
}

#[test]
fn a_flow_lists_every_first_step_in_order_of_cost() {
    for_each_case_with_no_team(100, |case| {
        let start = ok(case.query.task(&case.level))?.starts[0];
        let query = case.query.clone().with_start(start).with_budget(MOST_STATES);
        let Some(graph) = within_limits(brute::explore(&case.level, &query)) else { return Ok(()) };
        let Some(flow) =
            within_limits(Solver::new(case.level.clone()).flow(&query.clone().with_budget(20 * MOST_STATES)))
        else {
            return Ok(());
        };
        let mut rest = Vec::from_iter(graph.nodes.iter().map(|node| if node.is_goal { 0.0 } else { f64::INFINITY }));
        while (0..rest.len()).rev().fold(false, |has_changed, node| {
            let least =
                graph.nodes[node].edges.iter().map(|edge| edge.price + rest[edge.to]).fold(rest[node], f64::min);
            has_changed | (std::mem::replace(&mut rest[node], least) > least)
        }) {}
        let edges = graph.starts.iter().flat_map(|&start| &graph.nodes[start].edges);
        let ways = edges
            .map(|edge| (edge.step, Cost(start_cost(case, start).0 + edge.price + rest[edge.to])))
            .filter(|way| way.1.0.is_finite());
        let (expected, steps) = (HashMap::<_, _>::from_iter(ways), ok(flow.steps(start))?);
        same("the number of steps", steps.len(), expected.len())?;
        same("being in order", steps.is_sorted_by_key(|advice| advice.cost), true)?;
        same("the first", flow.step(start).is_none_or(|best| steps[0].step == Some(best)), true)?;
        steps.iter().try_for_each(|it| same_cost("a step", Some(it.cost), expected.get(&it.step.unwrap()).copied()))
    });
}
