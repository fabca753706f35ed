//! The outline of a tile or an object.

/// A place on the map, in cells from its top left corner.
pub(in crate::formats) type Point = [f64; 2];

#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum Form {
    /// Just the cell at its feet.
    Cell,
    /// Turned or not. A point is one with no size.
    Rectangle,
    Polygon,
    /// An ellipse or the like. Its narrow tips, unlike a polygon's, cover no cell.
    Solid,
    Line,
}

#[derive(Clone)]
pub(in crate::formats) struct Shape {
    pub form: Form,
    pub points: Vec<Point>,
    /// The point that it stands on, where what is only ever one cell goes.
    pub feet: Point,
}

pub(in crate::formats) fn add([x, y]: Point, [dx, dy]: Point) -> Point {
    [x + dx, y + dy]
}

/// The column or row that a coordinate lies in.
pub(super) fn square_of(along: f64) -> i64 {
    // The nudge keeps a point on a grid line from falling short by rounding.
    (along + 1e-6).floor().clamp(-4e9, 4e9) as i64
}

impl Shape {
    pub fn new(form: Form, points: Vec<Point>) -> Self {
        Self { form, feet: points.first().copied().unwrap_or_default(), points }
    }

    /// The cell `[0, 0]`. Moved by half a cell, it stays there, as a rectangle would.
    pub fn cell() -> Self {
        Self::new(Form::Cell, vec![[0.49999; 2]])
    }

    pub fn rectangle(corner: Point, size @ [width, height]: Point) -> Self {
        Self::new(Form::Rectangle, [[0.0; 2], [width, 0.0], size, [0.0, height]].map(|it| add(corner, it)).into())
    }

    pub fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        self.points.iter_mut().chain([&mut self.feet]).for_each(|point| *point = map(*point));
        self
    }

    /// The least and the greatest value of one coordinate.
    pub(super) fn extent(&self, axis: usize) -> (f64, f64) {
        let along = self.points.iter().map(|point| point[axis]);
        (along.clone().fold(f64::INFINITY, f64::min), along.fold(f64::NEG_INFINITY, f64::max))
    }

    pub fn middle(&self) -> Point {
        [0, 1].map(|axis| self.extent(axis)).map(|(least, most)| (least + most) / 2.0)
    }

    /// The first and the last cell that it reaches along one axis.
    pub fn reach(&self, axis: usize) -> (i64, i64) {
        let (least, most) = self.extent(axis);
        if self.form == Form::Line { (square_of(least), square_of(most)) } else { covered(least, most) }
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
