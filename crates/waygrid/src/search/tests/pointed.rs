//! Random levels aimed at code that small mixed levels seldom reach: word and block boundaries, long chains, tables
//! that only dense dangers get, and the skipping of long waits.

use fastrand::Rng;

use super::check::{Tally, check_kernels};
use crate::search::Scratch;
use crate::testing::{Case, seeds, shrink};
use crate::{
    Ability, Cell, Direction, Goal, Hazard, Level, LevelBuilder, Moves, Patrol, Query, Repeat, Solver, Tile, Window,
};

/// Checks levels from `make` with every kernel.
fn check_all(count: u64, make: impl Fn(&mut Rng) -> LevelBuilder) -> Tally {
    let tally = Tally::new();
    let check = |case: &Case| {
        check_kernels(case, case.cheapest(), &Solver::new(case.level.clone()), &mut Scratch::default(), &tally)
    };
    for seed in seeds(count) {
        let case = Case { level: make(&mut Rng::with_seed(seed)).build().unwrap(), query: Query::default() };
        if let Err(error) = check(&case) {
            panic!("seed {seed}: {error}\n{}", shrink(case, |case| check(case).is_err()));
        }
    }
    tally
}

/// The same, where `kernel` must not decline.
fn hold(kernel: &str, count: u64, make: impl Fn(&mut Rng) -> LevelBuilder) {
    let tally = check_all(count, make);
    assert_eq!(tally.routes(kernel), tally.routes("general"), "`{kernel}` declined");
    assert!(tally.routes(kernel) >= count / 4, "`{kernel}` found only {} routes", tally.routes(kernel));
}

/// A map with the start at its west end and the goal at its east end, or turned so that they are north and south.
fn strip(
    random: &mut Rng,
    length: u32,
    breadth: u32,
    mut tile: impl FnMut(&mut Rng) -> Tile,
) -> (LevelBuilder, Vec<Cell>) {
    let (upright, backwards) = (random.u32(..3) == 0, random.bool());
    let place = |along: u32, across: u32| {
        let along = if backwards { length - 1 - along } else { along };
        if upright { Cell::new(across, along) } else { Cell::new(along, across) }
    };
    let (start, goal) = (place(0, random.u32(..breadth)), place(length - 1, random.u32(..breadth)));
    let level = if upright { Level::builder(breadth, length) } else { Level::builder(length, breadth) };
    let between =
        Vec::from_iter((1..length - 1).flat_map(|along| (0..breadth).map(move |across| place(along, across))));
    (
        between.iter().fold(level, |level, &cell| level.tile(cell, tile(random))).start(start).goal(Goal::at([goal])),
        between,
    )
}

fn pick<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

#[test]
fn short_runs_across_blocks() {
    hold("sweep", 30, |random| {
        let (least, length, breadth) = (random.u32(1..4), random.u32(60..140), random.u32(4..8));
        let moves = Moves::default().with_min_run(least).with_max_run(least + random.u32(..5));
        let tile =
            |random: &mut Rng| Tile::floor().with_cost(random.u32(1..30).into()).with_wall(random.u32(..15) == 0);
        strip(random, length, breadth, tile)
            .0
            .moves(moves.with_turn(random.u32(..9).into()).with_reverse(random.bool()))
    });
}

#[test]
fn long_throws_and_chains() {
    hold("throw-flood", 150, |random| {
        let (length, breadth) = (random.u32(20..150), random.u32(2..6));
        let (walls, floor, power) =
            (pick(random, &[0, 0, 2]), pick(random, &[8, 30, 90]), pick(random, &[1, 3, 20, 70]));
        let tile = |random: &mut Rng| match random.u32(..100) {
            roll if roll < walls => Tile::wall(),
            roll if roll < floor => Tile::floor(),
            95.. => {
                Tile::floor().with_conveyor(Direction::ALL[2 * random.usize(..4)]).with_spring(random.u32(1..=power))
            }
            _ => Tile::floor().with_spring(random.u32(1..=power)),
        };
        strip(random, length, breadth, tile).0
    });
}

#[test]
fn throws_among_a_few_other_rules() {
    let tally = check_all(400, |random| {
        let (length, breadth) = (random.u32(5..40), random.u32(2..9));
        let tile = |random: &mut Rng| match random.u32(..20) {
            0..2 => Tile::wall(),
            2 => Tile::floor().with_key("key"),
            3 => Tile::floor().with_spring(random.u32(1..30)),
            4..10 => Tile::floor().with_ice(true),
            _ => Tile::floor(),
        };
        let (level, between) = strip(random, length, breadth, tile);
        let plain = tile(random).with_wall(false).with_deadly(random.u32(..6) == 0);
        let exceptions = [
            plain.clone().with_cost(0.0),
            plain.clone().with_cost(2.5),
            plain.clone().with_door("key"),
            plain.clone().with_needs("hammer"),
            plain.clone().with_exits([Direction::North, Direction::East]),
            plain.with_entries([Direction::South]),
        ];
        let level = level.tile(pick(random, &between), pick(random, &exceptions));
        level
            .ability("hammer", Ability::default().with_charges(random.u32(..2).into()))
            .goal(Goal::at([pick(random, &between)]))
    });
    assert!((100..tally.routes("general") - 100).contains(&tally.routes("throw-flood")));
}

#[test]
fn remembered_chains_among_dangers_and_doors() {
    hold("general", 150, |random| {
        let (length, breadth) = (random.u32(20..70), random.u32(2..4));
        let ice = Tile::floor().with_ice(true);
        let tile = |random: &mut Rng| match random.u32(..100) {
            0..2 => ice.clone().with_key("key"),
            2 => ice.clone().with_door("key"),
            3 => ice.clone().with_drop("key"),
            4..8 => ice.clone().with_hazard(Window::between(0, random.u64(1..3)).with_every(pick(random, &[3, 4]))),
            8 => ice.clone().with_hazard(Window::starting(random.u64(..90))),
            9 => Tile::floor().with_spring(random.u32(17..30)),
            10..16 => Tile::floor(),
            _ => ice.clone().with_cost(random.u32(1..3).into()),
        };
        let moves = Moves { wait: random.bool().then_some(1.0), ..Moves::default().with_timed_hops(random.bool()) };
        strip(random, length, breadth, tile).0.moves(moves)
    });
}

#[test]
fn dense_dangers_across_words() {
    hold("wavefront", 60, |random| {
        let (length, breadth) = (pick(random, &[30, 63, 64, 65, 130]), random.u32(3..6));
        let (mut level, cells) =
            strip(random, length, breadth, |random| Tile::floor().with_wall(random.u32(..20) == 0));
        let (period, late) = (pick(random, &[3, 4, 6]), pick(random, &[1, 9]));
        for _ in 0..cells.len() / 4 {
            let from = random.u64(..period) + random.u64(..late);
            level = level.hazard(Hazard::new(
                pick(random, &cells),
                Window::between(from, from + random.u64(1..3)).with_every(period),
            ));
        }
        for _ in 0..cells.len() / 5 {
            let first = random.usize(..cells.len() - 3);
            let patrol =
                Patrol::new(cells[first..first + 3].to_vec()).with_from(random.u64(..late)).with_swap(random.bool());
            level = level.patrol(patrol.with_repeat(pick(random, &[Repeat::Loop, Repeat::Bounce])));
        }
        level.moves(Moves { wait: (random.u32(..4) > 0).then_some(1.0), ..Moves::default() })
    });
}

#[test]
fn long_waits_before_gates() {
    hold("intervals", 150, |random| {
        let (length, breadth) = (random.u32(5..12), random.u32(1..4));
        let (mut level, cells) =
            strip(random, length, breadth, |random| Tile::floor().with_wall(random.u32(..15) == 0));
        for _ in 0..2 {
            let opens = pick(random, &[55, 118, 180]) + random.u64(..12);
            for &cell in pick(random, &Vec::from_iter(cells.chunks(breadth as usize))) {
                level = level.hazard(Hazard::new(cell, Window::between(random.u64(..3), opens + random.u64(..3))));
            }
        }
        for _ in 0..random.u32(..4) {
            let window = Window::starting(random.u64(50..220));
            level = level.hazard(Hazard::new(pick(random, &cells), window));
        }
        let beat = [pick(random, &cells); 2].into_iter().chain(pick(random, &Vec::from_iter(cells.chunks(2))).to_vec());
        let patrol = Patrol::new(beat).with_from(random.u64(40..200)).with_repeat(Repeat::Once);
        level.patrol(patrol).moves(Moves::default().with_wait(1.0))
    });
}

#[test]
fn long_waits_beside_blinking_cells() {
    hold("general", 200, |random| {
        let (length, breadth, period) = (random.u32(4..9), random.u32(1..3), random.u64(2..5));
        let needs = pick(random, &[0, 0, 2]);
        let tile = |random: &mut Rng| match random.u32(..10) {
            roll if roll < needs => Tile::floor().with_needs("leap"),
            _ => Tile::floor().with_cost(random.u32(1..4).into()),
        };
        let (mut level, cells) = strip(random, length, breadth, tile);
        let opens = random.u64(150..260);
        for &cell in pick(random, &Vec::from_iter(cells.chunks(breadth as usize))) {
            level = level.hazard(Hazard::new(cell, Window::between(0, opens + random.u64(..3))));
        }
        for _ in 0..random.u32(1..5) {
            let (from, closes) = (random.u64(..period), opens - 3 + random.u64(..8));
            let window = if random.u32(..4) == 0 {
                Window::starting(closes)
            } else {
                Window::between(from, from + random.u64(1..period)).with_every(period)
            };
            level = level.hazard(Hazard::new(pick(random, &cells), window));
        }
        let level = level.ability("leap", Ability::default().with_cooldown(u64::from(needs)));
        level.moves(Moves::default().with_wait(pick(random, &[0.0, 0.5, 1.0, 1.0, 2.0])))
    });
}

#[test]
fn a_whole_period_of_departures_is_tried_after_the_last_change() {
    // The gate opens for good at tick 50, but is passable only one tick in twelve, from a cell that allows no waiting.
    for phase in (0..12).step_by(2) {
        let level = Level::from_map("S..G")
            .hazard(Hazard::new((1, 0), Window::between(0, 1).with_every(2)))
            .hazard(Hazard::new((2, 0), Window::between(0, 50)))
            .hazard(Hazard::new((2, 0), Window::between(phase + 1, phase + 12).with_every(12)))
            .moves(Moves::default().with_wait(0.5));
        let passes = (50..).find(|tick| tick % 12 == phase).unwrap();
        assert_eq!(level.build().unwrap().solve().unwrap().unwrap().ticks(), passes + 1);
    }
}

#[test]
fn colours_on_tiles_of_several_costs() {
    hold("buckets", 150, |random| {
        let tile = |random: &mut Rng| {
            Tile::floor().with_cost(pick(random, &[0.0, 2.0, 3.0, 3.0])).with_color(pick(random, &["red", "blue"]))
        };
        strip(random, 12, 4, tile).0.moves(Moves::default().with_color_change(random.u32(1..3).into()))
    });
}

#[test]
fn a_deadline_keeps_the_dear_quick_way_at_the_same_phase() {
    let level = Level::from_map("S9...G\n000###").hazard(Hazard::new((5, 1), Window::between(0, 1).with_every(2)));
    assert_eq!(level.goal(Goal::default().with_by(5)).build().unwrap().solve().unwrap().unwrap().cost(), 13.0);
}

#[test]
fn whole_costs_are_exact_up_to_their_limit() {
    let most = (1u64 << 53) as f64;
    let cost = |costs: [f64; 3], moves: Moves| {
        let level = Level::from_costs(3, costs).start((0, 0)).goal(Goal::at([(2, 0)])).moves(moves).build().unwrap();
        level.solve().map(|route| route.unwrap().cost().as_u64()).map_err(|error| error.kind())
    };
    for moves in [Moves::default(), Moves::default().with_turn(1.0)] {
        assert_eq!(cost([1.0, most - 1.0, 1.0], moves.clone()), Ok(Some(1 << 53)));
        assert_eq!(cost([1.0, most, 1.0], moves), Err(crate::ErrorKind::Limit(crate::Limit::Range)));
    }
}

#[test]
fn free_moves_make_no_detours() {
    for moves in [Moves::default(), Moves::default().with_reverse(false), Moves::default().with_wait(0.0)] {
        for goal in [Goal::at([(9, 4)]), Goal::at([(9, 4)]).with_by(99)] {
            let level = Level::from_costs(12, [0.0; 144]).start((2, 7)).goal(goal).moves(moves.clone());
            assert_eq!(level.build().unwrap().solve().unwrap().unwrap().ticks(), 10);
        }
    }
}

#[test]
fn a_field_outgrows_two_bytes_a_cell() {
    let level = Level::from_costs(400, [250.0; 400]).start((0, 0)).build().unwrap();
    let field = Solver::new(level).field(&Query::default()).unwrap();
    assert_eq!(field.cost((399, 0)).unwrap(), 399.0 * 250.0);
    assert_eq!(field.route_to((399, 0)).unwrap().ticks(), 399);
}

#[test]
fn a_late_hazard_among_early_ones_is_refused() {
    let hazard = |from| Hazard::new((0, 0), Window::between(from, (1 << 60) + from));
    let error = Level::builder(1, 1).hazard(hazard(0)).hazard(hazard(1)).build().unwrap_err();
    assert_eq!(error.kind(), crate::ErrorKind::Limit(crate::Limit::Range));
}

#[test]
fn a_script_on_each_move_is_read_for_each_cell() {
    let level = Level::from_map("S...\n##dG").variable("last", crate::Variable::new(0));
    let level = level.legend('d', Tile::floor().with_condition("last == 3".parse().unwrap())).goal(Goal::at([(2, 1)]));
    let level = level.moves(Moves::default().with_script("last = x".parse().unwrap()));
    assert_eq!(level.build().unwrap().solve().unwrap().unwrap().cost(), 5.0);
}

/// Landmarks that know of a one-way tile overrate the way through it on a level that lifts that rule.
#[test]
fn prepared_bounds_among_one_way_tiles() {
    let level = Level::from_map("G#...\nS...#\n..#a.")
        .legend('a', Tile::floor().with_exits([Direction::Southwest]))
        .build()
        .unwrap();
    let mut solver = Solver::new(level.clone());
    solver.prepare();
    let open = Vec::from_iter(level.cells().filter(|(_, tile)| !tile.is_wall()).map(|(cell, _)| cell));
    for (&start, &goal) in open.iter().flat_map(|start| open.iter().map(move |goal| (start, goal))) {
        let case = Case { level: level.clone(), query: Query::between(start, goal) };
        check_kernels(&case, case.cheapest(), &solver, &mut Scratch::default(), &Tally::new()).unwrap();
    }
}
