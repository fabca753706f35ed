//! A search that runs in slices.

use crate::error::Result;
use crate::history::Version;
use crate::model::Overlaid;
use crate::outcome::Outcome;
use crate::query::Query;
use crate::route::Route;
use crate::search::{Answer, Job, Meter, Pace, Planner, Scratch};
use crate::solver::Solver;

/// A search that can pause, so that it takes only a part of each frame. See [`Solver::begin`].
///
/// It does not borrow the solver, which can be asked and edited between slices. It holds one thread's working memory
/// until it ends, so begin a search when its turn comes rather than many at once.
pub struct Search {
    query: Query,
    restarts: u64,
    stage: Stage,
}

enum Stage {
    Idle,
    Paused(Box<Progress>),
    /// The answer needed no search, and is not handed over yet.
    Answered(Version, Outcome),
}

struct Progress {
    /// Of the solver's tables.
    version: Version,
    overlaid: Overlaid,
    scratch: Box<Scratch>,
    plan: Planner,
    expanded: u64,
}

impl Solver {
    /// Sets up a search, and expands no state yet. Any pass over the map that it needs is made here.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let solver = Solver::new(Level::builder(200, 200).build()?);
    /// let mut search = solver.begin(&Query::between((0, 0), (199, 199)))?;
    /// let outcome = loop {
    ///     if let Some(outcome) = search.run(&solver, 100)? {
    ///         break outcome;
    ///     }
    ///     // The rest of the frame goes here.
    /// };
    /// assert_eq!(outcome.cost().unwrap(), 398.0);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn begin(&self, query: &Query) -> Result<Search> {
        let mut search = Search { query: query.clone(), restarts: 0, stage: Stage::Idle };
        if let Some(outcome) = search.run(self, 0)? {
            search.stage = Stage::Answered(self.tables_version, outcome);
        }
        Ok(search)
    }
}

impl Search {
    /// Expands about `states` more states, and gives the outcome if that ends the search. States go in batches, and the
    /// last batch is finished. The sizes of the slices make no difference to the route.
    ///
    /// A search that [is outdated](Self::is_outdated) starts again, and so does one that has ended or failed.
    ///
    /// # Errors
    /// As for [`Solver::solve`]. The query's budget counts all slices together.
    pub fn run(&mut self, solver: &Solver, states: u64) -> Result<Option<Outcome>> {
        let is_outdated = self.is_outdated(solver);
        self.restarts += u64::from(is_outdated);
        let stage = std::mem::replace(&mut self.stage, Stage::Idle);
        let task = self.query.bare_task(solver.level())?;
        let mut progress = match stage {
            Stage::Answered(_, outcome) if !is_outdated => return Ok(Some(outcome)),
            Stage::Paused(progress) if !is_outdated => progress,
            _ => Box::new(Progress {
                version: solver.tables_version,
                overlaid: Overlaid::of(&solver.model, &self.query.overlay, task.starts, task.tick)?,
                scratch: solver.lend_scratch(),
                plan: Planner::default(),
                expanded: 0,
            }),
        };
        let Progress { overlaid, scratch, plan, expanded, .. } = &mut *progress;
        let job =
            Job { pace: Pace::Begin, slack: self.query.slack, ..Job::with_overlay(&solver.model, task, overlaid) };
        let mut meter = Meter::for_slice(&self.query, *expanded, states);
        let planned = plan.advance(&job, &solver.tables, scratch, &mut meter);
        *expanded = meter.expanded;
        if let Ok(None) = planned {
            self.stage = Stage::Paused(progress);
            return Ok(None);
        }
        solver.take_back_scratch(progress.scratch);
        Ok(planned?.map(|(answer, kernel)| Outcome::of(answer, kernel, &self.query, meter.expanded)))
    }

    /// Whether the solver has been edited or prepared since the search began, or is another one.
    pub fn is_outdated(&self, solver: &Solver) -> bool {
        match &self.stage {
            Stage::Idle => false,
            Stage::Paused(progress) => progress.version != solver.tables_version,
            Stage::Answered(version, _) => *version != solver.tables_version,
        }
    }

    /// A legal route to the cell nearest to the goal among those reached so far, for a unit that cannot stand and wait.
    /// The final route need not begin with it. It looks through all that has been reached, so ask once a frame at most.
    ///
    /// `None` if nothing has been reached yet, or the search has ended or is outdated.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn partial_route(&mut self, solver: &Solver) -> Result<Option<Route>> {
        let (false, Stage::Paused(progress)) = (self.is_outdated(solver), &mut self.stage) else { return Ok(None) };
        let Progress { overlaid, scratch, plan, .. } = &mut **progress;
        let task = self.query.bare_task(solver.level())?;
        let job = Job { pace: Pace::Peek, slack: self.query.slack, ..Job::with_overlay(&solver.model, task, overlaid) };
        let answer = plan.advance(&job, &solver.tables, scratch, &mut Meter::new(&self.query))?;
        Ok(if let Some((Answer::Route(route), _)) = answer { Some(route) } else { None })
    }

    /// What it answers.
    pub fn query(&self) -> &Query {
        &self.query
    }

    /// The states expanded since it last started; 0 once it has ended.
    pub fn expanded(&self) -> u64 {
        if let Stage::Paused(progress) = &self.stage { progress.expanded } else { 0 }
    }

    /// How often it has started again because it was outdated.
    pub fn restarts(&self) -> u64 {
        self.restarts
    }
}

impl std::fmt::Debug for Search {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Search").field("query", &self.query).field("expanded", &self.expanded()).finish_non_exhaustive()
    }
}
