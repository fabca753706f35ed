//! Getting as near to a goal as can be.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::error::{ErrorKind, Result};
use crate::level::{Cell, Goal};
use crate::model::{Feature, Finish};
use crate::outcome::{Outcome, Status};
use crate::query::{Query, Task};
use crate::search::Job;
use crate::solver::Solver;

impl Solver {
    /// As [`solve`](Self::solve), but where there is no route it goes to the resting cell nearest to a goal cell, with
    /// [`Status::Nearest`]. Distance is by the goal's metric. Cells on a goal's floor come first, and then those fewest
    /// floors from one. On a tie the cheapest wins, then the first row by row.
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
        self.level().require_one_walker("the nearest route")?;
        let (outcome, task) = (self.solve(query)?, query.bare_task(self.level())?);
        if outcome.route.is_some() || task.targets.is_empty() {
            return Ok(outcome);
        }
        if query.overlay.unit_count() > 0 {
            return self.ask_plainly(query, Self::solve_nearest);
        }
        let surcharges = query.overlay.surcharges(self.level(), task.starts)?;
        let job = self.job(Task { surcharges: surcharges.as_ref(), ..task });
        let field = self.field_within(query, self.cost_of_nearest(&job, query)?)?;
        // No map is this wide, so every cell on a goal's floor has a distance.
        let finish = Finish::new(&self.model, &Task { within: 1 << 31, ..task });
        let floors = BTreeSet::from_iter(task.targets.iter().map(|target| target.z));
        let remoteness = |cell: Cell| {
            let closest = floors.range(..cell.z).next_back().into_iter().chain(floors.range(cell.z..).next());
            closest.map(|&floor| (floor.abs_diff(cell.z), finish.distance(cell.on_floor(floor)))).min()
        };
        let nearest = field.cells().min_by_key(|&(cell, cost)| (remoteness(cell), cost));
        Ok(match nearest.and_then(|(cell, _)| field.route_to(cell)) {
            Some(route) => Outcome { status: Status::Nearest, route: Some(route), ..outcome },
            None => outcome,
        })
    }

    /// The cost of getting as near as the walls, pits and avoided cells allow; infinity if that cannot be done or is not known.
    fn cost_of_nearest(&self, job: &Job, query: &Query) -> Result<f64> {
        let Some(within) = least_distance(job) else { return Ok(f64::INFINITY) };
        let goal = Goal::at(job.task.targets.iter().copied()).with_within(within).with_metric(job.task.metric);
        match self.cost(&query.clone().with_goal(goal).with_slack(0.0)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            cost => Ok(cost.ok().flatten().map_or(f64::INFINITY, f64::from)),
        }
    }
}

/// The distance from the goal cells to the nearest cell that is not a wall, avoided, or a pit for good.
fn least_distance(job: &Job) -> Option<u32> {
    let model = job.model;
    let is_open = |&cell: &Cell| {
        let is_avoided = |cell| job.task.surcharges.is_some_and(|it| it.bars(model.grid().index(cell)));
        !model.is_obstructed(cell, &model.first_board())
            && !model.topology.body(cell).any(is_avoided)
            && (!model.kind_at(cell).deadly || job.has(Feature::Crates))
    };
    let (mut ring, mut distance) = (job.task.targets.to_vec(), 0);
    let mut seen = FxHashSet::from_iter(ring.iter().copied());
    while !ring.iter().any(is_open) {
        let beyond = ring.iter().flat_map(|&cell| model.topology.adjacent(cell, job.task.metric));
        (ring, distance) = (beyond.filter(|&cell| seen.insert(cell)).collect(), distance + 1);
        ring.first()?;
    }
    Some(distance)
}
