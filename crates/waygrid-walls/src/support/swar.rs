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

/// The same for 64 bytes. It is most of the work of making a map of walls, hence the SSE2.
#[inline(always)]
pub fn equal_64(bytes: &[u8; 64], value: u8) -> u64 {
    #[cfg(target_arch = "x86_64")]
    return bytes.as_chunks::<16>().0.iter().rev().fold(0, |word, sixteen| {
        use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};
        // SAFETY: every x86-64 processor has SSE2, and the load, which needs no alignment, reads just the array.
        let bits = unsafe {
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(sixteen.as_ptr().cast()), _mm_set1_epi8(value as i8)))
        };
        word << 16 | bits as u64
    });
    #[cfg(not(target_arch = "x86_64"))]
    bytes.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | equal(eight, value))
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
