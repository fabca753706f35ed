//! Fields and flows that read the level and an overlay in a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::edits::without_state;
use super::fields::{true_field, within};
use super::*;
use crate::testing::{Dice, seeds};
use crate::{CostLayer, Direction, Hex, Level, Link, Moves, Solver, Steps, Tile, Wrap};

/// A layer that counts its reads, and that its owner can change.
#[derive(Default)]
struct Layer {
    costs: Vec<f64>,
    reads: AtomicUsize,
    has_changed: AtomicBool,
}

impl CostLayer for Layer {
    fn cells(&self) -> usize {
        self.costs.len()
    }

    fn at(&self, index: usize) -> f64 {
        self.reads.fetch_add(1, Relaxed);
        self.costs[index] + if self.has_changed.load(Relaxed) { 7.0 } else { 0.0 }
    }
}

/// Gives the case an overlay, or none, and checks a range of its field and its flow on the level with that written in.
fn check_range(case: &Case, max_cost: f64, dice: &mut Dice) -> Checked {
    let (grid, mut query) = (case.level.grid(), case.query.clone().with_budget(20 * MOST_STATES));
    let starts = ok(case.query.task(&case.level))?.starts;
    let any_cell = |dice: &mut Dice| grid.cell(dice.below(grid.area() as u32) as usize);
    for _ in 0..dice.pick(&[0, 1 + grid.area() / 12]) {
        let cell = any_cell(dice);
        match dice.percent(50) {
            true => query.overlay.avoid([cell]),
            false => query.overlay.add_cost(cell, dice.pick(&[0.5, 1.0, 4.0])),
        };
    }
    let costs = Vec::from_iter((0..grid.area()).map(|_| dice.pick(&[0.0, 0.0, 0.25, 2.0])));
    let layer = Arc::new(Layer { costs, ..Layer::default() });
    if dice.percent(25) {
        query.overlay.set_cost_layer(layer.clone());
    }
    // A copy cannot take every overlay.
    let written =
        |starts| Some(Case { level: query.overlay.written_into(&case.level, starts).ok()?, query: query.plain() });
    let (for_field, for_flow, solver) = (written(starts), written(&[]), Solver::new(case.level.clone()));
    let field = for_field.as_ref().and_then(|_| within_limits(solver.field_within(&query, max_cost)));
    let bounded = query.clone().with_budget(8 * MOST_STATES);
    let flow = for_flow.as_ref().filter(|it| it.is_well_formed());
    let flow = flow.and_then(|_| within_limits(solver.flow_within(&bounded, max_cost)));
    let nearest = for_field.as_ref().filter(|it| it.is_well_formed()).and_then(|case| {
        let ask = |solver: &Solver, query: &Query| {
            within_limits(solver.solve_nearest(query)).map(|it| (it.status(), it.cost()))
        };
        ask(&solver, &bounded).zip(ask(&Solver::new(case.level.clone()), &bounded.plain()))
    });
    if let Some((got, expected)) = nearest {
        same("the status", got.0, expected.0).and(same_cost("the nearest", got.1, expected.1))?;
    }
    layer.has_changed.store(true, Relaxed);
    if let Some((case, field)) = for_field.map(with_small_budget).zip(field) {
        let Some(costs) = true_field(&case) else { return Ok(()) };
        let listed = Vec::from_iter(case.level.cells().filter_map(|(cell, _)| Some((cell, field.cost(cell)?))));
        same("the list", &Vec::from_iter(field.cells()), &listed)?;
        for ((cell, _), in_array) in case.level.cells().zip(field.to_vec()) {
            let expected = within(costs.get(&cell).copied(), max_cost, field.cost(cell));
            same_cost(&format!("the field at {cell}"), field.cost(cell), expected)?;
            same("the array", in_array, field.cost(cell).map_or(f64::INFINITY, f64::from))?;
        }
        for &(cell, cost) in listed.iter().step_by(listed.len() / 12 + 1) {
            let route = field.route_to(cell).ok_or("a cost with no route")?;
            check_route(&case, with_only_goal(&case.query, Goal::at([cell])), &route, Some(cost))?;
        }
    }
    let Some((case, flow)) = for_flow.map(with_small_budget).zip(flow) else { return Ok(()) };
    let in_range = Vec::from_iter(flow.cells().map(|(cell, _)| cell));
    for cell in some_starts(&case).step_by(2).chain(in_range.iter().copied().step_by(in_range.len() / 4 + 1)) {
        let query = case.query.clone().with_start(cell);
        let Some(expected) = within_limits(brute::cheapest(&case.level, &query)) else { return Ok(()) };
        same_cost(&format!("the flow at {cell}"), flow.cost(cell), within(expected, max_cost, flow.cost(cell)))?;
        same("having a route", flow.route_from(cell).is_some(), flow.cost(cell).is_some())?;
        flow.route_from(cell).map_or(Ok(()), |route| check_route(&case, query, &route, expected))?;
    }
    Ok(())
}

fn with_small_budget(case: Case) -> Case {
    Case { query: case.query.with_budget(MOST_STATES), ..case }
}

#[test]
fn fields_and_flows_read_an_overlay_under_any_rules() {
    for_each_case_with_no_team(100, |case| {
        let dice = &mut Dice::seeded(case.level.grid().area() as u64 + case.query.tick);
        let plainer = without_state(case).filter(|_| dice.percent(50));
        check_range(plainer.as_ref().unwrap_or(case), dice.pick(&[3.0, 7.5, f64::INFINITY]), dice)
    });
}

/// Terrain that is wider than a first window, with a few cells that a window cannot take.
fn wide_case(dice: &mut Dice) -> Option<Case> {
    let (width, height) = (2 * dice.within(2..=22), 2 * dice.within(2..=12));
    let any_cell = |dice: &mut Dice| Cell::new(dice.below(width), dice.below(height));
    let moves = Moves { average: dice.percent(25), pay_start: dice.percent(25), ..Moves::default() };
    let eight = moves.clone().with_steps(Steps::Eight).with_corners(dice.below(3) as u8);
    let mut level = match dice.below(3) {
        0 => Level::builder(width, height).moves(moves),
        1 => Level::builder(width, height).moves(moves).hex(dice.pick(&[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ])),
        _ => Level::builder(width, height).moves(eight),
    };
    let (least, pit) = (dice.pick(&[0.0, 0.1, 1.0, 1.0]), Tile::floor().with_deadly(true));
    let tiles = [Tile::wall(), Tile::wall(), pit, Tile::floor().with_cost(least), Tile::floor().with_cost(3.0)];
    for _ in 0..dice.below(width * height / 2) {
        level = level.tile(any_cell(dice), dice.pick(&tiles));
    }
    let rare = [Tile::floor().with_ice(true), Tile::floor().with_door("brass"), Tile::floor().with_key("brass")];
    for _ in 0..dice.pick(&[0, 0, 1, 3]) {
        level = match dice.below(5) {
            0 => level.link(Link::new(any_cell(dice), any_cell(dice))),
            1 => level.wrap(Wrap { x: true, y: dice.percent(50) }),
            2 => level.tile(any_cell(dice), Tile::floor().with_exits([Direction::North, Direction::East])),
            _ => level.tile(any_cell(dice), dice.pick(&rare)),
        };
    }
    let (start, other, goal) = (any_cell(dice), any_cell(dice), any_cell(dice));
    let mut query = Query::between(start, goal);
    query.starts.extend(dice.percent(20).then_some(other));
    Some(Case { level: level.tile(start, Tile::floor()).build().ok()?, query }).filter(Case::is_well_formed)
}

#[test]
fn a_window_grows_until_it_holds_the_range() {
    for seed in seeds(120) {
        crate::tuning::scaling::scale_down(seed);
        let dice = &mut Dice::seeded(seed);
        let Some(case) = wide_case(dice) else { continue };
        let max_cost = dice.pick(&[0.0, 2.0, 6.0, 11.0, 20.0, f64::INFINITY]);
        check_range(&case, max_cost, dice).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{case}"));
    }
}

#[test]
fn a_range_reads_only_its_part_of_a_cost_layer() {
    let solver = Solver::new(Level::builder(300, 300).build().unwrap());
    let layer = Arc::new(Layer { costs: vec![0.0; 300 * 300], ..Layer::default() });
    let mut query = Query::between((150, 150), (150, 150));
    query.overlay.set_cost_layer(layer.clone()).avoid([(156, 150)]);
    assert_eq!(solver.field_within(&query, 6.0).unwrap().cells().count(), 84);
    assert_eq!(solver.flow_within(&query, 6.0).unwrap().cells().count(), 84);
    assert!(layer.reads.load(Relaxed) < 1000);
    query.overlay.set_cost_layer(Arc::new(vec![-1.0; 300 * 300]));
    assert!(solver.field_within(&query, 6.0).is_err() && solver.flow(&query).is_err());
}
