//! The views of a route.

use waygrid::Direction::*;
use waygrid::*;

fn pairs(cells: impl Iterator<Item = Cell>) -> Vec<(u32, u32)> {
    cells.map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn a_route_with_a_wait_a_dear_tile_and_a_throw() {
    let level = Level::from_map("S!3.\n###*\n###.\nG...")
        .legend('!', Tile::floor().with_hazard(Window::between(0, 13)))
        .legend('*', Tile::floor().with_spring(2))
        .moves(Moves::default().with_wait(0.5));
    let outcome = Solver::new(level.build().unwrap()).solve(&Query::default().with_tick(10)).unwrap();
    let route = outcome.route().unwrap();
    assert_eq!(pairs([route.start(), route.end()].into_iter()), [(0, 0), (0, 3)]);
    assert_eq!((route.start_tick(), route.ticks(), route.cost().as_f64()), (10, 9, 10.0));
    assert_eq!(Vec::from_iter(route.steps()), [(Step::WAIT, 2), (East.step(), 3), (South.step(), 1), (West.step(), 3)]);
    assert_eq!(pairs(route.cells()), [(0, 0), (1, 0), (2, 0), (3, 0), (3, 3), (2, 3), (1, 3), (0, 3)]);
    assert_eq!(pairs(route.corners()), [(0, 0), (3, 0), (3, 3), (0, 3)]);
    let actions = Vec::from_iter(route.actions().map(|action| (action.repeat, action.tick, action.cost.as_f64())));
    assert_eq!(actions[..5], [(2, 12, 1.0), (1, 13, 1.0), (1, 14, 3.0), (1, 15, 1.0), (1, 16, 1.0)]);
    assert_eq!(pairs(route.actions().skip(1).map(|action| action.to)), pairs(route.cells().skip(1)));
}

#[test]
fn a_route_that_starts_on_its_goal_is_one_cell() {
    let route = Level::from_map("S").goal(Goal::at([(0, 0)])).build().unwrap().solve().unwrap().unwrap();
    assert_eq!((route.actions().count(), route.steps().count(), route.ticks()), (0, 0, 0));
    assert_eq!((pairs(route.cells()), pairs(route.corners())), (vec![(0, 0)], vec![(0, 0)]));
    assert_eq!(route.cost().to_string(), "0");
}

#[test]
fn a_cost_prints_without_the_noise_of_summing() {
    let level = Level::from_costs(3, [0.0, 0.1, 0.2]).start((0, 0)).goal(Goal::at([(2, 0)])).build().unwrap();
    let cost = level.solve().unwrap().unwrap().cost();
    assert_eq!((cost.to_string().as_str(), cost.as_u64()), ("0.3", None));
}
