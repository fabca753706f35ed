//! Finding the items with one key in a list that is sorted by small keys.

use std::ops::Range;

/// For each key up to `count`, how many of the sorted keys are less. Empty if there are none.
pub(crate) fn group_starts(keys: impl ExactSizeIterator<Item = u32>, count: usize) -> Vec<u32> {
    let (total, mut starts) = (keys.len() as u32, Vec::new());
    (0..).zip(keys).for_each(|(place, key)| starts.resize(key as usize + 1, place));
    starts.resize(if total == 0 { 0 } else { count + 1 }, total);
    starts
}

/// The places of the items with a key.
#[inline(always)]
pub(crate) fn group(starts: &[u32], key: u32) -> Range<usize> {
    match starts.get(key as usize..key as usize + 2) {
        Some(&[first, end]) => first as usize..end as usize,
        _ => 0..0,
    }
}
