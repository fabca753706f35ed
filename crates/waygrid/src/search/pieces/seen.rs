//! The set of keys that a search has reached: a hash table at first, and later a bit for every possible state.

use super::packing::{DEAD, Field, Packing, keep};
use crate::prefetch::prefetch;
use crate::tuning::{BITMAP_RATIO, CACHED_BYTES};

/// So many keys ahead, memory is asked for.
const AHEAD: usize = 24;

pub(super) struct Seen {
    /// Keys with the bit [`DEAD`], or 0, with linear probing; or else the bitmap.
    words: Vec<u64>,
    pub len: usize,
    /// By figure and place, what it adds to a state's number. Empty while `words` is a hash table.
    numbering: Vec<(Field, Vec<u64>)>,
    /// How many states there are, if their bitmap is within the limit.
    states: Option<u64>,
    numbers: Vec<u64>,
}

impl Seen {
    pub fn new(packing: &Packing, most_bytes: u64) -> Self {
        let of_group = |group: &Vec<usize>| multisets(packing.fields[group[0]].places, group.len());
        let states = packing.groups.iter().try_fold(1u64, |states, group| states.checked_mul(of_group(group)?));
        let states = states.filter(|states| states / 8 <= most_bytes);
        Self { words: Vec::new(), len: 0, numbering: Vec::new(), states, numbers: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Adds keys, and leaves only those that are new.
    #[inline(always)]
    pub fn admit(&mut self, keys: &mut Vec<u64>, packing: &Packing) {
        // Most keys are known, so a batch seldom fills the table beyond a quarter.
        if self.numbering.is_empty() && (4 * self.len).max(self.len + keys.len()) >= self.words.len() {
            self.grow(self.len + keys.len(), packing);
        }
        if self.numbering.is_empty() {
            self.admit_hashed(keys)
        } else {
            self.admit_numbered(keys)
        }
        self.len += keys.len();
    }

    #[inline(always)]
    fn admit_hashed(&mut self, keys: &mut Vec<u64>) {
        let (is_large, words) = (CACHED_BYTES.is_exceeded_by(self.bytes() as u64), &mut self.words[..]);
        let (shift, last) = (64 - words.len().trailing_zeros(), words.len() - 1);
        let home = |key: u64| ((key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> shift) as usize;
        self.numbers.clear();
        self.numbers.extend(keys.iter().map(|&key| home(key) as u64));
        let homes = &self.numbers[..];
        keep(
            keys,
            #[inline(always)]
            |nth, key| {
                if let Some(&later) = homes.get(nth + AHEAD).filter(|_| is_large) {
                    prefetch(words, later as usize);
                }
                let (mut slot, key) = (homes[nth] as usize, key | DEAD);
                // One branch for both the known key and the empty slot, which is what makes it predictable.
                while words[slot & last].min(words[slot & last] ^ key) != 0 {
                    slot += 1;
                }
                std::mem::replace(&mut words[slot & last], key) == 0
            },
        );
    }

    #[inline(always)]
    fn admit_numbered(&mut self, keys: &mut Vec<u64>) {
        self.numbers.resize(keys.len(), 0);
        for (nth, (field, terms)) in self.numbering.iter().enumerate() {
            for (number, &key) in self.numbers.iter_mut().zip(&*keys) {
                *number = terms[field.get(key)] + if nth == 0 { 0 } else { *number };
            }
        }
        let (is_large, words, numbers) =
            (CACHED_BYTES.is_exceeded_by(self.bytes() as u64), &mut self.words[..], &self.numbers[..]);
        keep(
            keys,
            #[inline(always)]
            |nth, _| {
                if let Some(&later) = numbers.get(nth + AHEAD).filter(|_| is_large) {
                    prefetch(words, (later / 64) as usize);
                }
                let (word, bit) = (&mut words[(numbers[nth] / 64) as usize], 1 << (numbers[nth] % 64));
                std::mem::replace(word, *word | bit) & bit == 0
            },
        );
    }

    #[inline(never)]
    fn grow(&mut self, keys: usize, packing: &Packing) {
        let slots = (4 * keys).next_power_of_two().max(4 * self.words.len().min(1 << 14));
        let mut known = std::mem::take(&mut self.words);
        keep(&mut known, |_, word| word != 0);
        known.iter_mut().for_each(|key| *key &= !DEAD);
        let bitmap = self.states.map(|states| states.div_ceil(64));
        self.words = match bitmap.filter(|&words| !BITMAP_RATIO.is_exceeded_per(words, slots as u64)) {
            Some(words) => {
                self.numbering = numbering(packing);
                vec![0; words as usize]
            }
            None => vec![0; slots],
        };
        for batch in known.chunks(1024) {
            let batch = &mut batch.to_vec();
            if self.numbering.is_empty() { self.admit_hashed(batch) } else { self.admit_numbered(batch) }
        }
    }
}

/// The ways to put so many figures that are alike on so many places; `None` if they are beyond counting.
fn multisets(places: usize, figures: usize) -> Option<u64> {
    (0..figures as u64).try_fold(1u64, |ways, nth| Some(ways.checked_mul(places as u64 + nth)? / (nth + 1)))
}

/// The combinatorial number system within each group, and a mixed radix among groups.
fn numbering(packing: &Packing) -> Vec<(Field, Vec<u64>)> {
    let (mut numbering, mut radix) = (Vec::new(), 1);
    for group in &packing.groups {
        let places = packing.fields[group[0]].places;
        for (nth, &figure) in group.iter().enumerate() {
            let terms = (0..places).map(|place| radix * multisets(place, nth + 1).unwrap_or(0));
            numbering.push((packing.fields[figure], terms.collect()));
        }
        radix *= multisets(places, group.len()).unwrap_or(0);
    }
    numbering
}
