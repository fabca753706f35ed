//! Numbers for the sets of vertices that the crates have stood on.

use super::puzzle::{Puzzle, Vertex};
use crate::model::Interner;

/// A layout is kept as its vertices in order, packed into words.
pub(super) struct Layouts {
    bits: usize,
    crates: usize,
    interner: Interner,
    sorted: Vec<Vertex>,
    words: Vec<u64>,
}

impl Layouts {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (bits, crates) = (puzzle.vertices().ilog2() as usize + 1, puzzle.crates.len());
        Self { bits, crates, interner: Interner::default(), sorted: Vec::new(), words: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.interner.bytes()
    }

    /// A new layout gets the next number.
    pub fn number(&mut self, crates: &[Vertex]) -> u32 {
        self.sorted.clear();
        self.sorted.extend_from_slice(crates);
        self.sorted.sort_unstable();
        let pack = |chunk: &[Vertex]| chunk.iter().rfold(0, |word, &vertex| word << self.bits | u64::from(vertex));
        self.words.clear();
        self.words.extend(self.sorted.chunks(64 / self.bits).map(pack));
        self.interner.intern(&self.words)
    }

    pub fn crates(&self, layout: u32) -> impl Iterator<Item = Vertex> {
        let bits = self.bits;
        let unpack =
            move |&word: &u64| (0..64 / bits).map(move |nth| (word >> (nth * bits) & ((1 << bits) - 1)) as u32);
        self.interner.get(layout).iter().flat_map(unpack).take(self.crates)
    }
}
