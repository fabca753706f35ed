//! Four ways: the flood over [tiles](crate::search::accelerators::tiles) of bits, on a plain map.

use crate::error::Result;
use crate::search::Meter;
use crate::search::accelerators::plain::board::Board;
use crate::search::accelerators::plain::lengths::Point;
use crate::search::accelerators::plain::trip::{Found, Trip};
use crate::search::accelerators::tiles::{Ending, Flood, Ground, Memory, Spot, columns};

impl Ground for Board {
    #[inline(always)]
    fn size(&self) -> [u32; 3] {
        let [width, height] = Board::size(self);
        [width, height, 1]
    }

    #[inline(never)]
    fn tile(&self, first: Spot) -> [u64; 2] {
        let [width, height] = Board::size(self).map(|side| side as i32);
        let row = |y: i32| (!self.rows.shut.peek(self.rows.position(first.x, first.y + y)) & 0xff) << (8 * y);
        [(0..(height - first.y).min(8)).fold(0, |cells, y| cells | row(y)) & columns(width - first.x), 0]
    }
}

pub(crate) fn search(trip: &Trip, memory: &mut Memory, trail: &mut Vec<Point>, meter: &mut Meter) -> Result<Found> {
    let mut flood = Flood::new(trip.board, memory, [trip.start, trip.goal].map(|Point { x, y }| Spot { x, y, z: 0 }));
    let (mut patience, mut last) = (trip.patience(), None);
    Ok(match flood.run(meter, |_| Ok(patience.has_shown_no_route()))? {
        Ending::Stopped => Found::NoRoute,
        Ending::Exhausted => patience.exhausted(),
        Ending::Reached => {
            let traced = flood.trace(|Spot { x, y, .. }, step| {
                if last.replace(step) != Some(step) {
                    trail.push(Point { x, y });
                }
            });
            trail.push(trip.start);
            traced.map_or(Found::Unknown, |()| Found::Route)
        }
    })
}
