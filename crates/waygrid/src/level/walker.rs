//! What the walker carries from one action to the next.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::Step;

/// The walker's state apart from its cell and tick. The default is how a level starts.
///
/// ```
/// use waygrid::{Direction, Walker};
///
/// let halfway = Walker::default().with_key("brass").with_heading(Direction::East).with_charges("hammer", 1);
/// assert!(halfway.keys.contains("brass"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    /// The keys held.
    pub keys: BTreeSet<String>,
    /// The colour.
    pub color: Option<String>,
    /// The way it last travelled; `None` means the level's [`facing`](crate::Moves::facing).
    pub heading: Option<Step>,
    /// Steps made in that heading.
    pub run: u32,
    /// Charges left, by ability. An ability that is not listed is full.
    pub charges: BTreeMap<String, u64>,
    /// Ticks that must still pass before a step may use the ability. One that is not listed is ready.
    pub cooldowns: BTreeMap<String, u64>,
    /// The values of variables. One that is not listed has its [`start`](crate::Variable::start).
    pub vars: BTreeMap<String, i64>,
}

impl Walker {
    setters! {
        with_color: color: impl Into<String> => Some,
        with_heading: heading: impl Into<Step> => Some,
        with_run: run: u32,
    }

    /// Adds a key.
    #[must_use]
    pub fn with_key(mut self, key: impl Into<String>) -> Self {
        self.keys.insert(key.into());
        self
    }

    /// Sets the charges left of one ability.
    #[must_use]
    pub fn with_charges(mut self, ability: impl Into<String>, charges: u64) -> Self {
        self.charges.insert(ability.into(), charges);
        self
    }

    /// Sets the value of one variable.
    #[must_use]
    pub fn with_var(mut self, name: impl Into<String>, value: i64) -> Self {
        self.vars.insert(name.into(), value);
        self
    }

    /// Sets the cooldown left of one ability.
    #[must_use]
    pub fn with_cooldown(mut self, ability: impl Into<String>, ticks: u64) -> Self {
        self.cooldowns.insert(ability.into(), ticks);
        self
    }
}
