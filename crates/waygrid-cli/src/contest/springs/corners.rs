//! Inputs of springs that each aim at a slip.

use crate::contest::case::{Case, Mark, Point, marks};

/// The size, the springs, and Mario and the princess, as the input gives them.
type Lines = (Point, &'static [[u32; 3]], [Point; 2]);

const SMALL: &[Lines] = &[
    // Nowhere to go.
    ([3, 3], &[], [[1, 1], [1, 1]]),
    // Power 1, and a throw past the border.
    ([3, 3], &[[2, 2, 1]], [[2, 1], [2, 3]]),
    ([3, 5], &[[2, 2, 9]], [[2, 1], [2, 5]]),
    // Chains, the last longer than the board's short side.
    ([3, 6], &[[2, 2, 2], [2, 4, 2]], [[2, 1], [2, 6]]),
    ([3, 12], &[[2, 2, 2], [2, 4, 2], [2, 6, 2], [2, 8, 2], [2, 10, 2]], [[2, 1], [2, 12]]),
    // Flying over the princess, and over a spring.
    ([3, 4], &[[2, 2, 2]], [[2, 1], [2, 3]]),
    ([3, 7], &[[2, 2, 2], [2, 3, 4]], [[2, 1], [2, 4]]),
    // Mario on a spring: it does not fire, until he comes back to it.
    ([3, 4], &[[2, 2, 2]], [[2, 2], [2, 4]]),
    ([3, 4], &[[2, 2, 2]], [[2, 2], [2, 3]]),
    ([3, 6], &[[2, 2, 4]], [[2, 2], [2, 6]]),
    // The princess on a spring, alone and with Mario.
    ([3, 3], &[[2, 2, 2]], [[2, 1], [2, 2]]),
    ([3, 3], &[[2, 2, 1]], [[2, 2], [2, 2]]),
    // No springs, on a board that is not square.
    ([3, 4], &[], [[1, 1], [3, 4]]),
    // A throw across the short side, which a bound taken from the long side lets pass the border.
    ([3, 5], &[[2, 2, 3]], [[1, 2], [3, 2]]),
    // One spring is met from two sides.
    ([3, 6], &[[2, 2, 4]], [[1, 2], [2, 6]]),
    // The princess is walled in.
    ([5, 5], &[[2, 3, 2], [3, 2, 2], [3, 4, 2], [4, 3, 2]], [[1, 1], [3, 3]]),
    // The statement's own example.
    ([10, 10], &[[2, 7, 5]], [[2, 8], [1, 1]]),
    // The largest board, and a power beyond it.
    ([100, 100], &[], [[1, 1], [100, 100]]),
    ([100, 100], &[[99, 2, 1000]], [[99, 1], [99, 100]]),
];

pub fn all() -> Vec<Case> {
    let from_one = |at: Point| at.map(|along| along - 1);
    let small = SMALL.iter().map(|&(size, lines, ends)| Case::new(size, marks(lines, 1)).with_ends(ends.map(from_one)));
    let mut cases: Vec<Case> = small.collect();
    let longest_chain = (1..99).map(|column| Mark::new([1, column], 1));
    cases.push(Case::new([3, 100], longest_chain).with_ends([[1, 0], [1, 99]]));
    cases
}
