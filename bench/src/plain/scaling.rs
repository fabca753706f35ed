//! How waygrid's own costs change with threads, map size and edits.

use std::hint::black_box;
use std::ops::ControlFlow;

use waygrid::{Cell, Level, Moves, Query, Solver, Steps, Tile};

use super::{maps, route_cost};
use crate::memory;
use crate::race::{Fallible, duration, median, multiple, timed};
use crate::settings::Settings;

pub fn threads(settings: &Settings) -> Fallible {
    println!("| map | queries | one thread | two threads | speed-up |\n| --- | ---: | ---: | ---: | ---: |");
    for map in maps::six(settings, &Steps::Eight, settings.queries() * 20)? {
        let queries = map.queries();
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..settings.rounds() {
            let [alone, together] = [1, 2].map(|threads| {
                let (solver, mut costs) = (map.solver(false), Vec::new());
                timed(&mut times[threads - 1], || {
                    solver.batch(&queries, threads, |reply| {
                        costs.push(reply.result.ok().and_then(|outcome| outcome.cost()));
                        ControlFlow::Continue(())
                    });
                });
                costs
            });
            if alone != together {
                return Err(format!("{}: two threads give other answers than one", map.name).into());
            }
        }
        let [one, two] = times.map(median);
        println!(
            "| {} | {} | {} | {} | {} |",
            map.name,
            queries.len(),
            duration(one),
            duration(two),
            multiple(one / two)
        );
    }
    Ok(())
}

/// The maps are empty but for one wall in the way, which is the worst for a search that scans whole rows.
pub fn short_queries(settings: &Settings) -> Fallible {
    const REPEATS: u32 = 20_000;
    println!("| moves | 64 x 64 | 4,096 x 4,096 | ratio |\n| --- | ---: | ---: | ---: |");
    for (name, steps, across) in [("four-way", Steps::Four, 8), ("eight-way", Steps::Eight, 10)] {
        let mut medians = Vec::new();
        for side in [64, 4096] {
            let (middle, moves) = (side / 2, Moves::default().with_steps(steps.clone()));
            let solver =
                Solver::new(Level::builder(side, side).tile((middle, middle), Tile::wall()).moves(moves).build()?);
            let query = Query::between((middle - across / 2, middle), (middle + across / 2, middle));
            if solver.solve(&query)?.route().is_none_or(|route| route.ticks() != 10) {
                return Err("the short query does not take ten steps".into());
            }
            let mut times = Vec::new();
            for _ in 0..settings.rounds() {
                timed(&mut times, || (0..REPEATS).for_each(|_| _ = route_cost(&solver, &query)));
            }
            medians.push(median(times) / f64::from(REPEATS));
        }
        let (small, large) = (medians[0], medians[1]);
        println!("| {name} | {} | {} | {} |", duration(small), duration(large), multiple(large / small));
    }
    Ok(())
}

/// A query runs before each edit, so that there is always something to mend or drop.
pub fn edits(settings: &Settings) -> Fallible {
    println!("| map | rebuild | one edit | share | a query after an edit |\n| --- | ---: | ---: | ---: | ---: |");
    for map in maps::six(settings, &Steps::Eight, settings.queries())? {
        let (mut rebuilds, mut edits, mut answers) = (Vec::new(), Vec::new(), Vec::new());
        (0..settings.rounds()).for_each(|_| drop(timed(&mut rebuilds, || map.solver(false))));
        let (mut solver, mut random) = (map.solver(false), fastrand::Rng::with_seed(1));
        for query in map.queries() {
            timed(&mut answers, || route_cost(&solver, &query));
            let cell = Cell::new(random.u32(..map.level.width()), random.u32(..map.level.height()));
            if map.pairs.iter().all(|pair| !pair.contains(&cell)) {
                let tile =
                    if solver.level().tile(cell).is_some_and(Tile::is_wall) { Tile::floor() } else { Tile::wall() };
                timed(&mut edits, || solver.set_tile(cell, tile))?;
            }
        }
        let fresh = Solver::new(solver.level().clone());
        if map.queries().iter().any(|query| route_cost(&solver, query) != route_cost(&fresh, query)) {
            return Err(format!("{}: an edited solver gives a stale answer", map.name).into());
        }
        let mean = |times: Vec<f64>| times.iter().sum::<f64>() / times.len() as f64;
        let (rebuild, edit, answer) = (median(rebuilds), mean(edits), duration(mean(answers)));
        let share = 100.0 * edit / rebuild;
        println!("| {} | {} | {} | {share:.2}% | {answer} |", map.name, duration(rebuild), duration(edit));
    }
    Ok(())
}

pub fn bytes(settings: &Settings) -> Fallible {
    println!("| map | eight-way | four-way |\n| --- | ---: | ---: |");
    let [eight, four] = [Steps::Eight, Steps::Four].map(|steps| maps::six(settings, &steps, settings.queries() * 5));
    for (eight, four) in eight?.iter().zip(&four?) {
        let [with_eight, with_four] = [eight, four].map(|map| {
            let queries = map.queries();
            let bytes = memory::peak(|| {
                let solver = map.solver(false);
                queries.iter().for_each(|query| _ = black_box(route_cost(&solver, query)));
            });
            bytes as f64 / f64::from(map.level.width() * map.level.height())
        });
        println!("| {} | {with_eight:.1} | {with_four:.1} |", eight.name);
    }
    Ok(())
}
