//! The cells of a piece as one shape.

use std::collections::BTreeSet;

use kurbo::{BezPath, Circle, Point, Rect, Shape as _, Vec2};

use super::shape::UNIT;
use super::sprite::MIDDLE;

/// Cells east and south of a body's own cell.
pub type Offset = [i32; 2];

/// Clockwise from north.
pub const SIDES: [Offset; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// Its cells, in parts that each hang together by their sides. The first part begins with its own cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    parts: Vec<Vec<Offset>>,
    cells: BTreeSet<Offset>,
}

pub fn plus([x, y]: Offset, [dx, dy]: Offset) -> Offset {
    [x + dx, y + dy]
}

fn vector([x, y]: Offset) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

fn middle(offset: Offset) -> Point {
    MIDDLE + vector(offset) * UNIT
}

impl Body {
    pub fn new(parts: Vec<Vec<Offset>>) -> Self {
        Self { cells: parts.iter().flatten().copied().collect(), parts }
    }

    pub fn is_single(&self) -> bool {
        self.cells.len() == 1
    }

    pub fn offsets(&self) -> impl Iterator<Item = Offset> {
        self.parts.iter().flatten().copied()
    }

    /// Which [sides](SIDES) of one of its cells lead to another.
    pub fn joined(&self, offset: Offset) -> [bool; 4] {
        SIDES.map(|side| self.cells.contains(&plus(offset, side)))
    }

    /// Whether a cell is the first of its part.
    pub fn leads(&self, offset: Offset) -> bool {
        self.parts.iter().any(|part| part[0] == offset)
    }

    /// Its bounds, if it is one straight line of several cells.
    pub fn line(&self) -> Option<Rect> {
        let bounds = bounds(&self.parts[0]);
        (self.parts.len() == 1 && !self.is_single() && bounds.size().min_side() == UNIT).then_some(bounds)
    }

    /// A place for a label on each part: the middle of a rectangle, or else of the cell that is nearest to it.
    pub fn middles(&self) -> Vec<Point> {
        let of_part = |part: &Vec<Offset>| {
            let (bounds, cells) = (bounds(part), part.iter().copied().map(middle));
            let nearest = cells.min_by_key(|cell| cell.distance(bounds.center()) as i64);
            nearest.filter(|_| bounds.area() > part.len() as f64 * UNIT * UNIT).unwrap_or(bounds.center())
        };
        self.parts.iter().map(of_part).collect()
    }

    /// Its edges, with round corners, this far inside its cells. Holes wind the other way. One cell is a disc.
    pub fn outline(&self, inset: f64) -> BezPath {
        if self.is_single() {
            return Circle::new(MIDDLE, 45.0 - inset).into_path(0.1);
        }
        let (mut path, mut seen) = (BezPath::new(), BTreeSet::new());
        let edges = self.offsets().flat_map(|cell| (0..4).map(move |side| (cell, side)));
        for (mut cell, mut side) in edges.filter(|&(cell, side)| !self.joined(cell)[side]) {
            let mut is_begun = false;
            // Follows the edge with the body on the right.
            while seen.insert((cell, side)) {
                let (out, ahead) = (SIDES[side], SIDES[(side + 1) % 4]);
                let (outward, forward, next) = (vector(out), vector(ahead), plus(cell, ahead));
                let end = middle(cell) + outward * (UNIT / 2.0 - inset) + forward * UNIT / 2.0;
                let (corner, onward, radius) = if !self.cells.contains(&next) {
                    side = (side + 1) % 4;
                    (end - forward * inset, -outward, (36.0 - inset).max(8.0))
                } else if self.cells.contains(&plus(next, out)) {
                    (cell, side) = (plus(next, out), (side + 3) % 4);
                    (end + forward * inset, outward, 8.0 + inset / 2.0)
                } else {
                    cell = next;
                    continue;
                };
                let before = corner - forward * radius;
                if std::mem::replace(&mut is_begun, true) {
                    path.line_to(before)
                } else {
                    path.move_to(before)
                }
                path.quad_to(corner, corner + onward * radius);
            }
            if is_begun {
                path.close_path();
            }
        }
        path
    }
}

fn bounds(part: &[Offset]) -> Rect {
    let squares = part.iter().map(|&offset| Rect::from_center_size(middle(offset), (UNIT, UNIT)));
    squares.reduce(|all, square| all.union(square)).unwrap_or_default()
}
