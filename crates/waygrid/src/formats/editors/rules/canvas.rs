//! The map that brushes paint, and that becomes the level.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::brush::Brush;
use super::interpreter::Interpreter;
use super::lattice::Lattice;
use super::shape::{Placed, Point, Shape, clipped};
use super::thing::{Property, Thing};
use crate::error::{Error, Limit, Result};
use crate::formats::import::Import;
use crate::formats::level_file::waypoints;
use crate::level::{Cell, Direction, Directions, Draft, Grid, Patrol, Repeat, Tile};
use crate::limits::Limits;

/// The sides of a staggered map's diamonds.
const SLANTS: [Direction; 4] = [Direction::Northeast, Direction::Southeast, Direction::Southwest, Direction::Northwest];

pub(in crate::formats) struct Canvas<'a> {
    pub interpreter: Interpreter<'a>,
    draft: Draft,
    lattice: Lattice,
    limits: &'a Limits,
    /// How many more cells lines and patrols may have.
    room: u64,
}

/// A brush that remembers what it made of each tile.
pub(in crate::formats) struct Stroke {
    brush: Brush,
    made: FxHashMap<u32, u32>,
    /// For all cells but one, if it makes something that is only ever one cell.
    rest: Option<Box<Stroke>>,
}

impl From<Brush> for Stroke {
    fn from(brush: Brush) -> Self {
        Self {
            rest: brush.without_one_cell_fields().map(|rest| Box::new(rest.into())),
            brush,
            made: FxHashMap::default(),
        }
    }
}

/// The floor of each layer, from the number that it gives, if any, and whether it has anything on it.
pub(in crate::formats) fn floors(
    layers: impl Iterator<Item = (Option<i64>, bool)> + Clone,
    interpreter: &mut Interpreter<'_>,
) -> Vec<u32> {
    let numbers: BTreeSet<i64> =
        layers.clone().filter_map(|(number, is_used)| number.or(is_used.then_some(0))).collect();
    let numbers = Vec::from_iter(numbers);
    if let [lowest, .., highest] = numbers[..] {
        let (count, top) = (numbers.len(), numbers.len() - 1);
        interpreter.remark(format!("read {count} floors: those numbered {lowest} to {highest} are z = 0 to {top}"));
    }
    layers.map(|(number, _)| numbers.binary_search(&number.unwrap_or(0)).unwrap_or(0) as u32).collect()
}

impl<'a> Canvas<'a> {
    pub fn new(
        [width, height]: [u64; 2],
        floors: &[u32],
        lattice: Lattice,
        mut interpreter: Interpreter<'a>,
        limits: &'a Limits,
    ) -> Result<Self> {
        let floors = floors.iter().max().map_or(1, |top| top + 1);
        let (width, height) = limits.admit_size(width, height.saturating_mul(floors.into()))?;
        let grid = Grid::filled(width, height, Tile::floor());
        let mut draft = Draft::new(if floors > 1 { grid.into_floors(floors) } else { grid });
        (draft.frame.origin, draft.hex) = (interpreter.origin.corner.map(|along| along as f64), lattice.hex);
        if let Some(variables) = interpreter.map_variables.take() {
            variables.lay_over(&mut draft, limits, &mut Vec::new())?;
        }
        interpreter.origin.floor = (floors > 1).then_some(0);
        Ok(Self { interpreter, draft, lattice, limits, room: limits.dangers })
    }

    /// Paints on this floor from now on.
    pub fn go_to(&mut self, floor: u32) {
        self.interpreter.origin.floor.iter_mut().for_each(|own| *own = floor);
    }

    fn on_map(&self, [x, y]: [i64; 2]) -> Option<Cell> {
        let cell =
            Cell::new(x.try_into().ok()?, y.try_into().ok()?).on_floor(self.interpreter.origin.floor.unwrap_or(0));
        self.draft.grid.contains(cell).then_some(cell)
    }

    /// Paints one cell, if it is on the map.
    pub fn dab(&mut self, cell: [i64; 2], stroke: &mut Stroke) {
        self.on_map(cell).into_iter().for_each(|cell| self.paint(cell, stroke));
    }

    fn paint(&mut self, cell: Cell, Stroke { brush, made, .. }: &mut Stroke) {
        let grid = &mut self.draft.grid;
        let id = *made.entry(grid.id(cell)).or_insert_with(|| grid.intern(brush.over(grid.tile(cell))));
        grid.set_id(cell, id);
    }

    pub fn fill(&mut self, placed: &Placed, stroke: &mut Stroke) {
        self.fill_where(placed, stroke, |_| true);
    }

    /// Says whether it painted a cell.
    fn fill_where(&mut self, placed: &Placed, stroke: &mut Stroke, is_open: impl Fn(&Tile) -> bool) -> bool {
        let (lattice, size) = (self.lattice, [self.draft.grid.width(), self.draft.grid.height()]);
        let (feet, is_one_cell, mut nearest) =
            (lattice.cell_of(placed.feet), stroke.rest.is_some(), None::<(u64, Cell)>);
        let mut visit = |canvas: &mut Self, at: [i64; 2]| {
            let Some(cell) = canvas.on_map(at).filter(|&cell| is_open(canvas.draft.grid.tile(cell))) else { return };
            let distance = feet[0].abs_diff(at[0]) + feet[1].abs_diff(at[1]);
            nearest = nearest.filter(|nearest| nearest.0 <= distance).or(Some((distance, cell)));
            match &mut stroke.rest {
                Some(rest) => canvas.paint(cell, rest),
                None => canvas.paint(cell, stroke),
            }
        };
        if let Shape::Line(points) = &placed.shape {
            for leg in self.legs(points) {
                self.walk(&leg, false).into_iter().for_each(|cell| visit(self, [cell.x, cell.y].map(i64::from)));
            }
        } else {
            lattice.fill(&placed.shape, size, |cell| visit(self, cell));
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
            Cell::new(x, y).on_floor(self.interpreter.origin.floor.unwrap_or(0))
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

    /// Places an object. Says whether it gave a rule.
    pub fn object(&mut self, thing: &Thing, brush: Brush, placed: &Placed) -> Result<bool> {
        if brush.is_patrol {
            self.patrol(thing, placed)?;
            return Ok(true);
        }
        if brush.is_dry() {
            self.interpreter.ignore(thing);
            return Ok(false);
        }
        if let Shape::Line(points) = &placed.shape {
            self.admit(self.legs(points).into_iter().map(Into::into))?;
        }
        // A door or a start is often drawn a little larger than the gap that it stands in.
        let keeps_off_walls =
            brush.is_passage() && !brush.over(&Tile::floor()).is_wall() && brush.over(&Tile::wall()).is_wall();
        if !self.fill_where(placed, &mut brush.into(), |tile| !(keeps_off_walls && tile.is_wall())) {
            let [x, y] = self.lattice.cell_of(placed.shape.middle());
            let problem = format!("the one at [{x}, {y}] was left out, as it is off the map or inside walls");
            self.interpreter.problem(thing, problem);
        }
        Ok(true)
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

    fn patrol(&mut self, thing: &Thing, Placed { shape, feet }: &Placed) -> Result<()> {
        let way: Vec<[i64; 2]> = match (shape, self.interpreter.waypoints(thing)) {
            (Shape::Line(points) | Shape::Polygon(points), _) => {
                points.iter().map(|&it| self.lattice.cell_of(it)).collect()
            }
            (_, Some(way)) => [self.lattice.cell_of(*feet)].into_iter().chain(way).collect(),
            (_, None) => {
                let problem = "a patrol was left out, as it is neither a line nor has a list of points";
                self.interpreter.problem(thing, problem);
                return Ok(());
            }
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
        let cells: Option<Vec<Cell>> = way.into_iter().map(|cell| self.on_map(cell)).collect();
        let Some(mut cells) = cells.filter(|cells| !cells.is_empty()) else {
            self.interpreter.problem(thing, "a patrol was left out, as it leaves the map");
            return Ok(());
        };
        cells.dedup();
        self.admit(waypoints::legs(&cells, repeat == Repeat::Loop))?;
        let manner = ["loops", "goes back and forth", "passes once"][repeat as usize];
        self.interpreter.report.read(thing, format!("a patrol that {manner}"));
        self.draft.patrols.push(Patrol {
            from,
            repeat,
            swap,
            ..Patrol::new(self.walk(&cells, repeat == Repeat::Loop))
        });
        Ok(())
    }

    fn setting<T>(&mut self, thing: &Thing, name: &str, expected: &str, read: fn(&Property) -> Option<T>) -> Option<T> {
        let value = thing.property(name).filter(|value| !value.is_empty())?;
        read(value).or_else(|| {
            self.interpreter.wrongly_typed(thing, name, value, expected);
            None
        })
    }

    pub fn finish(mut self) -> Import<'static> {
        if self.lattice.is_diamonds {
            let within = |ways: Directions| -> Directions { ways.iter().filter(|way| SLANTS.contains(way)).collect() };
            self.draft
                .grid
                .map_palette(|_, it| it.clone().with_exits(within(it.exits())).with_entries(within(it.entries())));
            self.interpreter
                .remark("read the staggered map as hexes that are crossed only by their four slanting sides".into());
        }
        let (notes, warnings) = self.interpreter.finish();
        let mut import = Import { notes, warnings, ..Import::new(self.draft) };
        // `becomes` names a character of `[tiles]`, and a crate turns a pit into `.`.
        if import.draft.grid.used().any(|(_, tile)| tile.becomes().is_some() || tile.has_crate()) {
            import.character_at = Some(Box::new(|_, _| None));
        }
        import
    }
}
