//! The map that brushes paint, and that becomes the level.

use rustc_hash::FxHashMap;

use super::brush::Brush;
use super::interpreter::Interpreter;
use super::shape::{Shape, cell_of};
use super::thing::{Property, Thing};
use crate::error::{Error, Limit, Result};
use crate::formats::import::Import;
use crate::formats::level_file::waypoints;
use crate::level::{Cell, Draft, Grid, Patrol, Repeat, Tile};
use crate::limits::Limits;

pub(in crate::formats) struct Canvas<'a> {
    pub interpreter: Interpreter<'a>,
    draft: Draft,
    limits: &'a Limits,
    /// How many more cells lines and patrols may have.
    room: u64,
}

/// A brush that remembers what it made of each tile.
pub(in crate::formats) struct Stroke {
    brush: Brush,
    made: FxHashMap<u32, u32>,
}

impl From<Brush> for Stroke {
    fn from(brush: Brush) -> Self {
        Self { brush, made: FxHashMap::default() }
    }
}

impl<'a> Canvas<'a> {
    pub fn new([width, height]: [u64; 2], interpreter: Interpreter<'a>, limits: &'a Limits) -> Result<Self> {
        let (width, height) = limits.admit_size(width, height)?;
        let mut draft = Draft::new(Grid::filled(width, height, Tile::floor()));
        draft.frame.origin = interpreter.corner.map(|along| along as f64);
        Ok(Self { interpreter, draft, limits, room: limits.dangers })
    }

    fn on_map(&self, [x, y]: [i64; 2]) -> Option<Cell> {
        Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?)).filter(|&cell| self.draft.grid.contains(cell))
    }

    /// Paints one cell, if it is on the map.
    pub fn dab(&mut self, cell: [i64; 2], stroke: &mut Stroke) {
        if let Some(cell) = self.on_map(cell) {
            paint(&mut self.draft.grid, cell, stroke);
        }
    }

    pub fn fill(&mut self, shape: &Shape, stroke: &mut Stroke) {
        let grid = &mut self.draft.grid;
        shape.fill([grid.width(), grid.height()], |cell| paint(grid, cell, stroke));
    }

    /// Places an object, whose layer and tile have the brush `outer`. Says whether it gave a rule.
    pub fn object(&mut self, thing: &Thing, outer: &Brush, shape: &Shape) -> Result<bool> {
        let Some(own) = self.interpreter.brush(thing) else { return Ok(false) };
        let brush = outer.then(&own);
        if brush.is_patrol {
            self.patrol(thing, shape)?;
            return Ok(true);
        }
        if brush.is_dry() {
            self.interpreter.ignore(thing);
            return Ok(false);
        }
        let line =
            if let Shape::Line(points) = shape { self.walk(points.iter().copied().map(cell_of), false)? } else { None };
        let grid = &mut self.draft.grid;
        // A door or a start is often drawn a little larger than the gap that it stands in.
        let keeps_off_walls =
            brush.is_passage() && !brush.over(&Tile::floor()).is_wall() && brush.over(&Tile::wall()).is_wall();
        let (mut stroke, mut is_placed) = (Stroke::from(brush), false);
        let size = [grid.width(), grid.height()];
        let visit = |cell| {
            if !(keeps_off_walls && grid.tile(cell).is_wall()) {
                paint(grid, cell, &mut stroke);
                is_placed = true;
            }
        };
        match shape {
            Shape::Line(_) => line.into_iter().flatten().for_each(visit),
            _ => shape.fill(size, visit),
        }
        if !is_placed {
            let [x, y] = shape.centre();
            self.interpreter
                .problem(thing, format!("the one at [{x}, {y}] was left out, as it is off the map or inside walls"));
        }
        Ok(true)
    }

    /// The cells from one waypoint to the next; `None` if a waypoint is off the map.
    fn walk(&mut self, waypoints: impl Iterator<Item = [i64; 2]>, closed: bool) -> Result<Option<Vec<Cell>>> {
        let Some(mut cells) = waypoints.map(|cell| self.on_map(cell)).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        cells.dedup();
        let length = waypoints::legs(&cells, closed).map(|(from, to)| from.manhattan(to)).sum();
        self.room = self.room.checked_sub(length).ok_or_else(|| {
            Error::limit(
                Limit::Dangers,
                format!("the lines' cells are past the limit of {} dangers", self.limits.dangers),
            )
        })?;
        Ok(Some(waypoints::walk(&cells, closed, false)).filter(|path| !path.is_empty()))
    }

    fn patrol(&mut self, thing: &Thing, shape: &Shape) -> Result<()> {
        let way: Vec<[i64; 2]> = match (shape, self.interpreter.waypoints(thing)) {
            (Shape::Rectangle(_), Some(way)) => [shape.centre()].into_iter().chain(way).collect(),
            (Shape::Rectangle(_), None) => {
                self.interpreter
                    .problem(thing, "a patrol was left out, as it is neither a line nor has a list of points");
                return Ok(());
            }
            _ => shape.points().iter().copied().map(cell_of).collect(),
        };
        let is_closed = matches!(shape, Shape::Polygon(_)) || way.first() == way.last();
        let repeat =
            self.setting(thing, "repeat", "loop, bounce or once", |value| match &*value.text()?.to_lowercase() {
                "loop" => Some(Repeat::Loop),
                "bounce" => Some(Repeat::Bounce),
                "once" => Some(Repeat::Once),
                _ => None,
            });
        let repeat = repeat.unwrap_or(if is_closed { Repeat::Loop } else { Repeat::Bounce });
        let from = self.setting(thing, "from", "a tick", |value| value.number()?.as_u64()).unwrap_or(0);
        let swap = self.setting(thing, "swap", "true or false", Property::truth).unwrap_or(false);
        match self.walk(way.into_iter(), repeat == Repeat::Loop)? {
            Some(path) => {
                let manner = ["loops", "goes back and forth", "passes once"][repeat as usize];
                self.interpreter.report.read(thing, format!("a patrol that {manner}"));
                self.draft.patrols.push(Patrol { from, repeat, swap, ..Patrol::new(path) });
            }
            None => self.interpreter.problem(thing, "a patrol was left out, as it leaves the map"),
        }
        Ok(())
    }

    fn setting<T>(&mut self, thing: &Thing, name: &str, expected: &str, read: fn(&Property) -> Option<T>) -> Option<T> {
        let value = thing.property(name).filter(|value| !value.is_empty())?;
        read(value).or_else(|| {
            self.interpreter.wrongly_typed(thing, name, value, expected);
            None
        })
    }

    pub fn finish(self) -> Import<'static> {
        let (notes, warnings) = self.interpreter.finish();
        Import { notes, warnings, ..Import::new(self.draft) }
    }
}

fn paint(grid: &mut Grid, cell: Cell, Stroke { brush, made }: &mut Stroke) {
    let id = *made.entry(grid.id(cell)).or_insert_with(|| grid.intern(brush.over(grid.tile(cell))));
    grid.set_id(cell, id);
}
