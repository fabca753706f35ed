//! Holds the plain kernels to the general one, on maps too large for the brute force.

use fastrand::Rng;

use crate::formats::{Reader, Source};
use crate::level::{Cell, Diagonal, Level, Moves, Steps, Tile};
use crate::query::Query;
use crate::route::{Cost, Route};
use crate::search::kernels::KERNELS;
use crate::search::planner::Kernel;
use crate::search::{Answer, Meter, Scratch};
use crate::solver::Solver;
use crate::testing::seeds;

fn moves(random: &mut Rng) -> Moves {
    let eight = Moves::default().with_steps(Steps::Eight);
    match random.u32(..8) {
        0 | 1 => Moves::default(),
        2..=4 => eight,
        5 => eight.with_corners(random.u8(1..3)),
        _ => {
            let factor = random.choice([1.0, 1.0, 1.001, 1.25, 1.4, 1.5, 1.999]).unwrap();
            eight.with_corners(random.u8(..3)).with_diagonal(Diagonal::Factor(factor))
        }
    }
}

/// Noise, rooms, a maze, blobs or nothing, with sides around the sizes of words.
fn level(random: &mut Rng) -> Level {
    let [width, height] =
        [(); 2].map(|()| random.choice([1, 2, 9, 31, 55, 56, 57, 63, 64, 65, 127, 128, 140]).unwrap());
    let (kind, percent, pitch) = (random.u32(..9), random.choice([1, 3, 10, 25, 40]).unwrap(), random.u32(2..12));
    let blobs: Vec<_> =
        (0..percent).map(|_| (Cell::new(random.u32(..width), random.u32(..height)), random.u64(1..14))).collect();
    let salt = random.u64(..);
    let mut is_wall = |x: u32, y: u32| match kind {
        0..=2 => random.u32(..100) < percent,
        3 | 4 => (x.is_multiple_of(pitch) || y.is_multiple_of(pitch)) && random.u32(..pitch) > 0,
        5 => {
            let opens_west = Rng::with_seed(salt ^ u64::from((x / pitch) << 16 | (y / pitch))).bool();
            x.is_multiple_of(pitch) && (!opens_west || y.is_multiple_of(pitch)) || y.is_multiple_of(pitch) && opens_west
        }
        6 | 7 => blobs.iter().any(|&(centre, radius)| centre.manhattan(Cell::new(x, y)) < radius),
        _ => false,
    };
    let walls: Vec<bool> = (0..width * height).map(|index| is_wall(index % width, index / width)).collect();
    let price = random.choice([1.0, 1.0, 10.0, 0.3]).unwrap();
    let costs = walls.into_iter().map(|wall| if wall { f64::INFINITY } else { price });
    Level::from_costs(width, costs)
        .moves(moves(random).with_size(random.choice([1, 1, 1, 2, 3]).unwrap()))
        .build()
        .unwrap()
}

fn anywhere(level: &Level, random: &mut Rng) -> Cell {
    Cell::new(random.u32(..level.width()), random.u32(..level.height()))
}

fn assert_replays(level: &Level, query: &Query, route: &Route) {
    let replay = level.replay(query, route.start(), route.steps()).unwrap();
    assert!(replay.is_valid() && replay.cost().ties_with(route.cost()), "{query:?}: {:?}", replay.verdict());
}

/// Asks random queries of each kernel that is exact, and says how many routes they found.
fn check(solver: &Solver, scratch: &mut Scratch, random: &mut Rng, queries: usize, seed: u64) -> usize {
    let (level, mut routes) = (solver.level(), 0);
    for _ in 0..queries {
        let query = Query::between(anywhere(level, random), anywhere(level, random));
        let fits = !solver.model.is_obstructed(query.starts[0], &solver.model.first_board());
        let Some(task) = query.task(level).ok().filter(|_| fits) else { continue };
        let job = solver.job(task);
        let ask = |kernel: &Kernel, scratch: &mut Scratch| match (kernel.run)(
            &job,
            &solver.tables,
            scratch,
            &mut Meter::new(&query),
        )
        .unwrap()
        {
            Answer::Route(route) => Some(Some(route)),
            Answer::Declined => None,
            _ => Some(None),
        };
        let cost = |route: &Option<Route>| route.as_ref().map_or(Cost(-1.0), Route::cost);
        let expected = cost(&ask(KERNELS.last().unwrap(), scratch).unwrap());
        for kernel in KERNELS.iter().filter(|kernel| kernel.name != "general" && kernel.accepts(&job, &solver.tables)) {
            let Some(route) = ask(kernel, scratch) else { continue };
            let place = format!("{}, WAYGRID_SEED={seed}, {} to {}", kernel.name, task.starts[0], task.targets[0]);
            let found = cost(&route);
            assert!(found == expected || found.ties_with(expected), "{place}: {found}, not {expected}");
            route.iter().for_each(|route| assert_replays(level, &query, route));
            routes += usize::from(route.is_some());
            assert_eq!(Some(route), ask(kernel, &mut Scratch::default()), "{place}: earlier queries change the route");
        }
    }
    routes
}

#[test]
fn plain_kernels_match_the_general_one() {
    let mut routes = 0;
    for seed in seeds(150) {
        let random = &mut Rng::with_seed(seed);
        let mut solver = Solver::new(level(random));
        if solver.model.grid().area() < 5000 {
            solver.prepare();
        }
        routes += check(&solver, &mut Scratch::default(), random, 12, seed);
    }
    assert!(routes > 0);
}

#[test]
fn edits_leave_no_plain_table_stale() {
    for seed in seeds(50) {
        let random = &mut Rng::with_seed(seed);
        let (mut solver, mut scratch) = (Solver::new(level(random)), Scratch::default());
        let floor = Tile::floor().with_cost(solver.model.costs.most);
        if solver.model.grid().area() < 5000 {
            solver.prepare();
        }
        for _ in 0..6 {
            check(&solver, &mut scratch, random, 2, seed);
            // A line of walls, pits or floor, drawn while one dear tile makes the level stop being plain, or not.
            let tile =
                random.choice([Tile::wall(), Tile::wall(), floor.clone(), floor.clone().with_deadly(true)]).unwrap();
            let (first, upright) = (anywhere(solver.level(), random), random.bool());
            let mut edits = vec![(first, if random.bool() { Tile::floor().with_cost(77.0) } else { floor.clone() })];
            for along in (0..random.u32(1..150)).rev() {
                let cell = if upright { Cell::new(first.x, along) } else { Cell::new(along, first.y) };
                edits.extend(solver.model.grid().contains(cell).then(|| (cell, tile.clone())));
            }
            edits.push((first, floor.clone()));
            for (index, (cell, tile)) in edits.into_iter().enumerate() {
                solver.set_tile(cell, tile).unwrap();
                scratch.edited(&solver.model, &solver.tables, cell);
                check(&solver, &mut scratch, random, usize::from(index == 0), seed);
            }
        }
    }
}

#[test]
fn a_goal_that_is_cut_off_is_soon_known_to_be() {
    let wall = |index: u32| index % 300 == 150 || index % 300 % 4 == 1 && index / 300 % 4 == 1;
    let mut solver = Solver::new(Level::from_walls(300, (0..90_000).map(wall)).build().unwrap());
    let query = Query::between((0, 0), (299, 299));
    assert!(solver.solve(&query).unwrap().stats().expanded < 10_000);
    let again = solver.solve(&query).unwrap();
    assert_eq!((again.cost(), again.stats().expanded), (None, 0));
    solver.set_tile((150, 0), Tile::floor()).unwrap();
    assert_eq!(solver.cost(&query).unwrap().unwrap(), 598.0);
}

#[test]
#[ignore = "reads WAYGRID_DATA"]
fn data_every_moving_ai_scenario_has_its_length() {
    let folder = std::path::Path::new(&std::env::var_os("WAYGRID_DATA").expect("WAYGRID_DATA is set")).join("movingai");
    let mut scenarios = 0;
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "scen") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let map = text.lines().nth(1).unwrap().split_whitespace().nth(1).unwrap().rsplit('/').next().unwrap();
        let level = Level::open(folder.join(map)).unwrap();
        let (plain, mut prepared) = (Solver::new(level.clone()), Solver::new(level.clone()));
        prepared.prepare();
        for line in Reader::new().read_queries(Source::path(&path), &level).unwrap() {
            let query = line.query.unwrap();
            let [one, other] = [&plain, &prepared].map(|solver| {
                let route = solver.solve(&query).unwrap().into_route();
                route.iter().for_each(|route| assert_replays(&level, &query, route));
                route.map_or(Cost(0.0), |route| route.cost())
            });
            let is_right = (one.as_f64() - line.expected.unwrap()).abs() <= 0.006 && one.ties_with(other);
            assert!(is_right, "{map}, line {}: {one}, and prepared {other}", line.line);
        }
        scenarios += 1;
    }
    assert!(scenarios > 0);
}
