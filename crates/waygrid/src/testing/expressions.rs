//! Random expressions and scripts, whose values stay small.

use super::dice::Dice;
use crate::level::{Expr, Script};

/// Writes expressions over some variables, plates and buttons.
#[derive(Clone)]
pub(super) struct Writer {
    /// Variables with both bounds, which a script may change in any way.
    pub variables: Vec<&'static str>,
    /// Names that are only read.
    pub others: Vec<&'static str>,
    /// Names such as `x`, which only some fields may use.
    pub local: Vec<&'static str>,
}

pub(super) fn parsed<T: std::str::FromStr<Err = crate::Error>>(text: &str) -> T {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

impl Writer {
    pub fn with_local(&self, local: &[&'static str]) -> Self {
        Self { local: local.into(), ..self.clone() }
    }

    /// Mostly a test of one name, which is what the engine reasons about.
    pub fn condition(&self, dice: &mut Dice) -> Expr {
        let (name, number) = (self.name(dice), dice.below(3));
        parsed(&match dice.below(8) {
            0 => name.into(),
            1 => format!("not {name}"),
            2..6 => format!("{name} {} {number}", dice.pick(&[">", ">=", ">=", "<", "<=", "==", "!="])),
            _ => self.value(dice, 2),
        })
    }

    pub fn number(&self, dice: &mut Dice) -> Expr {
        let value = self.value(dice, 1);
        parsed(&if dice.percent(50) { value } else { format!("({value}) % 4") })
    }

    pub fn script(&self, dice: &mut Dice) -> Script {
        let statements = (0..dice.pick(&[1, 1, 1, 2, 3])).map(|_| {
            let [target, other] = [(); 2].map(|()| dice.pick(&self.variables));
            match dice.below(10) {
                0..2 => format!("{target} += {}", dice.within(1..=2)),
                2..4 => format!("{target} -= 1"),
                4 => format!("{target} = not {target}"),
                5 => format!("{target} = {}", dice.below(4)),
                6 => format!("{target} = max({target} - 1, 0)"),
                7 if target != other => format!("{target}, {other} = {other}, {}", self.value(dice, 1)),
                _ => format!("{target} = ({}) % 3", self.value(dice, 2)),
            }
        });
        parsed(&Vec::from_iter(statements).join("; "))
    }

    fn name(&self, dice: &mut Dice) -> &'static str {
        let own = [&self.variables[..], &self.others].concat();
        if !self.local.is_empty() && dice.percent(18) { dice.pick(&self.local) } else { dice.pick(&own) }
    }

    fn value(&self, dice: &mut Dice, depth: u32) -> String {
        let part = |dice: &mut Dice| format!("({})", self.value(dice, depth - 1));
        match dice.below(if depth == 0 { 3 } else { 12 }) {
            0 => dice.below(4).to_string(),
            1 | 2 => self.name(dice).into(),
            3 => format!("{}{}", dice.pick(&["-", "not ", "abs"]), part(dice)),
            4 => format!("{} {} {}", part(dice), dice.pick(&["//", "%"]), dice.within(1..=3)),
            5 => format!("{}({}, {})", dice.pick(&["min", "max"]), part(dice), part(dice)),
            6 => format!("{} if {} else {}", part(dice), part(dice), part(dice)),
            _ => {
                let operator = dice.pick(&["+", "+", "-", "-", "*", "and", "or", "==", "!=", "<", "<=", ">", ">="]);
                format!("{} {operator} {}", part(dice), part(dice))
            }
        }
    }
}
