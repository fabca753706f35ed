//! The fine points of `fences`, `average` and `pay_start`.

use waygrid::{Cell, Direction, Level, Overlay, Query, Solver, Tile};

fn level(text: &str) -> Level {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn fence(at: [u32; 2], side: &str) -> String {
    format!("\n[[cells]]\nat = {at:?}\nfences = ['{side}']")
}

/// Holds the solver and the referee to a cost.
#[track_caller]
fn assert_costs(text: &str, expected: Option<f64>) {
    let level = level(text);
    let route = level.solve().unwrap();
    assert_eq!(route.as_ref().map(|route| route.cost().as_f64()), expected, "{text}");
    if let Some(route) = route {
        let replay = level.replay(&Query::default(), route.start(), route.steps()).unwrap();
        assert!(replay.is_valid() && replay.cost() == route.cost(), "{text}: {replay:?}");
        assert_eq!(
            route.start_cost().as_f64() + route.actions().map(|it| it.cost.as_f64()).sum::<f64>(),
            route.cost().as_f64()
        );
    }
}

#[test]
fn a_fence_bars_all_that_crosses_a_side() {
    for (text, (at, side), cost) in [
        ("map = 'SG'", ([0, 0], "east"), None),
        ("map = 'SG'", ([1, 0], "west"), None),
        ("map = 'SG'", ([1, 0], "east"), Some(1.0)),
        ("map = 'S.G'\nwrap = 'x'", ([2, 0], "east"), Some(2.0)),
        ("map = \"S.\\nG.\"\nhex = 'odd-r'", ([0, 1], "northwest"), Some(2.0)),
        ("map = 'S*.G.'\ntiles.'*'.spring = 9", ([4, 0], "west"), Some(1.0)),
        ("map = 'S$G.'\ntiles.'$'.crate = true", ([3, 0], "west"), None),
        ("map = 'S..G.'\nfires = [{ at = [4, 0] }]", ([4, 0], "west"), Some(3.0)),
        ("map = 'SG'\nlinks = [{ from = [0, 0], to = [1, 0] }]", ([0, 0], "east"), Some(1.0)),
        ("map = 'SPPG'\ntiles.P.portal = 'p'", ([1, 0], "east"), Some(2.0)),
        // The crate fills the pit, which keeps its fence.
        ("map = 'S$oG'\ntiles = { '$'.crate = true, o.deadly = true }", ([2, 0], "east"), None),
    ] {
        assert_costs(&format!("{text}{}", fence(at, side)), cost);
    }
}

#[test]
fn a_diagonal_counts_its_fenced_ways_apart_from_its_walls() {
    let (one_way, other_way) = (fence([1, 0], "south"), fence([0, 1], "north"));
    for (map, corners, fences, cost) in [
        ("S.\\n.G", 0, one_way.clone(), Some(2.0)),
        ("S.\\n.G", 1, one_way.clone() + &fence([0, 0], "east"), Some(1.0)),
        ("S.\\n#G", 1, one_way.clone(), Some(1.0)),
        ("S#\\n#G", 2, one_way.clone() + &other_way, None),
    ] {
        assert_costs(
            &format!("map = \"{map}\"\nmoves = {{ steps = 'eight', diagonal = 1, corners = {corners} }}{fences}"),
            cost,
        );
    }
}

#[test]
fn misplaced_fences_are_refused_or_warned_of() {
    for (rules, side, says) in [
        ("moves.steps = 'knight'", "east", "`fences` needs `steps`"),
        ("moves.size = 2", "east", "wide walker"),
        ("moves.steps = 'eight'", "northeast", "no northeast side"),
        ("hex = 'odd-r'", "north", "have no north"),
    ] {
        let error = format!("size = [3, 3]\n{rules}{}", fence([1, 1], side)).parse::<Level>().unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
    let changing = level("map = 'SaG'\ntiles.a = { becomes = '.', fences = ['north'] }");
    assert!(changing.warnings()[0].message().contains("does not take away this tile's `fences`"));
}

#[test]
fn fouls_reasons_and_lines_know_of_fences() {
    let solver = Solver::new(level(&format!("map = 'S.G'{}", fence([2, 0], "west"))));
    let replay = solver.level().replay(&Query::default(), Cell::new(0, 0), [(Direction::East.step(), 2)]).unwrap();
    assert_eq!(replay.verdict().to_string(), "going east crosses the fence on the west side of (2, 0)");
    let reason = solver.why_not(&Query::default()).unwrap().unwrap();
    assert_eq!(reason.to_string(), "there would be a route but for the fences");

    let solver = Solver::new(level(&format!("size = [3, 3]{}", fence([0, 0], "east"))));
    let sees = |from: (u32, u32), to: (u32, u32)| solver.level().has_line_of_sight(from, to).unwrap();
    assert_eq!([sees((2, 0), (0, 0)), sees((0, 0), (2, 1)), sees((0, 0), (2, 2))], [false, false, true]);
    let query = Query::between((0, 0), (2, 1));
    let route = solver.solve(&query).unwrap().into_route().unwrap();
    assert_eq!(solver.smooth(&query, &route).unwrap(), [Cell::new(0, 0), Cell::new(0, 1), Cell::new(2, 1)]);
}

#[test]
fn only_a_step_pays_a_mean() {
    for (text, cost) in [
        ("map = 'S4G'", 5.0),
        ("map = \"S9\\n9G\"\ntiles.G = { goal = true, cost = 2 }\nmoves.steps = 'eight'\nmoves.diagonal = 3", 4.5),
        ("map = 'SaG'\ntiles.a.cost = '3 + dx'", 5.0),
        ("map = 'SaG'\ntiles.a.cost = '-7'", 1.0),
        ("map = '9#G'\nstart = [0, 0]\nlinks = [{ from = [0, 0], to = [2, 0] }]", 1.0),
        ("map = 'SaG'\ntiles.a = { cost = 5, ice = true }\nmoves.timed_hops = true", 4.0),
        ("map = \"SG.\\n4.2\"\nmoves.size = 2", 3.0),
    ] {
        assert_costs(&format!("{text}\nmoves.average = true"), Some(cost));
    }
}

#[test]
fn a_start_is_priced_before_it_is_entered() {
    for (text, cost) in [
        ("map = '7'\nstart = [0, 0]\ngoal.at = [0, 0]", 7.0),
        ("map = '1..G9'\nstart = [[0, 0], [4, 0]]", 4.0),
        ("map = 'oG.'\nstart = [[0, 0], [2, 0]]\ntiles.o = { deadly = true, cost = 7 }", 2.0),
        (
            "map = 'aG'\nvars.n = 2\ntiles.a = { start = true, cost = 'n + dx', do = 'n = 9' }\nmoves.facing = 'east'",
            3.0,
        ),
        ("map = \"SG.\\n4.2\"\nmoves.size = 2", 6.0),
    ] {
        assert_costs(&format!("{text}\nmoves.pay_start = true"), Some(cost));
    }
}

#[test]
fn a_start_is_paid_for_once() {
    let solver = Solver::new(level("map = '52G'\nstart = [0, 0]\nmoves.pay_start = true"));
    let (level, query) = (solver.level(), Query::default());
    let turn = level.take_step(&query, Direction::East).unwrap().unwrap();
    let last = turn.level.unwrap().take_step(&turn.query, Direction::East).unwrap().unwrap();
    assert_eq!([turn.replay.cost(), last.replay.cost()], [7.0, 1.0]);
    for steps in 0..3 {
        let replay = level.replay(&query, level.starts()[0], [(Direction::East.step(), steps)]).unwrap();
        assert_eq!(solver.prospect(&query, &replay).unwrap().unwrap().total.unwrap(), 8.0);
    }

    let flow = solver.flow_within(&query, 7.0).unwrap();
    assert_eq!(Vec::from_iter(flow.cells().map(|(cell, cost)| (cell.x, cost.as_f64()))), [(1, 3.0), (2, 1.0)]);
    assert_eq!(solver.field(&query).unwrap().cost((1, 0)).unwrap(), 7.0);
    let mut overlay = Overlay::default();
    assert_eq!(solver.cost(&query.with_overlay(&*overlay.add_cost((0, 0), 0.5))).unwrap().unwrap(), 8.5);
}

#[test]
fn a_prepared_solver_follows_fences_that_come_and_go() {
    let mut solver = Solver::new(level("map = \"S2G\\n...\""));
    for (sides, cost) in [(vec![Direction::East], 4.0), (vec![], 3.0), (vec![Direction::West], 4.0)] {
        solver.prepare();
        let tile = Tile::floor().with_cost(2.0).with_fences(waygrid::Directions::from_iter(sides));
        solver.set_tile((1, 0), tile).unwrap();
        assert_eq!(solver.cost(&Query::default()).unwrap().unwrap(), cost);
    }
}
