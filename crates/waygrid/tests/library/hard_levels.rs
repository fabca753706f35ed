//! Levels that a search over every tick or every set of keys could not finish.

use waygrid::*;

const LATE: u64 = 1_000_000_000;

/// Room for a kernel that tries and gives up, but none for work that grows with the ticks or the sets of keys.
const FEW: u64 = 10_000;

/// The cost and the states expanded, once the route has been replayed.
fn solved(level: LevelBuilder) -> (u64, u64) {
    let (solver, query) = (Solver::new(level.build().unwrap()), Query::default().with_budget(1_000_000));
    let outcome = solver.solve(&query).unwrap();
    let route = outcome.route().expect("there is a route");
    let replay = solver.level().replay(&query, route.start(), route.steps()).unwrap();
    assert_eq!((replay.verdict(), replay.cost()), (&Verdict::Valid, route.cost()));
    (route.cost().as_u64().unwrap(), outcome.stats().expanded)
}

fn late_corridor(wait: f64) -> LevelBuilder {
    let gate = Hazard::new((5, 0), Window::between(0, LATE));
    Level::from_map("S........G").hazard(gate).moves(Moves::default().with_wait(wait))
}

fn blinking(x: u32, every: u64) -> Hazard {
    Hazard::new((x, 0), Window::between(0, 1).with_every(every))
}

#[test]
fn a_corridor_that_opens_late_is_waited_for() {
    for (wait, expected) in [(1.0, LATE + 4), (0.0, 9)] {
        let (cost, expanded) = solved(late_corridor(wait));
        assert_eq!(cost, expected);
        assert!(expanded < FEW, "{expanded}");
    }
}

#[test]
fn pacing_before_a_late_corridor_is_no_cheaper_than_it_looks() {
    // Waiting is dearer than walking, so the best route paces, and pacing is searched tick by tick.
    let solver = Solver::new(late_corridor(3.0).build().unwrap());
    let error = solver.cost(&Query::default().with_budget(50_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Budget));
    let sooner = Level::from_map("S........G").hazard(Hazard::new((5, 0), Window::between(0, 1000)));
    assert_eq!(solved(sooner.moves(Moves::default().with_wait(3.0))).0, 1005);
}

#[test]
fn a_blinking_hazard_does_not_slow_the_wait_for_a_late_corridor() {
    // The gate is entered at LATE, a multiple of 4, so the walker is on x at LATE + x - 5 unless it is held up.
    for (x, expected) in [(2, LATE + 4), (4, LATE + 4), (7, LATE + 4), (9, LATE + 5)] {
        let (cost, expanded) = solved(late_corridor(1.0).hazard(blinking(x, 4)));
        assert_eq!(cost, expected, "blinking at {x}");
        assert!(expanded < FEW, "{expanded} with blinking at {x}");
    }
    let (cost, expanded) = solved(late_corridor(0.0).hazard(blinking(2, 4)));
    assert!(cost == 9 && expanded < FEW, "{cost} after {expanded}");
}

#[test]
fn periods_whose_product_overflows_do_not_stop_an_easy_level() {
    let primes = [101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151];
    assert_eq!(primes.into_iter().try_fold(1, u64::checked_mul), None);
    for moves in [Moves::default(), Moves::default().with_wait(1.0), Moves::default().with_wait(0.0)] {
        let hall = Level::from_map("S...........G\n.............").moves(moves);
        let (cost, expanded) = solved((1..).zip(primes).fold(hall, |hall, (x, every)| hall.hazard(blinking(x, every))));
        assert!(cost == 12 && expanded < FEW, "{cost} after {expanded}");
    }
}

#[test]
fn a_goal_close_by_costs_little_whatever_lies_beyond() {
    let field = || Level::builder(300, 300).start((150, 150)).goal(Goal::at([(152, 150)]));
    let (cost, expanded) = solved(field().tile((152, 150), Tile::floor().with_cost(1e6)));
    assert!(cost == 1_000_001 && expanded < 100, "a dear goal: {cost}, {expanded}");
    let ring = [(151, 150), (153, 150), (152, 149), (152, 151)].into_iter();
    let (cost, expanded) = solved(ring.fold(field(), |level, cell| level.tile(cell, Tile::floor().with_cost(1e6))));
    assert!(cost == 1_000_001 && expanded < 2000, "a goal in a dear ring: {cost}, {expanded}");
    let hazard = |index: u32| Hazard::new((index % 300, index / 300), Window::between(index.into(), 100_000));
    let level = (0..9_000).map(hazard).fold(field(), LevelBuilder::hazard).moves(Moves::default().with_wait(1.0));
    let outcome = Solver::new(level.build().unwrap()).solve(&Query::default()).unwrap();
    assert!(outcome.cost().unwrap() == 2.0 && outcome.stats().expanded < 100, "{outcome:?}");
}

#[test]
fn a_walled_in_goal_is_refused_long_before_the_map_is_searched() {
    // With a price for turning, no kernel that searches from the goal too takes the level.
    let level = Level::builder(200, 200).moves(Moves::default().with_turn(1.0));
    let mut solver = Solver::new(level.tile((1, 0), Tile::wall()).tile((0, 1), Tile::wall()).build().unwrap());
    let expanded = |solver: &Solver, start| solver.solve(&Query::between(start, (0, 0))).unwrap().stats().expanded;
    assert!(expanded(&solver, (50, 50)) < 10_000);
    assert!(expanded(&solver, (70, 20)) < 10_000);
    solver.set_tile((1, 0), Tile::floor()).unwrap();
    assert_eq!(solver.cost(&Query::between((3, 0), (0, 0))).unwrap().unwrap(), 3.0);
}

#[test]
fn thirty_keys_cost_only_the_states_reached() {
    // Each door takes its key away, and lets nobody back.
    let mut level = Level::builder(92, 1).start((0, 0)).goal(Goal::at([(91, 0)]));
    for number in 0..30 {
        let key = format!("key {number}");
        let door = Tile::floor().with_door(&key).with_drop(&key).with_entries([Direction::East]);
        level = level.tile((3 * number + 1, 0), Tile::floor().with_key(key)).tile((3 * number + 3, 0), door);
    }
    let (cost, expanded) = solved(level);
    assert!(cost == 91 && expanded < FEW, "{cost} after {expanded}");
}

#[test]
fn a_level_that_explodes_names_the_rules_to_blame() {
    let keys: Vec<String> = (0..30).map(|number| format!("key {number}")).collect();
    let mut level = Level::builder(24, 20).start((0, 0)).goal(Goal::default().with_keys(&keys));
    for (number, key) in (0..).zip(keys) {
        level = level.tile((number % 6 * 4 + 1, number / 6 * 4 + 1), Tile::floor().with_key(key));
    }
    let level = level.moves(Moves::default().with_turn(1.0));
    let (states, memory) = (Limits::default().with_states(20_000), Limits::default().with_memory(1 << 20));
    for (limits, limit) in [(states, Limit::States), (memory, Limit::Memory)] {
        let error = level.clone().limits(limits).build().unwrap().solve().unwrap_err();
        let words = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Limit(limit), "{words}");
        assert!(words.contains("key") && (words.contains("turn") || words.contains("heading")), "{words}");
        assert!(!words.contains("colo") && !words.contains("abilit"), "{words}");
    }
}
