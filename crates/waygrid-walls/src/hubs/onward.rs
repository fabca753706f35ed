//! Which corners a shortest route can go on from, given the side that it comes from.
//!
//! Between cells that see each other, the two kinds of step can come in any order. So where two such links of a
//! shortest route meet, each step of the one must be fit to come before each step of the other. A corner that is
//! walked at face on, like most of those along a slanting wall, has no such link to another corner.

use crate::bitmap::Bitmap;
use crate::lengths::{Compass, Lengths, Point, Style};
use crate::support::swar::ones;

/// A number below 27 that tells which ways a link is made of.
#[inline]
pub(crate) fn sector(from: Point, to: Point) -> u32 {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    (13 + 9 * (dx.abs() - dy.abs()).signum() + 3 * dy.signum() + dx.signum()) as u32
}

fn ways_between(lengths: &Lengths, from: Point, to: Point) -> u8 {
    lengths.runs(from, to).iter().fold(0, |ways, &(way, steps)| ways | u8::from(steps > 0) << way)
}

/// A bit for each sector from which a route can come into a corner and go on to one of those that it sees.
pub(crate) fn sectors(bitmap: &Bitmap, lengths: &Lengths, corner: Point, seen: impl Iterator<Item = Point>) -> u32 {
    let mut links: Vec<u8> = seen.map(|to| ways_between(lengths, corner, to)).collect();
    links.sort_unstable();
    links.dedup();
    let gentle: u8 = if lengths.style == Style::Four { 0b0100_0101 } else { 0b1000_0011 };
    let after = |last: Compass| gentle.rotate_left(last as u32) | bitmap.ways(corner, last);
    let around = (0..25).map(|index| Point { x: corner.x + index % 5 - 2, y: corner.y + index / 5 - 2 });
    around.fold(0, |sectors, from| {
        let fit = ones(ways_between(lengths, from, corner).into()).fold(u8::MAX, |fit, last| fit & after(last));
        sectors | u32::from(links.iter().any(|link| link & !fit == 0)) << sector(from, corner)
    })
}
