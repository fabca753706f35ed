//! The search. It works on batches in three passes: drop what is settled, list the steps, and sort them into buckets.

use super::board::Board;
use super::entry::{Entry, Mask, NO_WAY};
use super::machine::{Machine, Setting};
use super::passes::{drop_settled, list_steps};
use crate::compile::{Dangers, Finish, Stepper};
use crate::error::Result;
use crate::search::bound::goal_box;
use crate::search::general::check_size;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::layout::heading;
use crate::search::list::List;
use crate::search::meter::Meter;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    machine: Option<(Setting, Option<Machine>)>,
    /// For each cell, the modes settled there. All zero between searches.
    settled: (Vec<u8>, Vec<u16>, Vec<u64>),
    queue: Queue,
}

#[derive(Debug, Default)]
struct Queue {
    buckets: Vec<Vec<Entry>>,
    batch: Vec<Entry>,
    steps: List<Entry>,
    /// Every settled entry in order, for as long as the route or the clean-up may want it.
    log: Vec<Entry>,
    is_logging: bool,
}

impl Memory {
    pub fn edited(&mut self) {
        self.machine = None;
    }
}

pub(crate) fn solve(
    job: &Job,
    board: &Board,
    memory: &mut Memory,
    tracer: &mut Tracer,
    meter: &mut Meter,
) -> Result<Answer> {
    let Memory { machine, settled, queue } = memory;
    let finish = Finish::new(job.map, &job.task);
    machine.take_if(|(setting, _)| !setting.fits(job));
    let (_, machine) =
        machine.get_or_insert_with(|| (Setting::of(job), Machine::build(job, &finish, &mut tracer.stepper)));
    let Some(machine) = machine else { return Ok(Answer::Declined) };
    let mut search = Search { job, board, machine, finish, queue, tracer, meter };
    let found = match machine.outdoes.len() {
        0..=8 => search.run_and_clean(&mut settled.0),
        9..=16 => search.run_and_clean(&mut settled.1),
        _ => search.run_and_clean(&mut settled.2),
    };
    let Some((mut entry, cost)) = found? else { return Ok(Answer::Unreachable) };
    tracer.answer(job, cost as f64, |legs| {
        // Each entry on the route was settled before the one after it, so one pass backwards finds them all.
        let mut earlier = queue.log.iter().rev();
        while entry.way() != NO_WAY {
            legs.push(Leg { wait: 0, heading: heading(entry.way()) });
            let from =
                (entry.cell().wrapping_sub(board.layout.offsets()[usize::from(entry.way())]), entry.earlier_mode());
            let Some(&found) = earlier.find(|entry| (entry.cell(), entry.mode()) == from) else { break };
            entry = found;
        }
        board.layout.cell(entry.cell())
    })
}

struct Search<'a, 'm> {
    job: &'a Job<'a>,
    board: &'a Board,
    machine: &'a Machine,
    finish: Finish<'a>,
    queue: &'a mut Queue,
    tracer: &'a mut Tracer,
    meter: &'a mut Meter<'m>,
}

impl Search<'_, '_> {
    fn run_and_clean<M: Mask>(&mut self, settled: &mut Vec<M>) -> Result<Option<(Entry, u64)>> {
        if settled.is_empty() {
            *settled = vec![M::default(); self.board.tiles.len()];
        }
        // The ring of buckets cannot hold starts whose bounds are far apart.
        let is_guided =
            self.machine.least_price > 0 && self.job.task.starts.len() == 1 && !self.job.task.targets.is_empty();
        let found = if is_guided { self.run::<M, true>(settled) } else { self.run::<M, false>(settled) };
        let Queue { buckets, batch, log, is_logging, .. } = self.queue;
        if *is_logging && log.len() < settled.len() / 4 {
            log.iter().chain(buckets.iter().flatten()).for_each(|entry| settled[entry.cell() as usize] = M::default());
        } else {
            *settled = Vec::new();
        }
        buckets.iter_mut().for_each(Vec::clear);
        batch.clear();
        found
    }

    /// The entry that ends the route, and its cost.
    fn run<M: Mask, const GUIDED: bool>(&mut self, settled: &mut [M]) -> Result<Option<(Entry, u64)>> {
        let (job, machine, layout) = (self.job, self.machine, self.board.layout);
        let (low, high) = goal_box(job);
        let (first_goal, goal_span) = (layout.index(low), layout.index(high) - layout.index(low));
        let wrap = usize::from(machine.most_price + machine.least_price + 1).next_power_of_two() - 1;
        let queue = &mut *self.queue;
        queue.buckets.resize(wrap + 1, Vec::new());
        queue.log.clear();
        queue.is_logging = true;
        let start = job.task.starts[0];
        let nearest = crate::level::Cell::new(start.x.clamp(low.x, high.x), start.y.clamp(low.y, high.y));
        // An entry's key is its cost plus the least price of a step times its distance from the goal's box.
        let mut key = if GUIDED { start.distance(nearest) * u64::from(machine.least_price) } else { 0 };
        let starts = job.task.starts.iter().zip(&machine.start_modes);
        let starts =
            starts.filter_map(|(&start, &mode)| Some(Entry::new(layout.index(start), mode?, 0, NO_WAY, false, 0)));
        queue.buckets[key as usize & wrap].extend(starts);
        let mut waiting = queue.buckets[key as usize & wrap].len();
        let (mut states, mut next_size_check) = (0, job.map.grid().area());
        while waiting > 0 {
            let queue = &mut *self.queue;
            let bucket = &mut queue.buckets[key as usize & wrap];
            if bucket.is_empty() {
                key += 1;
                continue;
            }
            // Taking only the newest few dives for the goal among ties. Taking all keeps free moves from wandering.
            queue.batch.clear();
            if GUIDED {
                queue.batch.extend(bucket.drain(bucket.len().saturating_sub(48)..));
            } else {
                std::mem::swap(&mut queue.batch, bucket);
            }
            waiting -= queue.batch.len();
            drop_settled(&mut queue.batch, machine, settled);
            queue.is_logging &= job.wants_route || queue.log.len() < settled.len() / 64;
            if queue.is_logging {
                queue.log.extend_from_slice(&queue.batch);
            }
            let ends_route = |entry: &&Entry| {
                (entry.cell().wrapping_sub(first_goal) <= goal_span) & (machine.finishing >> entry.mode() & 1 == 1)
                    && self.finish.is_near(layout.cell(entry.cell()))
            };
            if let Some(&entry) = queue.batch.iter().find(ends_route) {
                return Ok(Some((entry, key)));
            }
            self.meter.expand(queue.batch.len() as u64)?;
            states += queue.batch.len();
            if states > next_size_check {
                next_size_check = states + states / 64;
                let no_dangers = Dangers::default();
                let stepper = Stepper::new(job.map, &no_dangers, &job.task, &mut self.tracer.stepper);
                check_size(job, &stepper, states, (queue.log.len() + waiting) * size_of::<Entry>())?;
            }
            list_steps::<M, GUIDED>(&queue.batch, &mut queue.steps, machine, self.board, settled, (low, high));
            waiting += queue.steps.len;
            for &step in queue.steps.items() {
                queue.buckets[(key as usize + step.delay()) & wrap].push(step);
            }
        }
        Ok(None)
    }
}
