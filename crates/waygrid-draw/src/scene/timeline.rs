//! The ticks that a replay shows, one a frame.

use std::ops::RangeInclusive;

use waygrid::Replay;

/// Which moment to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    /// All of them at once.
    Still,
    /// A frame, or a point between two.
    At(f64),
}

/// Ascending, and never empty.
pub struct Timeline(Vec<u64>);

/// Of a longer wait or stay on a slow tile, only this many ticks at each end are shown.
const WAIT_ENDS: u64 = 20;

impl Timeline {
    /// The ticks of these routes, and those of `also`.
    pub fn new<'a>(replays: impl Iterator<Item = &'a Replay>, also: RangeInclusive<u64>) -> Self {
        let mut ticks: Vec<u64> = also.collect();
        for action in replays.flat_map(Replay::actions) {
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
        Self(ticks)
    }

    pub fn ticks(&self) -> &[u64] {
        &self.0
    }

    pub fn last_frame(&self) -> usize {
        self.0.len() - 1
    }

    /// The first frame at or after a tick.
    pub fn frame(&self, tick: u64) -> usize {
        self.0.partition_point(|&shown| shown < tick).min(self.last_frame())
    }

    /// The tick of the nearest frame.
    pub fn tick(&self, time: f64) -> u64 {
        self.0[(time.round() as usize).min(self.last_frame())]
    }
}
