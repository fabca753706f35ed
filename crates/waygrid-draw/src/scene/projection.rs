//! Where cells lie in the plane: squares or hexagons, on floors side by side.

use std::f64::consts::FRAC_PI_3;

use kurbo::{BezPath, Line, Point, Rect, RoundedRect, Shape, Size, Vec2};
use waygrid::{Cell, Direction, Hex, Level, Step, Wrap};

use super::area::Area;
use crate::look::{Arrow, UNIT};

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// The way that a step goes in the plane. Neighbouring hexagons are a distance of 1 apart.
pub fn direction(hex: Option<Hex>, step: Step) -> Vec2 {
    let (dx, dy) = (f64::from(step.dx), f64::from(step.dy));
    match hex {
        Some(hex) if dx * dy != 0.0 && hex.shifts_rows() => Vec2::new(dx / 2.0, dy * SQRT_3 / 2.0),
        Some(_) if dx * dy != 0.0 => Vec2::new(dx * SQRT_3 / 2.0, dy / 2.0),
        _ => Vec2::new(dx, dy),
    }
}

pub fn arrow(hex: Option<Hex>, way: Direction) -> Arrow {
    Arrow { way, degrees: direction(hex, way.step()).angle().to_degrees().round() as i16 }
}

/// The two ends of a side of a cell, from its middle and in cells.
pub fn side_ends(hex: Option<Hex>, way: Direction) -> [Vec2; 2] {
    let middle = direction(hex, way.step()) / 2.0;
    let half = middle.turn_90() / if hex.is_some() { SQRT_3 } else { 1.0 };
    [middle - half, middle + half]
}

/// An area laid out from the origin, with neighbouring cells a [`UNIT`] apart.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub area: Area,
    pub hex: Option<Hex>,
    /// The floors in each row of floors.
    across: u32,
    /// Between floors.
    pub gap: f64,
}

impl Projection {
    pub fn new(level: &Level, area: Area) -> Self {
        let one_row = Self { area, hex: level.hex(), across: area.floors, gap: 0.0 };
        let longest = f64::from(area.width.max(area.height));
        let arranged = |across| {
            let tight = Self { across, ..one_row };
            // The gap holds a floor's name and axes, which take about 46 pixels.
            let cells = (46.0 / tight.suited_side()).min(longest.max(4.0) / 2.0);
            Self { gap: (cells / f64::from(area.stride)).ceil() * f64::from(area.stride) * UNIT, ..tight }
        };
        // As many floors stand side by side as leaves cells of a good size, or else the largest cells.
        let (choices, merit) = ((1..=area.floors.min(1000)).map(arranged), |it: &Self| it.suited_side().min(34.0));
        choices.max_by(|one, other| merit(one).total_cmp(&merit(other))).unwrap_or(one_row)
    }

    /// The width of a cell, in pixels, at which all floors fit a picture of the usual size.
    pub fn suited_side(self) -> f64 {
        let room = if self.area.floors > 1 { 1100.0 } else { 960.0 };
        let Size { width, height } = self.size();
        (room * UNIT / width).min(720.0 * UNIT / height).min(52.0)
    }

    /// From one column, and one row, to the next.
    pub fn pitch(self) -> Vec2 {
        self.per_axis(UNIT, UNIT * SQRT_3 / 2.0)
    }

    /// Half the width and height of a cell.
    pub fn half(self) -> Vec2 {
        self.per_axis(UNIT / 2.0, UNIT / SQRT_3)
    }

    /// How far every other row or column of hexagons is shifted.
    pub fn shift(self) -> Vec2 {
        if self.hex.is_some() { self.per_axis(UNIT / 2.0, 0.0) } else { Vec2::ZERO }
    }

    /// One length along the shifted lines of hexagons and another across them. Squares have the first both ways.
    fn per_axis(self, along: f64, across: f64) -> Vec2 {
        match self.hex.map(Hex::shifts_rows) {
            None => Vec2::new(along, along),
            Some(true) => Vec2::new(along, across),
            Some(false) => Vec2::new(across, along),
        }
    }

    /// The side of a sprite, in cells. The corners of a whole one would reach out of a hexagon.
    pub fn sprite_size(self) -> f64 {
        if self.hex.is_some() { 0.84 } else { 1.0 }
    }

    fn floor_size(self) -> Size {
        let [columns, rows] = [self.area.columns(), self.area.rows()].map(|it| it as f64 * f64::from(self.area.stride));
        let middles = Vec2::new((columns - 1.0) * self.pitch().x, (rows - 1.0) * self.pitch().y);
        (middles + self.half() * 2.0 + self.shift()).to_size()
    }

    /// The bounds of a floor's part of the area.
    pub fn floor(self, z: u32) -> Rect {
        let (index, size) = (z.saturating_sub(self.area.z), self.floor_size());
        let [column, row] = [index % self.across, index / self.across].map(f64::from);
        Rect::from_origin_size((column * (size.width + self.gap), row * (size.height + self.gap)), size)
    }

    /// Of all the floors together.
    pub fn size(self) -> Size {
        let [right, bottom] = [self.across, self.area.floors].map(|count| self.floor(self.area.z + count - 1));
        Size::new(right.x1, bottom.y1)
    }

    pub fn center(self, cell: Cell) -> Point {
        let [column, row] =
            [(cell.x, self.area.x), (cell.y, self.area.y)].map(|(at, first)| f64::from(at) - f64::from(first));
        let shift = if self.hex.is_some_and(|hex| hex.is_shifted(cell)) { self.shift() } else { Vec2::ZERO };
        self.floor(cell.z).origin() + Vec2::new(column * self.pitch().x, row * self.pitch().y) + self.half() + shift
    }

    /// The bounds of some of the area's cells.
    pub fn bounds(self, part: Area) -> Rect {
        let size = Self { area: Area { stride: 1, ..part }, ..self }.floor_size();
        let corner = Vec2::new(
            f64::from(part.x - self.area.x) * self.pitch().x,
            f64::from(part.y - self.area.y) * self.pitch().y,
        );
        let rects = part.floor_numbers().map(|z| Rect::from_origin_size(self.floor(z).origin() + corner, size));
        rects.reduce(|all, next| all.union(next)).unwrap_or_default()
    }

    /// Whether two cells touch as drawn, which those at opposite edges of a map that wraps do not.
    pub fn touch(self, one: Cell, other: Cell) -> bool {
        one != other && one.z == other.z && self.center(one).distance(self.center(other)) < 1.5 * UNIT
    }

    /// Whether something that moves between two cells can be drawn on the straight line between them.
    pub fn glides(self, level: &Level, from: Cell, to: Cell) -> bool {
        self.touch(from, to) || from.z == to.z && level.wrap() == Wrap::NONE
    }

    pub fn outline(self, cell: Cell) -> BezPath {
        let Some(hex) = self.hex else { return Rect::from_center_size(self.center(cell), (UNIT, UNIT)).into_path(0.1) };
        let turn = if hex.shifts_rows() { 0.5 } else { 0.0 };
        let corner = |at: u8| self.center(cell) + Vec2::from_angle((f64::from(at) + turn) * FRAC_PI_3) * UNIT / SQRT_3;
        let mut outline = BezPath::new();
        outline.move_to(corner(0));
        (1..6).for_each(|at| outline.line_to(corner(at)));
        outline.close_path();
        outline
    }

    pub fn side(self, cell: Cell, way: Direction) -> Line {
        let [from, to] = side_ends(self.hex, way).map(|end| self.center(cell) + end * UNIT);
        Line::new(from, to)
    }

    /// The body of a wide walker whose own cell has its middle at a point of a floor. What reaches past an edge that
    /// wraps is a part of its own, at the opposite one.
    pub fn body(self, level: &Level, at: Point, z: u32) -> Vec<RoundedRect> {
        let length = (f64::from(level.moves().size) - 0.12) * UNIT;
        let square = Rect::from_origin_size(at - (0.44 * UNIT, 0.44 * UNIT), (length, length));
        let parts = self.laps(level, Vec2::ZERO).into_iter().map(|shift| (square + shift).intersect(self.floor(z)));
        parts.filter(|part| !part.is_zero_area()).map(|part| part.to_rounded_rect(0.3 * UNIT)).collect()
    }

    /// Where to draw something that is `by` away from a cell, so that it shows on both sides of the edges that wrap.
    pub fn laps(self, level: &Level, by: Vec2) -> Vec<Vec2> {
        let along = |wraps: bool, by: f64, lap: f64| match wraps {
            true => vec![by % lap, by % lap - lap, by % lap + lap],
            false => vec![by],
        };
        let across = along(level.wrap().x, by.x, f64::from(level.width()) * self.pitch().x);
        let down = along(level.wrap().y, by.y, f64::from(level.height()) * self.pitch().y);
        down.into_iter().flat_map(|dy| across.iter().map(move |&dx| Vec2::new(dx, dy))).collect()
    }

    /// The edges of the map that wrap, where they are edges of the area too.
    pub fn wrapping_edges(self, level: &Level) -> BezPath {
        let (area, wrap, mut path) = (self.area, level.wrap(), BezPath::new());
        for Rect { x0, y0, x1, y1 } in area.floor_numbers().map(|z| self.floor(z)) {
            let edges = [
                (wrap.x && area.x == 0, (x0, y0), (x0, y1)),
                (wrap.x && area.x + area.width == level.width(), (x1, y0), (x1, y1)),
                (wrap.y && area.y == 0, (x0, y0), (x1, y0)),
                (wrap.y && area.y + area.height == level.height(), (x0, y1), (x1, y1)),
            ];
            for (_, from, to) in edges.into_iter().filter(|&(wraps, ..)| wraps) {
                path.move_to(from);
                path.line_to(to);
            }
        }
        path
    }
}
