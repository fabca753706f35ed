//! The distance to the goal on the empty map, and what each step does to it.
//!
//! A step's *loss* is its length plus what it adds to the distance: 0 towards the goal, 2 away, and 1 sideways.

use super::bits::{Movers, Spot, antidiagonals, columns, diagonals, rows};

/// A shorter side would wrap more than once within a tile.
pub const LEAST_PERIOD: u32 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Compass {
    pub goal: Spot,
    pub ways: usize,
    /// For each axis that wraps, half its side, rounded down. On an odd side the step across the edge then leaves the
    /// distance as it is, and every other still changes it by 1. Only four ways wrap here.
    pub halves: [Option<i32>; 2],
}

impl Compass {
    /// From the goal, by the shorter way round.
    #[inline(always)]
    pub fn offsets(&self, at: Spot) -> [i32; 2] {
        let shorter = |offset: i32, half: Option<i32>| {
            half.map_or(offset, |half| offset + 2 * half * (i32::from(offset <= -half) - i32::from(offset > half)))
        };
        [shorter(at.x - self.goal.x, self.halves[0]), shorter(at.y - self.goal.y, self.halves[1])]
    }

    #[inline(always)]
    pub fn distance(&self, at: Spot) -> i64 {
        let [x, y] = self.offsets(at).map(i64::from);
        match self.ways {
            4 => x.abs() + y.abs(),
            6 => (x.abs() + y.abs() + (x + y).abs()) / 2,
            _ => x.abs().max(y.abs()),
        }
    }

    /// By loss, the cells of the tile that begins with `first` from which each step has that loss.
    #[inline(always)]
    pub fn losses(&self, first: Spot) -> [Movers; 3] {
        let [x, y] = self.offsets(first);
        let ([east, west], [south, north]) = (gains(columns, x, self.halves[0]), gains(rows, y, self.halves[1]));
        if self.ways == 4 {
            return [[north, east, south, west, 0, 0, 0, 0], [0; 8], [!north, !east, !south, !west, 0, 0, 0, 0]];
        }
        // The distance is half the sum along some axes, and a step makes two moves of 1 along them.
        let [onward, back] = gains(diagonals, x + y, None);
        let axes: &[[u64; 2]] = if self.ways == 6 {
            &[[north, back], [east, onward], [south, onward], [west, back], [east, north], [west, south]]
        } else {
            // The axes are x + y and x - y. A diagonal step makes both moves along one.
            let [right, left] = gains(antidiagonals, x - y - 7, None);
            &[
                [back, right],
                [onward, right],
                [onward, left],
                [back, left],
                [right, antidiagonals(y - x + 6)],
                [left, !antidiagonals(y - x + 9)],
                [onward, diagonals(-x - y - 1)],
                [back, !diagonals(2 - x - y)],
            ]
        };
        let mut losses = [[0; 8]; 3];
        for (step, [one, other]) in axes.iter().enumerate() {
            (losses[0][step], losses[1][step], losses[2][step]) = (one & other, one ^ other, !(one | other));
        }
        losses
    }
}

/// The cells of a tile from which a step up an axis, and a step down it, comes nearer along that axis.
#[inline(always)]
fn gains(below: impl Fn(i32) -> u64, offset: i32, half: Option<i32>) -> [u64; 2] {
    let [up, down] = [below(-offset), !below(1 - offset)];
    half.map_or([up, down], |half| [up | !below(half - offset), down & below(half + 1 - offset)])
}
