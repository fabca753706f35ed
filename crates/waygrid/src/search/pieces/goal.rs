//! The heuristic and the goal test.
//!
//! The heuristic is the moves that each walker with a goal needs alone, if it could stop wherever another might make it:
//! their sum in turn, and their greatest as one. An action lowers it by at most 1, so it is consistent.

use super::packing::{Field, keep};
use super::track::{NOWHERE, Track};
use super::walkers::Walker;
use crate::level::Cell;
use crate::level::expr::{BinaryOp, UnaryOp};
use crate::model::{Inventory, Reading, Stepper, Term, apply};

pub(super) struct Goal {
    /// For each walker that has a goal, its distance by place.
    distances: Vec<(Field, Vec<u32>)>,
    /// If not, the heuristic is too weak to pay for itself, and counts as 0.
    pub is_guided: bool,
    is_sum: bool,
    condition: Option<Condition>,
    candidates: Vec<u64>,
}

/// A value that depends on one walker, by its place.
type Side = (Field, Vec<i64>);

/// The goal's `if`.
pub(super) struct Condition {
    term: Term,
    inventory: Inventory,
    /// By walker, its cell by place.
    cells: Vec<(Field, Vec<Cell>)>,
    /// A part of it that must be true, and whose two sides each read one walker.
    sieve: Option<(BinaryOp, [Side; 2])>,
}

impl Goal {
    pub fn new(distances: Vec<(Field, Vec<u32>)>, is_sum: bool, condition: Option<Condition>) -> Self {
        let farthest =
            distances.iter().map(|(_, all)| all.iter().filter(|&&it| it != NOWHERE).max().map_or(2, |&it| it));
        Self { is_guided: farthest.sum::<u32>() > 1, distances, is_sum, condition, candidates: Vec::new() }
    }

    /// The heuristic of each key, which is [`NOWHERE`] if there is no way.
    #[inline(always)]
    pub fn estimate(&self, keys: &[u64], estimates: &mut Vec<u32>) {
        estimates.clear();
        estimates.resize(keys.len(), 0);
        let is_sum = self.is_sum;
        for (field, distances) in
            self.distances.iter().filter(|_| self.is_guided).map(|(field, all)| (*field, &all[..]))
        {
            for (estimate, &key) in estimates.iter_mut().zip(keys) {
                let own = distances[field.get(key)];
                *estimate = if is_sum { estimate.saturating_add(own) } else { own.max(*estimate) };
            }
        }
    }

    /// One of these keys at which the route may end.
    #[inline(always)]
    pub fn find(&mut self, keys: &[u64], stepper: &mut Stepper) -> Option<u64> {
        let candidates = &mut self.candidates;
        candidates.clear();
        candidates.extend_from_slice(keys);
        for (field, distances) in &self.distances {
            keep(candidates, |_, key| distances[field.get(key)] == 0);
        }
        let Some(condition) = &self.condition else { return candidates.first().copied() };
        if let Some((op, [(one, left), (other, right)])) = &condition.sieve {
            let (one, left, other, right) = (*one, &left[..], *other, &right[..]);
            let sides = |key| (left[one.get(key)], right[other.get(key)]);
            match op {
                BinaryOp::Equal => keep(candidates, |_, key| sides(key).0 == sides(key).1),
                _ => keep(candidates, |_, key| apply(*op, sides(key).0, sides(key).1) != 0),
            }
        }
        candidates.iter().copied().find(|&key| {
            let cells = condition.cells.iter().map(|(field, cells)| cells[field.get(key)]);
            stepper.value_among(condition.inventory, &condition.term, cells).is_some_and(|value| value != 0)
        })
    }
}

impl Condition {
    pub fn new(stepper: &mut Stepper, inventory: Inventory, term: Term, walkers: &[Walker], tracks: &[Track]) -> Self {
        let cells = Vec::from_iter(walkers.iter().map(|it| (it.field, tracks[it.track].cells.clone())));
        let mut first = &term;
        while let Term::Binary(BinaryOp::And, operands) = first {
            first = &operands[0];
        }
        let mut tabled = |side: &Term| {
            let walker = side.find_leaf(&|leaf| walker_read(leaf)).unwrap_or(0);
            if side.find_leaf(&|leaf| walker_read(leaf).filter(|&other| other != walker)).is_some() {
                return None;
            }
            let value = |&cell| stepper.value_among(inventory, side, std::iter::repeat_n(cell, walkers.len()));
            Some((cells[walker].0, cells[walker].1.iter().map(value).collect::<Option<_>>()?))
        };
        let sieve = match first {
            Term::Binary(op, sides) => tabled(&sides[0]).zip(tabled(&sides[1])).map(|sides| (*op, sides.into())),
            _ => None,
        };
        Self { term, inventory, cells, sieve }
    }
}

fn walker_read(leaf: &Term) -> Option<usize> {
    if let Term::Figure(Reading::Place(walker, _)) = leaf { Some(*walker) } else { None }
}

/// Whether one expression is another with two walkers' names swapped, as far as the order of operands can tell.
pub(super) fn is_swapped(one: &Term, other: &Term, walkers: [usize; 2]) -> bool {
    use BinaryOp::{Add, And, Equal, Max, Min, Multiply, NotEqual, Or, Subtract};
    let same = |one, other| is_swapped(one, other, walkers);
    let crossed = |one: &[Term; 2], other: &[Term; 2]| {
        is_swapped(&one[0], &other[1], walkers) && is_swapped(&one[1], &other[0], walkers)
    };
    match (one, other) {
        (Term::Figure(Reading::Place(walker, axis)), _) => {
            let partner = walkers.iter().position(|it| it == walker).map_or(*walker, |nth| walkers[1 - nth]);
            *other == Term::Figure(Reading::Place(partner, *axis))
        }
        (Term::Unary(op, one), Term::Unary(other_op, other)) if op == other_op => match (op, &**one, &**other) {
            (UnaryOp::Abs, Term::Binary(Subtract, one), Term::Binary(Subtract, other)) if crossed(one, other) => true,
            _ => same(one, other),
        },
        (Term::Binary(op, one), Term::Binary(other_op, other)) if op == other_op => {
            same(&one[0], &other[0]) && same(&one[1], &other[1])
                || matches!(op, Add | Multiply | Equal | NotEqual | And | Or | Min | Max) && crossed(one, other)
        }
        (Term::Conditional(one), Term::Conditional(other)) => {
            one.iter().zip(&**other).all(|(one, other)| same(one, other))
        }
        (Term::Unary(..) | Term::Binary(..) | Term::Conditional(_), _) => false,
        _ => one == other,
    }
}
