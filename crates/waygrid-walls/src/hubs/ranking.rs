//! Picks the next hubs: the corners that lie on most of a sample of shortest ways.

use std::collections::BinaryHeap;

/// A corner in a tree of shortest ways. In depth-first order, its subtree is the `size` branches from it on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Branch {
    pub corner: u32,
    pub length: u64,
    /// How many places back its parent is; 0 for a root.
    pub back: u32,
    pub size: u32,
}

/// Picks greedily until so little of the sample is left that it would mislead. `forest` is trees laid end to end.
pub(crate) fn busiest(forest: &[Branch], corners: usize) -> Vec<u32> {
    // For each corner: how many uncovered ways pass it, and a list of its places in the forest.
    let (mut traffic, mut last_place) = (vec![0; corners], vec![u32::MAX; corners]);
    let mut earlier_place = Vec::with_capacity(forest.len());
    // A root is on all ways of its tree only because it was sampled.
    let weight = |branch: &Branch| if branch.back == 0 { 1 } else { branch.size };
    for (branch, place) in forest.iter().zip(0..) {
        traffic[branch.corner as usize] += weight(branch);
        earlier_place.push(std::mem::replace(&mut last_place[branch.corner as usize], place));
    }
    let mut uncovered: Vec<u32> = forest.iter().map(|branch| branch.size).collect();
    let mut queue: BinaryHeap<(u32, u32)> = traffic.iter().copied().zip(0..).filter(|&(ways, _)| ways > 0).collect();
    let (mut picked, mut left) = (Vec::new(), forest.len());
    while left > forest.len() / 3
        && let Some((ways, corner)) = queue.pop()
    {
        if ways != traffic[corner as usize] {
            queue.push((traffic[corner as usize], corner));
            continue;
        }
        picked.push(corner);
        let mut place = last_place[corner as usize] as usize;
        while place < forest.len() {
            let covered = uncovered[place];
            if covered > 0 {
                left -= covered as usize;
                for below in place + 1..place + forest[place].size as usize {
                    traffic[forest[below].corner as usize] -= std::mem::take(&mut uncovered[below]);
                }
                let mut above = place;
                while forest[above].back > 0 {
                    uncovered[above] -= covered;
                    traffic[forest[above].corner as usize] -= covered;
                    above -= forest[above].back as usize;
                }
                uncovered[above] -= covered;
            }
            place = earlier_place[place] as usize;
        }
    }
    picked
}
