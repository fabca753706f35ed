//! The states of a job and the actions between them, worked out as they are asked for.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::calendar::Calendar;
use super::edges::{Edge, Edges, NO_NODE, NodeId};
use super::index::StateIndex;
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::model::{Choice, Exposure, Finish, Move, NEVER, State, Stepper, StepperMemory, WAIT};
use crate::query::Task;
use crate::search::{Job, check_size};

/// A tick after every event that happens once.
const LATE: u64 = 1 << 62;

/// All of an edge but its ends. Most edges share theirs with many others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Action {
    pub choice: Choice,
    price_bits: u64,
    pub ticks: u64,
    /// Begun at this tick or later, it is fatal.
    pub deadline: u64,
    pub exposures: Vec<Exposure>,
}

impl Action {
    #[inline]
    pub fn price(&self) -> f64 {
        f64::from_bits(self.price_bits.swap_bytes())
    }
}

#[derive(Clone, Copy)]
struct Flags {
    is_expanded: bool,
    may_finish: bool,
}

pub(crate) struct StateGraph<'a> {
    pub job: Job<'a>,
    pub stepper: Stepper<'a>,
    pub calendar: Calendar,
    pub index: StateIndex,
    /// Of the nodes that have been expanded, in the order of the topology's choices and then a wait.
    pub edges: Edges,
    /// The goal without its deadline.
    finish: Finish<'a>,
    flags: Vec<Flags>,
    actions: Vec<Action>,
    action_numbers: FxHashMap<Action, u32>,
    /// By the low byte of a choice, the action that it last had.
    recent: [u32; 256],
}

impl<'a> StateGraph<'a> {
    pub fn new(job: &Job<'a>, memory: &'a mut StepperMemory) -> Result<Self> {
        Ok(Self::with_stepper(job, Stepper::new(job.model, job.schedule()?, &job.task, memory)))
    }

    pub fn with_stepper(job: &Job<'a>, stepper: Stepper<'a>) -> Self {
        Self {
            job: *job,
            calendar: Calendar::of(job, stepper.schedule),
            stepper,
            index: StateIndex::default(),
            edges: Edges::default(),
            finish: Finish::new(job.model, &Task { by: None, ..job.task }),
            flags: Vec::new(),
            actions: Vec::new(),
            action_numbers: FxHashMap::default(),
            recent: [u32::MAX; 256],
        }
    }

    pub fn nodes(&self) -> Range<NodeId> {
        0..self.index.len() as NodeId
    }

    #[inline]
    pub fn cell(&self, node: NodeId) -> Cell {
        self.job.model.grid().cell(self.index.cell(node) as usize)
    }

    /// The node of the walker once it has entered a start; `None` if that is fatal.
    pub fn start(&mut self, cell: Cell) -> Result<Option<NodeId>> {
        let node = self.stepper.start(cell, self.job.task.tick).map(|state| self.node(cell, state, NO_NODE));
        self.stepper.check().map(|()| node)
    }

    /// The nodes of the job's starts, each once.
    pub fn starts(&mut self) -> Result<Vec<NodeId>> {
        let nodes = self.job.task.starts.iter().filter_map(|&cell| self.start(cell).transpose());
        let mut nodes = nodes.collect::<Result<Vec<_>>>()?;
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    /// The node of a state on `at`. `near` is one that may be close to it, or else [`NO_NODE`].
    #[inline(always)]
    pub fn node(&mut self, at: Cell, state: State, near: NodeId) -> NodeId {
        let node = self.index.find_or_add(self.job.model.grid(), at, state, near);
        if node as usize == self.flags.len() {
            let may_finish = self.finish.holds(&mut self.stepper, at, state, LATE);
            self.flags.push(Flags { is_expanded: false, may_finish });
            self.edges.add_node();
        }
        node
    }

    /// Whether the goal holds on a node at some tick, the deadline aside.
    #[inline]
    pub fn may_finish(&self, node: NodeId) -> bool {
        self.flags[node as usize].may_finish
    }

    #[inline]
    pub fn is_goal(&self, node: NodeId, tick: u64) -> bool {
        self.may_finish(node)
            && self.job.task.by.is_none_or(|by| tick <= by)
            && (!self.job.task.safe || self.stepper.schedule.next_hot(self.index.cell(node), tick) == NEVER)
    }

    /// Works out a node's edges if that has not been done, and gives their numbers.
    #[inline]
    pub fn expand(&mut self, node: NodeId) -> Result<Range<usize>> {
        if !self.flags[node as usize].is_expanded {
            self.add_edges(node)?;
        }
        Ok(self.edges.numbers(node))
    }

    #[inline(never)]
    fn add_edges(&mut self, node: NodeId) -> Result<()> {
        let (model, at, state, nodes) = (self.job.model, self.cell(node), self.index.state(node), self.index.len());
        for choice in model.topology.choices(state.cell).chain(model.level.moves().wait.map(|_| WAIT)) {
            if let Some(made) = self.stepper.attempt(at, state, choice).filter(|made| made.deadline > 0) {
                let edge = Edge { action: self.number(choice, &made), to: self.node(made.rest, made.to, node) };
                self.edges.add(node, edge);
            }
        }
        self.flags[node as usize].is_expanded = true;
        if nodes / 256 != self.index.len() / 256 { self.check_size(0, 0) } else { self.stepper.check() }
    }

    /// The number of the action that the stepper has just made.
    #[inline(always)]
    fn number(&mut self, choice: Choice, &Move { price, ticks, deadline, .. }: &Move) -> u32 {
        // Whole numbers differ only in their high bits, which a multiplying hash mixes poorly.
        let (price_bits, exposures) = (price.to_bits().swap_bytes(), self.stepper.exposures());
        let recent = &mut self.recent[choice as usize % 256];
        let is_same = |it: &Action| {
            (it.choice, it.price_bits, it.ticks, it.deadline) == (choice, price_bits, ticks, deadline)
                && it.exposures == exposures
        };
        if !self.actions.get(*recent as usize).is_some_and(is_same) {
            let action = Action { choice, price_bits, ticks, deadline, exposures: exposures.to_vec() };
            *recent = *self.action_numbers.entry(action).or_insert_with_key(|action| {
                self.actions.push(action.clone());
                self.actions.len() as u32 - 1
            });
        }
        *recent
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    #[inline]
    pub fn action(&self, number: u32) -> &Action {
        &self.actions[number as usize]
    }

    /// Whether an action that is begun at a tick is survived.
    #[inline]
    pub fn survives(&self, action: &Action, tick: u64) -> bool {
        tick < action.deadline
            && action.exposures.iter().all(|it| self.stepper.schedule.blocked_until(it, tick) == tick)
    }

    /// An error if the graph is past a limit, together with so many states and bytes of the caller's.
    pub fn check_size(&self, states: usize, bytes: usize) -> Result<()> {
        self.stepper.check()?;
        if self.edges.len() > 1 << 31 {
            return Err(Error::limit(Limit::Range, "the level has more actions than an analysis can number"));
        }
        let own = self.index.bytes() + self.edges.bytes() + 3 * size_of_val(&self.actions[..]) + 24 * self.index.len();
        check_size(&self.job, &self.stepper, states.max(self.index.len()), own.saturating_add(bytes))
    }
}
