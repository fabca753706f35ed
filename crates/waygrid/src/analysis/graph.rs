//! Every state that a job can reach, and the actions between them.
//!
//! A search drops states that others outdo. Ties, softlocks and costs to the goal need them all, so here time goes
//! tick by tick until it starts to repeat. Play ends at the goal, so a goal state has no actions.
//!
//! Fresh memory costs more than the work done in it, so a node is 32 bytes and an edge 8.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::calendar::Calendar;
use super::errand::{capped_sum, in_range, route_of};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Heading, Inventory, State};
use crate::route::Route;
use crate::search::{Job, Meter, RadixQueue};

/// An index into [`Graph::nodes`].
pub(super) type NodeId = u32;

pub(super) const NO_NODE: NodeId = NodeId::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// Of a cheapest way here, which comes from `parent` by `choice`.
    pub cost: f64,
    pub parent: NodeId,
    pub choice: Heading,
    pub cell: u32,
    pub is_goal: bool,
    /// Whether some step fails only because of a danger that will pass.
    pub is_cornered: bool,
    page: u32,
    first_edge: u32,
    degree: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: NodeId,
    /// The choice in the low byte, and above it an index into `Graph::prices`.
    action: u32,
}

impl Edge {
    pub fn choice(self) -> Heading {
        self.action as Heading
    }
}

/// What the states on one square of 4 x 4 cells share, so that neighbours share a cache line.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Page {
    tick: u64,
    square: u32,
    inventory: Inventory,
    run: u32,
    heading: Heading,
}

/// In two rounds rather than five.
impl Hash for Page {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.square) | u64::from(self.inventory) << 32);
        hasher.write_u64(self.tick ^ u64::from(self.run) << 32 ^ u64::from(self.heading) << 24);
    }
}

pub(super) struct Graph {
    pub nodes: Vec<Node>,
    /// The first so many nodes are the starts.
    pub starts: usize,
    pub calendar: Calendar,
    edges: Vec<Edge>,
    prices: Vec<f64>,
    price_numbers: FxHashMap<u64, u32>,
    pages: Vec<(Page, [NodeId; 16])>,
    page_numbers: FxHashMap<Page, u32>,
    squares_across: u32,
}

/// Growing by a quarter rather than doubling keeps the address space close to the memory limit.
#[inline]
fn push_gently<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len().clamp(16, 1 << 20).max(list.len() / 4));
    }
    list.push(item);
}

impl Graph {
    pub fn new(job: &Job, calendar: Calendar) -> Self {
        Self {
            nodes: Vec::new(),
            starts: 0,
            calendar,
            edges: Vec::new(),
            prices: Vec::new(),
            price_numbers: FxHashMap::default(),
            pages: Vec::new(),
            page_numbers: FxHashMap::default(),
            squares_across: job.model.grid().width().div_ceil(4),
        }
    }

    /// The page of a state on `at`, and its place there.
    #[inline]
    fn locate(&self, at: Cell, State { inventory, run, heading, .. }: State, tick: u64) -> (Page, usize) {
        let (tick, square) = (self.calendar.fold(tick), (at.y / 4) * self.squares_across + at.x / 4);
        (Page { tick, square, inventory, run, heading }, (at.y % 4 * 4 + at.x % 4) as usize)
    }

    pub fn find(&self, at: Cell, state: State, tick: u64) -> Option<NodeId> {
        let (page, place) = self.locate(at, state, tick);
        Some(self.pages[*self.page_numbers.get(&page)? as usize].1[place]).filter(|&id| id != NO_NODE)
    }

    /// The node of a state on `at`, whose cost is infinite if it is new. `near` is a node that may be on the same page.
    #[inline(always)]
    pub fn find_or_add(&mut self, at: Cell, state: State, tick: u64, near: NodeId) -> NodeId {
        let (key, place) = self.locate(at, state, tick);
        let same_page = self.nodes.get(near as usize).map(|node| node.page);
        let known = same_page.filter(|&page| self.pages[page as usize].0 == key);
        let page = known.or_else(|| self.page_numbers.get(&key).copied()).unwrap_or_else(|| self.add_page(key));
        let id = &mut self.pages[page as usize].1[place];
        if *id == NO_NODE {
            *id = self.nodes.len() as NodeId;
            push_gently(&mut self.nodes, Node { cost: f64::INFINITY, cell: state.cell, page, ..Node::default() });
        }
        *id
    }

    #[inline(never)]
    fn add_page(&mut self, key: Page) -> u32 {
        let page = self.pages.len() as u32;
        push_gently(&mut self.pages, (key, [NO_NODE; 16]));
        self.page_numbers.insert(key, page);
        page
    }

    /// All of one node's edges must be added in a row.
    #[inline(always)]
    pub fn add_edge(&mut self, from: NodeId, to: NodeId, choice: Heading, price: f64) {
        let last = self.edges.last().map(|edge| edge.action >> 8).filter(|&last| self.prices[last as usize] == price);
        let number = last.unwrap_or_else(|| {
            *self.price_numbers.entry(price.to_bits().swap_bytes()).or_insert_with(|| {
                self.prices.push(price);
                self.prices.len() as u32 - 1
            })
        });
        let node = &mut self.nodes[from as usize];
        node.first_edge = self.edges.len() as u32 - u32::from(node.degree);
        node.degree += 1;
        push_gently(&mut self.edges, Edge { to, action: number << 8 | u32::from(choice) });
    }

    /// Its nodes and edges together.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.edges.len()
    }

    /// Whether its numbers have room for a few thousand more edges.
    pub fn has_room(&self) -> bool {
        self.edges.len() < 4_000_000_000 && self.prices.len() < 16_000_000
    }

    /// With what the analyses will add.
    pub fn bytes(&self) -> usize {
        let pages = self.pages.len() * size_of::<(Page, [NodeId; 16])>() + self.page_numbers.capacity() * 33;
        let prices = self.prices.len() * 8 + self.price_numbers.capacity() * 17;
        self.nodes.len() * (size_of::<Node>() + 12) + self.edges.len() * (size_of::<Edge>() + 4) + pages + prices
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    /// A node's state and folded tick.
    #[inline]
    pub fn state(&self, id: NodeId) -> (State, u64) {
        let Page { tick, inventory, run, heading, .. } = self.pages[self.node(id).page as usize].0;
        (State { cell: self.node(id).cell, inventory, run, heading }, tick)
    }

    #[inline]
    pub fn edges(&self, id: NodeId) -> &[Edge] {
        let node = self.node(id);
        &self.edges[node.first_edge as usize..][..usize::from(node.degree)]
    }

    #[inline]
    pub fn price(&self, edge: Edge) -> f64 {
        self.prices[edge.action as usize >> 8]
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

    /// A node, its parent, and so on.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let parent = |&id: &NodeId| Some(self.node(id).parent).filter(|&parent| parent != NO_NODE);
        std::iter::successors(Some(id), parent).map(|id| (id, self.node(id)))
    }

    pub fn route_to(&self, job: &Job, id: NodeId) -> Result<Route> {
        in_range(job, self.node(id).cost)?;
        let way: Vec<&Node> = self.lineage(id).map(|(_, node)| node).collect();
        let start = job.model.grid().cell(way[way.len() - 1].cell as usize);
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
                from[offsets[edge.to as usize] as usize] = id;
            }
        }
        Predecessors { offsets, from }
    }

    /// Makes each node's cost, parent and choice those of a cheapest way on to a goal, and drops the edges.
    /// The cost is infinite where there is no way within `ceiling`.
    pub fn turn_round(&mut self, job: &Job, ceiling: f64, meter: &mut Meter) -> Result<()> {
        let (predecessors, mut queue) = (self.predecessors(), RadixQueue::default());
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
                if self.node(from).cost <= cost {
                    continue;
                }
                let edges = self.edges(from).iter().filter(|edge| edge.to == id);
                let ways = edges.map(|&edge| (capped_sum(cost, self.price(edge)), edge.choice()));
                let best = ways.min_by(|one, other| one.0.total_cmp(&other.0));
                let node = &mut self.nodes[from as usize];
                if let Some((total, choice)) = best.filter(|&(total, _)| total < node.cost && total <= ceiling) {
                    (node.cost, node.parent, node.choice) = (total, id, choice);
                    queue.push(total, from);
                }
            }
        }
        self.edges = Vec::new();
        let mut costs = self.nodes[..self.starts].iter().map(|node| node.cost).filter(|cost| cost.is_finite());
        costs.try_for_each(|cost| in_range(job, cost))
    }
}

/// For each node, where the edges into it come from.
pub(super) struct Predecessors {
    offsets: Vec<u32>,
    from: Vec<NodeId>,
}

impl Predecessors {
    #[inline]
    pub fn of(&self, id: NodeId) -> &[NodeId] {
        &self.from[self.offsets[id as usize] as usize..self.offsets[id as usize + 1] as usize]
    }
}
