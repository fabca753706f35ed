//! Finds the jump points that follow a cell: the next cells at which a route may have to turn.

use crate::bitmap::{Bitmap, Lines, along};
use crate::bits::Bits;
use crate::lengths::{Compass, EAST, NORTH, Point, SOUTH, Style, WEST};
use crate::support::swar::ones;
use crate::turns::natural;

/// A fan pauses on every line this far apart, so that one which leads away from the goal is left unfinished.
const PAUSE: i32 = 128;

/// A map with the tables that scans read.
pub(super) struct Scanner<'a> {
    bitmap: &'a Bitmap,
    columns: &'a Lines,
    /// Of the rows and of the columns.
    stops: [&'a [Bits; 2]; 2],
}

impl<'a> Scanner<'a> {
    pub fn new(bitmap: &'a Bitmap) -> Self {
        let columns = bitmap.columns();
        Self { bitmap, columns, stops: [bitmap.rows.stops(bitmap.style), columns.stops(bitmap.style)] }
    }

    /// Calls `visit` with each jump point that follows `from` after a step `last`, and the last step into it.
    #[inline]
    pub fn jump_points(&self, from: Point, last: Compass, visit: &mut impl FnMut(Point, Compass)) {
        let four = self.bitmap.style == Style::Four;
        for way in ones(self.bitmap.ways(from, last).into()) {
            match way {
                NORTH if four => self.fan::<NORTH, EAST, WEST>(from, visit),
                SOUTH if four => self.fan::<SOUTH, EAST, WEST>(from, visit),
                1 => self.fan::<1, EAST, NORTH>(from, visit),
                3 => self.fan::<3, EAST, SOUTH>(from, visit),
                5 => self.fan::<5, WEST, SOUTH>(from, visit),
                7 => self.fan::<7, WEST, NORTH>(from, visit),
                _ => self.scan(from, way, visit),
            }
        }
    }

    #[inline(always)]
    fn scan(&self, from: Point, way: Compass, visit: &mut impl FnMut(Point, Compass)) {
        let (lines, position, forward) = along(&self.bitmap.rows, || self.columns, from, way);
        let steps = self.stops[usize::from(way.is_multiple_of(4))][usize::from(forward)].distance(position, forward);
        if !lines.shut.get(if forward { position + steps } else { position - steps }) {
            visit(from.moved(way, steps as i32), way);
        }
    }

    /// Makes leading steps, of which the first is known to be open, and scans two ways from each cell.
    fn fan<const LEAD: Compass, const ONE: Compass, const OTHER: Compass>(
        &self,
        mut at: Point,
        visit: &mut impl FnMut(Point, Compass),
    ) {
        let forced = !natural(self.bitmap.style, LEAD);
        loop {
            at = at.moved(LEAD, 1);
            let ways = self.bitmap.ways(at, LEAD);
            if ways & forced != 0 || at.y % PAUSE == 0 {
                return visit(at, LEAD);
            }
            self.scan(at, ONE, visit);
            self.scan(at, OTHER, visit);
            if ways >> LEAD & 1 == 0 {
                return;
            }
        }
    }
}
