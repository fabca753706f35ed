//! Several walkers, chasers and long steps on a board that never changes, where every action has one price.
//!
//! A state is then only the place of each figure, and fits one word. The stepper says once what each walker can do
//! alone, and other walkers can only cut a move short. States go through each stage in batches:
//!
//! - [`track`] tables a walker's moves, and [`traffic`] finds how far the others let it go.
//! - [`moves`] and [`as_one`] make the successors, and [`pursuit`] moves the chasers.
//! - [`packing`] sorts figures that are alike, so that their order makes no other state.
//! - [`goal`] has the heuristic and the goal test, [`seen`] finds duplicates, and [`layers`] is the search.

mod as_one;
mod goal;
mod layers;
mod moves;
mod packing;
mod pursuit;
mod puzzle;
mod seen;
mod track;
mod traffic;
mod walkers;

use super::job::{Answer, Job, Leg, Tracer, broken_route};
use super::meter::Meter;
use super::size_limit::check_size;
use crate::error::Result;
use crate::level::{Pursuit, TeamMoves};
use crate::model::{Choice, Feature::*, Features, Hop, State, Stepper, WAIT};
use puzzle::Puzzle;

/// Doors and conditions are the same in every state, as no key or variable changes.
pub(crate) const SUPPORTED: Features = Features::of(&[
    Walls,
    Pits,
    Fractions,
    OneWay,
    Fences,
    Heights,
    Throws,
    Doors,
    Conditions,
    Diagonals,
    Leaps,
    Hexes,
    Waiting,
    SafeGoal,
    GoalCondition,
    LongSteps,
    Chasers,
    Team,
]);

/// Each walker has tables of the whole map.
const MOST_CELLS: usize = 1 << 16;
/// A chaser that takes the shortest way has a table of the map for each target. On 60 x 60 that takes longer than
/// `general` does to search each way.
const MOST_ROUTED_CELLS: usize = 1 << 10;
/// Each cell of a body is tabled against each other.
const MOST_LIMBS: usize = 16;
/// Every round of a chaser is played out.
const MOST_ROUNDS: u32 = 64;
/// So many packed states take the memory of one that another search holds, and count as one toward the limit.
const STATES_PER_LABEL: usize = 8;

pub(crate) fn is_exact(job: &Job) -> bool {
    let (model, area) = (job.model, job.model.grid().area());
    let only_slides = || {
        let is_slide = |hop| matches!(hop, Hop::None | Hop::Throw { length: 1, toward: None });
        model.terrains().all(|terrain| is_slide(model.rules.kind(terrain).hop))
    };
    let limbs = (0..model.topology.manners.len()).map(|walker| model.topology.limbs(walker).len()).max().unwrap_or(0);
    // A walker then meets a chaser only on the cell where it rests.
    let is_chased_simply = || {
        let fits = |way| way != Pursuit::Route || area <= MOST_ROUTED_CELLS;
        model.level.chasers().iter().all(|chaser| chaser.speed <= MOST_ROUNDS && fits(chaser.way))
            && !job.has(Throws)
            && limbs == 0
            && model.level.moves().wait.is_none_or(|wait| wait == model.costs.least)
    };
    job.has_any(Features::of(&[Team, Chasers, LongSteps]))
        && job.task.starts.len() == 1
        && area <= MOST_CELLS
        && limbs < MOST_LIMBS
        && model.factor(1) == 1.0
        && model.topology.manners.len() + model.level.chasers().len() < 64
        // A state does not tell where a walker left.
        && !(job.has(GoalCondition) && model.level.team().is_some_and(|team| team.leave))
        && only_slides()
        && (!job.has(Chasers) || is_chased_simply())
}

pub(crate) fn solve(job: &Job, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let (mut stepper, at) =
        (Stepper::new(job.model, job.schedule()?, &job.task, &mut tracer.stepper), job.task.starts[0]);
    let Some(start) = stepper.start(at, job.task.tick) else { return stepper.check().map(|()| Answer::Unreachable) };
    // The tables read expressions on cells that may be out of reach, so a fault there is not the job's.
    let Some(mut puzzle) = Puzzle::new(job, &mut stepper, start).filter(|_| stepper.check().is_ok()) else {
        return Ok(Answer::Declined);
    };
    let first = puzzle.key(&stepper, start).ok_or_else(broken_route)?;
    let fits = |stepper: &Stepper, states: usize, bytes| check_size(job, stepper, states / STATES_PER_LABEL, bytes);
    let found = layers::search(&mut puzzle, &mut stepper, first, fits, meter)?;
    stepper.check()?;
    let Some(keys) = found else { return Ok(Answer::Unreachable) };
    let (mut state, mut choices) = (start, Vec::new());
    for pair in keys.windows(2).filter(|_| job.wants_route) {
        let (choice, next) =
            choice_between(&puzzle, &mut stepper, state, [pair[0], pair[1]]).ok_or_else(broken_route)?;
        choices.push(choice);
        state = next;
    }
    let cost = (1..keys.len()).fold(0.0, |cost, _| crate::model::plus(cost, job.model.costs.least));
    tracer.answer(job, cost, |legs| {
        legs.extend(choices.iter().rev().map(|&choice| Leg { wait: 0, choice }));
        at
    })
}

/// The action by which the stepper gets from a state to the next key. Keys do not tell walkers that are alike apart.
fn choice_between(puzzle: &Puzzle, stepper: &mut Stepper, from: State, keys: [u64; 2]) -> Option<(Choice, State)> {
    let (topology, at) = (&stepper.model.topology, stepper.model.grid().cell(from.cell as usize));
    let moved =
        Vec::from_iter(puzzle.packing.groups.iter().filter(|group| puzzle.packing.differ(group, keys)).flatten());
    let may_have_moved =
        |&choice: &Choice| topology.team != Some(TeamMoves::InTurn) || moved.contains(&&topology.split(choice).walker);
    stepper.choices(from).filter(may_have_moved).chain([WAIT]).find_map(|choice| {
        let to = stepper.attempt(at, from, choice)?.to;
        (puzzle.key(stepper, to) == Some(keys[1])).then_some((choice, to))
    })
}
