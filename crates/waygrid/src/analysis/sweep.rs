//! Dijkstra's algorithm over a whole map, forwards or backwards, with one label a cell.
//!
//! Exact when neither time nor the walker's state matters and nothing throws the walker.

use super::errand::{capped_sum, in_range};
use crate::compile::{Compiled, Heading, NO_HEADING};
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::search::{Job, Meter, RadixQueue};

pub(super) struct Sweep {
    /// Infinity where there is no way.
    costs: Vec<f64>,
    /// The step between each cell and its neighbour on the way to a source.
    steps: Vec<Heading>,
}

impl Sweep {
    pub fn is_exact(job: &Job) -> bool {
        job.is_timeless() && job.is_memoryless() && !job.map.facts.hops()
    }

    /// The costs from the sources, or with `BACKWARDS` to them.
    pub fn run<const BACKWARDS: bool>(
        job: &Job,
        sources: impl Iterator<Item = Cell>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (map, grid) = (job.map, job.map.grid());
        let (bytes, most) = (grid.area() as u64 * 9, map.level.limits().memory);
        if bytes > most {
            let message = format!("a field of this map takes {bytes} bytes, past the memory limit of {most}");
            return Err(Error::limit(Limit::Memory, message));
        }
        let is_open = |cell: Cell| {
            let kind = map.rules.kind(grid.id(cell));
            !kind.wall && !kind.deadly
        };
        let (mut costs, mut steps) = (vec![f64::INFINITY; grid.area()], vec![NO_HEADING; grid.area()]);
        let mut queue = RadixQueue::default();
        queue.reset(true);
        for index in sources.filter(|&cell| is_open(cell)).map(|cell| grid.index(cell)) {
            costs[index] = 0.0;
            queue.push(0.0, index as u32);
        }
        let mut dearest = 0.0;
        while let Some((cost, index)) = queue.pop() {
            if cost > costs[index as usize] {
                continue;
            }
            meter.expand(1)?;
            dearest = cost;
            let here = grid.cell(index as usize);
            for &heading in &map.rules.headings.steps {
                let there = shifted(map, here, heading, if BACKWARDS { -1 } else { 1 });
                if !grid.contains(there) || costs[grid.index(there)] <= cost || !is_open(there) {
                    continue;
                }
                let (from, to) = if BACKWARDS { (there, here) } else { (here, there) };
                let (total, index) = (capped_sum(cost, map.entry_price(grid.id(to), heading)), grid.index(there));
                if total < costs[index] && map.passage(from, heading).is_some() {
                    (costs[index], steps[index]) = (total, heading);
                    queue.push(total, index as u32);
                }
            }
        }
        in_range(job, dearest)?;
        Ok(Self { costs, steps })
    }

    pub fn cost(&self, index: usize) -> Option<f64> {
        Some(self.costs[index]).filter(|cost| cost.is_finite())
    }

    /// The steps between a cell and its source, nearest first, each with the cell on the source's side of it.
    pub fn trace<const BACKWARDS: bool>(
        &self,
        map: &Compiled,
        mut cell: Cell,
    ) -> impl Iterator<Item = (Heading, Cell)> {
        std::iter::from_fn(move || {
            let heading = Some(self.steps[map.grid().index(cell)]).filter(|&heading| heading != NO_HEADING)?;
            cell = shifted(map, cell, heading, if BACKWARDS { 1 } else { -1 });
            Some((heading, cell))
        })
    }
}

#[inline]
fn shifted(map: &Compiled, cell: Cell, heading: Heading, sign: i32) -> Cell {
    let step = map.rules.headings.vector(heading);
    Cell::new(cell.x.wrapping_add_signed(sign * step.dx), cell.y.wrapping_add_signed(sign * step.dy))
}
