//! States in which the player lives on but cannot win.

use super::reach::Reach;
use super::tick_sets::{TickSets, TimedEdges, Timeline};
use crate::analysis::costs::{capped_sum, in_range};
use crate::analysis::graph::{Calendar, Edge, NO_NODE, NodeId, StateGraph, TimedIndex};
use crate::error::Result;
use crate::model::{Choice, NEVER, StepperMemory, WAIT};
use crate::query::Query;
use crate::route::Route;
use crate::search::{Leg, Meter, RadixQueue};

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
    // The budget counts states, and has had these.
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
    for _ in 0..6 {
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
        let stays_safe = |tick| graph.stepper.schedule.next_hot(graph.index.cell(node), tick) == NEVER;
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

/// Whether a walker has no move, and `[moves] do` would kill it for standing still.
fn is_starving(graph: &mut StateGraph, node: NodeId) -> bool {
    graph.edges.of(node).is_empty() && graph.stepper.waited(graph.cell(node), graph.index.state(node), 1).is_none()
}

#[derive(Clone, Copy)]
struct Label {
    cost: f64,
    parent: NodeId,
    choice: Choice,
    is_expanded: bool,
}

/// A* to a softlock, over the states that can still win.
///
/// Every tick costs at least some rate. So the bound is that rate until the first tick at which a node is a softlock, plus
/// what the way there costs beyond the rate. Among equals it goes that way, and then waits.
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

    let (mut index, mut labels, mut queue) =
        (TimedIndex::new(graph.calendar), Vec::<Label>::new(), RadixQueue::default());
    queue.reset(rate == 0.0);
    let mut reached = Vec::from_iter(starts.into_iter().map(|start| (start, job.task.tick, 0.0, NO_NODE, WAIT)));
    let mut meter = Meter::new(query);
    let found = loop {
        for (node, tick, cost, parent, choice) in reached.drain(..) {
            let way = ways[node as usize].cost;
            if way == f64::INFINITY || !winning.contains(node, tick) && !locked.contains(node, tick) {
                continue;
            }
            let id = index.find_or_add(node, tick);
            let label = Label { cost, parent, choice, is_expanded: false };
            match labels.get_mut(id as usize) {
                Some(known) if known.cost <= cost || known.is_expanded => continue,
                Some(known) => *known = label,
                None => labels.push(label),
            }
            queue.push(capped_sum(cost, (way - time_cost(index.get(id).1)).max(0.0)), id);
        }
        let Some((_, id)) = queue.pop() else { return Ok(None) };
        let ((node, tick), cost) = (index.get(id), labels[id as usize].cost);
        if locked.contains(node, tick) {
            break id;
        }
        if std::mem::replace(&mut labels[id as usize].is_expanded, true) || graph.is_goal(node, tick) {
            continue;
        }
        meter.expand(1)?;
        if meter.expanded.is_multiple_of(256) {
            graph.check_size(labels.len(), index.bytes() + 2 * size_of_val(&labels[..]))?;
        }
        let edges = graph.edges.of(node).iter();
        let is_preferred = |action| Some(action) == ways[node as usize].action;
        for edge in
            edges.clone().filter(|it| !is_preferred(it.action)).chain(edges.filter(|it| is_preferred(it.action)))
        {
            let action = graph.action(edge.action);
            if graph.survives(action, tick) {
                reached.push((edge.to, tick + action.ticks, capped_sum(cost, action.price()), id, action.choice));
            }
        }
    };
    in_range(&job, labels[found as usize].cost)?;
    let (mut id, mut legs) = (found, Vec::new());
    while labels[id as usize].parent != NO_NODE {
        legs.push(Leg { wait: 0, choice: labels[id as usize].choice });
        id = labels[id as usize].parent;
    }
    job.route(graph.cell(index.get(id).0), &legs, &mut StepperMemory::default()).map(Some)
}
