//! A field of view by shadowcasting, with exact slopes so that it agrees with [`is_clear`](super::line::is_clear).
//!
//! Each octant is scanned outwards. A cell there has a `depth` along the octant's axis and is `aside` of it by no more
//! than that. A beam is a range of slopes, aside over depth, along which nothing has been met yet.

use super::Opacity;
use super::line::has_fence;
use crate::level::{Cell, TileIds};
use crate::model::Feature;
use crate::swar::ones;

/// An end of a beam: just before or just after a slope, as a line may touch a corner.
#[derive(Clone, Copy)]
struct Bound {
    rise: i64,
    run: i64,
    is_after: bool,
}

impl Bound {
    fn before(rise: i64, run: i64) -> Self {
        Self { rise, run, is_after: false }
    }

    fn after(rise: i64, run: i64) -> Self {
        Self { rise, run, is_after: true }
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> bool {
        self.rise * other.run < other.rise * self.run + i64::from(!self.is_after & other.is_after)
    }
}

struct View<'a, 'm> {
    opacity: &'a Opacity<'m>,
    from: Cell,
    /// The square of the radius, rounded down.
    reach: i64,
    /// The first and the last column and row that are on the map and may be within the radius.
    corners: [[i64; 2]; 2],
    /// The words in a row of `seen`.
    words: usize,
    /// A bit for each cell between the corners. Each word is a pair, of the open cells and the opaque ones.
    seen: Vec<[u64; 2]>,
    /// No cell is seen at a greater depth.
    depth: i64,
}

pub(super) fn field_of_view(opacity: &Opacity, from: Cell, radius: f64) -> Vec<Cell> {
    let (grid, radius) = (opacity.model.grid(), radius.min(2e9));
    // The square of a root may round to just under the whole number.
    let rounded = (radius * radius).round();
    let reach = rounded as i64 - i64::from(rounded.sqrt() > radius);
    let span = |at: u32, side: u32| {
        [(i64::from(at) - radius as i64).max(0), (i64::from(at) + radius as i64).min(i64::from(side) - 1)]
    };
    let ([left, right], [top, bottom]) = (span(from.x, grid.width()), span(from.y, grid.height()));
    let words = (right - left) as usize / 64 + 1;
    let seen = vec![[0; 2]; words * (bottom - top + 1) as usize];
    let mut view = View { opacity, from, reach, corners: [[left, top], [right, bottom]], words, seen, depth: 0 };
    view.seen[(i64::from(from.y) - top) as usize * words + (i64::from(from.x) - left) as usize / 64][0] =
        1 << ((i64::from(from.x) - left) % 64);
    let mut beams = Default::default();
    for octant in 0..8 {
        let (axis, signs) = (octant / 4, [1 - (octant & 2) as i64, 1 - 2 * (octant & 1) as i64]);
        match opacity.model.has(Feature::Fences) {
            true => view.scan::<true>(axis, signs, &mut beams),
            false => view.scan::<false>(axis, signs, &mut beams),
        }
    }
    view.list()
}

/// Marks up to `most` cells in a line as seen, as long as they are plain floor, and counts them. The first cell and the
/// stride are each given in the grid and among the bits.
#[inline(always)]
fn light_run(opacity: &Opacity, seen: &mut [[u64; 2]], first: (usize, usize), strides: (i64, i64), most: i64) -> i64 {
    let (rules, (mut index, mut bit), mut count) = (&opacity.model.rules, first, 0);
    let TileIds::Narrow(ids) = opacity.model.grid().ids() else { return 0 };
    while count < most && rules.terrain(ids[index].into()).kind == 0 {
        seen[bit / 64][0] |= 1 << (bit % 64);
        (index, bit) = (index.wrapping_add(strides.0 as usize), bit.wrapping_add(strides.1 as usize));
        count += 1;
    }
    count
}

impl View<'_, '_> {
    /// Scans the octant whose depth runs along x or y, with the `signs` of its depth and its aside.
    fn scan<const FENCES: bool>(&mut self, axis: usize, signs: [i64; 2], [beams, next]: &mut [Vec<[Bound; 2]>; 2]) {
        let (opacity, from, [first, last]) = (self.opacity, self.from, self.corners);
        let (grid, origin) = (opacity.model.grid(), [i64::from(from.x), i64::from(from.y)]);
        let room =
            |axis: usize, sign: i64| if sign > 0 { last[axis] - origin[axis] } else { origin[axis] - first[axis] };
        let strides = |row: i64| if axis == 0 { [signs[0], signs[1] * row] } else { [signs[0] * row, signs[1]] };
        let (in_grid, in_seen) = (strides(grid.width().into()), strides(64 * self.words as i64));
        let (own_index, own_bit) =
            (grid.index(from) as i64, (origin[1] - first[1]) * 64 * self.words as i64 + origin[0] - first[0]);
        let index = |[depth, aside]: [i64; 2]| (own_index + depth * in_grid[0] + aside * in_grid[1]) as usize;
        let is_fenced = |one, other| FENCES && has_fence(grid, grid.cell(index(one)), grid.cell(index(other)));
        let mut widest = room(1 - axis, signs[1]);
        beams.clear();
        beams.push([Bound::before(0, 1), Bound::after(1, 1)]);
        for depth in 1..=room(axis, signs[0]) {
            if depth * depth + widest * widest > self.reach {
                widest = ((self.reach - depth * depth) as f64).sqrt() as i64;
            }
            // Twice the depth of the near and the far side of these cells.
            let (near, far) = (2 * depth - 1, 2 * depth + 1);
            next.clear();
            for &[low, high] in beams.iter() {
                let least = (low.rise * near + low.run - 1) / (2 * low.run);
                let most = ((high.rise * far + high.run) / (2 * high.run)).min(depth).min(widest);
                let (mut open_from, mut was_opaque) = (low, false);
                let mut shade = |begin: Bound, end: Bound| {
                    if open_from.is_below(begin) && open_from.is_below(high) {
                        next.push([open_from, if begin.is_below(high) { begin } else { high }]);
                    }
                    open_from = if open_from.is_below(end) { end } else { open_from };
                };
                let mut aside = least;
                while aside <= most {
                    // An open cell well inside the beam is seen, and casts no shadow.
                    if !FENCES && !was_opaque && aside >= least + 2 {
                        let first =
                            (index([depth, aside]), (own_bit + depth * in_seen[0] + aside * in_seen[1]) as usize);
                        aside += light_run(opacity, &mut self.seen, first, (in_grid[1], in_seen[1]), most - 1 - aside);
                    }
                    let (here, edge) = ([depth, aside], 2 * aside - 1);
                    let is_opaque = opacity.at(index(here));
                    // The cells from which a line comes in by the side, by the corner and by the front.
                    let (beside, diagonal, before) = ([depth, aside - 1], [depth - 1, aside - 1], [depth - 1, aside]);
                    let bars = |by| opacity.at(index(by)) || is_fenced(diagonal, by) || is_fenced(by, here);
                    let is_pinched = aside > least && (was_opaque || FENCES) && bars(beside) && bars(before);
                    let has_front_fence = is_fenced(before, here);
                    let is_lit = low.is_below(Bound::after(aside, depth)) && Bound::before(aside, depth).is_below(high);
                    if is_lit && !if aside == depth { is_pinched } else { has_front_fence } {
                        let bit = (own_bit + depth * in_seen[0] + aside * in_seen[1]) as usize;
                        self.seen[bit / 64][usize::from(is_opaque)] |= 1 << (bit % 64);
                    }
                    if is_opaque {
                        shade(Bound::after(edge, far), Bound::before(edge + 2, near));
                    } else {
                        if aside > 0 && is_fenced(beside, here) {
                            shade(Bound::after(edge, far), Bound::before(edge, near));
                        }
                        if is_pinched {
                            shade(Bound::before(edge, near), Bound::after(edge, near));
                        }
                        if has_front_fence {
                            shade(Bound::after(edge, near), Bound::before(edge + 2, near));
                        }
                    }
                    (was_opaque, aside) = (is_opaque, aside + 1);
                }
                if least <= most && open_from.is_below(high) {
                    next.push([open_from, high]);
                }
            }
            self.depth = self.depth.max(depth);
            std::mem::swap(beams, next);
            if beams.is_empty() {
                return;
            }
        }
    }

    /// The cells that the scans have seen, and the opaque cells that back onto the open ones.
    fn list(&self) -> Vec<Cell> {
        let ([[left, top], [right, bottom]], own) = (self.corners, [i64::from(self.from.x), i64::from(self.from.y)]);
        let around =
            |at: i64, first: i64, last: i64| (at - self.depth - 1).max(first)..=(at + self.depth + 1).min(last);
        let (columns, rows) = (around(own[0], left, right), around(own[1], top, bottom));
        let words = (columns.start() - left) as usize / 64..(columns.end() - left) as usize / 64 + 1;
        let row = |y: i64| &self.seen[(y - top) as usize * self.words..][..self.words];
        let lit = rows
            .clone()
            .flat_map(|y| &row(y)[words.clone()])
            .map(|[open, opaque]| (open | opaque).count_ones() as usize);
        let mut cells = Vec::with_capacity(lit.sum::<usize>() + 8 * self.depth as usize + 8);
        for y in rows {
            let (own_row, inner_row) = (row(y), row(y - (y - own[1]).signum()));
            let open = |word: usize| own_row.get(word).map_or(0, |it| it[0] | inner_row[word][0]);
            for word in words.clone() {
                let (x, mut seen) = (left + 64 * word as i64, own_row[word][0] | own_row[word][1]);
                let cell = |bit: usize| Cell { x: x as u32 + bit as u32, y: y as u32, z: self.from.z };
                let beside =
                    open(word) << 1 | open(word.wrapping_sub(1)) >> 63 | open(word) >> 1 | open(word + 1) << 63;
                for bit in ones((open(word) | beside) & !seen).filter(|&bit| x + bit as i64 <= right) {
                    seen |= u64::from(self.is_backdrop(cell(bit))) << bit;
                }
                while seen != 0 {
                    let first = seen.trailing_zeros() as usize;
                    cells.extend((first..first + (seen >> first).trailing_ones() as usize).map(cell));
                    seen &= seen.wrapping_add(1 << first);
                }
            }
        }
        cells
    }

    /// Whether a cell is opaque, within the radius, and touches an open one that is seen and nearer to the viewer.
    fn is_backdrop(&self, cell: Cell) -> bool {
        let (grid, [[left, top], _]) = (self.opacity.model.grid(), self.corners);
        let [dx, dy] = [i64::from(cell.x) - i64::from(self.from.x), i64::from(cell.y) - i64::from(self.from.y)];
        let (x, y) = ((i64::from(cell.x) - dx.signum()) as u32, (i64::from(cell.y) - dy.signum()) as u32);
        let is_lit = |at: Cell| {
            let column = (i64::from(at.x) - left) as usize;
            self.seen[(i64::from(at.y) - top) as usize * self.words + column / 64][0] >> (column % 64) & 1 == 1
        };
        let joins = |one, other| !self.opacity.model.has(Feature::Fences) || !has_fence(grid, one, other);
        let (sides, corner) = ([Cell { x, ..cell }, Cell { y, ..cell }], Cell { x, y, ..cell });
        dx * dx + dy * dy <= self.reach
            && self.opacity.at(grid.index(cell))
            && sides.into_iter().any(|by| joins(by, cell) && (is_lit(by) || is_lit(corner) && joins(corner, by)))
    }
}
