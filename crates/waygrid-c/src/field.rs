//! Fields and flows, which share one handle.

use std::borrow::Borrow;
use std::mem::MaybeUninit;

use waygrid::{Cost, Solver, Step};
use waygrid_json::{Costs, Found, Request};

use crate::pointers::{Buffer, cleared, put, required};
use crate::query::WaygridQuery;
use crate::route::{self, WaygridRoute};
use crate::solver::WaygridSolver;
use crate::status::{Failure, Result, WaygridStatus, guard};
use crate::values::{WaygridCell, WaygridStep, WaygridStepKind};

/// A cost for each cell: from the start, or in a flow to the goal. It describes the level as it was when it was made.
pub struct WaygridField {
    costs: Costs,
    profile: Option<String>,
}

/// Refuses a field.
fn flow_of<T: Borrow<WaygridField>>(handle: Option<T>) -> Result<T> {
    let message = "`flow` was made by `waygrid_solver_field`, and not by `waygrid_solver_flow`";
    let handle = required(handle, "flow")?;
    if handle.borrow().costs.is_flow() { Ok(handle) } else { Err(Failure::invalid(message)) }
}

fn make(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    out: &mut Option<Box<WaygridField>>,
    search: impl FnOnce(&Request, &Solver) -> waygrid::Result<Costs>,
) -> Result {
    let (solver, request) = WaygridQuery::resolve(query, solver)?;
    *out = Some(Box::new(WaygridField { costs: search(request, solver)?, profile: request.profile.clone() }));
    Ok(WaygridStatus::Ok)
}

/// Finds what each cell costs to reach from the query's start, up to `max_cost`: a movement range, or with INFINITY the
/// whole map. The goal plays no part.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_field(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    max_cost: f64,
    field: Option<&mut MaybeUninit<Option<Box<WaygridField>>>>,
) -> WaygridStatus {
    guard(|| make(solver, query, cleared(field, "field")?, |request, solver| request.field(solver, max_cost)))
}

/// Finds the cost and the next step from each cell to the query's goal, up to `max_cost`, so that many units share one
/// search. Starts play no part.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_flow(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    max_cost: f64,
    flow: Option<&mut MaybeUninit<Option<Box<WaygridField>>>>,
) -> WaygridStatus {
    guard(|| make(solver, query, cleared(flow, "flow")?, |request, solver| request.flow(solver, max_cost)))
}

/// Frees a field or a flow.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_field_free(field: Option<Box<WaygridField>>) {
    drop(field);
}

/// Gives a cell's cost. If it has none or is off the map, gives INFINITY and returns WAYGRID_STATUS_NO_ROUTE.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_field_cost(
    field: Option<&WaygridField>,
    cell: WaygridCell,
    cost: Option<&mut MaybeUninit<f64>>,
) -> WaygridStatus {
    guard(|| {
        let found = required(field, "field")?.costs.cost(cell.into());
        put(cost, "cost", found.map_or(f64::INFINITY, Cost::as_f64))?;
        Ok(found.map_or(WaygridStatus::NoRoute, |_| WaygridStatus::Ok))
    })
}

/// Gives the cost of every cell of the map, row by row from the lowest floor, with INFINITY where there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_field_costs(
    field: Option<&WaygridField>,
    costs: *mut f64,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` costs that overlap no other argument.
        let buffer = unsafe { Buffer::new(costs, capacity, "costs", needed) }?;
        let costs = &required(field, "field")?.costs;
        if capacity == 0 { buffer.report(costs.area(), 0) } else { buffer.fill(costs.to_vec().into_iter()) }
    })
}

/// Gives the cells that have a cost, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_field_cells(
    field: Option<&WaygridField>,
    cells: *mut WaygridCell,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` cells that overlap no other argument.
        let buffer = unsafe { Buffer::new(cells, capacity, "cells", needed) }?;
        let mut count = 0;
        required(field, "field")?.costs.for_each(|cell, _| {
            buffer.slots.get_mut(count).into_iter().for_each(|slot| _ = slot.write(cell.into()));
            count += 1;
        });
        buffer.report(count, capacity)
    })
}

/// Gives a cheapest route to a cell, or in a flow from it. Returns WAYGRID_STATUS_NO_ROUTE if the cell has no cost.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_field_route(
    field: Option<&WaygridField>,
    cell: WaygridCell,
    route: Option<&mut MaybeUninit<Option<Box<WaygridRoute>>>>,
) -> WaygridStatus {
    guard(|| {
        let route = cleared(route, "route")?;
        Ok(route::hand_over(required(field, "field")?.costs.route(cell.into()).map(Found::from), route))
    })
}

/// Gives the first step from a cell to the goal. Returns WAYGRID_STATUS_NO_ROUTE if the cell has no cost.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_flow_step(
    flow: Option<&WaygridField>,
    cell: WaygridCell,
    step: Option<&mut MaybeUninit<WaygridStep>>,
) -> WaygridStatus {
    guard(|| {
        let (flow, step) = (&flow_of(flow)?.costs, required(step, "step")?);
        if flow.cost(cell.into()).is_none() {
            return Ok(WaygridStatus::NoRoute);
        }
        step.write(step_or_arrived(flow.step(cell.into())?));
        Ok(WaygridStatus::Ok)
    })
}

fn step_or_arrived(step: Option<Step>) -> WaygridStep {
    step.map_or(WaygridStep { kind: WaygridStepKind::Arrived, dx: 0, dy: 0, dz: 0 }, Into::into)
}

/// Gives the next step and the cost to go from a cell, for the tick and the walker of a query. Returns
/// WAYGRID_STATUS_NO_ROUTE if it has no route.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_flow_advise(
    flow: Option<&WaygridField>,
    query: Option<&WaygridQuery>,
    cell: WaygridCell,
    step: Option<&mut MaybeUninit<WaygridStep>>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> WaygridStatus {
    guard(|| {
        let advice = flow_of(flow)?.costs.advise(cell.into(), &WaygridQuery::request(query).query)?;
        let Some(advice) = advice else { return Ok(WaygridStatus::NoRoute) };
        put(step, "step", step_or_arrived(advice.step)).and_then(|_| put(cost, "cost", advice.cost.into()))
    })
}

/// Gives for every cell, in the order of waygrid_field_costs, the index of the cell that its step enters, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_flow_next(
    flow: Option<&WaygridField>,
    indices: *mut i32,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` indices that overlap no other argument.
        let (buffer, flow) = (unsafe { Buffer::new(indices, capacity, "indices", needed) }?, &flow_of(flow)?.costs);
        if capacity == 0 { buffer.report(flow.area(), 0) } else { buffer.fill(flow.to_next_indices()?.into_iter()) }
    })
}

/// Says whether the tick, or what the walker carries or has changed, can change the way on. If so, a unit must follow
/// waygrid_field_route, and not go from cell to cell by waygrid_flow_step.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_flow_depends_on_state(
    flow: Option<&WaygridField>,
    depends: Option<&mut MaybeUninit<bool>>,
) -> WaygridStatus {
    guard(|| put(depends, "depends", flow_of(flow)?.costs.depends_on_state()?))
}

/// Brings a flow up to date with its solver's edits. On walls and costs it takes time only for the cells whose cost
/// changes.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_flow_repair(
    flow: Option<&mut WaygridField>,
    solver: Option<&WaygridSolver>,
) -> WaygridStatus {
    guard(|| {
        let handle = flow_of(flow)?;
        handle.costs.repair(required(solver, "solver")?.of(handle.profile.as_deref())?)?;
        Ok(WaygridStatus::Ok)
    })
}
