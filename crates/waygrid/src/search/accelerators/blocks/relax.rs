//! Lowering all the labels of one block to their fixed point. Every loop over a row compiles to vector instructions.

use super::terrain::Terrain;
use crate::model::{Feature, Model};

pub(super) const SIDE: usize = 8;

pub(super) type Row = [f64; SIDE];
/// By row and column.
pub(super) type Block = [Row; SIDE];
/// A block and the cells round it.
pub(super) type Framed = [[f64; SIDE + 2]; SIDE + 2];

/// `std::array::from_fn`, but sure to be inlined, and so compiled with the caller's vector instructions.
#[inline(always)]
pub(super) fn row(value: impl Fn(usize) -> f64) -> Row {
    let mut row = [0.0; SIDE];
    for (x, item) in row.iter_mut().enumerate() {
        *item = value(x);
    }
    row
}

/// `f64::min` without its care for NaN, which takes three instructions in place of one.
#[inline(always)]
pub(super) fn least(one: f64, other: f64) -> f64 {
    if one < other { one } else { other }
}

/// For the block whose first cell is in some column and row. Says whether any label has fallen.
#[inline(always)]
pub(super) fn relax(labels: &mut Framed, terrain: &Terrain, model: &Model, corner: [usize; 2]) -> bool {
    let (costs, factor) = (&mut [[0.0; SIDE]; SIDE], model.factor(1));
    terrain.add_costs(model.grid(), corner, costs);
    if !model.has(Feature::Diagonals) {
        return settle(labels, costs, None, |_, _, _| [f64::INFINITY; SIDE]);
    }
    let Some(tolls) = &terrain.corner_tolls(model, corner) else {
        return settle(labels, costs, Some(factor), |_, _, [above, below]| row(|x| least(above[x], below[x])));
    };
    settle(
        labels,
        costs,
        Some(factor),
        #[inline(always)]
        |labels, y, _| {
            let from = |x: usize, nth: usize| labels[y + nth / 2 * 2][x + nth % 2 * 2] + tolls[nth][y][x];
            row(|x| least(least(from(x, 0), from(x, 1)), least(from(x, 2), from(x, 3))))
        },
    )
}

/// Passes down and up the rows in turn until one changes nothing. `diagonals` gives the least label from which each cell
/// of a row can be entered diagonally, given the lesser of the labels east and west of each cell in the rows next to it.
#[inline(always)]
fn settle(
    labels: &mut Framed,
    costs: &Block,
    factor: Option<f64>,
    diagonals: impl Fn(&Framed, usize, [Row; 2]) -> Row,
) -> bool {
    if !pass::<true>(labels, costs, factor, &diagonals) {
        return false;
    }
    while pass::<false>(labels, costs, factor, &diagonals) && pass::<true>(labels, costs, factor, &diagonals) {}
    true
}

#[inline(always)]
fn pass<const DOWN: bool>(
    labels: &mut Framed,
    costs: &Block,
    factor: Option<f64>,
    diagonals: &impl Fn(&Framed, usize, [Row; 2]) -> Row,
) -> bool {
    let line = |nth: usize| if DOWN { nth } else { SIDE + 1 - nth };
    let own = |line: &[f64; SIDE + 2]| row(|x| line[x + 1]);
    let beside = |line: &[f64; SIDE + 2]| row(|x| least(line[x], line[x + 2]));
    // Reading a row one cell along just after writing it would stall, so each is read before.
    let (mut behind, mut here) = (own(&labels[line(0)]), own(&labels[line(1)]));
    let (mut beside_behind, mut beside_here, mut changes) =
        (beside(&labels[line(0)]), beside(&labels[line(1)]), [0; SIDE]);
    for nth in 1..SIDE + 1 {
        let (y, ahead, beside_ahead) = (line(nth) - 1, own(&labels[line(nth + 1)]), beside(&labels[line(nth + 1)]));
        let mut lowered: Row = row(|x| least(least(beside_here[x], ahead[x]) + costs[y][x], here[x]));
        if let Some(factor) = factor {
            let diagonals = diagonals(labels, y, [beside_behind, beside_ahead]);
            lowered = row(|x| least(diagonals[x] + costs[y][x] * factor, lowered[x]));
        }
        behind = row(|x| least(behind[x] + costs[y][x], lowered[x]));
        for x in 0..SIDE {
            changes[x] |= behind[x].to_bits() ^ here[x].to_bits();
        }
        labels[y + 1][1..=SIDE].copy_from_slice(&behind);
        (here, beside_behind, beside_here) = (ahead, beside_here, beside_ahead);
    }
    changes.into_iter().fold(0, |any, bits| any | bits) != 0
}
