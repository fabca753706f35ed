//! Whether walkers can each be given a goal cell of their own: a bipartite matching, by augmenting paths.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::level::{Cell, Piece};

/// The first walker with goals that cannot have one if all before it do.
pub(super) fn first_left_over(walkers: &[Piece]) -> Option<usize> {
    let (mut holders, mut held) = (FxHashMap::<Cell, usize>::default(), vec![None; walkers.len()]);
    (0..walkers.len()).filter(|&first| !walkers[first].goal.is_empty()).find(|&first| {
        let (mut askers, mut queue, mut next) = (FxHashMap::default(), vec![first], 0);
        let mut free = None;
        while let Some(&walker) = queue.get(next).filter(|_| free.is_none()) {
            for &cell in &walkers[walker].goal {
                if let Entry::Vacant(unasked) = askers.entry(cell) {
                    unasked.insert(walker);
                    free = free.or((!holders.contains_key(&cell)).then_some(cell));
                    queue.extend(holders.get(&cell));
                }
            }
            next += 1;
        }
        let is_left_over = free.is_none();
        while let Some(cell) = free {
            holders.insert(cell, askers[&cell]);
            free = held[askers[&cell]].replace(cell);
        }
        is_left_over
    })
}
