//! An overlay read literally: as the level with its walls, costs and dangers written in.

use super::heat::{NEVER, burns};
use super::replay::Replay;
use super::units::covers;
use crate::error::{Error, Result};
use crate::level::{Cell, Hazard, LAST_TICK, Level, Patrol, Repeat, Window};
use crate::overlay::{Overlay, Unit, Visit};
use crate::query::Query;

impl Query {
    /// The level with the overlay written into it.
    pub(crate) fn overlaid(&self, level: &Level) -> Result<Level> {
        self.overlay.written_into(level, self.sourceless_task(level)?.starts)
    }
}

impl Overlay {
    /// A copy of the level with the overlay written into it, and with these starts.
    pub(crate) fn written_into(&self, level: &Level, starts: &[Cell]) -> Result<Level> {
        let (mut draft, grid, surcharges) = (level.clone().into_draft(), level.grid(), self.surcharges(level, starts)?);
        if !self.avoided().is_empty() && !level.fires().is_empty() {
            // The new walls must not stop the fires.
            let closings = burns(level)?.into_iter().enumerate().map(|(index, tick)| (grid.cell(index), tick));
            for (cell, tick) in closings.filter(|&(_, tick)| tick != NEVER) {
                draft.hazards.push(Hazard::new(cell, Window::starting(tick.min(LAST_TICK))));
            }
            draft.fires.clear();
        }
        let mut extras = Vec::new();
        if let Some(surcharges) = &surcharges {
            let is_open = |&index: &usize| !grid.rules(grid.cell(index)).is_wall();
            let cells: Vec<usize> = if surcharges.has_layer() {
                (0..grid.area()).filter(is_open).collect()
            } else {
                surcharges.listed().collect()
            };
            extras.extend(
                cells.into_iter().map(|index| (grid.cell(index), surcharges.at(index))).filter(|it| it.1 > 0.0),
            );
            surcharges.check(grid)?;
        }
        extras.sort_unstable_by_key(|&(cell, _)| cell);
        for (cell, extra) in extras {
            let tile = grid.tile_copy(cell);
            let is_pit = tile.is_deadly() && level.has_crates();
            let tile = if extra == f64::INFINITY {
                tile.changed(|rules| (rules.door, rules.needs) = (None, None)).with_wall(true)
            } else if tile.cost_expr().is_some() || tile.becomes().is_some() || is_pit {
                let cell = level.grid().show(cell);
                return Err(Error::invalid(format!("only a search can add to the cost of {cell}, which is not fixed")));
            } else {
                let cost = tile.cost() + extra;
                tile.with_cost(cost)
            };
            draft.grid.set(cell, tile);
        }
        let shape = level.parts().shape();
        for unit in self.each_unit() {
            unit.check(grid)?;
            for Visit { at, from, until, came_from } in (0..unit.arrivals().len()).map(|place| unit.visit(place)) {
                let cells = shape.square(at, unit.size).filter(|&cell| covers(shape, unit, at, cell));
                cells.for_each(|cell| draft.hazards.push(Hazard::new(cell, Window { from, until, every: None })));
                let step = |before| Patrol::new([before, at]).with_from(from - 1).with_repeat(Repeat::Once);
                draft.patrols.extend(came_from.map(step));
            }
        }
        if level.team().is_none() {
            draft.starts = starts.to_vec();
        }
        Level::from_draft(draft, level.limits()).map_err(|error| error.reworded(|it| format!("with the overlay, {it}")))
    }
}

impl From<&Replay> for Unit {
    fn from(replay: &Replay) -> Self {
        let actions = replay.actions().flat_map(|action| {
            let hops = action.hops().iter().map(|hop| (hop.to, hop.tick));
            [(action.entered(), action.start_tick() + 1)].into_iter().chain(hops)
        });
        let start = (replay.start(), replay.start_tick());
        Self::from_arrivals([start].into_iter().chain(actions), replay.start_tick() + replay.ticks())
    }
}
