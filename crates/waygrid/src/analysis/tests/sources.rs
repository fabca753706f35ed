use super::*;
use crate::Solver;
use crate::testing::Dice;

/// The case with some more starts and targets, and a cost for each of the one or the other.
pub(super) fn with_sources(case: &Case, are_starts: bool) -> (Query, Vec<(Cell, f64)>) {
    let (task, grid) = (case.query.task(&case.level).unwrap(), case.level.grid());
    let (mut dice, mut query) = (Dice::seeded((grid.area() + task.starts[0].x as usize) as u64), case.query.clone());
    let mut cells = if are_starts { task.starts } else { task.targets }.to_vec();
    let more = Vec::from_iter((0..3).map(|_| grid.cell(dice.below(grid.area() as u32) as usize)));
    cells.extend(more.into_iter().filter(|&cell| !are_starts || can_start(case, cell)));
    let unit = dice.pick(&[1.0, 1.0, 1.2]);
    query.source_costs = cells.iter().map(|_| (f64::from(dice.below(13)) - 8.0) * unit).collect();
    let sources = cells.iter().copied().zip(query.source_costs.iter().copied()).collect();
    *if are_starts { &mut query.starts } else { &mut query.targets } = cells;
    (query, sources)
}

fn same_sum(what: &str, got: Option<f64>, expected: Option<f64>) -> Checked {
    let is_close = got.zip(expected).is_some_and(|(got, it)| (got - it).abs() <= 1e-9 * it.abs().max(1.0));
    if is_close { Ok(()) } else { same(what, got, expected) }
}

/// The least of each source's cost and its way, where the brute force can tell.
fn least_sum(case: &Case, sources: &[(Cell, f64)], ask: impl Fn(Cell) -> Query) -> Option<Option<f64>> {
    let way = |source| within_limits(brute::cheapest(&case.level, &ask(source).with_budget(MOST_STATES)));
    let sums: Option<Vec<_>> = sources.iter().map(|&(cell, cost)| Some(way(cell)?.map(|way| way.0 + cost))).collect();
    Some(sums?.into_iter().flatten().reduce(f64::min))
}

#[test]
fn a_field_adds_the_cost_of_the_best_source() {
    for_each_case_with_no_team(100, |case| {
        let ((query, sources), solver) = (with_sources(case, true), Solver::new(case.level.clone()));
        let query = query.with_budget(8 * MOST_STATES);
        let Some(field) = within_limits(solver.field(&query)) else { return Ok(()) };
        let Some(range) = within_limits(solver.field_within(&query, -1.0001)) else { return Ok(()) };
        for cell in some_starts(case).step_by(2) {
            let from = |start| with_only_goal(&case.query, Goal::at([cell])).with_start(start);
            let Some(expected) = least_sum(case, &sources, from) else { return Ok(()) };
            same_sum("the field", field.cost(cell).map(f64::from), expected)?;
            same_sum("the range", range.cost(cell).map(f64::from), expected.filter(|&it| it < -1.0001))?;
            let Some(route) = field.route_to(cell) else { continue };
            check_route(case, from(route.start()), &route, Some(route.cost()))?;
            let sums = sources.iter().filter(|it| it.0 == route.start()).map(|it| it.1 + route.cost().0);
            same_sum("the route", sums.reduce(f64::min), expected)?;
        }
        Ok(())
    });
}

#[test]
fn a_flow_adds_the_cost_of_the_best_source() {
    for_each_case_with_no_team(100, |case| {
        let ((query, sources), solver) = (with_sources(case, false), Solver::new(case.level.clone()));
        let query = query.with_budget(8 * MOST_STATES);
        let Some(flow) = within_limits(solver.flow(&query)) else { return Ok(()) };
        let Some(range) = within_limits(solver.flow_within(&query, -1.0001)) else { return Ok(()) };
        for cell in some_starts(case).step_by(2) {
            let to = |target| case.query.clone().with_start(cell).with_target(target);
            let Some(expected) = least_sum(case, &sources, to) else { return Ok(()) };
            same_sum("the flow", flow.cost(cell).map(f64::from), expected)?;
            same_sum("the range", range.cost(cell).map(f64::from), expected.filter(|&it| it < -1.0001))?;
            let route = flow.route_from(cell);
            same("having a route", route.is_some(), expected.is_some())?;
            let Some(route) = route else { continue };
            let reached = sources.iter().filter(|it| check_route(case, to(it.0), &route, Some(route.cost())).is_ok());
            same_sum("the route", reached.map(|it| it.1 + route.cost().0).reduce(f64::min), expected)?;
        }
        Ok(())
    });
}

#[test]
fn source_costs_are_checked_and_other_calls_refuse_them() {
    let solver = Solver::new(crate::Level::from_map("S.G").build().unwrap());
    for costs in [&[1.0, 2.0][..], &[f64::NAN], &[f64::NEG_INFINITY], &[-1e300]] {
        let query = Query::default().with_source_costs(costs);
        assert!(solver.field(&query).is_err() && solver.flow(&query).is_err());
    }
    let query = Query::default().with_source_costs([-1.0]);
    assert_eq!(solver.field(&query).unwrap().to_vec(), [-1.0, 0.0, 1.0]);
    assert_eq!(solver.flow(&query).unwrap().to_vec(), [1.0, 0.0, -1.0]);
    assert!(solver.solve(&query).is_err() && solver.solve_nearest(&query).is_err());
    assert!(solver.would_cut(&query, [(1, 0)]).is_err() && solver.field_of_view(&query, (0, 0), 1.0).is_err());
}
