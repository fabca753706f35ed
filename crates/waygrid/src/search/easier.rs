//! Solving an easier level in place of the true one.
//!
//! No route there means none here. A cheapest route there that replays here at the same cost is a cheapest one here.
//! So a rule costs little to the queries whose routes do not meet it.

use super::accelerators::{bidirectional, plain};
use super::job::{Answer, Job};
use super::meter::Meter;
use super::planner::Planner;
use super::workspace::{Scratch, Tables};
use crate::error::{ErrorKind, Limit, Result};
use crate::level::{Cell, Step};
use crate::model::{Feature::*, Features, Finish, Move, NEVER, Stepper, StepperMemory};
use crate::query::Task;
use crate::route::{Cost, Route};
use crate::tuning::RARE_CELLS;

/// The rules that [`walls_only`] allows for. Each only bars a step, adds to its price, or is among the shortcuts.
/// A mean of two costs is below the common cost only on a step into or out of a cheaper cell, which is a shortcut.
pub(super) const BEYOND_WALLS: Features = plain::SUPPORTED.and(Features::HOPS).and(Features::CHANGES).with(&[
    Costs,
    Average,
    OneWay,
    Fences,
    Heights,
    DiagonalConveyors,
    Doors,
    Colors,
    Needs,
    Charges,
    Cooldowns,
    Conditions,
    Scripts,
    Formulas,
    SlowTiles,
    Links,
]);

/// The rules that [`costs_only`] allows for.
pub(super) const BEYOND_COSTS: Features = BEYOND_WALLS.and(bidirectional::SUPPORTED);

/// Whether a route is likely to cross at most about one of so many cells.
pub(super) fn is_rare(job: &Job, cells: u64) -> bool {
    !RARE_CELLS.is_exceeded_per(cells.saturating_mul(job.span()), job.model.grid().area() as u64)
}

pub(super) fn rules_are_rare(job: &Job, tables: &Tables) -> bool {
    job.single_pair().is_some()
        && job.model.grid().plane().is_none()
        && tables.plain.special_cells(job.model, tables).is_some_and(|cells| is_rare(job, cells))
}

pub(super) fn only_costs_are_common(job: &Job, tables: &Tables) -> bool {
    // Where the walls alone have been tried in vain, this level is hardly any nearer to the true one.
    let was_tried = || job.features.is_within(BEYOND_WALLS) && !job.has(Diagonals) && rules_are_rare(job, tables);
    job.features.is_within(bidirectional::SUPPORTED) || is_rare(job, tables.cells_with_rules(job.model)) && !was_tried()
}

pub(super) fn surcharges_are_rare(job: &Job, tables: &Tables) -> bool {
    // Terrain takes the same search with or without them.
    let is_terrain = job.has(Costs) && job.features.is_within(bidirectional::SUPPORTED.with(&[CostLayer]));
    let Some(surcharges) = job.task.surcharges.filter(|_| !is_terrain) else { return false };
    // So do walls, but for their hubs. Only patching the map is then spared.
    let weight = if plain::is_exact(job) && !tables.plain.has_hubs(job.model) { 32 } else { 4 };
    // A layer is taken to be mostly 0 if it is so at the goal.
    let is_free = |&cell| surcharges.at(job.model.grid().index(cell)) == 0.0;
    is_rare(job, weight * surcharges.listed().len() as u64)
        && (!job.has(CostLayer)
            || job.task.targets.iter().find(|&&it| !job.model.kind_at(it).wall).is_some_and(is_free))
}

pub(super) fn dangers_are_rare(job: &Job) -> bool {
    !job.is_timeless() && !job.task.targets.is_empty() && is_rare(job, job.model.timing.exposed_cells)
}

/// Solves the level with only its walls, every other cell being the cheapest common tile.
pub(super) fn walls_only(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    let Some(shortcuts) = tables.shortcuts(job.model) else { return Ok(Answer::Declined) };
    let easier = Job { wants_route: true, ..*job };
    let answer = plain::solve_at(&easier, shortcuts.base_cost, &tables.plain, scratch.plain.get(), meter)?;
    confirm(job, tables, answer, true, scratch)
}

/// The same on hexes, wrapped maps and floors, where the links are kept too.
pub(super) fn shaped_walls(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    let answer = plain::shapes::solve(job, tables, scratch.tiles.get(), meter)?;
    confirm(job, tables, answer, !job.features.is_within(plain::shapes::SUPPORTED), scratch)
}

/// Solves the level with only its walls, pits, tile costs and links.
pub(super) fn costs_only(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    let answer = bidirectional::solve(job, tables, &mut scratch.bidirectional, meter)?;
    if is_only_costs(job, tables) { Ok(answer) } else { confirm(job, tables, answer, true, scratch) }
}

/// Whether [`costs_only`] solves the job's own level, and so no easier one.
pub(super) fn is_only_costs(job: &Job, tables: &Tables) -> bool {
    job.features.is_within(bidirectional::SUPPORTED) && bidirectional::ignored_shortcuts(job, tables).is_none()
}

/// Keeps the answer of a level without shortcuts if no route through one can be cheaper, and if its route replays.
fn confirm(job: &Job, tables: &Tables, answer: Answer, may_differ: bool, scratch: &mut Scratch) -> Result<Answer> {
    let (Some((start, goal)), Some(shortcuts), Some(units)) =
        (job.single_pair(), tables.shortcuts(job.model), tables.units(job.model))
    else {
        return Ok(Answer::Declined);
    };
    let through = shortcuts.least_cost_through(units, start, goal);
    let stands = match &answer {
        Answer::Route(route) => {
            route.cost() <= through && (!may_differ || replays(job, route, &mut scratch.tracer.get().stepper)?)
        }
        _ => through == f64::INFINITY,
    };
    Ok(if stands { answer } else { Answer::Declined })
}

/// Solves the level with no dangers and no deadline.
pub(super) fn timeless(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    if job.is_timeless() {
        return Ok(Answer::Declined);
    }
    try_easier(job, job.without_time(), tables, scratch, meter)
}

/// Solves the level with none of the overlay's avoided cells and extra costs.
pub(super) fn unobstructed(job: &Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    let lifted = Features::of(&[Surcharges, CostLayer, Average]).without(job.model.features);
    let (task, features) = (Task { surcharges: None, ..job.task }, job.features.without(lifted));
    try_easier(job, Job { task, features, patch: None, ..*job }, tables, scratch, meter)
}

fn try_easier(job: &Job, easier: Job, tables: &Tables, scratch: &mut Scratch, meter: &mut Meter) -> Result<Answer> {
    // What was lifted may be all that keeps the states few.
    let patience = job.patience.min(256 * job.model.grid().area() as u64 + (1 << 16)).min(1 << 24);
    let easier = Job { wants_route: true, patience, slack: 0.0, ..easier };
    Ok(match Planner::default().advance(&easier, tables, scratch, meter) {
        Ok(Some((Answer::Unreachable, _))) => Answer::Unreachable,
        Ok(Some((Answer::Route(route), _))) if replays(job, &route, &mut scratch.tracer.get().stepper)? => {
            Answer::Route(route)
        }
        Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Limit(Limit::Budget)) => {
            return Err(error);
        }
        _ => Answer::Declined,
    })
}

/// For a search that is under way, and so cannot lend its memory.
pub(super) fn has_no_route_in_any_time(job: &Job, tables: &Tables, meter: &mut Meter) -> Result<bool> {
    Ok(matches!(timeless(job, tables, &mut Scratch::default(), meter)?, Answer::Unreachable))
}

/// Whether a route is allowed, goes just as it says, and ends at the job's goal.
fn replays(job: &Job, route: &Route, memory: &mut StepperMemory) -> Result<bool> {
    let (model, grid, schedule) = (job.model, job.model.grid(), job.schedule()?);
    let mut stepper = Stepper::new(model, schedule, &job.task, memory);
    let (mut at, mut tick, mut cost) = (route.start(), job.task.tick, job.start_price(route.start())?);
    let Some(mut state) = stepper.start(at, tick) else { return Ok(false) };
    // Both levels have the same walls, so a step between plain tiles needs no test but of its price, the dangers and
    // the overlay.
    let has_plain_steps = job.has_plain_steps();
    let mut was_plain = has_plain_steps && model.terrain(at).kind == 0;
    for action in route.actions() {
        let index = grid.index(action.to);
        let terrain = model.terrain(action.to);
        let is_plain = has_plain_steps && terrain.kind == 0;
        let is_adjacent = at.z == action.to.z
            && at.x.wrapping_add_signed(action.step.dx) == action.to.x
            && at.y.wrapping_add_signed(action.step.dy) == action.to.y;
        let is_diagonal = job.has(Diagonals) && action.step.dx != 0 && action.step.dy != 0;
        let is_clear = |surcharges: &crate::overlay::Surcharges| {
            let bars = |x, y| surcharges.bars(grid.index(Cell { x, y, ..at }));
            surcharges.at(index) == 0.0 && !(is_diagonal && (bars(at.x, action.to.y) || bars(action.to.x, at.y)))
        };
        if was_plain
            && is_plain
            && is_adjacent
            && action.tick == tick + 1
            && action.step != Step::WAIT
            && !action.step.is_link()
            && !schedule.flickers(index as u32)
            && schedule.closes_at(index as u32) == NEVER
            && job.task.surcharges.is_none_or(is_clear)
        {
            cost += terrain.cost * if is_diagonal { model.factor(1) } else { 1.0 };
            (at, state.cell, tick) = (action.to, index as u32, tick + 1);
        } else {
            let Some(choice) = stepper.choice_of(at, state, action.step) else { return Ok(false) };
            // A team's easier level lacks only dangers, which change no course.
            let ends_as_said = |made: &Move| made.rest == action.to || job.has(Team);
            for _ in 0..action.repeat.min(1 << 16) {
                let Some(made) = stepper.act(at, state, choice, tick).filter(ends_as_said) else {
                    return Ok(false);
                };
                (at, state, tick, cost) = (made.rest, made.to, tick + made.ticks, cost + made.price);
            }
        }
        if tick != action.tick {
            return Ok(false);
        }
        was_plain = is_plain;
    }
    let is_same_cost =
        if job.has(Fractions) { cost <= route.cost().as_f64() * (1.0 + 1e-12) } else { Cost(cost) == route.cost() };
    Ok(is_same_cost && Finish::new(model, &job.task).holds(&mut stepper, at, state, tick) && stepper.check().is_ok())
}
