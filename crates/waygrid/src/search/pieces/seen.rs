//! The set of keys that a search has reached: a hash table at first, and later a bit for every possible state.

use super::packing::{DEAD, Field, Packing, keep};
use crate::prefetch::prefetch;
use crate::tuning::{BITMAP_RATIO, CACHED_BYTES, KEYS_AT_ONCE, SPARSE_BITMAP_BYTES};

/// So many keys ahead, memory is asked for.
const AHEAD: usize = 24;

/// How a key's place in the set is found.
enum Index {
    /// The words are keys, or [`DEAD`] for none, with linear probing. Zeros would be read before they are written, and
    /// so fault each page in twice.
    Hash,
    /// The key is the number of its bit.
    Key,
    /// By figure and place, what it adds to the number of a state's bit.
    Rank(Vec<(Field, Vec<u64>)>),
}

pub(super) struct Seen {
    words: Vec<u64>,
    pub len: usize,
    index: Index,
    /// The most that a bitmap may take.
    most_bytes: u64,
    /// For each key of a batch, its first slot or its bit.
    numbers: Vec<u64>,
}

impl Seen {
    pub fn new(most_bytes: u64) -> Self {
        Self { words: Vec::new(), len: 0, index: Index::Hash, most_bytes, numbers: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Adds keys, and leaves only those that are new.
    #[inline(always)]
    pub fn admit(&mut self, keys: &mut Vec<u64>, packing: &Packing) {
        // Most keys of a batch are known, so the table stays about half full.
        if matches!(self.index, Index::Hash) && self.len + self.len.max(keys.len()) >= self.words.len() {
            self.grow(self.len + self.len.max(keys.len()) + 1, packing);
        }
        self.insert(keys);
        self.len += keys.len();
    }

    fn is_large(&self) -> bool {
        CACHED_BYTES.is_exceeded_by(self.bytes() as u64)
    }

    #[inline(always)]
    fn insert(&mut self, keys: &mut Vec<u64>) {
        self.number(keys);
        let (ahead, last) = (if self.is_large() { AHEAD } else { keys.len() }, self.words.len() - 1);
        let (words, numbers) = (&mut self.words[..], &self.numbers[..keys.len()]);
        if matches!(self.index, Index::Hash) {
            return keep(
                keys,
                #[inline(always)]
                |nth, key| {
                    numbers.get(nth + ahead).inspect(|&&later| prefetch(words, later as usize));
                    let mut slot = numbers[nth] as usize;
                    // One branch for both the known key and the empty slot, which is what makes it predictable.
                    while (words[slot & last] ^ DEAD).min(words[slot & last] ^ key) != 0 {
                        slot += 1;
                    }
                    std::mem::replace(&mut words[slot & last], key) == DEAD
                },
            );
        }
        keep(
            keys,
            #[inline(always)]
            |nth, _| {
                numbers.get(nth + ahead).inspect(|&&later| prefetch(words, (later / 64) as usize));
                let (word, bit) = (&mut words[(numbers[nth] / 64) as usize], 1 << (numbers[nth] % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            },
        );
    }

    #[inline(always)]
    fn number(&mut self, keys: &[u64]) {
        self.numbers.resize(self.numbers.len().max(keys.len()), 0);
        let numbers = &mut self.numbers[..keys.len()];
        match &self.index {
            Index::Hash => {
                let shift = 64 - self.words.len().trailing_zeros();
                for (number, &key) in numbers.iter_mut().zip(keys) {
                    *number = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift;
                }
            }
            Index::Key => numbers.copy_from_slice(keys),
            Index::Rank(figures) => {
                for (nth, (field, terms)) in figures.iter().map(|(field, terms)| (*field, &terms[..])).enumerate() {
                    for (number, &key) in numbers.iter_mut().zip(keys) {
                        *number = terms[field.get(key)] + if nth == 0 { 0 } else { *number };
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn grow(&mut self, least_slots: usize, packing: &Packing) {
        let slots = least_slots.next_power_of_two().max(2 * self.words.len()).max(4 * KEYS_AT_ONCE.get() as usize);
        let mut known = std::mem::take(&mut self.words);
        keep(&mut known, |_, word| word != DEAD);
        let of_group = |group: &Vec<usize>| multisets(packing.fields[group[0]].places, group.len());
        let states = packing.groups.iter().try_fold(1u64, |states, group| states.checked_mul(of_group(group)?));
        let keys = packing.fields.iter().fold(0, |bits, field| bits | field.bits()) + 1;
        let is_sparse = !SPARSE_BITMAP_BYTES.is_exceeded_by(keys / 8);
        let words = if is_sparse { Some(keys) } else { states }.map(|bits| bits.div_ceil(64));
        let words =
            words.filter(|&words| 8 * words <= self.most_bytes && !BITMAP_RATIO.is_exceeded_per(words, slots as u64));
        if words.is_some() {
            self.index = if is_sparse { Index::Key } else { Index::Rank(ranks(packing)) };
        }
        self.words = words.map_or_else(|| vec![DEAD; slots], |words| vec![0; words as usize]);
        known.chunks(1024).for_each(|batch| self.insert(&mut batch.to_vec()));
    }
}

/// The ways to put so many figures that are alike on so many places; `None` if they are beyond counting.
fn multisets(places: usize, figures: usize) -> Option<u64> {
    (0..figures as u64).try_fold(1u64, |ways, nth| Some(ways.checked_mul(places as u64 + nth)? / (nth + 1)))
}

/// The combinatorial number system within each group, and a mixed radix among groups.
fn ranks(packing: &Packing) -> Vec<(Field, Vec<u64>)> {
    let (mut ranks, mut radix) = (Vec::new(), 1);
    for group in &packing.groups {
        let places = packing.fields[group[0]].places;
        for (nth, &figure) in group.iter().enumerate() {
            let terms = (0..places).map(|place| radix * multisets(place, nth + 1).unwrap_or(0));
            ranks.push((packing.fields[figure], terms.collect()));
        }
        radix *= multisets(places, group.len()).unwrap_or(0);
    }
    ranks
}
