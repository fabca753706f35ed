//! Meteor: a mark is a meteor at `[x, y]` and its time.

mod corners;
mod mistakes;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use waygrid::Format;

use super::case::{Case, Mark, Point, board};
use super::choice::printed;
use super::problem::{Answer, FlawId, Problem};
use super::winding::winding_path;
use crate::CATALOGUE;

const LAST_TIME: u32 = 1000;
const MOST_METEORS: usize = 50_000;

pub struct Meteor;

impl Problem for Meteor {
    fn sides(&self) -> RangeInclusive<u32> {
        1..=301
    }

    fn admit(&self, mut case: Case) -> Option<Case> {
        case.marks.truncate(MOST_METEORS);
        case.size = [0, 1].map(|axis| case.points().map(|at| at[axis] + 1).max().unwrap_or(0));
        let on_time = case.marks.iter().all(|mark| mark.value <= LAST_TIME);
        (on_time && case.size.iter().all(|side| self.sides().contains(side))).then_some(case)
    }

    fn text(&self, case: &Case) -> String {
        format!("{}\n{}", case.marks.len(), case.mark_lines(0))
    }

    fn corner_cases(&self) -> Vec<Case> {
        corners::all()
    }

    fn random(&self, rng: &mut Rng, side: u32) -> Case {
        // Scattered meteors alone nearly always leave a safe point a few steps from the origin.
        let size = if rng.u32(..4) == 0 { [side, rng.u32(1..=side)] } else { [side; 2] };
        let area = size[0] * size[1];
        let mut marks = Vec::new();
        if rng.u32(..4) > 0 {
            let slack = [3, side / 2 + 3, LAST_TIME][rng.usize(..3)];
            marks.extend(blanket(size).map(|at| Mark::new(at, after_arrival(at, 2 + rng.u32(slack / 2..=slack)))));
        }
        let scattered = if marks.is_empty() { rng.u32(area / 4..=area) + 1 } else { rng.u32(0..=area / 8 + 1) };
        for _ in 0..scattered {
            let at = size.map(|side| rng.u32(..side));
            marks.push(self.random_mark(rng, at, side));
        }
        if rng.u32(..5) == 0 {
            let (reach, value) = (rng.u32(side / 2..side), rng.u32(0..=side / 2));
            marks.extend((0..=reach).map(|x| Mark::new([x, reach - x], value)));
        }
        marks.truncate(MOST_METEORS);
        rng.shuffle(&mut marks);
        let case = Case::new(size, marks);
        if rng.bool() { case.transposed() } else { case }
    }

    fn random_mark(&self, rng: &mut Rng, at: Point, side: u32) -> Mark {
        let time = match rng.u32(..8) {
            0..=3 => after_arrival(at, rng.u32(0..6)).saturating_sub(1),
            4 | 5 => rng.u32(0..=at[0] + at[1] + 1),
            _ => rng.u32(0..=(4 * side + 4).min(LAST_TIME)),
        };
        Mark::new(at, time)
    }

    fn long_route(&self, rng: &mut Rng, side: u32) -> Case {
        // Meteors two away from the path wall it in at time 0. Those on it fall just behind the walker,
        // and spare only its end.
        let path = winding_path(rng, side - 2, 4, LAST_TIME - 10);
        let near = |reach: u32| -> BTreeSet<Point> {
            let offsets = board([2 * reach + 1; 2]).filter(|by| by[0].abs_diff(reach) + by[1].abs_diff(reach) <= reach);
            let shifted = offsets.flat_map(|by| path.iter().map(move |at| [at[0] + by[0], at[1] + by[1]]));
            shifted.filter_map(|at| Some([at[0].checked_sub(reach)?, at[1].checked_sub(reach)?])).collect()
        };
        let (outer, inner) = (near(2), near(1));
        let walls = outer.difference(&inner).filter(|at| at[0] < side && at[1] < side);
        let mut marks: Vec<Mark> = walls.map(|&at| Mark::new(at, 0)).collect();
        marks.extend((0..).zip(&path[..path.len() - 2]).map(|(time, &at)| Mark::new(at, time + 2 + rng.u32(..3))));
        rng.shuffle(&mut marks);
        Case::new([side; 2], marks)
    }

    fn worst_case(&self, rng: &mut Rng, side: u32) -> Case {
        // Everything can be walked and nothing is safe, but for a gap in the wall at the far corner.
        let last = side - 1;
        let mut marks: Vec<Mark> = blanket([side; 2]).map(|at| Mark::new(at, LAST_TIME)).collect();
        marks.extend((0..side.saturating_sub(3)).flat_map(|i| [[i, last], [last, i]]).map(|at| Mark::new(at, 0)));
        while marks.len() < MOST_METEORS.min((side * side) as usize) {
            marks.push(Mark::new([rng.u32(..side), rng.u32(..side)], rng.u32(700..=LAST_TIME)));
        }
        rng.shuffle(&mut marks);
        Case::new([side; 2], marks)
    }

    fn value_after_cut(&self, at: Point, time: u32, from: Point, width: Point) -> u32 {
        time.saturating_sub((0..2).filter(|&axis| at[axis] >= from[axis]).map(|axis| width[axis]).sum())
    }

    fn model(&self, case: &Case) -> Answer {
        mistakes::solve(case, &[])
    }

    fn aims(&self) -> FlawId {
        mistakes::ALL.len()
    }

    fn suspects(&self, wrong: &[&Case]) -> Vec<FlawId> {
        mistakes::suspects(wrong)
    }

    fn words(&self, flaw: FlawId) -> String {
        CATALOGUE.get(mistakes::numbered(flaw).0).into()
    }

    fn output(&self, case: &Case, flaws: &[FlawId]) -> Option<String> {
        let flaws: Vec<_> = flaws.iter().map(|&flaw| mistakes::numbered(flaw).1).collect();
        Some(printed(Format::Meteor, mistakes::solve(case, &flaws)))
    }
}

/// A time `delay` after the earliest that the walker can be at `at`.
fn after_arrival(at: Point, delay: u32) -> u32 {
    (at[0] + at[1] + delay).min(LAST_TIME)
}

/// Places whose blasts destroy a whole box. Crosses on this lattice tile the plane; those just outside are pulled in.
fn blanket(size: Point) -> impl Iterator<Item = Point> {
    let lattice = board(size.map(|side| side + 2)).filter(|at| (at[0] + 2 * at[1]) % 5 == 3);
    lattice.map(move |at| [0, 1].map(|axis| at[axis].clamp(1, size[axis]) - 1))
}
