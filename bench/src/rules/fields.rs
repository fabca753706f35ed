//! The cost of every cell, against `dijkstra_all`: the crate's one call that gives them.

use fastrand::Rng;
use pathfinding::prelude::dijkstra_all;
use waygrid::{Level, Query, Solver};

use crate::race::{Fallible, duration, median, multiple, timed};
use crate::settings::Settings;

const SIDE: u32 = 2048;
const ROW: u32 = 2 * SIDE;

fn index(x: u32, y: u32) -> u32 {
    (y + 1) * ROW + x + 1
}

pub fn race(settings: &Settings, most_cost: u8) -> Fallible {
    let (mut random, centre) = (Rng::with_seed(1), SIDE / 2);
    let cells = || (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    // Zero is a wall.
    let mut costs = vec![0u8; (ROW * (SIDE + 2)) as usize];
    for (x, y) in cells() {
        let is_open = x.abs_diff(centre).max(y.abs_diff(centre)) < 3 || random.u32(..5) > 0;
        costs[index(x, y) as usize] = u8::from(is_open) * random.u8(1..=most_cost);
    }
    let cost_of = |cell: u32| u32::from(costs[cell as usize]);
    let tile_costs =
        cells().map(|(x, y)| Some(cost_of(index(x, y))).filter(|&cost| cost > 0).map_or(f64::INFINITY, f64::from));
    let level = Level::from_costs(SIDE, tile_costs).start((centre, centre)).build()?;
    let next = |&cell: &u32| {
        [cell - ROW, cell - 1, cell + 1, cell + ROW].map(|to| (to, cost_of(to))).into_iter().filter(|step| step.1 > 0)
    };
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..settings.rounds() {
        let level = level.clone();
        let field = timed(&mut ours, || Solver::new(level).field(&Query::default()))?;
        let expected = timed(&mut theirs, || dijkstra_all(&index(centre, centre), next));
        let expected = |(x, y)| {
            expected.get(&index(x, y)).map(|&(_, cost)| f64::from(cost)).or((x == centre && y == centre).then_some(0.0))
        };
        if let Some(cell) = cells().find(|&cell| field.cost(cell).map(f64::from) != expected(cell)) {
            return Err(
                format!("at {cell:?} waygrid says {:?}, the peer {:?}", field.cost(cell), expected(cell)).into()
            );
        }
    }
    let (ours, theirs) = (median(ours), median(theirs));
    println!("| peer | waygrid | speed-up |\n| ---: | ---: | ---: |");
    println!("| {} | {} | **{}** |", duration(theirs), duration(ours), multiple(theirs / ours));
    Ok(())
}
