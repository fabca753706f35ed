//! The cost of reaching every cell, for small whole tile costs.
//!
//! Exact when the walker has no memory, time does not matter and nothing throws it. A step's price then depends only
//! on the cell entered, so the first neighbour to settle gives a cell its final cost, and no label is ever corrected.

use super::canvas::{BLOCKED, Canvas, START, UNREACHED};
use crate::compile::Compiled;
use crate::error::Result;
use crate::level::{Cell, Steps};
use crate::prefetch::prefetch;
use crate::route::Route;
use crate::search::job::{Job, Tracer};
use crate::search::list::List;
use crate::search::meter::Meter;

const MOST_COST: u8 = u8::MAX - UNREACHED;

#[derive(Debug)]
pub(crate) struct Spread {
    /// Row by row; [`Spread::UNREACHED`] where there is no route.
    pub costs: Vec<u32>,
    canvas: Canvas<u8>,
}

impl Spread {
    pub const UNREACHED: u32 = u32::MAX;

    /// Whether it is right for a job, whose goal must ask for no keys and have no deadline.
    pub fn is_exact(job: &Job) -> bool {
        job.is_memoryless() && job.is_timeless() && Self::suits(job.map)
    }

    /// Whether it can read a level's walls, pits and tile costs, and they are all that decide where a step leads.
    pub fn suits(map: &Compiled) -> bool {
        let facts = &map.facts;
        map.level.moves().steps == Steps::Four
            && !(facts.hops() || facts.one_way || facts.fractions)
            && facts.most_cost <= f64::from(MOST_COST)
            && facts.most_cost * (map.grid().area() as f64) < f64::from(u32::MAX)
    }

    /// Spreads from the job's starts over the whole map.
    pub fn of(job: &Job, meter: &mut Meter) -> Result<Self> {
        let (map, grid) = (job.map, job.map.grid());
        let mark_of = |tile: u32| {
            let kind = map.rules.kind(tile);
            if kind.wall || kind.deadly { BLOCKED } else { UNREACHED.saturating_add(map.rules.cost(tile) as u8) }
        };
        let tile_marks: Vec<u8> = (0..grid.palette().len() as u32).map(mark_of).collect();
        let mut canvas = Canvas::default();
        canvas.refresh(grid, |first, marks| grid.ids().map_into(first, marks, |tile| tile_marks[tile as usize]));
        canvas.smudge_all();
        let layout = canvas.layout;
        let mut costs = vec![Self::UNREACHED; grid.area()];
        let mut buckets = vec![Vec::new(); (map.facts.most_cost as usize + 1).next_power_of_two()];
        let wrap = buckets.len() - 1;
        for index in job.task.starts.iter().map(|&start| layout.index(start)) {
            if canvas.marks[index as usize] >= UNREACHED {
                canvas.marks[index as usize] = START;
                buckets[0].push(index);
            }
        }
        let (mut frontier, mut reached) = (Vec::new(), List::default());
        let (mut cost, mut waiting) = (0, buckets[0].len());
        while waiting > 0 {
            frontier.clear();
            std::mem::swap(&mut frontier, &mut buckets[cost & wrap]);
            if frontier.is_empty() {
                cost += 1;
                continue;
            }
            meter.expand(frontier.len() as u64)?;
            for (place, &index) in frontier.iter().enumerate() {
                if let Some(&soon) = frontier.get(place + 24) {
                    prefetch(&costs, layout.plain_index(soon));
                }
                costs[layout.plain_index(index)] = cost as u32;
            }
            canvas.advance(&frontier, UNREACHED - 1, 0, &mut reached);
            waiting = waiting + reached.len - frontier.len();
            if map.facts.uniform_cost() {
                buckets[(cost + map.facts.most_cost as usize) & wrap]
                    .extend(reached.items().iter().map(|&(index, _)| index));
            } else {
                for &(index, mark) in reached.items() {
                    buckets[(cost + usize::from(mark - UNREACHED)) & wrap].push(index);
                }
            }
        }
        Ok(Self { costs, canvas })
    }

    /// A cheapest route to a cell that was reached, for the job that this was made from.
    pub fn route_to(&self, job: &Job, cell: Cell) -> Result<Route> {
        let layout = self.canvas.layout;
        Tracer::default().route(job, |legs| layout.cell(self.canvas.trace(layout.index(cell), 0, legs)))
    }
}
