//! The map as bits, by rows and by columns, so that a straight scan covers 64 cells at a time.

pub(crate) mod bits;
pub(crate) mod components;
pub(crate) mod islands;
pub(crate) mod turns;

use super::lengths::{Compass, EAST, Point, SOUTH, Style, WEST};
use crate::level::{Cell, TileIds};
use crate::model::{Feature, Kind, Model};
use bits::{Bits, pack, transpose};
use turns::{AT_REST, Turns};

/// Lines of cells laid end to end, with one shut cell between them and shut lines before and after.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    pub stride: u32,
    origin: u32,
    pub shut: Bits,
    /// Going back and going on: the cells that are shut, or where a turn may be forced.
    pub stops: [Bits; 2],
}

impl Lines {
    fn all_shut(length: u32, count: u32) -> Self {
        let stride = length + 1;
        let origin = (stride + 256).next_multiple_of(64);
        let shut = Bits::ones((2 * origin + stride * count) as usize / 64 + 1);
        Self { stride, origin, stops: [shut.clone(), shut.clone()], shut }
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
    pub fn words(&self) -> std::ops::Range<usize> {
        self.origin as usize / 64..self.shut.words() - self.origin as usize / 64
    }

    /// For the 64 cells of a word, the shut bits of the line before and the line after: one back, level, and one on.
    #[inline]
    pub fn beside(&self, word: usize) -> [[u64; 3]; 2] {
        let at = word as u32 * 64;
        [at - self.stride, at + self.stride].map(|at| [at - 1, at, at + 1].map(|at| self.shut.read(at)))
    }

    /// Works out one word of `stops`.
    #[inline]
    fn mark_stops(&mut self, word: usize, cuts_corners: bool) {
        let (shut, sides) = (self.shut.word(word), self.beside(word));
        let first = word as u32 * 64;
        for (stops, (behind, ahead)) in self.stops.iter_mut().zip([(2, 0), (0, 2)]) {
            let opens = |side: [u64; 3]| if cuts_corners { side[1] & !side[ahead] } else { side[behind] & !side[1] };
            let entered = !self.shut.read(first + behind as u32 - 1);
            stops.set_word(word, shut | entered & (opens(sides[0]) | opens(sides[1])));
        }
    }

    fn bends_in(&self, word: usize) -> usize {
        (self.stops[1].word(word) ^ self.shut.word(word)).count_ones() as usize
    }

    /// Opens a shut cell or shuts an open one, and gives the change in the number of bends.
    fn flip(&mut self, at: u32, cuts_corners: bool) -> isize {
        let words = self.words();
        let near = [at - self.stride, at, at + self.stride].map(|at| (at as usize - 1) / 64..=(at as usize + 1) / 64);
        // The cell is marked in `stops` too, which keeps `bends_in` true to the count until its word is redone.
        let was_bend = self.stops[1].get(at) && !self.shut.get(at);
        self.shut.flip(at);
        if !was_bend {
            self.stops[1].flip(at);
        }
        let mut change = -isize::from(was_bend);
        for word in near.into_iter().flatten().filter(|word| words.contains(word)) {
            change -= self.bends_in(word) as isize;
            self.mark_stops(word, cuts_corners);
            change += self.bends_in(word) as isize;
        }
        change
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub style: Style,
    pub shut: Shut,
    pub turns: &'static Turns,
    pub rows: Lines,
    pub columns: Lines,
    /// The open cells at which a scan east or south stops: a measure of how cluttered the map is.
    pub bends: usize,
    /// How many edits have changed it.
    pub version: u64,
}

/// Which tiles a board shows as shut, besides walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shut {
    pub pits: bool,
    pub doors: bool,
}

impl Shut {
    /// A pit shuts a cell but not the diagonal steps past it, which one bit a cell cannot say; and a crate can fill it.
    pub fn of(model: &Model) -> Self {
        let guards_corners = model.has(Feature::Diagonals) && model.level.moves().corners < 2;
        Self { pits: !guards_corners && !model.has(Feature::Crates), doors: false }
    }

    pub fn covers(self, kind: &Kind) -> bool {
        kind.wall || self.pits && kind.deadly || self.doors && kind.door.is_some()
    }
}

fn cuts_corners(style: Style) -> bool {
    matches!(style, Style::Eight { corners: 1.. })
}

impl Board {
    pub fn of(model: &Model, style: Style, shut: Shut) -> Self {
        let (width, height) = (model.grid().width(), model.grid().height());
        let (mut rows, mut columns) = (Lines::all_shut(width, height), Lines::all_shut(height, width));
        let (open_bits, row_words) = (open_bits(model, shut), width.div_ceil(64));
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let mut square = [0; 64];
                for (y, open) in (top..height).zip(&mut square) {
                    *open = open_bits[(y * row_words + left / 64) as usize];
                    rows.shut.clear(rows.position(left as i32, y as i32), *open);
                }
                transpose(&mut square);
                for (x, open) in (left..width).zip(square) {
                    columns.shut.clear(columns.position(top as i32, x as i32), open);
                }
            }
        }
        let mut bends = 0;
        for lines in [&mut rows, &mut columns] {
            for word in lines.words() {
                lines.mark_stops(word, cuts_corners(style));
                bends += lines.bends_in(word);
            }
        }
        Self { style, shut, turns: turns::of(style), rows, columns, bends, version: 0 }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.rows.stride - 1, self.columns.stride - 1]
    }

    /// With a bend for every ten cells, jumps are no faster than steps, and their memory nears 16 bytes a cell.
    pub fn is_cluttered(&self) -> bool {
        let [width, height] = self.size();
        self.bends * 10 > width as usize * height as usize
    }

    /// Catches up with an edit, and says whether the cell has opened or shut.
    pub fn edited(&mut self, model: &Model, cell: Cell) -> bool {
        let at = Point::of(cell);
        let covers_shut = || model.topology.body(cell).any(|cell| self.shut.covers(model.kind_at(cell)));
        if self.is_shut(at) == (!model.topology.has_room(cell) || covers_shut()) {
            return false;
        }
        for (lines, along, line) in [(&mut self.rows, at.x, at.y), (&mut self.columns, at.y, at.x)] {
            let change = lines.flip(lines.position(along, line), cuts_corners(self.style));
            self.bends = self.bends.wrapping_add_signed(change);
        }
        self.version += 1;
        true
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

    /// The lines that run along a straight way, a cell's position in them, and whether the way leads on or back.
    #[inline(always)]
    pub fn along(&self, at: Point, way: Compass) -> (&Lines, u32, bool) {
        match way {
            EAST | WEST => (&self.rows, self.rows.position(at.x, at.y), way == EAST),
            _ => (&self.columns, self.columns.position(at.y, at.x), way == SOUTH),
        }
    }

    /// How many steps can be made along a straight way.
    #[inline]
    pub fn clearance(&self, at: Point, way: Compass) -> i32 {
        let (lines, position, forward) = self.along(at, way);
        lines.shut.distance(position, forward) as i32 - 1
    }

    /// Whether so many steps can be made one way.
    #[inline]
    pub fn is_clear(&self, from: Point, (way, steps): (Compass, i32)) -> bool {
        if way % 2 == 0 {
            return steps == 0 || self.clearance(from, way) >= steps;
        }
        (0..steps).all(|made| self.ways(from.moved(way, made), AT_REST) >> way & 1 == 1)
    }
}

/// A bit for each cell on which the walker covers nothing that is shut, in rows of whole words.
fn open_bits(model: &Model, shut: Shut) -> Vec<u64> {
    let (grid, is_open) = (model.grid(), |tile: u32| !shut.covers(model.rules.kind_of_tile(tile)));
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    let listed =
        |open: bool| Vec::from_iter(grid.used().map(|(tile, _)| tile).filter(|&it| is_open(it) == open).take(17));
    let (few, lists_open) =
        std::cmp::min_by_key((listed(true), true), (listed(false), false), |(tiles, _)| tiles.len());
    let word = |first: usize, count: usize| {
        let mut flags = [0; 64];
        match grid.ids() {
            // Comparing with each of a few tiles takes vector instructions, and looking up does not.
            TileIds::Narrow(ids) if few.len() <= 16 && first + 64 <= ids.len() => {
                for &tile in &few {
                    let cells = flags.iter_mut().zip(&ids[first..first + 64]);
                    cells.for_each(|(flag, &id)| *flag |= u8::from(id == tile as u8));
                }
            }
            ids => (0..count).for_each(|cell| flags[cell] = u8::from(is_open(ids.get(first + cell)) == lists_open)),
        }
        (pack(&flags) ^ u64::from(lists_open).wrapping_sub(1)) & u64::MAX >> (64 - count)
    };
    let (row_words, mut bits) = (width.div_ceil(64), Vec::with_capacity(width.div_ceil(64) * height));
    for y in 0..height {
        bits.extend((0..width).step_by(64).map(|left| word(y * width + left, (width - left).min(64))));
    }
    // Erosion: each round makes the body up to twice as wide and as tall.
    let (mut side, size) = (1, (model.topology.size as usize).min(width.max(height) + 1));
    while side < size {
        let by = side.min(size - side).min(63);
        for index in 0..bits.len() {
            let east = if (index + 1) % row_words == 0 { 0 } else { bits[index + 1] };
            bits[index] &= bits[index] >> by | east << (64 - by);
        }
        (0..bits.len()).for_each(|index| bits[index] &= bits.get(index + by * row_words).copied().unwrap_or(0));
        side += by;
    }
    bits
}
