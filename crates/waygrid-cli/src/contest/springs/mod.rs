//! Springs: a mark is a spring at `[row, column]` and its power. The ends are Mario and the princess.

mod corners;
mod mistakes;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use waygrid::Format;

use super::case::{Case, Mark, Point, board};
use super::choice::printed;
use super::problem::{Answer, FlawId, Problem};
use super::winding::winding_path;
use crate::CATALOGUE;

pub struct Springs;

impl Problem for Springs {
    fn sides(&self) -> RangeInclusive<u32> {
        3..=100
    }

    fn admit(&self, mut case: Case) -> Option<Case> {
        let size = case.size;
        if !size.iter().all(|side| self.sides().contains(side)) {
            return None;
        }
        case.marks.retain(|mark| mark.value >= 1 && (0..2).all(|axis| (1..size[axis] - 1).contains(&mark.at[axis])));
        case.drop_repeats();
        case.is_on_board().then_some(case)
    }

    fn text(&self, case: &Case) -> String {
        let ends: String = case.ends.iter().map(|at| format!("{} {}\n", at[0] + 1, at[1] + 1)).collect();
        format!("{} {}\n{}\n{}{ends}", case.size[0], case.size[1], case.marks.len(), case.mark_lines(1))
    }

    fn corner_cases(&self) -> Vec<Case> {
        corners::all()
    }

    fn random(&self, rng: &mut Rng, side: u32) -> Case {
        let other = [side, rng.u32(3..=side), rng.u32(3..=side.min(5))][rng.usize(..3)];
        let size = if rng.bool() { [side, other] } else { [other, side] };
        let (percent, weak) = ([3, 15, 40, 70, 95][rng.usize(..5)], rng.bool());
        let mut marks = Vec::new();
        for at in inside(size) {
            if rng.u32(..100) < percent {
                marks.push(self.random_mark(rng, at, if weak { 3 } else { side }));
            }
        }
        rng.shuffle(&mut marks);
        let mut ends = [(); 2].map(|()| size.map(|side| rng.u32(..side)));
        // A princess on a spring is out of reach at once, which shows little, so that is kept rare.
        if rng.u32(..6) > 0 {
            marks.retain(|mark| mark.at != ends[1]);
        } else if let Some(mark) = marks.first() {
            ends[rng.usize(..2)] = mark.at;
        }
        Case::new(size, marks).with_ends(ends)
    }

    fn random_mark(&self, rng: &mut Rng, at: Point, side: u32) -> Mark {
        let most = [3, side / 2 + 1, side + 2][rng.usize(..3)];
        Mark::new(at, rng.u32(1..=most))
    }

    fn long_route(&self, rng: &mut Rng, side: u32) -> Case {
        // A spring that throws to the border is as good as a wall. The path starts beside the border and ends inside.
        let path = winding_path(rng, side - 4, 2, u32::MAX);
        let mut open: Vec<Point> = vec![[1, 2]];
        open.extend(path.into_iter().map(|at| at.map(|along| along + 2)));
        let ends = [[side - 1; 2], open[open.len() - 1]];
        let open: HashSet<Point> = open.into_iter().collect();
        let walls = inside([side; 2]).filter(|at| !open.contains(at));
        Case::new([side; 2], walls.map(|at| Mark::new(at, side))).with_ends(ends)
    }

    fn worst_case(&self, rng: &mut Rng, side: u32) -> Case {
        // Half of all steps set off a chain to the border, and as the princess stands on a spring, all are tried.
        let lattice = inside([side; 2]).filter(|at| at[0] % 2 == 1 && at[1] % 2 == 1);
        let mut marks: Vec<Mark> = lattice.map(|at| Mark::new(at, 2)).collect();
        rng.shuffle(&mut marks);
        let ends = [[0, rng.u32(..side)], marks[0].at];
        Case::new([side; 2], marks).with_ends(ends)
    }

    fn value_after_cut(&self, at: Point, power: u32, from: Point, width: Point) -> u32 {
        let crossed = (0..2).filter(|&axis| at[axis].abs_diff(from[axis]) <= power).map(|axis| width[axis]);
        power.saturating_sub(crossed.max().unwrap_or(0)).max(1)
    }

    fn model(&self, case: &Case) -> Answer {
        mistakes::solve(case, &[])
    }

    fn aims(&self) -> FlawId {
        mistakes::ALL.len()
    }

    fn words(&self, flaw: FlawId) -> String {
        CATALOGUE.get(mistakes::numbered(flaw).0).into()
    }

    fn output(&self, case: &Case, flaws: &[FlawId]) -> Option<String> {
        let flaws: Vec<_> = flaws.iter().map(|&flaw| mistakes::numbered(flaw).1).collect();
        Some(printed(Format::Springs, mistakes::solve(case, &flaws)))
    }
}

/// The places off the border.
fn inside(size: Point) -> impl Iterator<Item = Point> {
    board(size.map(|side| side - 2)).map(|at| at.map(|along| along + 1))
}
