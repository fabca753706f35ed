//! The moves of walkers that step as one.

use std::cmp::Reverse;

use super::packing::{DEAD, Packing};
use super::walkers::{Walker, Walkers, rest};
use crate::level::{Cell, Step};
use crate::model::{Heading, Topology};

pub(super) struct AsOne {
    /// By four directions, by walker and by place: its field after the move if it were alone.
    alone: Vec<Vec<Vec<[u64; 4]>>>,
    /// By direction and by walker: the heading that it takes, and that heading's number among its lanes.
    lanes: Vec<Vec<Option<(Heading, usize)>>>,
    /// Walkers that are farther apart than this, along some axis, cannot meet in one action. `None` if they overlap.
    range: Option<u32>,
    order: Vec<(Reverse<i64>, usize, usize)>,
}

impl AsOne {
    /// `bar` says whether walkers bar each other.
    pub fn new(topology: &Topology, walkers: &Walkers, bar: bool) -> Self {
        let own_lane = |step: usize, walker: usize| {
            let (heading, steps) = (topology.manners[walker].headings[step]?, &walkers.track(walker).steps);
            Some((heading, steps.iter().position(|&own| topology.steps[own] == heading)?))
        };
        let numbers = || 0..walkers.all.len();
        let lanes = Vec::from_iter(
            (0..topology.steps.len()).map(|step| Vec::from_iter(numbers().map(|it| own_lane(step, it)))),
        );
        let moves_alone = |four: &[Vec<Option<(Heading, usize)>>], walker: usize| {
            let (field, stations) = (walkers.all[walker].field, &walkers.track(walker).stations);
            let moved = |place: usize, nth: usize| {
                let lane = &walkers.lanes(walker).from(place)[four.get(nth)?[walker]?.1];
                (lane.length > 0).then(|| rest(stations, lane.rank + 1, lane.rank + lane.length))
            };
            let row = |place| std::array::from_fn(|nth| field.put(moved(place, nth).unwrap_or(place as u32)));
            (0..field.places).map(row).collect()
        };
        let alone = lanes.chunks(4).map(|four| numbers().map(|walker| moves_alone(four, walker)).collect()).collect();
        let range = numbers().filter(|_| bar).map(|walker| 2 * span(topology, walkers, walker)).max();
        Self { alone, lanes, range, order: Vec::new() }
    }

    /// Moves each walker as if it were alone, and then works out again the states in which two may meet. With
    /// `must_move`, an action in which none does is [`DEAD`].
    #[inline(always)]
    pub fn add(
        &mut self,
        keys: &[u64],
        (topology, packing): (&Topology, &Packing),
        walkers: &mut Walkers,
        must_move: bool,
        found: &mut Vec<u64>,
    ) {
        let others = walkers.all.iter().fold(u64::MAX, |bits, walker| bits & !walker.field.bits());
        found.resize(4 * keys.len() * self.alone.len(), 0);
        for (four, rows) in found.as_chunks_mut::<4>().0.chunks_mut(keys.len()).enumerate() {
            for (nth, (&Walker { field, .. }, alone)) in walkers.all.iter().zip(&self.alone[four]).enumerate() {
                let alone = &alone[..];
                for (row, &key) in rows.iter_mut().zip(keys) {
                    let (so_far, own) = (if nth == 0 { [key & others; 4] } else { *row }, alone[field.get(key)]);
                    *row = [so_far[0] | own[0], so_far[1] | own[1], so_far[2] | own[2], so_far[3] | own[3]];
                }
            }
            if let Some(range) = self.range {
                for (row, &key) in rows.iter_mut().zip(keys) {
                    if may_meet(walkers, key, range) {
                        for step in 4 * four..self.lanes.len().min(4 * four + 4) {
                            row[step % 4] = self.in_order(key, step, (topology, packing), walkers);
                        }
                    }
                }
            }
            if must_move {
                for (row, &key) in rows.iter_mut().zip(keys) {
                    *row = row.map(|moved| if moved == key { DEAD } else { moved });
                }
            }
        }
    }

    /// The key after all have taken one of the level's steps, the foremost first.
    fn in_order(
        &mut self,
        mut key: u64,
        step: usize,
        (topology, packing): (&Topology, &Packing),
        walkers: &mut Walkers,
    ) -> u64 {
        self.order.clear();
        for (walker, &own) in self.lanes[step].iter().enumerate() {
            if let Some((at, (heading, lane))) = walkers.cell(walker, key).zip(own) {
                self.order.push((Reverse(topology.lead(at, heading)), walker, lane));
            }
        }
        self.order.sort_unstable();
        for &(_, walker, lane) in &self.order {
            walkers.show(key, packing);
            let (field, lanes) = (walkers.all[walker].field, walkers.lanes(walker));
            let lane = &lanes.from(field.get(key))[lane];
            let free = lanes.free(lane, &walkers.traffic);
            if free > 0 {
                key = field.with(key, rest(&walkers.track(walker).stations, lane.rank + 1, lane.rank + free));
            }
            if key & DEAD != 0 {
                break;
            }
        }
        key
    }
}

#[inline(always)]
fn may_meet(walkers: &Walkers, key: u64, range: u32) -> bool {
    let are_near = |one: Cell, other: Cell| one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) <= range;
    for one in 1..walkers.all.len() {
        for other in 0..one {
            if matches!([walkers.cell(one, key), walkers.cell(other, key)], [Some(one), Some(other)] if are_near(one, other))
            {
                return true;
            }
        }
    }
    false
}

/// How far from its own cell, along an axis, a walker may cover a cell during one action.
fn span(topology: &Topology, walkers: &Walkers, walker: usize) -> u32 {
    let extent = |step: Step| step.dx.unsigned_abs().max(step.dy.unsigned_abs());
    let lanes = (0..walkers.track(walker).cells.len()).flat_map(|place| walkers.lanes(walker).from(place));
    let advances = lanes.map(|lane| lane.length).max().unwrap_or(0);
    let stride = topology.steps.iter().map(|&heading| extent(topology.vector(heading))).max().unwrap_or(0);
    let limb = topology.limbs(walker).iter().map(|&limb| extent(limb)).max().unwrap_or(0);
    advances.saturating_mul(stride).min(topology.shape.width.max(topology.shape.height)) + limb
}
