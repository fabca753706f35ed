//! Inputs of chess that each aim at a slip.

use crate::contest::case::{Case, Mark, marks};

const SMALL: &[(u32, &[[u32; 3]])] = &[
    // The start is the goal.
    (1, &[[1, 1, 0]]),
    // Two blank squares in a row: at the goal, and on the way.
    (2, &[[1, 1, 0]]),
    (3, &[[1, 1, 0], [2, 3, 0], [3, 3, 0]]),
    // A blank goal, from each colour.
    (2, &[[1, 1, 0], [1, 2, 0]]),
    (2, &[[1, 1, 0], [1, 2, 1]]),
    // A colour change across a spell, and none.
    (2, &[[1, 1, 0], [2, 2, 1]]),
    (2, &[[1, 1, 1], [2, 2, 1]]),
    (2, &[[1, 1, 0], [2, 2, 0]]),
    // Spells straight on, one after another.
    (3, &[[1, 1, 1], [1, 3, 0], [3, 3, 1]]),
    // The only route doubles back, beside the goal and on the way.
    (4, &[[1, 1, 0], [1, 2, 0], [1, 4, 0], [2, 4, 0], [3, 3, 0], [4, 3, 0]]),
    (7, &[[1, 1, 0], [1, 3, 0], [1, 5, 0], [3, 5, 0], [4, 4, 0], [6, 4, 0], [7, 5, 0], [7, 7, 0]]),
    // Two routes of one length, of which the later is cheaper.
    (2, &[[1, 1, 0], [1, 2, 0], [2, 2, 0]]),
    // A blank goal that is two steps from a coloured square.
    (3, &[[1, 1, 0], [2, 2, 0]]),
    // A blank square that is met twice, the second time from a conjured one.
    (3, &[[1, 1, 0], [1, 2, 0], [2, 1, 0], [3, 3, 0]]),
    (4, &[[1, 1, 0], [1, 2, 1], [2, 1, 1], [1, 3, 0], [3, 1, 0], [4, 4, 0], [3, 4, 0], [4, 3, 0]]),
    // The start is not listed first.
    (2, &[[2, 2, 0], [2, 1, 0], [1, 1, 1]]),
    (1, &[[1, 1, 1]]),
    (100, &[[1, 1, 0], [100, 100, 0]]),
];

pub fn all() -> Vec<Case> {
    let mut cases: Vec<Case> = SMALL.iter().map(|&(side, lines)| Case::new([side; 2], marks(lines, 1))).collect();
    // The largest board, along its last row and along its diagonal.
    let edges = (0..100).flat_map(|i| [[i, 0], [99, i]]);
    cases.push(Case::new([100; 2], edges.map(|at| Mark::new(at, 1))));
    cases.push(Case::new([100; 2], (0..100).map(|i| Mark::new([i, i], i % 2))));
    cases
}
