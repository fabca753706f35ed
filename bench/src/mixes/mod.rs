//! Levels that mix rules at random, against A* on flat arrays written for each.

mod cliffs;
mod generate;
mod peer;

use std::cell::Cell;

use fastrand::Rng;
use generate::{BUILT_IN, Mix, Rule};
use waygrid::{Query, Solver};

use crate::race::{Fallible, Peer, Race, Row};
use crate::settings::Settings;

pub const ROWS: &[Row] = &[
    Row {
        name: "mixes",
        about: "30 levels of two to four rules",
        run: |settings| mixes(settings, 30, |random| some_rules(random, 2)),
    },
    Row {
        name: "levers",
        about: "15 levels with a user's variable and one to three other rules",
        run: |settings| mixes(settings, 15, |random| [some_rules(random, 1), vec![Rule::Levers]].concat()),
    },
    Row {
        name: "terrain",
        about: "eight-way with costs 1 to 5",
        run: |settings| mixes(settings, 8, |_| TERRAIN.to_vec()),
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

/// The query is making a solver and solving the level once.
fn mixes(settings: &Settings, count: usize, rules: fn(&mut Rng) -> Vec<Rule>) -> Fallible {
    let (mut race, mut random, mut made) = (Race::start(settings), Rng::with_seed(settings.seed), 0);
    while made < count {
        let rules = rules(&mut random);
        let mix = Mix::draw(&mut random, settings.side as usize, rules);
        let level = mix.level().build()?;
        if level.solve()?.is_none() {
            continue;
        }
        made += 1;
        let by_hand = peer::Peer::of(&mix, level.starts()[0], level.goal().at[0]);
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
        let by_hand = Cell::new(Some(peer::Peer::of(&mix, open[0], open[0])));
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
