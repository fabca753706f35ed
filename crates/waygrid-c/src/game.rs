//! The small questions of a game: towers, legal steps and straight lines.

use std::mem::MaybeUninit;

use crate::pointers::{self, Buffer, put, required};
use crate::query::WaygridQuery;
use crate::route::WaygridRoute;
use crate::solver::WaygridSolver;
use crate::status::{WaygridStatus, guard};
use crate::values::{WaygridCell, WaygridStep, walker_among};

/// Says whether walls on `count` cells would leave one of the query's starts with no route, though it has one now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_would_cut(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    cells: *const WaygridCell,
    count: usize,
    cuts: Option<&mut MaybeUninit<bool>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for `count` cells.
        let cells = unsafe { pointers::array(cells, count, "cells") }?;
        let (solver, request) = WaygridQuery::resolve(query, solver)?;
        put(cuts, "cuts", request.would_cut(solver, cells.iter().map(|&cell| cell.into()))?)
    })
}

/// Gives the steps, links and wait that the walker may choose on the query's one start, and would survive. In a
/// team that moves in turn, they are walker 0's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_legal_steps(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    steps: *mut WaygridStep,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    // SAFETY: the header asks the same of both functions' callers.
    unsafe { waygrid_solver_walker_steps(solver, query, 0, steps, capacity, needed) }
}

/// As waygrid_solver_legal_steps, for any walker of a team. What all do together, such as a wait, counts for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_walker_steps(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    walker: u32,
    steps: *mut WaygridStep,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` steps that overlap no other argument.
        let buffer = unsafe { Buffer::new(steps, capacity, "steps", needed) }?;
        let (solver, request) = WaygridQuery::resolve(query, solver)?;
        let walker = walker_among(walker, solver.level().team().map_or(1, |team| team.walkers.len()))?;
        let legal = request.legal_steps(solver)?.filter(|(step, _)| step.walker().is_none_or(|own| own == walker));
        buffer.fill(legal.map(|(step, _)| step.into()))
    })
}

/// Says whether no wall, fence or door that is locked to the query's walker lies between the centres of two cells.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_line_of_sight(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    from: WaygridCell,
    to: WaygridCell,
    visible: Option<&mut MaybeUninit<bool>>,
) -> WaygridStatus {
    guard(|| {
        let (solver, request) = WaygridQuery::resolve(query, solver)?;
        put(visible, "visible", solver.has_line_of_sight(&request.query, from, to)?)
    })
}

/// Gives the cells within `radius` that are seen from a cell, with the walls among them. The radius may be INFINITY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_field_of_view(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    from: WaygridCell,
    radius: f64,
    cells: *mut WaygridCell,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` cells that overlap no other argument.
        let buffer = unsafe { Buffer::new(cells, capacity, "cells", needed) }?;
        let (solver, request) = WaygridQuery::resolve(query, solver)?;
        buffer.fill(solver.field_of_view(&request.query, from, radius)?.into_iter().map(Into::into))
    })
}

/// Gives some of a route's cells, such that a unit can walk straight from each to the next over nothing dearer. `query`
/// is the one that the route was found with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_smooth(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    route: Option<&WaygridRoute>,
    cells: *mut WaygridCell,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` cells that overlap no other argument.
        let buffer = unsafe { Buffer::new(cells, capacity, "cells", needed) }?;
        let (solver, request) = WaygridQuery::resolve(query, solver)?;
        buffer.fill(solver.smooth(&request.query, &required(route, "route")?.found.route)?.into_iter().map(Into::into))
    })
}
