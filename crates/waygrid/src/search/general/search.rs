//! The search loop: labels leave the queue in order of cost plus bound.

use super::clock::Clock;
use super::labels::{Label, LabelId, Labels, Role};
use super::overflow::check_size;
use crate::compile::{Finish, Heading, NEVER, Stepper, Tempo, plus};
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK};
use crate::search::bound::Bound;
use crate::search::job::{Answer, Job, Tracer};
use crate::search::landmarks::Landmarks;
use crate::search::meter::Meter;
use crate::search::radix::RadixQueue;
use crate::search::relaxed::{is_symmetric, relaxed_costs};

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub tracer: Tracer,
    pub labels: Labels,
    queue: RadixQueue,
    /// Each cell's bound, once the search has shown itself to be worth that. Empty until then.
    relaxed: Vec<f64>,
    /// For each label, when its way last left a haven. Empty unless the clock cuts trips.
    left_haven: Vec<u64>,
}

pub(crate) fn solve(
    job: &Job,
    landmarks: Option<&Landmarks>,
    memory: &mut Memory,
    meter: &mut Meter,
) -> Result<Answer> {
    let finish = Finish::new(job.map, &job.task);
    // The better bound takes a pass over the map, so a search first gets about that much time to do without.
    let mut patience = job.map.grid().area() / if is_symmetric(job.map) { 32 } else { 4 } + 16;
    memory.relaxed.clear();
    let id = loop {
        match Search::with_bounds(job, memory, Bound::new(job, landmarks))?.run(&finish, patience, meter)? {
            Ending::Found(id) => break id,
            Ending::NoRoute => return Ok(Answer::Unreachable),
            Ending::OutOfPatience => relaxed_costs(job, &finish, &mut memory.relaxed, &mut memory.queue),
        }
        patience = usize::MAX;
    };
    answer(job, memory, id)
}

/// Declines once it has done about as much work as a pass over the map's bits is.
pub(crate) fn solve_briefly(job: &Job, memory: &mut Memory, meter: &mut Meter) -> Result<Answer> {
    let (finish, patience) = (Finish::new(job.map, &job.task), job.map.grid().area() / 256 + 256);
    match Search::guided(job, memory)?.run(&finish, patience, meter)? {
        Ending::Found(id) => answer(job, memory, id),
        Ending::NoRoute => Ok(Answer::Unreachable),
        Ending::OutOfPatience => Ok(Answer::Declined),
    }
}

enum Ending {
    Found(LabelId),
    NoRoute,
    OutOfPatience,
}

fn answer(job: &Job, Memory { tracer, labels, .. }: &mut Memory, id: LabelId) -> Result<Answer> {
    tracer.answer(job, labels[id].cost, |legs| job.map.grid().cell(labels.trace(id, legs).state.cell as usize))
}

/// A search in progress, which hands out its labels one by one.
pub(crate) struct Search<'a> {
    job: &'a Job<'a>,
    pub stepper: Stepper<'a>,
    pub labels: &'a mut Labels,
    /// The search ends when all that is left is dearer than this.
    pub ceiling: f64,
    clock: Clock<'a>,
    queue: &'a mut RadixQueue,
    bound: Bound<'a>,
    relaxed: &'a [f64],
    left_haven: &'a mut Vec<u64>,
    /// Handed out last, and not expanded yet.
    pending: Option<(LabelId, Cell)>,
    next_size_check: usize,
}

impl<'a> Search<'a> {
    /// A search that uses no bound, so that labels settle in order of cost.
    pub fn unguided(job: &'a Job<'a>, memory: &'a mut Memory) -> Result<Self> {
        memory.relaxed.clear();
        Self::with_bounds(job, memory, Bound::default())
    }

    /// A search that heads for the job's goal.
    pub fn guided(job: &'a Job<'a>, memory: &'a mut Memory) -> Result<Self> {
        memory.relaxed.clear();
        Self::with_bounds(job, memory, Bound::new(job, None))
    }

    fn with_bounds(job: &'a Job<'a>, memory: &'a mut Memory, bound: Bound<'a>) -> Result<Self> {
        let Memory { tracer, labels, queue, relaxed, left_haven, .. } = memory;
        let stepper = Stepper::new(job.map, job.map.dangers()?, &job.task, &mut tracer.stepper);
        let clock = Clock::new(job, &stepper);
        labels.reset();
        left_haven.clear();
        queue.reset(job.map.least_price() == 0.0 || clock.wait == Some(0.0));
        let mut search = Self {
            job,
            stepper,
            labels,
            ceiling: f64::INFINITY,
            clock,
            queue,
            bound,
            relaxed,
            left_haven,
            pending: None,
            next_size_check: 0,
        };
        for &start in job.task.starts {
            if let Some(state) = search.stepper.start(start, job.task.tick) {
                search.offer(Label::start(state, job.task.tick), start, NEVER);
            }
        }
        Ok(search)
    }

    /// Searches for the goal until it holds more than `patience` labels.
    fn run(mut self, finish: &Finish, patience: usize, meter: &mut Meter) -> Result<Ending> {
        while let Some((id, at)) = self.settle(meter)? {
            if self.finishes(finish, id, at) {
                return Ok(Ending::Found(id));
            }
            if self.labels.len() > patience {
                return Ok(Ending::OutOfPatience);
            }
        }
        Ok(Ending::NoRoute)
    }

    pub fn finishes(&self, finish: &Finish, id: LabelId, at: Cell) -> bool {
        finish.holds(&self.stepper, at, self.labels[id].state, self.labels[id].tick)
    }

    /// The next label that no cheaper one can outdo, with its cell; `None` when there is none left.
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<(LabelId, Cell)>> {
        if let Some((id, at)) = self.pending.take() {
            meter.expand(1)?;
            for &heading in &self.job.map.rules.headings.steps {
                self.depart(id, at, heading, self.labels[id].tick);
            }
        }
        while let Some((_, id)) = self.queue.pop().filter(|&(key, _)| key <= self.ceiling) {
            if self.labels.len() >= self.next_size_check {
                check_size(self.job, &self.stepper, self.labels.len(), self.labels.bytes())?;
                self.next_size_check = self.labels.len() + 256;
            }
            let label = self.labels[id];
            if label.tick > LAST_TICK && label.role != Role::Outdone {
                return Err(Error::limit(Limit::Range, "the search passed the limit of 2^60 ticks"));
            }
            let at = self.job.map.grid().cell(label.state.cell as usize);
            match (label.role, label.parent()) {
                (Role::Arrival, _) => {
                    self.pending = Some((id, at));
                    return Ok(self.pending);
                }
                (Role::Retry, Some(parent)) => {
                    meter.expand(1)?;
                    self.depart(parent, at, label.step, label.tick);
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Tries one step from a label at the first tick from `earliest` on that may be of use.
    #[inline]
    fn depart(&mut self, id: LabelId, at: Cell, heading: Heading, earliest: u64) {
        let from = self.labels[id];
        let Some(wait) = self.clock.wait else {
            if let Some(action) =
                self.stepper.step(at, from.state, heading).filter(|action| self.stepper.survives(action, from.tick))
            {
                let label =
                    Label::after(id, heading, 0, action.to, from.tick + action.ticks, plus(from.cost, action.price));
                self.offer(label, action.rest, NEVER);
            }
            return;
        };
        let mut tick = earliest.max(from.tick + self.stepper.cooldown_before(at, from.state, heading));
        let ready = self.stepper.waited(from.state, tick - from.tick);
        let Some(mut action) = self.stepper.step(at, ready, heading) else { return };
        let dangers = self.stepper.dangers;
        let hot = dangers.next_hot(from.state.cell, from.tick);
        let too_late = hot.min(action.deadline).min(self.job.task.by.unwrap_or(NEVER));
        let cost_at = |tick: u64| plus(from.cost, wait * (tick - from.tick) as f64);
        // Most blocks last a tick or two. A longer one goes back to the queue, behind all that is cheaper.
        let mut next = tick;
        for _ in 0..4 {
            tick = next;
            if tick >= too_late || tick > LAST_TICK {
                break;
            }
            next = self
                .stepper
                .exposures()
                .iter()
                .map(|exposure| exposure.blocked_until(dangers, tick))
                .max()
                .unwrap_or(tick);
            if next > tick {
                continue;
            }
            if self.stepper.kits.is_cooling(ready.kit) {
                let cooled = self.stepper.waited(from.state, tick - from.tick);
                action = self.stepper.step(at, cooled, heading).unwrap_or(action);
            }
            let arrival = tick + action.ticks;
            let left_haven = match self.clock.cuts_trips() {
                true if self.clock.is_haven(tick, hot) => tick,
                true => self.left_haven[id as usize],
                false => NEVER,
            };
            let label =
                Label::after(id, heading, tick - from.tick, action.to, arrival, plus(cost_at(tick), action.price));
            self.offer(label, action.rest, left_haven);
            // Arriving later in the same safe interval is no better than waiting there.
            let is_last = self.clock.tempo != Tempo::Changing || !dangers.flickers(action.to.cell);
            next = if is_last {
                NEVER
            } else {
                dangers.next_hot(action.to.cell, arrival).saturating_sub(action.ticks - 1)
            };
            if next > NEVER / 2 {
                return;
            }
            break;
        }
        if next < too_late {
            next = self.clock.next_departure(from.tick, next);
        }
        if next < too_late {
            let mut retry = Label::after(id, heading, 0, from.state, next, cost_at(next));
            retry.role = Role::Retry;
            let retry = self.labels.push(retry);
            self.enqueue(retry, cost_at(next) + self.bound(at, from.state.cell), NEVER);
        }
    }

    #[inline]
    fn bound(&self, at: Cell, index: u32) -> f64 {
        self.relaxed.get(index as usize).copied().unwrap_or_else(|| self.bound.at(at, index))
    }

    #[inline]
    fn offer(&mut self, label: Label, at: Cell, left_haven: u64) {
        let bound = self.bound(at, label.state.cell);
        if bound == f64::INFINITY
            || self.job.task.by.is_some_and(|by| label.tick > by)
            || self.clock.overstays(left_haven, label.tick)
        {
            return;
        }
        if let Some(id) = self.labels.offer(label, at, &self.stepper, &self.clock) {
            self.enqueue(id, label.cost + bound, left_haven);
        }
    }

    #[inline]
    fn enqueue(&mut self, id: LabelId, key: f64, left_haven: u64) {
        self.queue.push(key, id);
        if self.clock.cuts_trips() {
            self.left_haven.push(left_haven);
        }
    }
}
