//! Eight bytes at a time in one word.

/// The low bit of each of a word's bytes, gathered into one byte.
#[inline]
pub(crate) fn low_bits(word: u64) -> u64 {
    (word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}
