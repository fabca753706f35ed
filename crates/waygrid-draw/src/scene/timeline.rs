//! The ticks that a replay shows, one a frame.

use waygrid::{Level, Replay};

use super::walk::Leg;
use crate::look::Role;

/// Which moment to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    /// All of them at once.
    Still,
    /// A frame, or a point between two.
    At(f64),
}

pub struct Timeline {
    /// Ascending, and never empty.
    ticks: Vec<u64>,
    /// The part of each frame in which walkers move. In the rest, they leave the board and chasers move.
    pub walkers_share: f64,
    /// How many times longer than usual a frame is played, for there is more to follow in it.
    pub slowness: f64,
}

/// Of a longer wait or stay on a slow tile, only this many ticks at each end are shown.
const WAIT_ENDS: u64 = 20;

impl Timeline {
    /// The ticks of these routes, and those of `also`.
    pub fn new<'a>(level: &Level, replays: impl Iterator<Item = &'a Replay>, also: impl Iterator<Item = u64>) -> Self {
        let mut ticks: Vec<u64> = also.collect();
        let replays = Vec::from_iter(replays);
        let caught = replays.iter().filter(|replay| replay.capture().is_some());
        ticks.extend(caught.map(|replay| replay.start_tick() + replay.ticks() + 1));
        let leaves = level.crowd().is_some_and(|crowd| crowd.leave);
        ticks.extend(replays.iter().filter(|_| leaves).map(|replay| replay.ticks() + 1));
        for action in replays.into_iter().flat_map(Replay::actions) {
            let mut last = action.start_tick() + 1;
            ticks.push(last);
            for next in action.hops().iter().map(|hop| hop.tick).chain([action.tick()]) {
                if next - last >= 3 * WAIT_ENDS {
                    ticks.extend((last..last + WAIT_ENDS).chain(next - WAIT_ENDS..=next));
                } else {
                    ticks.extend(last + 1..=next);
                }
                last = next;
            }
        }
        ticks.sort();
        ticks.dedup();
        let (walkers_share, slowness) = match level.team() {
            _ if !level.chasers().is_empty() => (0.5, 2.0),
            _ if level.crowd().is_some() => (1.0, 0.75),
            Some(team) => (if team.leave { 0.75 } else { 1.0 }, 1.5),
            None => (1.0, 1.0),
        };
        Self { ticks, walkers_share, slowness }
    }

    /// The last part of a frame, in which a walker that leaves the board shrinks away. In a crowd it takes a whole tick.
    pub fn leaving_share(&self) -> f64 {
        if self.walkers_share < 1.0 { 1.0 - self.walkers_share } else { 1.0 }
    }

    /// The part of each frame in which a walker or a chaser moves.
    pub fn turn(&self, role: Role) -> [f64; 2] {
        if role == Role::Chaser { [self.walkers_share, 1.0] } else { [0.0, self.walkers_share] }
    }

    /// The times at which each leg begins and ends. Those of one frame share a part of it.
    pub fn spans(&self, legs: &[Leg], [begin, end]: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
        legs.chunk_by(|one, next| self.frame(one.tick) == self.frame(next.tick)).flat_map(move |same| {
            let (first, share) = (self.frame(same[0].tick) as f64 - 1.0 + begin, (end - begin) / same.len() as f64);
            (0..same.len()).map(move |done| [done, done + 1].map(|legs| first + legs as f64 * share))
        })
    }

    /// The time as walkers have it, and all that moves along with them: it stands still in the chasers' turn.
    pub fn walkers_time(&self, time: f64) -> f64 {
        time.floor() + (time.fract() / self.walkers_share).min(1.0)
    }

    pub fn ticks(&self) -> &[u64] {
        &self.ticks
    }

    pub fn last_frame(&self) -> usize {
        self.ticks.len() - 1
    }

    /// The first frame at or after a tick.
    pub fn frame(&self, tick: u64) -> usize {
        self.ticks.partition_point(|&shown| shown < tick).min(self.last_frame())
    }

    /// The tick of the nearest frame.
    pub fn tick(&self, time: f64) -> u64 {
        self.ticks[(time.round() as usize).min(self.last_frame())]
    }
}
