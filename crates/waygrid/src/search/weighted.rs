//! Any prices, steps and hops, for a walker with no memory.
//!
//! Exact when time does not matter and the walker's cell alone decides what it can do: one label a cell is then all
//! that there is. It is A* over a flat table, which a stamp on each label saves from being cleared.

use super::bound::Bound;
use super::job::{Answer, Job, Leg, Tracer};
use super::landmarks::Landmarks;
use super::meter::Meter;
use super::radix::RadixQueue;
use crate::compile::{Dangers, Finish, Heading, NO_HEADING, State, Stepper, plus};
use crate::error::Result;

pub(crate) fn is_exact(job: &Job) -> bool {
    job.is_timeless() && job.is_memoryless()
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// For each cell: its cost's bits; and its parent, the step from there, and its stamp. Integers, so that the
    /// table comes zeroed from the system and only the pages that a search touches are ever real.
    labels: Vec<[u64; 2]>,
    /// A label stamped with this is open, one stamped one higher is settled, and any other is stale.
    stamp: u64,
    queue: RadixQueue,
}

const STAMP_SHIFT: u32 = 40;

pub(crate) fn solve(
    job: &Job,
    landmarks: Option<&Landmarks>,
    memory: &mut Memory,
    tracer: &mut Tracer,
    meter: &mut Meter,
) -> Result<Answer> {
    let (map, grid) = (job.map, job.map.grid());
    let Memory { labels, stamp, queue } = memory;
    *stamp += 2;
    if labels.is_empty() || *stamp >> (64 - STAMP_SHIFT) != 0 {
        (*labels, *stamp) = (vec![[0; 2]; grid.area()], 2);
    }
    let (open, settled) = (*stamp, *stamp + 1);
    let (bound, finish, no_dangers) = (Bound::new(job, landmarks), Finish::new(map, &job.task), Dangers::default());
    let mut stepper = Stepper::new(map, &no_dangers, &job.task, &mut tracer.stepper);
    let link = |parent: u32, step: Heading| u64::from(parent) | u64::from(step) << 32 | open << STAMP_SHIFT;
    queue.reset(map.least_price() == 0.0);
    let mut walker = None;
    for &start in job.task.starts {
        if let Some(state) = stepper.start(start, 0) {
            labels[state.cell as usize] = [0f64.to_bits(), link(0, NO_HEADING)];
            queue.push(bound.at(start, state.cell), state.cell);
            walker = Some(state);
        }
    }
    let Some(walker) = walker else { return Ok(Answer::Unreachable) };
    let (mut end, cost) = loop {
        let Some((_, index)) = queue.pop() else { return Ok(Answer::Unreachable) };
        let label = &mut labels[index as usize];
        if label[1] >> STAMP_SHIFT == settled {
            continue;
        }
        label[1] += 1 << STAMP_SHIFT;
        let (at, cost) = (grid.cell(index as usize), f64::from_bits(label[0]));
        if finish.is_near(at) {
            break (index, cost);
        }
        meter.expand(1)?;
        for &heading in &map.rules.headings.steps {
            let step = if map.facts.hops() {
                stepper.step(at, State { cell: index, ..walker }, heading).map(|action| (action.rest, action.price))
            } else {
                let open_to =
                    map.passage(at, heading).filter(|&(_, tile)| !map.facts.pits || !map.rules.kind(tile).deadly);
                open_to.map(|(to, tile)| (to, map.entry_price(tile, heading)))
            };
            let Some((to, price)) = step else { continue };
            let (next, total) = (grid.index(to), plus(cost, price));
            let [known, stamp] = [labels[next][0], labels[next][1] >> STAMP_SHIFT];
            if stamp < open || stamp == open && total.to_bits() < known {
                let bound = bound.at(to, next as u32);
                if bound < f64::INFINITY {
                    labels[next] = [total.to_bits(), link(index, heading)];
                    queue.push(total + bound, next as u32);
                }
            }
        }
    };
    tracer.answer(job, cost, |legs| {
        loop {
            let link = labels[end as usize][1];
            match (link >> 32) as Heading {
                NO_HEADING => return grid.cell(end as usize),
                heading => legs.push(Leg { wait: 0, heading }),
            }
            end = link as u32;
        }
    })
}
