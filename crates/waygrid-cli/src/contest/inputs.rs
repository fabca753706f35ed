//! The seeded inputs: by shape, for the phases of a stress test, and as a test set.
//!
//! A run of a program costs a thousand times a run of a model, so small inputs are bred against the models first,
//! until they have a long route or trip a known mistake. Such inputs are intricate, and trip unknown mistakes too.

use std::cmp::Reverse;
use std::collections::HashSet;

use fastrand::Rng;

use super::case::Case;
use super::problem::{FlawId, Problem, WINDING_SIDE};

/// What kind of input to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// Any input
    Random,
    /// One that has a route
    Solvable,
    /// One that has none
    Unsolvable,
    /// One whose best route is long and winding
    Long,
    /// One that is much work for a naive search
    Worst,
}

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub problem: &'a dyn Problem,
    pub seed: u64,
}

impl Inputs<'_> {
    /// Each input has its own stream of random numbers, so that any thread can make any of them.
    fn rng(self, stream: u64, index: usize) -> Rng {
        let mix = |state: u64, word: u64| Rng::with_seed(state ^ word).u64(..);
        Rng::with_seed([self.seed, stream, index as u64].into_iter().fold(0, mix))
    }

    /// The problem's corner cases, then their mirror images.
    pub fn corner_cases(self) -> Vec<Case> {
        let mut cases = self.problem.corner_cases();
        cases.extend(cases.clone().into_iter().map(Case::transposed));
        cases.extend(cases.clone().into_iter().filter(|case| !case.ends.is_empty()).map(Case::upside_down));
        let mut seen = HashSet::new();
        cases.into_iter().filter_map(|case| self.problem.admit(case)).filter(|case| seen.insert(case.clone())).collect()
    }

    /// A few corner cases that between them trip every known mistake, those that trip most first; and the others.
    pub fn corner_cases_by_worth(self) -> (Vec<Case>, Vec<Case>) {
        let (mut catchers, mut others) = (Vec::new(), self.corner_cases());
        let tripped = |case: &Case| {
            let right = self.problem.output(case, &[]);
            let trips = |&flaw: &FlawId| self.problem.output(case, &[flaw]).is_some_and(|it| Some(it) != right);
            (0..self.problem.aims()).filter(trips).collect::<Vec<_>>()
        };
        let mut uncaught: Vec<Vec<FlawId>> = others.iter().map(tripped).collect();
        // A large one is taken only for what no small one trips.
        for most_side in [20, u32::MAX] {
            loop {
                let fitting = others.iter().enumerate().filter(|(_, case)| case.size[0].max(case.size[1]) <= most_side);
                let worths = fitting.map(|(i, _)| (i, uncaught[i].len()));
                let Some((best, 1..)) = worths.min_by_key(|&(_, worth)| Reverse(worth)) else { break };
                let caught = uncaught.remove(best);
                uncaught.iter_mut().for_each(|flaws| flaws.retain(|flaw| !caught.contains(flaw)));
                catchers.push(others.remove(best));
            }
        }
        (catchers, others)
    }

    /// An input of this shape, unless the side is too small to have one.
    pub fn shaped(self, shape: Shape, side: u32, index: usize) -> Option<Case> {
        let (problem, mut rng) = (self.problem, self.rng(u64::from(side) << 8 | shape as u64, index));
        if shape == Shape::Long && side < WINDING_SIDE {
            let drawn = (0..200).filter_map(|_| problem.admit(problem.random(&mut rng, side)));
            return drawn.max_by_key(|case| problem.model(case));
        }
        let make = |rng: &mut Rng| match shape {
            Shape::Long => problem.long_route(rng, side),
            Shape::Worst => problem.worst_case(rng, side),
            _ => problem.random(rng, side),
        };
        let fits = |case: &Case| match shape {
            Shape::Solvable | Shape::Long => problem.model(case).is_some_and(|cost| cost > 0 || side == 1),
            Shape::Unsolvable => problem.model(case).is_none(),
            Shape::Random | Shape::Worst => true,
        };
        (0..problem.patience(side)).find_map(|_| problem.admit(make(&mut rng)).filter(fits))
    }

    /// Inputs that grow from tiny to a third of full size, and then start again.
    pub fn growing(self, index: usize) -> Option<Case> {
        const SWEEP: usize = 60;
        let (least, most) = self.problem.sides().into_inner();
        match index % SWEEP {
            step @ ..30 => self.short(index, 3 + step as u32 / 4),
            step @ ..50 => {
                let case = self.shaped(Shape::Random, 4 + (step as u32 - 30) / 2, index)?;
                Some(self.bred(&mut self.rng(1, index), case, &|_| false, usize::MAX, 60))
            }
            step => self.any_shape(least.max(most * (step as u32 - 47) / 36), index, index / SWEEP + step),
        }
    }

    pub fn full_size(self, index: usize) -> Option<Case> {
        self.any_shape(*self.problem.sides().end(), index, index)
    }

    /// An input of the shape whose turn it is, or a random one where the problem has none of that shape.
    fn any_shape(self, side: u32, index: usize, turn: usize) -> Option<Case> {
        use Shape::*;
        let shapes = [Worst, Long, Solvable, Unsolvable, Solvable, Random, Solvable];
        self.shaped(shapes[turn % shapes.len()], side, index).or_else(|| self.shaped(Random, side, index))
    }

    /// An input that can be traced on paper.
    pub fn short(self, index: usize, side: u32) -> Option<Case> {
        let mut rng = self.rng(2, index);
        let aim = rng.bool().then(|| rng.choice(0..self.problem.aims())).flatten();
        let (case, most) = self.problem.short(&mut rng, side)?;
        let generations = if aim.is_some() { 400 } else { [0, 20, 100, 400][rng.usize(..4)] };
        let trips = |case: &Case| aim.is_some_and(|flaw| self.problem.tells_apart(case, &[flaw], &[]));
        Some(self.bred(&mut rng, case, &trips, most, generations))
    }

    /// A short input on which solvers with these two sets of flaws differ, if breeding finds one.
    pub fn telling_apart(self, one: &[FlawId], other: &[FlawId], index: usize) -> Option<Case> {
        let mut rng = self.rng(3, index);
        let (case, most) = self.problem.short(&mut rng, 4 + index as u32 % 4)?;
        let is_telling = |case: &Case| self.problem.tells_apart(case, one, other);
        Some(self.bred(&mut rng, case, &is_telling, most, 400)).filter(is_telling)
    }

    /// Keeps each mutation that makes the route no shorter, and stops early at one that `is_wanted`.
    fn bred(
        self,
        rng: &mut Rng,
        mut case: Case,
        is_wanted: &dyn Fn(&Case) -> bool,
        most_marks: usize,
        generations: u32,
    ) -> Case {
        let mut best = self.problem.model(&case);
        for _ in 0..generations {
            let mutated = self.mutated(rng, case.clone());
            let Some(child) = mutated.filter(|child| child.marks.len() <= most_marks && *child != case) else {
                continue;
            };
            if is_wanted(&child) {
                return child;
            }
            let answer = self.problem.model(&child);
            if answer >= best {
                (case, best) = (child, answer);
            }
        }
        case
    }

    fn mutated(self, rng: &mut Rng, mut case: Case) -> Option<Case> {
        let size = case.size;
        let at = size.map(|side| rng.u32(..=side));
        let fresh = self.problem.random_mark(rng, at, size[0].max(size[1]));
        let nudge = |rng: &mut Rng, number: &mut u32| *number = (*number + 2 * rng.u32(..2)).saturating_sub(1);
        let chosen = (!case.marks.is_empty()).then(|| rng.usize(..case.marks.len()));
        match (rng.u32(..8 + u32::from(!case.numbers.is_empty())), chosen) {
            (0, Some(i)) => drop(case.marks.remove(i)),
            (1, Some(i)) => case.marks[i] = fresh,
            (2, Some(i)) => case.marks[i].value = fresh.value,
            (3, Some(i)) => nudge(rng, &mut case.marks[i].value),
            (4..=6, _) => {
                let (point, axis) = (rng.usize(..case.points().count().max(1)), rng.usize(..2));
                nudge(rng, &mut case.points_mut().nth(point)?[axis]);
            }
            (8, _) => {
                let number = rng.usize(..case.numbers.len());
                nudge(rng, &mut case.numbers[number]);
            }
            _ => case.marks.insert(chosen.unwrap_or(0), fresh),
        }
        self.problem.admit(case)
    }

    /// An input like `case` with a line less, for when no single line can go.
    pub fn thinned(self, case: &Case, index: usize) -> Option<Case> {
        let (mut rng, mut case) = (self.rng(4, index), case.clone());
        case.marks.remove(rng.choice(0..case.marks.len())?);
        (0..rng.u32(1..=3)).try_fold(case, |case, _| self.mutated(&mut rng, case))
    }

    /// `count` different inputs, if the problem has so many, smallest first. Those that catch the known mistakes are the last to be left out.
    pub fn test_set(self, count: usize) -> Vec<Case> {
        let (catchers, others) = self.corner_cases_by_worth();
        let mut others = others.into_iter();
        let rest = (0..40 * count).filter_map(|turn| match turn % 4 {
            0 => self.full_size(turn / 4),
            2 => self.growing(turn / 4 * 7 + 20),
            _ => others.next(),
        });
        let mut seen = HashSet::new();
        let different = catchers.into_iter().chain(rest).filter(|case| seen.insert(case.clone()));
        let mut set: Vec<Case> = different.take(count).collect();
        set.sort_by_key(Case::weight);
        set
    }
}
