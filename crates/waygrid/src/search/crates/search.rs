//! A* in which a move is a walk and then one push.

use super::layouts::Layouts;
use super::matching::Matching;
use super::position::{Position, Push};
use super::pruning::Pruning;
use super::puzzle::{NO_WAY, Puzzle, Vertex};
use crate::search::radix::RadixQueue;

const NONE: u32 = u32::MAX;

/// The walker among a layout of crates, at a start or just after a push.
#[derive(Clone, Copy, Debug)]
struct Node {
    cost: u64,
    layout: u32,
    walker: Vertex,
    parent: u32,
    /// The next node with the same layout.
    sibling: u32,
    /// Of the push that led here.
    direction: u8,
    /// It has been expanded at this cost, or another node does all that it can.
    is_closed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    bound: u64,
    first_node: u32,
}

/// A way to the goal: a walk from a node.
#[derive(Clone, Copy, Debug)]
struct Ending {
    cost: u64,
    node: u32,
    end: Vertex,
}

pub(super) struct Search<'a> {
    puzzle: &'a Puzzle,
    position: Position<'a>,
    matching: Matching,
    pruning: Pruning<'a>,
    /// By vertex: a bound on the cost to the goal of a walker there.
    walk_costs: Vec<u64>,
    layouts: Layouts,
    /// By layout.
    records: Vec<Record>,
    nodes: Vec<Node>,
    queue: RadixQueue,
    pushes: Vec<Push>,
    best: Option<Ending>,
}

impl<'a> Search<'a> {
    /// The puzzle has a crate, and at least as many as targets.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let matching = Matching::new(puzzle);
        let mut search = Self {
            puzzle,
            position: Position::new(puzzle),
            pruning: Pruning::new(puzzle, matching.dead_vertices()),
            matching,
            walk_costs: puzzle.walk_costs(),
            layouts: Layouts::new(puzzle),
            records: Vec::new(),
            nodes: Vec::new(),
            queue: RadixQueue::default(),
            pushes: Vec::new(),
            best: None,
        };
        search.position.place(puzzle.crates.iter().copied());
        puzzle.starts.iter().for_each(|&start| search.offer(NONE, Push { from: start, direction: 0 }, 0));
        search
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        // A queue entry is sixteen bytes.
        self.nodes.len() * (size_of::<Node>() + 16) + size_of_val(&self.records[..]) + self.layouts.bytes()
    }

    /// The steps of its inner loops so far, as a measure of time.
    pub fn work(&self) -> u64 {
        self.position.walked + self.matching.work / 4
    }

    /// Expands a node and gives its cost; `None` once no node can lead to a cheaper route. `is_solved` says whether the
    /// goal holds for a position, the walker's place aside.
    pub fn advance(&mut self, is_solved: impl FnOnce(&Position) -> bool) -> Option<u64> {
        let id = loop {
            let (_, id) = self.queue.pop().filter(|&(key, _)| self.best.is_none_or(|best| key < best.cost as f64))?;
            if !std::mem::replace(&mut self.nodes[id as usize].is_closed, true) {
                break id;
            }
        };
        let (puzzle, node) = (self.puzzle, self.nodes[id as usize]);
        self.position.place(self.layouts.crates(node.layout));
        if self.records[node.layout as usize].bound == 0
            && is_solved(&self.position)
            && let Some(end) = self.position.walk(node.walker, |vertex| puzzle.is_end[vertex as usize])
        {
            let ending = Ending { cost: node.cost + self.position.cost(end), node: id, end };
            self.best = Some(self.best.filter(|best| best.cost <= ending.cost).unwrap_or(ending));
        }
        self.position.walk_to_crates(node.walker);
        if self.compare_siblings(id) {
            self.expand(id);
        }
        Some(node.cost)
    }

    /// Closes the nodes with the same layout that a node can walk to for no more than they cost. Says whether the node
    /// itself is still needed.
    fn compare_siblings(&mut self, id: u32) -> bool {
        let node = self.nodes[id as usize];
        let mut next = self.records[node.layout as usize].first_node;
        while let Some(other) = self.nodes.get_mut(next as usize) {
            let walk = self.position.cost(other.walker);
            if next != id && walk != NO_WAY {
                // At one price for all steps, the way back costs the same.
                let is_reversible = self.puzzle.is_symmetric && self.puzzle.uniform_price.is_some();
                if is_reversible && other.is_closed && other.cost + walk <= node.cost {
                    return false;
                }
                other.is_closed |= node.cost + walk <= other.cost;
            }
            next = other.sibling;
        }
        true
    }

    fn expand(&mut self, id: u32) {
        let (puzzle, cost, mut pushes) = (self.puzzle, self.nodes[id as usize].cost, std::mem::take(&mut self.pushes));
        let has_corral = self.pruning.corral_pushes(&self.position, &mut pushes);
        if !has_corral || puzzle.uniform_price != Some(0) && !pushes.is_empty() {
            self.pruning.all_pushes(&self.position, &mut pushes);
        }
        for &push in &pushes {
            let slot = puzzle.slot(push.from, push.direction.into());
            let (side, to) = (puzzle.behind[slot], puzzle.ahead[slot]);
            self.position.move_crate(push.from, to);
            if !self.pruning.is_frozen(&self.position, to) {
                self.offer(id, push, cost + self.position.cost(side) + puzzle.prices[slot] + puzzle.push_price);
            }
            self.position.move_crate(to, push.from);
        }
        self.pushes = pushes;
    }

    /// Queues the node that a push has led to, whose crates are those of `position`.
    fn offer(&mut self, parent: u32, Push { from: walker, direction }: Push, cost: u64) {
        let layout = self.layouts.number(self.position.crates());
        if layout as usize == self.records.len() {
            let bound = self.matching.cost(self.position.crates(), |vertex| self.position.is_occupied(vertex));
            self.records.push(Record { bound, first_node: NONE });
        }
        let record = &mut self.records[layout as usize];
        let bound = record.bound.max(self.walk_costs[walker as usize]);
        if bound == NO_WAY {
            return;
        }
        let mut id = record.first_node;
        while let Some(other) = self.nodes.get(id as usize).filter(|other| other.walker != walker) {
            id = other.sibling;
        }
        let node = Node { cost, layout, walker, parent, sibling: record.first_node, direction, is_closed: false };
        match self.nodes.get_mut(id as usize) {
            Some(known) if known.cost <= cost => return,
            Some(known) => *known = Node { sibling: known.sibling, ..node },
            None => {
                (id, record.first_node) = (self.nodes.len() as u32, self.nodes.len() as u32);
                self.nodes.push(node);
            }
        }
        self.queue.push((cost + bound) as f64, id);
    }

    /// The start of the best route and the directions of its steps, last first.
    pub fn route(&mut self) -> Option<(Vertex, Vec<u8>)> {
        let (Ending { node, mut end, .. }, mut directions) = (self.best?, Vec::new());
        let mut node = self.nodes[node as usize];
        loop {
            self.position.place(self.layouts.crates(node.layout));
            self.position.trace(node.walker, end, &mut directions);
            let Some(&parent) = self.nodes.get(node.parent as usize) else { return Some((node.walker, directions)) };
            directions.push(node.direction);
            (end, node) = (self.puzzle.behind[self.puzzle.slot(node.walker, node.direction.into())], parent);
        }
    }
}
