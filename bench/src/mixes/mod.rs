//! Levels that mix rules at random, against A* on flat arrays written for each.

mod cliffs;
mod generate;
mod ground;
mod peer;
mod regions;

use std::cell::Cell;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use generate::{BUILT_IN, Mix, Rule};
use ground::Ground;
use waygrid::{Level, Query, Solver};

use crate::race::{Fallible, Peer, Race, Row};
use crate::settings::Settings;

pub const ROWS: &[Row] = &[
    Row {
        name: "mixes",
        about: "30 levels of two to four rules",
        run: |settings| scattered(settings, "mixes", 30, |random| some_rules(random, 2)),
    },
    Row {
        name: "caves",
        about: "such mixes in caves, with tiles in regions and ends anywhere",
        run: |settings| in_regions(settings, "caves", ground::caves),
    },
    Row {
        name: "mazes",
        about: "the same in braided mazes",
        run: |settings| in_regions(settings, "mazes", ground::maze),
    },
    Row {
        name: "game-maps",
        about: "the same in rooms, corridors and open land",
        run: |settings| in_regions(settings, "game-maps", ground::game_map),
    },
    Row {
        name: "levers",
        about: "15 levels with a user's variable and one to three other rules",
        run: |settings| {
            scattered(settings, "levers", 15, |random| [some_rules(random, 1), vec![Rule::Levers]].concat())
        },
    },
    Row {
        name: "terrain",
        about: "eight-way with costs 1 to 5",
        run: |settings| scattered(settings, "terrain", 8, |_| TERRAIN.to_vec()),
    },
    Row { name: "terrain-prepared", about: "the same, prepared, between random cells", run: prepared },
    Row { name: "cliffs", about: "what one far-off rule costs the queries that never meet it", run: cliffs::race },
];

const TERRAIN: [Rule; 2] = [Rule::Eight, Rule::Weights];

fn some_rules(random: &mut Rng, least: usize) -> Vec<Rule> {
    let mut rules = BUILT_IN.to_vec();
    random.shuffle(&mut rules);
    rules.truncate(least + random.usize(..3));
    rules.sort();
    rules
}

fn scattered(settings: &Settings, row: &str, count: usize, rules: fn(&mut Rng) -> Vec<Rule>) -> Fallible {
    mixes(settings, row, count, |random| {
        let rules = rules(random);
        Some(Mix::draw(random, settings.side as usize, rules)).filter(has_route)
    })
}

fn in_regions(settings: &Settings, row: &str, ground: Ground) -> Fallible {
    mixes(settings, row, 30, |random| {
        // The rules outlast a failed draw, or those that often bar the way would be rare.
        let rules = some_rules(random, 2);
        (0..100).find_map(|_| {
            let rows = ground(random, settings.side as usize);
            regions::draw(random, rows, &rules).filter(has_route)
        })
    })
}

fn has_route(mix: &Mix) -> bool {
    peer::Peer::of(mix).astar().is_some()
}

/// Writes the level file, and the bare map for other programs.
fn keep(folder: &Path, nth: usize, mix: &Mix, level: &Level) -> Fallible {
    let path = folder.join(format!("{nth:02}-{}", mix.name().replace(", ", "-")));
    fs::create_dir_all(folder)?;
    fs::write(path.with_extension("toml"), level.to_toml())?;
    Ok(fs::write(path.with_extension("txt"), mix.map() + "\n")?)
}

/// The query is making a solver and solving the level once.
fn mixes(settings: &Settings, row: &str, count: usize, draw: impl Fn(&mut Rng) -> Option<Mix>) -> Fallible {
    let (mut race, mut random) = (Race::start(settings), Rng::with_seed(settings.seed));
    for (nth, mix) in std::iter::repeat_with(|| draw(&mut random)).flatten().take(count).enumerate() {
        let (level, by_hand) = (mix.level().build()?, peer::Peer::of(&mix));
        if let Some(folder) = &settings.keep {
            keep(&folder.join(row), nth, &mix, &level)?;
        }
        let peers: [Peer; 2] = [&|_| by_hand.astar(), &|_| by_hand.bfs()];
        // The solver is kept, so that freeing it is not timed.
        let ask = |(level, kept): &(Cell<Option<_>>, Cell<Option<Solver>>), _| {
            let solver = Solver::new(level.take()?);
            let cost = solver.solve(&Query::default()).expect("it is within the limits").cost();
            kept.set(Some(solver));
            cost.map(f64::from)
        };
        let set_up = || (Cell::new(Some(level.clone())), Cell::new(None));
        race.heat(&mix.name(), 1, set_up, ask, &peers[..=usize::from(by_hand.is_uniform())])?;
    }
    race.finish();
    Ok(())
}

fn prepared(settings: &Settings) -> Fallible {
    let (mut race, mut random) = (Race::start(settings), Rng::with_seed(settings.seed));
    for nth in 1..=6 {
        let mix = Mix::draw(&mut random, settings.side as usize, TERRAIN.to_vec());
        let level = mix.level().build()?;
        let open = Vec::from_iter(level.cells().filter(|(_, tile)| !tile.is_wall()).map(|(cell, _)| cell));
        let pairs = std::iter::repeat_with(|| [(); 2].map(|()| open[random.usize(..open.len())]));
        let solver = Solver::new(level.clone());
        let is_joined =
            |&[start, goal]: &[_; 2]| solver.cost(&Query::between(start, goal)).is_ok_and(|it| it.is_some());
        let pairs = Vec::from_iter(pairs.filter(is_joined).take(settings.queries()));
        let queries = Vec::from_iter(pairs.iter().map(|&[start, goal]| Query::between(start, goal)));
        let by_hand = Cell::new(Some(peer::Peer::of(&mix)));
        let peer = |query: usize| {
            let peer = by_hand.take()?.between(pairs[query][0], pairs[query][1]);
            (peer.astar(), by_hand.set(Some(peer))).0
        };
        let set_up = || {
            let mut solver = Solver::new(level.clone());
            solver.prepare();
            solver
        };
        let ask = |solver: &Solver, query: usize| solver.solve(&queries[query]).ok()?.cost().map(f64::from);
        race.heat(&format!("map {nth}"), queries.len(), set_up, ask, &[&peer])?;
    }
    race.finish();
    Ok(())
}
