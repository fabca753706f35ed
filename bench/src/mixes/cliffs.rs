//! The median time of a query with one more rule in a far corner, over that without it.

use fastrand::Rng;
use waygrid::{Cell, Direction, Goal, Hazard, Level, LevelBuilder, Patrol, Query, Repeat, Solver, Tile, Window};

use super::generate::Rule::{Charges, Eight, Ice, Turns, Weights};
use super::generate::{Mix, Rule};
use crate::race::{Fallible, median, multiple, timed};
use crate::settings::Settings;

const MAPS: [&[Rule]; 7] = [&[], &[Eight], &[Weights], &[Eight, Weights], &[Turns], &[Charges], &[Ice]];

type Addition = fn(LevelBuilder, [Cell; 2]) -> LevelBuilder;

const ADDITIONS: [(&str, Addition); 10] = [
    ("cost 2", |level, [at, _]| level.tile(at, Tile::floor().with_cost(2.0))),
    ("cost 1.5", |level, [at, _]| level.tile(at, Tile::floor().with_cost(1.5))),
    ("cost 0.5", |level, [at, _]| level.tile(at, Tile::floor().with_cost(0.5))),
    ("pit", |level, [at, _]| level.tile(at, Tile::floor().with_deadly(true))),
    ("one-way", |level, [at, _]| level.tile(at, Tile::floor().with_exits([Direction::North, Direction::South]))),
    ("spring", |level, [at, _]| level.tile(at, Tile::floor().with_spring(2))),
    ("door", |level, [at, key]| {
        level.tile(at, Tile::floor().with_door("brass")).tile(key, Tile::floor().with_key("brass"))
    }),
    ("trap", |level, [at, _]| level.hazard(Hazard::new(at, Window::between(0, 10).with_every(60)))),
    ("patrol", |level, beat| level.patrol(Patrol::new(beat).with_repeat(Repeat::Bounce))),
    ("deadline", |level, _| level.goal(Goal::default().with_by(100_000))),
];

pub fn race(settings: &Settings) -> Fallible {
    let (mut random, side, mut all) = (Rng::with_seed(settings.seed), settings.side, Vec::new());
    println!(
        "| map | a query | {} |\n| --- |{}",
        ADDITIONS.map(|(name, _)| name).join(" | "),
        " ---: |".repeat(ADDITIONS.len() + 1)
    );
    for rules in MAPS {
        let mut mix = Mix::open(&mut random, side as usize, rules.to_vec(), 4);
        mix.build_rooms(&mut random, 100);
        let corner = Cell::new([2, side - 4][random.usize(..2)], [2, side - 3][random.usize(..2)]);
        mix.rows[corner.y as usize][corner.x as usize..][..2].fill(b'.');
        let cells = std::iter::repeat_with(|| {
            Cell::new(random.u32(side / 8..side * 7 / 8), random.u32(side / 8..side * 7 / 8))
        });
        let ends = Vec::from_iter(
            cells
                .filter(|cell| mix.rows[cell.y as usize][cell.x as usize] == b'.')
                .take(2 * settings.queries().min(51)),
        );
        let queries = Vec::from_iter(ends.chunks(2).map(|pair| Query::between(pair[0], pair[1])));
        let plain = mix.level().moves(mix.moves().with_wait(1.0));
        let base = query_time(settings, plain.clone().build()?, &queries)?;
        print!("| {} | {} |", if rules.is_empty() { "walls".into() } else { mix.name() }, crate::race::duration(base));
        for (_, add) in ADDITIONS {
            let level = add(plain.clone(), [corner, Cell::new(corner.x + 1, corner.y)]).build()?;
            all.push(query_time(settings, level, &queries)? / base);
            print!(" {} |", multiple(all[all.len() - 1]));
        }
        println!();
    }
    let mean = (all.iter().map(|ratio| ratio.ln()).sum::<f64>() / all.len() as f64).exp();
    println!("\nGeometric mean {}; worst {}", multiple(mean), multiple(all.into_iter().fold(0.0, f64::max)));
    Ok(())
}

/// Every route is replayed by the referee.
fn query_time(settings: &Settings, level: Level, queries: &[Query]) -> Fallible<f64> {
    let mut medians = Vec::new();
    for _ in 0..settings.rounds() {
        let (solver, mut times) = (Solver::new(level.clone()), Vec::new());
        let outcomes = Vec::from_iter(queries.iter().map(|query| timed(&mut times, || solver.solve(query))));
        for (query, outcome) in queries.iter().zip(outcomes) {
            let Some(route) = outcome?.into_route() else { continue };
            let replay = level.replay(query, route.start(), route.steps())?;
            if !replay.is_valid() || !replay.cost().ties_with(route.cost()) {
                return Err(format!("the route from {} does not replay", route.start()).into());
            }
        }
        medians.push(median(times));
    }
    Ok(median(medians))
}
