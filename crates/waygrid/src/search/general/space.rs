//! The state space of one walker under any rules.

use super::clock::Clock;
use super::dominance::DominanceTable;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, LAST_TICK, Step};
use crate::model::{Choice, Dynamics, Feature, Finish, NEVER, State, Stepper, WAIT, plus};
use crate::search::best_first::{BestFirst, Log, NO_NODE, Node, NodeId, StateSpace};
use crate::search::board::Board;
use crate::search::heuristics::{Heuristic, WalkerCosts};
use crate::search::job::Job;
use crate::search::meter::Meter;
use crate::search::size_limit::check_size;
use crate::tuning::DEPARTURES_AT_ONCE;

/// The walker at rest at a tick, and how it got there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label {
    pub walker: State,
    pub tick: u64,
    /// The step that led here, and the ticks waited before it.
    pub step: Choice,
    pub waited: u64,
    /// If so, this is no arrival. It stands for trying `step` from its parent again, from `tick` on.
    is_retry: bool,
    /// The next label on each of the two lists of the [`DominanceTable`].
    pub(super) next: [NodeId; 2],
}

impl Label {
    fn new(walker: State, tick: u64, step: Choice, waited: u64) -> Self {
        Self { walker, tick, step, waited, is_retry: false, next: [NO_NODE; 2] }
    }

    /// Whether a route may end with it. One that is past the last tick is an error once it is expanded.
    pub(super) fn is_arrival(&self) -> bool {
        !self.is_retry && self.tick <= LAST_TICK
    }
}

pub(crate) struct WalkerSpace<'a> {
    pub(super) job: &'a Job<'a>,
    pub stepper: Stepper<'a>,
    pub(super) clock: Clock<'a>,
    pub(super) finish: Finish<'a>,
    pub(super) board: Option<&'a Board>,
    pub(super) heuristic: Heuristic<'a>,
    pub(super) walkers: Option<WalkerCosts<'a>>,
    pub(super) table: &'a mut DominanceTable,
    /// By label, the tick at which its [trip](Clock::limits_trips) began. Empty unless the clock limits trips.
    pub(super) trip_starts: &'a mut Vec<u64>,
    /// The moves that have been made from the start, at no cost, before the search begins.
    pub(super) played: &'a [Step],
}

impl StateSpace for WalkerSpace<'_> {
    type State = Label;
    type Cost = f64;
    type Key = Cell;

    fn starts(&mut self, search: &mut BestFirst<Label>) -> Result<()> {
        self.table.reset();
        self.trip_starts.clear();
        let task = self.job.task;
        for &start in task.starts {
            if let Some((walker, tick)) = self.first_state(start) {
                let label = Label::new(walker, tick, WAIT, 0);
                let cost = plus(self.job.start_price(start)?, task.source_cost(walker.cell));
                self.offer(search, self.cell(walker), Node::new(NO_NODE, label, cost));
            }
        }
        self.stepper.check()
    }

    #[inline]
    fn successors(&mut self, id: NodeId, search: &mut BestFirst<Label>, meter: &mut Meter) -> Result<()> {
        let Label { walker, tick, step, is_retry, .. } = search.log[id].state;
        if tick > LAST_TICK {
            return Err(Error::limit(Limit::Range, "the search passed the limit of 2^60 ticks"));
        }
        meter.expand(1)?;
        let (at, choices, wait) = (self.cell(walker), self.stepper.choices(walker), self.clock.wait);
        match wait {
            Some(wait) if is_retry => self.depart(search, search.log[id].parent(), at, step, tick, wait),
            Some(wait) if self.idles(at, walker) => choices.for_each(|it| self.depart(search, id, at, it, tick, wait)),
            _ => choices.chain(wait.map(|_| WAIT)).for_each(|choice| self.act(search, id, at, choice)),
        }
        self.stepper.check()
    }

    #[inline]
    fn is_goal(&mut self, _: NodeId, Node { state: label, .. }: &Node<Label>) -> bool {
        let at = self.cell(label.walker);
        label.is_arrival() && self.finish.holds(&mut self.stepper, at, label.walker, label.tick)
    }

    #[inline(always)]
    fn heuristic(&mut self, at: Cell, node: &Node<Label>) -> f64 {
        if let Some(walkers) = self.walkers.as_ref().filter(|_| !cfg!(waygrid_lite)) {
            return walkers.cost(&self.stepper, node.state.walker.inventory, at);
        }
        self.heuristic.cost(&self.stepper, self.board, node.state.walker.inventory, at)
    }

    #[inline(always)]
    fn admit(&mut self, at: Cell, node: &mut Node<Label>, log: &mut Log<Label>) -> Option<NodeId> {
        let Label { walker, tick, is_retry, .. } = node.state;
        let trip_start = self.clock.limits_trips().then(|| self.trip_start(node, log));
        if !is_retry {
            if self.job.task.by.is_some_and(|by| tick > by)
                || trip_start.is_some_and(|start| self.clock.is_trip_too_long(start, tick))
            {
                return None;
            }
            let clock = if self.idles(at, walker) { self.clock } else { self.clock.without_waiting() };
            self.table.admit(node, at, log, &self.stepper, &clock)?;
        }
        if let Some(start) = trip_start {
            self.trip_starts.push(start);
        }
        Some(log.next_id())
    }

    fn check_size(&self, nodes: usize, bytes: usize) -> Result<()> {
        check_size(self.job, &self.stepper, nodes, bytes + self.table.bytes())
    }
}

impl WalkerSpace<'_> {
    #[inline]
    pub(super) fn cell(&self, walker: State) -> Cell {
        self.job.model.grid().cell(walker.cell as usize)
    }

    /// The state and the tick after entering a start and making the moves that have been played.
    fn first_state(&mut self, start: Cell) -> Option<(State, u64)> {
        let first = (self.stepper.start(start, self.job.task.tick)?, self.job.task.tick);
        self.played.iter().try_fold(first, |(state, tick), &step| {
            let at = self.cell(state);
            let choice = self.stepper.choice_of(at, state, step)?;
            self.stepper.act(at, state, choice, tick).map(|action| (action.to, tick + action.ticks))
        })
    }

    /// Keeps the driver's code, which is always inlined, from being repeated wherever a label is made.
    #[inline]
    fn offer(&mut self, search: &mut BestFirst<Label>, at: Cell, node: Node<Label>) {
        search.offer(self, at, node);
    }

    /// Whether a walker may wait for any time as one action. With a script on each move, a wait may change the walker,
    /// and a cooldown that runs while it waits here cannot be made up for by waiting later.
    #[inline]
    fn idles(&mut self, at: Cell, walker: State) -> bool {
        self.clock.wait.is_some()
            && !self.stepper.waits_by_ticks()
            && (!self.job.has(Feature::MoveScript)
                || !self.stepper.inventories.is_cooling(walker.inventory) && self.stepper.can_idle(at, walker))
    }

    /// When the route to a new label last left a cell that was safe for the rest of its epoch.
    fn trip_start(&self, node: &Node<Label>, log: &Log<Label>) -> u64 {
        let Some(Node { state: from, .. }) = log.get(node.parent()) else { return NEVER };
        let (left, hot) = (from.tick + node.state.waited, self.stepper.schedule.next_hot(from.walker.cell, from.tick));
        if self.clock.is_safe_for_epoch(left, hot) { left } else { self.trip_starts[node.parent() as usize] }
    }

    /// Tries one action from a label at once.
    #[inline]
    fn act(&mut self, search: &mut BestFirst<Label>, id: NodeId, at: Cell, choice: Choice) {
        let Node { state: Label { walker, tick, .. }, cost, .. } = search.log[id];
        if let Some(action) = self.stepper.act(at, walker, choice, tick) {
            let label = Label::new(action.to, tick + action.ticks, choice, 0);
            self.offer(search, action.rest, Node::new(id, label, plus(cost, action.price)));
        }
    }

    /// Tries one step from a label that [idles](Self::idles), at the first tick from `earliest` on that may be of use.
    #[inline]
    fn depart(&mut self, search: &mut BestFirst<Label>, id: NodeId, at: Cell, step: Choice, earliest: u64, wait: f64) {
        let Node { state: Label { walker, tick: since, .. }, cost, .. } = search.log[id];
        let mut next = earliest.max(since + self.stepper.cooldown_before(at, walker, step));
        let Some(ready) = self.stepper.waited(at, walker, next - since) else { return };
        let Some(mut action) = self.stepper.step(at, ready, step) else { return };
        let dangers = self.stepper.schedule;
        let too_late = dangers.next_hot(walker.cell, since).min(action.deadline).min(self.job.task.by.unwrap_or(NEVER));
        let cost_at = |tick: u64| plus(cost, wait * (tick - since) as f64);
        for _ in 0..DEPARTURES_AT_ONCE.size() {
            let tick = next;
            if tick >= too_late || tick > LAST_TICK {
                break;
            }
            next = self.stepper.exposures().iter().map(|it| dangers.blocked_until(it, tick)).max().unwrap_or(tick);
            if next > tick {
                continue;
            }
            if self.stepper.inventories.is_cooling(ready.inventory) {
                let cooled = self.stepper.waited(at, walker, tick - since);
                action = cooled.and_then(|cooled| self.stepper.step(at, cooled, step)).unwrap_or(action);
            }
            let label = Label::new(action.to, tick + action.ticks, step, tick - since);
            self.offer(search, action.rest, Node::new(id, label, plus(cost_at(tick), action.price)));
            // Arriving later in the same safe interval is no better than waiting there.
            let dynamics = self.clock.dynamics;
            next = match dynamics {
                Dynamics::Changing if !self.idles(action.rest, action.to) => tick + 1,
                Dynamics::Changing if dangers.flickers(action.to.cell) => {
                    dangers.next_hot(action.to.cell, label.tick).saturating_sub(action.ticks - 1)
                }
                _ => NEVER,
            };
            if next > NEVER / 2 {
                return;
            }
            break;
        }
        if next < too_late {
            next = self.clock.next_departure(since, next);
        }
        if next < too_late {
            let retry = Label { is_retry: true, ..Label::new(walker, next, step, 0) };
            self.offer(search, at, Node::new(id, retry, cost_at(next)));
        }
    }
}
