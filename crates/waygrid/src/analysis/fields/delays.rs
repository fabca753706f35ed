//! A field where dangers only delay the walker a little.
//!
//! A cell's delay is what it costs beyond its cost in the level without dangers. That level also gives each state a bound
//! on the delay of any cell reached through it. States are searched in order of that bound, and only as far as the most
//! delayed cell.

use super::label_tree::{LabelTree, Origin, Rest};
use crate::analysis::costs::{capped_sum, in_range};
use crate::analysis::graph::{Edge, NodeId, StateGraph, TimedIndex};
use crate::error::Result;
use crate::model::{NEVER, StepperMemory};
use crate::search::{Job, Leg, Meter, RadixQueue};

/// The field within `ceiling`, for a job that has no goal.
pub(in crate::analysis) fn search(job: &Job, ceiling: f64, meter: &mut Meter) -> Result<LabelTree> {
    let mut memory = StepperMemory::default();
    let mut graph = StateGraph::new(job, &mut memory)?;
    let starts = graph.starts()?;
    let least = timeless_costs(&mut graph, &starts, ceiling, meter)?;
    let is_ever_safe =
        |&node: &NodeId| graph.stepper.schedule.hot_until(graph.index.cell(node), job.task.tick) != NEVER;
    // For each cell that may have a cost: the least without dangers, and the best way so far.
    let mut cells = rustc_hash::FxHashMap::<u32, (f64, Option<Rest>)>::default();
    for node in
        graph.nodes().filter(|&node| graph.may_finish(node) && least[node as usize] <= ceiling).filter(is_ever_safe)
    {
        let (cost, _) = cells.entry(graph.index.cell(node)).or_insert((f64::INFINITY, None));
        *cost = cost.min(least[node as usize]);
    }

    let own_waste = |node: NodeId| Some((node, least[node as usize] - cells.get(&graph.index.cell(node))?.0));
    let waste = |from: NodeId, edge: Edge| {
        (least[from as usize] + graph.action(edge.action).price() - least[edge.to as usize]).max(0.0)
    };
    // By node, the least by which a route through it is dearer than the cell that it ends on, with no dangers.
    let ends = graph.nodes().filter(|&node| graph.may_finish(node)).filter_map(own_waste);
    let wastes = graph.edges.ways_to(ends, waste, f64::INFINITY, meter)?;

    let (mut index, mut labels, mut queue) = (TimedIndex::new(graph.calendar), Vec::new(), RadixQueue::default());
    queue.reset(true);
    for start in starts {
        queue.push(0.0, index.find_or_add(start, job.task.tick));
        labels.push((0.0, Origin::Start(graph.index.cell(start)), false));
    }
    let (mut unfound, mut longest_delay) = (cells.len(), None);
    while let Some((_, id)) = queue.pop().filter(|&(delay, _)| longest_delay.is_none_or(|longest| delay < longest)) {
        let ((node, tick), cost) = (index.get(id), labels[id as usize].0);
        if std::mem::replace(&mut labels[id as usize].2, true) {
            continue;
        }
        let cell = graph.index.cell(node);
        if let Some((_, best)) =
            cells.get_mut(&cell).filter(|it| graph.may_finish(node) && it.1.is_none_or(|it| cost < it.cost))
        {
            unfound -= usize::from(best.replace(Rest { cell, label: id, cost }).is_none());
            if unfound == 0 && longest_delay.is_none() {
                let delays = cells.values().filter_map(|&(least, best)| Some(best?.cost - least));
                longest_delay = Some(delays.fold(0.0, f64::max));
            }
        }
        meter.expand(1)?;
        if meter.expanded.is_multiple_of(256) {
            graph.check_size(labels.len(), index.bytes() + 2 * size_of_val(&labels[..]))?;
        }
        for edge in graph.edges.of(node) {
            let action = graph.action(edge.action);
            let total = capped_sum(cost, action.price());
            let waste = wastes[edge.to as usize].cost;
            if total > ceiling || waste == f64::INFINITY || !graph.survives(action, tick) {
                continue;
            }
            let next = index.find_or_add(edge.to, tick + action.ticks);
            let label = (total, Origin::After(id, Leg { wait: 0, choice: action.choice }), false);
            match labels.get_mut(next as usize) {
                Some(&mut (known, _, is_expanded)) if known <= total || is_expanded => continue,
                Some(known) => *known = label,
                None => labels.push(label),
            }
            queue.push((total - least[edge.to as usize]).max(0.0) + waste, next);
        }
    }
    let rests = Vec::from_iter(cells.into_values().filter_map(|(_, best)| best));
    rests.iter().try_for_each(|rest| in_range(job, rest.cost))?;
    Ok(LabelTree::new(rests, labels.into_iter().map(|(_, origin, _)| origin).collect()))
}

/// By node, the cost from the starts with no dangers. It expands every node within `ceiling`.
fn timeless_costs(graph: &mut StateGraph, starts: &[NodeId], ceiling: f64, meter: &mut Meter) -> Result<Vec<f64>> {
    let (mut costs, mut queue) = (vec![0.0; graph.index.len()], RadixQueue::default());
    queue.reset(true);
    starts.iter().for_each(|&start| queue.push(0.0, start));
    while let Some((cost, node)) = queue.pop().filter(|&(cost, _)| cost <= ceiling) {
        if cost > costs[node as usize] {
            continue;
        }
        meter.expand(1)?;
        let numbers = graph.expand(node)?;
        costs.resize(graph.index.len(), f64::INFINITY);
        for edge in numbers.map(|number| graph.edges.get(number)) {
            let total = capped_sum(cost, graph.action(edge.action).price());
            if total < costs[edge.to as usize] {
                costs[edge.to as usize] = total;
                queue.push(total, edge.to);
            }
        }
    }
    Ok(costs)
}
