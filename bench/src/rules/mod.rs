//! Levels with rules, against a successor function written by hand for each. Our time includes compiling the level.

mod fields;
mod peer;
mod still;
mod terrain;
mod timed;

use std::cell::Cell;

use fastrand::Rng;
use waygrid::{Level, LevelBuilder, Query, Solver};

use crate::race::{Fallible, Peer, Race, Row};
use crate::settings::Settings;

pub const ROWS: &[Row] = &[
    Row { name: "field", about: "distance field, 2,048 x 2,048, 20% walls", run: |settings| fields::race(settings, 1) },
    Row { name: "field-costs", about: "the same with costs 1 to 9", run: |settings| fields::race(settings, 9) },
    Row { name: "ice", about: "ice and conveyors", run: |settings| race(settings, still::ice) },
    Row { name: "keys", about: "six keys and doors", run: |settings| race(settings, still::keys) },
    Row { name: "turns", about: "turn cost with run limits", run: |settings| race(settings, still::turns) },
    Row { name: "charges", about: "wall-breaking charges", run: |settings| race(settings, still::charges) },
    Row {
        name: "patrols-rooms",
        about: "200 patrols in rooms",
        run: |settings| race(settings, timed::patrols_in_rooms),
    },
    Row {
        name: "patrols-open",
        about: "200 patrols in the open",
        run: |settings| race(settings, timed::patrols_in_the_open),
    },
    Row {
        name: "blizzard",
        about: "half the cells under moving dangers",
        run: |settings| race(settings, |random| timed::blizzard(random, true)),
    },
    Row {
        name: "blizzard-solid",
        about: "the same, where the walker may not trade cells with them",
        run: |settings| race(settings, |random| timed::blizzard(random, false)),
    },
];

/// A level, and the peer's ways of solving it. The fastest of them counts.
pub struct Match {
    level: LevelBuilder,
    peers: Vec<peer::Search>,
}

/// The set-up is building the `Level`; the query is making a solver for it and solving it once.
fn race(settings: &Settings, make: fn(&mut Rng) -> Match) -> Fallible {
    let mut race = Race::start(settings);
    for seed in 1..=4 {
        let Match { level, peers } = make(&mut Rng::with_seed(seed));
        let peers = Vec::from_iter(peers.iter().map(|search| move |_| search().map(|cost| cost as f64)));
        let peers = Vec::from_iter(peers.iter().map(|peer| peer as Peer));
        let set_up = || (Cell::new(level.clone().build().ok()), Cell::new(None));
        // The solver is kept, so that freeing the level is not timed.
        let ask = |(level, kept): &(Cell<Option<Level>>, Cell<Option<Solver>>), _| {
            let solver = Solver::new(level.take().expect("the level is well formed"));
            let cost = solver.solve(&Query::default()).expect("it is within the limits").cost();
            kept.set(Some(solver));
            cost.map(f64::from)
        };
        race.heat(&format!("seed {seed}"), 1, set_up, ask, &peers)?;
    }
    race.finish();
    Ok(())
}
