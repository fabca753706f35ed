//! A sum of prices that does not round.

use crate::error::{Error, Limit, Result};
use crate::route::Cost;

/// Whole units are kept apart from the fraction, as a float could not tell 2^53 + 1 from 2^53.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    whole: u128,
    fraction: f64,
}

impl Tally {
    pub fn add(&mut self, price: f64, times: u64) {
        if price == 0.0 || times == 0 {
            return;
        }
        let whole = price as u64;
        let fraction = self.fraction + if whole == u64::MAX { 0.0 } else { (price - whole as f64) * times as f64 };
        let carry = fraction as u64;
        self.whole = self.whole.saturating_add(u128::from(whole) * u128::from(times) + u128::from(carry));
        self.fraction = fraction - carry as f64;
    }

    pub fn cost(self) -> Result<Cost> {
        if (self.whole, self.fraction) > (1 << 53, 0.0) {
            return Err(Error::limit(Limit::Range, "the route's cost is past the limit of 2^53"));
        }
        Ok(Cost(self.whole as u64 as f64 + self.fraction))
    }
}
