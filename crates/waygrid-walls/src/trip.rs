//! One query: what every search here starts from, and how it ends.

use std::sync::OnceLock;

use crate::bitmap::Bitmap;
use crate::components::Components;
use crate::lengths::{Lengths, Point};
use crate::map::Tuning;

pub(crate) struct Trip<'a> {
    pub lengths: Lengths,
    pub bitmap: &'a Bitmap,
    pub components: &'a OnceLock<Components>,
    pub tuning: &'a Tuning,
    pub start: Point,
    pub goal: Point,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    /// With a shortest route.
    Route,
    /// With the proof that there is none.
    NoRoute,
    /// The method does not suit the query.
    Unknown,
}

/// The caller has ended the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl Trip<'_> {
    /// Whether the direct way from a cell to the goal is open.
    pub fn is_direct(&self, from: Point) -> bool {
        let [first, second] = self.lengths.runs(from, self.goal);
        self.bitmap.is_clear(from, first) && self.bitmap.is_clear(from.moved(first.0, first.1), second)
    }

    /// Whether it is known without a search that there is no route.
    pub fn is_hopeless(&self) -> bool {
        let are_apart = |it: &Components| it.of_cell(self.bitmap, self.start) != it.of_cell(self.bitmap, self.goal);
        self.bitmap.is_shut(self.start)
            || self.bitmap.is_shut(self.goal)
            || self.components.get().is_some_and(are_apart)
    }

    /// After how many expansions to ask [`is_cut_off`](Self::is_cut_off).
    pub fn patience(&self) -> u64 {
        Components::price(self.bitmap).saturating_mul(self.tuning.components_percent) / 100
    }

    #[cold]
    pub fn is_cut_off(&self) -> bool {
        self.components.get_or_init(|| Components::of(self.bitmap));
        self.is_hopeless()
    }

    /// Ends a search that has run out of cells.
    pub fn exhausted(&self, expanded: u64) -> Found {
        if expanded > Components::price(self.bitmap).saturating_mul(self.tuning.exhausted_percent) / 100 {
            self.is_cut_off();
        }
        Found::NoRoute
    }
}

/// What a search gives back: the route, and the count of its work.
pub(crate) struct Log<'a> {
    /// Cells from the goal back to the start, each reached by the direct way.
    pub trail: &'a mut Vec<Point>,
    unreported: u64,
    goes_on: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Log<'a> {
    pub fn new(trail: &'a mut Vec<Point>, goes_on: &'a mut dyn FnMut(u64) -> bool) -> Self {
        trail.clear();
        Self { trail, unreported: 0, goes_on }
    }

    /// The caller is told in batches, since an indirect call for each state would show.
    #[inline]
    pub fn expand(&mut self, states: u64) -> Result<(), Stopped> {
        self.unreported += states;
        if self.unreported < 64 { Ok(()) } else { self.report() }
    }

    pub fn report(&mut self) -> Result<(), Stopped> {
        (self.goes_on)(std::mem::take(&mut self.unreported)).then_some(()).ok_or(Stopped)
    }
}
