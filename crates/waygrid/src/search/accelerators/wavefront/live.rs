//! The dangers that no cycle shows, followed through one search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::bits::{self, blast_bits};
use super::timetable::Timetable;
use crate::level::Grid;
use crate::reuse::Reuse;

#[derive(Debug, Default)]
pub(super) struct LiveDangers {
    /// Floor that no hazard or closing makes hot just now.
    pub open: Vec<u64>,
    /// How many of them cover each bit.
    heat: FxHashMap<usize, u32>,
    /// When each hazard next changes, and whether it then turns hot.
    changes: BinaryHeap<Reverse<(u64, bool, usize)>>,
    closings_done: usize,
}

impl LiveDangers {
    /// Sets out to be shown ticks from `tick` on.
    pub fn reset(&mut self, timetable: &Timetable, tick: u64) {
        self.open.clone_from(&timetable.floor);
        self.heat.reuse();
        self.closings_done = 0;
        self.changes.clear();
        self.changes.extend(timetable.hazards.iter().enumerate().map(|(index, hazard)| {
            let window = hazard.window;
            let skipped = window.every.map_or(0, |every| tick.saturating_sub(window.from) / every * every);
            Reverse((window.from + skipped, true, index))
        }));
    }

    /// Brings `open` up to a tick, and returns how many cells that touched.
    pub fn show(&mut self, timetable: &Timetable, grid: &Grid, tick: u64) -> usize {
        let mut touched = 0;
        let mut change = |bit: usize, turns_hot: bool| {
            let heat = self.heat.entry(bit).or_default();
            *heat = if turns_hot { *heat + 1 } else { *heat - 1 };
            touched += 1;
            if *heat == 0 && bits::get(&timetable.floor, bit) {
                bits::set(&mut self.open, bit);
            } else {
                bits::clear(&mut self.open, bit);
            }
        };
        for &(_, bit) in timetable.closings[self.closings_done..].iter().take_while(|&&(closing, _)| closing <= tick) {
            change(bit, true);
            self.closings_done += 1;
        }
        while let Some(&Reverse((due, turns_hot, index))) = self.changes.peek().filter(|next| next.0.0 <= tick) {
            self.changes.pop();
            let hazard = timetable.hazards[index];
            blast_bits(grid, timetable.layout, hazard).for_each(|bit| change(bit, turns_hot));
            let length = hazard.window.until.map_or(0, |until| until - hazard.window.from);
            let next =
                if turns_hot { Some(due + length) } else { hazard.window.every.map(|every| due - length + every) };
            self.changes.extend(next.map(|next| Reverse((next, !turns_hot, index))));
        }
        touched
    }
}
