//! Dijkstra's algorithm over the whole state, one tick at a time: slow, and too plain to be wrong.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::foul::Foul;
use super::heat::round;
use super::rules::Rules;
use super::state::State;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, Level, Repeat, Step, TeamMoves};
use crate::query::{Query, Task};
use crate::route::Cost;

/// Past this many states, or the query's budget if it has one, the answer is "too big": a `Limit::States` error.
const MOST_STATES: u64 = 200_000;

/// So it is past this many hops and changes in one action.
const MOST_HOPS: usize = 20_000;

/// The states that a query can reach, and the actions between them.
pub(crate) struct Graph<'a> {
    pub nodes: Vec<Node<'a>>,
    /// The nodes of the starts that are not fatal, each once.
    pub starts: Vec<usize>,
}

pub(crate) struct Node<'a> {
    /// Its tick, run and heading are folded where no rule can tell the difference.
    pub state: State<'a>,
    /// Of a cheapest way here, which may pass through the goal.
    pub cost: Cost,
    /// The last action of that way, as the node before and the step.
    pub parent: Option<(usize, Step)>,
    /// Whether the goal holds. Never, if there is no goal.
    pub is_goal: bool,
    /// Whether `min_run` lets a route end here.
    pub may_end: bool,
    /// Every legal action, from a goal too. A wait is one tick.
    pub edges: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub step: Step,
    pub to: usize,
    pub price: f64,
    /// The cell stepped into, before any hop, and the ticks that the action takes.
    pub entered: Cell,
    pub ticks: u64,
}

/// A start and steps, as `Level::replay` takes them.
pub(crate) type Way = (Cell, Vec<(Step, u64)>);

/// The cost of a cheapest route.
pub(crate) fn cheapest(level: &Level, query: &Query) -> Result<Option<Cost>> {
    solve(level, query).map(|(graph, goal)| goal.map(|goal| graph.nodes[goal].cost))
}

/// A cheapest route.
pub(crate) fn route(level: &Level, query: &Query) -> Result<Option<Way>> {
    solve(level, query).map(|(graph, goal)| goal.map(|goal| graph.way_to(goal)))
}

fn solve<'a>(level: &'a Level, query: &'a Query) -> Result<(Graph<'a>, Option<usize>)> {
    let task = query.open_task(level)?;
    task.require_start()?;
    task.require_goal()?;
    search(Rules::new(level, task)?, query.budget.unwrap_or(MOST_STATES), true)
}

/// Every state that can be reached. The query need not have a goal.
pub(crate) fn explore<'a>(level: &'a Level, query: &'a Query) -> Result<Graph<'a>> {
    let task = query.open_task(level)?;
    task.require_start()?;
    Ok(search(Rules::new(level, task)?, query.budget.unwrap_or(MOST_STATES), false)?.0)
}

impl Graph<'_> {
    /// A cheapest way to a node.
    pub fn way_to(&self, mut node: usize) -> Way {
        let mut steps = Vec::new();
        while let Some((before, step)) = self.nodes[node].parent {
            steps.push((step, 1));
            node = before;
        }
        steps.reverse();
        (self.nodes[node].state.cell, steps)
    }
}

/// The walkers' own cells in the state that is found last, of about this many. `None` if the start is fatal.
pub(crate) fn distant_places(level: &Level, query: &Query, states: usize) -> Option<Vec<Cell>> {
    let mut search = Search::begin(Rules::new(level, query.open_task(level).ok()?).ok()?).ok()?;
    let mut next = 0;
    while (next + 1..states).contains(&search.graph.nodes.len()) {
        search.expand(next).ok()?;
        next += 1;
    }
    let state = &search.graph.nodes.last()?.state;
    Some((0..state.team.len().max(1)).map(|walker| state.member(walker).cell).collect())
}

/// Finds at most `most` states: all that there are, or with `stop` those up to the cheapest goal.
pub(super) fn search(rules: Rules<'_>, most: u64, stop: bool) -> Result<(Graph<'_>, Option<usize>)> {
    let (task, mut search) = (rules.task, Search::begin(rules)?);
    while let Some(Reverse((cost, index))) = search.queue.pop() {
        let node = &search.graph.nodes[index];
        if cost > node.cost || stop && task.by.is_some_and(|by| node.state.tick > by) {
            continue;
        }
        if stop && node.is_goal {
            return Ok((search.graph, Some(index)));
        }
        if search.graph.nodes.len() as u64 > most {
            return Err(too_big());
        }
        search.expand(index)?;
    }
    Ok((search.graph, None))
}

pub(super) fn too_big() -> Error {
    Error::limit(Limit::States, "too big for the brute force")
}

/// `None` for a foul, and an error for a limit.
fn legal<T>(judged: Result<T, Foul>) -> Result<Option<T>> {
    match judged {
        Ok(value) => Ok(Some(value)),
        Err(Foul::TooLong) => Err(too_big()),
        Err(foul) => foul.overflow().map_or(Ok(None), Err),
    }
}

/// Every action that could be legal.
pub(super) fn choices(rules: &Rules, state: &State) -> Vec<Step> {
    let (level, mut choices) = (rules.level, Vec::new());
    let mode = level.team().map(|team| team.moves);
    if mode == Some(TeamMoves::AsOne) {
        choices.extend(&rules.steps);
    }
    // A longer step would leave the map, or come round to where a shorter one ends.
    let wraps = level.wrap().x || level.wrap().y;
    let longest = if wraps { level.width() * level.height() + 1 } else { level.width().max(level.height()) };
    for (walker, from) in state.walkers().filter(|_| mode != Some(TeamMoves::AsOne)) {
        let lengths = |step: Step| (1..=level.moves().reach.min(longest)).map(move |length| step.with_length(length));
        let links = rules.fixtures.links.range((from, Cell::default())..);
        let links = links.take_while(|((near, _), _)| *near == from).map(|(&(_, to), _)| Step::link(from, to));
        let steps = rules.steps.iter().copied().flat_map(lengths).chain(links);
        choices.extend(steps.map(|step| if mode.is_some() { step.by(walker) } else { step }));
    }
    choices.push(Step::WAIT);
    choices
}

struct Search<'a> {
    rules: Rules<'a>,
    clock: Clock,
    graph: Graph<'a>,
    known: FxHashMap<State<'a>, usize>,
    queue: BinaryHeap<Reverse<(Cost, usize)>>,
}

impl<'a> Search<'a> {
    fn begin(rules: Rules<'a>) -> Result<Self> {
        let (task, rules) = (rules.task, Rules { room: MOST_HOPS, ..rules });
        let (clock, graph) = (Clock::of(&rules, &task), Graph { nodes: Vec::new(), starts: Vec::new() });
        let mut search = Self { rules, clock, graph, known: FxHashMap::default(), queue: BinaryHeap::new() };
        for &start in task.starts {
            let mut state = search.rules.before_start(start);
            if let Some(price) = legal(search.rules.start(&mut state))? {
                search.reach(state, Cost(price), None)?;
            }
        }
        search.graph.starts = (0..search.graph.nodes.len()).collect();
        Ok(search)
    }

    fn expand(&mut self, index: usize) -> Result<()> {
        for step in choices(&self.rules, &self.graph.nodes[index].state) {
            let (mut state, cost) = (self.graph.nodes[index].state.clone(), self.graph.nodes[index].cost);
            let price = if step == Step::WAIT {
                legal(self.rules.wait(&mut state, 1))?.and(self.rules.level.moves().wait)
            } else {
                legal(self.rules.step(&mut state, step))?.map(|stepped| stepped.prices.total().as_f64())
            };
            if let Some(price) = price {
                let entered = self.rules.hops.first().map_or(state.cell, |hop| hop.from);
                let ticks = state.tick - self.graph.nodes[index].state.tick;
                let to = self.reach(state, Cost(cost.as_f64() + price), Some((index, step)))?;
                self.graph.nodes[index].edges.push(Edge { step, to, price, entered, ticks });
            }
        }
        Ok(())
    }

    fn reach(&mut self, mut state: State<'a>, cost: Cost, parent: Option<(usize, Step)>) -> Result<usize> {
        self.fold(&mut state);
        let nodes = &mut self.graph.nodes;
        let index = match self.known.get(&state) {
            Some(&index) if nodes[index].cost <= cost => return Ok(index),
            Some(&index) => index,
            None => {
                let is_goal =
                    self.rules.task.require_goal().is_ok() && legal(self.rules.shortfall(&state))? == Some(None);
                let may_end = self.rules.short_run(&state).is_none();
                self.known.insert(state.clone(), nodes.len());
                nodes.push(Node { state, cost, parent, is_goal, may_end, edges: Vec::new() });
                nodes.len() - 1
            }
        };
        (nodes[index].cost, nodes[index].parent) = (cost, parent);
        self.queue.push(Reverse((cost, index)));
        Ok(index)
    }

    /// Makes states equal that no rule can tell apart.
    fn fold(&self, state: &mut State) {
        let Clock { settled, period } = self.clock;
        let (now, skipped) = (state.tick, state.tick.saturating_sub(settled) / period * period);
        state.tick -= skipped;
        state.ready.retain(|_, ready| *ready > now);
        state.ready.values_mut().for_each(|ready| *ready -= skipped);
        let moves = self.rules.level.moves();
        let longest = moves.min_run.max(moves.max_run).unwrap_or(0);
        // A throw follows the step that set it off, so only these rules read an earlier heading.
        let has_heading = moves.turn != 0.0 || !moves.reverse || moves.min_run.is_some() || moves.max_run.is_some();
        (state.run, state.heading) = (state.run.min(longest), state.heading.filter(|_| has_heading));
        for member in &mut state.team {
            (member.run, member.heading) = (member.run.min(longest), member.heading.filter(|_| has_heading));
        }
    }
}

/// From the tick `settled` on, the level is the same every `period` ticks.
#[derive(Clone, Copy)]
struct Clock {
    settled: u64,
    period: u64,
}

impl Clock {
    fn of(rules: &Rules, task: &Task) -> Self {
        let level = rules.level;
        let mut settled = task.tick.max(task.by.map_or(0, |by| by.saturating_add(1))).max(rules.heat.last_to_burn());
        let mut period = 1u64;
        let mut include = |begins: u64, every: u64| {
            settled = settled.max(begins);
            // A period that overflows is never reached, and neither is u64::MAX.
            if period < u64::MAX {
                period = (period / gcd(period, every)).saturating_mul(every);
            }
        };
        let on_tiles = level.grid().used().filter_map(|(_, tile)| tile.hazard());
        for window in level.hazards().map(|hazard| hazard.window).chain(on_tiles) {
            match window.every {
                Some(every) => include(window.from, every),
                None => include(window.until.unwrap_or(window.from), 1),
            }
        }
        for patrol in level.patrols() {
            match patrol.repeat {
                Repeat::Once => include(patrol.from + round(patrol), 1),
                Repeat::Loop | Repeat::Bounce => include(patrol.from, round(patrol)),
            }
        }
        Self { settled, period }
    }
}

fn gcd(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { gcd(other, one % other) }
}
