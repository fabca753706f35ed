//! Numbers for states and for pairs of a node and a tick, in order of first appearance.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::calendar::Calendar;
use super::{NO_NODE, NodeId};
use crate::level::{Cell, Grid};
use crate::model::{Heading, Inventory, State};

/// What the states on one square of 4 x 4 cells share, so that neighbours share a cache line.
#[derive(Clone, Copy, PartialEq, Eq)]
struct PageKey {
    square: u32,
    inventory: Inventory,
    run: u32,
    heading: Heading,
}

/// In two rounds rather than four.
impl Hash for PageKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.square) | u64::from(self.inventory) << 32);
        hasher.write_u64(u64::from(self.run) | u64::from(self.heading) << 32);
    }
}

#[derive(Default)]
pub(crate) struct StateIndex {
    /// Each node's cell and page.
    nodes: Vec<(u32, u32)>,
    pages: Vec<(PageKey, [NodeId; 16])>,
    page_numbers: FxHashMap<PageKey, u32>,
}

/// The page of a state on `at`, and its place there.
#[inline]
fn locate(grid: &Grid, at: Cell, State { inventory, run, heading, cell: _ }: State) -> (PageKey, usize) {
    let row = grid.row(at);
    let square = (row / 4) * grid.width().div_ceil(4) + at.x / 4;
    (PageKey { square, inventory, run, heading }, (row % 4 * 4 + at.x % 4) as usize)
}

impl StateIndex {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.pages[..]) + self.page_numbers.capacity() * 21
    }

    #[inline]
    pub fn cell(&self, node: NodeId) -> u32 {
        self.nodes[node as usize].0
    }

    #[inline]
    pub fn state(&self, node: NodeId) -> State {
        let (cell, page) = self.nodes[node as usize];
        let PageKey { inventory, run, heading, .. } = self.pages[page as usize].0;
        State { cell, inventory, run, heading }
    }

    pub fn find(&self, grid: &Grid, at: Cell, state: State) -> Option<NodeId> {
        let (key, place) = locate(grid, at, state);
        Some(self.pages[*self.page_numbers.get(&key)? as usize].1[place]).filter(|&node| node != NO_NODE)
    }

    /// `near` is a node that may be on the same page.
    #[inline(always)]
    pub fn find_or_add(&mut self, grid: &Grid, at: Cell, state: State, near: NodeId) -> NodeId {
        let (key, place) = locate(grid, at, state);
        let same = self.nodes.get(near as usize).map(|&(_, page)| page).filter(|&it| self.pages[it as usize].0 == key);
        let page = same.or_else(|| self.page_numbers.get(&key).copied()).unwrap_or_else(|| self.add_page(key));
        let node = &mut self.pages[page as usize].1[place];
        if *node == NO_NODE {
            *node = self.nodes.len() as NodeId;
            self.nodes.push((state.cell, page));
        }
        *node
    }

    #[inline(never)]
    fn add_page(&mut self, key: PageKey) -> u32 {
        self.page_numbers.insert(key, self.pages.len() as u32);
        self.pages.push((key, [NO_NODE; 16]));
        self.pages.len() as u32 - 1
    }
}

/// The nodes that share a page of one tick.
const PAGE: NodeId = 16;

/// Numbers the pairs of a node and a tick. Ticks that fold to the same one are the same.
pub(crate) struct TimedIndex {
    calendar: Calendar,
    pairs: Vec<(NodeId, u64)>,
    /// By node, for the ticks from which nothing changes any more.
    steady: Vec<NodeId>,
    pages: Vec<[NodeId; PAGE as usize]>,
    page_numbers: FxHashMap<(u64, NodeId), u32>,
}

impl TimedIndex {
    pub fn new(calendar: Calendar) -> Self {
        Self { calendar, pairs: Vec::new(), steady: Vec::new(), pages: Vec::new(), page_numbers: FxHashMap::default() }
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pairs[..]) + size_of_val(&self.pages[..]) + self.page_numbers.capacity() * 25
    }

    /// The node and the folded tick.
    #[inline]
    pub fn get(&self, id: NodeId) -> (NodeId, u64) {
        self.pairs[id as usize]
    }

    #[inline]
    fn is_steady(&self, tick: u64) -> bool {
        self.calendar.period == 1 && tick >= self.calendar.settled
    }

    pub fn find(&self, node: NodeId, tick: u64) -> Option<NodeId> {
        let id = if self.is_steady(tick) {
            *self.steady.get(node as usize)?
        } else {
            let page = *self.page_numbers.get(&(self.calendar.fold(tick), node / PAGE))?;
            self.pages[page as usize][(node % PAGE) as usize]
        };
        (id != NO_NODE).then_some(id)
    }

    #[inline(always)]
    pub fn find_or_add(&mut self, node: NodeId, tick: u64) -> NodeId {
        let tick = self.calendar.fold(tick);
        let id = if self.is_steady(tick) {
            if node as usize >= self.steady.len() {
                self.steady.resize(node as usize + 64, NO_NODE);
            }
            &mut self.steady[node as usize]
        } else {
            let page = *self.page_numbers.entry((tick, node / PAGE)).or_insert_with(|| {
                self.pages.push([NO_NODE; PAGE as usize]);
                self.pages.len() as u32 - 1
            });
            &mut self.pages[page as usize][(node % PAGE) as usize]
        };
        if *id == NO_NODE {
            *id = self.pairs.len() as NodeId;
            self.pairs.push((node, tick));
        }
        *id
    }
}
