use std::sync::Arc;

use super::*;
use crate::search::Meter;
use crate::testing::{Dice, unless_refused};
use crate::{Flow, Level, Moves, Solver, Steps, Tile};

fn check_flow(solver: &Solver, query: &Query, flow: &Flow, max_cost: f64) -> Checked {
    let (case, fresh) =
        (Case { level: solver.level().clone(), query: query.clone() }, ok(solver.flow_within(query, max_cost))?);
    for (cell, _) in case.level.cells() {
        same_cost(&format!("from {cell}"), flow.cost(cell), fresh.cost(cell))?;
    }
    for cell in some_starts(&case) {
        same("having a route", flow.route_from(cell).is_some(), flow.cost(cell).is_some())?;
        let check = |route| check_route(&case, query.clone().with_start(cell), &route, flow.cost(cell));
        flow.route_from(cell).map_or(Ok(()), check)?;
    }
    Ok(())
}

/// Whether an edit has removed a key that the query's goal asks for, so that the query is refused.
fn loses_a_key(query: &Query, level: &Level) -> bool {
    unless_refused(Query { starts: Vec::new(), ..query.clone() }.open_task(level), &["no tile gives"]).is_none()
}

/// The case's map and shape, with only the rules for which a flow is mended in place.
pub(super) fn without_state(case: &Case) -> Option<Case> {
    let (mut draft, task) =
        (crate::level::Draft::new(case.level.grid().clone()), case.query.task(&case.level).unwrap());
    draft.grid.map_palette(|_, tile| {
        let plain = Tile::floor().with_cost(tile.cost()).with_wall(tile.is_wall()).with_deadly(tile.is_deadly());
        let plain = plain.with_exits(tile.exits()).with_entries(tile.entries()).with_height(tile.height());
        plain.with_ticks(tile.ticks()).with_stairs(tile.is_stairs()).with_fences(tile.fences())
    });
    let (whole, Moves { steps, diagonal, corners, max_climb, max_drop, size, average, pay_start, .. }) =
        (case.level.parts(), case.level.moves().clone());
    (draft.wrap, draft.hex, draft.links) = (whole.wrap, whole.hex, whole.links.clone());
    draft.moves = Moves { steps, diagonal, corners, max_climb, max_drop, size, average, pay_start, ..Moves::default() };
    let goal = Goal::at(task.targets.iter().copied()).with_within(task.within).with_metric(task.metric);
    let query = Query { starts: task.starts.to_vec(), ..Query::default() }.with_goal(goal);
    Some(Case { level: Level::from_draft(draft, case.level.limits()).unwrap(), query }).filter(Case::is_well_formed)
}

#[test]
fn a_repaired_flow_is_as_good_as_a_new_one() {
    for_each_case_with_no_team(60, |case| {
        let mut dice = Dice::seeded(case.level.grid().area() as u64);
        let Some(case) = (if dice.below(6) == 0 { Some(case.clone()) } else { without_state(case) }) else {
            return Ok(());
        };
        let (mut solver, query) = (Solver::new(case.level.clone()), Query { starts: Vec::new(), ..case.query.clone() });
        let max_cost = if dice.below(3) == 0 { 4.25 } else { f64::INFINITY };
        let bounded = query.clone().with_budget(MOST_STATES);
        let Some(mut flow) = within_limits(solver.flow_within(&bounded, max_cost)) else { return Ok(()) };
        let cells = Vec::from_iter(case.level.cells());
        for _ in 0..8 {
            for _ in 0..=dice.below(3) {
                let [(cell, _), (_, tile)] = [(); 2].map(|()| cells[dice.below(cells.len() as u32) as usize]);
                let tiles = [Tile::wall(), Tile::floor(), Tile::floor().with_cost(dice.below(4).into()), tile.clone()];
                // An edit that is refused changes nothing.
                let _ = solver.set_tile(cell, tiles[dice.below(4) as usize].clone());
            }
            if loses_a_key(&query, solver.level()) || within_limits(solver.flow_within(&bounded, max_cost)).is_none() {
                return Ok(());
            }
            ok(solver.repair_flow(&mut flow))?;
            check_flow(&solver, &query, &flow, max_cost)?;
        }
        Ok(())
    });
}

#[test]
fn flows_by_cell_alone_match_the_brute_force() {
    for_each_case_with_no_team(40, |case| {
        let Some(case) = without_state(case) else { return Ok(()) };
        let solver = Solver::new(case.level.clone());
        let Some((flow, field)) = within_limits(solver.flow(&case.query)).zip(within_limits(solver.field(&case.query)))
        else {
            return Ok(());
        };
        some_starts(&case).try_for_each(|cell| {
            same_cost(
                "the flow",
                flow.cost(cell),
                ok(brute::cheapest(&case.level, &case.query.clone().with_start(cell)))?,
            )?;
            let there = with_only_goal(&case.query, Goal::at([cell]));
            same_cost("the field", field.cost(cell), ok(brute::cheapest(&case.level, &there))?)?;
            field.route_to(cell).map_or(Ok(()), |route| check_route(&case, there, &route, field.cost(cell)))
        })
    });
}

#[test]
fn a_repair_works_on_what_changed_and_copies_the_level_once() {
    for steps in [Steps::Four, Steps::Eight] {
        let level = Level::builder(64, 64).moves(Moves::default().with_steps(steps));
        let (mut solver, query) = (Solver::new(level.build().unwrap()), Query::default().with_target((0, 0)));
        let mut flow = solver.flow(&query).unwrap();
        for tile in [Tile::wall(), Tile::floor(), Tile::floor().with_cost(3.0)] {
            solver.set_tile((30, 12), tile).unwrap();
            let mut meter = Meter::new(&query);
            solver.repair_flow_metered(&mut flow, &mut meter).unwrap();
            assert!((1..100).contains(&meter.expanded), "{}", meter.expanded);
            assert_eq!(Arc::strong_count(&solver.model), 1);
        }
        check_flow(&solver, &query, &flow, f64::INFINITY).unwrap();
    }
}

#[test]
fn a_flow_is_made_anew_for_another_solver() {
    let [one, other] = ["G..", "G5."].map(|map| Solver::new(Level::from_map(map).build().unwrap()));
    let mut flow = one.flow(&Query::default()).unwrap();
    other.repair_flow(&mut flow).unwrap();
    assert_eq!(flow.cost((2, 0)).unwrap(), 6.0);
}

#[test]
fn a_wall_on_the_only_key_that_the_goal_needs_leaves_no_way() {
    let level = Level::from_map("S.G\n.k.").legend('k', Tile::floor().with_key("iron"));
    let mut solver = Solver::new(level.goal(Goal::default().with_keys(["iron"])).build().unwrap());
    let mut flow = solver.flow(&Query::default()).unwrap();
    assert_eq!(solver.would_cut(&Query::default(), [(1, 1)]), Ok(true));
    solver.set_tile((1, 1), Tile::wall()).unwrap();
    solver.repair_flow(&mut flow).unwrap();
    assert_eq!(flow.cells().count(), 0);
}

#[test]
fn a_tower_cuts_just_when_a_start_loses_its_route() {
    for_each_case_with_no_team(150, |case| {
        let (solver, task) = (Solver::new(case.level.clone()), ok(case.query.task(&case.level))?);
        let (mut dice, grid) = (Dice::seeded(task.starts.len() as u64), case.level.grid());
        let towers = [(); 2].map(|()| grid.cell(dice.below(grid.area() as u32) as usize));
        let mut draft = crate::level::Draft { starts: Vec::new(), ..case.level.parts().clone() };
        towers.iter().for_each(|&cell| draft.grid.set(cell, Tile::wall().with_fences(grid.rules(cell).fences())));
        let walled = Level::from_draft(draft, case.level.limits());
        let Some(walled) = unless_refused(walled, &["portal", "key", "chaser"]) else {
            return Ok(());
        };
        if loses_a_key(&case.query, &walled) {
            return Ok(());
        }
        let mut cuts = false;
        for &start in task.starts {
            let query = case.query.clone().with_start(start).with_budget(MOST_STATES);
            let has_room = Query::default().with_start(start).open_task(&walled).is_ok();
            let after = if has_room { brute::cheapest(&walled, &query) } else { Ok(None) };
            let Some((before, after)) = within_limits(brute::cheapest(&case.level, &query)).zip(within_limits(after))
            else {
                return Ok(());
            };
            cuts |= before.is_some() && after.is_none();
        }
        same("cutting", ok(solver.would_cut(&case.query, towers))?, cuts)
    });
}
