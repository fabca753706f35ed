//! Where one throw stops, in time that does not grow with its length.

use super::compiled::Compiled;
use super::headings::Heading;
use crate::level::Cell;

/// A throw no longer than this is walked cell by cell, which needs no table.
const SHORT_THROW: u32 = 16;

impl Compiled {
    /// The cell where a throw of `length` advances from `from` stops. `opens` is asked about each door on the way,
    /// with the cell before it.
    #[inline]
    pub fn landing(&self, from: Cell, heading: Heading, length: u32, mut opens: impl FnMut(u32, Cell) -> bool) -> Cell {
        if !self.facts.stops_throws() {
            return self.advanced(from, heading, length.min(self.room(from, heading)));
        }
        let (mut at, mut left) = (from, length);
        while left > 0 {
            if left > SHORT_THROW {
                let clear = u32::from(self.runway(heading)[self.grid().index(at)]).min(left - 1);
                (at, left) = (self.advanced(at, heading, clear), left - clear);
            }
            let Some((next, tile)) = self.passage(at, heading) else { break };
            let kind = self.rules.kind(tile);
            if kind.needs.is_some() || kind.door.is_some_and(|key| !opens(key, at)) {
                break;
            }
            (at, left) = (next, left - 1);
        }
        at
    }

    /// How many advances fit between a cell and the edge.
    #[inline]
    fn room(&self, from: Cell, heading: Heading) -> u32 {
        let step = self.rules.headings.vector(heading);
        let along = |at: u32, by: i32, side: u32| match by {
            0 => u32::MAX,
            1 => side - 1 - at,
            -1 => at,
            _ => (if by > 0 { side - 1 - at } else { at }) / by.unsigned_abs(),
        };
        along(from.x, step.dx, self.grid().width()).min(along(from.y, step.dy, self.grid().height()))
    }

    #[inline]
    pub(super) fn advanced(&self, from: Cell, heading: Heading, times: u32) -> Cell {
        let step = self.rules.headings.vector(heading);
        Cell::new(
            from.x.wrapping_add_signed(step.dx * times as i32),
            from.y.wrapping_add_signed(step.dy * times as i32),
        )
    }

    fn runway(&self, heading: Heading) -> &[u16] {
        self.runways[usize::from(heading)].get_or_init(|| {
            let (grid, step) = (self.grid(), self.rules.headings.vector(heading));
            let mut clear = vec![0u16; grid.area()];
            // Each cell is filled in after the one that it leads to.
            let backwards = (step.dy, step.dx) > (0, 0);
            for count in 0..grid.area() {
                let index = if backwards { grid.area() - 1 - count } else { count };
                if let Some((next, tile)) = self.passage(grid.cell(index), heading) {
                    let kind = self.rules.kind(tile);
                    if kind.needs.or(kind.door).is_none() {
                        clear[index] = clear[grid.index(next)].saturating_add(1);
                    }
                }
            }
            clear
        })
    }
}
