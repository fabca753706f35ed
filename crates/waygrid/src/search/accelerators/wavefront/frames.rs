//! A loop of bitmaps, one for each tick.

use std::ops::Range;

use super::bits::{self, BitLayout, blast_bits};
use crate::level::{Cell, Grid, Hazard, Step};
use crate::vector::widest;

/// A bitmap for each tick: `lead` that are shown once, then `period` that repeat.
#[derive(Debug)]
pub(super) struct Frames {
    lead: u64,
    pub period: u64,
    frame_words: usize,
    frames: Vec<u64>,
}

/// A patrol's straight run, as a bit that moves by the same offset in each of some frames.
#[derive(Clone, Debug)]
struct Streak {
    bit: u32,
    ticks: Range<u32>,
}

/// The streaks of each of the nine steps to a neighbour or to nowhere, kept to be drawn together.
#[derive(Default)]
pub(super) struct Streams([Vec<Streak>; 9]);

impl Frames {
    /// One word more than a power of two keeps the same cell of successive frames out of one cache set.
    pub fn frame_words(layout: BitLayout) -> usize {
        layout.words() | 8
    }

    /// All its bits must have numbers that fit 32 bits.
    pub fn blank(layout: BitLayout, frames: u64, period: u64) -> Self {
        let frame_words = Self::frame_words(layout);
        Self { lead: frames - period, period, frame_words, frames: vec![0; frames as usize * frame_words] }
    }

    pub fn frame(&self, tick: u64) -> &[u64] {
        let frame = if tick < self.lead { tick } else { self.lead + (tick - self.lead) % self.period };
        &self.frames[frame as usize * self.frame_words..][..self.frame_words]
    }

    pub fn len(&self) -> usize {
        (self.lead + self.period) as usize
    }

    fn draw_streak(&mut self, Streak { bit, ticks }: Streak, offset: isize) {
        let (mut bit, frame_bits) = (bit as usize, self.frame_words * 64);
        for tick in ticks {
            bits::set(&mut self.frames, tick as usize * frame_bits + bit);
            bit = bit.wrapping_add_signed(offset);
        }
    }

    pub fn draw_hazard(&mut self, grid: &Grid, layout: BitLayout, hazard: Hazard) {
        let (window, frames) = (hazard.window, self.len() as u64);
        let length = window.until.map_or(0, |until| until - window.from);
        for bit in blast_bits(grid, layout, hazard) {
            for begins in (window.from..frames).step_by(self.period as usize) {
                let ticks = begins as u32..frames.min(begins + length) as u32;
                self.draw_streak(Streak { bit: bit as u32, ticks }, 0);
            }
        }
    }

    /// Draws something that is on `cell` as `ticks` begin and then moves by `step`. A long run is left in `streams`.
    #[inline(always)]
    pub fn draw_run(&mut self, layout: BitLayout, cell: Cell, step: Step, ticks: Range<usize>, streams: &mut Streams) {
        const SHORTEST_KEPT: usize = 4;
        let streak =
            Streak { bit: layout.bit(cell) as u32, ticks: ticks.start as u32..ticks.end.min(self.len()) as u32 };
        if streak.ticks.len() >= SHORTEST_KEPT && step.dx.abs() <= 1 && step.dy.abs() <= 1 {
            streams.0[(3 * step.dy + step.dx + 4) as usize].push(streak);
        } else {
            self.draw_streak(streak, layout.offset(step.dx, step.dy));
        }
    }

    pub fn draw_streams(&mut self, layout: BitLayout, streams: Streams) {
        for (step, streaks) in (0..).zip(streams.0) {
            let offset = layout.offset(step % 3 - 1, step / 3 - 1);
            if streaks.iter().map(|streak| streak.ticks.len()).sum::<usize>() * 2 > self.frames.len() {
                self.draw_stream(&streaks, offset);
            } else {
                streaks.into_iter().for_each(|streak| self.draw_streak(streak, offset));
            }
        }
    }

    /// Streaks that move alike stand still on a sheet that moves with them. So each is put on that sheet and taken off
    /// it once, and the sheet is printed onto every frame, 64 cells at a time.
    fn draw_stream(&mut self, streaks: &[Streak], offset: isize) {
        let (frames, frame_words) = (self.len(), self.frame_words);
        // The bit of the sheet that lies over a frame's first.
        let origin = |tick: usize| offset.unsigned_abs() * if offset > 0 { frames - tick } else { tick };
        let mut sheet = vec![0; frame_words + offset.unsigned_abs() * frames / 64 + 1];
        // For each tick, chains of the streaks that begin and that end then, as their indices plus one.
        let (mut beginning, mut ending, mut next) = (vec![0u32; frames], vec![0u32; frames + 1], Vec::new());
        for (link, streak) in (1..).zip(streaks) {
            next.push(std::mem::replace(&mut beginning[streak.ticks.start as usize], link));
        }
        let spot = |streak: &Streak| streak.bit as usize + origin(streak.ticks.start as usize);
        for tick in 0..frames {
            while let Some(index) = (ending[tick] as usize).checked_sub(1) {
                bits::clear(&mut sheet, spot(&streaks[index]));
                ending[tick] = next[index];
            }
            while let Some(index) = (beginning[tick] as usize).checked_sub(1) {
                let streak = &streaks[index];
                beginning[tick] = next[index];
                if bits::get(&sheet, spot(streak)) {
                    // The other streak on this spot would take it away when it ends.
                    self.draw_streak(streak.clone(), offset);
                } else {
                    bits::set(&mut sheet, spot(streak));
                    next[index] = std::mem::replace(&mut ending[streak.ticks.end as usize], index as u32 + 1);
                }
            }
            let (sheet, shift) = (&sheet[origin(tick) / 64..], origin(tick) % 64);
            let frame = &mut self.frames[tick * frame_words..][..frame_words];
            widest(|| {
                let pairs = sheet.iter().zip(&sheet[1..]);
                frame
                    .iter_mut()
                    .zip(pairs)
                    .for_each(|(word, (low, high))| *word |= low >> shift | high << 1 << (63 - shift));
            });
        }
    }
}
