//! States in which the player lives on but cannot win.

use super::reach::Reach;
use super::tick_sets::{TickSets, TimedEdges, Timeline};
use crate::analysis::costs::in_range;
use crate::analysis::graph::{Calendar, Edge, NodeId, StateGraph, TimedIndex, TimedSpace};
use crate::error::Result;
use crate::model::{NEVER, StepperMemory};
use crate::query::Query;
use crate::route::Route;
use crate::search::best_first::BestFirst;
use crate::search::{Leg, Meter};
use crate::tuning::QUICK_PASSES;

/// A cheapest route into a softlock. Until its last action the player could still win.
pub(super) fn cheapest(graph: &mut StateGraph, reach: &Reach, query: &Query) -> Result<Option<Route>> {
    if graph.job.is_timeless() && all_surely_win(graph) {
        return Ok(None);
    }
    let timeline = match timeline(graph, reach) {
        // The player may be unable to live through all those ticks.
        Err(_) if reach.last_tick.is_none() => {
            let reach = Reach::search(graph, true, &mut Meter::new(query))?;
            timeline(graph, &reach)
        }
        timeline => timeline,
    }?;
    // These states have been charged to the budget already.
    let unbudgeted = Query { cancel: query.cancel.clone(), ..Query::default() };
    let (winning, locked) = classify(graph, reach, timeline, &mut Meter::new(&unbudgeted))?;
    if graph.nodes().all(|node| locked.earliest(node).is_none()) {
        return Ok(None);
    }
    search(graph, &winning, &locked, query)
}

/// A quick test for a level without time. Nodes are numbered from the start outwards, so where moves can be undone, a few
/// passes to and fro find a way to the goal from each.
fn all_surely_win(graph: &StateGraph) -> bool {
    let mut wins = Vec::from_iter(graph.nodes().map(|node| graph.may_finish(node)));
    let mut unsure = Vec::from_iter(graph.nodes().filter(|&node| !wins[node as usize]));
    for _ in 0..QUICK_PASSES.size() {
        unsure.reverse();
        unsure.retain(|&node| {
            wins[node as usize] = graph.edges.of(node).iter().any(|edge| wins[edge.to as usize]);
            !wins[node as usize]
        });
    }
    unsure.is_empty()
}

fn timeline(graph: &StateGraph, reach: &Reach) -> Result<Timeline> {
    let last_tick = reach.last_tick.filter(|&last| last < graph.calendar.end());
    Timeline::new(graph, last_tick.map_or(graph.calendar, |last| Calendar { settled: last + 1, period: 1 }))
}

/// The ticks at which each node can still win, and those at which it is a softlock.
fn classify(
    graph: &mut StateGraph,
    reach: &Reach,
    timeline: Timeline,
    meter: &mut Meter,
) -> Result<(TickSets, TickSets)> {
    let starving = Vec::from_iter(graph.nodes().map(|node| is_starving(graph, node)));
    let graph = &*graph;
    let edges = TimedEdges::new(graph, timeline, meter)?;
    let goal_ticks =
        |node, word| if graph.may_finish(node) { timeline.mask(word, |it| graph.is_goal(node, it)) } else { 0 };
    let mut winning = TickSets::new(timeline, graph, goal_ticks);
    let wins = |sets: &TickSets, node, word| sets.word(node, word) | edges.leading_into(sets, node, word);
    edges.settle(&mut winning, u64::MAX, wins, meter)?;

    let stuck_ticks = |node: NodeId, word| {
        let deadlines = graph.edges.of(node).iter().map(|edge| graph.action(edge.action).deadline);
        let last_deadline = deadlines.max().unwrap_or(0);
        if last_deadline == NEVER || starving[node as usize] {
            return 0;
        }
        let stays_safe = |tick| graph.stepper.stays_safe(graph.index.state(node), tick);
        timeline.mask(word, |tick| tick >= last_deadline && stays_safe(tick))
    };
    // A lost state leads only to lost states, and is doomed once all of those are.
    let lost = |node, word| if reach.nodes.contains(node as usize) { !winning.word(node, word) } else { 0 };
    let mut locked = TickSets::new(timeline, graph, lost);
    let lives = |sets: &TickSets, node, word| {
        sets.word(node, word) & (edges.leading_into(sets, node, word) | stuck_ticks(node, word))
    };
    edges.settle(&mut locked, 0, lives, meter)?;
    Ok((winning, locked))
}

/// Whether a walker runs out of moves, and `[moves] do` or a chaser would kill it for standing still.
fn is_starving(graph: &mut StateGraph, node: NodeId) -> bool {
    graph.edges.of(node).iter().all(|edge| graph.action(edge.action).deadline != NEVER)
        && graph.stepper.waited(graph.cell(node), graph.index.state(node), 1).is_none()
}

/// A* to a softlock, over the states that can still win.
///
/// Every tick costs at least some rate. So the heuristic is that rate until the first tick at which a node is a
/// softlock, plus what the way there costs beyond the rate. Among equal routes it takes that way first, and then waits.
fn search(graph: &mut StateGraph, winning: &TickSets, locked: &TickSets, query: &Query) -> Result<Option<Route>> {
    let (job, starts) = (graph.job, graph.starts()?);
    let (graph, first_tick) = (&*graph, graph.calendar.fold(job.task.tick).min(graph.calendar.settled));
    let rates = graph.actions().iter().map(|action| action.price() / action.ticks as f64);
    let rate = if job.is_timeless() { 0.0 } else { rates.fold(1e9, f64::min) };
    let excess =
        |_, Edge { action, .. }| (graph.action(action).price() - rate * graph.action(action).ticks as f64).max(0.0);
    let time_cost = |tick: u64| rate * (tick - first_tick) as f64;
    let ends = graph.nodes().filter_map(|node| Some((node, time_cost(locked.earliest(node)?))));
    let ways = graph.edges.ways_to(ends, excess, f64::INFINITY, &mut Meter::new(query))?;

    let heuristic = |node: NodeId, tick, _| {
        let tick = graph.calendar.fold(tick);
        let is_playing = winning.contains(node, tick) && !graph.is_goal(node, tick);
        match is_playing || locked.contains(node, tick) {
            true => (ways[node as usize].cost - time_cost(tick)).max(0.0),
            false => f64::INFINITY,
        }
    };
    let mut space = TimedSpace { graph, index: TimedIndex::new(graph.calendar), starts, heuristic, preferred: &ways };
    let (mut search, mut meter) = (BestFirst::default(), Meter::new(query));
    search.start(&mut space, f64::INFINITY, rate == 0.0)?;
    while let Some(id) = search.settle(&mut space, &mut meter)? {
        let (node, tick) = space.index.get(id);
        if locked.contains(node, tick) {
            in_range(&job, search.log[id].cost)?;
            let mut legs = Vec::new();
            let start = search.log.trace(id, |node| legs.push(Leg { wait: 0, choice: node.state }));
            return job.route(graph.cell(space.index.get(start).0), &legs, &mut StepperMemory::default()).map(Some);
        }
    }
    Ok(None)
}
