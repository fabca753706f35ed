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
        let path = |below: &[Down<'static>]| [&[Key("patrols"), Item(index)], below].concat();
        let (key, cells) = match (&table.path, &table.waypoints) {
            (Some(path), None) => ("path", path),
            (None, Some(waypoints)) => ("waypoints", waypoints),
            _ => return Err(self.places.mistake(&path(&[]), "a patrol has either `path` or `waypoints`")),
        };
        let (cells, shape) = (self.cells(cells, &path(&[Key(key)]))?, draft.shape());
        let place = |item| self.places.of(&path(&[Key(key), Down::Cell(item)]));
        for (item, &cell) in cells.iter().enumerate() {
            on_map(&draft.grid, cell, "the patrol's cell").map_err(|error| error.at_known(place(item)))?;
        }
        let repeat = table.repeat.as_ref().map_or(Repeat::Loop, |repeat| repeat.0);
        let (from, swap) = (table.from.unwrap_or(0), table.swap.unwrap_or(false));
        let (closed, diagonals) = (repeat == Repeat::Loop, draft.moves.steps == Steps::Eight);
        if table.path.is_some() {
            let metric = if diagonals { Metric::Chebyshev } else { Metric::Manhattan };
            if let ([first, .., last], None, ..MOST_WARNINGS) = (cells, &table.repeat, warnings.len())
                && shape.distance(*first, *last, metric).is_none_or(|steps| steps > 1)
            {
                let (first, last) = (draft.grid.show(*first), draft.grid.show(*last));
                let warning = Diagnostic::new(format!("the patrol loops, so it leaps from {last} back to {first}"));
                let help = "set `repeat` to \"bounce\" or \"once\", or to \"loop\" if that is meant";
                warnings.push(warning.with_help(help).at_known(place(cells.len() - 1)));
            }
            return Ok(Patrol { from, repeat, swap, ..Patrol::new(cells.iter().copied()) });
        }
        if let Some(item) = cells.iter().position(|cell| cell.z != cells[0].z) {
            let error = Error::invalid("a patrol's waypoints must be on one floor").at_known(place(item));
            return Err(error.with_help("to change floors, give its cell at each tick in `path`"));
        }
        if waypoints::legs(cells, closed).map(|(from, to)| from.manhattan(to)).sum::<u64>() > room {
            let message = format!("the patrols' cells are past the limit of {} dangers", limits.dangers);
            return Err(Error::limit(Limit::Dangers, message).at_known(self.places.of(&path(&[Key(key)]))));
        }
        let walked = match shape.hex {
            Some(_) => waypoints::walk_hexes(cells, closed, shape),
            None => waypoints::walk(cells, closed, diagonals),
        };
        Ok(Patrol { from, repeat, swap, ..Patrol::new(walked) })
    }
}
