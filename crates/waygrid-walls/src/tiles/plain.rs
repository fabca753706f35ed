//! The flood on a [`Bitmap`], for four ways, or for eight that cost the same and pass any corner.

use super::{Ending, Flood, Ground, Memory, Spot, columns};
use crate::bitmap::Bitmap;
use crate::lengths::{Point, Style};
use crate::trip::{Found, Log, Stopped, Trip};

struct Plain<'a, const WAYS: usize>(&'a Bitmap);

impl<const WAYS: usize> Ground for Plain<'_, WAYS> {
    const WAYS: usize = WAYS;

    #[inline(always)]
    fn size(&self) -> [u32; 3] {
        [self.0.size[0], self.0.size[1], 1]
    }

    #[inline(never)]
    fn tile(&self, first: Spot) -> [u64; 2] {
        let (rows, [width, height]) = (&self.0.rows, self.0.size.map(|side| side as i32));
        let row = |y: i32| (!rows.shut.peek(rows.position(first.x, first.y + y)) & 0xff) << (8 * y);
        [(0..(height - first.y).min(8)).fold(0, |cells, y| cells | row(y)) & columns(width - first.x), 0]
    }
}

pub(crate) fn search(trip: &Trip, memory: &mut Memory, log: &mut Log) -> Result<Found, Stopped> {
    let flood = if trip.lengths.style == Style::Four { flood::<4> } else { flood::<8> };
    flood(trip, memory, log)
}

fn flood<const WAYS: usize>(trip: &Trip, memory: &mut Memory, log: &mut Log) -> Result<Found, Stopped> {
    let (ground, ends) =
        (Plain::<WAYS>(trip.bitmap), [trip.start, trip.goal].map(|Point { x, y }| Spot { x, y, z: 0 }));
    let (mut flood, patience, mut expanded, mut last) = (Flood::new(&ground, memory, ends), trip.patience(), 0, None);
    let ending = flood.run(|| {
        expanded += 1;
        log.expand(1).map(|()| expanded == patience && trip.is_cut_off())
    });
    Ok(match ending? {
        Ending::Stopped => Found::NoRoute,
        Ending::Exhausted => trip.exhausted(expanded),
        Ending::Reached => {
            let traced = flood.trace(|Spot { x, y, .. }, step| {
                if last.replace(step) != Some(step) {
                    log.trail.push(Point { x, y });
                }
            });
            log.trail.push(trip.start);
            traced.map_or(Found::Unknown, |()| Found::Route)
        }
    })
}
