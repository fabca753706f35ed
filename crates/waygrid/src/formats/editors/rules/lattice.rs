//! How cells lie in the plane that shapes are given in.

use super::shape::{Form, Point, Shape, add, covered, square_of};
use crate::level::{Cell, Hex};

/// The middle of cell `[x, y]` is at `[x + 0.5, y + 0.5]`, and half a cell further on in a shifted row or column.
#[derive(Clone, Copy, Default)]
pub(in crate::formats) struct Lattice {
    pub hex: Option<Hex>,
    /// How many rows, or columns, a hex reaches from its middle to its point.
    pub tip: f64,
    /// Whether two sides of each hex have no length, as on a staggered map.
    pub is_diamonds: bool,
}

impl Lattice {
    /// The axis along which lines of cells run and are shifted, and the other.
    fn axes(self) -> [usize; 2] {
        if self.hex.is_none_or(Hex::shifts_rows) { [0, 1] } else { [1, 0] }
    }

    fn shift(self, line: i64) -> f64 {
        let parity = line.rem_euclid(2) as u32;
        if self.hex.is_some_and(|hex| hex.is_shifted(Cell::new(parity, parity))) { 0.5 } else { 0.0 }
    }

    /// The same lattice, with this cell as `[0, 0]`.
    pub fn cut_at(self, corner: [i64; 2]) -> Self {
        let other = |hex| [Hex::EvenR, Hex::OddR, Hex::EvenQ, Hex::OddQ][hex as usize];
        Self { hex: self.hex.map(|hex| if corner[self.axes()[1]] % 2 == 0 { hex } else { other(hex) }), ..self }
    }

    /// The point half a column and half a row before a cell's middle.
    pub fn corner_of(self, cell: [i64; 2]) -> Point {
        let ([along, across], mut point) = (self.axes(), cell.map(|it| it as f64));
        point[along] += self.shift(cell[across]);
        point
    }

    pub fn cell_of(self, point: Point) -> [i64; 2] {
        if self.hex.is_none() {
            return point.map(square_of);
        }
        let ([along, across], before) = (self.axes(), square_of(point[self.axes()[1]] - 0.5));
        let [one, other] = [before, before + 1].map(|line| {
            let mut cell = [line; 2];
            cell[along] = square_of(point[along] - self.shift(line));
            let away = |axis: usize| (point[axis] - self.corner_of(cell)[axis] - 0.5).abs();
            // This is `tip` on the hex's slanting sides.
            (away(across) + away(along) * 2.0 * (2.0 * self.tip - 1.0), cell)
        });
        if one.0 < other.0 { one.1 } else { other.1 }
    }

    /// The least and the greatest column and row that a shape may cover, if it is moved `by` so much.
    pub fn bounds(self, shape: &Shape, by: Point) -> [[i64; 2]; 2] {
        if shape.form == Form::Cell {
            return [self.cell_of(add(shape.feet, by)); 2];
        }
        let shape = &shape.clone().mapped(|point| add(point, by));
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| shape.reach(axis));
        match self.hex {
            Some(_) if self.is_point(shape) => [self.cell_of(shape.middle()); 2],
            Some(_) => [[left - 1, top - 1], [right + 1, bottom + 1]],
            None => [[left, top], [right, bottom]],
        }
    }

    fn is_point(self, shape: &Shape) -> bool {
        (0..2).map(|axis| shape.extent(axis)).all(|(least, most)| most - least < 1.0)
    }

    /// Calls `visit` with the cells of the map whose middles are inside. A shape too thin for that takes those along it.
    pub(super) fn fill(self, shape: &Shape, size: [u32; 2], mut visit: impl FnMut([i64; 2])) {
        let ([along, across], points) = (self.axes(), &shape.points);
        let ((top, bottom), (first, last)) = (shape.extent(across), shape.reach(across));
        let (is_point, mut is_empty) = (self.hex.is_some() && self.is_point(shape), true);
        for line in (first.max(0)..=last.min(i64::from(size[across]) - 1)).filter(|_| !is_point) {
            let level = if first == last { (top + bottom) / 2.0 } else { line as f64 + 0.5 };
            let edges = points.iter().zip(points.iter().cycle().skip(1));
            let crossing = edges.filter(|(from, to)| (from[across] <= level) != (to[across] <= level));
            let share = |from: &Point, to: &Point| (level - from[across]) / (to[across] - from[across]);
            let mut ends: Vec<f64> =
                crossing.map(|(from, to)| from[along] + share(from, to) * (to[along] - from[along])).collect();
            if ends.is_empty() && first == last {
                ends.extend(<[f64; 2]>::from(shape.extent(along)));
            }
            ends.sort_by(f64::total_cmp);
            let is_tip = shape.form == Form::Solid && first != last && (line == first || line == last);
            for [least, most] in ends.as_chunks().0.iter().map(|ends: &[f64; 2]| ends.map(|end| end - self.shift(line)))
            {
                let (from, to) = covered(least, most);
                if is_tip && !(least - 1e-6..most).contains(&(from as f64 + 0.5)) {
                    continue;
                }
                is_empty = false;
                for place in from.max(0)..=to.min(i64::from(size[along]) - 1) {
                    visit(if along == 0 { [place, line] } else { [line, place] });
                }
            }
        }
        if is_point || is_empty && shape.form == Form::Solid {
            visit(self.cell_of(shape.middle()));
        }
    }
}
