//! A long path across a board, round which each problem builds its long route.

use fastrand::Rng;

use super::case::Point;

/// The cells of a path from one corner of a square to the opposite one, of at most `most` steps if the side allows.
/// Its sweeps lie `pitch` apart.
pub fn winding_path(rng: &mut Rng, side: u32, pitch: u32, most: u32) -> Vec<Point> {
    let last = side - 1;
    let mut spare = most.saturating_sub(2 * last) / 2;
    let mut turns = Vec::new();
    let mut column = 0;
    while column + 2 * pitch <= last && spare > 0 {
        let far = last - rng.u32(0..=last / 8);
        let near = rng.u32(0..=last / 8).max(far.saturating_sub(spare));
        spare -= far - near;
        turns.extend([[far, column], [far, column + pitch], [near, column + pitch], [near, column + 2 * pitch]]);
        column += 2 * pitch;
    }
    turns.extend([[last, column], [last, last]]);

    let mut at = [0, 0];
    let mut path = vec![at];
    for turn in turns {
        while let Some(axis) = (0..2).find(|&axis| at[axis] != turn[axis]) {
            at[axis] = if at[axis] < turn[axis] { at[axis] + 1 } else { at[axis] - 1 };
            path.push(at);
        }
    }
    if rng.bool() {
        path.iter_mut().for_each(|at| at.reverse());
    }
    path
}
