//! The map as bits, so that a straight scan covers 64 cells at a time. Only the rows are made before they are needed.

use std::ops::Range;
use std::sync::OnceLock;

use crate::bits::{Bits, transpose};
use crate::lengths::{Compass, EAST, Point, SOUTH, Style, WEST};
use crate::turns::{self, AT_REST, Turns};

/// Lines of cells laid end to end, with one shut cell between them and shut lines before and after.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    pub stride: u32,
    origin: u32,
    pub shut: Bits,
    stops: OnceLock<[Bits; 2]>,
}

impl Lines {
    fn all_shut(length: u32, count: u32) -> Self {
        let stride = length + 1;
        let origin = (stride + 256).next_multiple_of(64);
        let shut = Bits::ones((2 * origin + stride * count) as usize / 64 + 1);
        Self { stride, origin, shut, stops: OnceLock::new() }
    }

    #[inline]
    pub fn position(&self, along: i32, line: i32) -> u32 {
        self.origin.wrapping_add_signed(line * self.stride as i32 + along)
    }

    /// The cell at a position, with `x` along the lines.
    pub fn point(&self, position: u32) -> Point {
        let offset = position - self.origin;
        Point { x: (offset % self.stride) as i32, y: (offset / self.stride) as i32 }
    }

    /// The words that hold the map's cells.
    pub fn words(&self) -> Range<usize> {
        self.origin as usize / 64..self.shut.words() - self.origin as usize / 64
    }

    /// For the 64 cells of a word, the shut bits of the line before and the line after: one back, level, and one on.
    #[inline(always)]
    pub fn beside(&self, word: usize) -> [[u64; 3]; 2] {
        let around = |at: u32| [self.shut.read(at - 1), self.shut.read(at), self.shut.read(at + 1)];
        [around(word as u32 * 64 - self.stride), around(word as u32 * 64 + self.stride)]
    }

    /// Going back and going on: the cells that are shut, or where a turn may be forced.
    #[inline]
    pub fn stops(&self, style: Style) -> &[Bits; 2] {
        self.stops.get_or_init(|| {
            let mut stops = [self.shut.clone(), self.shut.clone()];
            self.words().for_each(|word| self.mark_stops(&mut stops, word, style));
            stops
        })
    }

    #[inline]
    fn mark_stops(&self, stops: &mut [Bits; 2], word: usize, style: Style) {
        let [back, on] = self.bends(word, style);
        stops[0].set_word(word, self.shut.word(word) | back);
        stops[1].set_word(word, self.shut.word(word) | on);
    }

    /// The open cells among one word of the stops.
    #[inline(always)]
    fn bends(&self, word: usize, style: Style) -> [u64; 2] {
        let (sides, cuts_corners) = (self.beside(word), style.cuts_corners());
        let bends = |behind: usize, ahead: usize| {
            let opens = |side: [u64; 3]| if cuts_corners { side[1] & !side[ahead] } else { side[behind] & !side[1] };
            let barred = self.shut.word(word) | self.shut.read((word * 64 + behind - 1) as u32);
            !barred & (opens(sides[0]) | opens(sides[1]))
        };
        [bends(2, 0), bends(0, 2)]
    }

    fn flip(&mut self, along: i32, line: i32, style: Style) {
        let at = self.position(along, line);
        self.shut.flip(at);
        let Some(mut stops) = self.stops.take() else { return };
        let near = [at - self.stride, at, at + self.stride].map(|at| (at as usize - 1) / 64..=(at as usize + 1) / 64);
        for word in near.into_iter().flatten().filter(|word| self.words().contains(word)) {
            self.mark_stops(&mut stops, word, style);
        }
        self.stops = stops.into();
    }

    /// Shuts each cell on which a square would cover a shut one. Each round makes the square up to twice as large.
    fn erode(&mut self, body: u32) {
        let (mut side, end) = (1, self.words().end * 64);
        while side < body.min(self.stride) {
            let by = side.min(body - side);
            for offset in [by as usize, by as usize * self.stride as usize] {
                for word in self.words() {
                    let beyond =
                        if word * 64 + offset < end { self.shut.read((word * 64 + offset) as u32) } else { !0 };
                    self.shut.set_word(word, self.shut.word(word) | beyond);
                }
            }
            side += by;
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bitmap {
    pub style: Style,
    pub size: [u32; 2],
    turns: &'static Turns,
    pub rows: Lines,
    columns: OnceLock<Lines>,
    bends: OnceLock<u64>,
    /// How many edits have changed it.
    pub version: u64,
}

impl Bitmap {
    pub fn new(size: [u32; 2], style: Style, body: u32, shut: impl Fn(usize, usize) -> u64) -> Self {
        let (mut rows, [width, height]) = (Lines::all_shut(size[0], size[1]), size.map(|side| side as usize));
        for y in 0..height {
            for left in (0..width).step_by(64) {
                let count = (width - left).min(64);
                let open = !shut(y * width + left, count) & u64::MAX >> (64 - count);
                rows.shut.clear(rows.position(left as i32, y as i32), open);
            }
        }
        rows.erode(body);
        Self {
            style,
            size,
            turns: turns::of(style),
            rows,
            columns: OnceLock::new(),
            bends: OnceLock::new(),
            version: 0,
        }
    }

    #[inline]
    pub fn area(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    #[inline]
    pub fn columns(&self) -> &Lines {
        self.columns.get_or_init(|| {
            let (mut columns, [width, height]) =
                (Lines::all_shut(self.size[1], self.size[0]), self.size.map(|it| it as i32));
            for top in (0..height).step_by(64) {
                for left in (0..width).step_by(64) {
                    let mut square = [0; 64];
                    for (y, open) in (top..height).zip(&mut square) {
                        *open = !self.rows.shut.read(self.rows.position(left, y));
                    }
                    transpose(&mut square);
                    (left..width).zip(square).for_each(|(x, open)| columns.shut.clear(columns.position(top, x), open));
                }
            }
            columns
        })
    }

    /// About how many open cells stop a scan east or south, by a sample of the rows. A corner stops one of each.
    #[inline]
    pub fn bends(&self) -> u64 {
        const SAMPLE: u64 = 256;
        *self.bends.get_or_init(|| {
            let (first, words) = (self.rows.words().start, self.rows.words().len() as u64);
            // Steps of the golden ratio fall in with no pattern of the map.
            let pick = |nth: u64| if words <= SAMPLE { nth } else { (nth * 0x9e37_79b9 % (1 << 32) * words) >> 32 };
            let count = |nth| u64::from(self.rows.bends(first + pick(nth) as usize, self.style)[1].count_ones());
            2 * (0..words.min(SAMPLE)).map(count).sum::<u64>() * words / words.min(SAMPLE)
        })
    }

    /// Opens a shut cell or shuts an open one.
    pub fn flip(&mut self, at: Point) {
        self.rows.flip(at.x, at.y, self.style);
        if let Some(columns) = self.columns.get_mut() {
            columns.flip(at.y, at.x, self.style);
        }
        self.bends.take();
        self.version += 1;
    }

    #[inline]
    pub fn is_shut(&self, at: Point) -> bool {
        self.rows.shut.get(self.rows.position(at.x, at.y))
    }

    /// A bit for each way worth trying from a cell, after a step `last`.
    #[inline(always)]
    pub fn ways(&self, at: Point, last: Compass) -> u8 {
        let Lines { shut, stride, .. } = &self.rows;
        let left = self.rows.position(at.x, at.y) - 1;
        let block = shut.peek(left - stride) & 7 | (shut.peek(left) & 7) << 3 | (shut.peek(left + stride) & 7) << 6;
        self.turns[last][block as usize]
    }

    /// How many steps can be made along a straight way.
    #[inline]
    pub fn clearance(&self, at: Point, way: Compass) -> i32 {
        let (lines, position, forward) = along(&self.rows, || self.columns(), at, way);
        lines.shut.distance(position, forward) as i32 - 1
    }

    /// Whether so many steps can be made one way.
    #[inline]
    pub fn is_clear(&self, from: Point, (way, steps): (Compass, i32)) -> bool {
        if way % 4 == 2 || way % 4 == 0 && self.columns.get().is_some() {
            return steps == 0 || self.clearance(from, way) >= steps;
        }
        (0..steps).all(|made| self.ways(from.moved(way, made), AT_REST) >> way & 1 == 1)
    }
}

/// The lines that run along a straight way, a cell's position in them, and whether the way leads on or back.
#[inline(always)]
pub(crate) fn along<'a>(
    rows: &'a Lines,
    columns: impl FnOnce() -> &'a Lines,
    at: Point,
    way: Compass,
) -> (&'a Lines, u32, bool) {
    if matches!(way, EAST | WEST) {
        return (rows, rows.position(at.x, at.y), way == EAST);
    }
    let columns = columns();
    (columns, columns.position(at.y, at.x), way == SOUTH)
}
