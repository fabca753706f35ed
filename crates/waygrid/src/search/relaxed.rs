//! The level with its rules relaxed until only the cell matters, solved backwards.

use super::flood::spread::Spread;
use super::job::Job;
use super::meter::Meter;
use super::radix::RadixQueue;
use crate::compile::{Compiled, Finish, Hop};
use crate::level::Cell;
use crate::query::{Query, Task};

/// Whether every step of the relaxed level can be taken back at the same price, so that a flood from the goal solves it.
pub(crate) fn is_symmetric(map: &Compiled) -> bool {
    Spread::suits(map) && map.facts.uniform_cost() && map.rules.abilities.iter().all(|ability| ability.cost == 0.0)
}

/// Fills `costs` with each cell's true cost to the goal for a walker that has every key and ability, turns for free,
/// meets no danger, and may take any hop of the cell it is on or none. Infinity proves that there is no way.
pub(crate) fn relaxed_costs(job: &Job, finish: &Finish, costs: &mut Vec<f64>, queue: &mut RadixQueue) {
    let (map, grid) = (job.map, job.map.grid());
    let doomed = |index: usize| {
        job.task.safe && map.dangers().is_ok_and(|dangers| dangers.doom(index as u32) != crate::compile::NEVER)
    };
    let (low, high) = job.goal_box();
    let ends = (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y))).filter(|&cell| {
        finish.is_near(cell) && !grid.tile(cell).is_wall() && !grid.tile(cell).is_deadly() && !doomed(grid.index(cell))
    });
    let ends = Vec::from_iter(ends);
    costs.clear();
    if is_symmetric(map) {
        let backwards = Job { task: Task { starts: &ends, ..job.task }, ..*job };
        if let Ok(spread) = Spread::of(&backwards, &mut Meter::new(&Query::default())) {
            for y in 0..grid.height() {
                costs.extend((0..grid.width()).map(|x| spread.cost(Cell::new(x, y)).map_or(f64::INFINITY, f64::from)));
            }
            return;
        }
    }
    costs.resize(grid.area(), f64::INFINITY);
    queue.reset(false);
    for index in ends.into_iter().map(|cell| grid.index(cell)) {
        costs[index] = 0.0;
        queue.push(0.0, index as u32);
    }
    let hops = hops_by_landing(map);
    while let Some((cost, index)) = queue.pop() {
        if cost > costs[index as usize] {
            continue;
        }
        let (cell, tile) = (grid.cell(index as usize), grid.ids().get(index as usize));
        let mut offer = |from: usize, price: f64| {
            // An overflow must not pass for "no way".
            let total = (cost + price).min(f64::MAX);
            if total < costs[from] && !map.rules.kind(grid.ids().get(from)).deadly {
                costs[from] = total;
                queue.push(total, from as u32);
            }
        };
        for &heading in &map.rules.headings.steps {
            let step = map.rules.headings.vector(heading);
            let from = Cell::new(cell.x.wrapping_add_signed(-step.dx), cell.y.wrapping_add_signed(-step.dy));
            if grid.contains(from) && !map.rules.kind(grid.id(from)).wall && map.passage(from, heading).is_some() {
                offer(grid.index(from), map.entry_price(tile, heading));
            }
        }
        let price = if map.level.moves().timed_hops { map.rules.cost(tile) } else { 0.0 };
        let first = hops.partition_point(|&(landing, _)| landing < index);
        hops[first..]
            .iter()
            .take_while(|&&(landing, _)| landing == index)
            .for_each(|&(_, from)| offer(from as usize, price));
    }
}

/// Every hop that some walker might make, as the cells it lands on and leaves, in order.
fn hops_by_landing(map: &Compiled) -> Vec<(u32, u32)> {
    let (grid, rules) = (map.grid(), &map.rules);
    let mut headings = rules.headings.steps.clone();
    headings.extend(
        rules.kinds.iter().filter_map(|kind| if let Hop::Throw { toward, .. } = kind.hop { toward } else { None }),
    );
    headings.sort_unstable();
    headings.dedup();
    let mut hops = Vec::new();
    for from in (0..if map.facts.hops() { grid.area() } else { 0 }).map(|index| grid.cell(index)) {
        let mut add = |landing: Cell| hops.push((grid.index(landing) as u32, grid.index(from) as u32));
        match map.hop_at(from) {
            Hop::Throw { length, toward } => {
                for &heading in toward.as_ref().map_or(&headings[..], std::slice::from_ref) {
                    let landing = map.landing(from, heading, length, |_, before_door| {
                        add(before_door);
                        true
                    });
                    add(landing);
                }
            }
            hop => rules.far_end(from, hop).into_iter().for_each(add),
        }
    }
    hops.sort_unstable();
    hops
}
