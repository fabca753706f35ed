//! A cost for each cell, in the narrowest type that holds them all exactly.

use std::sync::Arc;

use crate::vector::widest;

/// Numbers from 0 up.
#[derive(Clone, Debug)]
pub(crate) enum CostValues {
    Bytes(Vec<u8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

/// The costs of the cells that a walker can enter for a fixed price. Every other cell has 0, and is not counted.
#[derive(Clone, Debug)]
pub(crate) struct CostPlane {
    /// Shared between copies of a level until one is edited.
    values: Arc<CostValues>,
    /// No cost is outside these. An edit only widens them, so that it takes constant time.
    pub least: f64,
    pub most: f64,
    /// The median of some of the costs when the plane was made.
    pub typical: f64,
    /// The cells whose cost is not the typical one.
    pub atypical: u32,
    /// The cells whose cost is not whole.
    fractions: u32,
}

impl CostValues {
    pub fn zeros(len: usize) -> Self {
        Self::Bytes(vec![0; len])
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> f64 {
        self.gather([index])[0]
    }

    /// An index past the end gives the last value, so that a search can read round a cell on the edge.
    #[inline(always)]
    pub fn gather<const N: usize>(&self, indices: [usize; N]) -> [f64; N] {
        #[inline(always)]
        fn from<T: Copy + Into<f64>, const N: usize>(values: &[T], indices: [usize; N]) -> [f64; N] {
            let mut gathered = [0.0; N];
            if let Some(last) = values.len().checked_sub(1) {
                (0..N).for_each(|nth| gathered[nth] = values[indices[nth].min(last)].into());
            }
            gathered
        }
        match self {
            Self::Bytes(values) => from(values, indices),
            Self::Singles(values) => from(values, indices),
            Self::Doubles(values) => from(values, indices),
        }
    }

    pub fn set(&mut self, index: usize, cost: f64) {
        self.widen(f64::from(cost as u8) == cost, f64::from(cost as f32) == cost);
        match self {
            Self::Bytes(values) => values[index] = cost as u8,
            Self::Singles(values) => values[index] = cost as f32,
            Self::Doubles(values) => values[index] = cost,
        }
    }

    /// Changes to a type that also holds some new costs.
    fn widen(&mut self, fit_bytes: bool, fit_singles: bool) {
        fn wider<T: Copy, U: From<T>>(values: &Vec<T>) -> Vec<U> {
            let mut wider = Vec::with_capacity(values.capacity());
            wider.extend(values.iter().map(|&value| U::from(value)));
            wider
        }
        match self {
            Self::Bytes(values) if !fit_singles => *self = Self::Doubles(wider(values)),
            Self::Bytes(values) if !fit_bytes => *self = Self::Singles(wider(values)),
            Self::Singles(values) if !fit_singles => *self = Self::Doubles(wider(values)),
            _ => {}
        }
    }
}

impl CostPlane {
    /// With no cell counted yet.
    pub fn new(values: CostValues, typical: f64) -> Self {
        Self { values: Arc::new(values), least: typical, most: typical, typical, atypical: 0, fractions: 0 }
    }

    #[inline(always)]
    pub fn values(&self) -> &CostValues {
        &self.values
    }

    pub fn is_whole(&self) -> bool {
        self.fractions == 0
    }

    /// Gives a cell a cost, or with `None` takes it out. `had_cost` says whether it was counted before.
    pub fn set(&mut self, index: usize, had_cost: bool, cost: Option<f64>) {
        if had_cost {
            let old = self.values.get(index);
            self.atypical -= u32::from(old != self.typical);
            self.fractions -= u32::from(!old.is_whole());
        }
        if let Some(cost) = cost {
            (self.least, self.most) = (self.least.min(cost), self.most.max(cost));
            self.atypical += u32::from(cost != self.typical);
            self.fractions += u32::from(!cost.is_whole());
        }
        Arc::make_mut(&mut self.values).set(index, cost.unwrap_or(0.0));
    }
}

/// An array of costs, read in one pass.
#[derive(Clone, Debug)]
pub(crate) struct CostArray {
    pub plane: CostPlane,
    /// 1 for each cell that is infinite. It ends with the last block that has one.
    pub walls: Vec<u8>,
    pub len: usize,
    /// The first cell that is negative or NaN.
    pub mistake: Option<(usize, f64)>,
}

/// The cells that are looked at and then copied while they are still in the nearest cache.
const BLOCK: usize = 4096;
/// A count that no edits can bring to 0, as it is above the cells of any map.
const UNCOUNTED: u32 = 1 << 30;

impl CostArray {
    pub fn of<T: Float>(costs: &[T]) -> Self {
        // An odd stride, so that the sample does not lie in one column.
        let sample = costs.iter().step_by((costs.len() / 15) | 1).map(|&cost| cost.into());
        let mut sample = Vec::from_iter(sample);
        sample.retain(|cost: &f64| cost.is_finite());
        sample.sort_unstable_by(f64::total_cmp);
        let first = || costs.iter().map(|&cost| cost.into()).find(|cost: &f64| cost.is_finite());
        let typical = sample.get(sample.len() / 2).copied().or_else(first).unwrap_or(1.0) + 0.0;
        let plane = CostPlane::new(CostValues::Bytes(Vec::with_capacity(costs.len())), typical);
        let mut array = Self { plane, walls: Vec::new(), len: costs.len(), mistake: None };
        for (first, block) in (0..).step_by(BLOCK).zip(costs.chunks(BLOCK)) {
            let is_valid = widest(
                #[inline(always)]
                || array.append(first, block),
            );
            if !is_valid {
                let mut costs = (first..).zip(block.iter().map(|&cost| cost.into()));
                array.mistake = costs.find(|&(_, cost): &(_, f64)| cost < 0.0 || cost.is_nan());
                break;
            }
        }
        array
    }

    /// Says whether all are numbers from 0 up. The loops have no branches, so that they compile to vector instructions.
    #[inline(always)]
    fn append<T: Float>(&mut self, first: usize, block: &[T]) -> bool {
        #[inline(always)]
        fn count<T: Float>(block: &[T], test: impl Fn(T) -> bool) -> u32 {
            let mut count = T::Bits::from(false);
            for &cost in block {
                count += test(cost).into();
            }
            count.into() as u32
        }
        #[inline(always)]
        fn range<T: Float>(block: &[T], read: impl Fn(T) -> T) -> [T::Bits; 2] {
            let (mut least, mut most) = (T::INFINITY.order(), T::ZERO.order());
            for &cost in block {
                // Adding zero turns -0 into 0.
                (least, most) = (least.min((cost + T::ZERO).order()), most.max(read(cost + T::ZERO).order()));
            }
            [least, most]
        }
        let (typical, plane, [least, mut most]) =
            (T::rounded(self.plane.typical), &mut self.plane, range(block, |it| it));
        if least < T::ZERO.order() || most > T::INFINITY.order() {
            return false;
        }
        let has_walls = most == T::INFINITY.order();
        if has_walls {
            most = range(block, T::finite)[1];
            self.walls.reserve_exact(self.len - self.walls.len());
            self.walls.resize(first + block.len(), 0);
            for (wall, &cost) in self.walls[first..].iter_mut().zip(block) {
                *wall = u8::from(cost == T::INFINITY);
            }
        }
        plane.least = plane.least.min(T::from_order(least).into());
        plane.most = plane.most.max(T::from_order(most).into());
        // Counts serve only to see them return to 0, which edits will hardly bring about once they are large.
        let grown = |count: u32| if count as usize > BLOCK / 4 { UNCOUNTED } else { count };
        if plane.atypical < UNCOUNTED {
            plane.atypical = grown(plane.atypical + count(block, |cost| (cost != typical) & (cost != T::INFINITY)));
        }
        if plane.fractions < UNCOUNTED {
            plane.fractions = grown(plane.fractions + count(block, |cost| !cost.is_whole()));
        }
        let (fit_bytes, values) = (plane.is_whole() && plane.most <= 255.0, Arc::make_mut(&mut plane.values));
        let is_double = matches!(values, CostValues::Doubles(_));
        values.widen(fit_bytes, fit_bytes || !is_double && count(block, |cost| !cost.is_single()) == 0);
        let costs = block.iter().map(|&cost| (cost + T::ZERO).finite());
        match values {
            CostValues::Bytes(values) => values.extend(costs.map(T::byte)),
            CostValues::Singles(values) => values.extend(costs.map(|cost| cost.into() as f32)),
            CostValues::Doubles(values) => values.extend(costs.map(T::into)),
        }
        true
    }
}

/// `f32` or `f64`. No other crate can name this trait, and so none can implement it.
pub trait Float: Copy + Into<f64> + PartialOrd + std::ops::Add<Output = Self> {
    #[doc(hidden)]
    type Bits: Copy + Ord + From<bool> + Into<i64> + std::ops::AddAssign;
    #[doc(hidden)]
    const ZERO: Self;
    #[doc(hidden)]
    const INFINITY: Self;
    #[doc(hidden)]
    fn rounded(number: f64) -> Self;
    /// An integer that sorts as the number does, if that is from 0 up.
    #[doc(hidden)]
    fn order(self) -> Self::Bits;
    #[doc(hidden)]
    fn from_order(bits: Self::Bits) -> Self;
    #[doc(hidden)]
    fn is_whole(self) -> bool;
    /// For a whole number up to 255.
    #[doc(hidden)]
    fn byte(self) -> u8;
    #[doc(hidden)]
    fn is_single(self) -> bool;
    /// 0 in place of infinity.
    #[doc(hidden)]
    #[inline(always)]
    fn finite(self) -> Self {
        if self == Self::INFINITY { Self::ZERO } else { self }
    }
}

macro_rules! float {
    ($($type:ty, $bits:ty;)*) => {$(
        impl Float for $type {
            type Bits = $bits;
            const ZERO: Self = 0.0;
            const INFINITY: Self = Self::INFINITY;

            fn rounded(number: f64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn order(self) -> $bits {
                self.to_bits() as $bits
            }

            fn from_order(bits: $bits) -> Self {
                Self::from_bits(bits as _)
            }

            // From 1 / EPSILON on every number is whole, so adding that rounds, and leaves the integer in the low bits.
            #[inline(always)]
            fn is_whole(self) -> bool {
                (self >= 1.0 / Self::EPSILON) | (self + 1.0 / Self::EPSILON - 1.0 / Self::EPSILON == self)
            }

            #[inline(always)]
            fn byte(self) -> u8 {
                (self + 1.0 / Self::EPSILON).to_bits() as u8
            }

            #[inline(always)]
            fn is_single(self) -> bool {
                size_of::<Self>() == 4 || self as f32 as Self == self
            }
        }
    )*};
}

float! { f32, i32; f64, i64; }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_gets_the_narrowest_type_that_is_exact() {
        for (last, bytes) in [(255.0, 1), (-0.0, 1), (f64::INFINITY, 1), (256.0, 4), (0.5, 4), (0.1, 8), (1e100, 8)] {
            let costs = Vec::from_iter((0..2 * BLOCK).map(|cell| (cell % 7) as f64).chain([last]));
            let CostArray { plane, walls, mistake, .. } = CostArray::of(&costs);
            let size = match plane.values() {
                CostValues::Bytes(_) => 1,
                CostValues::Singles(_) => 4,
                CostValues::Doubles(_) => 8,
            };
            assert_eq!((size, mistake, plane.least, plane.most), (bytes, None, 0.0, last.finite().max(6.0)), "{last}");
            assert_eq!(
                (plane.is_whole(), walls.last() == Some(&1)),
                (last.finite().fract() == 0.0, last.is_infinite())
            );
            assert!(costs.iter().enumerate().all(|(cell, cost)| plane.values().get(cell) == cost.finite()));
        }
    }

    #[test]
    fn the_first_mistake_is_found() {
        for mistake in [-1.0, f32::NEG_INFINITY, f32::NAN, -f32::NAN] {
            let costs = [vec![2.5; BLOCK + 3], vec![mistake; BLOCK]].concat();
            assert_eq!(CostArray::of(&costs).mistake.map(|it| it.0), Some(BLOCK + 3));
        }
    }
}
