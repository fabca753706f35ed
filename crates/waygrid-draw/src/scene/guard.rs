//! Where a patrol stands at each tick.

use kurbo::{BezPath, PathEl};
use rustc_hash::FxHashSet;
use waygrid::{Cell, Patrol, Repeat, Window};

use super::projection::Projection;

/// A patrol's round, written out.
pub struct Guard {
    round: Vec<Cell>,
    from: u64,
    loops: bool,
}

impl Guard {
    pub fn new(patrol: &Patrol) -> Self {
        let mut round = Vec::from_iter(patrol.path());
        if patrol.repeat == Repeat::Bounce {
            round.extend(patrol.path().rev().take(round.len() - 1).skip(1));
        }
        Self { round, from: patrol.from, loops: patrol.repeat != Repeat::Once }
    }

    pub fn round(&self) -> &[Cell] {
        &self.round
    }

    pub fn from(&self) -> u64 {
        self.from
    }

    pub fn loops(&self) -> bool {
        self.loops
    }

    pub fn at(&self, tick: u64) -> Option<Cell> {
        let age = tick.checked_sub(self.from)?;
        let index = if self.loops { age.checked_rem(self.round.len() as u64)? } else { age };
        self.round.get(usize::try_from(index).ok()?).copied()
    }

    fn moves(&self) -> impl Iterator<Item = [Cell; 2]> {
        let next = self.round.iter().skip(1).chain(self.round.first().filter(|_| self.loops));
        self.round.iter().zip(next).map(|(&from, &to)| [from, to])
    }
}

/// All the patrols of a level.
pub struct Guards {
    pub all: Vec<Guard>,
    /// For each cell, the first tick of each visit in a round, and the length of that round if it repeats.
    visits: FxHashSet<(Cell, u64, Option<u64>)>,
}

impl Guards {
    pub fn new(patrols: &[Patrol]) -> Self {
        let all: Vec<_> = patrols.iter().map(Guard::new).collect();
        let mut visits = FxHashSet::default();
        for guard in &all {
            let period = guard.loops.then_some(guard.round.len() as u64);
            visits.extend(guard.round.iter().zip(guard.from..).map(|(&cell, tick)| (cell, tick, period)));
        }
        Self { all, visits }
    }

    /// The lines that the guards walk within an area, each once.
    pub fn patrol_paths(&self, projection: Projection) -> BezPath {
        let (area, center) = (projection.area, |cell| projection.center(cell));
        let mut seen = FxHashSet::default();
        let moves = self.all.iter().flat_map(Guard::moves).filter(|&[from, to]| projection.touch(from, to));
        let moves = moves.map(|[from, to]| [from.min(to), from.max(to)]);
        let moves = moves.filter(|&ends| ends.iter().all(|&cell| area.index(cell).is_some()) && seen.insert(ends));
        moves.flat_map(|[from, to]| [PathEl::MoveTo(center(from)), PathEl::LineTo(center(to))]).collect()
    }

    /// Whether a guard stands on the cell at every tick of the window.
    pub fn explain(&self, cell: Cell, window: Window) -> bool {
        match window.until {
            Some(until) => (window.from..until).all(|tick| self.visits.contains(&(cell, tick, window.every))),
            None => self.visits.contains(&(cell, window.from, Some(1))),
        }
    }
}
