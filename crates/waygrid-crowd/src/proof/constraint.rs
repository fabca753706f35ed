//! What a walker may be told not to do.

use super::context::{Context, Trip};
use crate::graph::{Node, Place, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// It does not cover the place at the tick.
    NotAt(Place, Tick),
    /// It does not cover the place at the tick or any later one.
    NotFrom(Place, Tick),
    /// It does not go from one place to the other, arriving at the tick.
    NotAlong([Place; 2], Tick),
    /// Its path ends after the tick.
    EndsAfter(Tick),
}

impl Constraint {
    pub fn tick(self) -> Tick {
        let (Self::NotAt(_, tick) | Self::NotFrom(_, tick) | Self::NotAlong(_, tick) | Self::EndsAfter(tick)) = self;
        tick
    }

    pub fn allows(self, context: &Context, walker: usize, path: &[Node]) -> bool {
        let (graph, last) = (context.trips[walker].graph, path.len() - 1);
        let covers = |place, node: &Node| graph.body(*node).contains(&place);
        let rest = |tick: Tick| &path[(tick as usize).min(last + usize::from(context.problem.leave))..];
        match self {
            Self::NotAt(place, tick) => !rest(tick).first().is_some_and(|node| covers(place, node)),
            Self::NotFrom(place, tick) => !rest(tick).iter().any(|node| covers(place, node)),
            Self::NotAlong(way, tick) => {
                tick as usize > last || [tick - 1, tick].map(|it| graph.place(path[it as usize])) != way
            }
            Self::EndsAfter(tick) => last > tick as usize,
        }
    }
}

const BUCKETS: usize = 128;

/// One walker's constraints, indexed for a search. They are named by their positions in the list.
pub struct Constraints<'a> {
    list: &'a [Constraint],
    /// Chains of the constraints on each place, as positions plus 1.
    heads: [u32; BUCKETS],
    next: Vec<u32>,
    stays: bool,
    /// No path ends before this tick.
    pub earliest_end: Tick,
    /// The constraint that says so, if the goal does not.
    pub delayer: Option<usize>,
    /// From this tick on, they and the dangers repeat.
    pub settled: Tick,
}

impl<'a> Constraints<'a> {
    pub fn new(context: &Context, trip: &Trip, list: &'a [Constraint]) -> Self {
        let (stays, mut settled) = (!context.problem.leave, context.problem.settled);
        let (mut heads, mut next) = ([0; BUCKETS], vec![0; list.len()]);
        let (mut earliest_end, mut delayer) = (trip.opens, None);
        for (index, &constraint) in list.iter().enumerate().rev() {
            let (place, tick, delays) = match constraint {
                Constraint::NotAt(place, tick) => (Some(place), tick, stays && trip.home == Some(place)),
                Constraint::NotFrom(place, tick) | Constraint::NotAlong([_, place], tick) => (Some(place), tick, false),
                Constraint::EndsAfter(tick) => (None, tick, true),
            };
            settled = settled.max(tick + 1);
            if delays && tick >= earliest_end {
                (earliest_end, delayer) = (tick + 1, Some(index));
            }
            if let Some(place) = place {
                next[index] = std::mem::replace(&mut heads[place as usize % BUCKETS], index as u32 + 1);
            }
        }
        context.charge(1 + list.len() / 8);
        Self { list, heads, next, stays, earliest_end, delayer, settled }
    }

    #[inline(always)]
    fn find(&self, body: &[Place], forbids: impl Fn(Place, Constraint) -> bool) -> Option<usize> {
        for &place in body {
            let mut link = self.heads[place as usize % BUCKETS] as usize;
            while link != 0 {
                if forbids(place, self.list[link - 1]) {
                    return Some(link - 1);
                }
                link = self.next[link - 1] as usize;
            }
        }
        None
    }

    /// One that forbids coming from a place to cover some places at a tick.
    #[inline(always)]
    pub fn against_step(&self, from: Place, body: &[Place], tick: Tick) -> Option<usize> {
        self.find(body, |covered, constraint| match constraint {
            Constraint::NotAt(place, at) => place == covered && at == tick,
            Constraint::NotFrom(place, at) => place == covered && at <= tick,
            Constraint::NotAlong(way, at) => at == tick && way == [from, body[0]],
            Constraint::EndsAfter(_) => false,
        })
    }

    /// One that forbids ending on some places at a tick at which the goal is open.
    pub fn against_end(&self, body: &[Place], tick: Tick) -> Option<usize> {
        if tick < self.earliest_end {
            return self.delayer;
        }
        self.find(body, |covered, constraint| match constraint {
            Constraint::NotAt(place, at) => self.stays && place == covered && at > tick,
            Constraint::NotFrom(place, _) => self.stays && place == covered,
            Constraint::NotAlong(..) | Constraint::EndsAfter(_) => false,
        })
    }
}
