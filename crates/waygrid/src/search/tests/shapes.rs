//! Walls on every shape, on maps that are many tiles of bits across.

use fastrand::Rng;

use super::check::{Tally, check_kernels};
use crate::search::Scratch;
use crate::testing::{Case, seeds, shrink};
use crate::{Cell, Goal, Hex, Level, Link, Moves, Query, Solver, Tile, Wrap};

fn level(random: &mut Rng) -> Option<Level> {
    let hex = random.choice([Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ]).filter(|_| random.u32(..5) < 2);
    let wrap = random.choice([Wrap::NONE, Wrap::NONE, Wrap::X, Wrap::Y, Wrap::BOTH])?;
    let [width, height] = [(); 2].map(|()| random.u32(14..36) & !u32::from(hex.is_some() && wrap != Wrap::NONE));
    let (floors, walls) = (random.choice([1, 1, 2, 3])?, random.choice([0, 10, 25, 35, 45])?);
    let mut row = || String::from_iter((0..width).map(|_| if random.u32(..100) < walls { '#' } else { '.' }));
    let maps = Vec::from_iter((0..floors).map(|_| Vec::from_iter((0..height).map(|_| row())).join("\n")));
    let anywhere =
        |random: &mut Rng| Cell::new(random.u32(..width), random.u32(..height)).on_floor(random.u32(..floors));
    let size = if hex.is_none() && walls <= 10 && random.bool() { 2 } else { 1 };
    let mut level = Level::from_floors(maps).wrap(wrap).moves(Moves::default().with_size(size));
    level = hex.into_iter().fold(level, |level, hex| level.hex(hex));
    let floor = Tile::floor;
    let odd = [floor().with_deadly(true), floor().with_cost(3.0), floor().with_cost(0.5), floor().with_ice(true)];
    for _ in 0..random.choice([0, 0, 1, 20])? {
        level = level.tile(anywhere(random), odd[random.usize(..odd.len()) * usize::from(walls == 25)].clone());
    }
    for below in Vec::from_iter((0..4 * (floors - 1)).map(|nth| anywhere(random).on_floor(nth % (floors - 1)))) {
        let stairs = floor().with_stairs(true);
        level = level.tile(below, stairs.clone()).tile(below.on_floor(below.z + 1), stairs);
    }
    for _ in 0..random.choice([0, 0, 8])? {
        let (from, to) = (anywhere(random), anywhere(random));
        let cost = from.manhattan(to) as f64 + random.choice([0.0, 0.0, 1.0, 1.0, 2.0, 2.0, 7.0, 1.5])?;
        level = level.tile(from, floor()).tile(to, floor()).link(Link::new(from, to).with_cost(cost));
    }
    let (start, goal) = (anywhere(random), anywhere(random));
    level.tile(start, floor()).tile(goal, floor()).start(start).goal(Goal::at([goal])).build().ok()
}

#[test]
fn walls_on_every_shape_match_the_referee() {
    let tally = Tally::new();
    let check = |case: &Case| {
        check_kernels(case, case.cheapest(), &Solver::new(case.level.clone()), &mut Scratch::default(), &tally)
    };
    for seed in seeds(300) {
        let Some(level) = level(&mut Rng::with_seed(seed)) else { continue };
        let case = Case { level, query: Query::default() };
        if let Err(error) = check(&case) {
            panic!("WAYGRID_SEED={seed}: {error}\n{}", shrink(case, |case| check(case).is_err()));
        }
    }
    assert!(tally.routes("walls-only") > 100);
}

#[test]
fn a_goal_that_is_shut_in_does_not_cost_the_whole_map() {
    let ring = (495..=505).flat_map(|along| [(along, 495), (along, 505), (495, along), (505, along)]);
    let level = ring.fold(Level::builder(1000, 1000).hex(Hex::OddR), |level, cell| level.tile(cell, Tile::wall()));
    let solver = Solver::new(level.start((100, 100)).goal(Goal::at([(500, 500)])).build().unwrap());
    let outcome = solver.solve(&Query::default()).unwrap();
    assert!(outcome.route().is_none() && outcome.stats().expanded < 5000, "{outcome:?}");
}

#[test]
fn the_bound_on_open_hexes_that_wrap_is_exact() {
    for (hex, wrap) in
        [Hex::OddR, Hex::EvenQ].into_iter().flat_map(|hex| [Wrap::X, Wrap::Y, Wrap::BOTH].map(|it| (hex, it)))
    {
        let solver = Solver::new(Level::builder(100, 100).hex(hex).wrap(wrap).build().unwrap());
        for goal in [(45, 12), (12, 45), (80, 75)] {
            let outcome = solver.solve(&Query::between((10, 10), goal)).unwrap();
            assert!(outcome.stats().expanded < 8 * outcome.route().unwrap().ticks(), "{hex:?}, {wrap:?}: {outcome:?}");
        }
    }
}
