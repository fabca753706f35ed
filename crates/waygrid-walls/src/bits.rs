//! A long row of bits that can be read and scanned from any position.

/// Its users keep a margin of set bits at both ends, which stops every scan.
#[derive(Clone, Debug)]
pub(crate) struct Bits(Vec<u8>);

impl Bits {
    pub fn ones(words: usize) -> Self {
        Self(vec![u8::MAX; words * 8])
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.0.len() / 8
    }

    #[inline]
    fn load(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.0[byte..byte + 8].try_into().expect("eight bytes"))
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.load(index * 8)
    }

    #[inline]
    pub fn set_word(&mut self, index: usize, word: u64) {
        self.0[index * 8..index * 8 + 8].copy_from_slice(&word.to_le_bytes());
    }

    #[inline]
    pub fn get(&self, at: u32) -> bool {
        self.0[at as usize / 8] >> (at % 8) & 1 == 1
    }

    pub fn flip(&mut self, at: u32) {
        self.0[at as usize / 8] ^= 1 << (at % 8);
    }

    /// At least 57 bits from a position on, then zeros.
    #[inline]
    pub fn peek(&self, at: u32) -> u64 {
        self.load(at as usize / 8) >> (at % 8)
    }

    /// The 64 bits from a position on.
    #[inline]
    pub fn read(&self, at: u32) -> u64 {
        let pair = self.0[at as usize / 64 * 8..][..16].try_into().expect("sixteen bytes");
        (u128::from_le_bytes(pair) >> (at % 64)) as u64
    }

    /// Clears those of the 64 bits from a position on that `mask` has.
    #[inline]
    pub fn clear(&mut self, at: u32, mask: u64) {
        let pair: &mut [u8; 16] = (&mut self.0[at as usize / 64 * 8..][..16]).try_into().expect("sixteen bytes");
        *pair = (u128::from_le_bytes(*pair) & !(u128::from(mask) << (at % 64))).to_le_bytes();
    }

    /// How many steps on, or back, the next set bit is.
    #[inline(always)]
    pub fn distance(&self, from: u32, forward: bool) -> u32 {
        if forward { self.distance_on(from) } else { self.distance_back(from) }
    }

    #[inline(always)]
    fn distance_on(&self, from: u32) -> u32 {
        let first = self.peek(from + 1);
        if first != 0 {
            return first.trailing_zeros() + 1;
        }
        let mut byte = (from as usize + 1) / 8;
        loop {
            byte += 8;
            let word = self.load(byte);
            if word != 0 {
                return byte as u32 * 8 + word.trailing_zeros() - from;
            }
        }
    }

    #[inline(always)]
    fn distance_back(&self, from: u32) -> u32 {
        let mut byte = ((from - 1) / 8 - 7) as usize;
        let first = self.load(byte) << (7 - (from - 1) % 8);
        if first != 0 {
            return first.leading_zeros() + 1;
        }
        loop {
            byte -= 8;
            let word = self.load(byte);
            if word != 0 {
                return from - (byte as u32 * 8 + word.ilog2());
            }
        }
    }
}

/// Swaps the rows and columns of a square of bits.
pub(crate) fn transpose(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_blocks<const SIDE: usize>(square: &mut [u64; 64]) {
        let mask = u64::MAX / ((1 << SIDE) + 1);
        for band in square.chunks_exact_mut(2 * SIDE) {
            let (upper, lower) = band.split_at_mut(SIDE);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> SIDE ^ *lower) & mask;
                *upper ^= differing << SIDE;
                *lower ^= differing;
            }
        }
    }
    swap_blocks::<32>(square);
    swap_blocks::<16>(square);
    swap_blocks::<8>(square);
    swap_blocks::<4>(square);
    swap_blocks::<2>(square);
    swap_blocks::<1>(square);
}
