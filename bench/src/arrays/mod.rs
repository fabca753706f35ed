//! Arrays of costs and no other rule.

mod edited;
mod generate;
mod peer;

use std::hint::black_box;

use fastrand::Rng;
use waygrid::{Cell, Diagonal, Level, Moves, Query, Solver, Steps};

use crate::race::{Answer, Fallible, Race, Row};
use crate::settings::Settings;

pub const ROWS: &[Row] = &[
    Row { name: "arrays", about: "a new array of costs and one query, set-up included", run: new_arrays },
    Row { name: "edited-costs", about: "many costs, and edits of them, on a kept 256x256 solver", run: edited::run },
];

/// Eight-way moves are those of the Python peers, so that this row and `python/arrays.py` time the same searches.
fn solver(costs: &[f32], side: u32, has_only_walls: bool, eight: bool) -> Solver {
    let level = if has_only_walls {
        Level::from_walls(side, costs.iter().map(|cost| cost.is_infinite()))
    } else {
        Level::from_cost_slice(side, costs)
    };
    let kings = || Moves::default().with_steps(Steps::Eight).with_diagonal(Diagonal::Factor(1.0)).with_corners(2);
    Solver::new(level.moves(if eight { kings() } else { Moves::default() }).build().expect("the costs are positive"))
}

fn route_cost(solver: &Solver, [start, goal]: [Cell; 2]) -> Answer {
    black_box(solver.solve(&Query::between(start, goal)).expect("the query is well formed")).cost().map(f64::from)
}

/// Each side is given only the array, and frees all that it has made.
fn new_arrays(settings: &Settings) -> Fallible {
    let mut race = Race::start(settings);
    for (side, (kind, draw)) in [32, 256, 2048].into_iter().flat_map(|side| generate::KINDS.map(|kind| (side, kind))) {
        let trips = [("near", [side / 2, side / 2 + 5]), ("far", [1, side - 2])];
        for (ways, (trip, ends)) in [4, 8].into_iter().flat_map(|ways| trips.map(|trip| (ways, trip))) {
            let (name, eight) = (format!("{side} {kind}, {ways}-way {trip}"), ways == 8);
            if !settings.wants_map(&name) {
                continue;
            }
            let (mut random, pair) = (Rng::with_seed(settings.seed), ends.map(|at| Cell::new(at, at)));
            let by_hand = |costs: &[f32]| peer::astar(costs, side, peer::least(costs), eight, pair);
            let costs = loop {
                let mut costs = draw(&mut random, side);
                ends.iter().for_each(|&at| costs[(at * side + at) as usize] = 1.0);
                if kind != "walls" || by_hand(&costs).is_some() {
                    break costs;
                }
            };
            let ask = |(): &(), _| route_cost(&solver(black_box(&costs), side, kind == "walls", eight), pair);
            // A small array is asked often enough for the clock to time the peer.
            let repeats = ((1 << 18) / costs.len()).max(1);
            race.heat(&name, repeats, || (), ask, &[&|_| by_hand(black_box(&costs))])?;
        }
    }
    race.finish();
    Ok(())
}
