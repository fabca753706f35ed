//! Overlays, pauses, slack, edits and profiles, mixed at random and held against the referee.

mod overlays;

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::testing::{Case, for_each_case, seeds, unless_refused, within_limits};
use crate::{
    Cell, Goal, Hazard, Level, Moves, Outcome, Overlay, Patrol, Profiles, Query, Route, Solver, Steps, Tile, Unit,
};
use crate::{Step, Verdict, Window};

/// It depends only on the case, so that shrinking sees the same failure again.
fn dice(case: &Case) -> Rng {
    Rng::with_seed(case.level.cells().map(|(cell, tile)| u64::from(cell.x + 7 * u32::from(tile.is_wall()))).sum())
}

fn any_cell(random: &mut Rng, level: &Level) -> Cell {
    Cell::new(random.u32(..level.width()), random.u32(..level.height())).on_floor(random.u32(..level.floors()))
}

fn any_overlay(random: &mut Rng, solver: &Solver, query: &Query) -> Overlay {
    let (level, mut overlay) = (solver.level(), Overlay::default());
    let route = |query: &Query| solver.solve(&query.clone().with_budget(1500)).ok().and_then(Outcome::into_route);
    let in_the_way = Vec::from_iter(route(query).iter().flat_map(Route::cells));
    for _ in 0..random.usize(..5) {
        let cell = random.choice(&in_the_way).copied().filter(|_| random.bool());
        let cell = cell.unwrap_or_else(|| any_cell(random, level));
        match random.u8(..5) {
            0 | 1 => overlay.avoid([cell]),
            2 | 3 => overlay.add_cost(cell, [1.0, 2.0, 5.0, 0.5, 0.3][random.usize(..5)]),
            _ if level.team().is_some() => continue,
            _ => match route(&query.clone().with_start(cell).with_target(any_cell(random, level))) {
                Some(other) if other.ticks() < 30 => overlay.add_unit(Unit::from(&other).with_leaving(random.bool())),
                _ => continue,
            },
        };
    }
    overlay
}

/// Runs a search in slices, and checks each partial route.
fn in_slices(solver: &Solver, query: &Query, states: u64, plain: &Case) -> Result<Outcome, String> {
    let mut search = solver.begin(query).map_err(|error| error.to_string())?;
    for slice in 0u64.. {
        if let Some(route) = slice.is_power_of_two().then(|| search.partial_route(solver).unwrap()).flatten() {
            let replay = plain.level.replay(&plain.query, route.start(), route.steps()).unwrap();
            assert!(replay.actions().len() == route.actions().count() && replay.end() == route.end(), "{route:?}");
            assert!(!matches!(replay.verdict(), Verdict::BadStart { .. }) && replay.cost().ties_with(route.cost()));
        }
        if let Some(outcome) = search.run(solver, states).map_err(|error| error.to_string())? {
            return Ok(outcome);
        }
    }
    unreachable!()
}

/// Asks at once and in slices, and notes the kernels that gave a route.
fn check(solver: &Solver, query: &Query, kernels: &mut BTreeSet<(&'static str, bool)>) -> Result<(), String> {
    // An edit can wall in the query's start, or take away the last key that its goal asks for.
    let refusals = ["only a search", "with the overlay", "the start", "which no tile gives"];
    let Some(level) = unless_refused(query.overlaid(solver.level()), &refusals) else {
        return Ok(());
    };
    let plain = Case { level, query: query.plain().with_budget(1500) };
    let Some(Some(expected)) = plain.is_well_formed().then(|| plain.cheapest()) else { return Ok(()) };
    let whole = solver.solve(query).map_err(|error| error.to_string())?;
    let [fine, coarse] = [in_slices(solver, query, 1, &plain)?, in_slices(solver, query, 50, &plain)?];
    assert_eq!((fine.route(), fine.stats()), (coarse.route(), coarse.stats()));
    assert_eq!(solver.solve(query).unwrap().route(), whole.route());
    assert_eq!(solver.cost(query).unwrap().is_some(), expected.is_some());
    for (outcome, is_sliced) in [(whole, false), (fine, true)] {
        let wrong = |what| format!("{what}: {outcome:?}, sliced: {is_sliced}, asked {query:?}");
        let is_right = outcome.cost().zip(expected).map_or(outcome.cost() == expected, |(cost, least)| {
            cost.ties_with(least) || cost > least && cost <= least.as_f64() * (1.0 + outcome.slack()) + 1e-9
        });
        if !is_right || outcome.slack() > query.slack {
            return Err(wrong(format!("the referee gives {expected:?}")));
        }
        outcome.route().map_or(Ok(()), |route| plain.check_route(route)).map_err(wrong)?;
        kernels.extend(outcome.route().map(|_| (outcome.stats().kernel, is_sliced)));
    }
    Ok(())
}

/// Edits the solver between queries with overlays and slack.
fn play(case: &Case, kernels: &mut BTreeSet<(&'static str, bool)>) -> Result<(), String> {
    let (mut solver, mut random) = (Solver::new(case.level.clone()), dice(case));
    for _ in 0..4 {
        let slack = [0.0, 0.0, 0.2, 2.0][random.usize(..4)];
        let query = case.query.clone().with_overlay(any_overlay(&mut random, &solver, &case.query)).with_slack(slack);
        check(&solver, &query, kernels)
            .map_err(|error| format!("{error}\nnow {}", Case { level: solver.level().clone(), ..case.clone() }))?;
        let (cell, other) = (any_cell(&mut random, &case.level), any_cell(&mut random, &case.level));
        let (before, hazard) = (solver.level().clone(), Hazard::new(cell, Window::between(1, 4)));
        match random.u8(..6) {
            0 => solver.add_dangers([hazard]).unwrap(),
            1 => _ = solver.remove_dangers(before.hazards().take(2)),
            2 => solver = solver.clone(),
            _ => {
                solver.prepare();
                let tiles = [(cell, Tile::wall()), (cell, case.level.tile(other).unwrap().clone())];
                if solver.set_tiles(tiles.into_iter().take(random.usize(1..3))).is_err() {
                    assert!(solver.level().cells().eq(before.cells()));
                }
            }
        }
    }
    Ok(())
}

#[test]
fn any_rules_match_the_referee() {
    let mut kernels = BTreeSet::new();
    for_each_case(300, |case| play(case, &mut kernels));
    for kernel in ["astar", "general", "weighted"] {
        assert!(kernels.contains(&(kernel, false)) && kernels.contains(&(kernel, true)), "{kernel}: {kernels:?}");
    }
}

fn terrain(random: &mut Rng, side: u32) -> Level {
    let costs = [1.0, 1.0, 1.0, 2.0, 3.0, f64::INFINITY];
    let kinds = if random.u8(..4) == 0 { &[1.0, 1.0, 1.0, 1.0, f64::INFINITY][..] } else { &costs };
    let cells = (0..side * side).map(|index| if index == 0 { 1.0 } else { kinds[random.usize(..kinds.len())] });
    let level = Level::from_costs(side, cells).start((0, 0)).goal(Goal::at([(side - 2, side - 1)]));
    let moves = if random.bool() { Moves::default() } else { Moves::default().with_steps(Steps::Eight) };
    let fenced = Tile::floor().with_fences([crate::Direction::East, crate::Direction::North]);
    let fences = if random.u8(..4) == 0 { 4 * side } else { 0 };
    let level =
        (0..fences).fold(level, |level, _| level.tile((random.u32(..side), random.u32(..side)), fenced.clone()));
    let moves = moves.with_average(random.u8(..3) == 0).with_pay_start(random.u8(..3) == 0);
    level.moves(moves.with_wait(1.0)).build().unwrap()
}

#[test]
fn terrain_matches_the_referee() {
    let mut kernels = BTreeSet::new();
    for seed in seeds(40) {
        let case = Case { level: terrain(&mut Rng::with_seed(seed), 12), query: Query::default() };
        play(&case, &mut kernels).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    }
    for kernel in ["bidirectional", "weighted"] {
        assert!(kernels.contains(&(kernel, false)) && kernels.contains(&(kernel, true)), "{kernel}: {kernels:?}");
    }
}

#[test]
fn a_far_off_avoided_cell_leaves_an_accelerator_in_use() {
    let (solver, mut overlay) = (Solver::new(Level::builder(60, 60).build().unwrap()), Overlay::default());
    let query = Query::between((0, 0), (50, 0)).with_overlay(&*overlay.avoid([(9, 30)]));
    assert_eq!(solver.solve(&query).unwrap().stats().kernel, "unobstructed");
    assert_eq!(solver.cost(&query.with_overlay(&*overlay.avoid([(9, 0)]))).unwrap().unwrap(), 52.0);
}

#[test]
fn slack_spares_states() {
    for (turn, is_prepared, slack) in [(0.0, true, 0.2), (1.0, false, 1.0), (1.0, true, 0.2)] {
        let mut expanded = [0, 0];
        for seed in 0..6 {
            let level = terrain(&mut Rng::with_seed(seed), 96);
            let moves = level.moves().clone().with_turn(turn);
            let mut solver = Solver::new(
                level.into_builder().moves(moves).tile((9, 9), Tile::floor().with_cost(2.0)).build().unwrap(),
            );
            if is_prepared {
                solver.prepare();
            }
            // Away from the rim, where a landmark's bound is exact and leaves nothing to spare.
            for (total, slack) in expanded.iter_mut().zip([0.0, slack]) {
                *total += solver.solve(&Query::between((9, 9), (60, 81)).with_slack(slack)).unwrap().stats().expanded;
            }
        }
        assert!(expanded[1] < expanded[0], "turn {turn}, slack {slack}: {expanded:?}");
    }
}

#[test]
fn an_outdated_search_starts_again() {
    let mut solver = Solver::new(Level::builder(30, 2).build().unwrap());
    let mut search = solver.begin(&Query::between((0, 0), (29, 0))).unwrap();
    assert!(search.run(&solver, 10).unwrap().is_none() && search.expanded() >= 10);
    assert!(search.partial_route(&solver).unwrap().is_some());
    solver.set_tile((1, 0), Tile::wall()).unwrap();
    assert!(search.is_outdated(&solver) && search.partial_route(&solver).unwrap().is_none());
    assert_eq!(search.run(&solver, u64::MAX).unwrap().unwrap().cost().unwrap(), 31.0);
    assert_eq!(search.restarts(), 1);
}

#[test]
fn units_planned_in_turn_never_meet_or_trade_cells() {
    let mut pairs = 0;
    for seed in seeds(10) {
        let mut random = Rng::with_seed(seed);
        let (solver, mut planned) = (Solver::new(terrain(&mut random, 7)), Overlay::default());
        let mut tracks: Vec<Vec<Cell>> = Vec::new();
        for _ in 0..8 {
            let [start, goal] = [(); 2].map(|()| any_cell(&mut random, solver.level()));
            let query = Query::default().with_start(start).with_goal(Goal::at([goal]).with_safe(true));
            let outcome = unless_refused(solver.solve(&query.with_overlay(&planned)), &["is a wall"]);
            let Some(route) = outcome.and_then(Outcome::into_route) else {
                continue;
            };
            let at = |tick| route.actions().take_while(|it| it.tick <= tick).last().map_or(start, |it| it.to);
            let track = Vec::from_iter((0..60).map(at));
            for (other, tick) in tracks.iter().flat_map(|other| (1..60).map(move |tick| (other, tick))) {
                assert!(other[tick] != track[tick] && (other[tick], other[tick - 1]) != (track[tick - 1], track[tick]));
            }
            pairs += tracks.len();
            tracks.push(track);
            planned.add_unit(&route);
        }
    }
    assert!(pairs > 50);
}

#[test]
fn the_analyses_read_an_overlay() {
    let (mut solver, mut overlay) = (Solver::new(Level::from_map("S.G\n...").build().unwrap()), Overlay::default());
    let query = Query::default().with_overlay(&*overlay.avoid([(1, 0)]));
    let mut flow = solver.flow(&query).unwrap();
    assert_eq!(solver.field(&query).unwrap().cost((2, 0)).unwrap(), 4.0);
    assert_eq!(solver.ties(&query).unwrap().unwrap().cost(), 4.0);
    assert_eq!(solver.audit(&query).unwrap().route().unwrap().unwrap().cost(), 4.0);
    assert!(solver.would_cut(&query, [(1, 1)]).unwrap());
    assert_eq!(solver.level().legal_steps(&query).unwrap(), [Step::new(0, 1)]);
    solver.set_tile((1, 1), Tile::floor().with_cost(2.0)).unwrap();
    solver.repair_flow(&mut flow).unwrap();
    assert_eq!(flow.cost((0, 0)).unwrap(), 5.0);
    let sealed = query.with_overlay(&*overlay.avoid([(1, 1)]));
    assert!(solver.why_not(&sealed).unwrap().is_some());
    assert_eq!(solver.solve_nearest(&sealed).unwrap().route().unwrap().end(), Cell::new(0, 0));
}

#[test]
fn one_edit_reaches_every_profile_or_none() {
    let mut kernels = BTreeSet::new();
    let map = "S.....\n..~~..\n..~~..\n....G.\n......";
    let level = |water, moves| Level::from_map(map).legend('~', water).moves(moves).build().unwrap();
    let mut kinds = Profiles::new(level(Tile::wall(), Moves::default()));
    kinds.insert("boat", level(Tile::floor().with_cost(0.5), Moves::default().with_steps(Steps::Eight))).unwrap();
    kinds.insert("tank", level(Tile::floor().with_cost(4.0), Moves::default().with_size(2))).unwrap();
    assert!(kinds.set_character([(5, 0), (1, 0)], '#').unwrap_err().to_string().contains("`tank`"));
    assert!(!kinds.get("boat").unwrap().level().tile((5, 0)).unwrap().is_wall());
    let mut random = Rng::with_seed(1);
    for _ in 0..20 {
        let (cell, character) = (any_cell(&mut random, kinds.base().level()), ['~', '#', '.', '3'][random.usize(..4)]);
        let is_made = kinds.set_character([cell], character).is_ok();
        kinds
            .add_dangers([Patrol::new([cell, Cell::new(5, 4)]).with_from(3)].into_iter().take(random.usize(..8) / 7))
            .unwrap();
        for solver in [kinds.base(), kinds.get("boat").unwrap(), kinds.get("tank").unwrap()] {
            assert!(!is_made || solver.level().tile(cell) == solver.level().legend(character).as_ref());
            let overlay = any_overlay(&mut random, solver, &Query::default());
            check(solver, &Query::default().with_overlay(overlay), &mut kernels).unwrap();
        }
    }
    assert!(kernels.len() > 2);
}

#[test]
fn a_route_can_be_played_a_step_at_a_time() {
    for_each_case(200, |case| {
        let outcome = Solver::new(case.level.clone()).solve(&case.query.clone().with_budget(5000));
        let Some(route) = within_limits(outcome).and_then(Outcome::into_route).filter(|it| it.ticks() < 40) else {
            return Ok(());
        };
        let (mut level, mut query, mut cost) = (case.level.clone(), case.query.clone().with_start(route.start()), 0.0);
        for step in route.steps().flat_map(|(step, times)| (0..times).map(move |_| step)) {
            assert!(level.legal_steps(&query).unwrap().contains(&step));
            let Some(turn) = unless_refused(level.take_step(&query, step), &["no level can"]).map(Option::unwrap)
            else {
                return Ok(());
            };
            (level, query, cost) = (turn.level.unwrap_or(level), turn.query, cost + turn.replay.cost().as_f64());
        }
        let cost = if route.ticks() == 0 { route.start_cost() } else { crate::Cost(cost) };
        assert!(query.task(&level).unwrap().starts == [route.end()] && route.cost().ties_with(cost));
        Ok(())
    });
}

#[test]
fn smoothed_lines_cross_nothing_barred_or_dearer() {
    let mut spared = 0;
    for seed in seeds(60) {
        let (solver, query) = (Solver::new(terrain(&mut Rng::with_seed(seed), 12)), Query::default());
        let Some(route) = solver.solve(&query).unwrap().into_route() else { continue };
        let (cells, waypoints) = (Vec::from_iter(route.cells()), solver.smooth(&query, &route).unwrap());
        let tile = |cell: Cell| solver.level().tile(cell).unwrap();
        assert_eq!((waypoints[0], waypoints[waypoints.len() - 1]), (route.start(), route.end()));
        for pair in waypoints.windows(2) {
            let [first, last] = [pair[0], pair[1]].map(|cell| cells.iter().position(|&it| it == cell).unwrap());
            let least = cells[first + 1..=last].iter().map(|&cell| tile(cell).cost()).fold(f64::MAX, f64::min);
            let along =
                |from: u32, to: u32, part: f64| (f64::from(from) * (1.0 - part) + f64::from(to) * part).round() as u32;
            for part in (0..=997).map(|nth| f64::from(nth) / 997.0) {
                let cell = Cell::new(along(pair[0].x, pair[1].x, part), along(pair[0].y, pair[1].y, part));
                assert!(cell == pair[0] || !tile(cell).is_wall() && tile(cell).cost() <= least, "seed {seed}");
            }
            assert!(solver.level().has_line_of_sight(pair[1], pair[0]).unwrap());
        }
        spared += cells.len() - waypoints.len();
    }
    assert!(spared > 100);
    let icy = Level::from_map("S=G").legend('=', Tile::floor().with_ice(true)).build().unwrap();
    assert!(Solver::new(icy.clone()).smooth(&Query::default(), &icy.solve().unwrap().unwrap()).is_err());
}

#[cfg(feature = "formats")]
#[test]
fn a_profile_is_read_as_rules_laid_over_the_level() {
    use crate::{Reader, Source};
    let text = "map = 'S~fG'\n[tiles]\n'~' = { cost = 3 }\nf = { cost = 3 }\n[profiles.boat]\ntiles.'~' = { cost = 1 }\nmoves.wait = 1";
    let kinds = Profiles::from(Reader::new().read(Source::bytes(text)).unwrap());
    let costs = [kinds.base(), kinds.get("boat").unwrap()].map(|it| it.cost(&Query::default()).unwrap().unwrap());
    assert_eq!(costs, [7.0, 5.0]);
    let read = |name: &str, text: &str| Reader::new().with_profile(name).read(Source::bytes(text));
    assert_eq!(&read("boat", text).unwrap().level, kinds.get("boat").unwrap().level());
    assert!(read("baot", text).unwrap_err().to_string().contains("did you mean `boat`"));
    assert!(read("boat", &text.replace("wait = 1", "wait = -1")).unwrap_err().to_string().contains("profile `boat`"));
    let rules = Reader::new().with_rules(Source::bytes("profiles.ghost.tiles.'#' = { wall = false }")).unwrap();
    let level = rules.with_profile("ghost").read(Source::bytes("S#G")).unwrap().level;
    assert_eq!(level.solve().unwrap().unwrap().cost(), 2.0);
}
