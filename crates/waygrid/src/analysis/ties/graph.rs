//! The states and actions that lie on some cheapest route.

use crate::analysis::costs::{capped_sum, with_rounding};
use crate::analysis::graph::{NO_NODE, NodeId, StateGraph, StateIndex, TimedIndex};
use crate::error::Result;
use crate::model::{Choice, StepperMemory, WAIT};
use crate::route::{Cost, Route};
use crate::search::{GoalBound, Job, Leg, Meter, RadixQueue, Tables};

const NO_ARRIVAL: u32 = u32::MAX;

/// A way into a state at its least cost: an action, or starting there.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    from: NodeId,
    pub choice: Choice,
    /// The next into the same state.
    next: u32,
}

impl Arrival {
    /// `None` for a start.
    #[inline]
    pub fn from(self) -> Option<NodeId> {
        (self.from != NO_NODE).then_some(self.from)
    }
}

/// Its states are pairs of a node and a tick. Each state's first arrival leads back towards a start.
pub(crate) struct TieGraph {
    /// Where the routes end.
    pub ends: Vec<NodeId>,
    /// The states on some route, by how few actions they are from its end.
    pub members: Vec<NodeId>,
    index: TimedIndex,
    first_arrivals: Vec<u32>,
    arrivals: Vec<Arrival>,
}

impl TieGraph {
    /// For a job whose cheapest route costs `par`. It looks at no state that a bound shows to be dearer.
    pub fn search(states: &mut StateGraph, tables: &Tables, par: Cost, meter: &mut Meter) -> Result<Self> {
        let (job, index) = (states.job, TimedIndex::new(states.calendar));
        let (mut bound, ceiling) = (GoalBound::new(&job, tables), with_rounding(&job, par.0));
        // By node.
        let mut bounds = Vec::new();
        let graph = Self { ends: vec![], members: vec![], index, first_arrivals: vec![], arrivals: vec![] };
        let mut search = Search { graph, costs: Vec::new(), queue: RadixQueue::default() };
        search.queue.reset(true);
        for start in states.starts()? {
            search.reach((start, job.task.tick), 0.0, NO_NODE, WAIT);
        }
        let mut next_check = 0;
        while let Some((cost, id)) = search.queue.pop() {
            let (node, tick) = search.graph.index.get(id);
            if cost > search.costs[id as usize] {
                continue;
            }
            if states.is_goal(node, tick) {
                search.graph.ends.extend(Cost(cost).ties_with(par).then_some(id));
                continue;
            }
            meter.expand(1)?;
            let numbers = states.expand(node)?;
            let new = states.nodes().skip(bounds.len());
            bounds.extend(
                new.map(|node| bound.cost(&states.stepper, states.index.state(node).inventory, states.cell(node))),
            );
            for edge in numbers.map(|number| states.edges.get(number)) {
                let action = states.action(edge.action);
                let (total, later) = (capped_sum(cost, action.price()), tick + action.ticks);
                if total + bounds[edge.to as usize] <= ceiling
                    && job.task.by.is_none_or(|by| later <= by)
                    && states.survives(action, tick)
                {
                    search.reach((edge.to, later), total, id, action.choice);
                }
            }
            if search.costs.len() >= next_check {
                next_check = search.costs.len() + 256;
                states.check_size(search.costs.len(), search.graph.bytes())?;
            }
        }
        search.graph.list_members();
        Ok(search.graph)
    }

    fn list_members(&mut self) {
        let (mut members, mut is_member, mut done) = (self.ends.clone(), vec![false; self.len()], 0);
        while let Some(&id) = members.get(done) {
            let earlier = self.arrivals(id).filter_map(Arrival::from);
            members.extend(earlier.filter(|&from| !std::mem::replace(&mut is_member[from as usize], true)));
            done += 1;
        }
        self.members = members;
    }

    /// With what its users add.
    fn bytes(&self) -> usize {
        self.index.bytes() + size_of_val(&self.arrivals[..]) + 32 * self.len()
    }

    /// Every state's number is below this.
    pub fn len(&self) -> usize {
        self.index.len()
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> NodeId {
        self.index.get(id).0
    }

    #[inline]
    pub fn arrivals(&self, id: NodeId) -> impl Iterator<Item = Arrival> {
        let first = self.arrivals[self.first_arrivals[id as usize] as usize];
        std::iter::successors(Some(first), |&arrival| self.next_arrival(arrival))
    }

    #[inline]
    pub fn next_arrival(&self, arrival: Arrival) -> Option<Arrival> {
        self.arrivals.get(arrival.next as usize).copied()
    }

    pub fn is_one_route(&self) -> bool {
        self.ends.len() == 1 && self.members.iter().all(|&id| self.arrivals(id).nth(1).is_none())
    }

    /// The route that some arrivals make, given from the one into `end` back to a start.
    pub fn route(&self, job: &Job, states: &StateIndex, end: NodeId, arrivals: &[Arrival]) -> Result<Route> {
        let actions = &arrivals[..arrivals.len() - 1];
        let start = states.cell(self.node(actions.last().map_or(end, |first| first.from)));
        let legs = Vec::from_iter(actions.iter().map(|action| Leg { wait: 0, choice: action.choice }));
        job.route(job.model.grid().cell(start as usize), &legs, &mut StepperMemory::default())
    }
}

struct Search {
    graph: TieGraph,
    costs: Vec<f64>,
    queue: RadixQueue,
}

impl Search {
    #[inline(always)]
    fn reach(&mut self, (node, tick): (NodeId, u64), cost: f64, from: NodeId, choice: Choice) {
        let TieGraph { index, first_arrivals, arrivals, .. } = &mut self.graph;
        let id = index.find_or_add(node, tick);
        if id as usize == self.costs.len() {
            self.costs.push(cost);
            self.queue.push(cost, id);
            first_arrivals.push(arrivals.len() as u32);
            return arrivals.push(Arrival { from, choice, next: NO_ARRIVAL });
        }
        let (least, first) = (self.costs[id as usize], first_arrivals[id as usize] as usize);
        if cost == least || (cost - least).abs() <= 2e-9 * least && Cost(cost).ties_with(Cost(least)) {
            let number = arrivals.len() as u32;
            let next = std::mem::replace(&mut arrivals[first].next, number);
            arrivals.push(Arrival { from, choice, next });
        } else if cost < least {
            arrivals[first] = Arrival { from, choice, next: NO_ARRIVAL };
        }
        if cost < least {
            self.costs[id as usize] = cost;
            self.queue.push(cost, id);
        }
    }
}
