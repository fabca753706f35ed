//! Numbers for lists of words, in order of first appearance.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::reuse::Reuse;

#[derive(Clone, Debug, Default)]
pub(crate) struct Interner<T = u64> {
    words: Vec<T>,
    /// Where each list ends in `words`.
    ends: Vec<usize>,
    by_hash: FxHashMap<u64, u32>,
}

impl<T: Copy + Eq + Hash> Interner<T> {
    pub fn clear(&mut self) {
        self.words.clear();
        self.ends.clear();
        self.by_hash.reuse();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + self.ends.len() * 8 + self.by_hash.capacity() * 17
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[T] {
        let number = number as usize;
        &self.words[if number == 0 { 0 } else { self.ends[number - 1] }..self.ends[number]]
    }

    pub fn intern(&mut self, list: &[T]) -> u32 {
        let mut hash = FxBuildHasher.hash_one(list);
        while let Some(&number) = self.by_hash.get(&hash) {
            if self.get(number) == list {
                return number;
            }
            hash = hash.wrapping_add(1);
        }
        self.words.extend_from_slice(list);
        self.ends.push(self.words.len());
        self.by_hash.insert(hash, self.ends.len() as u32 - 1);
        self.ends.len() as u32 - 1
    }
}
