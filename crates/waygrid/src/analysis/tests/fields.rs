use std::collections::HashMap;

use super::*;
use crate::testing::{Dice, for_each_case};
use crate::{Solver, Status, Walker};

/// The least cost of ending on each cell.
fn true_field(case: &Case) -> Option<HashMap<Cell, Cost>> {
    let query = with_only_goal(&case.query, Goal::default()).with_budget(MOST_STATES);
    let mut costs = HashMap::new();
    for node in brute::explore(&case.level, &query).ok()?.nodes.iter().filter(|node| node.may_end) {
        costs.entry(node.state.cell).and_modify(|cost| *cost = node.cost.min(*cost)).or_insert(node.cost);
    }
    Some(costs)
}

/// A cost that only rounding can part from `max_cost` may be on either side, so for that one `given` decides.
fn within(cost: Option<Cost>, max_cost: f64, given: Option<Cost>) -> Option<Cost> {
    cost.filter(|&cost| cost <= max_cost || given.is_some() && cost <= max_cost * (1.0 + 2e-12))
}

#[test]
fn a_field_has_the_cost_and_a_route_for_every_cell() {
    for_each_case(120, |case| {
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
fn the_nearest_cell_is_the_cheapest_at_the_least_distance() {
    for_each_case(120, |case| {
        let (Some(costs), Some(None)) = (true_field(case), case.cheapest()) else { return Ok(()) };
        let targets = ok(case.query.task(&case.level))?.targets;
        let distance = |cell: Cell| targets.iter().map(|&target| cell.manhattan(target)).min();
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
    for_each_case(40, |case| {
        let solver = Solver::new(case.level.clone());
        let Ok(flow) = solver.flow(&case.query.clone().with_budget(8 * MOST_STATES)) else { return Ok(()) };
        let max_cost = flow.cells().map(|(_, cost)| cost.0).nth(3).unwrap_or(1.0);
        let range = ok(solver.flow_within(&case.query, max_cost))?;
        for flow in [&flow, &range] {
            let listed = case.level.cells().filter_map(|(cell, _)| Some((cell, flow.cost(cell)?)));
            same("the list", Vec::from_iter(flow.cells()), listed.collect())?;
        }
        for (cell, tile) in case.level.cells() {
            let query = case.query.clone().with_start(cell).with_budget(MOST_STATES);
            let expected = if tile.is_wall() { Ok(None) } else { brute::cheapest(&case.level, &query) };
            let Ok(expected) = expected else { return Ok(()) };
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

#[test]
fn advice_leads_any_walker_to_the_goal_at_the_least_cost() {
    for_each_case(100, |case| {
        let solver = Solver::new(case.level.clone());
        let Ok(flow) = solver.flow(&case.query.clone().with_budget(8 * MOST_STATES)) else { return Ok(()) };
        let stranger = case.another_query(&mut Dice::seeded(u64::from(case.level.width())));
        let start = ok(case.query.task(&case.level))?.starts[0];
        let walkers =
            [(&case.query.walker, case.query.tick), (&stranger.walker, stranger.tick), (&Walker::default(), 7)];
        for (walker, tick) in walkers {
            let query = case.query.clone().with_start(start).with_walker(walker.clone()).with_tick(tick);
            let Ok(expected) = brute::cheapest(&case.level, &query.clone().with_budget(MOST_STATES)) else { continue };
            let mut advice = ok(flow.advise(start, walker, tick))?;
            same_cost("the advice", advice.map(|advice| advice.cost), expected)?;
            let mut steps = Vec::new();
            while let Some(step) = advice.and_then(|advice| advice.step) {
                steps.push((step, 1));
                let replay = ok(case.level.replay(&query, start, steps.clone()))?;
                advice = ok(flow.advise(replay.end(), &replay.end_walker(), tick + replay.ticks()))?;
                same_cost("the total", advice.map(|advice| Cost(advice.cost.0 + replay.cost().0)), expected)?;
                same("going round in circles", steps.len() as u64 > MOST_STATES, false)?;
            }
            same("arriving", ok(case.level.replay(&query, start, steps))?.is_valid(), expected.is_some())?;
        }
        Ok(())
    });
}
