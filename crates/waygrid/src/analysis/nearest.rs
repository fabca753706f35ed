//! Getting as near to a goal as can be.

use crate::error::Result;
use crate::model::Finish;
use crate::outcome::{Outcome, Status};
use crate::query::{Query, Task};
use crate::solver::Solver;

impl Solver {
    /// As [`solve`](Self::solve), but where there is no route it goes to the resting cell nearest to a goal cell, with
    /// [`Status::Nearest`]. Distance is Manhattan; on a tie the cheapest wins, then the first row by row.
    ///
    /// The status is still `Unreachable` if the goal names no cell, or the walker can rest nowhere.
    ///
    /// ```
    /// use waygrid::{Cell, Level, Query, Solver, Status};
    ///
    /// let outcome = Solver::new(Level::from_map("S..#G").build()?).solve_nearest(&Query::default())?;
    /// assert_eq!(outcome.status(), Status::Nearest);
    /// assert_eq!(outcome.route().unwrap().end(), Cell::new(2, 0));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn solve_nearest(&self, query: &Query) -> Result<Outcome> {
        let (outcome, task) = (self.solve(query)?, query.task(self.level())?);
        if outcome.route.is_some() || task.targets.is_empty() {
            return Ok(outcome);
        }
        let field = self.field(query)?;
        // No map is this wide, so every cell has some of it left.
        let finish = Finish::new(&self.model, &Task { within: 1 << 31, ..task });
        let nearest = field.cells().min_by_key(|&(cell, cost)| (finish.distance(cell), cost));
        Ok(match nearest.and_then(|(cell, _)| field.route_to(cell)) {
            Some(route) => Outcome { status: Status::Nearest, route: Some(route), ..outcome },
            None => outcome,
        })
    }
}
