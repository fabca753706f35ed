//! What the player never gets to, and the throws that never end.

use rustc_hash::FxHashSet;

use super::chains::{Chains, Touch};
use super::finding::Finding;
use super::graph::Graph;
use super::wording::Place;
use crate::error::Result;
use crate::level::{Cell, Direction, Level};
use crate::model::Stepper;
use crate::search::Job;

/// The findings of a graph that holds every state.
pub(super) fn survey(job: &Job, stepper: &mut Stepper, graph: &Graph) -> Result<Vec<Finding>> {
    let (level, grid) = (&job.model.level, job.model.grid());
    let mut reached = vec![false; grid.area()];
    graph.nodes.iter().for_each(|node| reached[node.cell as usize] = true);
    let (mut taken, mut refused) = (Chains::default(), Chains::default());
    let (mut endless, mut loops) = (Vec::new(), FxHashSet::default());
    for id in graph.ids().filter(|&id| job.model.has_any(crate::model::Features::HOPS) && !graph.node(id).is_goal) {
        let (state, _) = graph.state(id);
        // Edges come in the order of the steps.
        let mut edges = graph.edges(id).iter().peekable();
        for &heading in &job.model.topology.steps {
            if edges.next_if(|edge| edge.choice() == heading).is_some() {
                taken.follow(job, stepper, (state, heading), |(Touch::Reaches(cell) | Touch::SentBy(cell))| {
                    reached[grid.index(cell)] = true;
                    0
                })?;
            } else if let Some(cell) = refused.follow(job, stepper, (state, heading), |_| 0)?.new_loop
                && loops.insert(cell)
            {
                let from = Place::of(level, grid.cell(state.cell as usize));
                endless.push(Finding::EndlessThrow { from, step: job.model.topology.vector(heading) });
            }
        }
    }
    let mut findings = unreached_keys_and_doors(level, &reached);
    findings.extend(unreached_regions(level, reached));
    findings.extend(endless);
    Ok(findings)
}

fn unreached_keys_and_doors(level: &Level, reached: &[bool]) -> Vec<Finding> {
    let (grid, mut findings) = (level.grid(), Vec::new());
    let cells = grid.cells_where(|tile| tile.key().or(tile.door()).is_some());
    for cell in cells.into_iter().filter(|&cell| !reached[grid.index(cell)]) {
        let (tile, at) = (grid.tile(cell), Place::of(level, cell));
        findings.extend(tile.key().map(|key| Finding::UnreachedKey { key: key.into(), at }));
        findings.extend(tile.door().map(|key| Finding::UnreachedDoor { key: key.into(), at }));
    }
    findings
}

fn unreached_regions(level: &Level, mut done: Vec<bool>) -> Vec<Finding> {
    let (grid, mut regions, mut stack) = (level.grid(), Vec::new(), Vec::new());
    let mut claim = |cell: Cell| {
        let is_new = grid.contains(cell) && !std::mem::replace(&mut done[grid.index(cell)], true);
        is_new && !grid.tile(cell).is_wall() && !grid.tile(cell).is_deadly()
    };
    for (first, _) in level.cells() {
        stack.extend(claim(first).then_some(first));
        let mut cells = 0;
        while let Some(cell) = stack.pop() {
            cells += 1;
            let sides = Direction::ALL.iter().step_by(2).map(|way| way.step());
            let beside =
                sides.map(|step| Cell::new(cell.x.wrapping_add_signed(step.dx), cell.y.wrapping_add_signed(step.dy)));
            stack.extend(beside.filter(|&cell| claim(cell)));
        }
        regions.extend((cells > 0).then(|| Finding::UnreachedRegion { at: Place::of(level, first), cells }));
    }
    regions
}
