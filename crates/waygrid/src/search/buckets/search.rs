//! The search. It works on batches in three passes: drop what is settled, list the steps, and sort them into buckets.

use std::sync::OnceLock;

use super::board::Board;
use super::bytes::Bytes;
use super::cells::Cells;
use super::entry::{Entry, NO_WAY};
use super::machine::{Machine, Setting};
use super::masks::Masks;
use crate::compile::{Dangers, Finish, Stepper};
use crate::error::Result;
use crate::level::{Cell, Grid};
use crate::search::general::check_size;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::layout::{Layout, heading};
use crate::search::list::List;
use crate::search::meter::Meter;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    machine: Option<(Setting, Option<Machine>)>,
    bytes: Bytes,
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
    pub fn edited(&mut self, grid: &Grid, cell: Cell) {
        self.machine = None;
        self.bytes.forget_machine();
        self.bytes.edited(grid, cell);
    }
}

pub(crate) fn solve(
    job: &Job,
    board: &OnceLock<Board>,
    memory: &mut Memory,
    tracer: &mut Tracer,
    meter: &mut Meter,
) -> Result<Answer> {
    let Memory { machine, bytes, settled, queue } = memory;
    let (grid, finish) = (job.map.grid(), Finish::new(job.map, &job.task));
    if machine.take_if(|(setting, _)| !setting.fits(job)).is_some() {
        bytes.forget_machine();
    }
    let (_, machine) =
        machine.get_or_insert_with(|| (Setting::of(job), Machine::build(job, &finish, &mut tracer.stepper)));
    let Some(machine) = machine else { return Ok(Answer::Declined) };
    let layout = Layout::of(grid);
    let mut search = Search { job, layout, machine, finish, queue, tracer, meter };
    // The ring of buckets cannot hold starts whose bounds are far apart.
    let is_guided = machine.least_price > 0 && job.task.starts.len() == 1 && !job.task.targets.is_empty();
    let (board, guide) = (|| board.get_or_init(|| Board::of(grid)), is_guided.then(|| job.goal_box()));
    let found = match machine.outdoes.len() {
        _ if !is_guided && Bytes::suits(machine, grid) => search.run_and_clean(bytes.ready(machine, grid)),
        0..=8 => search.run_and_clean(&mut Masks::new(board(), &mut settled.0, guide)),
        9..=16 => search.run_and_clean(&mut Masks::new(board(), &mut settled.1, guide)),
        _ => search.run_and_clean(&mut Masks::new(board(), &mut settled.2, guide)),
    };
    let Some((mut entry, cost)) = found? else { return Ok(Answer::Unreachable) };
    tracer.answer(job, cost as f64, |legs| {
        // Each entry on the route was settled before the one after it, so one pass backwards finds them all.
        let mut earlier = queue.log.iter().rev();
        while entry.way() != NO_WAY {
            legs.push(Leg { wait: 0, heading: heading(entry.way()) });
            let from = (entry.cell().wrapping_sub(layout.offsets()[usize::from(entry.way())]), entry.earlier_mode());
            let Some(&found) = earlier.find(|entry| (entry.cell(), entry.mode()) == from) else { break };
            entry = found;
        }
        layout.cell(entry.cell())
    })
}

struct Search<'a, 'm> {
    job: &'a Job<'a>,
    layout: Layout,
    machine: &'a Machine,
    finish: Finish<'a>,
    queue: &'a mut Queue,
    tracer: &'a mut Tracer,
    meter: &'a mut Meter<'m>,
}

impl Search<'_, '_> {
    fn run_and_clean(&mut self, cells: &mut impl Cells) -> Result<Option<(Entry, u64)>> {
        let found = self.run(cells);
        let Queue { buckets, log, is_logging, .. } = self.queue;
        let is_quicker = *is_logging && log.len() < self.job.map.grid().area() / 4;
        cells.clean(is_quicker.then(|| log.iter().chain(buckets.iter().flatten()).map(|entry| entry.cell())));
        buckets.iter_mut().for_each(Vec::clear);
        found
    }

    /// The entry that ends the route, and its cost.
    fn run(&mut self, cells: &mut impl Cells) -> Result<Option<(Entry, u64)>> {
        let (job, machine, layout, is_guided) = (self.job, self.machine, self.layout, cells.guide().is_some());
        let (low, high) = job.goal_box();
        let (first_goal, goal_span) = (layout.index(low), layout.index(high) - layout.index(low));
        let wrap = usize::from(machine.most_price + machine.least_price + 1).next_power_of_two() - 1;
        let queue = &mut *self.queue;
        queue.buckets.resize(wrap + 1, Vec::new());
        queue.log.clear();
        queue.is_logging = true;
        let start = job.task.starts[0];
        let nearest = Cell::new(start.x.clamp(low.x, high.x), start.y.clamp(low.y, high.y));
        // An entry's key is its cost plus the least price of a step times its distance from the goal's box.
        let mut key = if is_guided { start.manhattan(nearest) * u64::from(machine.least_price) } else { 0 };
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
            if is_guided {
                queue.batch.extend(bucket.drain(bucket.len().saturating_sub(48)..));
            } else {
                std::mem::swap(&mut queue.batch, bucket);
            }
            waiting -= queue.batch.len();
            cells.drop_settled(&mut queue.batch, machine);
            queue.is_logging &= job.wants_route || queue.log.len() < job.map.grid().area() / 64;
            if queue.is_logging {
                queue.log.extend_from_slice(&queue.batch);
            }
            let ends_route = |entry: &&Entry| {
                (entry.cell().wrapping_sub(first_goal) <= goal_span) & (machine.finishing >> entry.mode() & 1 == 1)
                    && self.finish.is_near(layout.cell(entry.cell()))
            };
            if (goal_span > 0 || cells.is_reached(first_goal))
                && let Some(&entry) = queue.batch.iter().find(ends_route)
            {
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
            cells.list_steps(&queue.batch, &mut queue.steps, machine);
            waiting += queue.steps.len;
            for &step in queue.steps.items() {
                queue.buckets[(key as usize + step.delay()) & wrap].push(step);
            }
        }
        Ok(None)
    }
}
