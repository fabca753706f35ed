//! The map that brushes paint, and that becomes the level.

use rustc_hash::FxHashMap;

use super::brush::Brush;
use super::interpreter::{Interpreter, refusal, wrongly_typed};
use super::lattice::Lattice;
use super::layers::Piece;
use super::shape::{Form, Point, Shape, add, clipped};
use super::thing::{Properties, Property, Thing};
use crate::error::{Error, Limit, Result};
use crate::formats::import::Import;
use crate::formats::level_file::{PATROL, waypoints};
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
    pub fn new(
        size: [u64; 2],
        floors: u32,
        lattice: Lattice,
        mut interpreter: Interpreter<'a>,
        limits: &'a Limits,
    ) -> Result<Self> {
        let (width, height) = limits.admit_size(size[0], size[1].saturating_mul(floors.into()))?;
        let grid = Grid::filled(width, height, Tile::floor());
        let mut draft = Draft::new(if floors > 1 { grid.into_floors(floors) } else { grid });
        (draft.frame.origin, draft.hex) = (interpreter.places.corner.map(|along| along as f64), lattice.hex);
        interpreter.places.floor = (floors > 1).then_some(0);
        Ok(Self { interpreter, draft, lattice, limits, room: limits.dangers })
    }

    pub fn declare_variables(&mut self, properties: &Properties) -> Result<()> {
        let variables = self.interpreter.variables(properties, self.limits)?;
        variables.iter().try_for_each(|sheet| sheet.lay_over(&mut self.draft, self.limits, &mut Vec::new()).map(drop))
    }

    /// Paints on this floor from now on.
    pub fn go_to(&mut self, floor: u32) {
        self.interpreter.places.floor.iter_mut().for_each(|own| *own = floor);
    }

    fn on_map(&self, [x, y]: [i64; 2]) -> Option<Cell> {
        let cell = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
        Some(cell.on_floor(self.interpreter.places.floor.unwrap_or(0))).filter(|&cell| self.draft.grid.contains(cell))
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
        let (lattice, size) = (self.lattice, [self.draft.grid.width(), self.draft.grid.height()]);
        let (feet, is_one_cell, mut nearest) =
            (lattice.cell_of(shape.feet), stroke.rest.is_some(), None::<(u64, Cell)>);
        let mut visit = |canvas: &mut Self, at: [i64; 2]| {
            let is_open = |&cell: &Cell| !(keeps_off_walls && canvas.draft.grid.tile(cell).is_wall());
            let Some(cell) = canvas.on_map(at).filter(is_open) else { return };
            let distance = feet[0].abs_diff(at[0]) + feet[1].abs_diff(at[1]);
            nearest = nearest.filter(|nearest| nearest.0 <= distance).or(Some((distance, cell)));
            match &mut stroke.rest {
                Some(rest) => canvas.paint(cell, rest),
                None => canvas.paint(cell, stroke),
            }
        };
        if shape.form == Form::Line {
            for leg in self.legs(&shape.points) {
                self.walk(&leg, false).into_iter().for_each(|cell| visit(self, [cell.x, cell.y].map(i64::from)));
            }
        } else {
            lattice.fill(shape, size, |cell| visit(self, cell));
        }
        if is_one_cell {
            visit(self, feet);
            nearest.into_iter().for_each(|(_, cell)| self.paint(cell, stroke));
        }
        nearest.is_some()
    }

    /// The two ends of each straight part of a line, as far as it is on the map.
    fn legs(&self, points: &[Point]) -> Vec<[Cell; 2]> {
        let size = [self.draft.grid.width(), self.draft.grid.height()];
        let cell = |end| {
            let cell = self.lattice.cell_of(end);
            let [x, y] = [0, 1].map(|axis| cell[axis].clamp(0, i64::from(size[axis]) - 1) as u32);
            Cell::new(x, y).on_floor(self.interpreter.places.floor.unwrap_or(0))
        };
        let legs = points.iter().zip(points.iter().skip(1).chain(points.last()));
        legs.filter_map(|(&from, &to)| Some(clipped(from, to, size.map(f64::from))?.map(cell))).collect()
    }

    /// Counts the cells of a line or patrol against the limit.
    fn admit(&mut self, legs: impl Iterator<Item = (Cell, Cell)>) -> Result<()> {
        self.room = self.room.checked_sub(legs.map(|(from, to)| from.manhattan(to)).sum()).ok_or_else(|| {
            let message = format!("the lines' cells are past the limit of {} dangers", self.limits.dangers);
            Error::limit(Limit::Dangers, message)
        })?;
        Ok(())
    }

    pub fn object(&mut self, thing: &Thing, brush: Brush, shape: &Shape) -> Result<()> {
        if shape.form == Form::Line {
            self.admit(self.legs(&shape.points).into_iter().map(Into::into))?;
        }

        // A door or a start is often drawn a little larger than the gap that it stands in.
        let keeps_off_walls =
            brush.is_passage() && !brush.over(&Tile::floor()).is_wall() && brush.over(&Tile::wall()).is_wall();
        // Walls and ground that lie off the map change nothing on it.
        let is_needed = brush.is_passage() || brush.is_sought();
        if !self.fill(shape, &mut brush.into(), keeps_off_walls) && is_needed {
            let [x, y] = self.lattice.cell_of(shape.middle());
            let cause = format!("the one at [{x}, {y}] is off the map, or inside walls and has no `wall = false`");
            return Err(refusal(thing, &thing.name(), cause));
        }
        Ok(())
    }

    /// The cells from each waypoint to the next.
    fn walk(&self, waypoints: &[Cell], closed: bool) -> Vec<Cell> {
        let shape = self.draft.shape();
        let path = match self.lattice.hex {
            None => return waypoints::walk(waypoints, closed, false),
            Some(_) => waypoints::walk_hexes(waypoints, closed, shape),
        };
        // Diamonds that touch only at a corner are two steps apart.
        let beside = |cell| SLANTS.into_iter().filter_map(move |way| shape.neighbour(cell, way.step()));
        let between = |from, to| {
            beside(from).find(|&cell| self.lattice.is_diamonds && from != to && beside(cell).any(|it| it == to))
        };
        let next = path.iter().skip(1).chain(if closed { path.first() } else { path.last() });
        path.iter().zip(next).flat_map(|(&from, &to)| [from].into_iter().chain(between(from, to))).collect()
    }

    /// `thing` is the piece's object.
    pub fn patrol(&mut self, thing: &Thing, Piece { things, shape, .. }: &Piece) -> Result<()> {
        let refused = |cause: &str| refusal(thing, &thing.name(), cause.into());
        let way = match shape.form {
            Form::Line | Form::Polygon => Vec::from_iter(shape.points.iter().map(|&it| self.lattice.cell_of(it))),
            _ => {
                let way = self
                    .waypoints(things)
                    .ok_or_else(|| refused("a patrol must be a line, or have a list of points"))?;
                [vec![self.lattice.cell_of(shape.feet)], way].concat()
            }
        };
        let is_closed = shape.form == Form::Polygon || way.first() == way.last();
        let repeat = self.setting(things, "repeat", "loop, bounce or once", |value| {
            let named = [("loop", Repeat::Loop), ("bounce", Repeat::Bounce), ("once", Repeat::Once)];
            named.into_iter().find_map(|(name, repeat)| value.text()?.eq_ignore_ascii_case(name).then_some(repeat))
        })?;
        let repeat = repeat.unwrap_or(if is_closed { Repeat::Loop } else { Repeat::Bounce });
        let from = self.setting(things, "from", "a tick", |value| value.number()?.as_u64())?.unwrap_or(0);
        let swap = self.setting(things, "swap", "true or false", Property::truth)?.unwrap_or(false);
        let cells: Option<Vec<Cell>> = way.into_iter().map(|cell| self.on_map(cell)).collect();
        let mut cells = cells.filter(|cells| !cells.is_empty()).ok_or_else(|| refused("the patrol leaves the map"))?;
        cells.dedup();
        self.admit(waypoints::legs(&cells, repeat == Repeat::Loop))?;
        let manner = ["loops", "goes back and forth", "passes once"][repeat as usize];
        self.interpreter.report.read(thing, format!("a patrol that {manner}"));
        let path = self.walk(&cells, repeat == Repeat::Loop);
        self.draft.patrols.push(Patrol { from, repeat, swap, ..Patrol::new(path) });
        Ok(())
    }

    /// The cells of the first property that is a patrol's way.
    fn waypoints(&mut self, things: &[Thing]) -> Option<Vec<[i64; 2]>> {
        things.iter().rev().flat_map(|thing| &thing.properties).find_map(|(name, value)| {
            let is_way = self.interpreter.field_of(name) == Some(PATROL) && !value.is_empty();
            let items = if let Property::List(items) = value { items } else { std::slice::from_ref(value) };
            let cell = |item: &Property| item.cell(&self.interpreter.places).map(|[x, y, _]| [x, y]);
            is_way.then(|| items.iter().map(cell).collect())?
        })
    }

    fn setting<T>(
        &mut self,
        things: &[Thing],
        name: &str,
        expected: &str,
        read: fn(&Property) -> Option<T>,
    ) -> Result<Option<T>> {
        let typed = |value| read(value).ok_or_else(|| wrongly_typed(&things[things.len() - 1], name, value, expected));
        self.interpreter.setting(things, name).map(typed).transpose()
    }

    pub fn finish(self) -> Result<Import<'static>> {
        let Self { mut draft, mut interpreter, .. } = self;
        if self.lattice.is_diamonds {
            let within = |ways: Directions| -> Directions { ways.iter().filter(|way| SLANTS.contains(way)).collect() };
            draft
                .grid
                .map_palette(|_, it| it.clone().with_exits(within(it.exits())).with_entries(within(it.entries())));
            let remark = "read the staggered map as hexes that are crossed only by their four slanting sides";
            interpreter.report.remarks.push(remark.into());
        }
        let warnings = interpreter.unused_names()?;
        let mut import = Import { notes: interpreter.report.notes(), warnings, ..Import::new(draft) };
        // `becomes` names a character of `[tiles]`, and a crate turns a pit into `.`.
        if import.draft.grid.used().any(|(_, tile)| tile.becomes().is_some() || tile.has_crate()) {
            import.character_at = Some(Box::new(|_, _| None));
        }
        Ok(import)
    }
}
