//! Prices as whole numbers, which the searches add and compare exactly.

use waygrid_crowd::Problem;

/// Prices are multiplied by `factor`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    factor: f64,
    /// Otherwise they are rounded down, so that a bound stays one.
    is_whole: bool,
}

impl Scale {
    /// One with which the longest paths of so many walkers do not overflow.
    pub fn of(prices: impl Iterator<Item = f64>, walkers: usize) -> Self {
        let mut last = 0.0;
        let prices =
            Vec::from_iter(prices.filter(|&price| price > 0.0 && std::mem::replace(&mut last, price) != price));
        let (least, most) = prices.iter().fold((f64::MAX, 0f64), |(least, most), &it| (least.min(it), most.max(it)));
        let room = 2f64.powi(61) / f64::from(Problem::HORIZON) / walkers as f64 / most;
        let is_whole = |&factor: &f64| {
            factor <= room
                && prices
                    .iter()
                    .all(|price| (price * factor - (price * factor).round()).abs() <= 1e-14 * price * factor)
        };
        if let Some(factor) = [1.0, 2.0, 4.0, 10.0, 20.0, 100.0, 1000.0].into_iter().find(is_whole) {
            return Self { factor, is_whole: true };
        }
        let factor = room.min(2f64.powi(35) / least).min(f64::MAX).log2().floor().exp2();
        Self { factor, is_whole: false }
    }

    #[inline]
    pub fn units(self, price: f64) -> u64 {
        (price * self.factor + if self.is_whole { 0.5 } else { 0.0 }) as u64
    }

    pub fn price(self, units: u64) -> f64 {
        units as f64 / self.factor
    }
}
