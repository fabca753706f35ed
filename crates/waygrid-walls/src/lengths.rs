//! How a walker moves on a plain map, in whole numbers.

/// A compass direction, clockwise from north.
pub(crate) type Compass = usize;

pub(crate) const NORTH: Compass = 0;
pub(crate) const EAST: Compass = 2;
pub(crate) const SOUTH: Compass = 4;
pub(crate) const WEST: Compass = 6;

pub(crate) const STEPS: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The way whose steps have these signs; north for none.
#[inline]
pub(crate) const fn way_of(dx: i32, dy: i32) -> Compass {
    [7, 0, 1, 6, 0, 2, 5, 4, 3][(3 * dy.signum() + dx.signum() + 4) as usize]
}

/// A cell with signed coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Point {
    /// The most columns or rows between two cells.
    #[inline]
    pub fn chebyshev(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    #[inline]
    pub(crate) fn moved(self, way: Compass, steps: i32) -> Self {
        let (dx, dy) = STEPS[way];
        Self { x: self.x + dx * steps, y: self.y + dy * steps }
    }

    /// Ordered row by row.
    #[inline]
    pub(crate) fn packed(self) -> u32 {
        self.x as u32 | (self.y as u32) << 16
    }

    #[inline]
    pub(crate) fn unpacked(bits: u32) -> Self {
        Self { x: (bits & 0xffff) as i32, y: (bits >> 16) as i32 }
    }
}

/// Which steps are worth making. No edit changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Straight steps.
    Four,
    /// Diagonal steps too.
    Eight {
        /// How many of the two cells beside one may be shut: 0, 1 or 2.
        corners: u8,
    },
}

impl Style {
    pub(crate) fn cuts_corners(self) -> bool {
        matches!(self, Self::Eight { corners: 1.. })
    }
}

/// Lengths are the prices of the two kinds of step, scaled so that a straight one is between 2^31 and 2^32.
///
/// Whole prices scale exactly. Others are rounded by at most 2^-32 of themselves, so a shortest route is within 1e-9
/// of the cheapest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lengths {
    /// That of the map on which they are used.
    pub style: Style,
    pub(crate) straight: u64,
    /// Strictly between one and two straight steps; for four ways, exactly two.
    pub(crate) diagonal: u64,
    /// Of a straight step and a diagonal one.
    pub(crate) prices: [f64; 2],
}

impl Lengths {
    /// For a map of this size, on which a straight step has this price and a diagonal one `factor` times as much.
    /// `None` if no search here is exact for them.
    #[inline]
    pub fn new([width, height]: [u32; 2], steps: Style, price: f64, factor: f64) -> Option<Self> {
        // Coordinates must fit 16 bits, and the dearest route 2^53.
        if width.max(height) >= 1 << 16 || !(1e-30..4e6).contains(&price) {
            return None;
        }
        let style = match steps {
            Style::Eight { .. } if (1.0..2.0).contains(&factor) => steps,
            // One of the cells beside a diagonal step is open, and the way through it is no dearer.
            Style::Eight { corners: ..2 } if factor >= 2.0 => Style::Four,
            Style::Eight { .. } => return None,
            Style::Four => steps,
        };
        let scale = f64::from_bits((2 * 1023 + 31 - (price.to_bits() >> 52)) << 52);
        let prices = [price, price * factor];
        let [straight, diagonal] = prices.map(|price| (price * scale + 0.5) as u64);
        // With a factor of 1, the extra unit picks the fewest diagonals among the routes with fewest steps.
        let diagonal = if style == Style::Four { 2 * straight } else { diagonal.clamp(straight + 1, 2 * straight - 1) };
        Some(Self { style, straight, diagonal, prices })
    }

    /// Whether all steps cost the same, and each is allowed if the cell that it enters is open.
    pub fn counts_steps(&self) -> bool {
        self.style == Style::Four || self.style == Style::Eight { corners: 2 } && self.prices[0] == self.prices[1]
    }

    /// The length of a shortest way if nothing were in it.
    #[inline]
    pub(crate) fn span(&self, from: Point, to: Point) -> u64 {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        u64::from(across.max(down)) * self.straight + u64::from(across.min(down)) * (self.diagonal - self.straight)
    }

    /// The direct way as two runs: diagonal and then straight, or for four ways vertical and then horizontal.
    #[inline]
    pub(crate) fn runs(&self, from: Point, to: Point) -> [(Compass, i32); 2] {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        if self.style == Style::Four {
            return [(way_of(0, dy), dy.abs()), (way_of(dx, 0), dx.abs())];
        }
        let slanted = dx.abs().min(dy.abs());
        let rest = way_of(dx - slanted * dx.signum(), dy - slanted * dy.signum());
        [(way_of(dx, dy), slanted), (rest, (dx.abs() - dy.abs()).abs())]
    }
}
