//! Many bytes or bits at a time in one word.

/// The low bit of each of a word's bytes, gathered into one byte.
#[inline]
pub fn low_bits(word: u64) -> u64 {
    (word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// A bit for each of eight bytes that has a value.
#[inline(always)]
pub fn equal(bytes: [u8; 8], value: u8) -> u64 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let rest = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([value; 8]);
    low_bits(!(((rest & LOW_SEVEN) + LOW_SEVEN) | rest) >> 7)
}

/// A word with bit `i` set where byte `i` is odd.
#[inline]
pub fn pack(flags: &[u8; 64]) -> u64 {
    flags.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | low_bits(u64::from_le_bytes(eight)))
}

/// The positions of the set bits of a word, lowest first.
#[inline]
pub fn ones(word: u64) -> impl Iterator<Item = usize> + Clone {
    let mut left = word;
    std::iter::from_fn(move || {
        let lowest = (left != 0).then(|| left.trailing_zeros() as usize);
        left &= left.wrapping_sub(1);
        lowest
    })
}
