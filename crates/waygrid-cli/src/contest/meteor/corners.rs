//! Inputs of meteor that each aim at a slip.

use crate::contest::case::{Case, Mark, marks};

const SMALL: &[&[[u32; 3]]] = &[
    // The origin: gone at once, safe, gone at once beside a safe point.
    &[[0, 0, 0]],
    &[[1, 1, 0]],
    &[[1, 0, 0]],
    // Arriving with the meteor, and just before it.
    &[[0, 0, 1]],
    &[[0, 0, 2]],
    // Two impacts on one point, in both orders.
    &[[0, 0, 1], [0, 0, 2]],
    &[[0, 0, 2], [0, 0, 1]],
    &[[0, 0, 3], [2, 0, 0], [0, 2, 0]],
    // Walled in, but for the negative side.
    &[[0, 0, 9], [1, 1, 1]],
    // The way out doubles back.
    &[[0, 0, 2], [0, 1, 1], [2, 1, 5], [3, 3, 0], [4, 0, 0]],
    // The last time that there is, and the far corner.
    &[[0, 0, 1000]],
    &[[0, 0, 999]],
    &[[0, 0, 2], [300, 300, 0], [300, 0, 1], [0, 300, 1]],
    // The statement's own example.
    &[[0, 0, 2], [2, 1, 2], [1, 1, 2], [0, 3, 5]],
    &[[1, 0, 1]],
    &[[1, 0, 2], [0, 1, 2], [0, 0, 0]],
    &[[0, 0, 0], [0, 0, 5]],
];

pub fn all() -> Vec<Case> {
    let mut cases: Vec<Case> = SMALL.iter().map(|lines| Case::new([0; 2], marks(lines, 0))).collect();
    cases.extend([302, 301, 300].map(corridor));
    cases
}

/// A walled corridor along the x axis whose first safe point is at `exit`.
fn corridor(exit: u32) -> Case {
    let floor = (0..exit).rev().step_by(3).map(|x| Mark::new([x.saturating_sub(1), 0], 1000));
    let wall = (0..=exit - 2).map(|x| Mark::new([x, 2], 0));
    // This one closes the side of the corridor at its last point, just behind the walker.
    let end = Mark::new([exit - 2, 1], exit - 1);
    Case::new([0; 2], floor.chain(wall).chain([end]))
}
