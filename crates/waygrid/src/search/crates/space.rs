//! The state space in which a move is a walk and then one push.

use super::Condition;
use super::matching::Matching;
use super::position::{Position, Push};
use super::pruning::Pruning;
use super::puzzle::{NO_WAY, Puzzle, Vertex};
use crate::error::Result;
use crate::model::{Interner, Stepper};
use crate::search::best_first::{BestFirst, Log, NO_NODE, Node, NodeId, StateSpace};
use crate::search::job::Job;
use crate::search::meter::Meter;
use crate::search::size_limit::check_size;

/// So many steps of the inner loops count as one more state, so that limits hold on a large map too.
const WORK_PER_STATE: u64 = 256;

/// The walker among a layout of crates, at a start or just after a push.
#[derive(Clone, Copy, Debug)]
pub(super) struct PushState {
    layout: u32,
    walker: Vertex,
    /// Of the push that led here.
    direction: u8,
    /// The next node with the same layout.
    sibling: NodeId,
}

#[derive(Clone, Copy, Debug)]
struct Layout {
    heuristic: u64,
    first_node: NodeId,
}

pub(super) struct PushSpace<'a> {
    job: &'a Job<'a>,
    stepper: &'a Stepper<'a>,
    puzzle: &'a Puzzle,
    condition: &'a Condition,
    position: Position<'a>,
    matching: Matching,
    pruning: Pruning<'a>,
    /// By vertex: the heuristic for the walker's own way to an end.
    walk_costs: Vec<u64>,
    /// Numbers the layouts, each of which is the crates' vertices in order.
    numbers: Interner<Vertex>,
    layouts: Vec<Layout>,
    sorted: Vec<Vertex>,
    pushes: Vec<Push>,
    /// The best route so far: a node, and the vertex that the walker then goes to.
    ending: Option<(NodeId, Vertex)>,
    /// What the meter has been charged.
    pub states: u64,
    /// Whether the goal's `if` has had a value out of range.
    pub has_fault: bool,
}

impl StateSpace for PushSpace<'_> {
    type State = PushState;
    type Cost = f64;
    type Key = ();

    fn starts(&mut self, search: &mut BestFirst<PushState>) -> Result<()> {
        let puzzle = self.puzzle;
        self.position.place(&puzzle.crates);
        puzzle.starts.iter().for_each(|&from| self.offer(search, NO_NODE, Push { from, direction: 0 }, 0));
        Ok(())
    }

    /// A route ends with a walk and not with a push. So no node is a goal: each ending lowers the ceiling instead.
    fn successors(&mut self, id: NodeId, search: &mut BestFirst<PushState>, meter: &mut Meter) -> Result<()> {
        let (puzzle, Node { state, cost, .. }, work) = (self.puzzle, search.log[id], self.work());
        self.position.place(self.numbers.get(state.layout));
        if self.layouts[state.layout as usize].heuristic == 0 {
            let is_solved = self.condition.holds(&self.position);
            self.has_fault |= is_solved.is_none();
            if is_solved == Some(true)
                && let Some(end) = self.position.walk(state.walker, |vertex| puzzle.is_end[vertex as usize])
                && let total = cost + self.position.cost(end) as f64
                && total <= search.ceiling
            {
                (self.ending, search.ceiling) = (Some((id, end)), total.next_down());
            }
        }
        self.position.walk_to_crates(state.walker);
        if self.compare_siblings(id, &mut search.log) {
            self.offer_pushes(search, id);
        }
        let states = 1 + (self.work() - work) / WORK_PER_STATE;
        self.states += states;
        meter.expand(states)
    }

    #[inline]
    fn heuristic(&mut self, (): (), Node { state, .. }: &Node<PushState>) -> f64 {
        match self.layouts[state.layout as usize].heuristic.max(self.walk_costs[state.walker as usize]) {
            NO_WAY => f64::INFINITY,
            units => units as f64,
        }
    }

    #[inline]
    fn admit(&mut self, (): (), node: &mut Node<PushState>, log: &mut Log<PushState>) -> Option<NodeId> {
        let first = &mut self.layouts[node.state.layout as usize].first_node;
        let mut id = *first;
        while let Some(known) = log.get(id) {
            if known.state.walker == node.state.walker {
                node.state.sibling = known.state.sibling;
                return (node.cost < known.cost).then_some(id);
            }
            id = known.state.sibling;
        }
        node.state.sibling = std::mem::replace(first, log.next_id());
        Some(*first)
    }

    fn check_size(&self, nodes: usize, bytes: usize) -> Result<()> {
        let own = size_of_val(&self.layouts[..]) + self.numbers.bytes();
        check_size(self.job, self.stepper, nodes.max(self.states as usize), bytes + own)
    }
}

impl<'a> PushSpace<'a> {
    /// The puzzle has a crate, and at least as many as targets.
    pub fn new(job: &'a Job, stepper: &'a Stepper, puzzle: &'a Puzzle, condition: &'a Condition) -> Result<Self> {
        let matching = Matching::new(puzzle)?;
        Ok(Self {
            job,
            stepper,
            puzzle,
            condition,
            position: Position::new(puzzle),
            pruning: Pruning::new(puzzle, matching.dead_vertices()),
            matching,
            walk_costs: puzzle.walk_costs()?,
            numbers: Interner::default(),
            layouts: Vec::new(),
            sorted: Vec::new(),
            pushes: Vec::new(),
            ending: None,
            states: 0,
            has_fault: false,
        })
    }

    /// The steps of the inner loops so far, as a measure of time.
    fn work(&self) -> u64 {
        self.position.walked + self.matching.work / 4
    }

    /// Dominance by walking, which is known only once a node is expanded. It closes the nodes with the same layout that
    /// this one can walk to for no more than they cost, and says whether this one is still needed.
    fn compare_siblings(&self, id: NodeId, log: &mut Log<PushState>) -> bool {
        // At one price for all steps, the way back costs the same.
        let is_reversible = self.puzzle.is_symmetric && self.puzzle.uniform_price.is_some();
        let (cost, mut next) = (log[id].cost, self.layouts[log[id].state.layout as usize].first_node);
        while let Some(&other) = log.get(next) {
            let walk = self.position.cost(other.state.walker);
            if next != id && walk != NO_WAY {
                if is_reversible && other.is_closed() && other.cost + walk as f64 <= cost {
                    return false;
                }
                if cost + walk as f64 <= other.cost {
                    log.close(next);
                }
            }
            next = other.state.sibling;
        }
        true
    }

    fn offer_pushes(&mut self, search: &mut BestFirst<PushState>, id: NodeId) {
        let (puzzle, cost, mut pushes) = (self.puzzle, search.log[id].cost as u64, std::mem::take(&mut self.pushes));
        let has_corral = self.pruning.corral_pushes(&self.position, &mut pushes);
        if !has_corral || puzzle.uniform_price != Some(0) && !pushes.is_empty() {
            self.pruning.all_pushes(&self.position, &mut pushes);
        }
        for &push in &pushes {
            let slot = puzzle.slot(push.from, push.direction.into());
            let (side, to) = (puzzle.behind[slot], puzzle.ahead[slot]);
            self.position.move_crate(push.from, to);
            if !self.pruning.is_frozen(&self.position, to) {
                self.offer(search, id, push, cost + self.position.cost(side) + puzzle.prices[slot] + puzzle.push_price);
            }
            self.position.move_crate(to, push.from);
        }
        self.pushes = pushes;
    }

    /// Offers the node that a push has led to, whose crates are those of `position`.
    fn offer(&mut self, search: &mut BestFirst<PushState>, parent: NodeId, push: Push, cost: u64) {
        self.position.crates().clone_into(&mut self.sorted);
        self.sorted.sort_unstable();
        let layout = self.numbers.intern(&self.sorted);
        if layout as usize == self.layouts.len() {
            let heuristic = self.matching.cost(self.position.crates(), |vertex| self.position.is_occupied(vertex));
            self.layouts.push(Layout { heuristic, first_node: NO_NODE });
        }
        let state = PushState { layout, walker: push.from, direction: push.direction, sibling: NO_NODE };
        search.offer(self, (), Node::new(parent, state, cost as f64));
    }

    /// The start of the best route and the directions of its steps, last first.
    pub fn route(&mut self, log: &Log<PushState>) -> Option<(Vertex, Vec<u8>)> {
        let ((last, mut end), mut directions) = (self.ending?, Vec::new());
        let start = log.trace(last, |&Node { state, .. }| {
            self.position.place(self.numbers.get(state.layout));
            self.position.trace(state.walker, end, &mut directions);
            directions.push(state.direction);
            end = self.puzzle.behind[self.puzzle.slot(state.walker, state.direction.into())];
        });
        self.position.place(self.numbers.get(log[start].state.layout));
        self.position.trace(log[start].state.walker, end, &mut directions);
        Some((log[start].state.walker, directions))
    }
}
