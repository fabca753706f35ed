//! The search loop: labels leave the queue in order of cost plus bound.

use super::clock::Clock;
use super::labels::{Label, LabelId, Labels, Role};
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK};
use crate::model::{Choice, Dynamics, Feature, Finish, NEVER, State, Stepper, WAIT, plus};
use crate::search::accelerators::wavefront;
use crate::search::board::Board;
use crate::search::bounds::{Bound, Geometric, Progress, Staged, in_stages};
use crate::search::job::{Answer, Job, Pace, Tracer};
use crate::search::meter::Meter;
use crate::search::radix::RadixQueue;
use crate::search::size_limit::check_size;
use crate::search::workspace::{Scratch, Tables};

#[derive(Debug, Default)]
pub(crate) struct Memory {
    tracer: Tracer,
    labels: Labels,
    queue: RadixQueue,
    /// For each label, when its way last left a haven. Empty unless the clock cuts trips.
    left_haven: Vec<u64>,
    /// A paused search's [`Search::pending`].
    pending: Option<(LabelId, Cell)>,
}

/// For how many labels it is tried before the kernels that go tick by tick, if at all.
pub(crate) fn first_try(job: &Job, tables: &Tables) -> Option<u64> {
    let area = job.model.grid().area() as u64;
    if wavefront::goal_is_too_near(job) {
        return Some(area / 256 + 256);
    }
    // Safe intervals pay where the walker can wait and the dangers take long to repeat.
    let is_dense = job.features.is_within(wavefront::SUPPORTED) && wavefront::is_exact(job) && wavefront::is_fast(job);
    let is_candidate = !is_dense && !job.is_timeless() && !job.has(Feature::Deadline);
    let ticks = is_candidate.then(|| tables.board(job.model)?.ticks).flatten()?;
    (ticks > 16 && (job.has(Feature::Waiting) || job.dynamics() == Dynamics::Closing)).then_some(ticks * area / 4)
}

pub(crate) fn solve(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    in_stages(
        job,
        tables,
        &mut scratch.bounds,
        &mut Attempt { job, board: tables.board(job.model), memory: &mut scratch.general },
        meter,
    )
}

struct Attempt<'a> {
    job: &'a Job<'a>,
    board: Option<&'a Board>,
    memory: &'a mut Memory,
}

impl Staged for Attempt<'_> {
    fn search(&mut self, bound: &mut Bound, progress: &mut Progress, meter: &mut Meter) -> Result<Option<Answer>> {
        let (job, finish) = (self.job, Finish::new(self.job.model, &self.job.task));
        let mut search = Search::with_bound(job, self.memory, self.board, bound.lend())?;
        let id = loop {
            if job.pace == Pace::Peek {
                let Some(id) = search.nearest() else { return Ok(None) };
                break id;
            }
            if meter.pauses() {
                self.memory.pending = search.pending;
                return Ok(None);
            }
            let Some((id, at)) = search.settle(meter)? else { return Ok(Some(Answer::Unreachable)) };
            if search.finishes(&finish, id, at) {
                break id;
            }
            if !progress.goes_on(search.labels.len() as u64, search.labels.len() as u64, meter)? {
                return Ok(None);
            }
        };
        let Memory { tracer, labels, .. } = self.memory;
        // Tracing numbers the inventories anew, which a search that goes on could not bear.
        let tracer = if job.pace == Pace::Peek { &mut Tracer::default() } else { tracer };
        tracer
            .answer(job, labels[id].cost, |legs| job.model.grid().cell(labels.trace(id, legs).state.cell as usize))
            .map(Some)
    }

    fn weight(&self) -> u64 {
        16
    }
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
    board: Option<&'a Board>,
    bound: Bound<'a>,
    left_haven: &'a mut Vec<u64>,
    /// Handed out last, and not expanded yet.
    pending: Option<(LabelId, Cell)>,
    next_size_check: usize,
}

impl<'a> Search<'a> {
    /// A search that uses no bound, so that labels settle in order of cost.
    pub fn unguided(job: &'a Job<'a>, memory: &'a mut Memory) -> Result<Self> {
        Self::with_bound(job, memory, None, Bound::None)
    }

    /// A search that heads for the job's goal by the geometric bound.
    pub fn guided(job: &'a Job<'a>, tables: &'a Tables, memory: &'a mut Memory) -> Result<Self> {
        let board = tables.board(job.model);
        let bound = board.and_then(|board| Geometric::new(job, tables.shortcuts(job.model)?, board.units));
        Self::with_bound(job, memory, board, bound.map_or(Bound::None, Bound::Geometric))
    }

    fn with_bound(
        job: &'a Job<'a>,
        memory: &'a mut Memory,
        board: Option<&'a Board>,
        bound: Bound<'a>,
    ) -> Result<Self> {
        let Memory { tracer, labels, queue, left_haven, pending } = memory;
        let is_new = !job.pace.is_under_way();
        let make_stepper = if is_new { Stepper::new } else { Stepper::resume };
        let mut stepper = make_stepper(job.model, job.schedule()?, &job.task, &mut tracer.stepper);
        stepper.compare_variables(&job.task);
        let clock = Clock::new(job, &stepper);
        if is_new {
            labels.reset();
            left_haven.clear();
            queue.reset(job.model.costs.least == 0.0 || clock.wait == Some(0.0));
            *pending = None;
        }
        let mut search = Self {
            job,
            stepper,
            labels,
            ceiling: f64::INFINITY,
            clock,
            queue,
            board,
            bound,
            left_haven,
            pending: *pending,
            next_size_check: 0,
        };
        for &start in job.task.starts.iter().filter(|_| is_new) {
            if let Some(state) = search.stepper.start(start, job.task.tick) {
                search.offer(Label::start(state, job.task.tick), start, NEVER);
            }
        }
        Ok(search)
    }

    /// The cheapest label on a cell that is nearest to the goal.
    fn nearest(&self) -> Option<LabelId> {
        let remoteness = |label: &Label| self.job.remoteness(self.job.model.grid().cell(label.state.cell as usize));
        let arrivals = (0..self.labels.len() as LabelId).filter(|&id| self.labels[id].role == Role::Arrival);
        arrivals.min_by_key(|&id| (remoteness(&self.labels[id]), self.labels[id].cost.to_bits()))
    }

    pub fn finishes(&mut self, finish: &Finish, id: LabelId, at: Cell) -> bool {
        finish.holds(&mut self.stepper, at, self.labels[id].state, self.labels[id].tick)
    }

    /// Whether a walker may wait for any time as one action. With a script on each move, a wait may change the walker,
    /// and a cooldown that runs while it waits here cannot be made up for by waiting later.
    #[inline]
    fn idles(&mut self, at: Cell, state: State) -> bool {
        self.clock.wait.is_some()
            && (!self.job.has(Feature::MoveScript)
                || !self.stepper.inventories.is_cooling(state.inventory) && self.stepper.can_idle(at, state))
    }

    /// The next label that no cheaper one can outdo, with its cell; `None` when there is none left.
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<(LabelId, Cell)>> {
        if let Some((id, at)) = self.pending.take() {
            meter.expand(1)?;
            let Label { state, tick, .. } = self.labels[id];
            let (choices, idles) = (self.job.model.topology.choices(state.cell), self.idles(at, state));
            match self.clock.wait.filter(|_| idles) {
                Some(wait) => choices.for_each(|choice| self.depart(id, at, choice, tick, wait)),
                None => choices.chain(self.clock.wait.map(|_| WAIT)).for_each(|choice| self.act(id, at, choice)),
            }
        }
        self.stepper.check()?;
        while let Some((_, id)) = self.queue.pop().filter(|&(key, _)| key <= self.ceiling) {
            if self.labels.len() >= self.next_size_check {
                check_size(self.job, &self.stepper, self.labels.len(), self.labels.bytes())?;
                self.next_size_check = self.labels.len() + 256;
            }
            let label = self.labels[id];
            if label.tick > LAST_TICK && label.role != Role::Outdone {
                return Err(Error::limit(Limit::Range, "the search passed the limit of 2^60 ticks"));
            }
            let at = self.job.model.grid().cell(label.state.cell as usize);
            match (label.role, label.parent()) {
                (Role::Arrival, _) => {
                    self.pending = Some((id, at));
                    return Ok(self.pending);
                }
                (Role::Retry, Some(parent)) => {
                    meter.expand(1)?;
                    self.depart(parent, at, label.step, label.tick, self.clock.wait.unwrap_or(0.0));
                }
                _ => {}
            }
        }
        self.stepper.check().map(|()| None)
    }

    /// Tries one action from a label at once.
    #[inline]
    fn act(&mut self, id: LabelId, at: Cell, choice: Choice) {
        let from = self.labels[id];
        if let Some(action) = self.stepper.act(at, from.state, choice, from.tick) {
            let label = Label::after(id, choice, 0, action.to, from.tick + action.ticks, plus(from.cost, action.price));
            self.offer(label, action.rest, NEVER);
        }
    }

    /// Tries one step from a label that [idles](Self::idles), at the first tick from `earliest` on that may be of use.
    #[inline]
    fn depart(&mut self, id: LabelId, at: Cell, choice: Choice, earliest: u64, wait: f64) {
        let from = self.labels[id];
        let mut tick = earliest.max(from.tick + self.stepper.cooldown_before(at, from.state, choice));
        let Some(ready) = self.stepper.waited(at, from.state, tick - from.tick) else { return };
        let Some(mut action) = self.stepper.step(at, ready, choice) else { return };
        let dangers = self.stepper.schedule;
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
                .map(|exposure| dangers.blocked_until(exposure, tick))
                .max()
                .unwrap_or(tick);
            if next > tick {
                continue;
            }
            if self.stepper.inventories.is_cooling(ready.inventory) {
                let cooled = self.stepper.waited(at, from.state, tick - from.tick);
                action = cooled.and_then(|cooled| self.stepper.step(at, cooled, choice)).unwrap_or(action);
            }
            let arrival = tick + action.ticks;
            let left_haven = match self.clock.cuts_trips() {
                true if self.clock.is_haven(tick, hot) => tick,
                true => self.left_haven[id as usize],
                false => NEVER,
            };
            let label =
                Label::after(id, choice, tick - from.tick, action.to, arrival, plus(cost_at(tick), action.price));
            self.offer(label, action.rest, left_haven);
            // Arriving later in the same safe interval is no better than waiting there.
            let dynamics = self.clock.dynamics;
            next = match dynamics {
                Dynamics::Changing if !self.idles(action.rest, action.to) => tick + 1,
                Dynamics::Changing if dangers.flickers(action.to.cell) => {
                    dangers.next_hot(action.to.cell, arrival).saturating_sub(action.ticks - 1)
                }
                _ => NEVER,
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
            let mut retry = Label::after(id, choice, 0, from.state, next, cost_at(next));
            retry.role = Role::Retry;
            let retry = self.labels.push(retry);
            let bound = self.bound.cost(&self.stepper, self.board, from.state.inventory, at);
            self.enqueue(retry, cost_at(next) + bound, NEVER);
        }
    }

    #[inline]
    fn offer(&mut self, label: Label, at: Cell, left_haven: u64) {
        let bound = self.bound.cost(&self.stepper, self.board, label.state.inventory, at);
        if bound == f64::INFINITY
            || self.job.task.by.is_some_and(|by| label.tick > by)
            || self.clock.overstays(left_haven, label.tick)
        {
            return;
        }
        let clock = if self.idles(at, label.state) { self.clock } else { self.clock.restless() };
        if let Some(id) = self.labels.offer(label, at, &self.stepper, &clock) {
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
