//! A count with no upper bound.

use std::fmt;

/// A limb holds eighteen decimal digits, so that printing needs no division.
const BASE: u64 = 1_000_000_000_000_000_000;

/// How many routes there are: exact however large, or endless. It prints as its digits, or as `endless`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RouteCount(pub(super) Option<Digits>);

/// A whole number, lowest limb first, with no leading zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Digits(Vec<u64>);

impl Digits {
    pub fn one() -> Self {
        Self(vec![1])
    }

    pub fn add(&mut self, other: &Self) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), 0);
        }
        let mut carry = 0;
        for (limb, added) in self.0.iter_mut().zip(other.0.iter().chain(std::iter::repeat(&0))) {
            let sum = *limb + added + carry;
            carry = u64::from(sum >= BASE);
            *limb = sum - carry * BASE;
        }
        self.0.extend((carry > 0).then_some(carry));
    }
}

impl RouteCount {
    /// Whether a loop that costs nothing makes endlessly many.
    pub fn is_endless(&self) -> bool {
        self.0.is_none()
    }

    /// The count, if it fits.
    pub fn as_u64(&self) -> Option<u64> {
        self.0.as_ref()?.0.iter().rev().try_fold(0u64, |number, &limb| number.checked_mul(BASE)?.checked_add(limb))
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Digits(limbs)) = &self.0 else { return f.write_str("endless") };
        let mut limbs = limbs.iter().rev();
        write!(f, "{}", limbs.next().unwrap_or(&0))?;
        limbs.try_for_each(|limb| write!(f, "{limb:018}"))
    }
}
