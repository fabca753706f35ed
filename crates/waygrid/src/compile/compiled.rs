//! A level together with its tables and facts.

use std::sync::OnceLock;

use super::danger::Dangers;
use super::facts::Facts;
use super::headings::Heading;
use super::rulebook::{Hop, Rulebook};
use super::timing::Timing;
use crate::error::Result;
use crate::level::{Cell, Grid, Level, Steps, Tile};

/// Tables that take a pass over the map are built when first needed.
#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    pub level: Level,
    pub rules: Rulebook,
    pub facts: Facts,
    pub timing: Timing,
    /// Whether the last edit changed when some cell is hot.
    pub dangers_edited: bool,
    dangers: OnceLock<Result<Dangers>>,
    /// For each heading, how far a throw from each cell can go before something may stop it.
    pub(super) runways: Vec<OnceLock<Vec<u16>>>,
}

impl Compiled {
    pub fn new(level: Level) -> Self {
        let rules = Rulebook::of(&level);
        Self {
            facts: Facts::of(&level, &rules),
            timing: Timing::of(&level),
            dangers_edited: false,
            dangers: OnceLock::new(),
            runways: vec![OnceLock::new(); rules.headings.len()],
            rules,
            level,
        }
    }

    pub fn grid(&self) -> &Grid {
        self.level.grid()
    }

    pub fn dangers(&self) -> Result<&Dangers> {
        self.dangers.get_or_init(|| Dangers::of(&self.level)).as_ref().map_err(Clone::clone)
    }

    /// Changes one cell, and drops the tables that this outdates. Says whether anything changed.
    pub fn set_tile(&mut self, cell: Cell, tile: Tile) -> Result<bool> {
        // Above this, counting the facts afresh would cost more than an edit should.
        const SMALL_PALETTE: usize = 1024;
        let old = self.level.tile(cell).cloned().unwrap_or_default();
        if self.level.tile(cell) == Some(&tile) {
            return Ok(false);
        }
        let dangers_change = old.hazard() != tile.hazard();
        let fires_change = old.is_wall() != tile.is_wall() && !self.level.fires().is_empty();
        let portals_change = old.portal().is_some() || tile.portal().is_some();
        let edited = self.level.set_tile(cell, tile);
        self.rules.add_new_tiles(&self.level);
        edited?;
        if self.grid().palette().len() <= SMALL_PALETTE {
            self.facts = Facts::of(&self.level, &self.rules);
        } else {
            self.facts.admit(&self.level, &self.rules, self.level.grid().id(cell));
        }
        if portals_change {
            self.rules.pair_portals(&self.level);
        }
        if dangers_change {
            self.timing = Timing::of(&self.level);
        }
        self.dangers_edited = dangers_change || fires_change;
        if self.dangers_edited {
            self.dangers.take();
        }
        self.runways.fill(OnceLock::new());
        Ok(true)
    }

    /// The next cell along a heading and its palette entry, unless the way there is barred to every walker.
    #[inline(always)]
    pub fn passage(&self, from: Cell, heading: Heading) -> Option<(Cell, u32)> {
        let (grid, moves, step) = (self.grid(), self.level.moves(), self.rules.headings.vector(heading));
        let to = Cell::new(from.x.wrapping_add_signed(step.dx), from.y.wrapping_add_signed(step.dy));
        if !grid.contains(to) {
            return None;
        }
        let tile = grid.id(to);
        let kind = self.rules.kind(tile);
        if kind.wall {
            return None;
        }
        if self.facts.one_way {
            let left = self.rules.kind(grid.id(from));
            let rise = kind.height - left.height;
            let wrong_way = heading < 8 && (left.exits & kind.entries) >> heading & 1 == 0;
            if wrong_way
                || moves.max_climb.is_some_and(|most| rise > most)
                || moves.max_drop.is_some_and(|most| -rise > most)
            {
                return None;
            }
        }
        if self.is_diagonal(heading) {
            let is_wall = |x, y| u8::from(self.rules.kind(grid.id(Cell::new(x, y))).wall);
            if is_wall(from.x, to.y) + is_wall(to.x, from.y) > moves.corners {
                return None;
            }
        }
        Some((to, tile))
    }

    /// Whether `diagonal` and `corners` apply to a heading.
    #[inline]
    pub fn is_diagonal(&self, heading: Heading) -> bool {
        heading % 2 == 1 && matches!(self.level.moves().steps, Steps::Eight)
    }

    /// The price of stepping into a tile, before turning and colour.
    #[inline]
    pub fn entry_price(&self, tile: u32, heading: Heading) -> f64 {
        let factor = if self.is_diagonal(heading) { self.level.moves().diagonal.factor() } else { 1.0 };
        let price = self.rules.cost(tile) * factor;
        let ability = self.rules.kind(tile).needs.map(|ability| self.rules.abilities[ability as usize].cost);
        ability.map_or(price, |ability| super::number::plus(price, ability))
    }

    /// The least price of a tick spent stepping or hopping.
    pub fn least_price(&self) -> f64 {
        self.facts.least_cost * self.least_factor()
    }

    /// The least factor that a step puts on a tile's cost.
    pub fn least_factor(&self) -> f64 {
        let moves = self.level.moves();
        if moves.steps == Steps::Eight { moves.diagonal.factor().min(1.0) } else { 1.0 }
    }

    pub fn hop_at(&self, cell: Cell) -> Hop {
        self.rules.kind(self.grid().id(cell)).hop
    }
}
