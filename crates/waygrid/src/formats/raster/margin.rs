//! The white margin round a picture of a maze, through which a route can miss the maze.

use super::outline::Outline;
use super::pixels::Pixels;
use crate::error::{Error, Result};

/// Blackens all that lies outside the outer wall if `is_closed` says so. If it says nothing, refuses a
/// picture in which that could matter: one whose walls enclose a space, with two ways out into the margin.
pub(super) fn settle(pixels: &mut Pixels, lightest_wall: u8, is_closed: Option<bool>) -> Result<()> {
    if is_closed == Some(false) {
        return Ok(());
    }
    let size @ [width, height] = [pixels.width, pixels.height].map(|side| side as usize);
    let strides = [1, width];
    // Whether there is a wall so far `along` a column, for axis 0, or a row.
    let at = |axis: usize, line: usize, along: usize| {
        pixels.shades[line * strides[axis] + along * strides[1 - axis]] <= lightest_wall
    };
    let extent = |axis: usize| {
        let mut walled = (0..size[axis]).filter(|&line| (0..size[1 - axis]).any(|along| at(axis, line, along)));
        walled.next().map(|first| first..walled.next_back().unwrap_or(first) + 1)
    };
    let (Some(columns), Some(rows)) = (extent(0), extent(1)) else { return Ok(()) };
    let extents = [&columns, &rows];
    // The gaps that lead into the margin from one side, or `None` unless that side is mostly wall.
    let gaps = |(axis, is_far): (usize, bool)| {
        let (across, along) = (extents[axis], extents[1 - axis]);
        let line = |depth| if is_far { across.end - 1 - depth } else { across.start + depth };
        // Posts and blurred edges may stand out a little.
        let mut lines = (0..=(across.len() / 16).min(3))
            .map(|depth| Vec::from_iter(along.clone().map(|it| at(axis, line(depth), it))));
        let side = lines.find(|side| side.iter().filter(|&&is_wall| is_wall).count() * 2 > side.len())?;
        let has_margin = if is_far { across.end < size[axis] } else { across.start > 0 };
        Some(side.chunk_by(bool::eq).filter(|run| has_margin && !run[0]).count())
    };
    // A caption may hide one side.
    let gaps = Vec::from_iter([(0, false), (0, true), (1, false), (1, true)].into_iter().filter_map(gaps));
    let is_hollow =
        || pixels.shades.iter().filter(|&&shade| shade <= lightest_wall).count() * 5 <= columns.len() * rows.len() * 4;
    // A maze of another shape leaves corners of its rectangle empty, and has a wall along most of its outline.
    let round = || {
        let outline = Outline::of(pixels, lightest_wall);
        let area: usize = rows.clone().map(|y| outline.columns(y).len()).sum();
        let walled = (area * 10 <= columns.len() * rows.len() * 9).then(|| outline.walled(pixels, lightest_wall))?;
        let is_walled = walled.iter().filter(|&&is_wall| is_wall).count() * 5 >= walled.len() * 4;
        is_walled.then(|| (Some(outline), walled.chunk_by(bool::eq).filter(|run| !run[0]).count()))
    };
    let (outline, ways_out) = if gaps.len() >= 3 { (None, gaps.iter().sum()) } else { round().unwrap_or((None, 0)) };
    if is_closed.is_none() && ways_out >= 2 && is_hollow() {
        let message = "a route could go round the outside of the maze, through the picture's white margin";
        return Err(
            Error::invalid(message).with_help("`--wall margin` closes the margin, and `--floor margin` leaves it open")
        );
    }
    for y in (0..height).filter(|_| is_closed == Some(true)) {
        let in_rectangle = if rows.contains(&y) { columns.clone() } else { 0..0 };
        let kept = outline.as_ref().map_or(in_rectangle, |outline| outline.columns(y));
        let row = &mut pixels.shades[y * width..][..width];
        row[..kept.start].fill(0);
        row[kept.end..].fill(0);
    }
    Ok(())
}
