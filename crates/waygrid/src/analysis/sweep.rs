//! Dijkstra's algorithm over a whole map, forwards or backwards, with one label a cell.
//!
//! Exact when neither time nor the walker's state matters and nothing throws the walker.

use super::errand::{capped_sum, in_range};
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::model::{Heading, Model, NO_HEADING};
use crate::search::{Job, Meter, RadixQueue};

pub(super) struct Sweep {
    /// Infinity where there is no way.
    costs: Vec<f64>,
    /// The step between each cell and its neighbour on the way to a source.
    steps: Vec<Heading>,
}

impl Sweep {
    pub fn is_exact(job: &Job) -> bool {
        use crate::model::{Feature::*, Features};
        job.features
            .is_within(Features::INERT.with(&[Walls, Pits, Costs, Fractions, OneWay, Heights, Diagonals, Leaps]))
    }

    /// The costs from the sources, or with `BACKWARDS` to them.
    pub fn run<const BACKWARDS: bool>(
        job: &Job,
        sources: impl Iterator<Item = Cell>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (model, grid) = (job.model, job.model.grid());
        let (bytes, most) = (grid.area() as u64 * 9, model.level.limits().memory);
        if bytes > most {
            let message = format!("a field of this map takes {bytes} bytes, past the memory limit of {most}");
            return Err(Error::limit(Limit::Memory, message));
        }
        let is_open = |cell: Cell| {
            let kind = model.kind_at(cell);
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
            for &heading in &model.topology.steps {
                let there = shifted(model, here, heading, if BACKWARDS { -1 } else { 1 });
                if !grid.contains(there) || costs[grid.index(there)] <= cost || !is_open(there) {
                    continue;
                }
                let (from, to) = if BACKWARDS { (there, here) } else { (here, there) };
                let (total, index) =
                    (capped_sum(cost, model.terrain(to).cost * model.factor(heading)), grid.index(there));
                if total < costs[index] && model.passage(from, heading, &model.first_board()).is_some() {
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
    pub fn trace<const BACKWARDS: bool>(&self, model: &Model, mut cell: Cell) -> impl Iterator<Item = (Heading, Cell)> {
        std::iter::from_fn(move || {
            let heading = Some(self.steps[model.grid().index(cell)]).filter(|&heading| heading != NO_HEADING)?;
            cell = shifted(model, cell, heading, if BACKWARDS { 1 } else { -1 });
            Some((heading, cell))
        })
    }
}

#[inline]
fn shifted(model: &Model, cell: Cell, heading: Heading, sign: i32) -> Cell {
    let step = model.topology.vector(heading);
    Cell::new(cell.x.wrapping_add_signed(sign * step.dx), cell.y.wrapping_add_signed(sign * step.dy))
}
