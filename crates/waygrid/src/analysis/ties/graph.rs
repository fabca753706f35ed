//! The states and actions that lie on some cheapest route.

use crate::analysis::costs::{capped_sum, with_rounding};
use crate::analysis::graph::{NO_NODE, NodeId, StateGraph, StateIndex, TimedIndex};
use crate::error::Result;
use crate::model::{Choice, StepperMemory, WAIT};
use crate::route::{Cost, Route};
use crate::search::best_first::{BestFirst, Log, Node, StateSpace, Stop};
use crate::search::{GoalHeuristic, Job, Leg, Meter, Tables};

const NO_ARRIVAL: u32 = u32::MAX;

/// A way into a state at its least cost: an action, or starting there.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    from: NodeId,
    pub choice: Choice,
    /// The next into the same state, as an index into the other arrivals.
    next: u32,
}

impl Arrival {
    #[inline]
    fn of(node: &Node<(Choice, u32)>) -> Self {
        Self { from: node.parent(), choice: node.state.0, next: node.state.1 }
    }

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
    /// By state, its first arrival: the parent, the choice and [`Arrival::next`].
    log: Log<(Choice, u32)>,
    other_arrivals: Vec<Arrival>,
}

impl TieGraph {
    /// For a job whose cheapest route costs `par`. It looks at no state that the heuristic shows to be dearer.
    pub fn search(states: &mut StateGraph, tables: &Tables, par: Cost, meter: &mut Meter) -> Result<Self> {
        let mut space = TieSpace {
            heuristic: GoalHeuristic::new(&states.job, &states.stepper, tables),
            heuristics: Vec::new(),
            ceiling: with_rounding(&states.job, par.0),
            index: TimedIndex::new(states.calendar),
            other_arrivals: Vec::new(),
            states,
        };
        let (mut search, mut ends) = (BestFirst::default(), Vec::new());
        search.start(&mut space, f64::INFINITY, true)?;
        while let Stop::Goal(id) = search.run(&mut space, meter)? {
            ends.extend(Cost(search.log[id].cost).ties_with(par).then_some(id));
        }
        let TieSpace { index, other_arrivals, .. } = space;
        let mut graph = Self { ends, members: Vec::new(), index, log: search.log, other_arrivals };
        graph.list_members();
        Ok(graph)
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
        std::iter::successors(Some(Arrival::of(&self.log[id])), |&arrival| self.next_arrival(arrival))
    }

    #[inline]
    pub fn next_arrival(&self, arrival: Arrival) -> Option<Arrival> {
        self.other_arrivals.get(arrival.next as usize).copied()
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

/// Pairs of a node and a tick, with every arrival that ties with the cheapest. The heuristic only prunes: states are
/// expanded in order of cost, so that each is expanded once even where the heuristic is not consistent.
struct TieSpace<'a, 'g> {
    states: &'a mut StateGraph<'g>,
    heuristic: GoalHeuristic<'a>,
    /// By node.
    heuristics: Vec<f64>,
    ceiling: f64,
    index: TimedIndex,
    other_arrivals: Vec<Arrival>,
}

impl StateSpace for TieSpace<'_, '_> {
    type State = (Choice, u32);
    type Cost = f64;
    type Key = (NodeId, u64);

    fn starts(&mut self, search: &mut BestFirst<Self::State>) -> Result<()> {
        for start in self.states.starts()? {
            let node = Node::new(NO_NODE, (WAIT, NO_ARRIVAL), self.states.start_price(start)?);
            search.offer(self, (start, self.states.job.task.tick), node);
        }
        Ok(())
    }

    #[inline]
    fn successors(&mut self, id: NodeId, search: &mut BestFirst<Self::State>, meter: &mut Meter) -> Result<()> {
        meter.expand(1)?;
        let ((node, tick), cost) = (self.index.get(id), search.log[id].cost);
        let (numbers, states) = (self.states.expand(node)?, &*self.states);
        for new in self.heuristics.len() as NodeId..states.nodes().end {
            let inventory = states.index.state(new).inventory;
            self.heuristics.push(self.heuristic.cost(&states.stepper, inventory, states.cell(new)));
        }
        for number in numbers {
            let edge = self.states.edges.get(number);
            let action = self.states.action(edge.action);
            let (total, later) = (capped_sum(cost, action.price()), tick + action.ticks);
            if total + self.heuristics[edge.to as usize] <= self.ceiling
                && self.states.job.task.by.is_none_or(|by| later <= by)
                && self.states.survives(action, tick)
            {
                search.offer(self, (edge.to, later), Node::new(id, (action.choice, NO_ARRIVAL), total));
            }
        }
        Ok(())
    }

    #[inline]
    fn is_goal(&mut self, id: NodeId, _: &Node<Self::State>) -> bool {
        let (node, tick) = self.index.get(id);
        self.states.is_goal(node, tick)
    }

    #[inline(always)]
    fn admit(&mut self, key: Self::Key, new: &mut Node<Self::State>, log: &mut Log<Self::State>) -> Option<NodeId> {
        let id = self.index.find_or_add(key.0, key.1);
        let Some(&known) = log.get(id) else { return Some(id) };
        let (cost, least) = (new.cost, known.cost);
        if cost == least || (cost - least).abs() <= 2e-9 * least && Cost(cost).ties_with(Cost(least)) {
            // The first arrival stays first, even if the new one is cheaper by rounding.
            let next = std::mem::replace(&mut log[id].state.1, self.other_arrivals.len() as u32);
            self.other_arrivals.push(Arrival { next, ..Arrival::of(new) });
            *new = Node::new(known.parent(), log[id].state, cost);
        }
        (cost < least).then_some(id)
    }

    fn check_size(&self, nodes: usize, bytes: usize) -> Result<()> {
        self.states.check_size(nodes, bytes + self.index.bytes() + size_of_val(&self.other_arrivals[..]))
    }
}
