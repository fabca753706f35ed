//! Levels whose answers are known by other means.

use crate::{
    Ability, Cell, Direction, ErrorKind, Fire, Frame, Goal, Hazard, Level, LevelBuilder, Limit, Limits, Moves, Query,
    Solver, Steps, Tile, Window,
};

fn solver(map: &str, change: impl FnOnce(LevelBuilder) -> LevelBuilder) -> Solver {
    let level = Level::from_map(map)
        .legend('k', Tile::floor().with_key("brass"))
        .legend('D', Tile::floor().with_door("brass"))
        .legend('o', Tile::floor().with_deadly(true))
        .legend('x', Tile::floor().with_needs("hammer"))
        .legend('^', Tile::floor().with_spring(1).with_goal(true))
        .legend('v', Tile::floor().with_exits([Direction::South]))
        .legend('>', Tile::floor().with_conveyor(Direction::East))
        .legend('<', Tile::floor().with_conveyor(Direction::West))
        .ability("hammer", Ability::default().with_charges(1));
    Solver::new(change(level).build().unwrap())
}

fn why(map: &str, change: impl FnOnce(LevelBuilder) -> LevelBuilder) -> String {
    solver(map, change).why_not(&Query::default()).unwrap().unwrap().to_string()
}

#[test]
fn reasons_are_in_plain_words() {
    for (map, reason) in [
        ("S.#G", "the goal is sealed off by walls"),
        ("SDkG", "the `brass` key lies behind its own door"),
        ("k#SDG", "the `brass` key is needed, but cannot be fetched from (0, 0)"),
        ("SDG", "the `brass` key is needed, but is nowhere on the map"),
        ("S.^.", "the goal (2, 0) is a spring, so nobody can rest there"),
        ("SxxG", "one more charge of `hammer` would do"),
        ("SxxxxxG", "4 more charges of `hammer` would do"),
        ("SDoG", "there would be a route but for the `brass` door and the pits"),
    ] {
        assert_eq!(why(map, |level| level), reason);
    }
    let bomb = |x, tick| Hazard::new((x, 0), Window::starting(tick));
    let bombed = why("S.........G", |level| level.hazard(bomb(1, 3)).hazard(bomb(8, 7)).hazard(bomb(9, 9)));
    assert_eq!(bombed, "every way is destroyed by tick 7");
    let late = why("S...G", |level| level.goal(Goal::default().with_by(2)));
    assert_eq!(late, "the goal is due by tick 2; by tick 4 would do");
    let knight = why("S.\n.G", |level| level.moves(Moves::default().with_steps(Steps::Knight)));
    assert_eq!(knight, "these steps cannot reach the goal even on an empty map");
    let framed = why("S.^.", |level| level.frame(Frame::default().with_origin([1.0, 1.0]).with_row_first(true)));
    assert!(framed.starts_with("the goal (1, 3) "), "{framed}");
}

#[test]
fn a_budget_makes_a_reason_vaguer_but_never_false() {
    let solver = solver(&format!("SD{}G", "x.".repeat(200)), |level| level);
    let reason = solver.why_not(&Query::default().with_budget(20)).unwrap().unwrap();
    assert_eq!(reason, crate::Reason::Exhausted);
}

#[test]
fn ties_outgrow_64_bits_and_free_loops_make_them_endless() {
    let room = Solver::new(Level::builder(35, 35).build().unwrap());
    let count = room.ties(&Query::between((0, 0), (34, 34))).unwrap().unwrap().count();
    // 68 choose 34.
    assert_eq!((count.to_string().as_str(), count.as_u64()), ("28453041475240576740", None));
    let free = solver("S00G", |level| level).ties(&Query::default()).unwrap().unwrap();
    assert!(free.count().is_endless());
    assert_eq!(free.routes().take(100).count(), 100);
}

#[test]
fn to_be_stuck_is_a_softlock_and_to_be_doomed_is_not() {
    let softlock =
        |solver: Solver| solver.audit(&Query::default()).unwrap().softlock().unwrap().map(|route| route.end());
    assert_eq!(softlock(solver("G.Sv", |level| level)), Some(Cell::new(3, 0)));
    assert_eq!(softlock(solver("G.Sv", |level| level.fire(Fire::new((3, 0)).with_from(5)))), None);
    // With no waiting, a walker on (3, 0) must step onto the spikes just as they are up.
    let spikes = |level: LevelBuilder| level.hazard(Hazard::new((3, 1), Window::between(0, 1).with_every(2)));
    assert_eq!(softlock(solver("G.Sv\n....", spikes)), None);
}

#[test]
fn findings_are_in_plain_words() {
    let audit = solver("><S.kG\n##D###\n##.#k.", |level| level).audit(&Query::default()).unwrap();
    let expected = [
        "the `brass` key at (4, 2) is never reached",
        "a region of 2 cells at (0, 0) is never reached",
        "a region of 2 cells at (4, 2) is never reached",
        "stepping west from (2, 0) sets off a throw that never ends",
        "par can be made without the `brass` door",
        "par can be made without conveyors",
    ];
    assert_eq!(Vec::from_iter(audit.findings().iter().map(ToString::to_string)), expected);
}

#[test]
fn a_far_off_danger_leaves_softlocks_unknown_and_the_rest_known() {
    let late = Hazard::new((1, 0), Window::between(1_000_000_000, 1_000_000_001));
    let solver = solver("S.G", |level| level.hazard(late).limits(Limits::default().with_states(5000)));
    let (query, limit) = (Query::default(), ErrorKind::Limit(Limit::States));
    let audit = solver.audit(&query).unwrap();
    assert_eq!(audit.route().unwrap().unwrap().cost(), 2.0);
    assert_eq!(audit.is_unique(), Ok(true));
    assert_eq!((audit.softlock().unwrap_err().kind(), audit.require_complete().unwrap_err().kind()), (limit, limit));
    assert_eq!(solver.flow(&query).unwrap().cells().count(), 3);
    assert_eq!(solver.field(&query).unwrap().cells().count(), 3);
}

#[test]
fn work_is_in_proportion_to_the_range_and_to_the_states() {
    let plain = Solver::new(Level::builder(3000, 3000).build().unwrap());
    let query = Query::between((1500, 1500), (1500, 1500)).with_budget(100);
    assert_eq!(plain.field_within(&query, 3.0).unwrap().cells().count(), 25);
    assert_eq!(plain.flow_within(&query, 3.0).unwrap().cells().count(), 25);
    assert_eq!(plain.field_within(&query, -1.0).unwrap_err().kind(), ErrorKind::Invalid);
    let locked = solver("k.SDG", |level| level);
    let covers = |budget| locked.audit_only(&Query::default().with_budget(budget), &[crate::Check::Coverage]).unwrap();
    assert_eq!(covers(20).require_complete(), Ok(()));
    assert!(locked.audit(&Query::default().with_budget(5)).unwrap().softlock().is_err());
}

#[test]
fn a_field_outlives_an_edit() {
    let mut solver = solver("S.G", |level| level);
    let field = solver.field(&Query::default()).unwrap();
    solver.set_tile((1, 0), Tile::wall()).unwrap();
    assert_eq!(field.route_to((2, 0)).unwrap().cost(), 2.0);
    assert_eq!(solver.field(&Query::default()).unwrap().cost((2, 0)), None);
}

#[test]
fn a_cost_out_of_range_is_an_error_and_never_no_way() {
    for cost in [2f64.powi(53), f64::MAX] {
        let solver = solver("S$$G", |level| level.legend('$', Tile::floor().with_cost(cost)));
        let query = Query::default();
        let errors =
            [solver.field(&query).err(), solver.flow(&query).err(), solver.audit(&query).unwrap().route().err()];
        assert_eq!(errors.map(|error| error.map(|error| error.kind())), [Some(ErrorKind::Limit(Limit::Range)); 3]);
    }
}

#[test]
#[cfg(feature = "formats")]
#[ignore = "needs WAYGRID_DATA"]
fn the_cells_on_ties_are_as_published_in_the_data() {
    for (sample, cells) in [(1, 45), (2, 64)] {
        let path = crate::testing::data::folder(&format!("levels/public/aoc2024-16-turn-cost-{sample}.toml"));
        let ties = Solver::new(Level::open(path).unwrap()).ties(&Query::default()).unwrap().unwrap();
        assert_eq!(ties.cells().len(), cells);
    }
}

#[test]
fn a_range_forgives_rounding_but_not_a_whole_step() {
    let within = |costs: [f64; 3], most| {
        let solver = Solver::new(Level::from_costs(3, costs).start((0, 0)).build().unwrap());
        solver.field_within(&Query::default(), most).unwrap().cost((2, 0)).is_some()
    };
    assert!(within([1.0, 0.1, 0.2], 0.3));
    assert!(!within([0.5, 4e9, 1.0], 4e9));
}

#[test]
fn leaps_that_lead_nowhere_are_to_blame_even_among_throws() {
    let level = Level::from_map("G<\n..\n.=")
        .legend('<', Tile::floor().with_conveyor(Direction::West))
        .legend('=', Tile::floor().with_ice(true))
        .moves(Moves::default().with_steps(Steps::Listed(vec![(1, -2).into()])));
    let reason = Solver::new(level.start((1, 2)).build().unwrap()).why_not(&Query::default());
    assert_eq!(reason, Ok(Some(crate::Reason::OutOfStep)));
}

#[test]
fn a_field_counts_on_a_door_that_holds_a_chaser_back() {
    let level = Level::from_map("...\n.JS\n...").legend('J', Tile::floor().with_door("jade"));
    let solver = Solver::new(level.chaser(crate::Chaser::new((0, 1))).build().unwrap());
    crate::tuning::scaling::scale_down_only(&[crate::tuning::FIELD_LABELS_PER_CELL]);
    assert_eq!(solver.field(&Query::default()).unwrap().cost((0, 1)).unwrap(), 6.0);
}

#[test]
fn a_walker_that_a_chaser_has_cornered_is_in_no_softlock() {
    let level = Level::from_map("..\n.S\nG.").chaser(crate::Chaser::new((1, 2)));
    let level = level.hazard(crate::Hazard::new((0, 1), crate::Window::starting(5))).build().unwrap();
    assert_eq!(Solver::new(level).audit(&Query::default()).unwrap().softlock(), Ok(None));
}

#[test]
fn long_steps_that_lap_a_wrapped_map_tie() {
    let ring = Level::from_map("S.G").wrap(crate::Wrap { x: true, y: false });
    let ties = |reach| {
        Solver::new(ring.clone().moves(crate::Moves::default().with_reach(reach)).build().unwrap())
            .ties(&Query::default())
    };
    // East by 2, 5 or 8, and west by 1, 4 or 7.
    assert_eq!(ties(9).unwrap().unwrap().count().as_u64(), Some(6));
    assert!(ties(1_000_000).unwrap_err().to_string().contains("only up to a `reach` of 256"));
}
