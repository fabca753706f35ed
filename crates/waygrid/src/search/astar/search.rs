//! The search loop: batches of states leave the open list in order of cost plus heuristic.
//!
//! Costs are even. A label that is one less than a cost says that the state has been expanded at that cost or is dominated
//! at it, so only a cheaper way takes it up again.

use super::expand::Slide;
use super::transitions::{Overflow, TransitionTable};
use crate::error::Result;
use crate::model::{Feature, Features, Finish, Stepper, StepperMemory, WAIT};
use crate::search::board::{Board, Word};
use crate::search::bucket_queue::BucketQueue;
use crate::search::heuristics::{Heuristic, Progress, Staged, in_stages};
use crate::search::job::{Answer, Job, Pace};
use crate::search::list::List;
use crate::search::meter::Meter;
use crate::search::pages::Pages;
use crate::search::size_limit::check_size;
use crate::search::workspace::{Scratch, Tables};
use crate::tuning::{KEPT_TABLE_BYTES, NARROW_BITS, REEXPANSIONS};

pub(super) const DIRECTION_BITS: u32 = 5;
/// In place of a direction: the stepper made the action.
pub(super) const ANY_CHOICE: u32 = (1 << DIRECTION_BITS) - 1;
pub(super) const NO_PARENT: u32 = u32::MAX;

/// The cost of a start, which leaves room for a label below it.
const FIRST_COST: u64 = 2;
const BATCH: usize = 64;
/// With a plane of costs, a route that costs this share more than its rounded prices add up to is not proved cheapest.
const ROUNDING: f64 = 5e-10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry<W> {
    pub state: u32,
    /// The parent's place in the log, and in the low bits the direction from it.
    pub via: u32,
    pub cost: W,
}

impl<W> Entry<W> {
    #[inline(always)]
    pub fn direction(&self) -> usize {
        (self.via & ANY_CHOICE) as usize
    }
}

/// One search's memory, and the transition table that later ones share.
#[derive(Debug, Default)]
pub(super) struct Store<W> {
    pub transitions: TransitionTable<W>,
    /// By state.
    pub labels: Pages<W>,
    open: BucketQueue<Entry<W>>,
    /// Taken from the open list's least bucket, and not yet expanded.
    pending: Vec<Entry<W>>,
    pub batch: Vec<Entry<W>>,
    pub candidates: List<Entry<W>>,
    pub odd: List<Entry<W>>,
    /// Candidates that are left to the stepper, each after its parent.
    pub asked: Vec<(Entry<W>, Entry<W>)>,
    pub sliding: Vec<Slide<W>>,
    pub improved: List<Entry<W>>,
    /// The state and `via` of every expansion, in order. It ends with the batch.
    pub log: Vec<(u32, u32)>,
    pub trail: Vec<(u32, u32)>,
    /// A paused search's [`TableSearch::best`].
    best: Option<(u64, u32)>,
}

#[derive(Debug, Default)]
struct Cache<W> {
    store: Store<W>,
    stepper: StepperMemory,
    /// What the transition table was built for, the level aside: the job's features and goal keys.
    built_for: Option<(Features, Vec<String>)>,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    narrow: Cache<u32>,
    wide: Cache<u64>,
}

impl Memory {
    pub fn edited(&mut self) {
        (self.narrow.built_for, self.wide.built_for) = (None, None);
    }
}

pub(crate) const SUPPORTED: Features = Features::of(Feature::ALL).without(Features::FIGURES.with(&[
    Feature::Deadline,
    Feature::Units,
    Feature::CostLayer,
    Feature::LongSteps,
]));

pub(crate) fn is_exact(job: &Job, tables: &Tables) -> bool {
    // A script on each move that reads the cell would make every cell a class of its own.
    let mut assigned = job.model.rules.move_script.iter().flatten().flatten();
    !assigned.any(|(_, term)| term.reads_cell())
        && job.model.topology.steps.len() < 30
        && tables.board(job.model).is_some_and(|board| job.is_timeless() || board.ticks.is_some())
}

pub(crate) fn solve(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    let Some(board) = job.board(tables) else { return Ok(Answer::Declined) };
    let (Memory { narrow, wide }, heuristics) = (scratch.astar.get(), scratch.heuristics.get());
    let grid = job.model.grid();
    let crossing = board.units.at_most(board.typical_cost * f64::from(grid.width() + grid.height()));
    if (grid.plane().is_none() || board.is_narrow) && !NARROW_BITS.compared(crossing >> NARROW_BITS.get() > 1) {
        let mut attempt = Attempt { job, board, cache: narrow, overflow: None };
        match in_stages(job, tables, heuristics, &mut attempt, meter)? {
            Answer::Declined if attempt.overflow == Some(Overflow::Cost) && job.pace == Pace::Whole => {}
            answer => return Ok(answer),
        }
    }

    in_stages(job, tables, heuristics, &mut Attempt { job, board, cache: wide, overflow: None }, meter)
}

struct Attempt<'a, W> {
    job: &'a Job<'a>,
    board: &'a Board,
    cache: &'a mut Cache<W>,
    overflow: Option<Overflow>,
}

impl<W: Word> Staged for Attempt<'_, W> {
    fn search(
        &mut self,
        heuristic: &mut Heuristic,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Option<Answer>> {
        let (job, board, Cache { store, stepper: memory, built_for }) = (self.job, self.board, &mut *self.cache);
        let is_fit = built_for.as_ref().is_some_and(|(features, keys)| *features == job.features && keys == job.task.keys)
                && !KEPT_TABLE_BYTES.is_exceeded_by(store.transitions.bytes() as u64)
                && memory.inventories.fault.is_none()
                // A patch numbers its classes anew, and a search in slices could not start over with fewer modes.
                && !job.has(Feature::Surcharges)
                && job.pace == Pace::Whole;
        let stepper = if is_fit || job.pace.is_under_way() {
            Stepper::resume(job.model, job.schedule()?, &job.task, memory)
        } else {
            *built_for = Some((job.features, job.task.keys.to_vec()));
            store.transitions.reset(job, board);
            Stepper::new(job.model, job.schedule()?, &job.task, memory)
        };
        let mut factors = [0.0; 1 << DIRECTION_BITS];
        for (factor, &choice) in
            factors.iter_mut().zip(&store.transitions.choices).filter(|&(_, &choice)| choice != WAIT)
        {
            *factor = job.model.share(choice as u8);
        }
        let unit_factors =
            board.costs(job.model).map_or(factors, |costs| factors.map(|it| costs.units_per_cost(board.units, it)));
        let best = store.best.filter(|_| job.pace.is_under_way());
        let mut search = TableSearch {
            job,
            board,
            stepper,
            store,
            factors,
            unit_factors,
            finish: Finish::new(job.model, &job.task),
            best,
        };
        if job.pace == Pace::Peek {
            return search.nearest().map(|place| search.route(place).map(Answer::Route)).transpose();
        }
        let ending = search.run(heuristic, progress, meter);
        search.store.best = search.best;
        search.stepper.check()?;
        Ok(match ending? {
            Ok(false) => None,
            Ok(true) => Some(match search.best {
                Some((cost, place)) if job.model.grid().plane().is_some() => {
                    // No price was rounded up, so no route costs less than `least`.
                    let (route, least) = (search.route(place)?, board.units.cost(cost - FIRST_COST));
                    let most = if job.has(Feature::Fractions) { least * (1.0 + ROUNDING) } else { least };
                    if route.cost() <= most { Answer::Route(route) } else { Answer::Declined }
                }
                Some((cost, _)) if !job.wants_route && !job.has(Feature::Fractions) => {
                    Answer::Cost(board.units.cost(cost - FIRST_COST))
                }
                Some((_, place)) => Answer::Route(search.route(place)?),
                None => Answer::Unreachable,
            }),
            Err(overflow) => {
                *built_for = None;
                // Modes that earlier queries left must not decide how this one is answered.
                if is_fit && overflow == Overflow::Modes {
                    return self.search(heuristic.restarted(), progress, meter);
                }
                self.overflow = Some(overflow);
                Some(Answer::Declined)
            }
        })
    }
}

pub(super) struct TableSearch<'a, W> {
    pub job: &'a Job<'a>,
    pub board: &'a Board,
    pub stepper: Stepper<'a>,
    pub store: &'a mut Store<W>,
    /// For each direction, the [share](crate::model::Model::share) of a cell's cost.
    pub factors: [f64; 1 << DIRECTION_BITS],
    /// The same from a cost in the plane to units.
    pub unit_factors: [f64; 1 << DIRECTION_BITS],
    finish: Finish<'a>,
    /// The cost of the cheapest finish so far, and its place in the log.
    best: Option<(u64, u32)>,
}

impl<W: Word> TableSearch<'_, W> {
    /// Whether it ran to its end.
    fn run(
        &mut self,
        heuristic: &mut Heuristic,
        progress: &mut Progress,
        meter: &mut Meter,
    ) -> Result<Result<bool, Overflow>> {
        if let Err(overflow) = if self.job.pace.is_under_way() { Ok(()) } else { self.begin(heuristic) } {
            return Ok(Err(overflow));
        }
        let (job, goals) = (self.job, self.goal_positions());
        let has_dominance = job.has_any(Features::HEADING.with(&[Feature::Charges]));
        // Among equal keys, newest first dives for the goal; oldest first keeps free moves from wandering.
        let dives = heuristic.is_informed() && job.model.costs.least > 0.0;
        let (dive, mut first_modes, mut spare) = (job.span() as usize * 2, [None; 2], 0);
        loop {
            if meter.pauses() {
                return Ok(Ok(false));
            }
            let store = &mut *self.store;
            if store.pending.is_empty() {
                let Some((least, most)) = store.open.least() else { return Ok(Ok(true)) };
                if self.best.is_some_and(|(cost, _)| cost <= least) {
                    return Ok(Ok(true));
                }
                if most > 2 * store.transitions.limit.min(self.board.units.limit / 2) {
                    return Ok(Err(Overflow::Cost));
                }
                let size =
                    if dives { (store.log.len().saturating_sub(dive) / 16).clamp(1, BATCH) as u32 } else { u32::MAX };
                store.open.take(size, &mut store.pending);
            }
            if self.next_batch(heuristic, goals) {
                self.look_for_finish(goals);
            }
            meter.expand(self.store.batch.len() as u64)?;
            // It goes by the log, so that slices make no difference.
            if self.store.log.len() % 256 < self.store.batch.len() {
                self.stepper.check()?;
                if self.is_too_large() {
                    return Ok(Err(Overflow::Modes));
                }
            }
            // With only two modes, the relaxed level takes about as long to search as this one. A first key
            // promises more.
            if let Some(entry) = self.store.batch.first() {
                let mode = self.store.transitions.plane.split(entry.state).0;
                match first_modes[..if job.has(Feature::Doors) { 1 } else { 2 }]
                    .iter_mut()
                    .find(|known| known.is_none_or(|known| known == mode))
                {
                    Some(known) => *known = Some(mode),
                    None => spare += self.store.batch.len() as u64,
                }
            }
            if !progress.goes_on(self.store.log.len() as u64, spare, meter)? {
                return Ok(Ok(false));
            }
            if let Err(overflow) =
                if has_dominance { self.mark_dominated() } else { Ok(()) }.and_then(|()| self.expand())
            {
                return Ok(Err(overflow));
            }
            self.enqueue(heuristic);
        }
    }

    /// The place in the log of the best finish so far, or else of the first state that is nearest to the goal.
    fn nearest(&self) -> Option<u32> {
        let Store { transitions, log, .. } = &*self.store;
        let cell = |place: u32| self.board.layout.cell(transitions.plane.split(log[place as usize].0).1);
        let nearest = || (0..log.len() as u32).min_by_key(|&place| self.job.remoteness(cell(place)));
        self.best.map(|(_, place)| place).or_else(nearest)
    }

    fn begin(&mut self, heuristic: &mut Heuristic) -> Result<(), Overflow> {
        let (board, task, store) = (self.board, self.job.task, &mut *self.store);
        store.labels.reset(board.layout.len.min(1 << 19));
        store.open.reset((board.units.at_most(board.typical_cost) / 4).max(2));
        store.pending.clear();
        store.log.clear();
        store.log.reserve(board.layout.len.min(1 << 18));
        store.improved.clear();
        for &start in task.starts {
            if let Some(state) = self.stepper.start(start, task.tick) {
                let transitions = &mut self.store.transitions;
                let state = transitions.number(board, state, task.tick)? * transitions.plane.value
                    + board.layout.position(start);
                self.store.labels.cover(transitions.modes.len() * board.layout.len);
                let price = if self.job.has(Feature::PayStart) { self.stepper.start_cost(start) } else { None };
                let cost = W::truncated(FIRST_COST + transitions.units(board, price.unwrap_or(0.0))?);
                self.offer(Entry { state, via: NO_PARENT, cost });
            }
        }
        self.enqueue(heuristic);
        Ok(())
    }

    /// The first position that may be a goal, and how far beyond it the last is.
    fn goal_positions(&self) -> (u32, u32) {
        let (task, layout) = (self.job.task, self.board.layout);
        let positions = task.targets.iter().map(|&target| layout.position(target));
        match (positions.clone().min().zip(positions.max()), task.within.saturating_mul(layout.stride() + 1)) {
            (Some((first, last)), margin) if margin == 0 || !self.job.has(Feature::Wrapping) => {
                (first.saturating_sub(margin), last.saturating_add(margin) - first.saturating_sub(margin))
            }
            _ => (0, u32::MAX),
        }
    }

    /// Moves the pending entries that are still the best for their states to the batch and the log, and says whether
    /// one of them may be a goal.
    #[inline]
    fn next_batch(&mut self, heuristic: &mut Heuristic, (first_goal, goal_span): (u32, u32)) -> bool {
        let Store { transitions, labels, pending, batch, log, .. } = &mut *self.store;
        let (plane, first) = (transitions.plane, pending.len().saturating_sub(BATCH));
        if let Some((best, _)) = self.best {
            for entry in &mut pending[first..] {
                let (mode, position) = plane.split(entry.state);
                let rest = heuristic.at(&self.stepper, transitions.modes[mode as usize].state.inventory, position);
                // No label is 0.
                entry.cost = if rest.saturating_add(entry.cost.into()) < best { entry.cost } else { W::default() };
            }
        }
        batch.resize(pending.len() - first, Entry::default());
        let (room, mut kept, mut may_finish) = (&mut batch[..], 0, false);
        labels.update(
            &pending[first..],
            |entry| entry.state,
            |&entry, label| {
                let is_best = *label == entry.cost;
                *label = W::truncated((*label).into() - u64::from(is_best));
                may_finish |= plane.split(entry.state).1.wrapping_sub(first_goal) <= goal_span;
                room[kept] = entry;
                kept += usize::from(is_best);
            },
        );
        pending.truncate(first);
        batch.truncate(kept);
        log.extend(batch.iter().map(|entry| (entry.state, entry.via)));
        may_finish
    }

    fn look_for_finish(&mut self, (first_goal, goal_span): (u32, u32)) {
        let Store { transitions, batch, log, .. } = &*self.store;
        for (place, entry) in (log.len() as u32 - batch.len() as u32..).zip(batch) {
            let (from, cost) = (transitions.plane.split(entry.state), entry.cost.into());
            if from.1.wrapping_sub(first_goal) <= goal_span && self.best.is_none_or(|(best, _)| cost < best) {
                let (at, state, tick) = transitions.walker(&self.stepper, self.board, from);
                if self.finish.holds(&mut self.stepper, at, state, tick) {
                    self.best = Some((cost, place));
                }
            }
        }
    }

    /// Puts `improved` into the open list.
    #[inline]
    fn enqueue(&mut self, heuristic: &mut Heuristic) {
        let Store { transitions, open, improved, .. } = &mut *self.store;
        let (plane, modes) = (transitions.plane, &transitions.modes);
        let read = |entry: &Entry<W>| (entry.cost.into(), plane.split(entry.state).1);
        let inventory = |entry: &Entry<W>| modes[plane.split(entry.state).0 as usize].state.inventory;
        heuristic.enqueue(&self.stepper, open, improved.items(), read, inventory);
    }

    /// Whether it is past a limit, or its tables are so little used that the general search would do better.
    fn is_too_large(&self) -> bool {
        let Store { transitions, labels, open, log, .. } = &*self.store;
        let bytes = transitions.bytes() + labels.bytes() + open.bytes() + size_of_val(&log[..]);
        let states = transitions.modes.len() * self.board.layout.len;
        log.len() >= (1 << (32 - DIRECTION_BITS)) - 1024
            || REEXPANSIONS.is_exceeded_per(log.len() as u64, states as u64 + 256)
            || transitions.bytes() > 4 * KEPT_TABLE_BYTES.get() as usize + 64 * log.len()
            || check_size(self.job, &self.stepper, log.len(), bytes).is_err()
    }
}
