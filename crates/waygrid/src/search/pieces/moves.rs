//! The successors of a batch of keys.

use super::as_one::AsOne;
use super::packing::{DEAD, Packing, keep};
use super::pursuit::Chasers;
use super::walkers::{Walker, Walkers, rest};
use crate::model::{Feature, Model};

/// A lane along which a walker can make at least one advance.
#[derive(Clone, Copy, Default)]
struct Opening {
    key: u64,
    rank: u32,
    /// The farthest rank that is free.
    end: u32,
}

pub(super) struct Moves<'a> {
    model: &'a Model,
    pub walkers: Walkers,
    as_one: Option<AsOne>,
    chasers: Option<Chasers<'a>>,
    /// The walkers whose moves leave the heuristic as it is, and those whose moves may change it.
    movers: [Vec<usize>; 2],
    /// By mover.
    openings: Vec<Vec<Opening>>,
}

impl<'a> Moves<'a> {
    pub fn new(model: &'a Model, walkers: Walkers, as_one: Option<AsOne>, chasers: Option<Chasers<'a>>) -> Self {
        let all = &walkers.all;
        let is_guide = |walker: usize| all[walker].is_guide || as_one.is_some() && all.iter().any(|it| it.is_guide);
        let movers = [false, true].map(|guides| (0..all.len()).filter(|&it| is_guide(it) == guides).collect());
        Self { model, openings: vec![Vec::new(); all.len()], walkers, as_one, chasers, movers }
    }

    pub fn bytes(&self) -> usize {
        self.chasers.as_ref().map_or(0, |chasers| chasers.bytes)
    }

    /// Whether there are moves that may change the heuristic, or else moves that do not.
    pub fn has(&self, guides: bool) -> bool {
        !self.movers[usize::from(guides)].is_empty() || !guides && self.can_wait()
    }

    /// Without chasers, a wait leads nowhere.
    fn can_wait(&self) -> bool {
        self.chasers.is_some() && self.model.level.moves().wait.is_some()
    }

    /// False only if no action leads from one key to the other.
    pub fn may_lead(&self, keys: [u64; 2], packing: &Packing) -> bool {
        let has_moved = |group: &&Vec<usize>| group[0] < self.walkers.all.len() && packing.differ(group, keys);
        self.as_one.is_some() || packing.groups.iter().filter(has_moved).nth(1).is_none()
    }

    /// The successors by one of the two sorts of move, in place of what `found` holds.
    #[inline(always)]
    pub fn successors(&mut self, keys: &[u64], guides: bool, packing: &Packing, found: &mut Vec<u64>) {
        let is_chased = self.chasers.is_some();
        match &mut self.as_one {
            _ if self.movers[usize::from(guides)].is_empty() => found.clear(),
            // A key that has not changed is known already, unless chasers would then move as they do in a wait.
            Some(as_one) => as_one.add(keys, (&self.model.topology, packing), &mut self.walkers, is_chased, found),
            None => self.in_turn(keys, guides, packing, found),
        }
        if is_chased || self.model.has(Feature::Pits) {
            keep(found, |_, key| key & DEAD == 0);
        }
        if !guides && self.can_wait() {
            found.extend_from_slice(keys);
        }
        if is_chased || self.walkers.all.iter().any(|walker| !walker.leaves.is_empty()) {
            self.conclude(found);
        }
        packing.sort(found);
    }

    /// First lists the open lanes, and then takes one more advance along all that still are, so no branch is a guess.
    #[inline(always)]
    fn in_turn(&mut self, keys: &[u64], guides: bool, packing: &Packing, found: &mut Vec<u64>) {
        let (Walkers { all, tracks, lanes, traffic }, reach) = (&mut self.walkers, self.model.topology.reach);
        let movers = self.movers[usize::from(guides)].iter().map(|&walker| &all[walker]).zip(&mut self.openings);
        let mut movers = Vec::from_iter(movers.map(|(walker, openings)| {
            openings.resize(openings.len().max(keys.len() * tracks[walker.track].steps.len()), Opening::default());
            (walker.field, &lanes[walker.track], &tracks[walker.track].stations[..], &mut openings[..], 0)
        }));
        for &key in keys {
            traffic.show(key, packing, |walker| &lanes[all[walker].track]);
            for (field, lanes, _, openings, count) in &mut movers {
                let mut open = *count;
                for lane in lanes.from(field.get(key)) {
                    let free = lanes.free(lane, traffic);
                    openings[open] = Opening { key, rank: lane.rank, end: lane.rank + free };
                    open += usize::from(free > 0);
                }
                *count = open;
            }
        }
        found.clear();
        for (field, _, stations, openings, mut count) in movers {
            for length in 1..=reach {
                let (first, open) = (found.len(), std::mem::take(&mut count));
                found.resize(first + open, 0);
                for (nth, moved) in found[first..].iter_mut().enumerate() {
                    let opening @ Opening { key, rank, end } = openings[nth];
                    *moved = field.with(key, rest(stations, rank + length, end));
                    openings[count] = opening;
                    count += usize::from(rank + length < end);
                }
                if count == 0 {
                    break;
                }
            }
        }
    }

    /// Those who have run into a chaser are caught, those who have arrived leave, and the chasers move.
    fn conclude(&mut self, keys: &mut Vec<u64>) {
        let (grid, mut prey) = (self.model.grid(), Vec::new());
        for key in &mut *keys {
            prey.clear();
            for (walker, Walker { field, leaves, .. }) in self.walkers.all.iter().enumerate() {
                let Some(cell) = self.walkers.cell(walker, *key).map(|cell| grid.index(cell) as u32) else { continue };
                if self.chasers.as_ref().is_some_and(|chasers| chasers.hold(*key, cell)) {
                    *key |= DEAD;
                }
                match leaves.get(field.get(*key)) {
                    Some(true) => *key = field.with(*key, field.places as u32 - 1),
                    _ => prey.push(cell),
                }
            }
            if let Some(chasers) = self.chasers.as_mut().filter(|_| *key & DEAD == 0) {
                *key = chasers.after(*key, &prey);
            }
        }
        keep(keys, |_, key| key & DEAD == 0);
    }
}
