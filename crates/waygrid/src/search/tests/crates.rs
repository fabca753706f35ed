//! Small random levels of crates and plates, and the Microban set.

use fastrand::Rng;

use super::check::check_kernel;
use crate::testing::{Case, seeds};
use crate::*;

/// A level from Sokoban's characters, in which a step costs `step` and a push `push` more.
fn sokoban(rows: &[&str], step: f64, push: f64) -> LevelBuilder {
    let width = rows.iter().map(|row| row.len()).max().unwrap();
    let map = Vec::from_iter(rows.iter().map(|row| format!("{row:#<width$}").replace(' ', "-"))).join("\n");
    let tile = |character| {
        let tile = Tile::floor().with_cost(step).with_crate("$*".contains(character));
        let tile = tile.with_start("@+".contains(character));
        if ".*+".contains(character) { tile.with_plate("home") } else { tile }
    };
    let level = "-$*.@+".chars().fold(Level::from_map(&map), |level, it| level.legend(it, tile(it)));
    level.moves(Moves::default().with_push(push)).goal(Goal::default().with_condition("home".parse().unwrap()))
}

/// Crates are drawn away from their plates by a random walk that pulls, so that most levels have a route.
fn random_level(random: &mut Rng) -> Option<Level> {
    let (width, height) = (random.i32(4..=6), random.i32(3..=4));
    let mut open = Vec::from_iter((0..height).flat_map(|y| (0..width).map(move |x| (x, y))));
    random.shuffle(&mut open);
    open.truncate(random.usize(10..=17));
    let plates = open[..random.usize(1..=3)].to_vec();
    let (mut crates, mut walker) = (open[..plates.len() + usize::from(random.u8(..6) == 0)].to_vec(), open[5]);
    for _ in 0..200 {
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][random.usize(..4)];
        let next = (walker.0 + dx, walker.1 + dy);
        if open.contains(&next) && !crates.contains(&next) {
            let pulled = crates.iter_mut().find(|at| **at == (walker.0 - dx, walker.1 - dy));
            pulled.filter(|_| random.bool()).into_iter().for_each(|at| *at = walker);
            walker = next;
        }
    }

    let mut rarely = || random.u8(..8) == 0;
    let [is_rough, has_one_ways, has_two_names, has_end, has_two_starts, wraps, is_hex, is_eight, has_fences] =
        [(); 9].map(|()| rarely());
    let (step, push) = [(0.0, 1.0), (0.0, 1.0), (1.0, 0.0), (1.0, 0.0), (2.0, 5.0), (0.5, 0.1)][random.usize(..6)];
    let cell = |(x, y): (i32, i32)| Cell::new(x as u32, y as u32);
    let mut level = Level::from_walls(width as u32, (0..width * height).map(|_| true));
    for (nth, &at) in open.iter().enumerate() {
        let cost = if is_rough { f64::from(random.u8(..4)) } else { step };
        let mut tile = Tile::floor().with_cost(cost).with_crate(crates.contains(&at));
        if plates.contains(&at) {
            tile = tile.with_plate(if has_two_names && nth == 1 { "b" } else { "a" });
        }
        if has_one_ways && random.u8(..5) == 0 {
            tile = tile.with_exits([Direction::East, Direction::West]);
        }
        if has_fences && random.u8(..5) == 0 {
            tile = tile.with_fences([Direction::East]);
        }
        level = level.tile(cell(at), tile);
    }
    let conditions = ["a and b", "a or b", "a and not b", "a + b == 2", "a != b", "b if a else 0"];
    let condition = if has_two_names { conditions[random.usize(..conditions.len())] } else { "a" };
    let goal = Goal::at(has_end.then(|| cell(open[9]))).with_condition(condition.parse().unwrap());
    let moves = Moves::default().with_push(push).with_steps(if is_eight { Steps::Eight } else { Steps::Four });
    level = level.starts([cell(walker)].into_iter().chain(has_two_starts.then(|| cell(open[8]))));
    level = if wraps { level.wrap(Wrap::BOTH) } else { level };
    level = if is_hex { level.hex(Hex::OddR) } else { level };
    level.moves(moves).goal(goal).build().ok()
}

#[test]
fn the_search_by_pushes_matches_the_referee() {
    let mut routes = 0;
    for seed in seeds(400) {
        let Some(level) = random_level(&mut Rng::with_seed(seed)) else { continue };
        let case = Case { level, query: Query::default() };
        let checked = check_kernel("pushes", &case, &Solver::new(case.level.clone()));
        routes += usize::from(checked.unwrap_or_else(|error| panic!("{error}\n\n{case}\nWAYGRID_SEED={seed}")));
    }
    assert!(routes >= seeds(400).count() / 2, "only {routes} have a route");
}

const ROOM: [&str; 7] = ["#########", "#@      #", "# $ $ $ #", "#   #   #", "# $   $ #", "#..... ##", "#########"];

#[test]
fn crates_and_plates_are_searched_by_pushes_unless_another_rule_can_break_the_proofs() {
    let kernel = |level: LevelBuilder| {
        let outcome = Solver::new(level.build().unwrap()).solve(&Query::default()).unwrap();
        (outcome.stats().kernel, outcome.cost().and_then(Cost::as_u64))
    };
    let hall = || sokoban(&["@ $  ."], 1.0, 0.0);
    assert_eq!(kernel(hall()), ("pushes", Some(4)));
    assert_eq!(kernel(hall().tile((4, 0), Tile::floor().with_ice(true))), ("general", Some(3)));
    assert_eq!(kernel(hall().tile((4, 0), Tile::floor().with_deadly(true))), ("general", None));
    assert_eq!(kernel(hall().tile((4, 0), Tile::floor().with_door("brass"))).1, None);
}

#[test]
fn a_crate_in_a_corner_or_a_frozen_pair_takes_no_search() {
    for rows in [["$ @  ", "   $ ", " ..  "], [" $$ .", "  @  ", "    ."]] {
        let outcome = Solver::new(sokoban(&rows, 1.0, 0.0).build().unwrap()).solve(&Query::default()).unwrap();
        assert!(outcome.route().is_none() && outcome.stats().expanded <= 1, "{outcome:?}");
    }
}

#[test]
fn the_search_by_pushes_stops_at_a_budget_or_a_limit_and_names_the_crates() {
    let solve = |limits, query| Solver::new(sokoban(&ROOM, 1.0, 0.0).limits(limits).build().unwrap()).solve(&query);
    let over_budget = solve(Limits::default(), Query::default().with_budget(10)).unwrap_err();
    assert_eq!(over_budget.kind(), ErrorKind::Limit(Limit::Budget));
    let (states, memory) = (Limits::default().with_states(100), Limits::default().with_memory(20_000));
    for (limits, limit) in [(states, Limit::States), (memory, Limit::Memory)] {
        let error = solve(limits, Query::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit(limit));
        assert!(error.to_string().contains("5 crates"), "{error}");
    }
}

/// Each level that takes at most `WAYGRID_BUDGET` states. The default leaves out the few that take long.
#[cfg(feature = "formats")]
#[test]
#[ignore = "needs WAYGRID_DATA"]
fn the_fewest_pushes_are_those_in_the_data() {
    let read = |name| std::fs::read_to_string(crate::testing::data::folder("sokoban").join(name)).unwrap();
    let (levels, answers) = (read("microban.xsb"), read("microban-pushes.tsv"));
    let lines = Vec::from_iter(levels.lines());
    let levels = lines.split(|line| !line.contains('#')).filter(|rows| !rows.is_empty());
    let budget = std::env::var("WAYGRID_BUDGET").map_or(20_000, |budget| budget.parse().unwrap());
    let mut solved = 0;
    for (rows, answer) in levels.zip(answers.lines()) {
        let case = Case { level: sokoban(rows, 0.0, 1.0).build().unwrap(), query: Query::default() };
        match Solver::new(case.level.clone()).solve(&Query::default().with_budget(budget)) {
            Ok(outcome) => {
                let (route, known) = (outcome.route().expect(answer), answer.split_once('\t').unwrap().1.parse().ok());
                case.check_route(route).unwrap();
                assert!(known.is_none() || known == route.cost().as_u64(), "{answer}, not {}", route.cost());
                solved += 1;
            }
            Err(error) => assert!(matches!(error.kind(), ErrorKind::Limit(_)), "{answer}: {error}"),
        }
    }
    assert!(solved >= 135, "only {solved} are solved");
}
