//! A palette index for each cell.

/// Palette indices row by row and floor by floor, a byte each while the palette is small.
#[derive(Clone, Debug)]
pub(crate) enum TileIds {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl TileIds {
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        match self {
            Self::Narrow(ids) => u32::from(ids[index]),
            Self::Wide(ids) => ids[index],
        }
    }

    #[inline]
    pub fn set(&mut self, index: usize, id: u32) {
        match (&mut *self, u8::try_from(id)) {
            (Self::Narrow(ids), Ok(id)) => ids[index] = id,
            _ => self.widen()[index] = id,
        }
    }

    #[cfg(feature = "formats")]
    #[inline]
    pub fn prefetch(&self, index: usize) {
        use crate::prefetch::prefetch;
        match self {
            Self::Narrow(ids) => prefetch(ids, index),
            Self::Wide(ids) => prefetch(ids, index),
        }
    }

    #[inline]
    pub fn push(&mut self, id: u32) {
        match (&mut *self, u8::try_from(id)) {
            (Self::Narrow(ids), Ok(id)) => ids.push(id),
            _ => self.widen().push(id),
        }
    }

    /// Calls `visit` with each cell's index and palette index.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, u32)) {
        match self {
            Self::Narrow(ids) => ids.iter().enumerate().for_each(|(index, &id)| visit(index, u32::from(id))),
            Self::Wide(ids) => ids.iter().enumerate().for_each(|(index, &id)| visit(index, id)),
        }
    }

    /// The same for only the cells whose palette index passes. It is quick where they are few.
    pub fn for_each_passing(&self, passes: &[bool], mut visit: impl FnMut(usize, u32)) {
        let mut test = |index: usize, id: u32| {
            if passes[id as usize] {
                visit(index, id);
            }
        };
        let Self::Narrow(ids) = self else { return self.for_each(test) };
        let mut passing = (0..=u8::MAX).zip(passes).filter_map(|(id, &passes)| passes.then_some(id));
        let Some(least) = passing.next() else { return };
        let span = passing.next_back().map_or(0, |greatest| greatest - least);
        for (first, block) in (0..).step_by(64).zip(ids.chunks(64)) {
            // A test of range takes vector instructions, and looking up does not.
            if block.iter().fold(false, |any, id| any | (id.wrapping_sub(least) <= span)) {
                (first..).zip(block).for_each(|(index, &id)| test(index, id.into()));
            }
        }
    }

    /// Fills `out` with what `value` makes of the palette indices from `first` on.
    #[inline]
    pub fn map_into<T>(&self, first: usize, out: &mut [T], value: impl Fn(u32) -> T) {
        match self {
            Self::Narrow(ids) => out.iter_mut().zip(&ids[first..]).for_each(|(out, &id)| *out = value(u32::from(id))),
            Self::Wide(ids) => out.iter_mut().zip(&ids[first..]).for_each(|(out, &id)| *out = value(id)),
        }
    }

    /// Fills `out` with the entries of `table` for the palette indices from `first` on.
    pub fn look_up<T: Copy>(&self, first: usize, out: &mut [T], table: &[T]) {
        match *table {
            // A choice between two compiles to vector instructions, which a table does not.
            [only] => out.fill(only),
            [zero, one] => self.map_into(first, out, |id| if id == 0 { zero } else { one }),
            _ => self.map_into(first, out, |id| table[id as usize]),
        }
    }

    fn widen(&mut self) -> &mut Vec<u32> {
        if let Self::Narrow(ids) = self {
            *self = Self::Wide(ids.iter().copied().map(u32::from).collect());
        }
        let Self::Wide(ids) = self else { unreachable!("just widened") };
        ids
    }

    pub(super) fn histogram(&self, kinds: usize) -> Vec<u32> {
        let mut counts = vec![0; kinds];
        match self {
            // One vector pass for each kind beats a scalar pass that stalls on runs of the same kind.
            Self::Narrow(ids) if kinds <= 24 => {
                for block in ids.chunks(224) {
                    for (id, count) in (0..).zip(&mut counts).skip(1) {
                        *count +=
                            u32::from(block.iter().fold(0u8, |sum, &cell| sum.wrapping_add(u8::from(cell == id))));
                    }
                }
                counts[0] = ids.len() as u32 - counts.iter().sum::<u32>();
            }
            _ => self.for_each(|_, id| counts[id as usize] += 1),
        }
        counts
    }
}
