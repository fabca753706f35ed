//! The graph of the cells at the outer corners of walls (subgoals, after Uras, Koenig and Hernández).
//!
//! Two cells *see* each other if every way between them as short as their span is open and passes no corner. Where
//! corners are not cut, a shortest route whose ends do not see each other can be shifted until it touches a corner. So
//! some shortest route is a chain of cells that see each other, with only corners between its ends.

use super::bits::{Bits, ones};
use super::board::{Board, Lines};
use super::gait::{EAST, NORTH, Point, SOUTH, Style, WEST, Way};
use super::turns::AT_REST;

#[derive(Debug)]
pub(super) struct Corners {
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
    pub fn of(board: &Board, most: usize) -> Option<Self> {
        let (rows, stops) = (&board.rows, [stops(&board.rows), stops(&board.columns)]);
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

    /// Calls `visit` with the number and place of each corner that a cell sees. Gives the work done, in words read.
    #[inline]
    pub fn seen_from(&self, board: &Board, from: Point, mut visit: impl FnMut(u32, Point)) -> u64 {
        let mut look = Look { corners: self, board, visit: &mut visit, work: 0 };
        let [north, east, south, west] = [NORTH, EAST, SOUTH, WEST].map(|way| look.scan(from, way, i32::MAX));
        if board.style == Style::Four {
            look.sweep::<NORTH, EAST, WEST>(from, north, [east, west]);
            look.sweep::<SOUTH, EAST, WEST>(from, south, [east, west]);
        } else {
            look.sweep::<1, EAST, NORTH>(from, i32::MAX, [east, north]);
            look.sweep::<3, EAST, SOUTH>(from, i32::MAX, [east, south]);
            look.sweep::<5, WEST, SOUTH>(from, i32::MAX, [west, south]);
            look.sweep::<7, WEST, NORTH>(from, i32::MAX, [west, north]);
        }
        look.work
    }
}

struct Look<'a, V> {
    corners: &'a Corners,
    board: &'a Board,
    visit: &'a mut V,
    work: u64,
}

impl<V: FnMut(u32, Point)> Look<'_, V> {
    /// Visits a cell at which a scan has stopped, unless it is shut.
    fn stop_at(&mut self, at: Point) {
        let position = self.board.rows.position(at.x, at.y);
        let (word, bit) = (position as usize / 64, position % 64);
        let corners = self.corners.stops[0].word(word) ^ self.board.rows.shut.word(word);
        if corners >> bit & 1 == 1 {
            (self.visit)(self.corners.before[word] + (corners & !(u64::MAX << bit)).count_ones(), at);
        }
    }

    /// Looks up to `reach` cells along a straight way, and says how many of them come before any stop.
    #[inline(always)]
    fn scan(&mut self, from: Point, way: Way, reach: i32) -> i32 {
        if reach == 0 {
            return 0;
        }
        let (_, position, forward) = self.board.along(from, way);
        let steps = self.corners.stops[usize::from(way.is_multiple_of(4))].distance(position, forward) as i32;
        self.work += 4 + steps as u64 / 64;
        if steps > reach {
            return reach;
        }
        self.stop_at(from.moved(way, steps));
        steps - 1
    }

    /// Makes up to `most` leading steps. No scan sees past where the one before it stopped.
    fn sweep<const LEAD: Way, const ONE: Way, const OTHER: Way>(
        &mut self,
        mut at: Point,
        most: i32,
        mut reach: [i32; 2],
    ) {
        for _ in 0..most {
            if self.board.ways(at, AT_REST) >> LEAD & 1 == 0 {
                return;
            }
            at = at.moved(LEAD, 1);
            self.work += 4;
            if self.corners.stops[0].get(self.board.rows.position(at.x, at.y)) {
                return self.stop_at(at);
            }
            reach = [self.scan(at, ONE, reach[0]), self.scan(at, OTHER, reach[1])];
        }
    }
}
