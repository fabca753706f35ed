//! Everything that a level's designer should know about it.

use super::explore::explore;
use super::finding::Finding;
use super::reason::Reason;
use super::ties::Web;
use super::{coverage, shortcuts, softlock, why_not};
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Stepper, StepperMemory};
use crate::outcome::Outcome;
use crate::query::Query;
use crate::route::Route;
use crate::search::Meter;
use crate::solver::Solver;

/// What is known of a level. See [`Solver::audit`].
///
/// An answer that a limit or the budget kept from being found is that limit's error: unknown, and never "fine".
#[derive(Clone, Debug)]
pub struct Audit {
    route: Result<Option<Route>>,
    reason: Option<Reason>,
    is_unique: Result<bool>,
    softlock: Result<Option<Route>>,
    findings: Vec<Finding>,
    gap: Option<Error>,
}

impl Solver {
    /// Goes through every state that the player can reach, in time and memory linear in their number.
    ///
    /// ```
    /// use waygrid::{Cell, Direction, Level, Query, Solver, Tile};
    ///
    /// let level = Level::from_map("G.S>..").legend('>', Tile::floor().with_exits([Direction::East]));
    /// let audit = Solver::new(level.build()?).audit(&Query::default())?;
    /// assert_eq!(audit.route()?.unwrap().cost(), 2.0);
    /// assert_eq!(audit.softlock()?.unwrap().end(), Cell::new(3, 0));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The query lacks a start or a goal or does not fit the level; the dangers are past the memory limit; or it was
    /// cancelled.
    pub fn audit(&self, query: &Query) -> Result<Audit> {
        let (job, mut memory) = (self.job(query.task(self.level())?), StepperMemory::default());
        let dangers = job.model.schedule()?;
        let mut stepper = Stepper::new(job.model, dangers, &job.task, &mut memory);
        let starts = job.task.starts.iter().copied();
        let (route, web, softlock, surveyed);
        match explore(&job, &mut stepper, starts, |_, _, _| true, &mut Meter::new(query)) {
            Ok(graph) => {
                let route_to = |id| graph.route_to(&job, id);
                let predecessors = graph.predecessors();
                route = graph.cheapest(graph.goals()).map(route_to).transpose();
                web = if_solvable(&route, |route| Ok(Some(Web::of(&graph, &predecessors, route.cost()))));
                softlock = if_solvable(&route, |_| {
                    softlock::cheapest(&graph, &predecessors, dangers).map(route_to).transpose()
                });
                surveyed = coverage::survey(&job, &mut stepper, &graph);
            }
            // The route and its ties take far fewer states, so they may still be had.
            Err(error) => {
                route = self.solve(query).map(Outcome::into_route);
                stepper = Stepper::new(job.model, dangers, &job.task, &mut memory);
                web = if_solvable(&route, |route| {
                    Web::search(&job, &mut stepper, route.cost(), &mut Meter::new(query)).map(Some)
                });
                softlock = if_solvable(&route, |_| Err(error.clone()));
                surveyed = Err(error);
            }
        }
        let skippable = match &web {
            Ok(Some(web)) => shortcuts::skippable(&job, &mut stepper, web),
            _ => Ok(Vec::new()),
        };
        let errors = [
            route.as_ref().err(),
            softlock.as_ref().err(),
            web.as_ref().err(),
            surveyed.as_ref().err(),
            skippable.as_ref().err(),
        ];
        if let Some(&cancelled) = errors.iter().flatten().find(|error| error.kind() == ErrorKind::Cancelled) {
            return Err(cancelled.clone());
        }
        let gap = errors.into_iter().flatten().next().cloned();
        let mut findings = surveyed.unwrap_or_default();
        findings.extend(skippable.into_iter().flatten().map(|mechanic| Finding::Skippable { mechanic }));
        let reason = matches!(route, Ok(None)).then(|| why_not::explain(&job, query)).transpose()?;
        let is_unique = web.map(|web| web.is_some_and(|web| web.is_one_route()));
        Ok(Audit { route, reason, is_unique, softlock, findings, gap })
    }
}

fn if_solvable<T>(route: &Result<Option<Route>>, work: impl FnOnce(&Route) -> Result<Option<T>>) -> Result<Option<T>> {
    route.as_ref().map_err(Clone::clone)?.as_ref().map_or(Ok(None), work)
}

impl Audit {
    /// A cheapest route, whose cost is the level's par; `None` if the level cannot be solved.
    ///
    /// # Errors
    /// It is unknown.
    pub fn route(&self) -> Result<Option<&Route>> {
        self.route.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// Why the level cannot be solved, if it is known that it cannot.
    pub fn reason(&self) -> Option<&Reason> {
        self.reason.as_ref()
    }

    /// Whether there is exactly one cheapest route, as [`Ties`](crate::Ties) counts them.
    ///
    /// # Errors
    /// It is unknown.
    pub fn is_unique(&self) -> Result<bool> {
        self.is_unique.clone()
    }

    /// A cheapest route into a softlock: a state from which the goal can no longer be reached, though the player can
    /// stay alive for ever. `None` if there is none, or the level cannot be solved at all.
    ///
    /// # Errors
    /// It is unknown.
    pub fn softlock(&self) -> Result<Option<&Route>> {
        self.softlock.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// What else was noticed. Each is true, but there may be more unless the audit [is complete](Self::require_complete).
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Succeeds if everything is known.
    ///
    /// # Errors
    /// The limit that stopped some part of the audit.
    pub fn require_complete(&self) -> Result<()> {
        self.gap.clone().map_or(Ok(()), Err)
    }
}
