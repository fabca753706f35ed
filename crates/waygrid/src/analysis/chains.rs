//! What an action touches on its way. Chains of hops that join are followed only once.

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::level::Cell;
use crate::model::{Heading, Hop, Hopped, Point, State, Stepper};
use crate::search::Job;
use crate::search::check_size;

#[derive(Clone, Copy)]
pub(super) enum Touch {
    /// Entering a cell, or flying through the door on it.
    Reaches(Cell),
    /// Being sent on by the tile on a cell.
    SentBy(Cell),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Course {
    /// The union of the marks given to all that it touches.
    pub marks: u64,
    /// A cell of the endless loop that it runs into, unless an earlier course ran into that too.
    pub new_loop: Option<Cell>,
}

#[derive(Default)]
pub(super) struct Chains {
    /// The marks from each point on; `None` while it is being followed.
    known: FxHashMap<Point, Option<u64>>,
    trail: Vec<(Point, u64)>,
}

impl Chains {
    /// Follows a step, dangers aside. `mark` is spared what an earlier call has shown it, so it must never change its mind.
    pub fn follow(
        &mut self,
        job: &Job,
        stepper: &mut Stepper,
        (from, heading): (State, Heading),
        mut mark: impl FnMut(Touch) -> u64,
    ) -> Result<Course> {
        let (model, mut course) = (job.model, Course::default());
        let at = model.grid().cell(from.cell as usize);
        let Some(arrival) = stepper.arrive(at, from, heading.into()) else { return Ok(course) };
        let mut point =
            Point { cell: arrival.action.rest, heading, inventory: arrival.action.to.inventory, by_portal: false };
        loop {
            if model.kind_at(point.cell).hop == Hop::None || model.grid().tile(point.cell).is_deadly() {
                course.marks = mark(Touch::Reaches(point.cell));
                break;
            }
            if let Some(known) = self.known.get(&point) {
                course = Course { marks: known.unwrap_or(0), new_loop: known.is_none().then_some(point.cell) };
                break;
            }
            let mut marks = mark(Touch::Reaches(point.cell));
            let landed = match stepper.hop(point, |door| marks |= mark(Touch::Reaches(door))) {
                Hopped::To(landed, _) => Some(landed),
                _ => None,
            };
            self.known.insert(point, None);
            self.trail.push((point, marks | landed.map_or(0, |_| mark(Touch::SentBy(point.cell)))));
            if self.known.len().is_multiple_of(4096) {
                check_size(job, stepper, 0, self.known.capacity() * size_of::<(Point, Option<u64>)>())?;
            }
            let Some(landed) = landed else { break };
            point = landed;
        }
        for (point, marks) in self.trail.drain(..).rev() {
            course.marks |= marks;
            self.known.insert(point, Some(course.marks));
        }
        Ok(course)
    }
}
