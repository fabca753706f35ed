//! Which variables it is never worse to have more of, or less of, as the level's own expressions prove.
//!
//! Take two walkers that differ only in their variables, and call one the stronger. For it to copy the other's moves,
//! each `if` must be no less true for it, each `cost` and `deadly` no greater, and all that decides where and when a
//! move ends must be equal. Those demands pass down through each expression to the variables that it reads, and from a
//! variable to each value assigned to it, until nothing changes. Then every action keeps the stronger walker stronger.

use std::cell::LazyCell;
use std::ops::RangeInclusive;

use super::effects::{Effect, effects};
use super::features::Feature;
use super::level_model::Model;
use super::program::{Statements, Term};
use super::rules::Programs;
use crate::level::expr::{BinaryOp, UnaryOp};
use crate::query::Task;
use crate::tuning::FEW_VALUES;

/// How the stronger walker's value must compare with the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Demand {
    no_less: bool,
    no_greater: bool,
}

impl Demand {
    pub const ANY: Self = Self { no_less: false, no_greater: false };
    pub const NO_LESS: Self = Self { no_less: true, no_greater: false };
    pub const NO_GREATER: Self = Self { no_less: false, no_greater: true };
    pub const EQUAL: Self = Self { no_less: true, no_greater: true };

    #[inline]
    pub fn is_met(self, stronger: i64, other: i64) -> bool {
        (!self.no_less || stronger >= other) && (!self.no_greater || stronger <= other)
    }

    fn and(self, other: Self) -> Self {
        Self { no_less: self.no_less | other.no_less, no_greater: self.no_greater | other.no_greater }
    }

    fn reversed(self) -> Self {
        Self { no_less: self.no_greater, no_greater: self.no_less }
    }

    /// The demand on an operand, given whether the result never falls, or never rises, as that operand rises.
    fn through(self, never_falls: bool, never_rises: bool) -> Self {
        match (never_falls, never_rises) {
            (true, true) => Self::ANY,
            (true, false) => self,
            (false, true) => self.reversed(),
            (false, false) => self.and(self.reversed()),
        }
    }
}

/// By variable.
pub(crate) fn demands(model: &Model, task: &Task) -> Vec<Demand> {
    let variables = &model.rules.variables;
    let bounds = Vec::from_iter((0..variables.len() as u32).map(|it| model.rules.range(&Term::Variable(it))));
    let mut inference = Inference { demands: vec![Demand::ANY; variables.len()], ranges: bounds.clone() };
    let programs = || model.rules.kinds.iter().filter_map(|kind| kind.programs.as_deref());
    // An open gate lengthens a throw or a crate's slide.
    let of_gates = if model.has(Feature::Throws) { Demand::EQUAL } else { Demand::NO_LESS };
    for Programs { condition, cost, ticks, deadly, ice, spring, script: _ } in programs() {
        condition.iter().for_each(|term| inference.of_truth(term, of_gates));
        deadly.iter().for_each(|term| inference.of_truth(term, Demand::NO_GREATER));
        cost.iter().for_each(|term| inference.of_value(term, Demand::NO_GREATER));
        [ticks, ice, spring].into_iter().flatten().for_each(|term| inference.of_value(term, Demand::EQUAL));
    }
    if let Some(condition) = task.condition {
        inference.of_truth(&Term::of(condition, &model.level), Demand::NO_LESS);
    }
    let scripts = Vec::from_iter(programs().filter_map(|it| it.script.as_ref()).chain(&model.rules.move_script));
    loop {
        let before = inference.demands.clone();
        for script in &scripts {
            inference.of_script(script);
            // Being cut to `max` keeps the order of two values. Falling below `min` is fatal to the lesser first.
            for (variable, _) in script.iter().flatten() {
                let (number, range) = (*variable as usize, &inference.ranges[*variable as usize]);
                if variables[number].min.is_some_and(|min| *range.start() < min) {
                    inference.demands[number] = inference.demands[number].and(Demand::NO_LESS);
                }
            }
            inference.ranges.clone_from(&bounds);
        }
        if inference.demands == before {
            return before;
        }
    }
}

/// Whether some variable, such as fuel, counts through many values of which one can dominate another.
pub(crate) fn has_wide_resource(model: &Model, task: &Task) -> bool {
    if model.rules.variables.is_empty() {
        return false;
    }
    let (rules, demands) = (&model.rules, LazyCell::new(|| demands(model, task)));
    let lasting = rules.kinds.iter().filter(|kind| kind.becomes.is_none());
    let scripts = lasting.filter_map(|kind| kind.program(|it| &it.script)).chain(&rules.move_script);
    scripts.flat_map(effects).any(|(variable, effect)| {
        let (low, high) = rules.range(&Term::Variable(variable)).into_inner();
        matches!(effect, Effect::Adds(_))
            && FEW_VALUES.is_exceeded_by(high.abs_diff(low))
            && demands[variable as usize] != Demand::EQUAL
    })
}

struct Inference {
    demands: Vec<Demand>,
    /// Of each variable, where the expression in hand is read.
    ranges: Vec<RangeInclusive<i64>>,
}

impl Inference {
    fn ends(&self, term: &Term) -> (i64, i64) {
        term.range(&|variable| self.ranges[variable as usize].clone()).into_inner()
    }

    /// Leaves `ranges` as they are after the script, before any value is cut to its `max`.
    fn of_script(&mut self, script: &Statements) {
        for statement in script {
            let values = Vec::from_iter(statement.iter().map(|(_, term)| self.ends(term)));
            statement.iter().for_each(|(variable, term)| self.of_value(term, self.demands[*variable as usize]));
            for ((variable, _), (low, high)) in statement.iter().zip(values) {
                self.ranges[*variable as usize] = low..=high;
            }
        }
    }

    /// A demand on whether a value is true, or on its magnitude.
    fn of_truth(&mut self, term: &Term, demand: Demand) {
        let (low, high) = self.ends(term);
        self.of_value(term, demand.through(low >= 0, high <= 0));
    }

    fn of_value(&mut self, term: &Term, demand: Demand) {
        match term {
            _ if demand == Demand::ANY => {}
            Term::Number(_) | Term::Plate(_) | Term::Figure(_) | Term::BuiltIn(_) => {}
            Term::Variable(it) => self.demands[*it as usize] = self.demands[*it as usize].and(demand),
            Term::Unary(UnaryOp::Negate, operand) => self.of_value(operand, demand.reversed()),
            Term::Unary(UnaryOp::Not, operand) => self.of_truth(operand, demand.reversed()),
            Term::Unary(UnaryOp::Abs, operand) => self.of_truth(operand, demand),
            Term::Binary(op, operands) => self.of_operands(*op, operands, demand),
            Term::Conditional(parts) => {
                let (then, otherwise) = (self.ends(&parts[1]), self.ends(&parts[2]));
                self.of_truth(&parts[0], demand.through(then.0 >= otherwise.1, then.1 <= otherwise.0));
                parts[1..].iter().for_each(|part| self.of_value(part, demand));
            }
        }
    }

    fn of_operands(&mut self, op: BinaryOp, operands: &[Term; 2], demand: Demand) {
        let [left, right] = operands.each_ref().map(|operand| self.ends(operand));
        let demands = match op {
            BinaryOp::And | BinaryOp::Or => return operands.iter().for_each(|it| self.of_truth(it, demand)),
            // A divisor is a literal above 0.
            BinaryOp::Add | BinaryOp::Min | BinaryOp::Max | BinaryOp::Divide => [demand; 2],
            BinaryOp::Subtract | BinaryOp::Greater | BinaryOp::GreaterOrEqual => [demand, demand.reversed()],
            BinaryOp::Less | BinaryOp::LessOrEqual => [demand.reversed(), demand],
            BinaryOp::Multiply => [right, left].map(|(low, high)| demand.through(low >= 0, high <= 0)),
            BinaryOp::Modulo => [Demand::EQUAL; 2],
            // Where one side is never above the other, `==` is the same as `>=`.
            BinaryOp::Equal | BinaryOp::NotEqual => {
                let demand = if op == BinaryOp::Equal { demand } else { demand.reversed() };
                let of_left = demand.through(left.1 <= right.0, left.0 >= right.1);
                [of_left, of_left.reversed()]
            }
        };
        operands.iter().zip(demands).for_each(|(operand, demand)| self.of_value(operand, demand));
    }
}
