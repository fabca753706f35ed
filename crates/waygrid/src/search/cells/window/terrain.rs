//! The cost of each cell of a frame, read from the level and the query's overlay.

use super::frame::Frame;
use crate::level::Cell;
use crate::model::{Feature, Hop, Kind};
use crate::search::job::Job;

/// A sum or a product with either of these is never less than a label, so no step needs a test for them.
pub(super) const WALL: f64 = f64::INFINITY;
const PIT: f64 = f64::NAN;
/// A cell with more to it than a cost. It stays below 0 whatever is added, and so draws in any search that comes by.
const SLOW: f64 = f64::MIN;

/// By position. `None` if a cost of the overlay is too large to sum.
pub(super) fn read(job: &Job, frame: &Frame, is_backwards: bool) -> Option<Vec<f64>> {
    let (model, grid) = (job.model, job.model.grid());
    let mut costs = vec![WALL; frame.len() as usize];
    for nth in 0..frame.height {
        let first = grid.index(Cell { y: frame.corner.y + nth, ..frame.corner });
        let row = &mut costs[frame.row(nth)..][..frame.width as usize];
        grid.ids().map_into(first, row, |id| match model.rules.terrain(id) {
            // The first two kinds are plain floor and a wall.
            terrain if terrain.kind < 2 => terrain.cost + [0.0, WALL][terrain.kind as usize],
            terrain => with_rules(model.rules.kind(terrain), terrain.cost),
        });
        grid.for_each_plane_cost(first, row, |cost, more| *cost += more);
        let Some(surcharges) = job.task.surcharges else { continue };
        surcharges.add_to_row(first, row).then_some(())?;
        if model.has(Feature::Pits) {
            // An avoided pit is a wall to the diagonal steps beside it.
            let pits = (first..).zip(row).filter(|(index, cost)| cost.is_nan() && surcharges.bars(*index));
            pits.for_each(|(_, cost)| *cost = WALL);
        }
    }
    for link in &model.topology.links {
        let end = frame.position(if is_backwards { link.to } else { grid.cell(link.from as usize) });
        if let Some(cost) = end.map(|position| &mut costs[position]).filter(|cost| cost.is_finite()) {
            *cost = SLOW;
        }
    }
    Some(costs)
}

fn with_rules(kind: &Kind, cost: f64) -> f64 {
    let Kind {
        deadly,
        hop,
        color,
        door,
        needs,
        becomes,
        programs,
        // The search reads these itself.
        exits: _,
        entries: _,
        height: _,
        // These make no difference to a cost without one of the first.
        wall: _,
        ice: _,
        ticks: _,
        key: _,
        drop: _,
        refills: _,
    } = kind;
    let is_slow = *hop != Hop::None || color.or(*door).or(*needs).is_some() || becomes.is_some() || programs.is_some();
    match () {
        () if is_slow => SLOW,
        () if *deadly => PIT,
        () => cost,
    }
}
