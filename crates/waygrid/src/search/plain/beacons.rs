//! Prepared bounds, for maps that get no hub labels: every cell's length to some cells round the rim.
//!
//! The length between two cells is at least the difference of their lengths to a beacon. That stays true when cells
//! are shut. A query uses the beacon best placed behind its goal and the one best placed behind its start.

use super::bits::ones;
use super::board::Board;
use super::frontier::Frontier;
use super::gait::{Gait, Point, Way};
use super::trip::{Bound, Trip};
use super::turns::AT_REST;

const MOST: usize = 64;

/// Numbers of straight and diagonal steps, which hold a length exactly in half the space.
type Counts = [u16; 2];

#[derive(Debug)]
pub(super) struct Beacons {
    pub gait: Gait,
    blocks_across: usize,
    /// Zero for the beacon, and for all cells that are not joined to it.
    tables: Vec<Vec<Counts>>,
}

impl Beacons {
    /// `None` if there is no room for two. `cells` gives the cells of the map's main part.
    pub fn of(board: &Board, gait: Gait, cells: impl Iterator<Item = Point> + Clone, bytes: usize) -> Option<Self> {
        let [width, height] = board.size();
        let mut beacons = Self { gait, blocks_across: width.div_ceil(4) as usize, tables: Vec::new() };
        let length = beacons.blocks_across * height.div_ceil(4) as usize * 16;
        let count = MOST.min(bytes / (length * size_of::<Counts>())).min((width + height) as usize);
        let (width, height, mut frontier) = (i64::from(width), i64::from(height), Frontier::default());
        for number in (0..count as i64).filter(|_| count > 1) {
            let round = 2 * (width + height) * number / count as i64;
            let x = round.min(width) - (round - width - height).clamp(0, width);
            let y = (round - width).clamp(0, height) - (round - 2 * width - height).max(0);
            let beacon = cells.clone().min_by_key(|at| (i64::from(at.x) - x).pow(2) + (i64::from(at.y) - y).pow(2))?;
            beacons.tables.extend(beacons.spread(board, beacon, length, &mut frontier));
        }
        (!beacons.tables.is_empty()).then_some(beacons)
    }

    /// Blocks of four by four cells, a cache line each.
    #[inline]
    fn index(&self, at: Point) -> usize {
        let (x, y) = (at.x as usize, at.y as usize);
        (y / 4 * self.blocks_across + x / 4) * 16 + y % 4 * 4 + x % 4
    }

    #[inline]
    fn length(&self, [straight, diagonal]: Counts) -> u64 {
        u64::from(straight) * self.gait.straight + u64::from(diagonal) * self.gait.diagonal
    }

    /// `None` if a way is too long to count.
    fn spread(&self, board: &Board, beacon: Point, length: usize, frontier: &mut Frontier) -> Option<Vec<Counts>> {
        let mut table = vec![[0; 2]; length];
        frontier.reset(0, 31);
        frontier.push(0, beacon.packed(), AT_REST as u64);
        while let Some((packed, label)) = frontier.pop(u64::MAX) {
            let (at, last) = (Point::unpacked(packed), label as Way % 16);
            let counts = table[self.index(at)];
            if self.length(counts) != label / 16 {
                continue;
            }
            for way in ones(board.ways(at, last).into()) {
                let (next, mut counts): (_, Counts) = (at.moved(way, 1), counts);
                counts[way % 2] = counts[way % 2].checked_add(1)?;
                let (length, known) = (self.length(counts), &mut table[self.index(next)]);
                if next != beacon && (*known == [0; 2] || length < self.length(*known)) {
                    *known = counts;
                    frontier.push(length, next.packed(), length * 16 + way as u64);
                }
            }
        }
        Some(table)
    }

    pub fn bound(&self, trip: &Trip) -> impl Bound + use<'_> {
        let read = |table: &[Counts], at| self.length(table[self.index(at)]) as i64;
        let gains =
            self.tables.iter().map(|table| (read(table, trip.start) - read(table, trip.goal), table.as_slice()));
        let none = (0, self.tables[0].as_slice());
        let (least, most) = gains.fold((none, none), |(least, most), one| {
            (if one.0 < least.0 { one } else { least }, if one.0 > most.0 { one } else { most })
        });
        let (span, chosen) = (trip.span_bound(), [least.1, most.1].map(|table| (table, read(table, trip.goal))));
        move |at| {
            let [one, other] = chosen.map(|(table, goal)| (self.length(table[self.index(at)]) as i64).abs_diff(goal));
            span(at).max(one).max(other)
        }
    }
}
