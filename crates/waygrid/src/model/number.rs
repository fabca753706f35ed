//! Arithmetic on costs and ticks that never wraps or rounds a whole cost down.

/// The tick that never comes.
pub(crate) const NEVER: u64 = u64::MAX;

/// Whole costs up to this are exact.
pub(crate) const EXACT_COSTS: f64 = (1u64 << 53) as f64;

/// The sum of two costs. One that is truly above [`EXACT_COSTS`] never rounds back down to it.
#[inline]
pub(crate) fn plus(one: f64, other: f64) -> f64 {
    let sum = one + other;
    if sum == EXACT_COSTS && sum - one.max(other) < one.min(other) { sum.next_up() } else { sum }
}

/// The least common multiple, unless it is too large to be of use as a period.
pub(crate) fn common_period(one: u64, other: u64) -> Option<u64> {
    let (mut divisor, mut rest) = (one, other);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (one / divisor).checked_mul(other).filter(|&period| period <= 1 << 60)
}

/// A deadline moved earlier.
#[inline]
pub(crate) fn before(deadline: u64, ticks: u64) -> u64 {
    if deadline == NEVER { NEVER } else { deadline.saturating_sub(ticks) }
}
