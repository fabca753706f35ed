//! Counting routes, with no upper bound.

use std::collections::VecDeque;
use std::fmt;

use super::graph::TieGraph;
use crate::vector::widest;

/// A limb holds fifteen decimal digits, so that printing needs no division and most sums need no carrying.
const BASE: u64 = 1_000_000_000_000_000;

/// A limb has room for the sum of this many that have been carried.
const MOST_TERMS: u32 = 18_000;

/// How many routes there are: exact however large, or endless. It prints as its digits, or as `endless`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RouteCount(Option<Vec<u64>>);

/// A whole number, lowest limb first, with no leading zeros.
#[derive(Default)]
struct Sum {
    limbs: Vec<u64>,
    /// Each limb is below `BASE` times this.
    terms: u32,
}

impl Sum {
    #[inline]
    fn add(&mut self, other: &Self) {
        if self.terms + other.terms > MOST_TERMS {
            self.carry();
        }
        let (shared, longer) = other.limbs.split_at(self.limbs.len().min(other.limbs.len()));
        widest(|| self.limbs.iter_mut().zip(shared).for_each(|(limb, added)| *limb += added));
        self.limbs.extend_from_slice(longer);
        self.terms += other.terms;
    }

    fn carry(&mut self) {
        let mut carry = 0;
        for limb in &mut self.limbs {
            (*limb, carry) = ((*limb + carry) % BASE, (*limb + carry) / BASE);
        }
        self.limbs.extend((carry > 0).then_some(carry));
        self.terms = 1;
    }
}

impl RouteCount {
    /// Counts backwards in topological order, keeping numbers only for the states at the front. A cycle leaves states over.
    pub(super) fn of(graph: &TieGraph) -> Self {
        // For each state: its actions that have not been counted yet, and its place in `sums`, where 0 is none.
        let mut progress = vec![(0u32, 0u32); graph.len()];
        let earlier = graph.members.iter().flat_map(|&id| graph.arrivals(id)).filter_map(|arrival| arrival.from());
        earlier.for_each(|from| progress[from as usize].0 += 1);
        let (mut sums, mut unused) = (vec![Sum::default()], Vec::new());
        for &end in &graph.ends {
            progress[end as usize].1 = sums.len() as u32;
            sums.push(Sum { limbs: vec![1], terms: 1 });
        }
        let (mut ready, mut left) = (VecDeque::from(graph.ends.clone()), graph.members.len());
        let mut total = Sum::default();
        while let Some(id) = ready.pop_front() {
            let own_place = progress[id as usize].1;
            let mut here = std::mem::take(&mut sums[own_place as usize]);
            if here.terms > MOST_TERMS / 10 {
                here.carry();
            }
            for arrival in graph.arrivals(id) {
                let Some(from) = arrival.from() else {
                    total.add(&here);
                    continue;
                };
                let (awaited, place) = &mut progress[from as usize];
                if *place == 0 {
                    *place = unused.pop().unwrap_or(sums.len() as u32);
                    sums.resize_with(sums.len().max(*place as usize + 1), Sum::default);
                }
                sums[*place as usize].add(&here);
                *awaited -= 1;
                ready.extend((*awaited == 0).then_some(from));
            }
            here.limbs.clear();
            sums[own_place as usize].limbs = here.limbs;
            unused.push(own_place);
            left -= 1;
        }
        total.carry();
        Self((left == 0).then_some(total.limbs))
    }

    /// Whether a loop that costs nothing makes endlessly many.
    pub fn is_endless(&self) -> bool {
        self.0.is_none()
    }

    /// The count, if it fits.
    pub fn as_u64(&self) -> Option<u64> {
        self.0.as_ref()?.iter().rev().try_fold(0u64, |number, &limb| number.checked_mul(BASE)?.checked_add(limb))
    }
}

impl fmt::Display for RouteCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(limbs) = &self.0 else { return f.write_str("endless") };
        let mut limbs = limbs.iter().rev();
        write!(f, "{}", limbs.next().unwrap_or(&0))?;
        limbs.try_for_each(|limb| write!(f, "{limb:015}"))
    }
}
