//! Where one walker of a crowd is at each tick.

use super::replay::Replay;
use crate::level::Cell;

#[derive(Clone, Debug)]
pub(super) struct Track {
    /// Its own cell at tick 0, and at each tick at which that is another than the tick before.
    pub arrivals: Vec<(u64, Cell)>,
    /// The tick at which its route ends.
    pub end: u64,
    /// Whether it is gone after that.
    pub leaves: bool,
}

impl Track {
    pub fn of(replay: &Replay, leaves: bool) -> Self {
        let mut arrivals = Vec::with_capacity(replay.moments.len());
        arrivals.push((0, replay.start()));
        for action in replay.actions() {
            let first = action.start_tick() + 1;
            let stay = (first < action.tick()).then(|| (first, action.entered()));
            for (tick, cell) in stay.into_iter().chain([(action.tick(), action.to())]) {
                if arrivals.last().is_some_and(|&(_, last)| last != cell) {
                    arrivals.push((tick, cell));
                }
            }
        }
        Self { arrivals, end: replay.ticks(), leaves }
    }

    pub fn place(&self, tick: u64) -> Option<Cell> {
        let begun = self.arrivals.partition_point(|&(arrival, _)| arrival <= tick);
        (tick <= self.end || !self.leaves).then(|| self.arrivals[begun - 1].1)
    }

    /// The tick of its change of place after this many arrivals, and the new place.
    pub fn change(&self, arrivals: usize) -> Option<(u64, Option<Cell>)> {
        match self.arrivals.get(arrivals) {
            Some(&(tick, cell)) => Some((tick, Some(cell))),
            None => (self.leaves && arrivals == self.arrivals.len()).then_some((self.end + 1, None)),
        }
    }
}
