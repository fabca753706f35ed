//! The plain search behind every model of a wrong solver.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::problem::Answer;

pub const FOUR_WAYS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The states that a search has yet to expand.
pub struct Frontier {
    best: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// For a breadth-first frontier, how many states it has taken.
    arrivals: Option<u32>,
}

impl Frontier {
    pub fn new(states: usize) -> Self {
        Self { best: vec![u32::MAX; states], queue: BinaryHeap::new(), arrivals: None }
    }

    /// One that takes each state once, in order of arrival, which is right only if all moves cost the same.
    pub fn breadth_first(states: usize) -> Self {
        Self { arrivals: Some(0), ..Self::new(states) }
    }

    pub fn offer(&mut self, state: usize, cost: u32) {
        if cost < self.best[state] && (self.arrivals.is_none() || self.best[state] == u32::MAX) {
            self.best[state] = cost;
            self.arrivals = self.arrivals.map(|count| count + 1);
            self.queue.push(Reverse((self.arrivals.unwrap_or(cost), state)));
        }
    }

    /// Expands states, cheapest first, until `expand` says that one is a goal.
    pub fn search(mut self, mut expand: impl FnMut(&mut Self, usize, u32) -> bool) -> Answer {
        while let Some(Reverse((rank, state))) = self.queue.pop() {
            let cost = self.best[state];
            if (rank == cost || self.arrivals.is_some()) && expand(&mut self, state, cost) {
                return Some(cost);
            }
        }
        None
    }
}

/// The table of a problem's mistakes: words, then the flaws that are forms of it.
macro_rules! mistakes {
    ($($words:expr => $($flaw:expr),+;)*) => {
        &[$($(($words, $flaw),)+)*]
    };
}
pub(super) use mistakes;

/// What the first flaw that fits a pattern holds.
macro_rules! find_flaw {
    ($flaws:expr, $pattern:pat => $held:expr) => {
        $flaws.iter().find_map(|flaw| if let $pattern = *flaw { Some($held) } else { None })
    };
}
pub(super) use find_flaw;

/// One of the 24 orders of four things.
pub fn in_order<T: Copy>(mut things: [T; 4], order: usize) -> [T; 4] {
    things.swap(0, order % 4);
    things.swap(1, 1 + order / 4 % 3);
    things.swap(2, 2 + order / 12 % 2);
    things
}

/// Those of [`FOUR_WAYS`] that are in every list.
pub fn ways_left<'a>(lists: impl Iterator<Item = &'a [[i32; 2]]>) -> Vec<[i32; 2]> {
    lists.fold(FOUR_WAYS.into(), |ways: Vec<_>, list| ways.into_iter().filter(|way| list.contains(way)).collect())
}
