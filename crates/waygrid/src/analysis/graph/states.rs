//! The states of a job and the actions between them, worked out as they are asked for.

use std::ops::Range;

use super::actions::{Action, Actions};
use super::calendar::Calendar;
use super::edges::{Edge, Edges};
use super::index::StateIndex;
use super::{NO_NODE, NodeId};
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::model::{Feature, Features, Finish, Heading, Move, NEVER, State, Stepper, StepperMemory, WAIT, plus};
use crate::query::Task;
use crate::search::{Job, check_size};

/// A tick after every event that happens once.
const LATE: u64 = 1 << 62;

/// With only these, a step onto a tile that has no rules changes nothing but the cell, and the cooldowns that are running.
const PLAIN_STEPS: Features =
    Features::MEMORYLESS.without(Features::of(&[Feature::WideWalker, Feature::Average])).with(&[
        Feature::Doors,
        Feature::Colors,
        Feature::Needs,
        Feature::Charges,
        Feature::Cooldowns,
        Feature::Conditions,
        Feature::Scripts,
        Feature::Formulas,
        Feature::GoalKeys,
        Feature::GoalCondition,
    ]);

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
    actions: Actions,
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
            actions: Actions::new(),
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

    /// What a route pays for beginning with one of the [`starts`](Self::starts).
    pub fn start_price(&self, start: NodeId) -> Result<f64> {
        Ok(plus(self.job.start_price(self.cell(start))?, self.source_cost(start)))
    }

    /// What a field's start or a flow's goal adds to a cost.
    pub fn source_cost(&self, node: NodeId) -> f64 {
        self.job.task.source_cost(self.index.cell(node))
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
            && (!self.job.task.safe || self.stepper.stays_safe(self.index.state(node), tick))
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
        let has_plain_steps =
            self.job.features.is_within(PLAIN_STEPS) && !self.stepper.inventories.is_cooling(state.inventory);
        for choice in self.stepper.choices(state).chain(model.level.moves().wait.map(|_| WAIT)) {
            if has_plain_steps && choice < WAIT {
                let Some((to, terrain)) = model.passage(at, choice as Heading, &model.first_board()) else { continue };
                let (cell, schedule) = (model.grid().index(to) as u32, self.stepper.schedule);
                if terrain.kind == 0
                    && (self.job.is_timeless() || !schedule.flickers(cell) && schedule.closes_at(cell) == NEVER)
                {
                    let action =
                        self.actions.number(choice, terrain.cost * model.factor(choice as Heading), 1, NEVER, &[]);
                    let to = self.node(to, State { cell, ..state }, node);
                    self.edges.add(node, Edge { to, action });
                    continue;
                }
            }
            if let Some(Move { to, rest, price, ticks, deadline: deadline @ 1.. }) =
                self.stepper.attempt(at, state, choice)
            {
                let action = self.actions.number(choice, price, ticks, deadline, self.stepper.exposures());
                let to = self.node(rest, to, node);
                self.edges.add(node, Edge { to, action });
            }
        }
        self.flags[node as usize].is_expanded = true;
        if nodes / 256 != self.index.len() / 256 { self.check_size(0, 0) } else { self.stepper.check() }
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions.all
    }

    #[inline]
    pub fn action(&self, number: u32) -> &Action {
        &self.actions.all[number as usize]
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
        let own = self.index.bytes() + self.edges.bytes() + 3 * size_of_val(self.actions()) + 24 * self.index.len();
        check_size(&self.job, &self.stepper, states.max(self.index.len()), own.saturating_add(bytes))
    }
}
