//! A bound on a variable.

use std::ops::Not;

pub type Variable = u32;

/// Says that a side is at least some value. A variable's even side is itself, and its odd side is its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub(super) side: u32,
    pub(super) least: i64,
}

impl Literal {
    pub fn at_least(variable: Variable, least: i64) -> Self {
        Self { side: 2 * variable, least }
    }

    pub fn variable(self) -> Variable {
        self.side / 2
    }

    /// Its bound, if that is a lower one.
    pub fn lower_bound(self) -> Option<i64> {
        self.side.is_multiple_of(2).then_some(self.least)
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { side: self.side ^ 1, least: 1 - self.least }
    }
}
