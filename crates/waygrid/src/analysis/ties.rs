//! All the cheapest routes.

use std::collections::VecDeque;
use std::fmt;

use super::errand::{Errand, capped_sum, route_of};
use super::explore::explore;
use super::graph::{Graph, NO_NODE, NodeId, Predecessors};
use super::route_count::{Digits, RouteCount};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Heading, State, Stepper, StepperMemory};
use crate::query::Query;
use crate::route::{Cost, Route};
use crate::search::{Job, Meter, relaxed_costs};
use crate::solver::Solver;

/// All the cheapest routes of a query. See [`Solver::ties`].
///
/// Two routes differ if their starts or any of their steps or waits do, and a route ends as soon as the goal holds.
/// With fractional prices, two ways to one state tie if their costs [agree to 1e-9](Cost::ties_with).
#[derive(Clone)]
pub struct Ties {
    errand: Errand,
    cost: Cost,
    web: Web,
}

/// The states and actions that lie on some cheapest route. States are numbered by how few actions they are from a goal.
#[derive(Clone)]
pub(super) struct Web {
    pub states: Vec<State>,
    pub starts: Vec<NodeId>,
    /// For each state, where its part of `actions` begins.
    offsets: Vec<usize>,
    /// A state's first action leads nearer to a goal. Only goals have none.
    actions: Vec<(NodeId, Heading)>,
}

impl Web {
    /// The web of the routes that cost `par`, the least in the graph.
    pub fn of(graph: &Graph, predecessors: &Predecessors, par: Cost) -> Self {
        let tight = |from: NodeId| {
            let is_tight = move |to: NodeId, price: f64| {
                let (through, least) = (capped_sum(graph.node(from).cost, price), graph.node(to).cost);
                through == least || through <= least * (1.0 + 2e-9) && Cost(through).ties_with(Cost(least))
            };
            graph.edges(from).iter().filter(move |&&edge| is_tight(edge.to, graph.price(edge)))
        };
        let mut members: Vec<NodeId> = graph.goals().filter(|&id| Cost(graph.node(id).cost).ties_with(par)).collect();
        let mut numbers = vec![NO_NODE; graph.nodes.len()];
        (0..).zip(&members).for_each(|(number, &id)| numbers[id as usize] = number);
        let mut done = 0;
        while let Some(&id) = members.get(done) {
            for &from in predecessors.of(id) {
                if numbers[from as usize] == NO_NODE && tight(from).any(|edge| edge.to == id) {
                    numbers[from as usize] = members.len() as NodeId;
                    members.push(from);
                }
            }
            done += 1;
        }
        let (mut offsets, mut actions) = (vec![0], Vec::new());
        for &id in &members {
            let first = actions.len();
            let all = tight(id).map(|edge| (numbers[edge.to as usize], edge.choice()));
            actions.extend(all.filter(|&(to, _)| to != NO_NODE));
            actions[first..].sort_unstable();
            offsets.push(actions.len());
        }
        let starts = numbers[..graph.starts].iter().copied().filter(|&number| number != NO_NODE).collect();
        Self { states: members.iter().map(|&id| graph.state(id).0).collect(), starts, offsets, actions }
    }

    /// The web of a job whose cheapest route costs `par`, found by looking no further than that.
    pub fn search(job: &Job, stepper: &mut Stepper, par: Cost, meter: &mut Meter) -> Result<Self> {
        // As wide as `Cost::ties_with`.
        let ceiling = par.0 * if job.model.has(crate::model::Feature::Fractions) { 1.0 + 1e-9 } else { 1.0 };
        let (grid, bounds) = (job.model.grid(), relaxed_costs(job));
        let admits = |cell, tick, cost: f64| {
            cost + bounds[grid.index(cell)] <= ceiling && job.task.by.is_none_or(|by| tick <= by)
        };
        let graph = explore(job, stepper, job.task.starts.iter().copied(), admits, meter)?;
        Ok(Self::of(&graph, &graph.predecessors(), par))
    }

    pub fn actions(&self, state: NodeId) -> &[(NodeId, Heading)] {
        &self.actions[self.offsets[state as usize]..self.offsets[state as usize + 1]]
    }

    pub fn is_one_route(&self) -> bool {
        self.starts.len() == 1 && self.offsets.windows(2).all(|pair| pair[1] - pair[0] <= 1)
    }

    /// Counts in topological order, keeping numbers only for the states at the front. A cycle leaves states over.
    fn count(&self) -> RouteCount {
        let mut awaited = vec![0u32; self.states.len()];
        self.actions.iter().for_each(|&(to, _)| awaited[to as usize] += 1);
        let mut ways = vec![Digits::default(); self.states.len()];
        self.starts.iter().for_each(|&start| ways[start as usize] = Digits::one());
        let mut ready: VecDeque<_> =
            self.starts.iter().copied().filter(|&start| awaited[start as usize] == 0).collect();
        let (mut total, mut left) = (Digits::default(), self.states.len());
        while let Some(state) = ready.pop_front() {
            let here = std::mem::take(&mut ways[state as usize]);
            if self.actions(state).is_empty() {
                total.add(&here);
            }
            for &(to, _) in self.actions(state) {
                ways[to as usize].add(&here);
                awaited[to as usize] -= 1;
                ready.extend((awaited[to as usize] == 0).then_some(to));
            }
            left -= 1;
        }
        RouteCount((left == 0).then_some(total))
    }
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
        let Some(cost) = self.cost(query)? else { return Ok(None) };
        let (job, mut memory) = (self.job(query.task(self.level())?), StepperMemory::default());
        let mut stepper = Stepper::new(job.model, job.model.schedule()?, &job.task, &mut memory);
        let web = Web::search(&job, &mut stepper, cost, &mut Meter::new(query))?;
        Ok(Some(Ties { errand: Errand::new(self, &job.task), cost, web }))
    }
}

impl Ties {
    /// What each of them costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Whether there is just one. This is quicker than counting.
    pub fn is_unique(&self) -> bool {
        self.web.is_one_route()
    }

    /// Counts them, without going through them.
    pub fn count(&self) -> RouteCount {
        self.web.count()
    }

    /// The cells on which any of them starts or comes to rest, row by row.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<u32> = self.web.states.iter().map(|state| state.cell).collect();
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().map(|index| self.errand.model.grid().cell(index as usize)).collect()
    }

    /// Each of them once, built as it is asked for. If they are endless, so is this.
    pub fn routes(&self) -> impl Iterator<Item = Route> + use<> {
        let Self { errand, web, .. } = self.clone();
        // An odometer: the states of the last route, and which of its actions each took.
        let (mut taken, mut starts) = (Vec::<(NodeId, usize)>::new(), web.starts.clone().into_iter());
        std::iter::from_fn(move || {
            while taken.pop_if(|(state, nth)| *nth + 1 >= web.actions(*state).len()).is_some() {}
            match taken.last_mut() {
                Some((_, nth)) => *nth += 1,
                None => taken.push((starts.next()?, 0)),
            }
            let action = |&(state, nth): &(NodeId, usize)| web.actions(state).get(nth).copied();
            while let Some((to, _)) = taken.last().and_then(action) {
                taken.push((to, 0));
            }
            let start = errand.model.grid().cell(web.states[taken[0].0 as usize].cell as usize);
            route_of(&errand.job(), start, taken.iter().filter_map(action).map(|(_, choice)| choice)).ok()
        })
    }
}

impl fmt::Debug for Ties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ties").field("cost", &self.cost).field("is_unique", &self.is_unique()).finish_non_exhaustive()
    }
}
