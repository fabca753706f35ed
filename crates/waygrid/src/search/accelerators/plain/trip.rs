//! One query on a plain map: what every kernel here starts from, and how its findings become an answer.

use std::sync::OnceLock;

use super::board::Board;
use super::board::components::Components;
use super::lengths::{Lengths, Point, STEPS};
use crate::level::{Cell, Step};
use crate::route::Route;
use crate::search::{Answer, Job};

pub(crate) struct Trip<'a> {
    pub lengths: Lengths,
    pub board: &'a Board,
    pub components: &'a OnceLock<Components>,
    pub start: Point,
    pub goal: Point,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Found {
    /// A shortest route, left in the trail: cells from the goal back to the start, each reached by the direct way.
    Route,
    NoRoute,
    Unknown,
}

/// Never more than the length that is left from a cell to the goal.
pub(crate) trait Bound: Fn(Point) -> u64 + Copy {}

impl<F: Fn(Point) -> u64 + Copy> Bound for F {}

impl Trip<'_> {
    pub fn span_bound(&self) -> impl Bound + use<> {
        let Self { lengths, goal, .. } = *self;
        move |at| lengths.span(at, goal)
    }

    /// Whether the direct way from a cell to the goal is open.
    pub fn is_direct(&self, from: Point) -> bool {
        let [first, second] = self.lengths.runs(from, self.goal);
        self.board.is_clear(from, first) && self.board.is_clear(from.moved(first.0, first.1), second)
    }

    /// Whether it is known without a search that there is no route.
    pub fn is_hopeless(&self) -> bool {
        let ends = [self.start, self.goal];
        ends.iter().any(|&end| self.board.is_shut(end))
            || self.components.get().is_some_and(|components| !components.may_join(self.board, ends))
    }

    pub fn patience(&self) -> Patience<'_> {
        Patience { trip: self, left: Components::price(self.board) }
    }

    #[cold]
    fn is_cut_off(&self) -> bool {
        self.components.get_or_init(|| Components::of(self.board));
        self.is_hopeless()
    }

    pub fn answer(&self, job: &Job, trail: &[Point]) -> Answer {
        let runs = trail.windows(2).rev().flat_map(|link| self.lengths.runs(link[1], link[0]));
        let price = |way: usize| self.lengths.prices[way % 2];
        if !job.wants_route {
            return Answer::Cost(runs.fold(0.0, |cost, (way, steps)| cost + price(way) * f64::from(steps)));
        }
        let start = Cell::new(self.start.x as u32, self.start.y as u32);
        let mut route = Route::new(start, job.task.tick, 2 * (trail.len() - 1));
        runs.for_each(|(way, steps)| route.push_straight(Step::from(STEPS[way]), steps as u64, price(way)));
        Answer::Route(route)
    }
}

/// Builds the components once a search has taken about as long as that does.
pub(crate) struct Patience<'a> {
    trip: &'a Trip<'a>,
    left: u64,
}

impl Patience<'_> {
    /// To be asked at each expansion.
    #[inline]
    pub fn has_shown_no_route(&mut self) -> bool {
        self.left = self.left.wrapping_sub(1);
        self.left == 0 && self.trip.is_cut_off()
    }

    /// Ends a search that has run out of cells. Such a query tends to be asked again, so less work justifies them.
    pub fn exhausted(self) -> Found {
        let price = Components::price(self.trip.board);
        if self.left < price - price / 16 {
            self.trip.is_cut_off();
        }
        Found::NoRoute
    }
}
