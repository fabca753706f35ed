//! A state as a *key*: one word, with a field for the place of each walker and then of each chaser.

/// The bit of a successor that is fatal or not allowed.
pub(super) const DEAD: u64 = 1 << 63;

#[derive(Clone, Copy)]
pub(super) struct Field {
    shift: u32,
    mask: u64,
    /// Every place is below this.
    pub places: usize,
}

impl Field {
    #[inline(always)]
    pub fn get(self, key: u64) -> usize {
        (key >> self.shift & self.mask) as usize
    }

    /// A key with only this field. It is [`DEAD`] if the place is [nowhere](super::track::NOWHERE).
    #[inline(always)]
    pub fn put(self, place: u32) -> u64 {
        (u64::from(place) & self.mask) << self.shift | u64::from(place >> 31) << 63
    }

    #[inline(always)]
    pub fn with(self, key: u64, place: u32) -> u64 {
        key & !self.bits() | self.put(place)
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.mask << self.shift
    }
}

pub(super) struct Packing {
    pub fields: Vec<Field>,
    /// Each lists figures that are alike, or one that is like no other. A key has their places in rising order.
    pub groups: Vec<Vec<usize>>,
    /// The pairs of fields to put in order, one after another, to sort a successor.
    network: Vec<[Field; 2]>,
    /// By bit.
    figures: [u8; 64],
}

impl Packing {
    /// Given the number of places of each figure. In the groups of figures below `in_turn`, only one moves at a time.
    /// `None` if they do not fit.
    pub fn new(places: &[usize], groups: Vec<Vec<usize>>, in_turn: usize) -> Option<Self> {
        let (mut fields, mut figures, mut shift) = (Vec::new(), [0; 64], 0);
        for (figure, &places) in places.iter().enumerate() {
            let width = places.next_power_of_two().trailing_zeros();
            figures[..63].get_mut(shift as usize..(shift + width) as usize)?.fill(figure as u8);
            fields.push(Field { shift, mask: (1 << width) - 1, places });
            shift += width;
        }
        let mut network = Vec::new();
        for group in &groups {
            let pair = |nth: usize| [fields[group[nth - 1]], fields[group[nth]]];
            match group[0] < in_turn {
                true => network.extend((1..group.len()).chain((1..group.len() - 1).rev()).map(pair)),
                false => network.extend((1..group.len()).flat_map(|end| (1..=end).rev()).map(pair)),
            }
        }
        Some(Self { fields, groups, network, figures })
    }

    #[inline(always)]
    pub fn figure_at(&self, bit: u32) -> usize {
        self.figures[bit as usize % 64].into()
    }

    /// The key of figures on these places.
    pub fn key(&self, places: &[u32]) -> u64 {
        self.groups.iter().fold(0, |key, group| {
            let mut own = Vec::from_iter(group.iter().map(|&figure| places[figure]));
            own.sort_unstable();
            group.iter().zip(own).fold(key, |key, (&figure, place)| key | self.fields[figure].put(place))
        })
    }

    /// Puts the figures that are alike back in order, in successors of keys.
    #[inline(always)]
    pub fn sort(&self, keys: &mut [u64]) {
        for &[low, high] in &self.network {
            for key in &mut *keys {
                let (one, other) = (low.get(*key) as i64, high.get(*key) as i64);
                let swap = if one > other { one ^ other } else { 0 } as u64;
                *key ^= swap << low.shift | swap << high.shift;
            }
        }
    }

    /// Whether some figures of a group are in other places in the second key.
    pub fn differ(&self, group: &[usize], [one, other]: [u64; 2]) -> bool {
        group.iter().any(|&figure| (one ^ other) & self.fields[figure].bits() != 0)
    }
}

/// [`Vec::retain`] with no branch, for keys that follow no pattern.
#[inline(always)]
pub(super) fn keep(keys: &mut Vec<u64>, mut is_kept: impl FnMut(usize, u64) -> bool) {
    let (mut kept, all) = (0, &mut keys[..]);
    for nth in 0..all.len() {
        let key = all[nth];
        all[kept] = key;
        kept += usize::from(is_kept(nth, key));
    }
    keys.truncate(kept);
}
