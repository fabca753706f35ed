//! Chess: a mark is a square at `[row, column]` and its colour.

mod corners;
mod mistakes;

use std::ops::RangeInclusive;

use fastrand::Rng;
use waygrid::Format;

use super::case::{Case, Mark, Point, board};
use super::choice::printed;
use super::problem::{Answer, FlawId, Problem};
use super::winding::winding_path;
use crate::CATALOGUE;

const MOST_SQUARES: usize = 1000;

pub struct Chess;

impl Problem for Chess {
    fn sides(&self) -> RangeInclusive<u32> {
        1..=100
    }

    fn admit(&self, mut case: Case) -> Option<Case> {
        if case.size[0] != case.size[1] || !self.sides().contains(&case.size[0]) || !case.is_on_board() {
            return None;
        }
        case.drop_repeats();
        case.marks.truncate(MOST_SQUARES);
        let start_is_coloured = case.points().any(|at| at == [0, 0]);
        (start_is_coloured && case.marks.iter().all(|mark| mark.value <= 1)).then_some(case)
    }

    fn text(&self, case: &Case) -> String {
        format!("{} {}\n{}", case.size[0], case.marks.len(), case.mark_lines(1))
    }

    fn corner_cases(&self) -> Vec<Case> {
        corners::all()
    }

    fn random(&self, rng: &mut Rng, side: u32) -> Case {
        // Scattered squares alone hardly ever join the corners of a large board.
        let mut places = vec![[0, 0]];
        for _ in 0..rng.u32(0..=3) {
            places.extend(trail(rng, side));
        }
        let scattered = rng.u32(0..=side * side / if places.len() == 1 { 1 } else { 4 });
        places.extend((0..scattered).map(|_| [rng.u32(..side), rng.u32(..side)]));
        if rng.u32(..3) == 0 {
            places.retain(|&at| at == [0, 0] || at != [side - 1; 2]);
        }
        let (mut colour, constancy) = (rng.u32(..2), rng.u32(2..6));
        let mut case = Case::new(
            [side; 2],
            places.into_iter().map(|at| {
                colour ^= u32::from(rng.u32(..constancy) == 0);
                Mark::new(at, colour)
            }),
        );
        case.drop_repeats();
        case.marks.truncate(MOST_SQUARES);
        rng.shuffle(&mut case.marks);
        case
    }

    fn random_mark(&self, rng: &mut Rng, at: Point, _: u32) -> Mark {
        Mark::new(at, rng.u32(..2))
    }

    fn long_route(&self, rng: &mut Rng, side: u32) -> Case {
        // Every other square is blank and the colours alternate, so that each two steps cost 3.
        let path = winding_path(rng, side, 3, 2 * (MOST_SQUARES as u32 - 1));
        Case::new([side; 2], path.into_iter().step_by(2).zip(rng.u32(..2)..).map(|(at, i)| Mark::new(at, i % 2)))
    }

    fn worst_case(&self, rng: &mut Rng, side: u32) -> Case {
        // A solid band from corner to corner holds a great many routes of nearly the same cost.
        let mut places: Vec<Point> = board([side; 2]).collect();
        places.sort_by_key(|at| at[0].abs_diff(at[1]));
        places.truncate(MOST_SQUARES);
        rng.shuffle(&mut places);
        Case::new([side; 2], places.into_iter().map(|at| Mark::new(at, rng.u32(..2))))
    }

    fn model(&self, case: &Case) -> Answer {
        mistakes::solve(case, &[])
    }

    fn aims(&self) -> FlawId {
        mistakes::ALL.len()
    }

    fn suspects(&self, _: &[&Case]) -> Vec<FlawId> {
        (0..self.aims() + mistakes::SEARCH_ORDERS).collect()
    }

    fn words(&self, flaw: FlawId) -> String {
        CATALOGUE.get(mistakes::numbered(flaw).0).into()
    }

    fn output(&self, case: &Case, flaws: &[FlawId]) -> Option<String> {
        let flaws: Vec<_> = flaws.iter().map(|&flaw| mistakes::numbered(flaw).1).collect();
        Some(printed(Format::Chess, mistakes::attempt(case, &flaws)?))
    }
}

/// Squares, each one or two steps from the last, that wander from the start to the goal.
fn trail(rng: &mut Rng, side: u32) -> Vec<Point> {
    let (backwards, leaps) = (rng.u32(0..=35), rng.u32(0..=100));
    let (mut at, mut places) = ([0u32, 0], Vec::new());
    while at != [side - 1; 2] && places.len() < 6 * side as usize {
        for _ in 0..if rng.u32(..100) < leaps { 2 } else { 1 } {
            let along = &mut at[rng.usize(..2)];
            *along = if rng.u32(..100) < backwards { along.saturating_sub(1) } else { (*along + 1).min(side - 1) };
        }
        places.push(at);
    }
    places
}
