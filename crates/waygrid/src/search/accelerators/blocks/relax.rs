//! Lowering all the labels of one block to their fixed point. Every loop over a row compiles to vector instructions.

use super::CAN_AVERAGE;
use super::terrain::Terrain;
use crate::model::Feature;
use crate::search::job::Job;

pub(super) const SIDE: usize = 8;

pub(super) type Row = [f64; SIDE];
/// By row and column.
pub(super) type Block = [Row; SIDE];
/// A block and the cells round it.
pub(super) type Framed = [[f64; SIDE + 2]; SIDE + 2];

/// `std::array::from_fn`, but sure to be inlined, and so compiled with the caller's vector instructions.
#[inline(always)]
pub(super) fn row<const N: usize>(value: impl Fn(usize) -> f64) -> [f64; N] {
    let mut row = [0.0; N];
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

/// For the block whose first cell is in some column and row. Says whether any label has fallen; `None` if a
/// surcharge is too great for sums.
#[inline(always)]
pub(super) fn relax(labels: &mut Framed, terrain: &Terrain, job: &Job, corner: [usize; 2]) -> Option<bool> {
    let costs = &mut [[0.0; SIDE]; SIDE];
    if !(CAN_AVERAGE && job.has(Feature::Average)) {
        terrain.add_costs(job, corner, costs)?;
        return Some(relax_at(labels, Prices { entering: costs, leaving: None }, terrain, job, corner));
    }
    let (leaving, factor) = (&mut [[[0.0; SIDE + 2]; SIDE + 2]; 2], job.model.factor(1));
    let [straight, diagonal] = leaving;
    terrain.add_costs(job, corner, straight)?;
    (0..SIDE).for_each(|y| costs[y] = row(|x| straight[y + 1][x + 1] * 0.5));
    for (straight, diagonal) in straight.as_flattened_mut().iter_mut().zip(diagonal.as_flattened_mut()) {
        *straight *= 0.5;
        // Infinity times a factor of 0 is no number.
        *diagonal = least(*straight, f64::MAX) * factor;
    }
    Some(relax_at(labels, Prices { entering: costs, leaving: Some(leaving) }, terrain, job, corner))
}

#[derive(Clone, Copy)]
struct Prices<'a> {
    /// Of a straight step into each cell.
    entering: &'a Block,
    /// Under `average`: of a straight step out of each cell, and of a diagonal one.
    leaving: Option<&'a [Framed; 2]>,
}

impl Prices<'_> {
    /// A label in some row and column of the frame, with the price of leaving its cell.
    #[inline(always)]
    fn out_of(self, label: f64, [y, x]: [usize; 2], is_diagonal: bool) -> f64 {
        match self.leaving {
            Some(leaving) => label + leaving[usize::from(is_diagonal)][y][x],
            None => label,
        }
    }
}

#[inline(always)]
fn relax_at(labels: &mut Framed, prices: Prices, terrain: &Terrain, job: &Job, corner: [usize; 2]) -> bool {
    let factor = job.model.factor(1);
    if !job.has(Feature::Diagonals) {
        return settle(labels, prices, None, |_, _, _| [f64::INFINITY; SIDE]);
    }
    let Some(tolls) = &terrain.corner_tolls(job, corner) else {
        return settle(labels, prices, Some(factor), |_, _, [above, below]| row(|x| least(above[x], below[x])));
    };
    settle(
        labels,
        prices,
        Some(factor),
        #[inline(always)]
        |labels, y, _| {
            let from = |x: usize, nth: usize| {
                let [line, column] = [y + nth / 2 * 2, x + nth % 2 * 2];
                prices.out_of(labels[line][column], [line, column], true) + tolls[nth][y][x]
            };
            row(
                #[inline(always)]
                |x| least(least(from(x, 0), from(x, 1)), least(from(x, 2), from(x, 3))),
            )
        },
    )
}

/// Passes down and up the rows in turn until one changes nothing. `diagonals` gives the least label from which each cell
/// of a row can be entered diagonally, given the lesser of the labels east and west of each cell in the rows next to it.
#[inline(always)]
fn settle(
    labels: &mut Framed,
    prices: Prices,
    factor: Option<f64>,
    diagonals: impl Fn(&Framed, usize, [Row; 2]) -> Row,
) -> bool {
    if !pass::<true>(labels, prices, factor, &diagonals) {
        return false;
    }
    while pass::<false>(labels, prices, factor, &diagonals) && pass::<true>(labels, prices, factor, &diagonals) {}
    true
}

#[inline(always)]
fn pass<const DOWN: bool>(
    labels: &mut Framed,
    prices: Prices,
    factor: Option<f64>,
    diagonals: &impl Fn(&Framed, usize, [Row; 2]) -> Row,
) -> bool {
    let (line, costs) = (|nth: usize| if DOWN { nth } else { SIDE + 1 - nth }, prices.entering);
    let own = |line: &[f64; SIDE + 2]| -> Row { row(|x| line[x + 1]) };
    // Reading a row one cell along just after writing it would stall, so each is read before.
    let (mut behind, mut here, mut changes) = (own(&labels[line(0)]), own(&labels[line(1)]), [0; SIDE]);
    let (mut beside_behind, mut beside_here) = (beside(labels, prices, line(0)), beside(labels, prices, line(1)));
    for nth in 1..SIDE + 1 {
        let (y, ahead, beside_ahead) =
            (line(nth) - 1, own(&labels[line(nth + 1)]), beside(labels, prices, line(nth + 1)));
        let from_ahead = |x: usize| prices.out_of(ahead[x], [line(nth + 1), x + 1], false);
        let mut lowered: Row = row(|x| least(least(beside_here[0][x], from_ahead(x)) + costs[y][x], here[x]));
        if let Some(factor) = factor {
            let diagonals = diagonals(labels, y, [beside_behind[1], beside_ahead[1]]);
            lowered = row(|x| least(diagonals[x] + costs[y][x] * factor, lowered[x]));
        }
        behind = row(|x| least(prices.out_of(behind[x], [line(nth - 1), x + 1], false) + costs[y][x], lowered[x]));
        for x in 0..SIDE {
            changes[x] |= behind[x].to_bits() ^ here[x].to_bits();
        }
        labels[y + 1][1..=SIDE].copy_from_slice(&behind);
        (here, beside_behind, beside_here) = (ahead, beside_here, beside_ahead);
    }
    changes.into_iter().fold(0, |any, bits| any | bits) != 0
}

/// For each cell in a line of the frame, the lesser of the labels east and west of it: for a straight step out of them,
/// and for a diagonal one.
#[inline(always)]
fn beside(labels: &Framed, prices: Prices, y: usize) -> [Row; 2] {
    let out_of = |x: usize, is_diagonal| prices.out_of(labels[y][x], [y, x], is_diagonal);
    [row(|x| least(out_of(x, false), out_of(x + 2, false))), row(|x| least(out_of(x, true), out_of(x + 2, true)))]
}
