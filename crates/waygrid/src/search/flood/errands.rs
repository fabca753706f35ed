//! Unit costs with a few keys and doors.
//!
//! Exact when time does not matter, nothing throws the walker, every step costs the same and keys are all that it
//! remembers. Between two cells that give, take or ask for a key it then takes a shortest way whatever it holds. So
//! the map is flooded once from each such stop, and only the small graph of stops is searched with the keys.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::canvas::{BLOCKED, Canvas, START, UNREACHED};
use crate::compile::{Dangers, Finish, Kit, State, Stepper};
use crate::error::Result;
use crate::level::{Cell, Steps, Tile};
use crate::reuse::Reuse;
use crate::search::job::{Answer, Job, Leg, Tracer};
use crate::search::list::List;
use crate::search::meter::Meter;
use crate::search::radix::RadixQueue;

const MOST_STOPS: usize = 100;
/// Beyond this, the general kernel does better by dropping walkers that hold fewer keys.
const MOST_VISITS: usize = 1 << 18;

const STOP: u16 = u16::MAX;
const FLOOR: u16 = STOP - 1;

fn is_stop(tile: &Tile) -> bool {
    !tile.is_wall() && !tile.is_deadly() && tile.key().or(tile.drop()).or(tile.door()).is_some()
}

pub(crate) fn is_exact(job: &Job) -> bool {
    let (facts, grid) = (&job.map.facts, job.map.grid());
    let stops =
        || grid.used().filter(|(_, tile)| is_stop(tile)).map(|(tile, _)| grid.count(tile) as usize).sum::<usize>();
    job.is_timeless()
        && job.map.level.moves().steps == Steps::Four
        && !(facts.hops() || facts.one_way || facts.colors || facts.needs || facts.heading_matters)
        && facts.uniform_cost()
        && facts.most_cost <= 1e6
        && job.task.within == 0
        && stops() + job.task.starts.len() + job.task.targets.len() <= MOST_STOPS
}

/// Being at a stop with a kit.
#[derive(Clone, Copy, Debug)]
struct Visit {
    stop: usize,
    kit: Kit,
    steps: u64,
    parent: Option<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    floods: Floods,
    /// For each stop that has been flooded from, its part of `Floods::met`.
    neighbours: Vec<Option<Range<usize>>>,
    visits: Vec<Visit>,
    best: FxHashMap<(usize, Kit), u32>,
    queue: RadixQueue,
}

#[derive(Debug, Default)]
struct Floods {
    canvas: Canvas<u16>,
    /// In order of index.
    stops: Vec<u32>,
    /// Each flood marks cells lower than the last did, so that the canvas needs no cleaning between them.
    base: u16,
    /// The stops that each flood met, and after how many steps.
    met: Vec<(usize, u64)>,
    frontier: List<u32>,
    reached: List<u32>,
}

impl Floods {
    fn reset(&mut self, job: &Job) {
        self.canvas.paint_tiles(job.map.grid(), |tile| match tile {
            _ if is_stop(tile) => STOP,
            _ if tile.is_wall() || tile.is_deadly() => BLOCKED.into(),
            _ => FLOOR,
        });
        for &cell in job.task.starts.iter().chain(job.task.targets) {
            let mark = &mut self.canvas.marks[self.canvas.layout.index(cell) as usize];
            *mark = if *mark == FLOOR { STOP } else { *mark };
        }
        self.stops.clear();
        for (first, block) in
            (0..).step_by(64).zip(self.canvas.marks.chunks(64)).filter(|(_, block)| block.contains(&STOP))
        {
            self.stops.extend((first..).zip(block).filter(|&(_, &mark)| mark == STOP).map(|(index, _)| index));
        }
        self.met.clear();
        self.base = FLOOR;
    }

    /// Floods from a stop as far as other stops, or until it meets `until`, and returns its part of `met`.
    fn flood(&mut self, from: usize, until: Option<usize>, meter: &mut Meter) -> Result<Range<usize>> {
        let Self { canvas, stops, base, met, frontier, reached } = self;
        if *base < 2 * u16::from(UNREACHED) {
            canvas.marks.iter_mut().filter(|mark| **mark > BLOCKED.into()).for_each(|mark| *mark = FLOOR);
            *base = FLOOR;
        }
        *base -= u16::from(START) + 1;
        stops.iter().for_each(|&stop| canvas.marks[stop as usize] = STOP);
        canvas.marks[stops[from] as usize] = *base + u16::from(START);
        frontier.len = 0;
        frontier.push(stops[from]);
        let (first, mut steps, base) = (met.len(), 0, *base);
        while frontier.len > 0 && until.is_none_or(|until| canvas.marks[stops[until] as usize] == STOP) {
            meter.expand(frontier.len as u64)?;
            steps += 1;
            let remark = move |way, _| base + u16::from(way);
            if !canvas.advance::<true>(frontier.items(), base + u16::from(START), reached, remark) {
                std::mem::swap(frontier, reached);
                continue;
            }
            frontier.len = 0;
            for index in reached.items() {
                match stops.binary_search(index) {
                    Ok(stop) => met.push((stop, steps)),
                    Err(_) => frontier.push(*index),
                }
            }
        }
        Ok(first..met.len())
    }

    fn cell(&self, stop: usize) -> Cell {
        self.canvas.layout.cell(self.stops[stop])
    }
}

pub(crate) fn solve(job: &Job, memory: &mut Memory, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let Memory { floods, neighbours, visits, best, queue } = memory;
    let (finish, no_dangers) = (Finish::new(job.map, &job.task), Dangers::default());
    let mut stepper = Stepper::new(job.map, &no_dangers, &job.task, &mut tracer.stepper);
    floods.reset(job);
    neighbours.clear();
    neighbours.resize(floods.stops.len(), None);
    visits.clear();
    best.reuse();
    queue.reset(true);
    let mut walker = None;
    for &start in job.task.starts {
        let stop = floods.stops.binary_search(&floods.canvas.layout.index(start)).ok();
        if let Some((stop, state)) = stop.zip(stepper.start(start, 0)) {
            offer(Visit { stop, kit: state.kit, steps: 0, parent: None }, visits, best, queue);
            walker = Some(state);
        }
    }
    let mut last = loop {
        let Some(((_, id), walker)) = queue.pop().zip(walker) else { return Ok(Answer::Unreachable) };
        let visit @ Visit { stop, kit, steps, .. } = visits[id as usize];
        if best[&(stop, kit)] != id {
            continue;
        }
        if finish.is_near(floods.cell(stop)) && finish.accepts(&stepper, State { kit, ..walker }) {
            break visit;
        }
        if visits.len() as u64 > (MOST_VISITS as u64).min(job.map.level.limits().states) {
            return Ok(Answer::Declined);
        }
        meter.expand(1)?;
        if neighbours[stop].is_none() {
            neighbours[stop] = Some(floods.flood(stop, None, meter)?);
        }
        for &(next, more) in &floods.met[neighbours[stop].clone().unwrap_or_default()] {
            if let Some((state, _)) =
                stepper.step_into(State { kit, ..walker }, 0, job.map.grid().id(floods.cell(next)))
            {
                offer(Visit { stop: next, kit: state.kit, steps: steps + more, parent: Some(id) }, visits, best, queue);
            }
        }
    };
    let cost = last.steps as f64 * job.map.facts.most_cost;
    if cost >= crate::compile::EXACT_COSTS {
        return Ok(Answer::Declined);
    }
    let mut stopped = Ok(());
    let trace = |legs: &mut Vec<Leg>| {
        while let Some(before) = last.parent.map(|parent| visits[parent as usize]).filter(|_| stopped.is_ok()) {
            stopped = floods.flood(before.stop, Some(last.stop), meter).map(drop);
            floods.canvas.trace(floods.stops[last.stop], floods.base, legs);
            last = before;
        }
        floods.cell(last.stop)
    };
    let answer = tracer.answer(job, cost, trace);
    stopped.and(answer)
}

fn offer(visit: Visit, visits: &mut Vec<Visit>, best: &mut FxHashMap<(usize, Kit), u32>, queue: &mut RadixQueue) {
    if best.get(&(visit.stop, visit.kit)).is_none_or(|&known| visit.steps < visits[known as usize].steps) {
        best.insert((visit.stop, visit.kit), visits.len() as u32);
        queue.push(visit.steps as f64, visits.len() as u32);
        visits.push(visit);
    }
}
