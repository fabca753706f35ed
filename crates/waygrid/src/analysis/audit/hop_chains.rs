//! What an action touches on its way. Chains of hops that join are followed only once.

use rustc_hash::FxHashMap;

use crate::analysis::graph::{NodeId, StateGraph};
use crate::error::Result;
use crate::level::Cell;
use crate::model::{Choice, Feature, Hop, Hopped, Inventory, Point, State, Stepper};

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
    next_size_check: usize,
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
        let mut course = Course::default();
        if model.has(Feature::Team) {
            graph.stepper.observed_step(at, from, choice, &mut |stepper, at, own, choice| {
                // A point does not tell where the rest of the team is.
                self.known.clear();
                let Course { marks, new_loop } = self.follow_stride(stepper, (at, own, choice), &mut mark);
                course = Course { marks: course.marks | marks, new_loop: course.new_loop.or(new_loop) };
            });
        } else {
            course = self.follow_stride(&mut graph.stepper, (at, from, choice), &mut mark);
        }
        if self.known.len() >= self.next_size_check {
            self.next_size_check = self.known.len() + 4096;
            graph.check_size(0, self.known.capacity() * size_of::<(Point, Option<u64>)>())?;
        }
        Ok(course)
    }

    fn follow_stride(
        &mut self,
        stepper: &mut Stepper,
        (at, from, choice): (Cell, State, Choice),
        mark: &mut impl FnMut(Touch) -> u64,
    ) -> Course {
        let model = stepper.model;
        let Some(arrival) = stepper.arrive(at, from, choice) else { return Course::default() };
        let (cell, inventory) = (arrival.action.rest, arrival.action.to.inventory);
        let (mut point, mut course) =
            (Point { cell, heading: arrival.heading, inventory, by_portal: false }, Course::default());
        let pushes =
            model.has(Feature::Crates) && stepper.inventories.has_crate(from.inventory, arrival.action.to.cell);
        let way = std::iter::successors(Some(at), |&at| model.topology.neighbour(at, arrival.heading));
        let passed = way.take(model.topology.split(choice).length as usize).skip(1);
        let of_step = gates_among(stepper, from.inventory, passed, mark);
        loop {
            let terrain = stepper.terrain(point.inventory, point.cell);
            let hops = model.rules.kind(terrain).hop != Hop::None;
            if let Some(known) = hops.then(|| self.known.get(&point)).flatten() {
                course = Course { marks: known.unwrap_or(0), new_loop: known.is_none().then_some(point.cell) };
                break;
            }
            let mut marks = mark(Touch::Enters(point.cell, terrain.kind));
            body(stepper, point.inventory, point.cell)
                .for_each(|(cell, kind)| marks |= mark(Touch::Covers(cell, kind)));
            if !hops {
                course.marks = marks;
                break;
            }
            let hopped = stepper.hop(point, |cell| self.passed.push(cell));
            marks |= gates_among(stepper, point.inventory, self.passed.drain(..), mark);
            marks |= if matches!(hopped, Hopped::Rests) { 0 } else { mark(Touch::SentBy(terrain.kind)) };
            self.known.insert(point, None);
            self.trail.push((point, marks));
            // A chain that a variable keeps going ends here, and the caller then finds it past the limit.
            let has_room = (self.known.len() * size_of::<(Point, Option<u64>)>()) as u64 <= model.level.limits().memory;
            let (Hopped::To(landed, _), true) = (hopped, has_room) else { break };
            point = landed;
        }
        for (point, marks) in self.trail.drain(..).rev() {
            course.marks |= marks;
            self.known.insert(point, Some(course.marks));
        }
        course.marks |= of_step | if pushes { mark(Touch::Pushes) } else { 0 };
        course
    }
}

/// The cells under the walker on `at`, each with its kind on the board of an inventory.
fn body(stepper: &Stepper, inventory: Inventory, at: Cell) -> impl Iterator<Item = (Cell, u32)> {
    stepper.body(at).map(move |cell| (cell, stepper.terrain(inventory, cell).kind))
}

/// The marks of the doors and conditions that the walker covers in passing some cells.
fn gates_among(
    stepper: &Stepper,
    inventory: Inventory,
    passed: impl Iterator<Item = Cell>,
    mark: &mut impl FnMut(Touch) -> u64,
) -> u64 {
    let covered = passed.flat_map(|at| body(stepper, inventory, at));
    let gates = covered.filter(|&(_, kind)| stepper.model.rules.kinds[kind as usize].is_gate());
    gates.fold(0, |marks, (cell, kind)| marks | mark(Touch::Covers(cell, kind)))
}
