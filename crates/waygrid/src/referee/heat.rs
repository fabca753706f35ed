//! When a cell is hot, worked out only for the cells that are asked about.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::fences;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, Fire, Level, Metric, Patrol, Repeat, Shape, Window};

pub(super) const NEVER: u64 = u64::MAX;

/// What makes a cell hot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Danger {
    Hazard,
    Fire,
    Patrol(usize),
    /// One of an overlay's.
    Unit,
}

pub(super) struct Heat<'a> {
    level: &'a Level,
    /// The hazards of each blast, as `[y, x, volley, delay]` in order of row and column.
    blasts: Vec<(Blast, Vec<[u32; 4]>)>,
    /// The hazards' windows on the cells asked about lately, and how many more may be kept.
    known: FxHashMap<Cell, Windows>,
    room: usize,
    /// The tick at which each cell catches fire. Empty if there is no fire.
    burns: Vec<u64>,
    /// The patrols that come by a cell.
    visits: FxHashMap<Cell, Vec<Visits>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Blast {
    reach: u32,
    metric: Metric,
    floor: u32,
}

#[derive(Default)]
struct Windows {
    /// In order, and apart.
    once: Vec<Range<u64>>,
    repeating: Vec<(Range<u64>, u64)>,
}

/// The ticks into its round, in order, at which a patrol is on one cell.
struct Visits {
    patrol: usize,
    offsets: Vec<u64>,
}

impl<'a> Heat<'a> {
    pub fn new(level: &'a Level) -> Result<Self> {
        let mut blasts: FxHashMap<Blast, Vec<[u32; 4]>> = FxHashMap::default();
        for (index, volley) in (0..).zip(&level.parts().hazards.volleys) {
            let strikes = volley.strikes.iter().map(|&[x, y, delay]| [y, x, index, delay]);
            blasts
                .entry(Blast { reach: volley.blast, metric: volley.metric, floor: volley.floor })
                .or_default()
                .extend(strikes);
        }
        for strikes in blasts.values_mut() {
            strikes.sort_unstable_by_key(|&[y, x, ..]| u64::from(y) << 32 | u64::from(x));
        }
        let mut visits: FxHashMap<Cell, Vec<Visits>> = FxHashMap::default();
        for (index, patrol) in level.patrols().iter().enumerate() {
            for offset in 0..round(patrol) {
                let Some(cell) = position(patrol, patrol.from + offset) else { continue };
                let here = visits.entry(cell).or_default();
                match here.last_mut() {
                    Some(last) if last.patrol == index => last.offsets.push(offset),
                    _ => here.push(Visits { patrol: index, offsets: vec![offset] }),
                }
            }
        }
        let blasts = blasts.into_iter().collect();
        Ok(Self { level, blasts, known: FxHashMap::default(), room: 0, burns: burns(level)?, visits })
    }

    /// The first tick from `tick` on at which the cell is hot, and why.
    pub fn next(&mut self, cell: Cell, tick: u64) -> Option<(u64, Danger)> {
        let grid = self.level.grid();
        let own = grid.tile(cell).hazard().and_then(|window| Windows::of(vec![window]).next(tick));
        let placed = if self.blasts.is_empty() { None } else { self.windows(cell).next(tick) };
        let hazards = own.into_iter().chain(placed).map(|hot| (hot, Danger::Hazard));
        let burns = self.burns.get(grid.index(cell)).filter(|&&burns| burns != NEVER);
        let patrols = self.visits.get(&cell).into_iter().flatten().filter_map(|visits| {
            Some((visits.next(&self.level.patrols()[visits.patrol], tick)?, Danger::Patrol(visits.patrol)))
        });
        hazards.chain(burns.map(|&burns| (burns.max(tick), Danger::Fire))).chain(patrols).min()
    }

    /// The patrol that a walker would trade cells with, going from `from` at `tick` to `to` a tick later.
    pub fn trade(&self, from: Cell, to: Cell, tick: u64) -> Option<usize> {
        self.visits.get(&to)?.iter().map(|visits| visits.patrol).find(|&index| {
            let patrol = &self.level.patrols()[index];
            !patrol.swap && position(patrol, tick) == Some(to) && position(patrol, tick + 1) == Some(from)
        })
    }

    /// The tick at which the last cell catches fire.
    #[cfg(any(test, fuzzing))]
    pub fn last_to_burn(&self) -> u64 {
        self.burns.iter().copied().filter(|&tick| tick != NEVER).max().unwrap_or(0)
    }

    fn windows(&mut self, cell: Cell) -> &Windows {
        let (hazards, shape) = (&self.level.parts().hazards, self.level.parts().shape());
        if self.room == 0 && !self.known.contains_key(&cell) {
            self.known.clear();
            self.room = (1 << 20) + 5 * self.blasts.iter().map(|(_, strikes)| strikes.len()).sum::<usize>();
        }
        self.known.entry(cell).or_insert_with(|| {
            let covering = self.blasts.iter().filter(|(blast, _)| blast.floor == cell.z);
            let covering = covering.flat_map(|(blast, strikes)| within(shape, strikes, cell, *blast));
            let windows: Vec<Window> = covering
                .map(|[y, x, volley, delay]| hazards.volleys[volley as usize].hazard([x, y, delay]).window)
                .collect();
            self.room = self.room.saturating_sub(windows.len() + 1);
            Windows::of(windows)
        })
    }
}

/// The strikes whose blast covers a cell, found row by row.
fn within(shape: Shape, strikes: &[[u32; 4]], cell: Cell, blast: Blast) -> Vec<[u32; 4]> {
    let distance = |x, y| shape.distance(Cell { x, y, ..cell }, cell, blast.metric).unwrap_or(u64::MAX);
    let mut found = Vec::new();
    for rows in near(cell.y, blast.reach, shape.height, shape.wrap.y) {
        let mut rest = &strikes[strikes.partition_point(|strike| strike[0] < *rows.start())..];
        while let Some(&[y, ..]) = rest.first().filter(|strike| strike[0] <= *rows.end()) {
            let row;
            (row, rest) = rest.split_at(rest.partition_point(|strike| strike[0] == y));
            let narrows = shape.hex.is_none() && blast.metric == Metric::Manhattan;
            let reach = blast.reach - if narrows { distance(cell.x, y) as u32 } else { 0 };
            for columns in near(cell.x, reach, shape.width, shape.wrap.x) {
                let first = row.partition_point(|strike| strike[1] < *columns.start());
                let candidates = row[first..].iter().take_while(|strike| strike[1] <= *columns.end());
                found.extend(candidates.filter(|strike| distance(strike[1], y) <= blast.reach.into()));
            }
        }
    }
    found
}

/// The rows or columns no further than `reach` from one. They overlap if the reach goes all the way round.
fn near(centre: u32, reach: u32, length: u32, wraps: bool) -> impl Iterator<Item = RangeInclusive<u32>> {
    let (centre, reach, length) = (i64::from(centre), i64::from(reach), i64::from(length));
    let laps: &[i64] = if wraps { &[-1, 0, 1] } else { &[0] };
    laps.iter().filter_map(move |lap| {
        let (first, last) = ((centre + lap * length - reach).max(0), (centre + lap * length + reach).min(length - 1));
        (first <= last).then_some(first as u32..=last as u32)
    })
}

impl Windows {
    fn of(mut windows: Vec<Window>) -> Self {
        windows.sort_unstable_by_key(|window| (window.from, window.until, window.every));
        windows.dedup();
        let mut sorted = Self::default();
        for Window { from, until, every } in windows {
            let ticks = from..until.unwrap_or(NEVER);
            match (every, sorted.once.last_mut()) {
                (Some(every), _) => sorted.repeating.push((ticks, every)),
                (None, Some(last)) if ticks.start <= last.end => last.end = last.end.max(ticks.end),
                (None, _) => sorted.once.push(ticks),
            }
        }
        sorted
    }

    fn next(&self, tick: u64) -> Option<u64> {
        let once = self.once.get(self.once.partition_point(|ticks| ticks.end <= tick));
        let repeats = self.repeating.iter().map(|(ticks, every)| match tick.checked_sub(ticks.start) {
            None => ticks.start,
            Some(since) if since % every < ticks.end - ticks.start => tick,
            Some(since) => tick + (every - since % every),
        });
        repeats.chain(once.map(|ticks| ticks.start.max(tick))).min()
    }
}

impl Visits {
    fn next(&self, patrol: &Patrol, tick: u64) -> Option<u64> {
        let since = tick.saturating_sub(patrol.from);
        let repeats = patrol.repeat != Repeat::Once;
        let into = if repeats { since % round(patrol) } else { since };
        let this_round = self.offsets.get(self.offsets.partition_point(|&offset| offset < into)).copied();
        let offset = this_round.or_else(|| repeats.then(|| round(patrol) + self.offsets[0]))?;
        Some(patrol.from + (since - into) + offset)
    }
}

/// The ticks until a patrol starts again, or leaves.
pub(super) fn round(patrol: &Patrol) -> u64 {
    let length = patrol.trail.len() as u64;
    if patrol.repeat == Repeat::Bounce { (2 * length - 2).max(1) } else { length }
}

fn position(patrol: &Patrol, tick: u64) -> Option<Cell> {
    let (since, round) = (tick.checked_sub(patrol.from)?, round(patrol));
    let index = match patrol.repeat {
        Repeat::Once => since,
        Repeat::Loop => since % round,
        Repeat::Bounce => (since % round).min(round - since % round),
    };
    patrol.trail.get(usize::try_from(index).ok()?)
}

pub(super) fn burns(level: &Level) -> Result<Vec<u64>> {
    let mut fires = level.fires().to_vec();
    fires.sort_unstable_by_key(|fire| fire.pace);
    let mut first = Vec::new();
    // Of two fires of one pace, the one that reaches a cell first is also first beyond it.
    for alike in fires.chunk_by(|one, other| one.pace == other.pace) {
        let tables = if first.is_empty() { 1 } else { 2 };
        if level.grid().area() as u64 * 8 * tables > level.limits().memory {
            let message = format!("the fires need more than the memory limit of {} bytes", level.limits().memory);
            return Err(Error::limit(Limit::Memory, message));
        }
        let mut burns = spread(level, alike);
        burns.iter_mut().zip(first).for_each(|(tick, other): (&mut u64, u64)| *tick = other.min(*tick));
        first = burns;
    }
    Ok(first)
}

fn spread(level: &Level, fires: &[Fire]) -> Vec<u64> {
    let grid = level.grid();
    let shape = level.parts().shape();
    let sides = Vec::from_iter(shape.sides().iter().map(|side| side.step()));
    let mut burns = vec![NEVER; grid.area()];
    let mut front: BinaryHeap<_> = fires.iter().map(|fire| Reverse((fire.from, grid.index(fire.at)))).collect();
    for &Reverse((tick, index)) in &front {
        burns[index] = burns[index].min(tick);
    }
    while let Some(Reverse((tick, index))) = front.pop() {
        // A fire that comes after the last tick still makes a cell unsafe.
        let later = tick.saturating_add(fires[0].pace).min(NEVER - 1);
        let at = grid.cell(index);
        let beyond =
            |&side| shape.neighbour(at, side).filter(|&next| fences::in_the_way(level, at, next, side).is_none());
        for next in sides.iter().filter_map(beyond) {
            if later < burns[grid.index(next)] && !grid.rules(next).is_wall() {
                burns[grid.index(next)] = later;
                front.push(Reverse((later, grid.index(next))));
            }
        }
    }
    burns
}
