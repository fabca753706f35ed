//! The convex hull of a picture's walls, which is the outline of a round or many-sided maze.

use std::ops::Range;

use super::pixels::Pixels;

/// The row and column of a pixel.
type Corner = [i64; 2];

/// The corners of the left side and of the right, each from the top down.
pub(super) struct Outline([Vec<Corner>; 2]);

impl Outline {
    pub fn of(pixels: &Pixels, lightest_wall: u8) -> Self {
        let (mut sides, is_wall) = ([Vec::<Corner>::new(), Vec::new()], |&shade: &u8| shade <= lightest_wall);
        for (y, row) in (0..).zip(pixels.shades.chunks(pixels.width as usize)) {
            let Some((first, last)) = row.iter().position(is_wall).zip(row.iter().rposition(is_wall)) else { continue };
            // Andrew's monotone chain.
            for ((side, x), outward) in sides.iter_mut().zip([first as i64, last as i64]).zip([-1, 1]) {
                while let [.., [y0, x0], [y1, x1]] = side[..]
                    && ((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)) * outward <= 0
                {
                    side.pop();
                }
                side.push([y, x]);
            }
        }
        Self(sides)
    }

    /// The columns of a row that are on or within the outline.
    pub fn columns(&self, y: usize) -> Range<usize> {
        let [left, right] = self.0.each_ref().map(|side| {
            let below = side.partition_point(|corner| corner[0] < y as i64);
            let [y1, x1] = *side.get(below)?;
            let [y0, x0] = if y1 == y as i64 { [y1 - 1, x1] } else { side[below.checked_sub(1)?] };
            Some(x0 as f64 + ((x1 - x0) * (y as i64 - y0)) as f64 / (y1 - y0) as f64)
        });
        left.zip(right).map_or(0..0, |(left, right)| left.ceil() as usize..right as usize + 1)
    }

    /// For each pixel once round the outline, from a corner on, whether a wall is on or beside it.
    pub fn walled(&self, pixels: &Pixels, lightest_wall: u8) -> Vec<bool> {
        let [left, right] = &self.0;
        let corners = Vec::from_iter(left.iter().chain(right.iter().rev()).chain(left.first()));
        let is_wall = |y: i64, x: i64| {
            let is_inside = (0..pixels.width.into()).contains(&x) && (0..pixels.height.into()).contains(&y);
            is_inside && pixels.shades[(y * i64::from(pixels.width) + x) as usize] <= lightest_wall
        };
        let edge = |pair: &[&Corner]| {
            let ([y0, x0], [y1, x1]) = (*pair[0], *pair[1]);
            let steps = (y1 - y0).abs().max((x1 - x0).abs());
            (0..steps).map(move |step| [y0 + (y1 - y0) * step / steps, x0 + (x1 - x0) * step / steps])
        };
        corners
            .windows(2)
            .flat_map(edge)
            .map(|[y, x]| (0..9).any(|it| is_wall(y + it / 3 - 1, x + it % 3 - 1)))
            .collect()
    }
}
