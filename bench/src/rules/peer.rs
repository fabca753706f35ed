//! The `pathfinding` crate, on states that fit one word and successors that need no allocation.

use pathfinding::prelude::{astar, bfs};

/// A search that returns the cost of the route that it found.
pub type Search = Box<dyn Fn() -> Option<u64>>;

/// Up to `N` successors, on the stack.
pub struct Few<T, const N: usize>([T; N], usize);

impl<T: Copy + Default, const N: usize> Few<T, N> {
    #[inline]
    pub fn new() -> Self {
        Self([T::default(); N], 0)
    }

    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.0[self.1] = item;
        self.1 += usize::from(wanted);
    }

    #[inline]
    pub fn items(self) -> impl Iterator<Item = T> {
        self.0.into_iter().take(self.1)
    }
}

pub fn breadth_first<I: Iterator<Item = u32>>(
    start: u32,
    next: impl Fn(u32) -> I + 'static,
    is_goal: impl Fn(u32) -> bool + 'static,
) -> Search {
    Box::new(move || bfs(&start, |&state| next(state), |&state| is_goal(state)).map(|route| route.len() as u64 - 1))
}

/// `bound` is zero just at the goal.
pub fn guided<I: Iterator<Item = (u32, u32)>>(
    start: u32,
    next: impl Fn(u32) -> I + 'static,
    bound: impl Fn(u32) -> u32 + 'static,
) -> Search {
    Box::new(move || {
        let found = astar(&start, |&state| next(state), |&state| bound(state), |&state| bound(state) == 0);
        found.map(|(_, cost)| cost.into())
    })
}

/// A* where every step costs 1.
pub fn unit_cost<I: Iterator<Item = u32>>(
    start: u32,
    next: impl Fn(u32) -> I + 'static,
    bound: impl Fn(u32) -> u32 + 'static,
) -> Search {
    guided(start, move |state| next(state).map(|state| (state, 1)), bound)
}
