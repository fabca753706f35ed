//! The first collision in a crowd. Only the ticks at which some walker changes place are looked at, and only those walkers.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashMap;

use super::foul::{name, who};
use super::track::Track;
use crate::level::{Cell, Level, Metric, Steps};

/// Two walkers of a crowd in each other's way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collision {
    /// The tick at which it has happened.
    pub tick: u64,
    /// Their numbers, the lower first.
    pub walkers: [usize; 2],
    /// A cell that both cover, or else the own cell of the first at that tick.
    pub cell: Cell,
    /// Which rule they break.
    pub kind: CollisionKind,
    /// All this in words.
    pub reason: String,
}

/// The rule that a [`Collision`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum CollisionKind {
    /// They cover one cell at one tick.
    Cover,
    /// Each is where the other was a tick before.
    Trade,
    /// On a level with eight steps, they go along the two diagonals of one square of four cells.
    Cross,
}

/// The name that JSON uses.
impl fmt::Display for CollisionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cover => "cover",
            Self::Trade => "trade",
            Self::Cross => "cross",
        })
    }
}

impl fmt::Display for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

/// The first collision before the tick `until`.
pub(super) fn first_collision(level: &Level, tracks: &[Track], until: u64) -> Option<Collision> {
    let mut board = Board { level, places: vec![None; tracks.len()], covered: FxHashMap::default() };
    let mut arrivals = vec![0; tracks.len()];
    // The walkers that next change place at each tick, and where to.
    let mut due = BTreeMap::from([(0, Vec::from_iter(tracks.iter().map(|track| track.place(0)).enumerate()))]);
    while let Some((tick, movers)) = due.pop_first().filter(|&(tick, _)| tick < until) {
        if let Some((walkers, kind, shared)) = board.advance(&movers) {
            let [cell, other] = walkers.map(|walker| board.places[walker].unwrap_or_default());
            let cell = shared.unwrap_or(cell);
            let ([first, second], at) = (walkers.map(|walker| who(level, walker)), name(level, cell));
            let reason = match (kind, name(level, other)) {
                (CollisionKind::Cover, _) => format!("{first} and {second} are both on {at} at tick {tick}"),
                (CollisionKind::Trade, other) => {
                    format!("{first} and {second} trade the cells {other} and {at} at tick {tick}")
                }
                (CollisionKind::Cross, other) => {
                    format!("{first} and {second} cross on their ways to {at} and {other} at tick {tick}")
                }
            };
            return Some(Collision { tick, walkers, cell, kind, reason });
        }
        for (walker, _) in movers {
            arrivals[walker] += 1;
            if let Some((next, place)) = tracks[walker].change(arrivals[walker]) {
                due.entry(next).or_default().push((walker, place));
            }
        }
    }
    None
}

/// The walkers at one tick.
struct Board<'a> {
    level: &'a Level,
    places: Vec<Option<Cell>>,
    covered: FxHashMap<Cell, usize>,
}

impl Board<'_> {
    /// Moves some walkers at once. Of those that collide, gives the pair with the lowest numbers, how, and any cell they share.
    fn advance(&mut self, movers: &[(usize, Option<Cell>)]) -> Option<([usize; 2], CollisionKind, Option<Cell>)> {
        let (level, mut found) = (self.level, Vec::new());
        // Another walker collides with a mover if it ends on this cell.
        let mut suspects = Vec::new();
        for &(walker, to) in movers {
            let Some((from, to)) = self.places[walker].zip(to) else { continue };
            let mut suspect = |kind, before: Cell, after: Cell| {
                let other = self.covered.get(&before).filter(|&&other| self.places[other] == Some(before));
                suspects.extend(other.map(|&other| (walker, other, after, kind)));
            };
            suspect(CollisionKind::Trade, to, from);
            if level.moves().steps == Steps::Eight && is_one_diagonal(level, from, to) {
                let (beside, across) = (Cell { x: to.x, ..from }, Cell { y: to.y, ..from });
                suspect(CollisionKind::Cross, beside, across);
                suspect(CollisionKind::Cross, across, beside);
            }
        }
        for &(walker, to) in movers {
            if let Some(from) = std::mem::replace(&mut self.places[walker], to) {
                level.body(walker, from).for_each(|cell| _ = self.covered.remove(&cell));
            }
        }
        for &(walker, to) in movers {
            for cell in to.into_iter().flat_map(|to| level.body(walker, to)) {
                let first = self.covered.entry(cell).or_insert(walker);
                if *first != walker {
                    found.push((pair(walker, *first), CollisionKind::Cover, Some(cell)));
                    *first = walker.min(*first);
                }
            }
        }
        let guilty = suspects.into_iter().filter(|&(_, other, after, _)| self.places[other] == Some(after));
        guilty.map(|(walker, other, _, kind)| (pair(walker, other), kind, None)).chain(found).min()
    }
}

fn pair(one: usize, other: usize) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

fn is_one_diagonal(level: &Level, from: Cell, to: Cell) -> bool {
    from.x != to.x && from.y != to.y && level.distance(from, to, Metric::Chebyshev) == Some(1)
}
