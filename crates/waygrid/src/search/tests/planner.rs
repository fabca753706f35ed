//! Which kernel answers each example and each kind of level, and how much it searches. A change that sends one to a
//! slower kernel fails here, with nothing timed.

use fastrand::Rng;

use crate::{
    Ability, Cell, Direction, Goal, Hazard, Hex, Level, LevelBuilder, Moves, Patrol, Query, Repeat, Solver, Steps,
    Tile, Window,
};

const SIDE: u32 = 96;

/// Rooms with doorways, and some percent of other tiles. The start and the goal are in opposite rooms.
fn rooms(tiles: &str, percent: u32) -> LevelBuilder {
    let mut random = Rng::with_seed(1);
    let mut tile = |x: u32, y: u32| match (x % 12, y % 12) {
        _ if x.abs_diff(y) < 3 && !(22..SIDE - 22).contains(&x) => '.',
        (11, 0..4 | 7..) | (0..4 | 7.., 11) => '#',
        _ if random.u32(..100) < percent => random.choice(tiles.as_bytes()).map_or('.', |&tile| tile.into()),
        _ => '.',
    };
    let rows = Vec::from_iter((0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| tile(x, y)))));
    Level::from_map(&rows.join("\n"))
        .legend('=', Tile::floor().with_ice(true))
        .legend('|', Tile::floor().with_fences([Direction::East]))
        .legend('x', Tile::floor().with_needs("hammer"))
        .legend('^', Tile::floor().with_hazard(Window::between(0, 2).with_every(4)))
        .ability("hammer", Ability::default().with_charges(3))
        .start((20, 19))
        .goal(Goal::at([(SIDE - 20, SIDE - 21)]))
}

fn eight() -> Moves {
    Moves::default().with_steps(Steps::Eight)
}

/// The kernel and the states that it expanded.
fn answered(level: LevelBuilder, is_prepared: bool) -> (&'static str, u64) {
    let mut solver = Solver::new(level.build().unwrap());
    if is_prepared {
        solver.prepare();
    }
    let outcome = solver.solve(&Query::default()).unwrap();
    assert!(outcome.route().is_some());
    (outcome.stats().kernel, outcome.stats().expanded)
}

#[test]
fn each_kind_of_level_gets_its_kernel() {
    let (waiting, turning) = (Moves::default().with_wait(1.0), Moves::default().with_turn(2.0));
    let guard = |y| Patrol::new((0..SIDE).map(move |x| (x, y))).with_repeat(Repeat::Bounce);
    let guarded = |level: LevelBuilder| (30..60).map(guard).fold(level, LevelBuilder::patrol);
    let colors =
        rooms("ab", 100).legend('.', Tile::floor().with_cost(0.0)).moves(Moves::default().with_color_change(1.0));
    let colors = "ab".chars().fold(colors, |level, it| level.legend(it, Tile::floor().with_cost(0.0).with_color(it)));
    for (name, level, kernel) in [
        ("walls", rooms("", 0).moves(eight()), "jumps"),
        ("wide walker", rooms("", 0).moves(Moves::default().with_size(2)), "jumps"),
        ("noise", rooms("#", 10), "clutter"),
        ("eight-way noise", rooms("#", 10).moves(eight()), "clutter"),
        ("terrain", rooms("2345", 40), "blocks"),
        ("eight-way terrain", rooms("2345", 40).moves(eight()), "bidirectional"),
        ("paid start", rooms("", 0).moves(eight().with_pay_start(true)), "jumps"),
        ("terrain with a paid start", rooms("2345", 40).moves(Moves::default().with_pay_start(true)), "blocks"),
        ("means of one cost", rooms("", 0).moves(eight().with_average(true)), "jumps"),
        ("means", rooms("2345", 40).moves(Moves::default().with_average(true)), "blocks"),
        ("eight-way means", rooms("2345", 40).moves(eight().with_average(true)), "bidirectional"),
        ("fences", rooms("|", 40), "bidirectional"),
        ("fences and turns", rooms("|", 40).moves(turning.clone()), "astar"),
        ("hexes", rooms("2345", 40).hex(Hex::OddR), "bidirectional"),
        ("walls on hexes", rooms("#", 10).hex(Hex::OddR), "walls-only"),
        ("walls that wrap", rooms("#", 10).wrap(crate::Wrap::BOTH), "walls-only"),
        ("ice", rooms("=", 15), "throw-flood"),
        (
            "ice and a far door",
            rooms("=", 15).tile((SIDE - 2, SIDE - 2), Tile::floor().with_door("brass")),
            "throw-flood",
        ),
        ("fire", rooms("", 0).fire(crate::Fire::new((0, 0)).with_pace(3)), "closing-flood"),
        ("colours", colors, "buckets"),
        ("runs", rooms("2345", 40).moves(turning.clone().with_max_run(5)), "sweep"),
        ("guards", guarded(rooms("", 0)).moves(waiting.clone()), "intervals"),
        ("spikes", rooms("^", 15).moves(waiting.clone()), "wavefront"),
        ("guards on terrain", guarded(rooms("2345", 40)).moves(waiting.clone()), "general"),
        ("turns", rooms("2345", 40).moves(turning), "astar"),
        ("charges", rooms("x", 30), "astar"),
        ("a mix", rooms("x=^23", 40).moves(eight().with_wait(1.0)), "astar"),
    ] {
        assert_eq!(answered(level, false).0, kernel, "{name}");
    }
}

#[test]
fn preparing_spares_most_of_a_search() {
    assert_eq!(answered(rooms("", 0).moves(eight()), true).0, "hubs");
    let [plain, prepared] = [false, true].map(|it| answered(rooms("2345", 40).moves(eight()), it).1);
    assert!(prepared * 4 < plain, "{prepared} of {plain}");
}

#[test]
fn a_far_off_rule_adds_little_to_a_search() {
    let (at, beside) = (Cell::new(SIDE - 3, 1), Cell::new(SIDE - 4, 1));
    let tiles = [
        Tile::floor().with_cost(1.5),
        Tile::floor().with_cost(0.5),
        Tile::floor().with_deadly(true),
        Tile::floor().with_exits([Direction::North]),
        Tile::floor().with_fences([Direction::North]),
        Tile::floor().with_door("brass"),
        Tile::floor().with_becomes('#'),
        Tile::floor().with_crate(true),
        Tile::floor().with_spring(2),
        Tile::floor().with_hazard(Window::between(0, 10).with_every(60)),
    ];
    let moves = [Moves::default(), eight(), Moves::default().with_turn(2.0)].map(|moves| moves.with_wait(1.0));
    for (scattered, moves) in ["", "2345", "x"].into_iter().flat_map(|tiles| moves.clone().map(|moves| (tiles, moves)))
    {
        let near = |level: LevelBuilder| {
            level.tile(at, Tile::floor()).goal(Goal::at([(41, 53)])).tile((41, 53), Tile::floor())
        };
        let plain = near(rooms(scattered, if scattered.is_empty() { 0 } else { 30 }).moves(moves));
        let others = [
            plain.clone().patrol(Patrol::new([at, beside])),
            plain.clone().hazard(Hazard::new(at, Window::starting(5))),
            plain.clone().goal(Goal::at([(41, 53)]).with_by(100_000)),
        ];
        let (kernel, states) = answered(plain.clone(), false);
        for (nth, level) in tiles.iter().map(|tile| plain.clone().tile(at, tile.clone())).chain(others).enumerate() {
            let found = answered(level, false);
            assert!(found.1 <= 3 * states + 50, "rule {nth} among `{scattered}`: {found:?}, against {kernel} {states}");
        }
    }
}

#[test]
fn a_passing_edit_leaves_no_trace() {
    let mut solver = Solver::new(rooms("", 0).build().unwrap());
    for cost in 2..2000 {
        solver.set_tile((cost % 7, 40), Tile::floor().with_cost(cost.into()).with_ice(cost % 3 == 0)).unwrap();
    }
    (0..7).for_each(|x| solver.set_tile((x, 40), Tile::floor()).unwrap());
    assert!(solver.model.grid().palette().len() < 20);
    assert_eq!(solver.solve(&Query::default()).unwrap().stats().kernel, "jumps");
}

#[cfg(feature = "formats")]
#[test]
fn each_example_gets_its_kernel() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "toml"));
    paths.retain(|path| Level::open(path).unwrap().crowd().is_none());
    paths.sort();
    let kernel = |path: &std::path::PathBuf| {
        let outcome = Solver::new(Level::open(path).unwrap()).solve(&Query::default()).unwrap();
        format!("{} {}\n", path.file_stem().unwrap().display(), outcome.stats().kernel)
    };
    assert_eq!(String::from_iter(paths.iter().map(kernel)), include_str!("example-kernels.txt"));
}

#[test]
fn a_link_as_dear_as_the_straight_way_still_crosses_a_wall() {
    for map in ["S#G", "S#G\n.#.\n..."] {
        let level = Level::from_map(map).link(crate::Link::new((0, 0), (2, 0)).with_cost(2.0)).build().unwrap();
        assert_eq!(level.solve().unwrap().map(|route| route.cost().as_f64()), Some(2.0), "{map}");
    }
}
