//! All the cheapest routes.

mod count;
mod graph;

use std::fmt;
use std::sync::Arc;

pub use count::RouteCount;
pub(super) use graph::{Arrival, TieGraph};

use super::graph::{StateGraph, StateIndex};
use super::owned_job::OwnedJob;
use crate::error::{Error, Limit, Result};
use crate::level::Cell;
use crate::model::{Feature, StepperMemory};
use crate::query::Query;
use crate::route::{Cost, Route};
use crate::search::Meter;
use crate::solver::Solver;

/// All the cheapest routes of a query. See [`Solver::ties`].
///
/// Two routes differ if their starts or any of their steps or waits do, and a route ends as soon as the goal holds.
/// With fractional prices, two ways to one state tie if their costs [agree to 1e-9](Cost::ties_with).
#[derive(Clone)]
pub struct Ties {
    job: OwnedJob,
    cost: Cost,
    graph: Arc<TieGraph>,
    states: Arc<StateIndex>,
    /// The indices of the cells on which a team's walkers rest, apart from its first.
    team_cells: Vec<u32>,
}

impl Solver {
    /// All the cheapest routes; `None` if there is no route.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let ties = Solver::new(Level::from_map("S..\n..G").build()?).ties(&Query::default())?.unwrap();
    /// assert_eq!(ties.count().as_u64(), Some(3));
    /// assert_eq!(ties.cells().len(), 6);
    /// assert!(ties.routes().all(|route| route.cost() == 3.0));
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`solve`](Self::solve). Ties keep states that a search drops, so they reach a limit sooner.
    pub fn ties(&self, query: &Query) -> Result<Option<Ties>> {
        if !query.is_plain() {
            return self.ask_plainly(query, Self::ties);
        }
        let most = self.model.topology.reach;
        if self.model.has(Feature::Wrapping) && self.level().moves().reach > most {
            return Err(Error::limit(
                Limit::Range,
                format!("on this wrapped map, ties are counted only up to a `reach` of {most}"),
            ));
        }
        let Some(cost) = self.cost(query)? else { return Ok(None) };
        let (job, mut memory) = (self.job(query.task(self.level())?), StepperMemory::default());
        let mut states = StateGraph::new(&job, &mut memory)?;
        let graph = Arc::new(TieGraph::search(&mut states, &self.tables, cost, &mut Meter::new(query))?);
        let mut team_cells = Vec::new();
        for &id in graph.members.iter().filter(|_| self.level().team().is_some()) {
            let others = states.stepper.members(states.index.state(graph.node(id))).skip(1);
            team_cells.extend(others.map(|member| self.model.grid().index(member.at) as u32));
        }
        team_cells.sort_unstable();
        team_cells.dedup();
        Ok(Some(Ties { team_cells, job: OwnedJob::new(self, &job.task), cost, graph, states: Arc::new(states.index) }))
    }
}

impl Ties {
    /// What each of them costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Whether there is just one. This is quicker than counting.
    pub fn is_unique(&self) -> bool {
        self.graph.is_one_route()
    }

    /// Counts them, without going through them.
    pub fn count(&self) -> RouteCount {
        RouteCount::of(&self.graph)
    }

    /// The cells on which any of them starts or comes to rest, row by row.
    pub fn cells(&self) -> Vec<Cell> {
        let mut is_used = vec![false; self.states.len()];
        self.graph.members.iter().for_each(|&id| is_used[self.graph.node(id) as usize] = true);
        let used = (0..).zip(is_used).filter(|&(_, is_used)| is_used);
        let mut cells = Vec::from_iter(used.map(|(node, _)| self.states.cell(node)));
        cells.extend(&self.team_cells);
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|index| self.job.model.grid().cell(index as usize)).collect()
    }

    /// Each of them once, built as it is asked for. If they are endless, so is this.
    pub fn routes(&self) -> impl Iterator<Item = Route> + use<> {
        let Self { job, graph, states, .. } = self.clone();
        // The last route's arrivals, from its end back to its start. They are advanced like the digits of a counter.
        let (mut taken, mut ends) = (Vec::<Arrival>::new(), graph.ends.clone().into_iter());
        let mut end = 0;
        std::iter::from_fn(move || {
            let next = std::iter::from_fn(|| taken.pop()).find_map(|arrival| graph.next_arrival(arrival));
            if next.is_none() {
                end = ends.next()?;
            }
            let first = |id| graph.arrivals(id).next();
            taken.extend(std::iter::successors(next.or_else(|| first(end)), |arrival| first(arrival.from()?)));
            graph.route(&job.job(), &states, end, &taken).ok()
        })
    }
}

impl fmt::Debug for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ties").field("cost", &self.cost).field("is_unique", &self.is_unique()).finish_non_exhaustive()
    }
}
