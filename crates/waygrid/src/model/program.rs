//! Users' expressions and scripts with their names turned into numbers, and their evaluation.

use std::ops::RangeInclusive;

use crate::level::expr::{BinaryOp, LARGEST_VALUE, Node, UnaryOp};
use crate::level::{Cell, Expr, Level, Script, Step};

/// An expression's tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Number(i64),
    /// Variables and plates are numbered in order of name.
    Variable(u32),
    Plate(u32),
    Figure(Reading),
    /// `x`, `y`, `z`, `dx` or `dy`, as 0 to 4.
    BuiltIn(u8),
    Unary(UnaryOp, Box<Term>),
    Binary(BinaryOp, Box<[Term; 2]>),
    /// The condition, then the two values.
    Conditional(Box<[Term; 3]>),
}

/// What an expression reads of the [figures](super::figures).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Reading {
    /// Buttons are numbered in order of name.
    Button(u32),
    /// Whether it is read for this walker.
    IsWalker(usize),
    /// A walker's `x`, `y` or `z`, as 0 to 2.
    Place(usize, usize),
}

/// A script: statements in order, each of which reads all its values before it writes the variables.
pub(crate) type Statements = Vec<Vec<(u32, Term)>>;

/// All that an expression can read.
pub(crate) struct Scope<'a> {
    pub variables: &'a [u64],
    pub is_pressed: &'a dyn Fn(u32) -> bool,
    pub read: &'a dyn Fn(Reading) -> i64,
    pub cell: Cell,
    pub direction: Step,
}

pub(super) fn statements(script: &Script, level: &Level) -> Statements {
    let pair = |(name, value): &(String, Node)| match Term::named(name, level) {
        Term::Variable(variable) => Some((variable, Term::of_node(value, level))),
        _ => None,
    };
    script.statements().iter().map(|statement| statement.pairs.iter().filter_map(pair).collect()).collect()
}

impl Reading {
    fn named(name: &str, level: &Level) -> Option<Self> {
        if let Some(nth) = level.parts().buttons.iter().position(|known| known == name) {
            return Some(Self::Button(nth as u32));
        }
        let team = level.team()?;
        let Some((walker, axis)) = name.split_once('.') else { return team.find(name).map(Self::IsWalker) };
        Some(Self::Place(team.find(walker)?, ["x", "y", "z"].iter().position(|&known| known == axis)?))
    }
}

impl Term {
    pub fn of(expr: &Expr, level: &Level) -> Self {
        Self::of_node(expr.root(), level)
    }

    fn of_node(node: &Node, level: &Level) -> Self {
        let term = |node| Self::of_node(node, level);
        match node {
            Node::Number(number) => Self::Number(*number),
            Node::Name(name) => Self::named(name, level),
            Node::Unary(op, operand) => Self::Unary(*op, Box::new(term(operand))),
            Node::Binary(op, left, right) => Self::Binary(*op, Box::new([term(left), term(right)])),
            Node::Conditional { condition, then, otherwise } => {
                Self::Conditional(Box::new([term(condition), term(then), term(otherwise)]))
            }
        }
    }

    /// A name that the level lacks can only stand on a tile that never appears.
    fn named(name: &str, level: &Level) -> Self {
        let parts = level.parts();
        let variable = || parts.vars.keys().position(|known| known == name).map(|nth| Self::Variable(nth as u32));
        let plate = || parts.plates.iter().position(|known| known == name).map(|nth| Self::Plate(nth as u32));
        let figure = || if cfg!(waygrid_lite) { None } else { Reading::named(name, level).map(Self::Figure) };
        let built_in = crate::level::expr::BUILT_IN_NAMES.iter().position(|&known| known == name);
        built_in
            .map(|nth| Self::BuiltIn(nth as u8))
            .or_else(variable)
            .or_else(plate)
            .or_else(figure)
            .unwrap_or(Self::Number(0))
    }

    /// `None` if some part is beyond [`LARGEST_VALUE`].
    pub fn value(&self, scope: &Scope) -> Option<i64> {
        let value = match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => scope.variables[*variable as usize] as i64,
            Self::Plate(plate) => (scope.is_pressed)(*plate).into(),
            Self::Figure(reading) => (scope.read)(*reading),
            Self::BuiltIn(nth) => {
                let Scope { cell, direction, .. } = scope;
                [cell.x.into(), cell.y.into(), cell.z.into(), direction.dx.into(), direction.dy.into()]
                    [usize::from(*nth)]
            }
            Self::Unary(UnaryOp::Negate, operand) => -operand.value(scope)?,
            Self::Unary(UnaryOp::Not, operand) => (operand.value(scope)? == 0).into(),
            Self::Unary(UnaryOp::Abs, operand) => operand.value(scope)?.abs(),
            Self::Binary(op, operands) => match (op, operands[0].value(scope)?) {
                (BinaryOp::And, 0) => 0,
                (BinaryOp::Or, left) if left != 0 => 1,
                (_, left) => apply(*op, left, operands[1].value(scope)?),
            },
            Self::Conditional(parts) => parts[if parts[0].value(scope)? != 0 { 1 } else { 2 }].value(scope)?,
        };
        (value.abs() <= LARGEST_VALUE).then_some(value)
    }

    /// A range that holds every value it can have, given such a range for each variable.
    pub fn range(&self, of_variable: &dyn Fn(u32) -> RangeInclusive<i64>) -> RangeInclusive<i64> {
        self.range_with_plates(of_variable, &|_| 0..=1)
    }

    /// The same, given a range for each plate too.
    pub fn range_with_plates(
        &self,
        of_variable: &dyn Fn(u32) -> RangeInclusive<i64>,
        of_plate: &dyn Fn(u32) -> RangeInclusive<i64>,
    ) -> RangeInclusive<i64> {
        let ends = |term: &Self| term.range_with_plates(of_variable, of_plate).into_inner();
        let truth = |term: &Self| match ends(term) {
            (0, 0) => (0, 0),
            (low, high) => ((low > 0 || high < 0).into(), 1),
        };
        let (low, high) = match self {
            Self::Number(number) => (*number, *number),
            Self::Variable(variable) => of_variable(*variable).into_inner(),
            Self::Plate(plate) => of_plate(*plate).into_inner(),
            Self::Figure(reading) => (0, if let Reading::Place(..) = reading { LARGEST_VALUE } else { 1 }),
            Self::BuiltIn(nth) => (if *nth < 3 { 0 } else { -LARGEST_VALUE }, LARGEST_VALUE),
            Self::Unary(op, operand) => match (op, ends(operand), truth(operand)) {
                (UnaryOp::Negate, (low, high), _) => (-high, -low),
                (UnaryOp::Not, _, (low, high)) => (1 - high, 1 - low),
                (UnaryOp::Abs, (low, high), _) => (low.max(-high).max(0), high.max(-low)),
            },
            Self::Binary(op @ (BinaryOp::And | BinaryOp::Or), operands) => {
                let (left, right) = (truth(&operands[0]), truth(&operands[1]));
                (apply(*op, left.0, right.0), apply(*op, left.1, right.1))
            }
            Self::Binary(op, operands) => range_of(*op, ends(&operands[0]), ends(&operands[1])),
            Self::Conditional(parts) => match (truth(&parts[0]), ends(&parts[1]), ends(&parts[2])) {
                ((1, _), then, _) => then,
                ((_, 0), _, otherwise) => otherwise,
                (_, then, otherwise) => (then.0.min(otherwise.0), then.1.max(otherwise.1)),
            },
        };
        low.clamp(-LARGEST_VALUE, LARGEST_VALUE)..=high.clamp(-LARGEST_VALUE, LARGEST_VALUE)
    }

    /// The first of its numbers and names for which `test` gives something.
    pub fn find_leaf<T>(&self, test: &impl Fn(&Self) -> Option<T>) -> Option<T> {
        match self {
            Self::Unary(_, operand) => operand.find_leaf(test),
            Self::Binary(_, operands) => operands.iter().find_map(|operand| operand.find_leaf(test)),
            Self::Conditional(parts) => parts.iter().find_map(|part| part.find_leaf(test)),
            leaf => test(leaf),
        }
    }

    /// Whether it reads `x`, `y` or `z`.
    pub fn reads_cell(&self) -> bool {
        self.find_leaf(&|leaf| matches!(leaf, Self::BuiltIn(0..3)).then_some(())).is_some()
    }
}

#[inline]
pub(crate) fn apply(op: BinaryOp, left: i64, right: i64) -> i64 {
    match op {
        BinaryOp::Add => left + right,
        BinaryOp::Subtract => left - right,
        BinaryOp::Multiply => left * right,
        BinaryOp::Divide => left.div_euclid(right),
        BinaryOp::Modulo => left.rem_euclid(right),
        BinaryOp::Equal => (left == right).into(),
        BinaryOp::NotEqual => (left != right).into(),
        BinaryOp::Less => (left < right).into(),
        BinaryOp::LessOrEqual => (left <= right).into(),
        BinaryOp::Greater => (left > right).into(),
        BinaryOp::GreaterOrEqual => (left >= right).into(),
        BinaryOp::And => (left != 0 && right != 0).into(),
        BinaryOp::Or => (left != 0 || right != 0).into(),
        BinaryOp::Min => left.min(right),
        BinaryOp::Max => left.max(right),
    }
}

fn range_of(op: BinaryOp, left: (i64, i64), right: (i64, i64)) -> (i64, i64) {
    let is_exact = left.0 == left.1 && right.0 == right.1;
    let are_apart = left.1 < right.0 || right.1 < left.0;
    match op {
        BinaryOp::Modulo if !is_exact => (0, right.1 - 1),
        BinaryOp::Equal | BinaryOp::NotEqual if !is_exact && !are_apart => (0, 1),
        // Each other operation is monotone in each operand, so it takes its extremes at the corners.
        _ => {
            let corners =
                [left.0, left.1].into_iter().flat_map(|left| [right.0, right.1].map(|right| apply(op, left, right)));
            corners.fold((i64::MAX, i64::MIN), |(low, high), value| (low.min(value), high.max(value)))
        }
    }
}
