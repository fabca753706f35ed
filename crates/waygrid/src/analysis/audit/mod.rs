//! Everything that a level's designer should know about it.

mod coverage;
mod finding;
mod hop_chains;
mod reach;
mod skippable;
mod softlock;
mod tick_sets;

pub use finding::{Finding, Mechanic};
use reach::Reach;

use super::graph::StateGraph;
use super::reasons::{Reason, explain};
use super::ties::TieGraph;
use crate::error::{Error, ErrorKind, Result};
use crate::model::StepperMemory;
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
    findings_gap: Option<Error>,
}

/// A part of an audit beyond the par. See [`Solver::audit_only`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// [`Audit::is_unique`].
    Ties,
    /// [`Audit::softlock`].
    Softlock,
    /// The findings on what is never reached, and on throws that never end.
    Coverage,
    /// The findings on what par can be made without.
    Skippable,
}

impl Solver {
    /// Finds the par, and makes every [`Check`] on all the states that the player can reach.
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
        self.audit_only(query, &[Check::Ties, Check::Softlock, Check::Coverage, Check::Skippable])
    }

    /// An [`audit`](Self::audit) that does no work for the other checks. To ask for their answers is an error.
    ///
    /// ```
    /// use waygrid::{Check, Level, Query, Solver};
    ///
    /// let audit = Solver::new(Level::from_map("S..\n..G").build()?).audit_only(&Query::default(), &[Check::Ties])?;
    /// assert_eq!(audit.is_unique(), Ok(false));
    /// assert!(audit.softlock().is_err());
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`audit`](Self::audit).
    pub fn audit_only(&self, query: &Query, checks: &[Check]) -> Result<Audit> {
        if !query.is_plain() {
            return self.ask_plainly(query, |solver, query| solver.audit_only(query, checks));
        }
        let (job, mut memory) = (self.job(query.task(self.level())?), StepperMemory::default());
        let mut graph = StateGraph::new(&job, &mut memory)?;
        let (asks, route) = (|check| checks.contains(&check), self.solve(query).map(Outcome::into_route));

        let ties = if_solvable(&route, |route| {
            let is_needed = asks(Check::Ties) || asks(Check::Skippable);
            is_needed
                .then(|| TieGraph::search(&mut graph, &self.tables, route.cost(), &mut Meter::new(query)))
                .transpose()
        });
        let skippable = match &ties {
            Ok(Some(ties)) if asks(Check::Skippable) => skippable::mechanics(&mut graph, ties, query),
            _ => Ok(Vec::new()),
        };
        let is_unique = ties.map(|ties| ties.is_some_and(|ties| ties.is_one_route()));

        let needs_reach = asks(Check::Coverage) || asks(Check::Softlock) && matches!(route, Ok(Some(_)));
        let reach = needs_reach.then(|| Reach::search(&mut graph, false, &mut Meter::new(query)));
        let with_reach = |check| reach.as_ref().filter(|_| asks(check)).map(|it| it.as_ref().map_err(Clone::clone));
        let unreached = with_reach(Check::Coverage).map_or(Ok(Vec::new()), |it| coverage::findings(&mut graph, it?));
        let softlock = if_solvable(&route, |_| {
            with_reach(Check::Softlock).map_or(Ok(None), |reach| softlock::cheapest(&mut graph, reach?, query))
        });

        let errors = [
            route.as_ref().err(),
            softlock.as_ref().err(),
            is_unique.as_ref().err(),
            unreached.as_ref().err(),
            skippable.as_ref().err(),
        ];
        if let Some(&cancelled) = errors.iter().flatten().find(|error| error.kind() == ErrorKind::Cancelled) {
            return Err(cancelled.clone());
        }
        let gap = errors.into_iter().flatten().next().cloned();
        let findings_gap = unreached
            .as_ref()
            .err()
            .or(skippable.as_ref().err())
            .or(is_unique.as_ref().err().filter(|_| asks(Check::Skippable)))
            .cloned();
        let mut findings = unreached.unwrap_or_default();
        findings.extend(skippable.into_iter().flatten().map(|mechanic| Finding::Skippable { mechanic }));
        let reason = matches!(route, Ok(None)).then(|| explain(&job, query)).transpose()?;
        let not_asked = || Error::invalid("the audit was not asked to make this check");
        let is_unique = if asks(Check::Ties) { is_unique } else { Err(not_asked()) };
        let softlock = if asks(Check::Softlock) { softlock } else { Err(not_asked()) };
        Ok(Audit { route, reason, is_unique, softlock, findings, gap, findings_gap })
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

    /// What else was noticed. Each is true, but there may be more unless [all are known](Self::require_all_findings).
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Succeeds if there are no other findings of the checks that were asked for.
    ///
    /// # Errors
    /// The limit that stopped the search for them.
    pub fn require_all_findings(&self) -> Result<()> {
        self.findings_gap.clone().map_or(Ok(()), Err)
    }

    /// Succeeds if everything that was asked for is known.
    ///
    /// # Errors
    /// The limit that stopped some part of the audit.
    pub fn require_complete(&self) -> Result<()> {
        self.gap.clone().map_or(Ok(()), Err)
    }
}
