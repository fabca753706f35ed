//! How far other walkers let one go.
//!
//! The covered cells are a set of [ranks](Lines), so the cells ahead of a walker are a run of bits, and the first that is
//! set is the nearest walker.

use super::packing::Packing;
use super::track::{Lines, Track};
use crate::model::Model;

/// Some cells in a row ahead of a walker, within one word.
#[derive(Clone, Copy, Default)]
struct Ray {
    mask: u64,
    word: u32,
    /// A bit's number less this is the advances that can be made before reaching it.
    offset: u32,
}

/// The moves from one place in one direction.
#[derive(Clone, Copy, Default)]
pub(super) struct Lane {
    first_ray: Ray,
    /// The rest of the rays, for a broad body or a long way.
    other_rays: [u32; 2],
    pub rank: u32,
    /// The advances that the longest makes if nothing is in the way.
    pub length: u32,
}

/// A track's lanes and marks. The place after its last is that of a walker that has left, and has neither.
pub(super) struct Lanes {
    /// By place, and by the track's step.
    lanes: Vec<Lane>,
    per_place: usize,
    rays: Vec<Ray>,
    /// By place, the words and bits of the cells that the walker covers.
    marks: Vec<(u32, u64)>,
    marks_per_place: usize,
}

impl Lanes {
    /// With no rays or marks unless walkers `bar` each other.
    pub fn of(model: &Model, lines: &Lines, track: &Track, bar: bool) -> Self {
        let (grid, topology) = (model.grid(), &model.topology);
        let marks_per_place = usize::from(bar) * topology.steps.len() * (1 + topology.limbs(track.walker).len());
        let (mut lanes, mut rays, mut marks, mut body) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        lanes.reserve_exact((track.cells.len() + 1) * track.steps.len());
        marks.reserve_exact((track.cells.len() + 1) * marks_per_place);
        for &at in &track.cells {
            body.clear();
            body.extend(topology.body_of(track.walker, at).map(|cell| grid.index(cell)).filter(|_| bar));
            let ranks = |step| body.iter().map(move |&cell| lines.rank(step, cell));
            marks.extend((0..topology.steps.len()).flat_map(ranks).map(|rank| (rank / 64, 1 << (rank % 64))));
            for &step in &track.steps {
                let (rank, first) = (lines.rank(step, grid.index(at)), rays.len());
                let length = track.stations[rank as usize].end - rank;
                for own in ranks(step) {
                    // What lies beyond another cell of the body is nearer to that one.
                    let end = ranks(step).filter(|&other| other > own).fold(own + 1 + length, u32::min);
                    for word in ((own + 1) / 64..end.div_ceil(64)).filter(|_| own + 1 < end) {
                        let (low, high) = ((own + 1).saturating_sub(64 * word), (end - 64 * word).min(64));
                        let mask = u64::MAX >> (64 - high) & u64::MAX << low;
                        rays.push(Ray { mask, word, offset: (own + 1).wrapping_sub(64 * word) });
                    }
                }
                let first_ray = if rays.len() > first { rays.pop() } else { None }.unwrap_or_default();
                lanes.push(Lane { first_ray, other_rays: [first as u32, rays.len() as u32], rank, length });
            }
        }
        lanes.resize(lanes.len() + track.steps.len(), Lane::default());
        marks.resize(marks.len() + marks_per_place, (0, 0));
        Self { lanes, per_place: track.steps.len(), rays, marks, marks_per_place }
    }

    #[inline(always)]
    pub fn from(&self, place: usize) -> &[Lane] {
        &self.lanes[place * self.per_place..][..self.per_place]
    }

    /// The advances along a lane that no walker is in the way of.
    #[inline(always)]
    pub fn free(&self, lane: &Lane, traffic: &Traffic) -> u32 {
        let clip = |free: u32, ray: &Ray| {
            let hits = traffic.words[ray.word as usize] & ray.mask;
            std::hint::select_unpredictable(hits == 0, free, free.min(hits.trailing_zeros().wrapping_sub(ray.offset)))
        };
        match (clip(lane.length, &lane.first_ray), lane.other_rays) {
            (free, [first, end]) if first == end => free,
            (free, [first, end]) => self.rays[first as usize..end as usize].iter().fold(free, clip),
        }
    }

    #[inline(always)]
    fn toggle(&self, place: usize, words: &mut [u64]) {
        for &(word, bit) in &self.marks[place * self.marks_per_place..][..self.marks_per_place] {
            words[word as usize] ^= bit;
        }
    }
}

/// The cells that the walkers of one state cover.
pub(super) struct Traffic {
    words: Vec<u64>,
    shown: u64,
    /// The bits of a key that say where the walkers that bar are.
    bits: u64,
}

impl Traffic {
    /// It shows the key 0. `lanes` gives those of a walker.
    pub fn new<'a>(lines: &Lines, packing: &Packing, walkers: usize, lanes: impl Fn(usize) -> &'a Lanes) -> Self {
        let (mut words, mut bits) = (vec![0; lines.len() / 64], 0);
        for walker in (0..walkers).filter(|&walker| lanes(walker).marks_per_place > 0) {
            lanes(walker).toggle(0, &mut words);
            bits |= packing.fields[walker].bits();
        }
        Self { words, shown: 0, bits }
    }

    /// Changes only the walkers that have moved, which are few, as states come with their siblings.
    #[inline(always)]
    pub fn show<'a>(&mut self, key: u64, packing: &Packing, lanes: impl Fn(usize) -> &'a Lanes) {
        let mut changed = (key ^ self.shown) & self.bits;
        while changed != 0 {
            let walker = packing.figure_at(changed.trailing_zeros());
            let (field, lanes) = (packing.fields[walker], lanes(walker));
            lanes.toggle(field.get(self.shown), &mut self.words);
            lanes.toggle(field.get(key), &mut self.words);
            changed &= !field.bits();
        }
        self.shown = key;
    }
}
