//! What an action touches on its way. Chains of hops that join are followed only once.

use rustc_hash::FxHashMap;

use crate::analysis::graph::{NodeId, StateGraph};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Choice, Feature, Hop, Hopped, Point, Stepper};

/// Each tile is given by the number of its kind, as the walker finds it.
#[derive(Clone, Copy)]
pub(super) enum Touch {
    /// Entering a cell with the walker's own.
    Enters(Cell, u32),
    /// Covering a cell on entering, or flying through the door or `if` on it.
    Covers(Cell, u32),
    /// Being sent on by a tile.
    SentBy(u32),
    Pushes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    /// The union of the marks given to all that it touches.
    pub marks: u64,
    /// A cell of the endless loop that it runs into, unless an earlier course ran into that too.
    pub new_loop: Option<Cell>,
}

#[derive(Default)]
pub(super) struct HopChains {
    /// The marks from each point on; `None` while it is being followed.
    known: FxHashMap<Point, Option<u64>>,
    trail: Vec<(Point, u64)>,
    passed: Vec<Cell>,
}

impl HopChains {
    /// Follows a step or link, dangers aside. `mark` is not shown again what an earlier call has shown it, so it must
    /// give a touch the same marks every time.
    pub fn follow(
        &mut self,
        graph: &mut StateGraph,
        (node, choice): (NodeId, Choice),
        mut mark: impl FnMut(Touch) -> u64,
    ) -> Result<Course> {
        let (model, at, from) = (graph.job.model, graph.cell(node), graph.index.state(node));
        let Some(arrival) = graph.stepper.arrive(at, from, choice) else { return Ok(Course::default()) };
        let (cell, inventory) = (arrival.action.rest, arrival.action.to.inventory);
        let (mut point, mut course) =
            (Point { cell, heading: arrival.heading, inventory, by_portal: false }, Course::default());
        let pushes =
            model.has(Feature::Crates) && graph.stepper.inventories.has_crate(from.inventory, arrival.action.to.cell);
        loop {
            let (terrain, stepper) = (graph.stepper.terrain(point.inventory, point.cell), &mut graph.stepper);
            let hops = model.rules.kind(terrain).hop != Hop::None;
            if let Some(known) = hops.then(|| self.known.get(&point)).flatten() {
                course = Course { marks: known.unwrap_or(0), new_loop: known.is_none().then_some(point.cell) };
                break;
            }
            let mut marks = mark(Touch::Enters(point.cell, terrain.kind));
            body(stepper, point, point.cell).for_each(|(cell, kind)| marks |= mark(Touch::Covers(cell, kind)));
            if !hops {
                course.marks = marks;
                break;
            }
            let hopped = stepper.hop(point, |cell| self.passed.push(cell));
            for (cell, kind) in self.passed.drain(..).flat_map(|at| body(stepper, point, at)) {
                marks |= if model.rules.kinds[kind as usize].is_gate() { mark(Touch::Covers(cell, kind)) } else { 0 };
            }
            marks |= if matches!(hopped, Hopped::Rests) { 0 } else { mark(Touch::SentBy(terrain.kind)) };
            self.known.insert(point, None);
            self.trail.push((point, marks));
            if self.known.len().is_multiple_of(4096) {
                graph.check_size(0, self.known.capacity() * size_of::<(Point, Option<u64>)>())?;
            }
            let Hopped::To(landed, _) = hopped else { break };
            point = landed;
        }
        for (point, marks) in self.trail.drain(..).rev() {
            course.marks |= marks;
            self.known.insert(point, Some(course.marks));
        }
        course.marks |= if pushes { mark(Touch::Pushes) } else { 0 };
        Ok(course)
    }
}

/// The cells under the walker on `at`, each with its kind on the board of a point.
fn body(stepper: &Stepper, Point { inventory, .. }: Point, at: Cell) -> impl Iterator<Item = (Cell, u32)> {
    stepper.model.topology.body(at).map(move |cell| (cell, stepper.terrain(inventory, cell).kind))
}
