//! What an action touches on its way. Chains of hops that join are followed only once.

use rustc_hash::FxHashMap;

use crate::compile::{Entry, Heading, Hop, Point, State, Stepper};
use crate::error::Result;
use crate::level::Cell;
use crate::search::Job;
use crate::search::general::check_size;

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
        let (map, mut course) = (job.map, Course::default());
        let Some((cell, tile)) = map.passage(map.grid().cell(from.cell as usize), heading) else { return Ok(course) };
        let Some((stepped, _)) = stepper.step_into(from, heading, tile) else { return Ok(course) };
        // Of all that the walker carries, only keys can change where it lands.
        let mut point = Point { cell, heading, kit: stepper.kits.key_ring(stepped.kit), by_portal: false };
        loop {
            if map.hop_at(point.cell) == Hop::None || map.grid().tile(point.cell).is_deadly() {
                course.marks = mark(Touch::Reaches(point.cell));
                break;
            }
            if let Some(known) = self.known.get(&point) {
                course = Course { marks: known.unwrap_or(0), new_loop: known.is_none().then_some(point.cell) };
                break;
            }
            let mut marks = mark(Touch::Reaches(point.cell));
            let landed = point.hop(map, stepper.kits, |door| marks |= mark(Touch::Reaches(door)));
            self.known.insert(point, None);
            self.trail.push((point, marks | landed.map_or(0, |_| mark(Touch::SentBy(point.cell)))));
            if self.known.len().is_multiple_of(4096) {
                check_size(job, stepper, 0, self.known.capacity() * size_of::<(Point, Option<u64>)>())?;
            }
            let Some(landed) = landed else { break };
            let kit = stepper.kits.entered(&map.rules, landed.kit, map.grid().id(landed.cell), Entry::Instant);
            point = Point { kit: stepper.kits.key_ring(kit), ..landed };
        }
        for (point, marks) in self.trail.drain(..).rev() {
            course.marks |= marks;
            self.known.insert(point, Some(course.marks));
        }
        Ok(course)
    }
}
