//! Building the state graph, in order of cost.

use super::calendar::Calendar;
use super::errand::{WAIT, capped_sum};
use super::graph::{Graph, NO_NODE, NodeId};
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::model::{Finish, Heading, State, Stepper};
use crate::search::check_size;
use crate::search::{Job, Meter, RadixQueue};

/// The states that can be reached from `starts` by way of those that `admits`, given the cell, tick and cost.
pub(super) fn explore(
    job: &Job,
    stepper: &mut Stepper,
    starts: impl Iterator<Item = Cell>,
    admits: impl Fn(Cell, u64, f64) -> bool,
    meter: &mut Meter,
) -> Result<Graph> {
    if job.has(crate::model::Feature::Links) || job.has(crate::model::Feature::Floors) {
        return Err(Error::invalid("this analysis cannot follow links yet"));
    }
    let graph = Graph::new(job, Calendar::of(job, stepper));
    let (finish, queue) = (Finish::new(job.model, &job.task), RadixQueue::default());
    let mut explorer = Explorer { graph, job, stepper, finish, queue, admits, next_size_check: 0 };
    explorer.queue.reset(true);
    for start in starts {
        if let Some(state) = explorer.stepper.start(start, job.task.tick) {
            explorer.reach(start, state, job.task.tick, 0.0, (NO_NODE, WAIT));
            explorer.check_size()?;
        }
    }
    explorer.graph.starts = explorer.graph.nodes.len();
    while let Some((cost, id)) = explorer.queue.pop() {
        let node = explorer.graph.node(id);
        if cost == node.cost && !node.is_goal {
            meter.expand(1)?;
            explorer.expand(id);
            explorer.check_size()?;
        }
    }
    Ok(explorer.graph)
}

struct Explorer<'a, 's, Admits> {
    graph: Graph,
    job: &'a Job<'a>,
    stepper: &'a mut Stepper<'s>,
    finish: Finish<'a>,
    queue: RadixQueue,
    admits: Admits,
    next_size_check: usize,
}

impl<Admits: Fn(Cell, u64, f64) -> bool> Explorer<'_, '_, Admits> {
    fn expand(&mut self, id: NodeId) {
        let (model, (state, tick)) = (self.job.model, self.graph.state(id));
        let at = model.grid().cell(state.cell as usize);
        for &heading in &model.topology.steps {
            let Some(action) = self.stepper.step(at, state, heading.into()) else { continue };
            if self.stepper.survives(&action, tick) {
                self.connect(id, heading, action.price, action.rest, action.to, tick + action.ticks);
            } else {
                self.graph.nodes[id as usize].is_cornered |= tick < action.deadline;
            }
        }
        if let Some(price) = model.level.moves().wait.filter(|_| !self.stepper.schedule.is_hot(state.cell, tick + 1)) {
            if let Some(rested) = self.stepper.waited(at, state, 1) {
                self.connect(id, WAIT, price, at, rested, tick + 1);
            }
        }
    }

    #[inline(always)]
    fn connect(&mut self, from: NodeId, choice: Heading, price: f64, at: Cell, state: State, tick: u64) {
        if let Some(to) = self.reach(at, state, tick, capped_sum(self.graph.node(from).cost, price), (from, choice)) {
            self.graph.add_edge(from, to, choice, price);
        }
    }

    #[inline(always)]
    fn reach(&mut self, at: Cell, state: State, tick: u64, cost: f64, via: (NodeId, Heading)) -> Option<NodeId> {
        if !(self.admits)(at, tick, cost) {
            return None;
        }
        let id = self.graph.find_or_add(at, state, tick, via.0);
        let node = &mut self.graph.nodes[id as usize];
        if cost < node.cost {
            node.is_goal = self.finish.holds(self.stepper, at, state, tick);
            (node.cost, (node.parent, node.choice)) = (cost, via);
            self.queue.push(cost, id);
        }
        Some(id)
    }

    #[inline]
    fn check_size(&mut self) -> Result<()> {
        /// Where the ticks alone outnumber the states allowed, this many are enough to see that it is hopeless.
        const HOPELESS: usize = 1 << 19;
        let (graph, job) = (&self.graph, self.job);
        if graph.size() < self.next_size_check {
            return Ok(());
        }
        self.next_size_check = graph.size() + 1024;
        let (span, most) = (graph.calendar.span(job), job.model.level.limits().states);
        if span > most && graph.nodes.len() > HOPELESS + job.model.grid().area() {
            let message = format!("the level takes {span} ticks or more to repeat, past the limit of {most} states");
            return Err(Error::limit(Limit::States, message));
        }
        if !graph.has_room() {
            return Err(Error::limit(Limit::Range, "the level has more actions or prices than an analysis can number"));
        }
        check_size(job, self.stepper, graph.nodes.len(), graph.bytes())
    }
}
