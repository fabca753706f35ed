//! The cells that an object covers.

use crate::level::Cell;

/// A place on the map, in cells from its top left corner.
pub(in crate::formats) type Point = [f64; 2];

#[derive(Clone, Debug)]
pub(in crate::formats) enum Shape {
    /// A rectangle, turned or not, by its corners. A point is one with no size.
    Rectangle([Point; 4]),
    Polygon(Vec<Point>),
    Line(Vec<Point>),
}

pub(in crate::formats) fn cell_of(point: Point) -> [i64; 2] {
    // The nudge keeps a point on a grid line from falling short by rounding.
    point.map(|along| (along + 1e-6).floor().clamp(-4e9, 4e9) as i64)
}

impl Shape {
    pub fn rectangle([left, top]: Point, [width, height]: Point) -> Self {
        Self::Rectangle([[left, top], [left + width, top], [left + width, top + height], [left, top + height]])
    }

    pub fn points(&self) -> &[Point] {
        match self {
            Self::Rectangle(corners) => corners,
            Self::Polygon(points) | Self::Line(points) => points,
        }
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Rectangle(corners) => Self::Rectangle(corners.map(map)),
            Self::Polygon(points) => Self::Polygon(points.iter().copied().map(map).collect()),
            Self::Line(points) => Self::Line(points.iter().copied().map(map).collect()),
        }
    }

    /// The least and the greatest value of one coordinate.
    fn extent(&self, axis: usize) -> (f64, f64) {
        let along = self.points().iter().map(|point| point[axis]);
        (along.clone().fold(f64::INFINITY, f64::min), along.fold(f64::NEG_INFINITY, f64::max))
    }

    /// The cell at its middle.
    pub fn centre(&self) -> [i64; 2] {
        cell_of([0, 1].map(|axis| self.extent(axis)).map(|(least, most)| (least + most) / 2.0))
    }

    /// The first and the last cell that it reaches along one axis.
    pub fn reach(&self, axis: usize) -> (i64, i64) {
        let (least, most) = self.extent(axis);
        if let Self::Line(_) = self { (cell_of([least; 2])[0], cell_of([most; 2])[0]) } else { covered(least, most) }
    }

    /// Calls `visit` with the cells of the map whose centres are inside. A shape too thin for that takes those along it.
    pub(super) fn fill(&self, [width, height]: [u32; 2], mut visit: impl FnMut(Cell)) {
        let points = self.points();
        let ((top, bottom), (first, last)) = (self.extent(1), self.reach(1));
        for y in first.max(0)..=last.min(i64::from(height) - 1) {
            let level = if first == last { (top + bottom) / 2.0 } else { y as f64 + 0.5 };
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crossing = edges.filter(|(from, to)| (from[1] <= level) != (to[1] <= level));
            let mut xs: Vec<f64> = crossing
                .map(|(from, to)| from[0] + (level - from[1]) / (to[1] - from[1]) * (to[0] - from[0]))
                .collect();
            if xs.is_empty() && first == last {
                xs.extend(<[f64; 2]>::from(self.extent(0)));
            }
            xs.sort_by(f64::total_cmp);
            for &[left, right] in xs.as_chunks().0 {
                let (first, last) = covered(left, right);
                (first.max(0)..=last.min(i64::from(width) - 1)).for_each(|x| visit(Cell::new(x as u32, y as u32)));
            }
        }
    }
}

/// The first and last cell whose centre lies in a stretch; if none does, the cell at its middle.
fn covered(least: f64, most: f64) -> (i64, i64) {
    let [first, end] = [least, most].map(|along| (along - 0.5 - 1e-6).ceil().clamp(-4e9, 4e9) as i64);
    let middle = cell_of([(least + most) / 2.0; 2])[0];
    if first < end { (first, end - 1) } else { (middle, middle) }
}
