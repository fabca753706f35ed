//! Every analysis against the referee's brute force, on random levels.

mod audit;
mod changes;
mod edits;
mod fields;
mod known;
mod ranges;
mod reasons;
#[cfg(feature = "formats")]
mod rules_and_shapes;
mod sources;
mod ties;
#[cfg(feature = "formats")]
mod work;

use crate::error::Result;
use crate::level::{Cell, Goal, Step};
use crate::query::Query;
use crate::referee::brute::{self, Edge, Graph};
use crate::route::{Cost, Route};
use crate::testing::{Case, for_each_case, for_each_case_with_no_team, within_limits};

type Checked = std::result::Result<(), String>;

/// Cases with more states than this are passed over.
const MOST_STATES: u64 = 1500;

/// Whether the walker has room on a cell, and no crate is on it.
fn can_start(case: &Case, cell: Cell) -> bool {
    Query::default().with_start(cell).open_task(&case.level).is_ok()
}

/// What the referee charges for starting on a cell.
fn start_cost(case: &Case, cell: Cell) -> Cost {
    case.level.replay(&case.query.clone().with_start(cell), cell, []).unwrap().start_cost()
}

/// Up to twelve cells to start on, spread over the map.
fn some_starts(case: &Case) -> impl Iterator<Item = Cell> {
    let cells = case.level.cells().map(|(cell, _)| cell).filter(|&cell| can_start(case, cell));
    cells.step_by(case.level.grid().area().div_ceil(12))
}

fn ok<T>(result: Result<T>) -> std::result::Result<T, String> {
    result.map_err(|error| error.to_string())
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, got: T, expected: T) -> Checked {
    if got == expected { Ok(()) } else { Err(format!("{what}: got {got:?}, expected {expected:?}")) }
}

fn same_cost(what: &str, got: Option<Cost>, expected: Option<Cost>) -> Checked {
    if got.zip(expected).is_some_and(|(got, expected)| got.ties_with(expected)) {
        Ok(())
    } else {
        same(what, got, expected)
    }
}

/// Checks that a route is valid for another query on the case's level, and what it costs.
fn check_route(case: &Case, query: Query, route: &Route, cost: Option<Cost>) -> Checked {
    Case { level: case.level.clone(), query }.check_route(route)?;
    same_cost("the route's cost", Some(route.cost()), cost)
}

fn with_only_goal(query: &Query, goal: Goal) -> Query {
    Query { targets: Vec::new(), ..query.clone() }.with_goal(goal)
}

/// The brute force's graph of a game that ends at the goal.
struct Game<'a> {
    graph: Graph<'a>,
    /// `None` for a state that lies only beyond the goal.
    costs: Vec<Option<Cost>>,
    parents: Vec<Option<(usize, Step)>>,
    /// Those that cost no less to walk to than to start on.
    starts: Vec<usize>,
}

impl<'a> Game<'a> {
    fn of(case: &'a Case, bounded: &'a Query) -> Option<Self> {
        let mut graph = within_limits(brute::explore(&case.level, bounded))?;
        graph.nodes.iter_mut().filter(|node| node.is_goal).for_each(|node| node.edges.clear());
        let (mut costs, mut parents) = (vec![None; graph.nodes.len()], vec![None; graph.nodes.len()]);
        let mut changed = std::collections::VecDeque::from(graph.starts.clone());
        for &start in &changed {
            costs[start] = Some(start_cost(case, graph.nodes[start].state.cell));
        }
        while let Some(from) = changed.pop_front() {
            for edge in &graph.nodes[from].edges {
                let cost = Cost(costs[from]?.0 + edge.price);
                if costs[edge.to].is_none_or(|known| cost < known) {
                    (costs[edge.to], parents[edge.to]) = (Some(cost), Some((from, edge.step)));
                    changed.push_back(edge.to);
                }
            }
        }
        let is_cheapest = |&start: &usize| {
            costs[start].is_some_and(|cost| cost.ties_with(start_cost(case, graph.nodes[start].state.cell)))
        };
        let starts = graph.starts.iter().copied().filter(is_cheapest).collect();
        // Where a whole step is within the rounding of the total, what ties with what is anyone's guess.
        let is_blurred = |cost: &Cost| cost.0 > 1e6 && cost.as_u64().is_none();
        (!costs.iter().flatten().any(is_blurred)).then_some(Self { graph, costs, parents, starts })
    }

    fn states(&self) -> impl Iterator<Item = usize> {
        (0..self.costs.len()).filter(|&state| self.costs[state].is_some())
    }

    /// The own cell of each walker.
    fn places(&self, state: usize) -> Vec<Cell> {
        let state = &self.graph.nodes[state].state;
        if state.team.is_empty() { vec![state.cell] } else { state.team.iter().map(|member| member.cell).collect() }
    }

    fn par(&self) -> Option<Cost> {
        self.states().filter(|&state| self.graph.nodes[state].is_goal).filter_map(|state| self.costs[state]).min()
    }

    fn is_best_end(&self, state: usize, par: Cost) -> bool {
        self.graph.nodes[state].is_goal && self.costs[state].is_some_and(|cost| cost.ties_with(par))
    }

    /// The actions from a state that waste nothing.
    fn tight(&self, from: usize) -> impl Iterator<Item = &Edge> {
        let is_tight = move |edge: &&Edge| {
            self.costs[from].zip(self.costs[edge.to]).is_some_and(|(from, to)| Cost(from.0 + edge.price).ties_with(to))
        };
        self.graph.nodes[from].edges.iter().filter(is_tight)
    }

    /// Applies a rule to every state until no mark changes.
    fn settle(&self, first: bool, rule: impl Fn(usize, &[bool]) -> bool) -> Vec<bool> {
        let mut marks = vec![first; self.costs.len()];
        loop {
            let before = marks.clone();
            (0..marks.len()).rev().for_each(|state| marks[state] = rule(state, &marks));
            if marks == before {
                return marks;
            }
        }
    }

    /// The states from which tight actions that are all `allowed` lead to the goal at par.
    fn on_course(&self, par: Cost, allowed: impl Fn(usize, Step) -> bool) -> Vec<bool> {
        self.settle(false, |state, marks| {
            self.is_best_end(state, par) || self.tight(state).any(|edge| marks[edge.to] && allowed(state, edge.step))
        })
    }

    /// The start and steps of a way to a state, and one step more.
    fn way_through(&self, mut state: usize, step: Step) -> (Cell, Vec<(Step, u64)>) {
        let mut steps = vec![(step, 1)];
        while let Some((before, step)) = self.parents[state] {
            steps.push((step, 1));
            state = before;
        }
        steps.reverse();
        (self.graph.nodes[state].state.cell, steps)
    }
}
