//! A sum of prices that does not round.

use std::cell::OnceCell;

use crate::error::{Error, Limit, Result};
use crate::level::{Level, Steps};
use crate::route::Cost;

/// Whole units are kept apart from the fraction, as a float could not tell 2^53 + 1 from 2^53.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    whole: u128,
    fraction: f64,
    /// The sum as a float, for a level whose costs need not be exact.
    rounded: f64,
    has_fractions: OnceCell<bool>,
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
        self.rounded += price * times as f64;
    }

    pub fn cost(&self, level: &Level) -> Result<Cost> {
        if (self.whole, self.fraction) <= (1 << 53, 0.0) {
            return Ok(Cost(self.whole as u64 as f64 + self.fraction));
        }
        match *self.has_fractions.get_or_init(|| may_have_fractions(level)) && self.rounded.is_finite() {
            true => Ok(Cost(self.rounded)),
            false => Err(Error::limit(Limit::Range, "the route's cost is past the limit of 2^53")),
        }
    }
}

/// Whether some action's price may not be whole.
fn may_have_fractions(level: &Level) -> bool {
    let (moves, grid) = (level.moves(), level.grid());
    let diagonal = if moves.steps == Steps::Eight { moves.diagonal.factor() } else { 1.0 };
    let tiles = level.parts().tiles().map(|tile| tile.cost()).chain((0..grid.area()).map(|cell| grid.plane_cost(cell)));
    let others = [diagonal, moves.wait.unwrap_or(0.0), moves.turn / 2.0, moves.color_change, moves.push];
    let listed = level.abilities().map(|(_, it)| it.cost).chain(level.links().iter().filter_map(|link| link.cost));
    moves.average || tiles.chain(others).chain(listed).any(|price| price.fract() != 0.0)
}
