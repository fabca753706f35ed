//! A ring of buckets for keys that never fall far below the last one taken.
//!
//! Keys that differ only in their low bits share a bucket. A search stays exact by taking a state up again whenever it
//! finds a cheaper way there, and by going on until no bucket left can hold a key below its best route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// [`BucketQueue::extend`] leaves out an item with this key.
pub(crate) const DROPPED: u64 = u64::MAX;

const BUCKETS: usize = 512;
/// A bucket is a stack of chunks of this many items. Chunks are used again, so they stay in the cache. The first place
/// in each is left unused, so that a bucket can keep its last chunk while a narrow search empties and refills it.
const CHUNK: u32 = 32;

#[derive(Debug)]
pub(crate) struct BucketQueue<T> {
    /// For each bucket, the place in `items` after its newest; 0 if it has no chunk.
    tops: Box<[u32; BUCKETS]>,
    /// The first chunk is never used.
    items: Vec<T>,
    /// For each chunk in a bucket, the top of the chunk below it.
    below: Vec<u32>,
    spare_chunks: Vec<u32>,
    /// Items beyond the ring, each with its bucket's number.
    far: BinaryHeap<Reverse<(u64, T)>>,
    /// The number of the least bucket that may have items.
    current: u64,
    shift: u32,
}

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        Self {
            tops: Box::new([0; BUCKETS]),
            items: Vec::new(),
            below: Vec::new(),
            spare_chunks: Vec::new(),
            far: BinaryHeap::new(),
            current: 0,
            shift: 0,
        }
    }
}

impl<T: Copy + Ord + Default> BucketQueue<T> {
    /// Empties it, and makes each bucket as wide as the greatest power of two up to `width`.
    pub fn reset(&mut self, width: u64) {
        self.tops.fill(0);
        self.below.clear();
        self.below.push(0);
        self.spare_chunks.clear();
        self.far.clear();
        (self.current, self.shift) = (0, width.max(1).ilog2());
    }

    pub fn bytes(&self) -> usize {
        (self.below.len() * CHUNK as usize + 2 * self.far.len()) * size_of::<T>()
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        let number = (key >> self.shift).max(self.current);
        if number - self.current >= BUCKETS as u64 {
            return self.push_far(number, item);
        }
        self.push_into(number as usize % BUCKETS, item);
    }

    /// Moves the ring back to a key that is below the least so far, so that it can be pushed in its true order.
    pub fn rewind(&mut self, key: u64) {
        let (number, mut evicted) = ((key >> self.shift).min(self.current), Vec::new());
        for last in (number + BUCKETS as u64).max(self.current)..self.current + BUCKETS as u64 {
            self.current = last;
            self.take(u32::MAX, &mut evicted);
            evicted.drain(..).for_each(|item| self.push_far(last, item));
        }
        self.current = number;
    }

    /// Pushes some items, keeping its own state in registers meanwhile.
    #[inline(always)]
    pub fn extend(&mut self, items: &[T], mut key: impl FnMut(&T) -> u64) {
        let (current, shift, mut rest) = (self.current, self.shift, items.iter());
        loop {
            let (tops, stored, mut awkward) = (&mut *self.tops, &mut self.items[..], None);
            for item in rest.by_ref() {
                let key = key(item);
                let top = &mut tops[(key >> shift) as usize % BUCKETS];
                if top.is_multiple_of(CHUNK) | ((key >> shift).wrapping_sub(current) >= BUCKETS as u64) {
                    awkward = Some((key, *item));
                    break;
                }
                stored[*top as usize] = *item;
                *top += 1;
            }
            match awkward {
                Some((DROPPED, _)) => {}
                Some((key, item)) => self.push(key, item),
                None => return,
            }
        }
    }

    #[inline(always)]
    fn push_into(&mut self, bucket: usize, item: T) {
        let mut top = self.tops[bucket];
        if top.is_multiple_of(CHUNK) {
            top = self.add_chunk(top);
        }
        self.items[top as usize] = item;
        self.tops[bucket] = top + 1;
    }

    #[cold]
    fn push_far(&mut self, number: u64, item: T) {
        self.far.push(Reverse((number, item)));
    }

    #[inline(never)]
    fn add_chunk(&mut self, below: u32) -> u32 {
        let chunk = self.spare_chunks.pop().unwrap_or_else(|| {
            self.below.push(0);
            self.items.resize(self.items.len().max(self.below.len() * CHUNK as usize), T::default());
            self.below.len() as u32 - 1
        });
        self.below[chunk as usize] = below;
        chunk * CHUNK + 1
    }

    /// Moves on to the least bucket that has items, and gives the least and the greatest key that belong in it.
    #[inline]
    pub fn least(&mut self) -> Option<(u64, u64)> {
        while is_empty(self.tops[self.current as usize % BUCKETS]) {
            let top = std::mem::take(&mut self.tops[self.current as usize % BUCKETS]);
            if top != 0 {
                self.spare_chunks.push(top / CHUNK);
            }
            let is_bare = self.spare_chunks.len() + 1 == self.below.len();
            self.current = if is_bare { self.far.peek()?.0.0 } else { self.current + 1 };
            while let Some(&Reverse((number, item))) =
                self.far.peek().filter(|far| far.0.0 < self.current + BUCKETS as u64)
            {
                self.far.pop();
                self.push_into(number as usize % BUCKETS, item);
            }
        }
        Some((self.current << self.shift, self.current << self.shift | ((1 << self.shift) - 1)))
    }

    /// Moves up to `most` of the newest items of the [least](Self::least) bucket to the end of `taken`.
    #[inline]
    pub fn take(&mut self, mut most: u32, taken: &mut Vec<T>) {
        let top = &mut self.tops[self.current as usize % BUCKETS];
        while !is_empty(*top) && most > 0 {
            let chunk = (*top - 1) / CHUNK;
            let first = top.saturating_sub(most).max(chunk * CHUNK + 1);
            taken.extend_from_slice(&self.items[first as usize..*top as usize]);
            (most, *top) = (most - (*top - first), first);
            if is_empty(first) && self.below[chunk as usize] != 0 {
                *top = self.below[chunk as usize];
                self.spare_chunks.push(chunk);
            }
        }
    }
}

/// Whether the chunk with this top has no items.
#[inline(always)]
fn is_empty(top: u32) -> bool {
    (top == 0) | (top % CHUNK == 1)
}
