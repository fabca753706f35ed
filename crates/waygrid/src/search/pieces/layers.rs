//! A* with partial expansion, over *layers* of keys that have one depth and one heuristic.
//!
//! A key is admitted only once the search has come to its depth plus its heuristic. The heuristic is consistent, so that
//! is its least depth, and the set of seen keys needs no costs. A move that leaves the heuristic as it is raises that sum
//! by 1, so it is not even made until then. No key has a parent: a route is traced by expanding one batch again.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::packing::keep;
use super::puzzle::Puzzle;
use super::seen::Seen;
use super::track::NOWHERE;
use crate::error::Result;
use crate::model::Stepper;
use crate::search::job::broken_route;
use crate::search::meter::Meter;
use crate::tuning::{FAIR_BATCH, KEYS_AT_ONCE};
use crate::vector::widest;

/// The batch of parents that some keys came from.
#[derive(Clone, Copy)]
struct Origin {
    /// Where those keys begin in their list.
    first: usize,
    layer: usize,
    batch: [usize; 2],
}

#[derive(Default)]
struct Keys {
    keys: Vec<u64>,
    origins: Vec<Origin>,
}

impl Keys {
    /// Gives the bytes that it adds.
    fn add(&mut self, keys: &[u64], origin: Origin) -> usize {
        self.origins.push(Origin { first: self.keys.len(), ..origin });
        self.keys.extend_from_slice(keys);
        size_of_val(keys) + size_of::<Origin>()
    }
}

#[derive(Default)]
struct Layer {
    depth: u32,
    estimate: u32,
    admitted: Keys,
    /// Found before their time, and perhaps seen already.
    waiting: Keys,
    /// By [`Sort`], how many of those admitted have made such moves.
    expanded: [usize; 3],
}

/// Of move. The *guides* are the walkers whose places the heuristic reads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sort {
    /// A guide's move that lowers the heuristic.
    Approach,
    /// Any other move of a guide. Most keys never make one, so these are worked out again rather than stored. Where all
    /// moves are guides', few keys would be spared, and they are set aside along with the approaches.
    Detour,
    /// A move of another walker, or a wait.
    Aside,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Work {
    Expand(Sort),
    Admit,
}

struct Search<'s, 'a> {
    puzzle: &'s mut Puzzle<'a>,
    layers: Vec<Layer>,
    numbers: FxHashMap<(u32, u32), usize>,
    /// By the least sum of depth and heuristic that the work can admit, with asides last, and then by that depth. Asides
    /// are the most moves, and a route can usually make them early, so it is found before the last of them are tried.
    agenda: BTreeSet<(u64, u32, Work, usize)>,
    /// The keys expanded beyond those that batches of a fair size would have had.
    surplus: i64,
    seen: Seen,
    bytes: usize,
    /// Room for the heuristics of a batch, and for its keys that have one of them.
    estimates: Vec<u32>,
    alike: Vec<u64>,
}

/// The keys of a route with the fewest actions, if there is one. `fits` is asked about the states and bytes in use.
pub(super) fn search(
    puzzle: &mut Puzzle,
    stepper: &mut Stepper,
    first: u64,
    fits: impl Fn(&Stepper, usize, usize) -> Result<()>,
    meter: &mut Meter,
) -> Result<Option<Vec<u64>>> {
    let seen = Seen::new(stepper.model.level.limits().memory / 2);
    let (layers, numbers, agenda, estimates, alike) = Default::default();
    let surplus = 4 * FAIR_BATCH.size().pow(2) as i64;
    let (mut search, mut found) =
        (Search { puzzle, layers, numbers, agenda, surplus, seen, bytes: 0, estimates, alike }, Vec::new());
    search.set_aside(&[first], 0, 0, Origin { first: 0, layer: 0, batch: [0; 2] });
    while let Some((work, number)) = search.next_work() {
        let goal = widest(
            #[inline(always)]
            || {
                let (layer, origin) = match work {
                    Work::Admit => (number, search.take_waiting(number, &mut found)),
                    Work::Expand(sort) => search.expand(number, sort, &mut found, meter)?,
                };
                search.admit(layer, &mut found, origin);
                let may_end = search.layers[layer].estimate == 0;
                let goal = may_end.then(|| search.puzzle.goal.find(&found, stepper)).flatten();
                Result::Ok(goal.map(|key| (layer, key)))
            },
        )?;
        if let Some((layer, key)) = goal {
            return search.trace(layer, key).map(Some).ok_or_else(broken_route);
        }
        fits(stepper, search.seen.len, search.bytes + search.seen.bytes() + search.puzzle.moves.bytes())?;
    }
    Ok(None)
}

impl Search<'_, '_> {
    fn layer(&mut self, depth: u32, estimate: u32) -> usize {
        *self.numbers.entry((depth, estimate)).or_insert_with(|| {
            self.bytes += 2 * size_of::<Layer>();
            self.layers.push(Layer { depth, estimate, ..Layer::default() });
            self.layers.len() - 1
        })
    }

    /// Among equal sums the deepest work is the nearest to a goal, but the shallowest lets batches fill up.
    fn next_work(&mut self) -> Option<(Work, usize)> {
        let first @ (rank, ..) = *self.agenda.first()?;
        let deepest = || self.agenda.range(..(rank + 1, 0, Work::Expand(Sort::Approach), 0)).next_back().copied();
        let next @ (.., work, number) = if self.surplus > 0 { deepest()? } else { first };
        self.agenda.remove(&next);
        Some((work, number))
    }

    /// A layer is on the agenda once for each sort of work that it has.
    fn plan(&mut self, number: usize, work: Work) {
        let Layer { depth, estimate, .. } = self.layers[number];
        let sum = u64::from(depth)
            + u64::from(estimate)
            + u64::from(matches!(work, Work::Expand(Sort::Detour | Sort::Aside)));
        let rank = 2 * sum + u64::from(work == Work::Expand(Sort::Aside));
        self.agenda.insert((rank, depth + u32::from(work != Work::Admit), work, number));
    }

    /// Expands a layer's next batch. Gives the successors whose time has come, and the layer that they are for.
    #[inline(always)]
    fn expand(
        &mut self,
        number: usize,
        sort: Sort,
        found: &mut Vec<u64>,
        meter: &mut Meter,
    ) -> Result<(usize, Origin)> {
        let Layer { depth, estimate, admitted: Keys { ref keys, .. }, ref mut expanded, .. } = self.layers[number];
        let done = &mut expanded[sort as usize];
        let batch = [*done, keys.len().min(*done + KEYS_AT_ONCE.size() as usize)];
        *done = batch[1];
        if batch[1] < keys.len() {
            self.plan(number, Work::Expand(sort));
        }
        meter.expand((batch[1] - batch[0]) as u64)?;
        self.surplus += (batch[1] - batch[0]) as i64 - FAIR_BATCH.get() as i64;
        let origin = Origin { first: 0, layer: number, batch };
        let Puzzle { moves, packing, goal } = &mut *self.puzzle;
        moves.successors(&self.layers[number].admitted.keys[batch[0]..batch[1]], sort != Sort::Aside, packing, found);
        // Of a guide's moves, those with this heuristic are admitted now.
        let due = if sort == Sort::Approach { estimate.wrapping_sub(1) } else { estimate };
        match sort {
            Sort::Aside => return Ok((self.layer(depth + 1, estimate), origin)),
            Sort::Approach if moves.has(false) => goal.estimate(found, &mut self.estimates),
            _ => self.set_aside(found, depth + 1, due.wrapping_add(1), origin),
        }
        let estimates = &self.estimates[..];
        keep(found, |nth, _| estimates[nth] == due && due != NOWHERE);
        Ok((self.layer(depth + 1, due.min(estimate)), origin))
    }

    /// Puts those keys of one depth whose heuristic is at least `least` with the keys that wait, each in its layer. It
    /// leaves the heuristics of all in `estimates`.
    #[inline(always)]
    fn set_aside(&mut self, keys: &[u64], depth: u32, mut least: u32, origin: Origin) {
        self.puzzle.goal.estimate(keys, &mut self.estimates);
        let next = |estimates: &[u32], least| estimates.iter().map(|&it| if it >= least { it } else { NOWHERE }).min();
        while let Some(estimate) = next(&self.estimates, least).filter(|&estimate| estimate != NOWHERE) {
            let estimates = &self.estimates[..];
            keys.clone_into(&mut self.alike);
            keep(&mut self.alike, |nth, _| estimates[nth] == estimate);
            let number = self.layer(depth, estimate);
            if self.layers[number].waiting.origins.is_empty() {
                self.plan(number, Work::Admit);
            }
            self.bytes += self.layers[number].waiting.add(&self.alike, origin);
            least = estimate + 1;
        }
    }

    /// The last batch that was set aside in a layer.
    fn take_waiting(&mut self, number: usize, found: &mut Vec<u64>) -> Origin {
        let waiting = &mut self.layers[number].waiting;
        let origin = waiting.origins.pop().expect("the layer is on the agenda because keys wait in it");
        found.clear();
        found.extend(waiting.keys.drain(origin.first..));
        self.bytes -= size_of_val(&found[..]) + size_of::<Origin>();
        if waiting.origins.is_empty() {
            *waiting = Keys::default()
        } else {
            self.plan(number, Work::Admit)
        }
        origin
    }

    /// Leaves only the keys that are new.
    #[inline(always)]
    fn admit(&mut self, number: usize, keys: &mut Vec<u64>, origin: Origin) {
        self.seen.admit(keys, &self.puzzle.packing);
        if keys.is_empty() {
            return;
        }
        let [asides, guides] = [false, true].map(|guides| self.puzzle.moves.has(guides));
        for (sort, is_made) in [(Sort::Approach, guides), (Sort::Detour, guides && asides), (Sort::Aside, asides)] {
            let Layer { admitted, expanded, .. } = &self.layers[number];
            if is_made && expanded[sort as usize] == admitted.keys.len() {
                self.plan(number, Work::Expand(sort));
            }
        }
        self.bytes += self.layers[number].admitted.add(keys, origin);
    }

    /// The keys from the start to one that has just been admitted.
    fn trace(&mut self, mut number: usize, last: u64) -> Option<Vec<u64>> {
        let (mut keys, mut found) = (vec![last], Vec::new());
        let mut place = self.layers[number].admitted.keys.iter().rposition(|&key| key == last)?;
        while self.layers[number].depth > 0 {
            let (origins, child) = (&self.layers[number].admitted.origins, *keys.last()?);
            let Origin { layer, batch: [first, end], .. } =
                origins[origins.partition_point(|it| it.first <= place) - 1];
            let (all, Puzzle { moves, packing, .. }) = (&self.layers[layer].admitted.keys, &mut *self.puzzle);
            let candidates =
                Vec::from_iter(all[first..end].iter().copied().filter(|&it| moves.may_lead([it, child], packing)));
            let mut parents = &candidates[..];
            while parents.len() > 1 {
                let (early, late) = parents.split_at(parents.len() / 2);
                let is_early = [true, false].into_iter().any(|guides| {
                    moves.successors(early, guides, packing, &mut found);
                    found.contains(&child)
                });
                parents = if is_early { early } else { late };
            }
            keys.push(*parents.first()?);
            (number, place) = (layer, first + all[first..end].iter().position(|&key| key == parents[0])?);
        }
        keys.reverse();
        Some(keys)
    }
}
