//! Emptying scratch memory between queries.

use rustc_hash::FxHashMap;

/// A collection that serves one search after another.
pub trait Reuse {
    /// Empties it in time proportional to what it held.
    fn reuse(&mut self);
}

impl<K, V> Reuse for FxHashMap<K, V> {
    fn reuse(&mut self) {
        // Clearing touches every bucket, so a table that one large query grew must not tax all the small ones after it.
        if self.capacity() > 1024 + 64 * self.len() {
            *self = Self::default();
        } else {
            self.clear();
        }
    }
}
