//! Levels in which little but the board changes, so that most are solved [without `becomes`](crate::unchanging).

use super::*;
use crate::testing::{Dice, seeds};
use crate::{Direction, Directions, Level, Link, Moves, Solver, Steps, Tile};

/// Now and then with a rule that makes a second visit pay.
fn random_tile(dice: &mut Dice) -> Tile {
    let tile = Tile::floor().with_cost(dice.pick(&[0.0, 1.0, 1.0, 2.0, 9.0]));
    let some_ways = Directions::from_iter(Direction::ALL.iter().copied().filter(|_| dice.percent(60)));
    match dice.below(24) {
        0..3 => tile.with_exits(some_ways),
        3..5 => tile.with_entries(some_ways),
        5 => tile.with_height(1.0),
        6 => tile.with_key("brass"),
        7 => tile.with_door("brass"),
        _ => tile,
    }
}

fn changing_tile(dice: &mut Dice) -> Tile {
    random_tile(dice).with_becomes(dice.pick(&['.', '.', '.', '#', 'a', 'b']))
}

fn random_cell(dice: &mut Dice) -> Cell {
    Cell::new(dice.below(4), dice.below(3))
}

fn random_case(dice: &mut Dice) -> Case {
    let moves = Moves {
        average: dice.percent(30),
        pay_start: dice.percent(20),
        max_climb: dice.percent(30).then_some(0.0),
        ..Moves::default()
    };
    let moves = if dice.percent(40) { moves.with_steps(Steps::Eight).with_corners(dice.below(3) as u8) } else { moves };
    let (start, goal) = (random_cell(dice), random_cell(dice));
    let mut level = Level::builder(4, 3).moves(moves).legend('a', random_tile(dice)).legend('b', changing_tile(dice));
    for _ in 0..dice.below(4) {
        level = level.tile(random_cell(dice), if dice.percent(60) { Tile::wall() } else { random_tile(dice) });
    }
    for cell in [random_cell(dice), random_cell(dice), start] {
        level = level.tile(cell, changing_tile(dice));
    }
    let plain = level.build().unwrap();
    let linked = plain.clone().into_builder().link(Link::new(start, random_cell(dice)).with_cost(0.0)).build();
    let mut query = Query::between(start, goal);
    query.overlay.avoid(Some(random_cell(dice)).filter(|&cell| cell != start && dice.percent(25)));
    Case { level: linked.ok().filter(|_| dice.percent(15)).unwrap_or(plain), query }
}

/// The referee's cost of going on to the goal after some steps.
fn cost_after(graph: &Graph, node: usize) -> Option<Cost> {
    let mut costs = vec![f64::INFINITY; graph.nodes.len()];
    let mut changed = std::collections::VecDeque::from([(node, 0.0)]);
    while let Some((node, cost)) = changed.pop_front() {
        if cost < costs[node] {
            costs[node] = cost;
            changed.extend(graph.nodes[node].edges.iter().map(|edge| (edge.to, cost + edge.price)));
        }
    }
    graph.nodes.iter().zip(costs).filter(|(node, cost)| node.is_goal && cost.is_finite()).map(|it| Cost(it.1)).min()
}

fn check(case: &Case, solver: &Solver, flow: &crate::Flow, dice: &mut Dice) -> Checked {
    let (start, field) = (case.query.starts[0], ok(solver.field(&case.query))?);
    let (overlay, level) = (&case.query.overlay, ok(case.query.overlay.written_into(&case.level, &[]))?);
    let case = &Case { level, query: case.query.plain() };
    for cell in some_starts(case) {
        for query in [case.query.clone().with_target(cell), case.query.clone().with_start(cell)] {
            let expected = ok(brute::cheapest(&case.level, &query))?;
            let other = if query.starts[0] == start && query.targets[0] == cell {
                (field.cost(cell), field.route_to(cell))
            } else {
                (flow.cost(cell), flow.route_from(cell))
            };
            let asked = query.clone().with_overlay(overlay);
            for (cost, route) in [other, (ok(solver.cost(&asked))?, ok(solver.solve(&asked))?.into_route())] {
                same_cost(&format!("with {cell}"), cost, expected)?;
                same("having a route", route.is_some(), expected.is_some())?;
                route.map_or(Ok(()), |route| check_route(case, query.clone(), &route, expected))?;
            }
        }
    }
    let graph = ok(brute::explore(&case.level, &case.query))?;
    let (mut node, mut steps, paid) = (graph.starts[0], Vec::new(), start_cost(case, start).0);
    let (listed, edges) = (ok(flow.steps(start))?, &graph.nodes[node].edges);
    for edge in edges {
        let expected = cost_after(&graph, edge.to).map(|cost| Cost(paid + edge.price + cost.0));
        same_cost("a first step", listed.iter().find(|it| it.step == Some(edge.step)).map(|it| it.cost), expected)?;
    }
    while steps.len() < 6 && !graph.nodes[node].edges.is_empty() {
        let edges = &graph.nodes[node].edges;
        let edge = &edges[dice.below(edges.len() as u32) as usize];
        steps.push((edge.step, 1));
        node = edge.to;
        let advice = ok(flow.advise_after(start, steps.iter().copied()))?;
        same_cost(&format!("after {steps:?}"), advice.map(|it| it.cost), cost_after(&graph, node))?;
    }
    Ok(())
}

#[test]
fn changing_tiles_give_the_costs_of_the_brute_force_before_and_after_edits() {
    let mut sides = [0, 0];
    for seed in seeds(120) {
        let dice = &mut Dice::seeded(seed);
        let mut case = random_case(dice);
        let mut solver = Solver::new(case.level.clone());
        let mut flow = solver.flow(&case.query).unwrap();
        for _ in 0..3 {
            sides[usize::from(solver.unchanging_for(&case.query).is_some())] += 1;
            check(&case, &solver, &flow, dice).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{case}"));
            let tile = if dice.percent(50) { changing_tile(dice) } else { random_tile(dice) };
            solver.set_tile(random_cell(dice), tile).unwrap();
            if dice.percent(20) {
                solver.prepare();
            }
            solver.repair_flow(&mut flow).unwrap();
            case.level = solver.level().clone();
        }
    }
    assert!(sides.iter().all(|&count| 5 * count > sides[0] + sides[1]) || sides[0] + sides[1] < 100, "{sides:?}");
}

#[test]
fn doors_that_stay_open_do_not_multiply_the_work() {
    let door = Tile::floor().with_cost(2.0).with_becomes('.');
    let doors = (0..60).map(|nth| (3 + nth % 10 * 3, 3 + nth / 10 * 3));
    let level = doors.fold(Level::builder(40, 25), |level, cell| level.tile(cell, door.clone()));
    let solver = Solver::new(level.tile((39, 24), Tile::wall()).build().unwrap());
    let query = Query::between((3, 3), (38, 24)).with_budget(4000);
    assert_eq!(solver.field(&query).unwrap().cells().count(), 999);
    assert_eq!(solver.cost(&query).unwrap().unwrap(), 56.0);
    assert_eq!(solver.solve_nearest(&query.clone().with_target((39, 24))).unwrap().cost().unwrap(), 56.0);
    assert_eq!(solver.would_cut(&query, [(37, 24), (38, 23)]), Ok(true));
    let flow = solver.flow(&query).unwrap();
    assert_eq!(flow.steps((3, 3)).unwrap().len(), 4);
    assert_eq!(flow.advise_after((3, 3), [(Step::new(-1, 0), 1)]).unwrap().unwrap().cost, 57.0);
}
