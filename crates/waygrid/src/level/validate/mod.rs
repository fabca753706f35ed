//! The mistakes that a level is refused for, and those that it is warned of.

mod chasers;
mod crowd;
mod dangers;
mod ends;
mod looks;
mod moves;
mod names;
mod shape;
mod team;
mod tiles;
mod warnings;

use std::ops::Range;

pub(super) use dangers::check as check_dangers;
pub(crate) use ends::{check_goal, check_start, check_walker_vars};
pub(super) use team::check_cover;
pub(super) use tiles::{check_edit, check_new_tile};
pub(super) use warnings::warnings;

use super::draft::Draft;
use super::geometry::Cell;
use super::grid::Grid;
use crate::error::{Error, Limit, Result, Site};
use crate::limits::Limits;

/// The last tick that a level, a query or a route may name. Sums of a few such ticks cannot wrap.
pub(crate) const LAST_TICK: u64 = 1 << 60;

/// A mistake, and the key of the level file that it is in.
struct Fault {
    field: &'static str,
    error: Error,
    /// Where in the key's expression it is.
    bytes: Option<Range<usize>>,
}

type FieldResult = Result<(), Fault>;

impl Fault {
    fn new(field: &'static str, error: Error) -> Self {
        Self { field, error, bytes: None }
    }

    /// The error, about the site that `site` makes of the key.
    fn at(self, site: impl FnOnce(&'static str) -> Site) -> Error {
        let whole = site(self.field);
        self.error.about(match self.bytes {
            Some(bytes) => Site::Part(Box::new(whole), bytes),
            None => whole,
        })
    }
}

fn require(holds: bool, field: &'static str, message: impl FnOnce() -> String) -> FieldResult {
    if holds { Ok(()) } else { Err(Fault::new(field, Error::invalid(message()))) }
}

fn price(value: f64, field: &'static str) -> FieldResult {
    require(value.is_finite() && value >= 0.0, field, || format!("`{field}` must be a number from 0 up, not {value}"))
}

fn tick(value: u64, field: &'static str) -> FieldResult {
    if value <= LAST_TICK {
        return Ok(());
    }
    Err(Fault::new(field, Error::limit(Limit::Range, format!("`{field}` is {value}, past the limit of 2^60 ticks"))))
}

pub(crate) fn on_map(grid: &Grid, cell: Cell, what: &str) -> Result<()> {
    if grid.contains(cell) {
        return Ok(());
    }
    let size = match (grid.width(), grid.height(), grid.floors()) {
        (_, _, 1) if cell.z > 0 => "has one floor".into(),
        (_, _, floors) if cell.z >= floors => format!("has floors 0 to {}", floors - 1),
        (width, height, _) => format!("is {width} wide and {height} tall"),
    };
    Err(Error::invalid(format!("{what} {} is off the map, which {size}", grid.show(cell))))
}

pub(super) fn check(draft: &Draft, limits: &Limits) -> Result<()> {
    shape::check_wrap(draft).map_err(|fault| fault.at(Site::Top))?;
    names::check_variables(draft)?;
    if !cfg!(waygrid_lite) {
        team::check(draft)?;
    }
    moves::check(draft).map_err(|fault| fault.at(Site::Moves))?;
    for (name, ability) in &draft.abilities {
        let checked = price(ability.cost, "cost").and_then(|()| tick(ability.cooldown, "cooldown"));
        checked.map_err(|fault| fault.at(|field| Site::Ability(name.clone(), field)))?;
    }
    tiles::check(draft)?;
    for (index, link) in draft.links.iter().enumerate() {
        shape::check_link(&draft.grid, link).map_err(|fault| fault.at(|field| Site::Link(index, field)))?;
    }
    for (index, &start) in draft.starts.iter().enumerate() {
        ends::check_room(draft, start).map_err(|error| error.about(Site::Start(index)))?;
    }
    if !cfg!(waygrid_lite) {
        chasers::check(draft)?;
    }
    check_goal(draft, &draft.goal, |_| false)?;
    dangers::check(draft, limits)?;
    let frame = &draft.frame;
    require(frame.scale.is_finite() && frame.scale > 0.0, "scale", || "`scale` must be above 0".into())
        .and_then(|()| {
            require(frame.origin.iter().all(|n| n.is_finite()), "origin", || "`origin` must be finite".into())
        })
        .map_err(|fault| fault.at(Site::Frame))
}
