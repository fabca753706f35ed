//! Prices as whole numbers, so that equal costs compare equal and a queue can be a ring of buckets.
//!
//! Halves, tenths and the like get a common denominator, and the square root of two is 47321 / 33461. Whole prices are
//! exact. Any other is within 4e-10 of itself, so a route that is cheapest in units is within 1e-9 of the cheapest.

use crate::level::Steps;
use crate::model::{EXACT_COSTS, Feature, Model};

/// An integer that holds a cost in units.
pub(crate) trait Word:
    Copy + Ord + Default + Into<u64> + std::ops::Add<Output = Self> + std::fmt::Debug
{
    const MAX: Self;
    const IS_WIDE: bool;
    fn truncated(units: u64) -> Self;
}

impl Word for u32 {
    const MAX: Self = Self::MAX;
    const IS_WIDE: bool = false;

    #[inline(always)]
    fn truncated(units: u64) -> Self {
        units as Self
    }
}

impl Word for u64 {
    const MAX: Self = Self::MAX;
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn truncated(units: u64) -> Self {
        units
    }
}

const TOLERANCE: f64 = 4e-10;
const LARGEST_DENOMINATOR: u64 = 1 << 20;

/// Every price is an even number of units, which leaves the low bit for a flag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CostScale {
    /// The units in a cost of 1.
    pub scale: f64,
    /// No cost in units may be greater.
    pub limit: u64,
}

impl CostScale {
    pub fn of(model: &Model) -> Self {
        let whole = Self::for_whole_tiles(model);
        Self { scale: if model.averages() { 2.0 * whole.scale } else { whole.scale }, ..whole }
    }

    /// For steps that pay all of one tile's cost, and not half of each of two.
    fn for_whole_tiles(model: &Model) -> Self {
        let moves = model.level.moves();
        let factor = if moves.steps == Steps::Eight { moves.diagonal.factor() } else { 1.0 };
        let others = [moves.wait.unwrap_or(0.0), moves.color_change, moves.push, moves.turn / 2.0];
        let links = model.topology.links.iter().map(|link| link.cost).filter(|cost| cost.is_finite());
        let costs = model.terrains().map(|terrain| terrain.cost);
        let prices = costs.chain(others).chain(links).chain(model.rules.abilities.iter().map(|it| it.cost));
        if !model.has(Feature::Fractions) {
            return Self { scale: if moves.turn % 2.0 == 0.0 { 2.0 } else { 4.0 }, limit: EXACT_COSTS as u64 };
        }
        let grow = |common: u64, price: f64| {
            Some(common * denominator(price * common as f64, 1e-13)?).filter(|&common| common <= LARGEST_DENOMINATOR)
        };
        // Fractions in a plane are rounded down, and a search that adds them checks its own error.
        let is_rounded = model.grid().plane().is_some_and(|plane| !plane.is_whole());
        let common =
            if is_rounded { None } else { prices.clone().try_fold(1, grow).zip(denominator(factor, TOLERANCE * 0.6)) };
        let small = if is_rounded { model.typical_cost() / 32.0 } else { 1.0 };
        let least = || prices.filter(|&price| price > 0.0).fold(small, f64::min) * factor.clamp(1e-9, 1.0);
        let scale = common.map_or_else(
            || (33.0 - least().log2().floor()).clamp(-900.0, 900.0).exp2(),
            |(one, other)| (2 * one * other) as f64,
        );
        Self { scale, limit: 1 << 62 }
    }

    /// `None` if the price is too large, or too far from a whole number of units.
    #[inline]
    pub fn exact(self, price: f64) -> Option<u64> {
        let (scaled, units) = (price * self.scale, self.nearest(price));
        (units <= self.limit && (units as f64 - scaled).abs() <= TOLERANCE * scaled).then_some(units)
    }

    /// For a price that is known to be [exact](Self::exact).
    #[inline(always)]
    pub fn nearest(self, price: f64) -> u64 {
        let halves = price * (self.scale / 2.0);
        // From 2^52 on every number is whole, and adding a half could round up.
        2 * (if halves < EXACT_COSTS / 2.0 { halves + 0.5 } else { halves }) as i64 as u64
    }

    /// No more than the units of this or any greater price.
    #[inline]
    pub fn at_most(self, price: f64) -> u64 {
        self.exact(price).unwrap_or_else(|| ((price * self.scale) as u64).min(self.limit) & !1)
    }

    #[inline]
    pub fn cost(self, units: u64) -> f64 {
        units as f64 / self.scale
    }
}

/// The denominator of the first convergent of a number's continued fraction that is within a relative tolerance.
fn denominator(number: f64, tolerance: f64) -> Option<u64> {
    let (mut earlier, mut last, mut rest) = (0u64, 1u64, number.fract());
    while last <= LARGEST_DENOMINATOR {
        let multiple = number * last as f64;
        if (multiple - multiple.round()).abs() <= tolerance * multiple {
            return Some(last);
        }
        (earlier, last) = (last, (rest.recip() as u64).checked_mul(last)?.checked_add(earlier)?);
        rest = rest.recip().fract();
    }
    None
}
