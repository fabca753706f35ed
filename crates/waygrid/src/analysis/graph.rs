//! Every state that a job can reach, and the actions between them.
//!
//! A search drops states that others outdo. Ties, softlocks and costs to the goal need them all, so here time goes
//! tick by tick until it starts to repeat. Play ends at the goal, so a goal state has no actions.

use rustc_hash::FxHashMap;

use super::errand::{WAIT, capped_sum, in_range, route_of};
use crate::compile::{Finish, Heading, Kit, State, Stepper, Tempo};
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::route::Route;
use crate::search::general::check_size;
use crate::search::{Job, Meter, RadixQueue};

/// An index into [`Graph::nodes`].
pub(super) type NodeId = u32;

pub(super) const NO_NODE: NodeId = NodeId::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub state: State,
    /// Folded.
    pub tick: u64,
    /// Of a cheapest way here, which comes from `parent` by `choice`.
    pub cost: f64,
    pub parent: NodeId,
    pub choice: Heading,
    pub is_goal: bool,
    /// Whether some step fails only because of a danger that will pass.
    pub is_cornered: bool,
    degree: u8,
    first_edge: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub price: f64,
    pub to: NodeId,
    pub choice: Heading,
}

pub(super) struct Graph {
    pub nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The first so many nodes are the starts.
    pub starts: usize,
    calendar: Calendar,
    pages: FxHashMap<PageKey, u32>,
    slots: Vec<[NodeId; 16]>,
}

/// What the states on one square of 4 x 4 cells share, so that neighbours share a cache line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PageKey {
    tick: u64,
    square: u32,
    kit: Kit,
    run: u32,
    heading: Heading,
}

impl PageKey {
    /// The page of a state on `at`, and its place there.
    #[inline]
    fn of(job: &Job, at: Cell, State { kit, run, heading, .. }: State, tick: u64) -> (Self, usize) {
        let square = (at.y / 4) * job.map.grid().width().div_ceil(4) + at.x / 4;
        (Self { tick, square, kit, run, heading }, (at.y % 4 * 4 + at.x % 4) as usize)
    }
}

/// From the tick `settled` on, the dangers and the goal are the same every `period` ticks.
#[derive(Clone, Copy)]
struct Calendar {
    settled: u64,
    period: u64,
}

impl Calendar {
    fn of(job: &Job, stepper: &Stepper) -> Self {
        let (timing, area) = (job.map.timing, job.map.grid().area());
        let last_event = if timing.tempo == Tempo::Still { None } else { stepper.dangers.events(area).last() };
        let too_late = job.task.by.map_or(0, |by| by.saturating_add(1));
        Self {
            settled: last_event.map_or(too_late, |&tick| tick.max(too_late)),
            period: timing.period.unwrap_or(u64::MAX),
        }
    }

    #[inline]
    fn fold(self, tick: u64) -> u64 {
        match tick.checked_sub(self.settled) {
            Some(_) if self.period == 1 => self.settled,
            Some(age) if age >= self.period => self.settled + age % self.period,
            _ => tick,
        }
    }

    /// How many ticks a walker that stays alive can tell apart.
    fn span(self, job: &Job) -> u64 {
        let cooldowns = job.map.rules.abilities.iter().filter(|_| job.map.facts.cooldowns);
        let ticks = self.settled.saturating_sub(job.task.tick).saturating_add(self.period);
        cooldowns.fold(ticks, |ticks, ability| ticks.max(ability.cooldown))
    }
}

impl Graph {
    /// The states that can be reached from `starts` by way of those that `admits`, given the cell, tick and cost.
    pub fn explore(
        job: &Job,
        stepper: &mut Stepper,
        starts: impl Iterator<Item = Cell>,
        admits: impl Fn(Cell, u64, f64) -> bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let calendar = Calendar::of(job, stepper);
        let graph = Self {
            nodes: Vec::new(),
            edges: Vec::new(),
            starts: 0,
            calendar,
            pages: FxHashMap::default(),
            slots: Vec::new(),
        };
        let (finish, queue) = (Finish::new(job.map, &job.task), RadixQueue::default());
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
            let node = &explorer.graph.nodes[id as usize];
            if cost == node.cost && !node.is_goal {
                meter.expand(1)?;
                explorer.expand(id);
                explorer.check_size()?;
            }
        }
        Ok(explorer.graph)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn ids(&self) -> std::ops::Range<NodeId> {
        0..self.nodes.len() as NodeId
    }

    pub fn goals(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.ids().filter(|&id| self.node(id).is_goal)
    }

    /// The first of the cheapest among some nodes.
    pub fn cheapest(&self, ids: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        ids.min_by(|&one, &other| self.node(one).cost.total_cmp(&self.node(other).cost))
    }

    #[inline]
    pub fn edges(&self, id: NodeId) -> &[Edge] {
        let node = self.node(id);
        &self.edges[node.first_edge..][..usize::from(node.degree)]
    }

    pub fn find(&self, job: &Job, at: Cell, state: State, tick: u64) -> Option<NodeId> {
        let (key, place) = PageKey::of(job, at, state, self.calendar.fold(tick));
        Some(self.slots[*self.pages.get(&key)? as usize][place]).filter(|&id| id != NO_NODE)
    }

    /// A node, its parent, and so on.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let parent = |&id: &NodeId| Some(self.node(id).parent).filter(|&parent| parent != NO_NODE);
        std::iter::successors(Some(id), parent).map(|id| (id, self.node(id)))
    }

    pub fn route_to(&self, job: &Job, id: NodeId) -> Result<Route> {
        in_range(job, self.node(id).cost)?;
        let way: Vec<&Node> = self.lineage(id).map(|(_, node)| node).collect();
        let start = job.map.grid().cell(way[way.len() - 1].state.cell as usize);
        route_of(job, start, way.iter().rev().skip(1).map(|node| node.choice))
    }

    pub fn predecessors(&self) -> Predecessors {
        let mut offsets = vec![0; self.nodes.len() + 1];
        self.edges.iter().for_each(|edge| offsets[edge.to as usize] += 1);
        let mut total = 0;
        for offset in &mut offsets {
            total += *offset;
            *offset = total;
        }
        let mut from = vec![0; self.edges.len()];
        for id in self.ids() {
            for edge in self.edges(id) {
                offsets[edge.to as usize] -= 1;
                from[offsets[edge.to as usize]] = id;
            }
        }
        Predecessors { offsets, from }
    }

    /// Makes each node's cost, parent and choice those of a cheapest way on to a goal, and drops the edges.
    /// The cost is infinite where there is no way within `ceiling`.
    pub fn turn_round(&mut self, job: &Job, ceiling: f64, meter: &mut Meter) -> Result<()> {
        let (predecessors, edges) = (self.predecessors(), std::mem::take(&mut self.edges));
        let mut queue = RadixQueue::default();
        queue.reset(true);
        for (id, node) in (0..).zip(&mut self.nodes) {
            (node.cost, node.parent) = (if node.is_goal { 0.0 } else { f64::INFINITY }, NO_NODE);
            if node.is_goal {
                queue.push(0.0, id);
            }
        }
        while let Some((cost, id)) = queue.pop() {
            if cost > self.node(id).cost {
                continue;
            }
            meter.expand(1)?;
            for &from in predecessors.of(id) {
                let node = &mut self.nodes[from as usize];
                for edge in edges[node.first_edge..][..usize::from(node.degree)].iter().filter(|edge| edge.to == id) {
                    let total = capped_sum(cost, edge.price);
                    if total < node.cost && total <= ceiling {
                        (node.cost, node.parent, node.choice) = (total, id, edge.choice);
                        queue.push(total, from);
                    }
                }
            }
        }
        let mut costs = self.nodes[..self.starts].iter().map(|node| node.cost).filter(|cost| cost.is_finite());
        costs.try_for_each(|cost| in_range(job, cost))
    }
}

/// For each node, where the edges into it come from.
pub(super) struct Predecessors {
    offsets: Vec<usize>,
    from: Vec<NodeId>,
}

impl Predecessors {
    #[inline]
    pub fn of(&self, id: NodeId) -> &[NodeId] {
        &self.from[self.offsets[id as usize]..self.offsets[id as usize + 1]]
    }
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
        let (map, Node { state, tick, .. }) = (self.job.map, *self.graph.node(id));
        let (at, first_edge) = (map.grid().cell(state.cell as usize), self.graph.edges.len());
        let mut is_cornered = false;
        for &heading in &map.rules.headings.steps {
            let Some(action) = self.stepper.step(at, state, heading) else { continue };
            if self.stepper.survives(&action, tick) {
                self.connect(id, heading, action.price, action.rest, action.to, tick + action.ticks);
            } else {
                is_cornered |= tick < action.deadline;
            }
        }
        if let Some(price) = map.level.moves().wait.filter(|_| !self.stepper.dangers.is_hot(state.cell, tick + 1)) {
            let rested = self.stepper.waited(state, 1);
            self.connect(id, WAIT, price, at, rested, tick + 1);
        }
        let node = &mut self.graph.nodes[id as usize];
        (node.first_edge, node.degree) = (first_edge, (self.graph.edges.len() - first_edge) as u8);
        node.is_cornered = is_cornered;
    }

    #[inline]
    fn connect(&mut self, from: NodeId, choice: Heading, price: f64, at: Cell, state: State, tick: u64) {
        if let Some(to) = self.reach(at, state, tick, capped_sum(self.graph.node(from).cost, price), (from, choice)) {
            self.graph.edges.push(Edge { price, to, choice });
        }
    }

    #[inline]
    fn reach(&mut self, at: Cell, state: State, tick: u64, cost: f64, via: (NodeId, Heading)) -> Option<NodeId> {
        if !(self.admits)(at, tick, cost) {
            return None;
        }
        let Graph { nodes, pages, slots, calendar, .. } = &mut self.graph;
        let ((parent, choice), tick) = (via, calendar.fold(tick));
        let (key, place) = PageKey::of(self.job, at, state, tick);
        let page = *pages.entry(key).or_insert_with(|| {
            slots.push([NO_NODE; 16]);
            slots.len() as u32 - 1
        });
        let id = &mut slots[page as usize][place];
        if *id == NO_NODE {
            *id = nodes.len() as NodeId;
            let is_goal = self.finish.holds(self.stepper, at, state, tick);
            let (is_cornered, degree, first_edge) = (false, 0, 0);
            nodes.push(Node { state, tick, cost, parent, choice, is_goal, is_cornered, degree, first_edge });
        } else if let Some(node) = nodes.get_mut(*id as usize).filter(|node| cost < node.cost) {
            (node.cost, node.parent, node.choice) = (cost, parent, choice);
        } else {
            return Some(*id);
        }
        self.queue.push(cost, *id);
        Some(*id)
    }

    #[inline]
    fn check_size(&mut self) -> Result<()> {
        /// Where the ticks alone outnumber the states allowed, this many are enough to see that it is hopeless.
        const HOPELESS: usize = 1 << 20;
        let Graph { nodes, edges, pages, slots, calendar, .. } = &self.graph;
        if nodes.len() < self.next_size_check {
            return Ok(());
        }
        self.next_size_check = nodes.len() + 256;
        let (span, most) = (calendar.span(self.job), self.job.map.level.limits().states);
        if span > most && nodes.len() > HOPELESS + self.job.map.grid().area() {
            let message = format!("the level takes {span} ticks or more to repeat, past the limit of {most} states");
            return Err(Error::limit(Limit::States, message));
        }
        // The analyses add about 24 bytes a node and 4 an edge.
        let bytes = nodes.len() * (size_of::<Node>() + 24) + edges.len() * (size_of::<Edge>() + 4);
        check_size(self.job, self.stepper, nodes.len(), bytes + slots.len() * 64 + pages.capacity() * 33)
    }
}
