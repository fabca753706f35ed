//! Numbers for lists of words, in order of first appearance.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::reuse::Reuse;

#[derive(Clone, Debug, Default)]
pub(crate) struct Interner {
    words: Vec<u64>,
    /// Where each list ends in `words`.
    ends: Vec<usize>,
    by_hash: FxHashMap<u64, u32>,
}

impl Interner {
    pub fn clear(&mut self) {
        self.words.clear();
        self.ends.clear();
        self.by_hash.reuse();
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn bytes(&self) -> usize {
        (self.words.len() + self.ends.len()) * 8 + self.by_hash.capacity() * 17
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[u64] {
        let number = number as usize;
        &self.words[if number == 0 { 0 } else { self.ends[number - 1] }..self.ends[number]]
    }

    pub fn intern(&mut self, list: &[u64]) -> u32 {
        self.look_up(list).unwrap_or_else(|hash| {
            self.words.extend_from_slice(list);
            self.ends.push(self.words.len());
            self.by_hash.insert(hash, self.ends.len() as u32 - 1);
            self.ends.len() as u32 - 1
        })
    }

    /// The list's number, or else the free place for it in `by_hash`.
    fn look_up(&self, list: &[u64]) -> Result<u32, u64> {
        let mut hash = FxBuildHasher.hash_one(list);
        while let Some(&number) = self.by_hash.get(&hash) {
            if self.get(number) == list {
                return Ok(number);
            }
            hash = hash.wrapping_add(1);
        }
        Err(hash)
    }
}
