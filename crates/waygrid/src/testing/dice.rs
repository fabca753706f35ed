//! Where the generator's choices come from.

use std::ops::RangeInclusive;

/// A stream of choices: a fuzzer's bytes while they last, then numbers that follow from a seed.
pub struct Dice<'a> {
    bytes: &'a [u8],
    state: u64,
}

impl<'a> Dice<'a> {
    pub fn seeded(seed: u64) -> Self {
        Self { bytes: &[], state: seed }
    }

    /// Each small choice takes one byte, so that changing a byte changes one thing.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { bytes, state: 0 }
    }

    /// A number from 0 up to but not including `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        let needed = if bound <= 256 { 1 } else { 4 };
        let number = match self.bytes.split_off(..needed) {
            Some(bytes) => bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)),
            None => self.split_mix(),
        };
        (number % u64::from(bound)) as u32
    }

    pub fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) >= 100 - chance
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    // By hand, as fuzzing builds have no dev-dependencies and a seed must mean the same case for good.
    fn split_mix(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
