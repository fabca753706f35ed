//! Finding a reason for "no route", by solving the level with rules lifted.
//!
//! Every claim rests on a search that ran to its end. One that is cut short proves nothing, and is passed over.

use std::collections::BTreeSet;

use super::plates::Plates;
use super::reason::{Obstacle, Reason};
use super::variant::{Variant, denies_rest};
use crate::analysis::wording::Place;
use crate::error::{ErrorKind, Result};
use crate::level::Goal;
use crate::model::{Dynamics, Feature, NEVER, Stepper, StepperMemory};
use crate::query::Query;
use crate::route::Route;
use crate::search::{Job, Meter, relaxed_costs};
use crate::solver::Solver;

impl Solver {
    /// Why the query has no route; `None` if it has one. The cells that can be reached are its [`field`](Self::field).
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver, Tile};
    ///
    /// let level = Level::from_map("S.Dk.G")
    ///     .legend('k', Tile::floor().with_key("brass"))
    ///     .legend('D', Tile::floor().with_door("brass"));
    /// let reason = Solver::new(level.build()?).why_not(&Query::default())?.unwrap();
    /// assert_eq!(reason.to_string(), "the `brass` key lies behind its own door");
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve). A limit that is reached later, in looking for the reason, only makes it vaguer.
    pub fn why_not(&self, query: &Query) -> Result<Option<Reason>> {
        if !query.is_plain() {
            return self.ask_plainly(query, Self::why_not);
        }
        if self.cost(query)?.is_some() {
            return Ok(None);
        }
        explain(&self.job(query.task(self.level())?), query).map(Some)
    }
}

/// The reason, for a job that is known to have no route.
pub(crate) fn explain(job: &Job, query: &Query) -> Result<Reason> {
    // A team's state has many actions, or its action many steps, and each takes longer.
    let weight = (4 * job.model.topology.manners.len() as u64).max(1) * u64::from(job.model.topology.reach.min(16));
    let allowance = 2_000_000 / weight + 16 * job.model.grid().area() as u64;
    Inquiry { job, query, allowance }.reason()
}

enum Trial {
    Solved(Route),
    Unsolvable,
    Unknown,
}

struct Inquiry<'a> {
    job: &'a Job<'a>,
    query: &'a Query,
    /// The states that all further trials may expand.
    allowance: u64,
}

impl Inquiry<'_> {
    fn reason(&mut self) -> Result<Reason> {
        let (model, task) = (self.job.model, self.job.task);
        let mut memory = StepperMemory::default();
        let mut stepper = Stepper::new(model, model.schedule()?, &task, &mut memory);
        if task.starts.iter().all(|&start| stepper.start(start, task.tick).is_none()) {
            let own = model.level.team().zip(stepper.actor()).map(|(team, walker)| team.walkers[walker].at[0]);
            return Ok(Reason::FatalStart { start: Place::of_walker(&model.level, own.unwrap_or(task.starts[0])) });
        }
        if self.job.goal_is_shut()
            && let Some(reason) = self.goal_tile()
        {
            return Ok(reason);
        }
        if !model.has(Feature::Team) && self.is_on_another_floor() {
            return Ok(Reason::FloorCutOff);
        }
        let all = Obstacle::all_in(self.job);
        if self.is_cut_off(&all) {
            if self.solves_without_walls_by_portal(&all)? {
                return Ok(Reason::Sealed);
            }
            return Ok(match self.try_without(&[&all[..], &[Obstacle::Walls]].concat())? {
                Trial::Solved(_) => Reason::Sealed,
                Trial::Unsolvable => self.out_of_step(),
                Trial::Unknown => Reason::Exhausted,
            });
        }
        for obstacle in &all {
            if let Trial::Solved(route) = self.try_without(std::slice::from_ref(obstacle))? {
                return self.sharpen(obstacle, &route);
            }
        }
        self.several(all)
    }

    fn is_on_another_floor(&self) -> bool {
        let (model, task) = (self.job.model, self.job.task);
        let portals = model.grid().cells_where(|tile| model.has(Feature::Floors) && tile.portal().is_some());
        let jumps = portals.iter().filter_map(|&cell| Some((cell.z, model.far_end(cell, model.kind_at(cell).hop)?.z)));
        let links = model.topology.links.iter().map(|link| (model.grid().cell(link.from as usize).z, link.to.z));
        let ways = BTreeSet::from_iter(links.chain(jumps));
        let mut open = Vec::from_iter(task.starts.iter().map(|start| start.z));
        let mut reached = BTreeSet::new();
        while let Some(floor) = open.pop() {
            if reached.insert(floor) {
                open.extend(ways.range((floor, 0)..(floor + 1, 0)).map(|&(_, to)| to));
            }
        }
        !task.targets.is_empty() && task.targets.iter().all(|target| !reached.contains(&target.z))
    }

    /// Whether the portals may be the only way between floors, so that lifting them proves nothing.
    fn needs_portals(&self) -> bool {
        self.job.has(Feature::Floors) && self.job.has(Feature::Portals)
    }

    fn solves_without_walls_by_portal(&mut self, all: &[Obstacle]) -> Result<bool> {
        let lifted = all.iter().filter(|&it| *it != Obstacle::Portals).cloned().chain([Obstacle::Walls]);
        Ok(self.needs_portals() && matches!(self.try_without(&Vec::from_iter(lifted))?, Trial::Solved(_)))
    }

    /// The reason if there is no route with everything lifted.
    fn out_of_step(&self) -> Reason {
        if self.needs_portals() { Reason::Exhausted } else { Reason::OutOfStep }
    }

    /// Whether no goal can be reached with all these lifted, even by a walker that may take or refuse any hop.
    fn is_cut_off(&self, all: &[Obstacle]) -> bool {
        let mut lifted = all.to_vec();
        lifted.retain(|obstacle| !matches!(obstacle, Obstacle::Throws | Obstacle::Portals | Obstacle::GoalTile));
        // Left standing, a wall on a goal cell counts as one of the walls that seal it.
        let Ok((solver, query)) = self.variant().without(&lifted).build() else { return false };
        let Ok(task) = query.task(solver.level()) else { return false };
        let costs = relaxed_costs(&solver.job(task));
        task.starts.iter().all(|&start| costs[solver.model.grid().index(start)] == f64::INFINITY)
    }

    /// A set of obstacles, none to spare, where no single one is to blame.
    fn several(&mut self, all: Vec<Obstacle>) -> Result<Reason> {
        use Obstacle::{Portals, Throws, Walls};
        // Hops may be what gets the walker there, so lifting more is not always better.
        let keeping =
            |kept: &[Obstacle]| all.iter().filter(|&obstacle| !kept.contains(obstacle)).cloned().collect::<Vec<_>>();
        let mut sets: Vec<Vec<Obstacle>> = Vec::new();
        for set in [&[Throws, Portals][..], &[Portals], &[Throws], &[]].map(keeping) {
            if set.len() > 1 && !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets.extend(self.needs_portals().then(|| [keeping(&[Portals]), vec![Walls]].concat()));
        sets.push([&all[..], &[Walls]].concat());
        let mut last_trial = Trial::Unknown;
        for mut set in sets {
            last_trial = self.try_without(&set)?;
            if !matches!(last_trial, Trial::Solved(_)) {
                continue;
            }
            for index in (0..set.len()).rev() {
                let spared = set.remove(index);
                if !matches!(self.try_without(&set)?, Trial::Solved(_)) {
                    set.insert(index, spared);
                }
            }
            return self.blocked(set);
        }
        // The last trial had everything lifted.
        Ok(if matches!(last_trial, Trial::Unsolvable) { self.out_of_step() } else { Reason::Exhausted })
    }

    /// The most that can be said of an obstacle without which there is this route.
    fn sharpen(&mut self, obstacle: &Obstacle, route: &Route) -> Result<Reason> {
        let sharper = match (obstacle, self.job.task.by) {
            (Obstacle::GoalTile, _) if self.job.task.within == 0 && !self.job.has(Feature::Team) => self.goal_tile(),
            (Obstacle::Door(key) | Obstacle::GoalKey(key), _) if !self.walkers_leave() => self.lost_key(key)?,
            (Obstacle::Dangers, _) if self.job.model.timing.dynamics == Dynamics::Closing => Some(self.destroyed()?),
            (Obstacle::Charges(ability), _) => {
                let enough = |this: &mut Self, more| this.solves(this.variant().with_more_charges(ability, more));
                // A route spends at most a charge a tick.
                let more = self.least(1, route.ticks(), enough)?;
                Some(Reason::TooFewCharges { ability: ability.clone(), more })
            }
            (Obstacle::Deadline, Some(by)) => {
                let needed = self.least(by + 1, route.start_tick() + route.ticks(), |this, later| {
                    let mut variant = this.variant();
                    variant.goal.by = Some(later);
                    this.solves(variant)
                })?;
                Some(Reason::TooLate { by, needed })
            }
            _ => None,
        };
        sharper.map_or_else(|| self.blocked(vec![obstacle.clone()]), Ok)
    }

    fn blocked(&mut self, obstacles: Vec<Obstacle>) -> Result<Reason> {
        let level = &self.job.model.level;
        // The goal's condition comes last, and says most.
        let asking = obstacles.iter().rev().find_map(|obstacle| match obstacle {
            Obstacle::GoalCondition(text) => Some((Plates::named(level, text)?, true)),
            Obstacle::Condition(text) => Some((Plates::named(level, text)?, obstacles.len() == 1)),
            _ => None,
        });
        let Some((mut plates, is_needed)) = asking else { return Ok(Reason::Blocked { obstacles, plates: None }) };
        let covering = self.variant().with_goal(Goal::default().with_condition(plates.name.parse()?));
        // If the goal asks for no more than this, the search that found no route has proved it.
        plates.uncoverable = is_needed
            && (plates.stranded.is_some()
                || covering.goal == self.variant().goal && !self.job.task.has_own_goals
                || !self.walkers_leave() && matches!(self.attempt(covering)?, Trial::Unsolvable));
        Ok(Reason::Blocked { obstacles, plates: Some(plates) })
    }

    /// Only if it is true of the goal cell named that nobody gets to rest there, whatever else the goal asks for.
    fn goal_tile(&mut self) -> Option<Reason> {
        let (level, task) = (&self.job.model.level, self.job.task);
        let goal = task.targets.iter().copied().find(|&cell| denies_rest(level.grid().tile(cell)))?;
        let tile = level.grid().tile(goal).clone();
        let is_true = tile.is_wall()
            || tile.is_deadly() && !self.job.has(Feature::Crates)
            || matches!(self.attempt(self.variant().with_goal(Goal::at([goal]))), Ok(Trial::Unsolvable));
        is_true.then(|| Reason::GoalTile { goal: Place::of_walker(level, goal), tile })
    }

    fn lost_key(&mut self, key: &str) -> Result<Option<Reason>> {
        let level = &self.job.model.level;
        let at = level.grid().cells_where(|tile| tile.key() == Some(key)).first().map(|&cell| Place::of(level, cell));
        let appears_later = at.is_none() && level.parts().tiles().any(|tile| tile.key() == Some(key));
        if appears_later || self.job.task.walker.keys.contains(key) {
            return Ok(None);
        }
        if at.is_some() {
            let fetch = |this: &Self| this.variant().with_goal(Goal::default().with_keys([key]));
            if !matches!(self.attempt(fetch(self))?, Trial::Unsolvable) {
                return Ok(None);
            }
            let doors = [Obstacle::Door(key.into())];
            if self.solves(fetch(self).without(&doors))? && self.solves(self.variant().without(&doors))? {
                return Ok(Some(Reason::KeyBehindOwnDoor { key: key.into() }));
            }
        }
        Ok(Some(Reason::KeyOutOfReach { key: key.into(), at }))
    }

    fn destroyed(&mut self) -> Result<Reason> {
        let (dangers, area) = (self.job.model.cell_schedule()?, self.job.model.grid().area());
        let ticks = dangers.events(area);
        let first = self.least(0, ticks.len().saturating_sub(1) as u64, |this, nth| {
            let closings = (0..area).map(|index| (index, dangers.closes_at(index as u32)));
            let variant = this.variant().with_only_closings(closings.filter(|&(_, tick)| tick <= ticks[nth as usize]));
            Ok(matches!(this.attempt(variant)?, Trial::Unsolvable))
        })?;
        Ok(Reason::Destroyed { by: ticks.get(first as usize).copied().unwrap_or(NEVER) })
    }

    /// The least number from `low` on that is seen to pass, given that `high` does. Small ones are tried first.
    fn least(&mut self, mut low: u64, mut high: u64, passes: impl Fn(&mut Self, u64) -> Result<bool>) -> Result<u64> {
        let mut stride = 0;
        while low < high {
            let guess = low + stride.min((high - low) / 2);
            if passes(self, guess)? {
                high = guess;
            } else {
                (low, stride) = (guess + 1, stride.saturating_mul(8).saturating_add(1));
            }
        }
        Ok(high)
    }

    /// If so, another goal changes what can be done on the way, and so proves nothing.
    fn walkers_leave(&self) -> bool {
        self.job.model.level.team().is_some_and(|team| team.leave)
    }

    fn variant(&self) -> Variant {
        Variant::of(self.job, self.query)
    }

    fn try_without(&mut self, obstacles: &[Obstacle]) -> Result<Trial> {
        if self.allowance == 0 { Ok(Trial::Unknown) } else { self.attempt(self.variant().without(obstacles)) }
    }

    fn solves(&mut self, variant: Variant) -> Result<bool> {
        Ok(matches!(self.attempt(variant)?, Trial::Solved(_)))
    }

    /// Only being cancelled is an error.
    fn attempt(&mut self, mut variant: Variant) -> Result<Trial> {
        Meter::new(self.query).expand(0)?;
        if self.allowance == 0 {
            return Ok(Trial::Unknown);
        }
        let budget = self.query.budget.unwrap_or(u64::MAX).min(self.allowance / 3);
        variant.query.budget = Some(budget);
        let (trial, spent) = match variant.build().and_then(|(solver, query)| solver.solve(&query)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
            Err(_) => (Trial::Unknown, budget),
            Ok(outcome) => {
                let spent = outcome.stats.expanded;
                (outcome.route.map_or(Trial::Unsolvable, Trial::Solved), spent)
            }
        };
        let copying = self.job.model.grid().area() as u64 / 8 + 64;
        self.allowance = self.allowance.saturating_sub(spent + copying);
        Ok(trial)
    }
}
