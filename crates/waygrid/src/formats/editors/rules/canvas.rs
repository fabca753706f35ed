//! The map that brushes paint, and that becomes the level.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::brush::Brush;
use super::interpreter::Interpreter;
use super::lattice::Lattice;
use super::layers::Map;
use super::report::{refusal, wrongly_typed};
use super::shape::{Form, Point, Shape, add, clipped};
use super::thing::{Properties, Thing};
use crate::error::{Error, Limit, Result};
use crate::formats::import::Import;
use crate::formats::level_file::{PATROL, Sheet, waypoints};
use crate::formats::text::quoted;
use crate::level::{Cell, Direction, Directions, Draft, Grid, Patrol, Repeat, Tile};
use crate::limits::Limits;

/// The sides of a staggered map's diamonds.
const SLANTS: [Direction; 4] = [Direction::Northeast, Direction::Southeast, Direction::Southwest, Direction::Northwest];

pub(super) struct Canvas<'a> {
    pub interpreter: Interpreter<'a>,
    draft: Draft,
    lattice: Lattice,
    limits: &'a Limits,
    /// How many more cells lines and patrols may have.
    room: u64,
}

/// A brush that remembers what it made of each tile.
pub(super) struct Stroke {
    brush: Brush,
    made: FxHashMap<u32, u32>,
    /// For all cells but one, if it makes something that is only ever one cell.
    rest: Option<Box<Stroke>>,
}

impl From<Brush> for Stroke {
    fn from(brush: Brush) -> Self {
        let rest = brush.without_one_cell_fields().map(|rest| Box::new(rest.into()));
        Self { brush, made: FxHashMap::default(), rest }
    }
}

impl<'a> Canvas<'a> {
    pub fn new<C>(map: &Map<C>, floors: u32, mut interpreter: Interpreter<'a>, limits: &'a Limits) -> Result<Self> {
        let (width, height) = limits.admit_size(map.size[0], map.size[1].saturating_mul(floors.into()))?;
        let grid = Grid::filled(width, height, Tile::floor());
        let mut draft = Draft::new(if floors > 1 { grid.into_floors(floors) } else { grid });
        (draft.frame.origin, draft.hex) = (map.corner.map(|along| along as f64), map.lattice.hex);
        (interpreter.places.corner, interpreter.places.has_floors) = (map.corner, floors > 1);
        Ok(Self { interpreter, draft, lattice: map.lattice, limits, room: limits.dangers })
    }

    /// Of the properties of the map as a whole, only `vars` has a meaning.
    pub fn map_property(&mut self, name: &str, value: &str) -> Result<()> {
        let lines = value.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty());
        let keys = String::from_iter(lines.map(|line| format!("vars.{line}\n")));
        if self.interpreter.meaning(name).is_some() || !name.eq_ignore_ascii_case("vars") || keys.is_empty() {
            self.interpreter.report.ignored("properties", quoted(name));
            return Ok(());
        }
        let map = Thing::new("map property", [name], Properties::new());
        let mistake = |_| wrongly_typed(&map, name, value, "like `keys = 0; hp = 3`");
        let sheet = Sheet::rules(&keys, Some(name.as_ref()), self.limits).map_err(mistake)?;
        let names = Vec::from_iter(sheet.variables().map(|name| quoted(name)));
        self.interpreter.report.read(&map, format!("the variables {}", names.join(", ")));
        sheet.lay_over(&mut self.draft, None, self.limits, &mut Vec::new()).map(drop)
    }

    fn on_map(&self, [x, y]: [i64; 2]) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?).on_floor(self.interpreter.places.floor);
        self.draft.grid.contains(cell).then_some(cell)
    }

    fn paint(&mut self, cell: Cell, Stroke { brush, made, .. }: &mut Stroke) {
        let grid = &mut self.draft.grid;
        let id = *made.entry(grid.id(cell)).or_insert_with(|| grid.intern(brush.over(grid.tile(cell))));
        grid.set_id(cell, id);
    }

    /// Paints a shape that is moved `by` so much, as far as it is on the map.
    pub fn stamp(&mut self, shape: &Shape, by: Point, stroke: &mut Stroke) {
        if shape.form != Form::Cell {
            self.fill(&shape.clone().mapped(|point| add(point, by)), stroke, false);
        } else if let Some(cell) = self.on_map(self.lattice.cell_of(add(shape.feet, by))) {
            self.paint(cell, stroke);
        }
    }

    /// Says whether it painted a cell.
    fn fill(&mut self, shape: &Shape, stroke: &mut Stroke, keeps_off_walls: bool) -> bool {
        let (grid, [x, y]) = (&self.draft.grid, self.lattice.cell_of(shape.feet));
        let mut cells = Vec::from_iter(self.on_map([x, y]).filter(|_| stroke.rest.is_some()));
        match shape.form {
            Form::Line => cells.extend(self.legs(&shape.points).iter().flat_map(|leg| self.walk(leg, false))),
            _ => self.lattice.fill(shape, [grid.width(), grid.height()], |cell| cells.extend(self.on_map(cell))),
        }
        cells.retain(|&cell| !(keeps_off_walls && grid.tile(cell).is_wall()));
        let nearest = cells.iter().min_by_key(|cell| x.abs_diff(cell.x.into()) + y.abs_diff(cell.y.into()));
        for &cell in &cells {
            match &mut stroke.rest {
                Some(rest) if Some(&cell) != nearest => self.paint(cell, rest),
                _ => self.paint(cell, stroke),
            }
        }
        !cells.is_empty()
    }

    /// The two ends of each straight part of a line, as far as it is on the map.
    fn legs(&self, points: &[Point]) -> Vec<[Cell; 2]> {
        let size = [self.draft.grid.width(), self.draft.grid.height()];
        let cell = |end| {
            let [x, y] = [0, 1].map(|axis| self.lattice.cell_of(end)[axis].clamp(0, i64::from(size[axis]) - 1) as u32);
            Cell::new(x, y).on_floor(self.interpreter.places.floor)
        };
        let legs = points.iter().zip(points.iter().skip(1).chain(points.last()));
        legs.filter_map(|(&from, &to)| Some(clipped(from, to, size.map(f64::from))?.map(cell))).collect()
    }

    /// Counts the cells of a line or patrol against the limit.
    fn admit(&mut self, legs: impl Iterator<Item = (Cell, Cell)>) -> Result<()> {
        let message = || format!("the lines' cells are past the limit of {} dangers", self.limits.dangers);
        let room = self.room.checked_sub(legs.map(|(from, to)| from.manhattan(to)).sum());
        self.room = room.ok_or_else(|| Error::limit(Limit::Dangers, message()))?;
        Ok(())
    }

    pub fn object(&mut self, thing: &Thing, brush: Brush, shape: &Shape) -> Result<()> {
        let line = if shape.form == Form::Line { &shape.points[..] } else { &[] };
        self.admit(self.legs(line).into_iter().map(Into::into))?;
        // A door or a start is often drawn a little larger than the gap that it stands in.
        let keeps_off_walls = brush.is_passage() && brush.fields.iter().all(|fields| fields.wall.is_none());
        // Walls and ground that lie off the map change nothing on it.
        let is_needed = brush.is_passage() || brush.is_sought();
        if !self.fill(shape, &mut brush.into(), keeps_off_walls) && is_needed {
            let [x, y] = self.lattice.cell_of(shape.middle());
            let cause = format!("the one at [{x}, {y}] is off the map, or inside walls and has no `wall = false`");
            return Err(refusal(thing, None, &cause));
        }
        Ok(())
    }

    /// The cells from each waypoint to the next.
    fn walk(&self, waypoints: &[Cell], closed: bool) -> Vec<Cell> {
        let shape = self.draft.shape();
        let path = match self.lattice.hex {
            None => waypoints::walk(waypoints, closed, false),
            Some(_) => waypoints::walk_hexes(waypoints, closed, shape),
        };
        // Diamonds that touch only at a corner are two steps apart.
        let slants = if self.lattice.is_diamonds { &SLANTS[..] } else { &[] };
        let beside = |cell| slants.iter().filter_map(move |way| shape.neighbour(cell, way.step()));
        let between = |from, to| beside(from).find(|&cell| from != to && beside(cell).any(|it| it == to));
        let next = path.iter().skip(1).chain(if closed { path.first() } else { path.last() });
        path.iter().zip(next).flat_map(|(&from, &to)| [from].into_iter().chain(between(from, to))).collect()
    }

    /// `settings` has the values of its `repeat`, `from` and `swap`, and its list of points.
    pub fn patrol(&mut self, thing: &Thing, settings: &Value, shape: &Shape) -> Result<()> {
        let point = |cell: &Value| [0, 1].map(|axis| cell[axis].as_i64().unwrap_or(-1));
        let way: Vec<[i64; 2]> = match (shape.form, settings[PATROL].as_array()) {
            (Form::Line | Form::Polygon, _) => shape.points.iter().map(|&it| self.lattice.cell_of(it)).collect(),
            (_, Some(way)) => [self.lattice.cell_of(shape.feet)].into_iter().chain(way.iter().map(point)).collect(),
            (_, None) => return Err(refusal(thing, None, "a patrol must be a line, or have a list of points")),
        };
        let is_open = shape.form != Form::Polygon && way.first() != way.last();
        let manners = [(Repeat::Loop, "loops"), (Repeat::Bounce, "goes back and forth"), (Repeat::Once, "passes once")];
        let (repeat, manner) = manners[settings["repeat"].as_u64().unwrap_or(is_open.into()) as usize];
        let cells: Option<Vec<Cell>> = way.into_iter().map(|cell| self.on_map(cell)).collect();
        let mut cells = cells.ok_or_else(|| refusal(thing, None, "the patrol leaves the map"))?;
        cells.dedup();
        self.admit(waypoints::legs(&cells, repeat == Repeat::Loop))?;
        self.interpreter.report.read(thing, format!("a patrol that {manner}"));
        let (path, from) = (self.walk(&cells, repeat == Repeat::Loop), settings["from"].as_u64().unwrap_or(0));
        self.draft.patrols.push(Patrol { from, repeat, swap: settings["swap"] == true, ..Patrol::new(path) });
        Ok(())
    }

    pub fn finish(self) -> Result<Import<'static>> {
        let Self { mut draft, mut interpreter, .. } = self;
        if self.lattice.is_diamonds {
            let within = |ways: Directions| -> Directions { ways.iter().filter(|way| SLANTS.contains(way)).collect() };
            let slanted = |_, it: Tile| it.clone().with_exits(within(it.exits())).with_entries(within(it.entries()));
            draft.grid.map_palette(slanted);
            let remark = "read the staggered map as hexes that are crossed only by their four slanting sides";
            interpreter.report.remarks.push(remark.into());
        }
        // `becomes` names a character of `[tiles]`, and a crate turns a pit into `.`.
        let uses_legend = draft.grid.used().any(|(_, tile)| tile.becomes().is_some() || tile.has_crate());
        let (warnings, characters) = (interpreter.unused_names()?, uses_legend.then(|| Box::new(|_| Vec::new()) as _));
        Ok(Import { notes: interpreter.report.notes(), warnings, characters, ..Import::new(draft) })
    }
}
