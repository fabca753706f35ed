//! What the searches share: the problem, the count of work, and the bound.

use std::future::poll_fn;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::Poll;

use crate::graph::{Cost, Graph, Node, Place, Tick, UNREACHABLE};
use crate::problem::{Goal, Problem};

/// Marks the node of a walker whose path has ended.
pub const ENDED: Node = 1 << 31;

/// A search met its limit of states or [`Problem::HORIZON`], and so proves nothing.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

/// One walker's part of the problem.
#[derive(Clone, Copy)]
pub struct Trip<'a> {
    pub graph: &'a Graph,
    pub goal: &'a Goal,
    pub start: Node,
    pub least_price: Cost,
    pub greatest_price: Cost,
    /// The least price over the least price of a move, rounded up, in units of 2^-32.
    thrift: u64,
    /// The place of every end of the goal, if they have the same.
    pub home: Option<Place>,
    /// No path ends before this tick.
    pub opens: Tick,
}

/// Only one thread uses it at a time; the atomics are there to make it `Sync`.
pub struct Context<'a> {
    pub problem: &'a Problem<'a>,
    pub trips: Vec<Trip<'a>>,
    work: AtomicU64,
    slice_end: AtomicU64,
    /// That of the method that is running.
    bound: AtomicU64,
}

impl<'a> Context<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        let price_range = |graph: &Graph| match graph.uniform_price() {
            Some(price) => (price, price),
            None => graph.forward.prices.iter().fold((Cost::MAX, 0), |(low, high), &it| (low.min(it), high.max(it))),
        };
        let prices = Vec::from_iter(problem.graphs.iter().map(price_range));
        let mut goals = vec![None; problem.goals.len()];
        let trips = Vec::from_iter(problem.walkers.iter().map(|walker| {
            let (graph, goal) = (&problem.graphs[walker.graph], &problem.goals[walker.goal]);
            let (home, opens) = *goals[walker.goal].get_or_insert_with(|| {
                let mut places = goal.ends.iter().map(|&(node, _)| graph.place(node));
                let home = places.next().filter(|&first| places.all(|place| place == first));
                (home, goal.ends.iter().map(|&(_, opens)| opens).min().unwrap_or(0))
            });
            let (least_price, greatest_price) = prices[walker.graph];
            let thrift =
                (u128::from(least_price) << 32).div_ceil(graph.backward.least.max(1).into()).min(1 << 32) as u64;
            Trip { graph, goal, start: walker.start, least_price, greatest_price, thrift, home, opens }
        }));
        Self { problem, trips, work: 0.into(), slice_end: 0.into(), bound: 0.into() }
    }

    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    #[inline(always)]
    pub fn charge(&self, work: usize) {
        self.work.store(self.work() + work as u64, Relaxed);
    }

    pub fn begin_slice(&self, work: u64, bound: Cost) {
        self.bound.store(bound, Relaxed);
        self.slice_end.store(self.work().saturating_add(work), Relaxed);
    }

    /// Counts some work, and then waits for the next slice if this one is spent.
    #[inline(always)]
    pub fn spend(&self, work: usize) -> impl Future<Output = ()> {
        self.charge(work);
        poll_fn(|_| if self.work() < self.slice_end.load(Relaxed) { Poll::Ready(()) } else { Poll::Pending })
    }

    pub fn bound(&self) -> Cost {
        self.bound.load(Relaxed)
    }

    pub fn raise_bound(&self, bound: Cost) {
        self.bound.store(self.bound().max(bound), Relaxed);
    }

    /// The sum of the walkers' distances.
    pub fn distance(&self) -> Cost {
        self.trips.iter().map(Trip::distance).fold(0, Cost::saturating_add)
    }

    /// A walker's distance from its goal; `None` if it cannot be there by the deadline.
    #[inline(always)]
    pub fn distance_in_time(&self, trip: &Trip, node: Node, tick: Tick) -> Option<Cost> {
        let (distance, deadline) = (trip.goal.distances.at(node), self.problem.deadline);
        let is_in_time = deadline == Tick::MAX
            || tick <= deadline && distance <= trip.greatest_price.saturating_mul(Cost::from(deadline - tick));
        (distance < UNREACHABLE && is_in_time).then_some(distance)
    }

    /// The first tick that has the same future as this one, if all repeats from `settled` on.
    #[inline(always)]
    pub fn fold(&self, tick: Tick, settled: Tick) -> Tick {
        if tick <= settled { tick } else { settled + (tick - settled) % self.problem.period }
    }

    /// Whether one arrival in a state, at a cost and a tick, is as good as another whose tick folds to the same.
    #[inline(always)]
    pub fn dominates(&self, one: (Cost, Tick), other: (Cost, Tick)) -> bool {
        one.0 <= other.0 && (one.1 <= other.1 || self.problem.deadline == Tick::MAX)
    }

    /// Whether two walkers collide, each going from one node to another in the same tick.
    #[inline]
    pub fn collide(&self, (graph, step): (&Graph, [Node; 2]), (other_graph, other_step): (&Graph, [Node; 2])) -> bool {
        let ([from, to], other) = (step.map(|it| graph.place(it)), other_step.map(|it| other_graph.place(it)));
        graph.body(step[1]).iter().any(|place| other_graph.body(other_step[1]).contains(place))
            || other == [to, from]
            || self.problem.lattice.crossing(from, to).is_some_and(|[a, b]| other == [a, b] || other == [b, a])
    }
}

impl Trip<'_> {
    /// From its start.
    pub fn distance(&self) -> Cost {
        self.goal.distances.at(self.start)
    }

    /// The least that it pays from a distance, with a fare to pay. Moves save at most a part of their price from the fare.
    #[inline(always)]
    pub fn rest(&self, distance: Cost, fare: Cost) -> Cost {
        distance + fare.saturating_sub(((u128::from(distance) * u128::from(self.thrift)) >> 32) as Cost)
    }

    /// The least that it pays from one tick until another.
    #[inline(always)]
    pub fn fare(&self, tick: Tick, until: Tick) -> Cost {
        self.least_price * Cost::from(until.min(Problem::HORIZON).saturating_sub(tick))
    }
}
