//! A patrol from its entry in a level file.

use super::lay::Laid;
use super::places::Down::{self, Item, Key};
use super::types::PatrolTable;
use super::waypoints;
use crate::error::{Diagnostic, Error, Limit, Result};
use crate::level::{Draft, Metric, Patrol, Repeat, Steps, on_map};
use crate::limits::Limits;

/// Placing a warning takes a pass over the text, and nobody reads more than a screenful.
const MOST_WARNINGS: usize = 20;

impl Laid<'_> {
    /// `room` is how many more path cells the limit on dangers allows.
    pub(super) fn patrol(
        &self,
        index: usize,
        table: &PatrolTable,
        draft: &Draft,
        (room, limits): (u64, &Limits),
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Patrol> {
        let place = |below: &[Down<'_>]| self.places.value(&[&[Key("patrols"), Item(index)], below].concat());
        let mut warn = |message: String, help: &str, below: &[Down<'_>]| {
            if warnings.len() < MOST_WARNINGS {
                warnings.push(Diagnostic::new(message).with_help(help).at_known(place(below)));
            }
        };
        let (key, cells) = match (&table.path, &table.waypoints) {
            (Some(path), None) => ("path", path),
            (None, Some(waypoints)) => ("waypoints", waypoints),
            _ => return Err(Error::invalid("a patrol has either `path` or `waypoints`").at_known(place(&[]))),
        };
        self.check_floors(cells, &[Key("patrols"), Item(index), Key(key)])?;
        let (cells, shape) = (&cells.list, draft.shape());
        for (item, &cell) in cells.iter().enumerate() {
            on_map(&draft.grid, cell, "the patrol's cell")
                .map_err(|error| error.at_known(place(&[Key(key), Down::Cell(item)])))?;
        }
        let repeat = table.repeat.map_or(Repeat::Loop, Repeat::from);
        let (closed, diagonals) = (repeat == Repeat::Loop, draft.moves.steps == Steps::Eight);
        let path = if table.path.is_some() {
            let metric = if diagonals { Metric::Chebyshev } else { Metric::Manhattan };
            if let ([first, .., last], None) = (&cells[..], table.repeat)
                && shape.distance(*first, *last, metric).is_none_or(|steps| steps > 1)
            {
                let (first, last) = (draft.grid.show(*first), draft.grid.show(*last));
                let message = format!("the patrol loops, so it leaps from {last} back to {first}");
                warn(
                    message,
                    "set `repeat` to \"bounce\" or \"once\", or to \"loop\" if that is meant",
                    &[Key(key), Down::Cell(cells.len() - 1)],
                );
            }
            cells.clone()
        } else {
            if let Some(item) = cells.iter().position(|cell| cell.z != cells[0].z) {
                return Err(Error::invalid("a patrol's waypoints must be on one floor")
                    .with_help("to change floors, give its cell at each tick in `path`")
                    .at_known(place(&[Key(key), Down::Cell(item)])));
            }
            let mut legs = waypoints::legs(cells, closed);
            if legs.clone().map(|(from, to)| from.manhattan(to)).sum::<u64>() > room {
                let message = format!("the patrols' cells are past the limit of {} dangers", limits.dangers);
                return Err(Error::limit(Limit::Dangers, message).at_known(place(&[Key(key)])));
            }
            let is_straight = |leg| match shape.hex {
                Some(hex) => waypoints::is_straight_on_hexes(leg, hex),
                None => waypoints::is_straight(leg, diagonals),
            };
            if let Some((from, to)) = legs.find(|&leg| !is_straight(leg)) {
                let (from, to) = (draft.grid.show(from), draft.grid.show(to));
                let message = format!("the way from {from} to {to} is not straight, so the patrol zigzags along it");
                warn(message, "add a waypoint where it should turn", &[Key(key)]);
            }
            match shape.hex {
                Some(_) => waypoints::walk_hexes(cells, closed, shape),
                None => waypoints::walk(cells, closed, diagonals),
            }
        };
        Ok(Patrol { from: table.from.unwrap_or(0), repeat, swap: table.swap.unwrap_or(false), ..Patrol::new(path) })
    }
}
