//! Where each crate stands at each tick.

use rustc_hash::FxHashMap;
use waygrid::{Cell, Change, ChangeKind, Level, Snapshot};

use super::pins::Pin;
use super::tiles::TileSymbols;
use crate::look::Symbol;

/// Where a crate is from a tick on.
#[derive(Clone)]
pub struct Position {
    pub tick: u64,
    pub cell: Cell,
    /// `None` once it has sunk.
    pub symbol: Option<Symbol>,
}

/// Its first position, and one for each push.
pub struct Crate(pub Vec<Position>);

/// The crates of a board, as some changes move them.
pub fn crates<'a>(
    level: &Level,
    tile_symbols: &TileSymbols<'_>,
    start: &Snapshot<'_>,
    changes: impl Iterator<Item = &'a Change>,
) -> Vec<Crate> {
    let symbol = |first: Cell, now: Cell| Some(tile_symbols.crate_symbol(level.tile(first)?, level.tile(now)?));
    let mut crates: Vec<_> =
        start.crates().map(|cell| Crate(vec![Position { tick: 0, cell, symbol: symbol(cell, cell) }])).collect();
    let mut standing: FxHashMap<Cell, usize> = start.crates().zip(0..).collect();
    for change in changes {
        if let ChangeKind::Crate { from, to, sank, .. } = change.kind
            && let Some(index) = standing.remove(&from)
        {
            let symbol = symbol(crates[index].0[0].cell, to).filter(|_| !sank);
            crates[index].0.push(Position { tick: change.tick, cell: to, symbol });
            standing.extend((!sank).then_some((to, index)));
        }
    }
    crates
}

impl Crate {
    fn at(&self, tick: u64) -> &Position {
        &self.0[self.0.partition_point(|position| position.tick <= tick) - 1]
    }

    /// The crate some share of the way from one tick to another.
    pub fn between(&self, [before, after]: [u64; 2], share: f64) -> Option<Pin> {
        let (from, to) = (self.at(before), self.at(after));
        Some(Pin { moving: Some((to.cell, share)), ..Pin::new(from.cell, from.symbol.clone()?, before) })
    }

    /// Where it is pushed to in the end, if it is moved.
    pub fn destination(&self) -> Option<Pin> {
        let last = self.at(u64::MAX);
        let Some(Symbol::Crate { kind, .. }) = &self.0[0].symbol else { return None };
        (last.cell != self.0[0].cell).then(|| Pin::new(last.cell, Symbol::CrateDestination(kind.clone()), 0))
    }
}
