//! The outline of an object.

/// A place on the map, in cells from its top left corner.
pub(in crate::formats) type Point = [f64; 2];

#[derive(Clone, Debug)]
pub(in crate::formats) enum Shape {
    /// A rectangle, turned or not, by its corners. A point is one with no size.
    Rectangle([Point; 4]),
    Polygon(Vec<Point>),
    /// An ellipse or the like. Its narrow tips, unlike a polygon's, cover no cell.
    Solid(Vec<Point>),
    Line(Vec<Point>),
}

/// A shape, and the point that it stands on, where what is only ever one cell goes.
#[derive(Clone, Debug)]
pub(in crate::formats) struct Placed {
    pub shape: Shape,
    pub feet: Point,
}

/// The column or row that a coordinate lies in.
pub(super) fn square_of(along: f64) -> i64 {
    // The nudge keeps a point on a grid line from falling short by rounding.
    (along + 1e-6).floor().clamp(-4e9, 4e9) as i64
}

impl Placed {
    pub fn moved(&self, [dx, dy]: Point) -> Self {
        let moved = |[x, y]: Point| [x + dx, y + dy];
        Self { shape: self.shape.mapped(moved), feet: moved(self.feet) }
    }
}

impl Shape {
    pub fn rectangle([left, top]: Point, [width, height]: Point) -> Self {
        Self::Rectangle([[left, top], [left + width, top], [left + width, top + height], [left, top + height]])
    }

    pub fn points(&self) -> &[Point] {
        match self {
            Self::Rectangle(corners) => corners,
            Self::Polygon(points) | Self::Solid(points) | Self::Line(points) => points,
        }
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let mut shape = self.clone();
        let points: &mut [Point] = match &mut shape {
            Self::Rectangle(corners) => corners,
            Self::Polygon(points) | Self::Solid(points) | Self::Line(points) => points,
        };
        points.iter_mut().for_each(|point| *point = map(*point));
        shape
    }

    /// The least and the greatest value of one coordinate.
    pub(super) fn extent(&self, axis: usize) -> (f64, f64) {
        let along = self.points().iter().map(|point| point[axis]);
        (along.clone().fold(f64::INFINITY, f64::min), along.fold(f64::NEG_INFINITY, f64::max))
    }

    pub fn middle(&self) -> Point {
        [0, 1].map(|axis| self.extent(axis)).map(|(least, most)| (least + most) / 2.0)
    }

    /// The first and the last cell that it reaches along one axis.
    pub fn reach(&self, axis: usize) -> (i64, i64) {
        let (least, most) = self.extent(axis);
        if let Self::Line(_) = self { (square_of(least), square_of(most)) } else { covered(least, most) }
    }
}

/// The first and last cell whose centre lies in a stretch; if none does, the cell at its middle.
pub(super) fn covered(least: f64, most: f64) -> (i64, i64) {
    let [first, end] = [least, most].map(|along| (along - 0.5 - 1e-6).ceil().clamp(-4e9, 4e9) as i64);
    let middle = square_of((least + most) / 2.0);
    if first < end { (first, end - 1) } else { (middle, middle) }
}

/// The part of a line from one point to another that lies from `[0, 0]` to just short of `size`.
pub(super) fn clipped(from: Point, to: Point, size: Point) -> Option<[Point; 2]> {
    let (mut enters, mut leaves) = (0f64, 1f64);
    for axis in 0..2 {
        let (edges, length) = ([-1e-7, size[axis] - 1e-4], to[axis] - from[axis]);
        if length == 0.0 && !(edges[0]..=edges[1]).contains(&from[axis]) {
            return None;
        }
        let [one, other] = edges.map(|edge| (edge - from[axis]) / length);
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    (enters <= leaves)
        .then(|| [enters, leaves].map(|share| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))))
}
