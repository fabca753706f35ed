use super::bits::{self, BitLayout};
use super::cycle::Cycle;
use super::frames::Frames;
use crate::level::{Cell, Goal, Grid, Level, LevelBuilder, Moves, Patrol, Repeat, Tile, Variable};
use crate::model::patrol_at;
use crate::query::Query;
use crate::search::kernels::KERNELS;
use crate::search::{Answer, Meter, Scratch};
use crate::solver::Solver;

/// Straight runs in every direction, many of them on top of each other.
fn patrol(random: &mut fastrand::Rng, grid: &Grid, cells: usize) -> Patrol {
    let (mut at, mut step) = (grid.cell(random.usize(..grid.area())), (0, 0));
    Patrol::new((0..cells).map(|_| {
        if random.u32(..8) == 0 {
            step = (random.i32(-1..=1), random.i32(-1..=1) * random.i32(1..=2));
        }
        let wrapped = |from: u32, by: i32, side: u32| (from as i32 + by).rem_euclid(side as i32) as u32;
        at = Cell::new(wrapped(at.x, step.0, grid.width()), wrapped(at.y, step.1, grid.height()));
        at
    }))
}

#[test]
fn a_cycle_shows_its_patrols_and_nothing_else() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let grid = Grid::filled(random.u32(1..140), random.u32(1..9), Tile::floor());
        let (layout, period, lead) = (BitLayout::of(&grid), 2 * random.usize(1..20), random.u64(1..30));
        let patrols = Vec::from_iter((0..random.usize(1..400)).map(|_| {
            let (cells, repeat) = [(period, Repeat::Loop), (period / 2 + 1, Repeat::Bounce)][random.usize(..2)];
            let patrol = patrol(random, &grid, cells).with_repeat(repeat);
            patrol.with_from(random.u64(..lead)).with_swap(random.u32(..4) == 0)
        }));
        let mut cycle = Cycle::blank(layout, lead + period as u64, period as u64, true);
        cycle.draw_patrols(layout, patrols.iter());
        for tick in 1..150 {
            let mut expected = vec![vec![0; Frames::frame_words(layout)]; 5];
            for patrol in &patrols {
                let [before, now] = [tick - 1, tick].map(|tick| Some(layout.bit(patrol_at(patrol, tick)?)));
                let Some(now) = now else { continue };
                bits::set(&mut expected[4], now);
                let way = layout.offsets().iter().position(|&offset| Some(now.wrapping_add(offset)) == before);
                way.filter(|_| !patrol.swap).into_iter().for_each(|way| bits::set(&mut expected[way], now));
            }
            let shown = Vec::from_iter(cycle.barred.iter().chain([&cycle.hot]).map(|frames| frames.frame(tick)));
            assert_eq!(shown, expected, "seed {seed}, tick {tick}");
        }
    }
}

/// A walled valley with a gap at each end, in which some percent of the cells begin with a blizzard that wraps round.
fn valley(random: &mut fastrand::Rng, [width, height]: [u32; 2], percent: u32, swap: bool) -> LevelBuilder {
    let (wall, row) = ("#".repeat(width as usize), format!("#{}#\n", ".".repeat(width as usize)));
    let mut level = Level::from_map(&format!("#A{wall}\n{}{wall}B#", row.repeat(height as usize))).start((1, 0));
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        // As in the puzzle, none blows along the columns of the gaps.
        let ways = [(1, 0, width), (width - 1, 0, width), (0, 1, height), (0, height - 1, height)];
        let (dx, dy, ticks) = ways[random.usize(..if x == 0 || x == width - 1 { 2 } else { 4 })];
        if random.u32(..100) < percent {
            let cells = (0..ticks).map(|tick| (1 + (x + dx * tick) % width, 1 + (y + dy * tick) % height));
            level = level.patrol(Patrol::new(cells).with_swap(swap));
        }
    }
    level.moves(Moves::default().with_wait(1.0))
}

/// There, back and there again.
fn by_variable(level: LevelBuilder, end: Cell) -> LevelBuilder {
    level
        .variable("leg", Variable::new(0))
        .legend('A', Tile::floor().with_script("leg = leg + (leg == 1)".parse().unwrap()))
        .legend('B', Tile::floor().with_script("leg = leg + (leg == 0)".parse().unwrap()))
        .goal(Goal::at([end]).with_condition("leg == 2".parse().unwrap()))
}

/// There and back.
fn by_key(level: LevelBuilder, _: Cell) -> LevelBuilder {
    level
        .legend('A', Tile::floor())
        .legend('B', Tile::floor().with_key("snack"))
        .goal(Goal::at([(1, 0)]).with_keys(["snack"]))
}

#[test]
fn crossing_a_valley_again_takes_a_few_words_a_tick() {
    for (size, percent, swap) in [([120, 25], 75, true), ([120, 25], 30, false), ([31, 70], 70, true)] {
        for errand in [by_variable, by_key] {
            let level = valley(&mut fastrand::Rng::with_seed(1), size, percent, swap);
            let (solver, query) =
                (Solver::new(errand(level, Cell::new(size[0], size[1] + 1)).build().unwrap()), Query::default());
            let outcome = solver.solve(&query).unwrap();
            let (route, stats) = (outcome.route().unwrap(), outcome.stats());
            assert!(solver.level().replay(&query, route.start(), route.steps()).unwrap().is_valid());
            let words = BitLayout::of(solver.model.grid()).words() as u64;
            assert!(stats.kernel == "wavefront" && stats.expanded <= 3 * words * route.ticks(), "{size:?}: {stats:?}");
        }
    }
}

#[test]
fn valleys_with_rules_cost_what_the_general_search_says() {
    let mut answers = [0; 2];
    for seed in crate::testing::seeds(150) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (size, percent, swap) =
            ([random.choice([3, 8, 12, 66]).unwrap(), random.u32(2..5)], random.u32(5..70), random.bool());
        let mut level = [by_variable, by_key][random.usize(..2)](
            valley(random, size, percent, swap),
            Cell::new(size[0], size[1] + 1),
        );
        let floor = Tile::floor;
        let tiles = [
            floor().with_key("k"),
            floor().with_door("k"),
            floor().with_drop("k"),
            floor().with_condition("dx >= 0".parse().unwrap()),
        ];
        for tile in &tiles[..random.usize(..=4)] {
            level = level.tile((random.u32(1..=size[0]), random.u32(1..=size[1])), tile.clone());
        }
        let level = if random.u32(..4) == 0 { level.moves(Moves::default()) } else { level };
        let (solver, query) = (Solver::new(level.build().unwrap()), Query::default());
        let job = solver.job(query.task(solver.level()).unwrap());
        let [wavefront, general] = ["wavefront", "general"].map(|name| {
            let kernel = KERNELS.iter().rfind(|kernel| kernel.name == name && kernel.accepts(&job, &solver.tables))?;
            match (kernel.run)(&job, &solver.tables, &mut Scratch::default(), &mut Meter::new(&query)).unwrap() {
                Answer::Route(route) => {
                    assert!(
                        solver.level().replay(&query, route.start(), route.steps()).unwrap().is_valid(),
                        "seed {seed}"
                    );
                    Some(Some(route.cost()))
                }
                Answer::Unreachable => Some(None),
                _ => None,
            }
        });
        if let Some(cost) = wavefront {
            assert_eq!(wavefront, general, "seed {seed}");
            answers[usize::from(cost.is_some())] += 1;
        }
    }
    assert!(answers.iter().all(|&count| count >= 10), "{answers:?}");
}
