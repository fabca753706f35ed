//! What edges have in common, held once.

use rustc_hash::FxHashMap;

use crate::model::{Choice, Exposure};

/// All of an edge but its ends. Most edges share theirs with many others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Action {
    pub choice: Choice,
    price_bits: u64,
    pub ticks: u64,
    /// Begun at this tick or later, it is fatal.
    pub deadline: u64,
    pub exposures: Vec<Exposure>,
}

impl Action {
    #[inline]
    pub fn price(&self) -> f64 {
        f64::from_bits(self.price_bits.swap_bytes())
    }
}

pub(super) struct Actions {
    pub all: Vec<Action>,
    numbers: FxHashMap<Action, u32>,
    /// By the low byte of a choice, the action that it last had.
    recent: [u32; 256],
}

impl Actions {
    pub fn new() -> Self {
        Self { all: Vec::new(), numbers: FxHashMap::default(), recent: [u32::MAX; 256] }
    }

    /// An index into `all`.
    #[inline(always)]
    pub fn number(&mut self, choice: Choice, price: f64, ticks: u64, deadline: u64, exposures: &[Exposure]) -> u32 {
        // Whole numbers differ only in their high bits, which a multiplying hash mixes poorly.
        let (price_bits, recent) = (price.to_bits().swap_bytes(), self.recent[choice as usize % 256]);
        let is_same = |it: &Action| {
            (it.choice, it.price_bits, it.ticks, it.deadline) == (choice, price_bits, ticks, deadline)
                && it.exposures == exposures
        };
        if self.all.get(recent as usize).is_some_and(is_same) {
            return recent;
        }
        self.look_up(Action { choice, price_bits, ticks, deadline, exposures: exposures.to_vec() })
    }

    #[inline(never)]
    fn look_up(&mut self, action: Action) -> u32 {
        let recent = &mut self.recent[action.choice as usize % 256];
        *recent = *self.numbers.entry(action).or_insert_with_key(|action| {
            self.all.push(action.clone());
            self.all.len() as u32 - 1
        });
        *recent
    }
}
