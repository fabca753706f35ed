//! A priority queue for keys that never fall below the last one taken, as in Dijkstra's search and A*.

/// Items sit in the bucket of the highest bit in which their key differs from the last key taken.
#[derive(Debug)]
pub struct RadixQueue {
    last: u64,
    /// The items whose key is `last`, of which the first `taken` are gone.
    ties: Vec<u32>,
    taken: usize,
    oldest_first: bool,
    buckets: [Vec<(u64, u32)>; 64],
    /// A bit for each bucket that is not empty.
    filled: u64,
}

impl Default for RadixQueue {
    fn default() -> Self {
        let buckets = [const { Vec::new() }; 64];
        Self { last: 0, ties: Vec::new(), taken: 0, oldest_first: false, buckets, filled: 0 }
    }
}

impl RadixQueue {
    /// Empties it. Among equal keys, taking the newest first reaches a goal sooner. Taking the oldest first keeps routes
    /// short where moves are free.
    pub fn reset(&mut self, oldest_first: bool) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.ties.clear();
        (self.last, self.taken, self.filled, self.oldest_first) = (0, 0, 0, oldest_first);
    }

    /// A key that rounding has put just below the last one counts as equal to it.
    #[inline]
    pub fn push(&mut self, key: f64, item: u32) {
        self.push_whole(key.to_bits(), item);
    }

    /// The same for a search whose keys are all whole numbers.
    #[inline]
    pub fn push_whole(&mut self, key: u64, item: u32) {
        if key <= self.last {
            return self.ties.push(item);
        }
        let bucket = (key ^ self.last).ilog2();
        self.buckets[bucket as usize].push((key, item));
        self.filled |= 1 << bucket;
    }

    /// The least key and its item.
    #[inline]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        self.pop_whole().map(|(key, item)| (f64::from_bits(key), item))
    }

    /// The same for a search whose keys are all whole numbers.
    #[inline]
    pub fn pop_whole(&mut self) -> Option<(u64, u32)> {
        if self.taken == self.ties.len() {
            self.refill()?;
        }
        let item = if self.oldest_first {
            self.taken += 1;
            self.ties[self.taken - 1]
        } else {
            self.ties.pop()?
        };
        Some((self.last, item))
    }

    fn refill(&mut self) -> Option<()> {
        let index = self.filled.trailing_zeros() as usize;
        let mut bucket = std::mem::take(self.buckets.get_mut(index)?);
        self.filled &= self.filled - 1;
        self.ties.clear();
        self.taken = 0;
        self.last = bucket.iter().map(|&(key, _)| key).min()?;
        bucket.drain(..).for_each(|(key, item)| self.push_whole(key, item));
        self.buckets[index] = bucket;
        Some(())
    }
}
