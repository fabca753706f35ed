//! The kernel for levels where nothing changes but the places of crates, as in Sokoban.
//!
//! It searches by pushes, not by steps. Its heuristic is a [`matching`] of crates to the plates that the goal needs, and
//! [`pruning`] drops dead vertices, frozen crates and closed corrals. Each of these proofs needs a push to move one crate
//! one cell, and the map to stay as it is. So a level with pits, ice, doors or scripts goes to the general search.

mod matching;
mod position;
mod pruning;
mod puzzle;
mod space;

use super::best_first::{BestFirst, Stop};
use super::job::{Answer, Job, Leg, Tracer};
use super::meter::Meter;
use super::workspace::Tables;
use crate::error::Result;
use crate::level::{Cell, Step};
use crate::model::{Feature::*, Features, Finish, Scope, Stepper, Term};
use crate::tuning::PLATE_TABLE_ENTRIES;
use position::Position;
use puzzle::{NOWHERE, Puzzle, Vertex};
use space::PushSpace;

pub(crate) const SUPPORTED: Features = Features::INERT.with(&[
    Walls,
    Costs,
    Fractions,
    OneWay,
    Fences,
    Heights,
    Diagonals,
    SlowTiles,
    Hexes,
    Wrapping,
    Floors,
    Crates,
    GoalCondition,
]);

/// Within these, in units, a node's cost plus a walk and its heuristic is below 2^53, and so exact as a float.
const MOST_CELLS: usize = 1 << 20;
const GREATEST_PRICE: u64 = 1 << 30;
const GREATEST_COST: f64 = (1u64 << 51) as f64;

pub(crate) fn is_exact(job: &Job) -> bool {
    (1..=matching::MOST_CRATES).contains(&job.model.fixtures.crates.len()) && job.model.grid().area() <= MOST_CELLS
}

/// Whether the goal may be to fill plates, and a table of each cell's cost to each of them is affordable.
pub(crate) fn is_fast(job: &Job) -> bool {
    let entries = (job.model.grid().area() * job.model.fixtures.crates.len()) as u64;
    job.has(Plates)
        && job.has(GoalCondition)
        && entries <= job.model.level.limits().memory / 32
        && !PLATE_TABLE_ENTRIES.is_exceeded_by(entries)
}

pub(crate) fn solve(job: &Job, tables: &Tables, tracer: &mut Tracer, meter: &mut Meter) -> Result<Answer> {
    let (model, finish) = (job.model, Finish::new(job.model, &job.task));
    let mut stepper = Stepper::new(model, job.schedule()?, &job.task, &mut tracer.stepper);
    let Some(first) = job.task.starts.iter().find_map(|&start| stepper.start(start, job.task.tick)) else {
        return Ok(Answer::Unreachable);
    };
    let term = finish.condition.clone().unwrap_or(Term::Number(1));
    let vertices = number_vertices(job);
    let condition = Condition {
        variables: stepper.inventories.variables(first.inventory).map(|value| value as u64).collect(),
        plates: model.fixtures.plates.iter().map(|it| it.iter().map(|&at| vertices[at as usize]).collect()).collect(),
        term,
    };
    let Some(puzzle) = puzzle(job, tables, &finish, &vertices, &condition).filter(|_| !condition.term.reads_cell())
    else {
        return Ok(Answer::Declined);
    };
    if puzzle.targets.len() > puzzle.crates.len() || puzzle.targets.contains(&NOWHERE) {
        return Ok(Answer::Unreachable);
    }

    let (mut space, mut search) = (PushSpace::new(job, &stepper, &puzzle, &condition)?, BestFirst::default());
    search.start(&mut space, f64::INFINITY, false)?;
    let stop = search.run_while(&mut space, meter, |space, log, id, _| {
        Ok(!space.has_fault && log[id].cost <= GREATEST_COST && space.states <= job.patience)
    })?;
    if stop == Stop::Paused || space.has_fault {
        return Ok(Answer::Declined);
    }
    let Some((start, directions)) = space.route(&search.log) else { return Ok(Answer::Unreachable) };
    let starts = job.task.starts.iter().zip(&puzzle.starts);
    let start = starts.fold(Cell::default(), |found, (&cell, &vertex)| if vertex == start { cell } else { found });
    let leg = |direction: u8| Leg { wait: 0, choice: model.topology.steps[usize::from(direction)].into() };
    let trace = |legs: &mut Vec<Leg>| {
        legs.extend(directions.into_iter().map(leg));
        start
    };
    tracer.route(job, trace).map(Answer::Route)
}

/// The goal's `if`, and all that it reads.
struct Condition {
    term: Term,
    /// No script changes them.
    variables: Vec<u64>,
    /// By name.
    plates: Vec<Vec<Vertex>>,
}

impl Condition {
    /// `None` if a value is out of range.
    fn holds(&self, position: &Position) -> Option<bool> {
        let has_crate = |&vertex: &Vertex| vertex != NOWHERE && position.is_occupied(vertex);
        let is_pressed = &|plate: u32| self.plates[plate as usize].iter().all(has_crate);
        let scope = Scope {
            variables: &self.variables,
            is_pressed,
            read: &|_| 0,
            cell: Cell::default(),
            direction: Step::WAIT,
        };
        self.term.value(&scope).map(|value| value != 0)
    }

    /// The plates that must have a crate for it to be true, whichever other plates have one.
    fn targets(&self) -> Vec<Vertex> {
        let of_variable = |variable: u32| self.variables[variable as usize] as i64;
        let is_needed = |name: u32| {
            let of_plate = |plate| 0..=i64::from(plate != name);
            self.term.range_with_plates(&|it| of_variable(it)..=of_variable(it), &of_plate) == (0..=0)
        };
        (0..).zip(&self.plates).filter(|&(name, _)| is_needed(name)).flat_map(|(_, plates)| plates).copied().collect()
    }
}

/// By cell index.
fn number_vertices(job: &Job) -> Vec<Vertex> {
    let (grid, mut last) = (job.model.grid(), NOWHERE);
    let vertex = |index| {
        let is_wall = job.model.kind_at(grid.cell(index)).wall;
        last += Vertex::from(!is_wall);
        if is_wall { NOWHERE } else { last }
    };
    (0..grid.area()).map(vertex).collect()
}

/// `None` if a price is out of range.
fn puzzle(job: &Job, tables: &Tables, finish: &Finish, vertices: &[Vertex], condition: &Condition) -> Option<Puzzle> {
    let (model, grid, steps) = (job.model, job.model.grid(), &job.model.topology.steps);
    let (units, count) = (tables.units(model)?, *vertices.iter().max()? as usize + 1);
    let in_units = |price: f64| units.exact(price).filter(|&price| price <= GREATEST_PRICE);
    let mut puzzle = Puzzle {
        directions: steps.len(),
        ahead: vec![NOWHERE; count * steps.len()],
        behind: vec![NOWHERE; count * steps.len()],
        prices: vec![0; count * steps.len()],
        uniform_price: None,
        push_price: in_units(model.level.moves().push)?,
        is_symmetric: false,
        starts: job.task.starts.iter().map(|&start| vertices[grid.index(start)]).collect(),
        crates: model.fixtures.crates.iter().map(|&index| vertices[index as usize]).collect(),
        targets: condition.targets(),
        is_end: vec![false; count],
    };
    let (mut least, mut most) = (u64::MAX, 0);
    for (index, &from) in vertices.iter().enumerate().filter(|&(_, &vertex)| vertex != NOWHERE) {
        puzzle.is_end[from as usize] = finish.is_near(grid.cell(index));
        for (direction, &heading) in steps.iter().enumerate() {
            let Some((next, terrain)) = model.passage(grid.cell(index), heading, &model.first_board()) else {
                continue;
            };
            let (to, price) = (vertices[grid.index(next)], in_units(terrain.cost * model.factor(heading))?);
            let (leaving, entering) = (puzzle.slot(from, direction), puzzle.slot(to, direction));
            (puzzle.ahead[leaving], puzzle.behind[entering], puzzle.prices[entering]) = (to, from, price);
            (least, most) = (least.min(price), most.max(price));
        }
    }
    puzzle.uniform_price = (least >= most).then_some(most);
    puzzle.is_symmetric = (0..count as Vertex)
        .all(|from| puzzle.neighbours(from).iter().all(|&to| to == NOWHERE || puzzle.neighbours(to).contains(&from)));
    Some(puzzle)
}
