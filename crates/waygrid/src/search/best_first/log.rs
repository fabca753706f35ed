//! The nodes of a search with their parents, and the route to any of them.

/// An index into a [`Log`], below [`NO_NODE`].
pub(crate) type NodeId = u32;

pub(crate) const NO_NODE: NodeId = NodeId::MAX >> 1;

/// The bit of a node's link that says that it has been expanded or dominated.
const CLOSED: u32 = !NO_NODE;

/// A state and the way that it was reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<T, C = f64> {
    pub state: T,
    pub cost: C,
    /// The parent, and [`CLOSED`].
    link: u32,
}

impl<T, C> Node<T, C> {
    /// The parent of a start is [`NO_NODE`].
    pub fn new(parent: NodeId, state: T, cost: C) -> Self {
        Self { state, cost, link: parent }
    }

    pub fn parent(&self) -> NodeId {
        self.link & !CLOSED
    }

    pub fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }
}

#[derive(Debug)]
pub(crate) struct Log<T, C = f64>(Vec<Node<T, C>>);

impl<T, C> Default for Log<T, C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, C> std::ops::Index<NodeId> for Log<T, C> {
    type Output = Node<T, C>;

    fn index(&self, id: NodeId) -> &Node<T, C> {
        &self.0[id as usize]
    }
}

impl<T, C> std::ops::IndexMut<NodeId> for Log<T, C> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<T, C> {
        &mut self.0[id as usize]
    }
}

impl<T, C> Log<T, C> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn next_id(&self) -> NodeId {
        self.0.len() as NodeId
    }

    pub fn get(&self, id: NodeId) -> Option<&Node<T, C>> {
        self.0.get(id as usize)
    }

    /// Keeps a node from being expanded, and says whether it was still open.
    pub fn close(&mut self, id: NodeId) -> bool {
        let was_open = !self[id].is_closed();
        self[id].link |= CLOSED;
        was_open
    }

    /// Visits the nodes of the route to `id`, last first, all but its start. Returns the start.
    pub fn trace(&self, mut id: NodeId, mut visit: impl FnMut(&Node<T, C>)) -> NodeId {
        while self[id].parent() != NO_NODE {
            visit(&self[id]);
            id = self[id].parent();
        }
        id
    }

    /// The parents of the first `len` nodes, with only what `keep` takes from each: a log to trace after the search.
    pub fn extract<U>(&self, len: usize, keep: impl Fn(NodeId, &T) -> U) -> Log<U, ()> {
        Log((0..).zip(&self.0[..len]).map(|(id, node)| Node::new(node.link, keep(id, &node.state), ())).collect())
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub(super) fn store(&mut self, id: NodeId, node: Node<T, C>) {
        match self.0.get_mut(id as usize) {
            Some(known) => *known = node,
            None => self.0.push(node),
        }
    }
}

impl<T: Copy + Default> Log<T> {
    /// Dominance for states that have numbers already, which serve as ids. Those not yet reached cost infinity.
    #[inline(always)]
    pub fn admit_cheaper(&mut self, id: NodeId, cost: f64) -> Option<NodeId> {
        if id as usize >= self.0.len() {
            self.reserve_ids(id as usize + 64);
        }
        (cost < self[id].cost).then_some(id)
    }

    pub(super) fn reserve_ids(&mut self, count: usize) {
        self.0.resize(count.max(self.0.len()), Node::new(NO_NODE, T::default(), f64::INFINITY));
    }

    pub(super) fn into_nodes(self) -> Vec<Node<T>> {
        self.0
    }
}
