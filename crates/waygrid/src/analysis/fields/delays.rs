//! A field where dangers only delay the walker a little.
//!
//! A cell's delay is what it costs beyond its cost in the level without dangers. That level also gives each state a lower
//! bound on the delay of any cell reached through it. States are searched in order of that bound, and only as far as the most
//! delayed cell.

use std::cell::RefCell;

use super::label_tree::{LabelTree, Rest, Visit};
use crate::analysis::costs::{capped_sum, in_range};
use crate::analysis::graph::{Edge, NodeId, StateGraph, TimedIndex, TimedSpace};
use crate::error::Result;
use crate::model::{NEVER, StepperMemory};
use crate::search::best_first::{BestFirst, shortest_paths};
use crate::search::{Job, Meter};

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

    // With the cost taken off again, the search goes in order of the least delay.
    let heuristic = |node: NodeId, _, cost: f64| match cost <= ceiling {
        true => (cost - least[node as usize]).max(0.0) + wastes[node as usize].cost - cost,
        false => f64::INFINITY,
    };
    let index = TimedIndex::new(graph.calendar);
    let mut space = TimedSpace { graph: &graph, index, starts, heuristic, preferred: &[] };
    let (mut search, mut unfound) = (BestFirst::default(), cells.len());
    search.start(&mut space, f64::INFINITY, true)?;
    while let Some(id) = search.settle(&mut space, meter)? {
        let (node, cost) = (space.index.get(id).0, search.log[id].cost);
        let cell = graph.index.cell(node);
        if let Some((_, best)) =
            cells.get_mut(&cell).filter(|it| graph.may_finish(node) && it.1.is_none_or(|it| cost < it.cost))
        {
            unfound -= usize::from(best.replace(Rest { cell, label: id, cost }).is_none());
            if unfound == 0 && search.ceiling == f64::INFINITY {
                let delays = cells.values().filter_map(|&(least, best)| Some(best?.cost - least));
                search.ceiling = delays.fold(0.0, f64::max).next_down();
            }
        }
    }
    let rests = Vec::from_iter(cells.into_values().filter_map(|(_, best)| best));
    rests.iter().try_for_each(|rest| in_range(job, rest.cost))?;
    let visit = |id, &choice: &_| Visit { cell: graph.index.cell(space.index.get(id).0), waited: 0, choice };
    Ok(LabelTree::new(rests, search.log.extract(search.log.len(), visit)))
}

/// By node, the cost from the starts with no dangers. It expands every node within `ceiling`.
fn timeless_costs(graph: &mut StateGraph, starts: &[NodeId], ceiling: f64, meter: &mut Meter) -> Result<Vec<f64>> {
    let starts = starts.iter().map(|&start| Ok((start, graph.start_price(start)?))).collect::<Result<Vec<_>>>()?;
    // The graph grows while the search reads it.
    let graph = &RefCell::new(graph);
    let edges = |node, cost| {
        let numbers = graph.borrow_mut().expand(node)?;
        Ok(numbers.map(move |number| {
            let graph = graph.borrow();
            let edge = graph.edges.get(number);
            (edge.to, edge.action, capped_sum(cost, graph.action(edge.action).price()))
        }))
    };
    let paths = shortest_paths(0, starts.into_iter(), edges, ceiling, meter)?;
    Ok(graph.borrow().nodes().map(|node| paths.get(node as usize).map_or(f64::INFINITY, |path| path.cost)).collect())
}
