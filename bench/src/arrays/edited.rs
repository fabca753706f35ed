//! What the number of distinct costs, and an edit of one, does to the queries of a kept solver.

use fastrand::Rng;
use waygrid::{Cell, Tile};

use super::{generate, peer, route_cost, solver};
use crate::race::{Answer, Fallible, agree, duration, median, multiple, timed};
use crate::settings::Settings;

const SIDE: u32 = 256;

pub fn run(settings: &Settings) -> Fallible {
    println!("| costs | work, four-way | median time | against the line above |\n| --- | --- | ---: | ---: |");
    let (fewer, more) = (whole_costs(settings, 200)?, whole_costs(settings, 240)?);
    println!("| 1 to 200 | a query between random cells | {} | |", duration(fewer));
    println!("| 1 to 240 | the same | {} | {} |", duration(more), multiple(more / fewer));
    let (alone, edited) = (short_queries(settings, false)?, short_queries(settings, true)?);
    println!("| floats | a query of ten steps | {} | |", duration(alone));
    println!("| floats | an edit beside its way, and the same | {} | {} |", duration(edited), multiple(edited / alone));
    Ok(())
}

fn whole_costs(settings: &Settings, most: u8) -> Fallible<f64> {
    let costs = generate::whole(&mut Rng::with_seed(settings.seed), SIDE, most);
    let (solver, mut random, mut times) =
        (solver(&costs, SIDE, false, false), Rng::with_seed(settings.seed), Vec::new());
    for _ in 0..settings.queries() {
        let pair = [(); 2].map(|()| Cell::new(random.u32(..SIDE), random.u32(..SIDE)));
        check(settings, &costs, pair, timed(&mut times, || route_cost(&solver, pair)))?;
    }
    Ok(median(times))
}

fn short_queries(settings: &Settings, edits: bool) -> Fallible<f64> {
    let (mut random, mut times, mut answers) = (Rng::with_seed(settings.seed), Vec::new(), Vec::new());
    let mut costs = generate::floats(&mut random, SIDE);
    let mut solver = solver(&costs, SIDE, false, false);
    for _ in 0..settings.queries() {
        let (x, y, cost) = (random.u32(..SIDE - 5), random.u32(..SIDE - 5), 1.0 + 9.0 * random.f32());
        let (pair, edit) = ([Cell::new(x, y), Cell::new(x + 5, y + 5)], edits.then_some(Cell::new(x + 2, y + 2)));
        let answer = timed(&mut times, || {
            let edited = edit.map_or(Ok(()), |cell| solver.set_tile(cell, Tile::floor().with_cost(cost.into())));
            edited.map(|()| route_cost(&solver, pair))
        });
        answers.push((edit, cost, pair, answer?));
    }
    // The peer runs afterwards, as its arrays would empty the caches between queries this short.
    for (edit, cost, pair, answer) in answers {
        edit.into_iter().for_each(|cell| costs[(cell.y * SIDE + cell.x) as usize] = cost);
        check(settings, &costs, pair, answer)?;
    }
    Ok(median(times))
}

fn check(settings: &Settings, costs: &[f32], pair: [Cell; 2], ours: Answer) -> Fallible {
    let theirs = if settings.solo { ours } else { peer::astar(costs, SIDE, peer::least(costs), false, pair) };
    let [start, goal] = pair;
    if agree(ours, theirs) {
        Ok(())
    } else {
        Err(format!("{start} to {goal}: waygrid says {ours:?}, the peer {theirs:?}").into())
    }
}
