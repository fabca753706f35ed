//! A field under any rules: what is kept of a search that has no goal.

use rustc_hash::FxHashSet;

use super::delays;
use crate::analysis::costs::in_range;
use crate::analysis::reasons::{Obstacle, Variant};
use crate::error::{ErrorKind, Result};
use crate::model::{Choice, Feature, NEVER};
use crate::query::Query;
use crate::search::best_first::{Log, NodeId};
use crate::search::general::GeneralSearch;
use crate::search::{Job, Leg, Meter};
use crate::solver::Solver;
use crate::tuning::FIELD_LABELS_PER_CELL;

/// It asks again each time that the labels have grown by this factor.
const PATIENCE_GROWTH: usize = 8;
/// The budget for counting the cells of an easier level.
const COUNTING_STATES_PER_CELL: u64 = 256;

pub(in crate::analysis) struct LabelTree {
    /// Row by row.
    rests: Vec<Rest>,
    log: Log<Visit, ()>,
}

/// The cheapest label with which a route may end on a cell.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub cell: u32,
    pub label: NodeId,
    pub cost: f64,
}

/// A cell on a route, with the step that led there and the ticks waited before it.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cell: u32,
    pub waited: u64,
    pub choice: Choice,
}

impl LabelTree {
    pub(super) fn new(mut rests: Vec<Rest>, log: Log<Visit, ()>) -> Self {
        rests.sort_unstable_by_key(|rest| rest.cell);
        Self { rests, log }
    }

    /// By the general search. Once that outgrows the map, it asks easier levels how many cells there are to find, and stops
    /// when it has them all. Where time matters, it takes turns with the search by [`delays`].
    pub fn search(solver: &Solver, job: &Job, query: &Query, ceiling: f64) -> Result<Self> {
        solver.with_scratch(|scratch| {
            let mut search = GeneralSearch::unguided(job, scratch.general.get(), ceiling)?;
            let mut meter = Meter::new(query);
            let (mut rests, mut seen) = (Vec::new(), FxHashSet::default());
            let (mut patience, mut enough) =
                (FIELD_LABELS_PER_CELL.size() as usize * (job.model.grid().area() + 32) + 1, usize::MAX);
            let mut easier = [all_that_only_forbid, time_alone].into_iter();
            while let Some((label, _)) = search.settle(&mut meter)? {
                let (state, cost) = (search.driver.log[label].state.walker, search.driver.log[label].cost);
                if search.space.stepper.run_is_done(state.run) && seen.insert(state.cell) {
                    in_range(job, cost)?;
                    rests.push(Rest { cell: state.cell, label, cost });
                }
                if search.driver.log.len() > patience {
                    patience = patience.saturating_mul(PATIENCE_GROWTH);
                    let cells = easier.next().and_then(|lifted| count_cells(job, query, ceiling, &lifted(job)));
                    enough = enough.min(cells.unwrap_or(usize::MAX));
                    if job.has(Feature::PassingDangers) && rests.len() < enough && easier.len() == 0 {
                        let budget = query.budget.unwrap_or(u64::MAX).min(2 * patience as u64);
                        match delays::search(job, ceiling, &mut Meter::new(&query.clone().with_budget(budget))) {
                            Err(error) if matches!(error.kind(), ErrorKind::Limit(_)) => {}
                            tree => return tree,
                        }
                    }
                }
                if rests.len() == enough {
                    break;
                }
            }
            let kept = rests.iter().map(|rest| rest.label + 1).max().unwrap_or(0);
            let log = search.driver.log.extract(kept as usize, |_, label| Visit {
                cell: label.walker.cell,
                waited: label.waited,
                choice: label.step,
            });
            Ok(Self::new(rests, log))
        })
    }

    fn find(&self, cell: u32) -> Option<&Rest> {
        self.rests.binary_search_by_key(&cell, |rest| rest.cell).ok().map(|found| &self.rests[found])
    }

    pub fn cost(&self, cell: u32) -> Option<f64> {
        self.find(cell).map(|rest| rest.cost)
    }

    /// Each cell's index and cost, row by row.
    pub fn costs(&self) -> impl Iterator<Item = (u32, f64)> {
        self.rests.iter().map(|rest| (rest.cell, rest.cost))
    }

    /// Lists the legs of the way to a cell, last first, and returns its start.
    pub fn trace(&self, cell: u32, legs: &mut Vec<Leg>) -> Option<u32> {
        let leg = |visit: Visit| Leg { wait: visit.waited, choice: visit.choice };
        let start = self.log.trace(self.find(cell)?.label, |node| legs.push(leg(node.state)));
        Some(self.log[start].state.cell)
    }
}

/// The rules that multiply states and only ever forbid moves.
fn all_that_only_forbid(job: &Job) -> Vec<Obstacle> {
    use Obstacle::*;
    let mut lifted = Obstacle::all_in(job);
    lifted.retain(|obstacle| match obstacle {
        Dangers | Charges(_) | Cooldown(_) | DeadlyIf(_) | Minimum(_) => true,
        // An open gate lengthens a throw, and so takes away the place where it stopped. It also lets a chaser out.
        Door(_) | Doors | Condition(_) | Conditions => !job.has(Feature::Throws) && !job.has(Feature::Chasers),
        _ => false,
    });
    lifted
}

fn time_alone(job: &Job) -> Vec<Obstacle> {
    if job.is_timeless() { Vec::new() } else { vec![Obstacle::Dangers] }
}

/// The size of the field with some rules lifted, less the cells that are always hot; `None` if it is hard to tell.
fn count_cells(job: &Job, query: &Query, ceiling: f64, lifted: &[Obstacle]) -> Option<usize> {
    let (grid, schedule) = (job.model.grid(), job.schedule().ok()?);
    let (solver, mut query) = Variant::of(job, query).without(lifted).build().ok()?;
    query.source_costs = job.task.source_costs.map_or_else(Vec::new, |_| {
        Vec::from_iter(query.starts.iter().map(|&start| job.task.source_cost(grid.index(start) as u32)))
    });
    query.budget =
        Some(query.budget.unwrap_or(u64::MAX).min(COUNTING_STATES_PER_CELL * grid.area() as u64 + (1 << 16)));
    let field = (solver.model.features != job.model.features).then(|| solver.field_within(&query, ceiling))?.ok()?;
    Some(field.cells().filter(|&(cell, _)| schedule.hot_until(grid.index(cell) as u32, job.task.tick) != NEVER).count())
}
