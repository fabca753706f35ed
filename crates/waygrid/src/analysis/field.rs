//! The least cost of coming to rest on every cell.

use std::fmt;

use rustc_hash::FxHashSet;

use super::errand::{Errand, ceiling, in_range};
use super::reason::Obstacle;
use super::relax::Variant;
use super::sweep::Sweep;
use crate::error::Result;
use crate::level::Cell;
use crate::model::StepperMemory;
use crate::query::Query;
use crate::route::{Cost, Route};
use crate::search::general::{LabelId, Search};
use crate::search::{Job, Leg, Meter, Spread};
use crate::solver::Solver;

/// The least cost of coming to rest on each cell, and a route to any of them. See [`Solver::field`].
///
/// It describes the level as it was when it was made. Editing the solver while one is kept copies the level once.
pub struct Field {
    errand: Errand,
    costs: Costs,
}

enum Costs {
    Spread(Spread),
    Swept(Sweep),
    Searched(Tree),
}

/// What is kept of a general search.
struct Tree {
    /// Row by row.
    rests: Vec<Rest>,
    /// By label.
    links: Vec<Link>,
}

#[derive(Clone, Copy)]
struct Rest {
    cell: u32,
    label: LabelId,
    cost: f64,
}

#[derive(Clone, Copy)]
enum Link {
    Start(u32),
    After(LabelId, Leg),
}

impl Solver {
    /// For each cell, what a route from the query's start to that cell costs. The goal plays no part.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let field = Solver::new(Level::from_map("S5.#.").build()?).field(&Query::default())?;
    /// assert_eq!(field.cost((2, 0)).unwrap(), 6.0);
    /// assert_eq!(field.cost((4, 0)), None);
    /// assert_eq!(field.route_to((2, 0)).unwrap().ticks(), 2);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// The query lacks a start or does not fit the level; a limit was reached; or it was cancelled.
    pub fn field(&self, query: &Query) -> Result<Field> {
        self.field_within(query, f64::INFINITY)
    }

    /// The part of the [`field`](Self::field) that costs at most `max_cost`: a unit's movement range. It takes time and
    /// memory in proportion to that range, however large the map is.
    ///
    /// ```
    /// use waygrid::{Level, Query, Solver};
    ///
    /// let solver = Solver::new(Level::builder(1000, 1000).build()?);
    /// let range = solver.field_within(&Query::default().with_start((500, 500)), 2.0)?;
    /// assert_eq!(range.cells().count(), 13);
    /// # Ok::<(), waygrid::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`field`](Self::field), or `max_cost` is negative or not a number.
    pub fn field_within(&self, query: &Query, max_cost: f64) -> Result<Field> {
        let task = query.open_task(self.level())?.without_goal();
        task.require_start()?;
        let (job, mut meter) = (self.job(task), Meter::new(query));
        let ceiling = ceiling(&job, max_cost)?;
        let costs = if ceiling == f64::INFINITY && Spread::is_exact(&job) {
            Costs::Spread(Spread::of(&job, &mut meter)?)
        } else if ceiling == f64::INFINITY && Sweep::is_exact(&job) {
            Costs::Swept(Sweep::run::<false>(&job, task.starts.iter().copied(), &mut meter)?)
        } else {
            let most_cells = || most_cells(&job, query, max_cost);
            Costs::Searched(self.grow_tree(&job, ceiling, most_cells, &mut meter)?)
        };
        Ok(Field { errand: Errand::new(self, &task), costs })
    }

    /// A search that outgrows the map asks how many cells there are to find, so as to stop when it has them all.
    fn grow_tree(
        &self,
        job: &Job,
        ceiling: f64,
        most_cells: impl Fn() -> Option<usize>,
        meter: &mut Meter,
    ) -> Result<Tree> {
        self.with_scratch(|scratch| {
            let mut search = Search::unguided(job, &mut scratch.general)?;
            search.ceiling = ceiling;
            let (mut rests, mut seen) = (Vec::new(), FxHashSet::default());
            let (mut patience, mut enough) = (2 * job.model.grid().area() + 64, None);
            while let Some((label, _)) = search.settle(meter)? {
                let (state, cost) = (search.labels[label].state, search.labels[label].cost);
                if search.stepper.run_is_done(state.run) && seen.insert(state.cell) {
                    in_range(job, cost)?;
                    rests.push(Rest { cell: state.cell, label, cost });
                }
                if search.labels.len() > patience {
                    (patience, enough) = (usize::MAX, most_cells());
                }
                if Some(rests.len()) == enough {
                    break;
                }
            }
            rests.sort_unstable_by_key(|rest| rest.cell);
            let kept = rests.iter().map(|rest| rest.label + 1).max().unwrap_or(0);
            let links = (0..kept).map(|id| &search.labels[id]).map(|label| match label.parent() {
                Some(parent) => Link::After(parent, Leg { wait: label.waited, choice: label.step }),
                None => Link::Start(label.state.cell),
            });
            Ok(Tree { rests, links: links.collect() })
        })
    }
}

/// The size of the field once the rules that multiply states and only ever forbid moves are lifted.
fn most_cells(job: &Job, query: &Query, max_cost: f64) -> Option<usize> {
    let mut lifted = Obstacle::all_in(job);
    lifted.retain(|obstacle| match obstacle {
        Obstacle::Dangers | Obstacle::Charges(_) | Obstacle::Cooldown(_) => true,
        // An open door lengthens a throw, and so takes away the place where it stopped.
        Obstacle::Door(_) | Obstacle::Doors => !job.model.has(crate::model::Feature::Throws),
        _ => false,
    });
    if lifted.is_empty() {
        return None;
    }
    let (solver, query) = Variant::of(job, query).without(&lifted).build().ok()?;
    Some(solver.field_within(&query, max_cost).ok()?.cells().count())
}

impl Tree {
    fn find(&self, index: usize) -> Option<&Rest> {
        self.rests.binary_search_by_key(&(index as u32), |rest| rest.cell).ok().map(|found| &self.rests[found])
    }
}

impl Field {
    /// What it costs to come to rest on a cell; `None` if that cannot be done, is out of range or is off the map.
    pub fn cost(&self, cell: impl Into<Cell>) -> Option<Cost> {
        self.cost_at(self.errand.index(cell.into())?)
    }

    #[inline]
    fn cost_at(&self, index: usize) -> Option<Cost> {
        match &self.costs {
            Costs::Spread(spread) => spread.cost(self.errand.model.grid().cell(index)).map(|cost| Cost(cost.into())),
            Costs::Swept(sweep) => sweep.cost(index).map(Cost),
            Costs::Searched(tree) => tree.find(index).map(|rest| Cost(rest.cost)),
        }
    }

    /// A cheapest route to a cell that has a [`cost`](Self::cost).
    pub fn route_to(&self, cell: impl Into<Cell>) -> Option<Route> {
        let (cell, model) = (cell.into(), &*self.errand.model);
        let index = self.errand.index(cell)?;
        self.cost_at(index)?;
        let (mut start, mut legs) = (cell, Vec::new());
        match &self.costs {
            Costs::Spread(spread) => return spread.route_to(&self.errand.job(), cell).ok(),
            Costs::Swept(sweep) => {
                for (heading, earlier) in sweep.trace::<false>(model, cell) {
                    legs.push(Leg { wait: 0, choice: heading.into() });
                    start = earlier;
                }
            }
            Costs::Searched(tree) => {
                let mut label = tree.find(index)?.label;
                start = loop {
                    match tree.links[label as usize] {
                        Link::Start(cell) => break model.grid().cell(cell as usize),
                        Link::After(parent, leg) => {
                            legs.push(leg);
                            label = parent;
                        }
                    }
                };
            }
        }
        self.errand.job().route(start, &legs, &mut StepperMemory::default()).ok()
    }

    /// The cells that have a cost, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Cost)> + '_ {
        let grid = self.errand.model.grid();
        let (listed, scanned) = match &self.costs {
            Costs::Searched(tree) => (&tree.rests[..], 0),
            _ => (&[][..], grid.area()),
        };
        let listed = listed.iter().map(|rest| (rest.cell as usize, Cost(rest.cost)));
        let scanned = (0..scanned).filter_map(|index| Some((index, self.cost_at(index)?)));
        listed.chain(scanned).map(|(index, cost)| (grid.cell(index), cost))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.cells()).finish()
    }
}
