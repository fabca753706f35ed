//! Ways to make an input simpler, the boldest first.

use std::ops::Range;

use super::case::{Case, Point};
use super::problem::Problem;

#[derive(Clone, Debug)]
pub enum Edit {
    Remove(Range<usize>),
    /// Takes out rows and columns with their marks and closes the gap, adjusting values to match or not.
    Cut {
        from: Point,
        width: Point,
        adjust: bool,
    },
    Sort,
    LowerAll(u32),
    Lower(usize, u32),
    LowerNumber(usize, u32),
    /// Moves one of [`Case::points`].
    Move(usize, Point),
}

/// Each lists one kind of edit. The first two take out lines.
pub const PASSES: [fn(&Case) -> Vec<Edit>; 4] = [removals, cuts, moves, lowerings];

impl Edit {
    /// The edited input, if it is simpler and within the statement's limits.
    pub fn apply(&self, problem: &dyn Problem, original: &Case) -> Option<Case> {
        let mut case = original.clone();
        match *self {
            Self::Remove(ref lines) => drop(case.marks.drain(lines.clone())),
            Self::Cut { from, width, adjust } => {
                let is_cut = |at: Point, axis: usize| (from[axis]..from[axis] + width[axis]).contains(&at[axis]);
                case.marks.retain(|mark| !is_cut(mark.at, 0) && !is_cut(mark.at, 1));
                for mark in case.marks.iter_mut().filter(|_| adjust) {
                    mark.value = problem.value_after_cut(mark.at, mark.value, from, width);
                }
                for axis in 0..2 {
                    case.size[axis] = case.size[axis].checked_sub(width[axis]).filter(|&left| left >= from[axis])?;
                    let last = case.size[axis].checked_sub(1)?;
                    for at in case.points_mut().filter(|at| at[axis] >= from[axis]) {
                        at[axis] = at[axis].saturating_sub(width[axis]).max(from[axis]).min(last);
                    }
                }
            }
            Self::Sort => case.marks.sort_by_key(|mark| mark.at),
            Self::LowerAll(by) => case.marks.iter_mut().for_each(|mark| mark.value = mark.value.saturating_sub(by)),
            Self::Lower(line, to) => case.marks[line].value = to,
            Self::LowerNumber(index, to) => case.numbers[index] = to,
            Self::Move(point, to) => *case.points_mut().nth(point)? = to,
        }
        problem.admit(case).filter(|case| case.weight() < original.weight())
    }
}

/// `number`, half of it, and so on down to 1.
pub fn halvings(number: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(number), |&number| (number > 1).then(|| number.div_ceil(2))).filter(|&number| number > 0)
}

fn removals(case: &Case) -> Vec<Edit> {
    let count = case.marks.len();
    let of_length = |length| (0..count).step_by(length).map(move |from| Edit::Remove(from..count.min(from + length)));
    // Once the lines are in order, a run of them is a region of the board.
    [Edit::Sort].into_iter().chain(halvings(count as u32).flat_map(|length| of_length(length as usize))).collect()
}

fn cuts(case: &Case) -> Vec<Edit> {
    let mut edits = Vec::new();
    for length in halvings(case.size[0].max(case.size[1]) - 1) {
        for width in [[length; 2], [length, 0], [0, length]] {
            // A cut at a mark splices a route that runs through it. The others trim the edges and empty stretches.
            let far_edge = [0, 1].map(|axis| case.size[axis].saturating_sub(width[axis]));
            let spaced = (0..case.size[0].max(case.size[1])).step_by(length as usize).map(|along| [along; 2]);
            let at_marks = case.points().step_by(case.marks.len() / 32 + 1);
            for from in [far_edge].into_iter().chain(spaced).chain(at_marks.flat_map(|at| [at, at.map(|i| i + 1)])) {
                let from = [0, 1].map(|axis| if width[axis] == 0 { 0 } else { from[axis] });
                edits.extend([false, true].map(|adjust| Edit::Cut { from, width, adjust }));
            }
        }
    }
    edits
}

fn moves(case: &Case) -> Vec<Edit> {
    let mut edits = Vec::new();
    // An end that moves towards the other, or up to a mark, leaves the marks behind it idle.
    for (end, at) in case.points().enumerate().skip(case.marks.len()) {
        for other in case.points().step_by(case.marks.len() / 16 + 1) {
            let before = [[other[0].saturating_sub(1), other[1]], [other[0], other[1].saturating_sub(1)]];
            let between = [[other[0], at[1]], [at[0], other[1]], [0, 1].map(|axis| at[axis].midpoint(other[axis]))];
            edits.extend(before.into_iter().chain(between).map(|to| Edit::Move(end, to)));
        }
    }
    for (point, [a, b]) in case.points().enumerate() {
        let nearer = halvings(a).map(|by| [a - by, b]).chain(halvings(b).map(|by| [a, b - by]));
        edits.extend(nearer.map(|to| Edit::Move(point, to)));
    }
    edits
}

fn lowerings(case: &Case) -> Vec<Edit> {
    let highest = case.marks.iter().map(|mark| mark.value).max().unwrap_or(0);
    let each = case.marks.iter().enumerate();
    let singly = each.flat_map(|(line, mark)| halvings(mark.value).map(move |by| Edit::Lower(line, mark.value - by)));
    let numbers = case.numbers.iter().enumerate();
    let numbers = numbers.flat_map(|(index, &it)| halvings(it).map(move |by| Edit::LowerNumber(index, it - by)));
    halvings(highest).map(Edit::LowerAll).chain(singly).chain(numbers).collect()
}
