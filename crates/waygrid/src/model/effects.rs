//! What an assignment can do to its variable, whatever the walker's state.

use std::ops::RangeInclusive;

use super::program::{Statements, Term};
use crate::level::expr::{BinaryOp, LARGEST_VALUE};

const ANY_VALUE: RangeInclusive<i64> = -LARGEST_VALUE..=LARGEST_VALUE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Adds(RangeInclusive<i64>),
    Sets(RangeInclusive<i64>),
}

/// Each assignment of a script: its variable and its effect.
pub(crate) fn effects(script: &Statements) -> impl Iterator<Item = (u32, Effect)> {
    script.iter().flatten().map(|(variable, term)| {
        // Within a script, a variable may be outside its bounds.
        let (own, range) = (Term::Variable(*variable), |term: &Term| term.range(&|_| ANY_VALUE));
        let effect = match term {
            Term::Binary(BinaryOp::Add, operands) if operands[0] == own => Effect::Adds(range(&operands[1])),
            Term::Binary(BinaryOp::Add, operands) if operands[1] == own => Effect::Adds(range(&operands[0])),
            Term::Binary(BinaryOp::Subtract, operands) if operands[0] == own => {
                let (low, high) = range(&operands[1]).into_inner();
                Effect::Adds(-high..=-low)
            }
            _ => Effect::Sets(range(term)),
        };
        (*variable, effect)
    })
}
