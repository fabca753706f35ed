//! Mending the costs to some sources after edits, by Ramalingam and Reps's method.
//!
//! A cell keeps its label if some move still leads on at that cost, so the work is in proportion to the costs that change.

use super::CostMap;
use super::dijkstra::Dijkstra;
use crate::error::Result;
use crate::level::Cell;
use crate::model::{StepperMemory, WAIT};
use crate::search::board::Board;
use crate::search::job::Job;
use crate::search::meter::Meter;
use crate::search::radix::RadixQueue;
use crate::search::workspace::Tables;

impl CostMap {
    /// A repair must not fail halfway, so labels for the whole map have to fit the memory limit.
    pub fn can_repair(job: &Job, tables: &Tables) -> bool {
        let fits = |board: &Board| 9 * (board.layout.len as u64 + 64) <= job.model.level.limits().memory;
        Self::supports(job, tables) && tables.board(job.model).is_some_and(fits)
    }

    /// For a map that was made backwards. The job is on the edited level, which has the same links.
    pub fn repair(
        &mut self,
        job: &Job,
        tables: &Tables,
        edited: impl Iterator<Item = Cell>,
        is_source: impl Fn(Cell) -> bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let (board, mut memory) = (tables.board(job.model).expect("`supports` has seen it"), StepperMemory::default());
        let mut search = Dijkstra::new(job, board, self, &mut memory)?;
        // The cells whose moves may have changed. Those that cut an edited corner are among its neighbours.
        let mut open = Vec::new();
        for cell in edited.flat_map(|cell| job.model.topology.covering(cell)) {
            let position = board.layout.position(cell);
            open.push(position);
            search.for_each_predecessor(position, |_, from, _| open.push(from));
            if search.can_stand(position) && is_source(cell) {
                search.offer(position, 0.0, WAIT);
            }
        }
        search.drop_stale_labels(&mut open, meter)?;
        for position in open {
            if search.can_stand(position) {
                search.for_each_successor(position, |search, to, choice, price| {
                    search.offer(position, search.map.labels.cost(to) + price, choice);
                });
            }
        }
        search.run::<true>(meter)
    }
}

impl Dijkstra<'_> {
    /// Drops each label that is now too low, cheapest first from the suspects, and adds its position to them.
    fn drop_stale_labels(&mut self, suspects: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        let mut queue = RadixQueue::default();
        queue.reset(true);
        suspects.iter().for_each(|&position| queue.push(self.map.labels.cost(position), position));
        while let Some((_, position)) = queue.pop() {
            if self.map.labels.cost(position) == f64::INFINITY {
                continue;
            }
            meter.expand(1)?;
            if self.can_stand(position) && self.keeps_cost(position) {
                continue;
            }
            self.map.labels.set(position, f64::INFINITY, WAIT);
            suspects.push(position);
            self.for_each_predecessor(position, |this, from, choice| {
                if this.map.labels.choice(from) == Some(choice) {
                    queue.push(this.map.labels.cost(from), from);
                }
            });
        }
        Ok(())
    }

    /// Whether a cell is a source, or has a move that makes its cost good, which then becomes its choice.
    fn keeps_cost(&mut self, position: u32) -> bool {
        let (cost, old) = (self.map.labels.cost(position), self.map.labels.choice(position));
        let mut found = old.filter(|&choice| choice == WAIT);
        self.for_each_successor(position, |this, to, choice, price| {
            let onward = this.map.labels.cost(to);
            // A new choice must lead to a cheaper cell, or free moves could make a loop.
            if (onward + price) * this.margin <= cost && (Some(choice) == old || onward < cost && found.is_none()) {
                found = Some(choice);
            }
        });
        found.inspect(|&choice| self.map.labels.set(position, cost, choice)).is_some()
    }
}
