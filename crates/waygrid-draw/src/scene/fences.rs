//! Which sides of cells are fenced, and the lines that show it.

use kurbo::{BezPath, Line, Point, Shape as _};
use rustc_hash::FxHashMap;
use waygrid::{Cell, Direction, Directions, Hex, Level};

use super::area::Area;
use super::projection::Projection;
use crate::look::Color;
use crate::look::palette::FENCE;

/// How much of a fence's colour each fenced side gives to a cell that is too small for lines.
pub const FENCE_TINT: f64 = 0.16;

/// The sides of a square or a hexagon.
pub fn cell_sides(hex: Option<Hex>) -> Directions {
    use Direction::{East, North, South, West};
    hex.map_or([North, East, South, West].into(), Hex::directions)
}

/// The fences of an area, from the map as first drawn.
pub struct Fences {
    area: Area,
    /// For each cell, the sides that it or its neighbour fences.
    pub sides: Vec<Directions>,
}

impl Fences {
    /// `None` if the area has none.
    pub fn new(level: &Level, area: Area) -> Option<Self> {
        let has = |cell: Cell, way| level.tile(cell).is_some_and(|tile| tile.fences().contains(way));
        let is_fenced = |cell, way: Direction| {
            let back = Direction::ALL[(way as usize + 4) % 8];
            has(cell, way) || level.neighbour(cell, way).is_some_and(|other| has(other, back))
        };
        let ways = Vec::from_iter(cell_sides(level.hex()).iter());
        let fenced = |cell| ways.iter().copied().filter(|&way| is_fenced(cell, way)).collect();
        let sides: Vec<Directions> = area.cells().map(fenced).collect();
        sides.iter().any(|&sides| sides != Directions::NONE).then_some(Self { area, sides })
    }

    /// Each fenced side of each cell. One between two cells comes twice.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, Direction)> {
        self.area.cells().zip(&self.sides).flat_map(|(cell, sides)| sides.iter().map(move |way| (cell, way)))
    }

    /// Tints the colour of each cell, the more for each of its fences.
    pub fn tint(&self, colors: &mut [Color]) {
        for (color, sides) in colors.iter_mut().zip(&self.sides) {
            *color = FENCE.faded(FENCE_TINT * sides.iter().count() as f64).over(*color);
        }
    }

    /// The fences of the cells whose indices are picked, each once, and straight runs as one line. The area's stride must be 1.
    pub fn path(&self, level: &Level, projection: Projection, is_picked: impl Fn(usize) -> bool) -> BezPath {
        let (mut runs, mut ends) = (Vec::<Line>::new(), FxHashMap::default());
        let index = |cell| self.area.index(cell).filter(|&index| is_picked(index));
        for (cell, way) in self.iter() {
            let beyond = level.neighbour(cell, way).filter(|&other| projection.touch(cell, other)).and_then(index);
            if index(cell).is_none_or(|own| beyond.is_some_and(|other| other < own)) {
                continue;
            }
            let side = projection.side(cell, way);
            // Cells come in reading order, so a run can only grow to the right or down.
            let side = if side.p0.x + side.p0.y > side.p1.x + side.p1.y { side.reversed() } else { side };
            let key = |end: Point| (end.x.round() as i64, end.y.round() as i64, way as usize % 4);
            let run = ends.remove(&key(side.p0)).unwrap_or_else(|| {
                runs.push(side);
                runs.len() - 1
            });
            runs[run].p1 = side.p1;
            ends.insert(key(side.p1), run);
        }
        runs.iter().flat_map(|run| run.path_elements(0.1)).collect()
    }
}
