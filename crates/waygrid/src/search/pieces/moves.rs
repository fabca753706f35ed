//! The successors of a batch of keys.

use std::cmp::Reverse;

use super::packing::{DEAD, Field, Packing, keep};
use super::pursuit::Chasers;
use super::puzzle::Walker;
use super::track::{Lines, Station, Track};
use super::traffic::{Lanes, Traffic};
use crate::level::{Cell, TeamMoves};
use crate::model::Model;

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
    pub walkers: Vec<Walker>,
    pub tracks: Vec<Track>,
    /// By track.
    lanes: Vec<Lanes>,
    traffic: Traffic,
    chasers: Option<Chasers<'a>>,
    /// The walkers whose moves leave the heuristic as it is, and those whose moves may change it.
    movers: [Vec<usize>; 2],
    /// By mover.
    openings: Vec<Vec<Opening>>,
    /// As one: by walker, by four directions and by place, its field after the move if it were alone.
    alone: Vec<Vec<Vec<[u64; 4]>>>,
    /// As one: walkers that are farther apart than this, along some axis, cannot meet in one action.
    range: Option<u32>,
    rows: Vec<[u64; 4]>,
    order: Vec<(Reverse<i64>, usize, usize)>,
}

/// Where a step onto a rank ends, given the farthest rank that is free.
#[inline(always)]
fn rest(stations: &[Station], entered: u32, end: u32) -> u32 {
    stations[stations[entered as usize].rest.min(end) as usize].place
}

impl<'a> Moves<'a> {
    /// `bar` says whether walkers bar each other.
    pub fn new(
        model: &'a Model,
        lines: &Lines,
        packing: &Packing,
        walkers: Vec<Walker>,
        tracks: Vec<Track>,
        chasers: Option<Chasers<'a>>,
        bar: bool,
    ) -> Self {
        let lanes = Vec::from_iter(tracks.iter().map(|track| Lanes::of(model, lines, track, bar)));
        let traffic = Traffic::new(lines, packing, walkers.len(), |walker| &lanes[walkers[walker].track]);
        let is_as_one = model.topology.team == Some(TeamMoves::AsOne);
        let is_guide =
            |walker: usize| if is_as_one { walkers.iter().any(|it| it.is_guide) } else { walkers[walker].is_guide };
        let movers = [false, true].map(|guides| (0..walkers.len()).filter(|&it| is_guide(it) == guides).collect());
        let (openings, alone, rows, order) =
            (vec![Default::default(); walkers.len()], Vec::new(), Vec::new(), Vec::new());
        let mut moves =
            Self { model, walkers, tracks, lanes, traffic, chasers, movers, openings, alone, range: None, rows, order };
        if is_as_one {
            moves.alone = (0..moves.walkers.len()).map(|walker| moves.moves_alone(walker)).collect();
            moves.range = bar.then(|| 2 * (0..moves.walkers.len()).map(|it| moves.span(it)).max().unwrap_or(0));
        }
        moves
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

    /// The successors by one of those two sorts of move, in place of what `found` holds.
    #[inline(always)]
    pub fn successors(&mut self, keys: &[u64], guides: bool, packing: &Packing, found: &mut Vec<u64>) {
        found.clear();
        if self.alone.is_empty() {
            self.in_turn(keys, guides, packing, found);
        } else if !self.movers[usize::from(guides)].is_empty() {
            self.as_one(keys, packing, found);
        }
        if !guides && self.can_wait() {
            found.extend_from_slice(keys);
        }
        if self.chasers.is_some() || self.walkers.iter().any(|walker| !walker.leaves.is_empty()) {
            self.conclude(found);
        }
        packing.sort(found);
    }

    /// First lists the open lanes, and then takes one more advance along all that still are, so no branch is a guess.
    #[inline(always)]
    fn in_turn(&mut self, keys: &[u64], guides: bool, packing: &Packing, found: &mut Vec<u64>) {
        let Self { walkers, lanes, traffic, openings, tracks, .. } = self;
        let movers = self.movers[usize::from(guides)].iter().map(|&walker| &walkers[walker]);
        let mut movers = Vec::from_iter(movers.zip(openings).map(|(walker, openings)| {
            openings.resize(openings.len().max(keys.len() * tracks[walker.track].steps.len() + 1), Opening::default());
            (walker.field, &lanes[walker.track], &tracks[walker.track].stations[..], &mut openings[..], 0)
        }));
        for &key in keys {
            traffic.show(key, packing, |walker| &lanes[walkers[walker].track]);
            for (field, lanes, _, openings, count) in &mut movers {
                for lane in lanes.from(field.get(key)) {
                    let free = lanes.free(lane, traffic);
                    openings[*count] = Opening { key, rank: lane.rank, end: lane.rank + free };
                    *count += usize::from(free > 0);
                }
            }
        }
        for (field, _, stations, openings, mut count) in movers {
            for length in 1..=self.model.topology.reach {
                let moved = |it: &Opening| field.with(it.key, rest(stations, it.rank + length, it.end));
                found.extend(openings[..count].iter().map(moved));
                for nth in (0..std::mem::take(&mut count)).filter(|_| length < self.model.topology.reach) {
                    openings[count] = openings[nth];
                    count += usize::from(openings[nth].rank + length < openings[nth].end);
                }
                if count == 0 {
                    break;
                }
            }
        }
        if self.model.has(crate::model::Feature::Pits) {
            keep(found, |_, key| key & DEAD == 0);
        }
    }

    /// Moves each walker as if it were alone, and then works out again the states in which two may meet.
    #[inline(always)]
    fn as_one(&mut self, keys: &[u64], packing: &Packing, found: &mut Vec<u64>) {
        let walkers = self.walkers.iter().fold(0, |bits, walker| bits | walker.field.bits());
        let (mut rows, directions) = (std::mem::take(&mut self.rows), self.model.topology.steps.len());
        for four in 0..directions.div_ceil(4) {
            rows.clear();
            rows.extend(keys.iter().map(|&key| [key & !walkers; 4]));
            for (&Walker { field, .. }, alone) in self.walkers.iter().zip(&self.alone) {
                let alone = &alone[four][..];
                for (row, &key) in rows.iter_mut().zip(keys) {
                    let own = alone[field.get(key)];
                    *row = std::array::from_fn(|nth| row[nth] | own[nth]);
                }
            }
            for (row, &key) in rows.iter_mut().zip(keys).take(self.range.map_or(0, |_| keys.len())) {
                if self.may_meet(key) {
                    for step in 4 * four..directions.min(4 * four + 4) {
                        row[step % 4] = self.in_order(key, step, packing);
                    }
                }
            }
            // A key that has not changed is known already, unless chasers would then move as they do in a wait.
            let first = found.len();
            found.extend_from_slice(rows.as_flattened());
            for (row, &key) in found[first..].chunks_exact_mut(4).zip(keys).filter(|_| self.chasers.is_some()) {
                row.iter_mut().for_each(|moved| *moved = if *moved == key { DEAD } else { *moved });
            }
        }
        if self.chasers.is_some() || self.model.has(crate::model::Feature::Pits) {
            keep(found, |_, key| key & DEAD == 0);
        }
        self.rows = rows;
    }

    /// A walker's own cell in a key, unless it has left.
    #[inline(always)]
    fn cell(&self, walker: usize, key: u64) -> Option<Cell> {
        let Walker { field, track, .. } = self.walkers[walker];
        self.tracks[track].cells.get(field.get(key)).copied()
    }

    #[inline(always)]
    fn may_meet(&self, key: u64) -> bool {
        let range = self.range.unwrap_or(0);
        let are_near = |(one, other): (Cell, Cell)| one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) <= range;
        (1..self.walkers.len())
            .any(|one| (0..one).any(|other| self.cell(one, key).zip(self.cell(other, key)).is_some_and(are_near)))
    }

    /// The key after all have taken one of the level's steps, the foremost first.
    fn in_order(&mut self, mut key: u64, step: usize, packing: &Packing) -> u64 {
        self.order.clear();
        for walker in 0..self.walkers.len() {
            if let Some((at, (heading, lane))) = self.cell(walker, key).zip(self.own_lane(walker, step)) {
                self.order.push((Reverse(self.model.topology.lead(at, heading)), walker, lane));
            }
        }
        self.order.sort_unstable();
        for &(_, walker, lane) in &self.order {
            self.traffic.show(key, packing, |walker| &self.lanes[self.walkers[walker].track]);
            let Walker { field, track, .. } = self.walkers[walker];
            let lane = &self.lanes[track].from(field.get(key))[lane];
            let free = self.lanes[track].free(lane, &self.traffic);
            if free > 0 {
                key = field.with(key, rest(&self.tracks[track].stations, lane.rank + 1, lane.rank + free));
            }
            if key & DEAD != 0 {
                break;
            }
        }
        key
    }

    /// The heading that a walker takes for one of the level's steps, and its number among the walker's lanes.
    fn own_lane(&self, walker: usize, step: usize) -> Option<(u8, usize)> {
        let (topology, track) = (&self.model.topology, &self.tracks[self.walkers[walker].track]);
        let heading = (*topology.manners[walker].headings.get(step)?)?;
        Some((heading, track.steps.iter().position(|&own| topology.steps[own] == heading)?))
    }

    fn moves_alone(&self, walker: usize) -> Vec<Vec<[u64; 4]>> {
        let Walker { field, track, .. } = self.walkers[walker];
        let of_four = |four: usize| {
            let lanes: [_; 4] = std::array::from_fn(|nth| self.own_lane(walker, 4 * four + nth));
            let row = |place: usize| {
                lanes.map(|own| {
                    match own.map(|(_, nth)| &self.lanes[track].from(place)[nth]).filter(|lane| lane.length > 0) {
                        Some(lane) => {
                            field.put(rest(&self.tracks[track].stations, lane.rank + 1, lane.rank + lane.length))
                        }
                        None => field.put(place as u32),
                    }
                })
            };
            (0..field.places).map(row).collect()
        };
        (0..self.model.topology.steps.len().div_ceil(4)).map(of_four).collect()
    }

    /// How far from its own cell, along an axis, a walker may cover a cell during one action.
    fn span(&self, walker: usize) -> u32 {
        let (topology, track) = (&self.model.topology, self.walkers[walker].track);
        let extent = |step: crate::level::Step| step.dx.unsigned_abs().max(step.dy.unsigned_abs()).min(1 << 16);
        let advances =
            (0..self.tracks[track].cells.len()).flat_map(|it| self.lanes[track].from(it)).map(|lane| lane.length).max();
        let stride = topology.steps.iter().map(|&heading| extent(topology.vector(heading))).max();
        let limb = topology.limbs(walker).iter().map(|&limb| extent(limb)).max();
        advances.unwrap_or(0).saturating_mul(stride.unwrap_or(0)).min(1 << 16) + limb.unwrap_or(0)
    }

    /// Those who have run into a chaser are caught, those who have arrived leave, and the chasers move.
    fn conclude(&mut self, keys: &mut Vec<u64>) {
        let (grid, mut prey) = (self.model.grid(), Vec::new());
        for key in &mut *keys {
            prey.clear();
            for Walker { field, track, leaves, .. } in &self.walkers {
                let (place, cells): (_, &[Cell]) = (Field::get(*field, *key), &self.tracks[*track].cells);
                let Some(cell) = cells.get(place).map(|&cell| grid.index(cell) as u32) else { continue };
                if self.chasers.as_ref().is_some_and(|chasers| chasers.hold(*key, cell)) {
                    *key |= DEAD;
                }
                match leaves.get(place) {
                    Some(true) => *key = field.with(*key, cells.len() as u32),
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
