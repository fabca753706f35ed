//! A queue that sorts only roughly, in constant time.
//!
//! Estimates share a bucket if they differ only in their low bits, and the newest in a bucket leaves first. A search
//! stays exact by taking a place up again whenever it finds a shorter way there, and by going on until no bucket left
//! can hold an estimate below its best route.
//!
//! Buckets are linked lists, as most hold a place or two. Waygrid's ring of chunks makes jumps up to a quarter slower.

use crate::support::swar::ones;

const BUCKETS: usize = 1024;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    label: u64,
    item: u32,
    next: u32,
}

#[derive(Debug, Default)]
pub(crate) struct OpenList {
    /// A ring of lists; empty until first used.
    heads: Vec<u32>,
    filled: [u64; BUCKETS / 64],
    entries: Vec<Entry>,
    /// The list of entries that can be used again.
    spare: u32,
    /// No estimate in the queue, shifted down, is less.
    current: u64,
    shift: u32,
}

impl OpenList {
    /// Empties it for estimates from `least` up, in buckets 2^`shift` wide.
    pub fn reset(&mut self, least: u64, shift: u32) {
        self.heads.resize(BUCKETS, NONE);
        for (index, word) in self.filled.iter_mut().enumerate() {
            ones(std::mem::take(word)).for_each(|bit| self.heads[index * 64 + bit] = NONE);
        }
        self.entries.clear();
        (self.spare, self.current, self.shift) = (NONE, least >> shift, shift);
    }

    /// An estimate beyond the ring goes into its last bucket, and so leaves early.
    #[inline(always)]
    pub fn push(&mut self, estimate: u64, item: u32, label: u64) {
        let bucket = (estimate >> self.shift).clamp(self.current, self.current + BUCKETS as u64 - 1) as usize % BUCKETS;
        let entry = Entry { label, item, next: self.heads[bucket] };
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        if let Some(spare) = self.entries.get_mut(self.spare as usize) {
            self.heads[bucket] = self.spare;
            self.spare = std::mem::replace(spare, entry).next;
        } else {
            self.heads[bucket] = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    /// An item and its label; `None` once no estimate left is below `limit`.
    #[inline(always)]
    pub fn pop(&mut self, limit: u64) -> Option<(u32, u64)> {
        let mut bucket = self.current as usize % BUCKETS;
        if self.heads[bucket] == NONE {
            bucket = self.advance(bucket)?;
        }
        if self.current << self.shift >= limit {
            return None;
        }
        let taken = self.heads[bucket];
        let entry = &mut self.entries[taken as usize];
        self.heads[bucket] = std::mem::replace(&mut entry.next, self.spare);
        self.spare = taken;
        Some((entry.item, entry.label))
    }

    /// Moves on from an empty bucket to the next that is not.
    #[inline]
    fn advance(&mut self, empty: usize) -> Option<usize> {
        self.filled[empty / 64] &= !(1 << (empty % 64));
        let mut gap = 0;
        while gap < BUCKETS {
            let from = (empty + gap) % BUCKETS;
            let word = self.filled[from / 64] >> (from % 64);
            if word != 0 {
                self.current += gap as u64 + u64::from(word.trailing_zeros());
                return Some(from + word.trailing_zeros() as usize);
            }
            gap += 64 - from % 64;
        }
        None
    }
}
