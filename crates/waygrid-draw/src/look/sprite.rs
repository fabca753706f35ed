//! What a symbol, or a stack of them, looks like.

use kurbo::{BezPath, Circle, Point};

use super::color::Color;
use super::palette::PAPER;
use super::shape::{Anchor, Shape, Text};

/// Shapes are drawn in a square of [`UNIT`](super::UNIT) from the origin.
#[derive(Clone, Debug, Default)]
pub struct Sprite {
    /// Fills the cell.
    pub ground: Color,
    /// Stands for all of it where a cell is only a few pixels.
    pub far: Color,
    /// Drawn below routes.
    pub under: Vec<Shape>,
    /// Drawn above routes.
    pub over: Vec<Shape>,
}

pub const MIDDLE: Point = Point::new(50.0, 50.0);

impl Sprite {
    pub fn ground(color: Color) -> Self {
        Self { ground: color, far: color, ..Self::default() }
    }

    /// Shapes that a route passes below.
    pub fn badge(far: Color, over: impl Into<Vec<Shape>>) -> Self {
        Self { far, over: over.into(), ..Self::default() }
    }

    pub fn with_far(self, far: Color) -> Self {
        Self { far, ..self }
    }

    pub fn with_under(mut self, shape: impl Into<Shape>) -> Self {
        self.under.push(shape.into());
        self
    }

    pub fn with_over(mut self, shapes: impl IntoIterator<Item = Shape>) -> Self {
        self.over.extend(shapes);
        self
    }

    /// This sprite with another laid on it.
    pub fn below(mut self, top: Self) -> Self {
        self.under.extend(top.under);
        self.over.extend(top.over);
        Self { ground: top.ground.over(self.ground), far: top.far.over(self.far), ..self }
    }
}

/// An outline from SVG path data that is written in this crate.
pub fn outline(data: &str) -> BezPath {
    BezPath::from_svg(data).expect("the symbols' path data is well formed")
}

/// A filled disc with a rim of paper, which sets it off from what is below.
pub fn disc(at: Point, radius: f64, color: Color) -> [Shape; 2] {
    [Shape::fill(Circle::new(at, radius + 4.0), PAPER), Shape::fill(Circle::new(at, radius), color)]
}

/// A disc of paper with a coloured rim.
pub fn ring(at: Point, radius: f64, color: Color, width: f64) -> [Shape; 2] {
    [Shape::fill(Circle::new(at, radius), PAPER), Shape::stroke(Circle::new(at, radius), color, width)]
}

/// Bold text of `size` or less, so that it fits in `room`.
pub fn label(text: impl ToString, at: impl Into<Point>, anchor: Anchor, [size, room]: [f64; 2], color: Color) -> Shape {
    let text = text.to_string();
    let size = size.min(room / (0.57 * text.chars().count().max(1) as f64));
    Text::new(text, at, anchor, size, color).bold().into()
}
