//! The value of an expression.

use crate::level::expr::{BinaryOp, LARGEST_VALUE, Node, UnaryOp};
use crate::level::{Cell, Level, Step};

/// `None` if a value on the way is beyond 2^31, or `value_of` does not know a name.
/// `cell` is the cell that it is read for, and `travel` the direction into it.
pub(super) fn evaluate(node: &Node, cell: Cell, travel: Step, value_of: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let of = |node| evaluate(node, cell, travel, value_of);
    let value = match node {
        Node::Number(number) => *number,
        Node::Name(name) => match name.as_str() {
            "x" => cell.x.into(),
            "y" => cell.y.into(),
            "z" => cell.z.into(),
            "dx" => travel.dx.into(),
            "dy" => travel.dy.into(),
            name => value_of(name)?,
        },
        Node::Unary(UnaryOp::Negate, operand) => -of(operand)?,
        Node::Unary(UnaryOp::Not, operand) => (of(operand)? == 0).into(),
        Node::Unary(UnaryOp::Abs, operand) => of(operand)?.abs(),
        Node::Conditional { condition, then, otherwise } => of(if of(condition)? != 0 { then } else { otherwise })?,
        Node::Binary(op, left, right) => {
            let left = of(left)?;
            match op {
                BinaryOp::And => (left != 0 && of(right)? != 0).into(),
                BinaryOp::Or => (left != 0 || of(right)? != 0).into(),
                BinaryOp::Add => left + of(right)?,
                BinaryOp::Subtract => left - of(right)?,
                BinaryOp::Multiply => left * of(right)?,
                BinaryOp::Divide => left.div_euclid(of(right)?),
                BinaryOp::Modulo => left.rem_euclid(of(right)?),
                BinaryOp::Equal => (left == of(right)?).into(),
                BinaryOp::NotEqual => (left != of(right)?).into(),
                BinaryOp::Less => (left < of(right)?).into(),
                BinaryOp::LessOrEqual => (left <= of(right)?).into(),
                BinaryOp::Greater => (left > of(right)?).into(),
                BinaryOp::GreaterOrEqual => (left >= of(right)?).into(),
                BinaryOp::Min => left.min(of(right)?),
                BinaryOp::Max => left.max(of(right)?),
            }
        }
    };
    (-LARGEST_VALUE..=LARGEST_VALUE).contains(&value).then_some(value)
}

/// The value of `red`, `red.x`, `red.y` or `red.z`. `reader` is the walker that the expression is read for.
pub(super) fn about_walker(
    level: &Level,
    name: &str,
    reader: Option<usize>,
    own_cell: impl Fn(usize) -> Cell,
) -> Option<i64> {
    let team = level.team()?;
    let Some((name, axis)) = name.split_once('.') else { return Some((reader == Some(team.find(name)?)).into()) };
    let Cell { x, y, z } = own_cell(team.find(name)?);
    [("x", x), ("y", y), ("z", z)].into_iter().find(|&(other, _)| other == axis).map(|(_, value)| value.into())
}
