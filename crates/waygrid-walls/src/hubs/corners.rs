//! The graph of the cells at the outer corners of walls (subgoals, after Uras, Koenig and Hernández).
//!
//! Two cells *see* each other if every way between them as short as their span is open and passes no corner. Where
//! corners are not cut, a shortest route whose ends do not see each other can be shifted until it touches a corner. So
//! some shortest route is a chain of cells that see each other, with only corners between its ends.

use crate::bitmap::{Bitmap, Lines, along};
use crate::bits::Bits;
use crate::lengths::{Compass, EAST, NORTH, Point, SOUTH, Style, WEST};
use crate::support::swar::ones;
use crate::turns::AT_REST;

#[derive(Clone, Debug)]
pub(crate) struct Corners {
    /// By rows and by columns: the cells that are shut or are corners.
    stops: [Bits; 2],
    /// For each word of the rows, how many corners come before it. Corners are numbered row by row.
    before: Vec<u32>,
    pub points: Vec<Point>,
}

fn stops(lines: &Lines) -> Bits {
    let mut stops = lines.shut.clone();
    for word in lines.words() {
        let [back, on] = [word as u32 * 64 - 1, word as u32 * 64 + 1].map(|at| lines.shut.read(at));
        let [one, other] = lines.beside(word).map(|side| !side[1] & (side[0] & !back | side[2] & !on));
        stops.set_word(word, lines.shut.word(word) | one | other);
    }
    stops
}

impl Corners {
    /// `None` if there are more than `most`.
    pub fn of(bitmap: &Bitmap, most: usize) -> Option<Self> {
        let (rows, stops) = (&bitmap.rows, [stops(&bitmap.rows), stops(bitmap.columns())]);
        let (mut before, mut points) = (vec![0; rows.shut.words()], Vec::new());
        for word in rows.words() {
            before[word] = points.len() as u32;
            for bit in ones(stops[0].word(word) ^ rows.shut.word(word)) {
                points.push(rows.point((word * 64 + bit) as u32));
            }
            if points.len() > most {
                return None;
            }
        }
        Some(Self { stops, before, points })
    }

    /// Lists the number and place of each corner that a cell sees. Gives the work done, in words read.
    pub fn seen_from(&self, bitmap: &Bitmap, from: Point, seen: &mut Vec<(u32, Point)>) -> u64 {
        seen.clear();
        let mut look = Look { corners: self, bitmap, columns: bitmap.columns(), stops: seen, work: 0 };
        let [north, east, south, west] = [NORTH, EAST, SOUTH, WEST].map(|way| look.scan(from, way, i32::MAX));
        if bitmap.style == Style::Four {
            look.sweep::<NORTH, EAST, WEST>(from, north, [east, west]);
            look.sweep::<SOUTH, EAST, WEST>(from, south, [east, west]);
        } else {
            look.sweep::<1, EAST, NORTH>(from, i32::MAX, [east, north]);
            look.sweep::<3, EAST, SOUTH>(from, i32::MAX, [east, south]);
            look.sweep::<5, WEST, SOUTH>(from, i32::MAX, [west, south]);
            look.sweep::<7, WEST, NORTH>(from, i32::MAX, [west, north]);
        }
        let (work, mut kept) = (look.work, 0);
        // Whether a stop is shut or a corner is too random to branch on.
        for index in 0..seen.len() {
            let at = seen[index].1;
            let position = bitmap.rows.position(at.x, at.y);
            let word = position as usize / 64;
            let corners = (self.stops[0].word(word) ^ bitmap.rows.shut.word(word)) << (63 - position % 64);
            seen[kept] = (self.before[word] + (corners << 1).count_ones(), at);
            kept += (corners >> 63) as usize;
        }
        seen.truncate(kept);
        work
    }
}

struct Look<'a> {
    corners: &'a Corners,
    bitmap: &'a Bitmap,
    columns: &'a Lines,
    /// The cells at which scans have stopped, not yet numbered.
    stops: &'a mut Vec<(u32, Point)>,
    work: u64,
}

impl Look<'_> {
    /// Looks up to `reach` cells along a straight way, and says how many of them come before any stop.
    #[inline(always)]
    fn scan(&mut self, from: Point, way: Compass, reach: i32) -> i32 {
        let (_, position, forward) = along(&self.bitmap.rows, || self.columns, from, way);
        let steps = self.corners.stops[usize::from(way.is_multiple_of(4))].distance(position, forward) as i32;
        self.work += 4 + steps as u64 / 64;
        self.stops.push((0, from.moved(way, steps)));
        self.stops.truncate(self.stops.len() - usize::from(steps > reach));
        reach.min(steps - 1)
    }

    /// Makes up to `most` leading steps. No scan sees past where the one before it stopped.
    fn sweep<const LEAD: Compass, const ONE: Compass, const OTHER: Compass>(
        &mut self,
        mut at: Point,
        most: i32,
        mut reach: [i32; 2],
    ) {
        for _ in 0..most {
            if self.bitmap.ways(at, AT_REST) >> LEAD & 1 == 0 {
                return;
            }
            at = at.moved(LEAD, 1);
            self.work += 4;
            if self.corners.stops[0].get(self.bitmap.rows.position(at.x, at.y)) {
                return self.stops.push((0, at));
            }
            reach = [self.scan(at, ONE, reach[0]), self.scan(at, OTHER, reach[1])];
        }
    }
}
