//! The least known cost of each cell, in one of two forms.
//!
//! Narrow labels are `u32` units in one array, painted before the search, in which a cell that is shut has 0. They are
//! the faster for a search that covers much of the map. Wide labels are the bits of an `f64` in pages, with the choice
//! that set each. They take any prices, and cost nothing where the search does not go.

use rustc_hash::FxHashMap;

use crate::model::{Choice, WAIT};
use crate::search::board::Word;
use crate::search::pages::{PAGE, Pages, slot};

/// A narrow label that has not been set.
pub(crate) const UNREACHED: u32 = u32::MAX;
/// No narrow price and no expanded label is greater, so no sum overflows.
pub(crate) const MOST: u32 = u32::MAX / 2 - 1;

/// A choice is held in a byte: a heading, this for a link, or [`WAIT`] for a source.
pub(super) const LINK: u8 = 254;

/// A position and its cost.
pub(crate) type Label<W> = (u32, W);

/// A word read as a label. Either kind sorts as its cost does, and `MAX` is above every cost.
pub(crate) trait Cost: Word {
    /// Rounds down.
    fn of(value: f64) -> Self;
    /// In units if it is narrow. `MAX` has no value.
    fn value(self) -> f64;
    fn plus(self, other: Self) -> Self;

    /// The price of a class with what a plane adds to it.
    #[inline(always)]
    fn with_tile(self, cost: f64) -> Self {
        self.and_price(Self::of(cost))
    }

    /// The sum of two parts of one price.
    #[inline(always)]
    fn and_price(self, other: Self) -> Self {
        let price = self.plus(other);
        if Self::IS_WIDE { price } else { price.min(Self::truncated(MOST.into())) }
    }
}

impl Cost for u32 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        (value as i64).min(MOST.into()) as Self
    }

    #[inline(always)]
    fn value(self) -> f64 {
        self.into()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
}

impl Cost for u64 {
    #[inline(always)]
    fn of(value: f64) -> Self {
        value.to_bits()
    }

    #[inline(always)]
    fn value(self) -> f64 {
        f64::from_bits(self)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self::of(self.value() + other.value())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Labels<W> {
    /// Painted labels use only its `costs`, by position.
    pub pages: Pages<W>,
    /// By slot.
    pub(super) choices: Vec<u8>,
    links: FxHashMap<u32, Choice>,
}

impl<W: Cost> Labels<W> {
    #[inline(always)]
    pub fn slot(&self, position: u32) -> usize {
        if W::IS_WIDE { slot(&self.pages.table, position) } else { position as usize }
    }

    #[inline(always)]
    pub fn get(&self, position: u32) -> W {
        self.pages.costs[self.slot(position)]
    }

    #[inline(always)]
    pub fn set(&mut self, position: u32, cost: W, choice: Choice) {
        let slot = if W::IS_WIDE { self.make_slot(position) } else { position as usize };
        self.pages.costs[slot] = cost;
        if W::IS_WIDE {
            self.choices[slot] = u8::try_from(choice).unwrap_or(LINK);
            self.links.extend((choice > WAIT).then_some((position, choice)));
        }
    }

    #[inline(always)]
    pub(super) fn make_slot(&mut self, position: u32) -> usize {
        if self.slot(position) < PAGE as usize {
            self.pages.make_slot(position);
            self.choices.resize(self.pages.costs.len(), 0);
        }
        self.slot(position)
    }

    /// The choice that set a label in pages; `None` where there is none.
    #[inline(always)]
    pub fn choice(&self, position: u32) -> Option<Choice> {
        (W::IS_WIDE && self.get(position) != W::MAX).then(|| match self.choices[self.slot(position)] {
            LINK => self.links[&position],
            choice => choice.into(),
        })
    }

    /// The positions whose label is not `MAX`, in order.
    pub fn positions(&self) -> impl Iterator<Item = u32> {
        let painted = 0..if W::IS_WIDE { 0 } else { self.pages.costs.len() as u32 };
        painted.chain(self.pages.indices()).filter(|&position| self.get(position) != W::MAX)
    }

    /// Drops every label, and makes room in pages for so many of a board's positions.
    pub fn reset(&mut self, positions: usize, expected: usize) {
        self.pages.reset(expected);
        self.pages.cover(positions);
        self.choices.clear();
        self.choices.reserve(self.pages.costs.capacity());
        self.links.clear();
    }

    pub fn bytes(&self) -> usize {
        self.pages.bytes() + self.choices.len()
    }
}
