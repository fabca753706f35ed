//! All that one kind of walker can do when it is alone.

/// A state of a walker, but for the tick.
pub type Node = u32;
/// The number of a cell of the map.
pub type Place = u32;
/// A time.
pub type Tick = u32;
/// A price, in whole units. It may be 0.
pub type Cost = u64;
/// Names the [dangers](crate::Dangers) on an edge.
pub type Guard = u32;

/// The guard of an edge that may be taken at any tick.
pub const UNGUARDED: Guard = 0;
/// The distance of a node that leads to no goal. Adding a plan's cost to it does not overflow.
pub const UNREACHABLE: Cost = Cost::MAX / 2;

/// What a walker may do in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Edge {
    pub to: Node,
    pub price: Cost,
    pub guard: Guard,
}

/// A directed graph in which every edge takes one tick.
///
/// A wait is an edge too. It is a loop unless it changes the state, and some nodes have none. Many nodes may be on one
/// place, and several edges may join the same two nodes.
#[derive(Clone, Debug)]
pub struct Graph {
    /// For each node, the places that it covers.
    places: Vec<Place>,
    body: usize,
    pub(crate) forward: Adjacency,
    /// Without the loops and guards.
    pub(crate) backward: Adjacency,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Adjacency {
    /// Where each node's edges begin, and then their number.
    pub first: Vec<u32>,
    pub targets: Vec<Node>,
    /// Empty if all are `price`.
    pub prices: Vec<Cost>,
    pub price: Cost,
    /// Empty if there are none.
    pub guards: Vec<Guard>,
    /// The least price above 0, or else 0; the mean; and the greatest.
    pub least: Cost,
    pub mean: Cost,
    pub most: Cost,
    /// If no node has more than four edges: their targets, filled up with the node itself. Only for edges that go backward.
    pub fours: Vec<[Node; 4]>,
}

impl Adjacency {
    pub fn nodes(&self) -> usize {
        self.first.len() - 1
    }

    #[inline(always)]
    pub fn range(&self, node: Node) -> std::ops::Range<usize> {
        self.first[node as usize] as usize..self.first[node as usize + 1] as usize
    }

    #[inline(always)]
    pub fn edge(&self, index: usize) -> Edge {
        let price = self.prices.get(index).copied().unwrap_or(self.price);
        Edge { to: self.targets[index], price, guard: self.guards.get(index).copied().unwrap_or(UNGUARDED) }
    }

    fn read_prices(&mut self) {
        self.price = self.prices.first().copied().unwrap_or(self.price);
        if self.prices.iter().all(|&price| price == self.price) {
            self.prices = Vec::new();
        }
        let prices = self.prices.iter().copied().chain([self.price]);
        self.least = prices.clone().filter(|&price| price > 0).min().unwrap_or(0);
        self.mean = (prices.clone().map(|price| price as f64).sum::<f64>() / (self.prices.len() + 1) as f64) as Cost;
        self.most = prices.max().unwrap_or(0);
    }

    /// The edges turned round, without the loops and guards.
    pub fn reversed(&self) -> Self {
        let nodes = self.nodes() as Node;
        let moves = |from: Node| self.range(from).map(|index| self.edge(index)).filter(move |edge| edge.to != from);
        let mut first = vec![0; self.first.len()];
        (0..nodes).flat_map(moves).for_each(|edge| first[edge.to as usize] += 1);
        let has_few = first.iter().all(|&count| count <= 4);
        (0..self.nodes()).for_each(|node| first[node + 1] += first[node]);
        let count = first[self.nodes()] as usize;
        let (mut targets, mut prices) = (vec![0; count], vec![0; if self.prices.is_empty() { 0 } else { count }]);
        for from in (0..nodes).rev() {
            for edge in moves(from) {
                first[edge.to as usize] -= 1;
                let index = first[edge.to as usize] as usize;
                targets[index] = from;
                if let Some(price) = prices.get_mut(index) {
                    *price = edge.price;
                }
            }
        }
        let mut backward = Self { first, targets, prices, price: self.price, ..Self::default() };
        backward.read_prices();
        let four = |node| std::array::from_fn(|nth| *backward.targets[backward.range(node)].get(nth).unwrap_or(&node));
        Self { fours: (0..if has_few { nodes } else { 0 }).map(four).collect(), ..backward }
    }
}

impl Graph {
    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.forward.nodes()
    }

    /// The edges that leave a node.
    #[inline(always)]
    pub fn edges(&self, node: Node) -> impl Iterator<Item = Edge> + Clone {
        self.forward.range(node).map(|index| self.forward.edge(index))
    }

    /// Where those edges lead.
    #[inline(always)]
    pub fn successors(&self, node: Node) -> &[Node] {
        &self.forward.targets[self.forward.range(node)]
    }

    /// The other nodes that have an edge to this one.
    #[inline(always)]
    pub fn predecessors(&self, node: Node) -> &[Node] {
        &self.backward.targets[self.backward.range(node)]
    }

    /// The walker's own place.
    #[inline(always)]
    pub fn place(&self, node: Node) -> Place {
        self.places[node as usize * self.body]
    }

    /// All the places that the walker covers, its own first.
    #[inline(always)]
    pub fn body(&self, node: Node) -> &[Place] {
        &self.places[node as usize * self.body..][..self.body]
    }

    /// The number of places that the walker covers.
    #[inline(always)]
    pub fn body_size(&self) -> usize {
        self.body
    }

    /// The price of every edge, waits too, if they all have the same.
    pub fn uniform_price(&self) -> Option<Cost> {
        self.forward.prices.is_empty().then_some(self.forward.price)
    }

    /// Whether a walker can stay on a node at any tick.
    pub(crate) fn can_idle(&self, node: Node) -> bool {
        self.edges(node).any(|edge| edge.to == node && edge.guard == UNGUARDED)
    }

    /// Whether some edge can be taken only at some ticks.
    pub fn has_guards(&self) -> bool {
        !self.forward.guards.is_empty()
    }
}

/// Takes the nodes of a [`Graph`] in order, each followed by its edges.
#[derive(Clone, Debug)]
pub struct GraphBuilder {
    places: Vec<Place>,
    body: usize,
    forward: Adjacency,
}

impl GraphBuilder {
    /// For a walker that covers so many places.
    pub fn new(body: usize) -> Self {
        Self { places: Vec::new(), body, forward: Adjacency::default() }
    }

    /// Begins the next node, given the places that it covers.
    #[inline]
    pub fn node(&mut self, body: impl IntoIterator<Item = Place>) {
        self.places.extend(body);
        self.forward.first.push(self.forward.targets.len() as u32);
    }

    /// Adds an edge from the last node. The edges of a graph are numbered in this order.
    #[inline]
    pub fn edge(&mut self, Edge { to, price, guard }: Edge) {
        let Adjacency { targets, prices, price: first_price, guards, .. } = &mut self.forward;
        if targets.is_empty() {
            *first_price = price;
        }
        if price != *first_price || !prices.is_empty() {
            prices.resize(targets.len(), *first_price);
            prices.push(price);
        }
        if guard != UNGUARDED || !guards.is_empty() {
            guards.resize(targets.len(), UNGUARDED);
            guards.push(guard);
        }
        targets.push(to);
    }

    /// The graph. Every node that an edge leads to must have been begun.
    pub fn finish(self) -> Graph {
        let Self { places, body, mut forward } = self;
        forward.first.push(forward.targets.len() as u32);
        forward.read_prices();
        let backward = forward.reversed();
        Graph { places, body, forward, backward }
    }
}
