//! The few things that SVG, the rasteriser and the page's canvas all know how to draw.

use std::fmt::Write;

use kurbo::{BezPath, PathEl, Point, Shape as _};

use super::color::Color;

/// The side of a cell in the units of symbols and routes.
pub const UNIT: f64 = 100.0;

/// With fewer pixels a side than this, a cell is only a colour.
pub const LEAST_DETAIL: f64 = 10.0;

/// With fewer pixels a side than this, there is no room for a line between cells.
pub const LEAST_FENCED: f64 = 3.0;

/// Starts, goals and walkers are drawn as if a cell had at least this many pixels a side.
pub const LEAST_FIGURE: f64 = 24.0;

/// For SVG and the page. The first is the one that text is measured in.
pub const FONTS: &str = "'Noto Sans', 'Segoe UI', Helvetica, Arial, sans-serif";

#[derive(Clone, Debug)]
pub enum Shape {
    Fill(BezPath, Color),
    Stroke(BezPath, Pen),
    Text(Text),
}

/// Caps and joins are always round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f64; 2]>,
}

#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    /// A point on the baseline.
    pub at: Point,
    pub anchor: Anchor,
    pub size: f64,
    pub bold: bool,
    pub color: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Shape {
    pub fn fill(outline: impl kurbo::Shape, color: Color) -> Self {
        Self::Fill(outline.into_path(0.1), color)
    }

    pub fn stroke(outline: impl kurbo::Shape, color: Color, width: f64) -> Self {
        Self::Stroke(outline.into_path(0.1), Pen { color, width, dash: None })
    }

    pub fn dashed(outline: impl kurbo::Shape, color: Color, width: f64, dash: [f64; 2]) -> Self {
        Self::Stroke(outline.into_path(0.1), Pen { color, width, dash: Some(dash) })
    }

    /// Whether it is worth drawing at this many pixels a unit. Text too small to read is not.
    pub fn shows_at(&self, scale: f64) -> bool {
        !matches!(self, Self::Text(text) if text.size * scale < Text::SMALLEST)
    }
}

impl Pen {
    /// Routes are drawn as if a cell had at least this many pixels a side.
    pub const LEAST_CELL: f64 = 19.0;

    /// A pen for a margin below this one's line, which sets it off from any ground.
    pub fn casing(self) -> Self {
        Self { color: super::palette::PAPER.faded(0.6), width: self.width * 1.55, ..self }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { width: self.width * factor, dash: self.dash.map(|dash| dash.map(|length| length * factor)), ..self }
    }
}

impl Text {
    /// In pixels.
    pub const SMALLEST: f64 = 6.5;

    /// Text whose capitals and digits are centred on the height of `at`.
    pub fn new(text: impl Into<String>, at: impl Into<Point>, anchor: Anchor, size: f64, color: Color) -> Self {
        Self { text: text.into(), at: at.into() + (0.0, size * 0.36), anchor, size, bold: false, color }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

impl From<Text> for Shape {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

/// SVG path data to a tenth of a unit, which is much shorter than kurbo's own.
pub fn path_data(path: &BezPath) -> String {
    let mut data = String::new();
    for element in path.path_elements(0.1) {
        let (command, points): (char, &[Point]) = match element {
            PathEl::MoveTo(to) => ('M', &[to]),
            PathEl::LineTo(to) => ('L', &[to]),
            PathEl::QuadTo(via, to) => ('Q', &[via, to]),
            PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
            PathEl::ClosePath => ('Z', &[]),
        };
        data.push(command);
        for (index, number) in points.iter().flat_map(|point| [point.x, point.y]).enumerate() {
            let _ = write!(data, "{}{}", if index == 0 { "" } else { " " }, (number * 10.0).round() / 10.0 + 0.0);
        }
    }
    data
}
