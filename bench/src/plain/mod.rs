//! Maps with only walls and one cost.

mod generate;
mod maps;
mod peer;
mod scaling;

use std::hint::black_box;

use waygrid::{Query, Solver, Steps};

use crate::race::{Answer, Fallible, Peer, Race, Row};
use crate::settings::Settings;

pub const ROWS: &[Row] = &[
    Row { name: "eight", about: "eight-way", run: |settings| race(settings, Steps::Eight, false) },
    Row { name: "eight-prepared", about: "eight-way, prepared", run: |settings| race(settings, Steps::Eight, true) },
    Row { name: "four", about: "four-way", run: |settings| race(settings, Steps::Four, false) },
    Row { name: "four-prepared", about: "four-way, prepared", run: |settings| race(settings, Steps::Four, true) },
    Row { name: "threads", about: "a batch on one thread and on two", run: scaling::threads },
    Row { name: "short", about: "a ten-step query on a small map and a large one", run: scaling::short_queries },
    Row { name: "edits", about: "one edit against a rebuild", run: scaling::edits },
    Row { name: "bytes", about: "peak heap bytes a cell, level and scratch included", run: scaling::bytes },
];

fn race(settings: &Settings, steps: Steps, prepared: bool) -> Fallible {
    let mut race = Race::start(settings);
    for map in maps::six(settings, &steps, settings.queries())? {
        let floor = peer::Floor::of(&map.level)?;
        let queries = map.queries();
        let octile = |query: usize| floor.astar_eight(map.pairs[query]);
        let manhattan = |query: usize| floor.astar_four(map.pairs[query]);
        let breadth_first = |query: usize| floor.bfs_four(map.pairs[query]);
        let peers: &[Peer] = if steps == Steps::Eight { &[&octile] } else { &[&manhattan, &breadth_first] };
        let ask = |solver: &Solver, query: usize| route_cost(solver, &queries[query]);
        race.heat(map.name, queries.len(), || map.solver(prepared), ask, peers)?;
    }
    race.finish();
    Ok(())
}

/// Builds the route, and gives its cost.
fn route_cost(solver: &Solver, query: &Query) -> Answer {
    black_box(solver.solve(query).expect("the query is well formed")).cost().map(f64::from)
}
