//! Fields and flows, which share one handle.

use std::mem::MaybeUninit;

use waygrid::{Cell, Cost, Field, Flow, Query, Solver};

use crate::pointers::{Buffer, cleared, put, required};
use crate::query::WaygridQuery;
use crate::route::{self, WaygridRoute};
use crate::solver::WaygridSolver;
use crate::status::{Failure, Result, WaygridStatus, guard};
use crate::values::{WaygridCell, WaygridStep, WaygridStepKind};

/// A cost for each cell: from the start, or in a flow to the goal. It describes the level as it was when it was made.
pub struct WaygridField {
    kind: Kind,
    profile: Option<String>,
    /// Width, height and floors.
    size: [u32; 3],
}

enum Kind {
    FromStart(Box<Field>),
    ToGoal(Box<Flow>),
}

impl WaygridField {
    fn cost(&self, cell: Cell) -> Option<Cost> {
        match &self.kind {
            Kind::FromStart(field) => field.cost(cell),
            Kind::ToGoal(flow) => flow.cost(cell),
        }
    }

    fn flow(&self) -> Result<&Flow> {
        match &self.kind {
            Kind::FromStart(_) => Err(not_a_flow()),
            Kind::ToGoal(flow) => Ok(flow),
        }
    }
}

fn not_a_flow() -> Failure {
    Failure::invalid("`flow` was made by `waygrid_solver_field`, and not by `waygrid_solver_flow`")
}

fn size_of_map(solver: &Solver) -> [u32; 3] {
    [solver.level().width(), solver.level().height(), solver.level().floors()]
}

fn make(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    out: &mut Option<Box<WaygridField>>,
    search: impl FnOnce(&Solver, &Query) -> waygrid::Result<Kind>,
) -> Result {
    let profile = WaygridQuery::profile(query).map(str::to_owned);
    let (solver, query) = WaygridQuery::resolve(query, solver)?;
    *out = Some(Box::new(WaygridField { kind: search(solver, &query)?, profile, size: size_of_map(solver) }));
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
    let search = |solver: &Solver, query: &Query| Ok(Kind::FromStart(solver.field_within(query, max_cost)?.into()));
    guard(|| make(solver, query, cleared(field, "field")?, search))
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
    let search = |solver: &Solver, query: &Query| Ok(Kind::ToGoal(solver.flow_within(query, max_cost)?.into()));
    guard(|| make(solver, query, cleared(flow, "flow")?, search))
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
        let found = required(field, "field")?.cost(cell.into());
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
        let field = required(field, "field")?;
        let [width, height, floors] = field.size;
        let cells = (0..floors).flat_map(|z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])));
        for (slot, cell) in buffer.slots.iter_mut().zip(cells) {
            slot.write(field.cost(cell.into()).map_or(f64::INFINITY, Cost::as_f64));
        }
        buffer.report(field.size.iter().map(|&side| side as usize).product(), capacity)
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
        match &required(field, "field")?.kind {
            Kind::FromStart(field) => buffer.fill(field.cells().map(|(cell, _)| cell.into())),
            Kind::ToGoal(flow) => buffer.fill(flow.cells().map(|(cell, _)| cell.into())),
        }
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
        let found = match &required(field, "field")?.kind {
            Kind::FromStart(field) => field.route_to(cell),
            Kind::ToGoal(flow) => flow.route_from(cell),
        };
        Ok(route::hand_over(found, route))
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
        let (flow, step) = (required(flow, "flow")?.flow()?, required(step, "step")?);
        if flow.cost(cell).is_none() {
            return Ok(WaygridStatus::NoRoute);
        }
        let arrived = WaygridStep { kind: WaygridStepKind::Arrived, dx: 0, dy: 0, dz: 0 };
        step.write(flow.step(cell).map_or(arrived, Into::into));
        Ok(WaygridStatus::Ok)
    })
}

/// Says whether the tick, or what the walker carries or has changed, can change the way on. If so, a unit must follow
/// waygrid_field_route, and not go from cell to cell by waygrid_flow_step.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_flow_depends_on_state(
    flow: Option<&WaygridField>,
    depends: Option<&mut MaybeUninit<bool>>,
) -> WaygridStatus {
    guard(|| put(depends, "depends", required(flow, "flow")?.flow()?.depends_on_state()))
}

/// Brings a flow up to date with its solver's edits. On walls and costs it takes time only for the cells whose cost
/// changes.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_flow_repair(
    flow: Option<&mut WaygridField>,
    solver: Option<&WaygridSolver>,
) -> WaygridStatus {
    guard(|| {
        let handle = required(flow, "flow")?;
        let solver = required(solver, "solver")?.of(handle.profile.as_deref())?;
        match &mut handle.kind {
            Kind::FromStart(_) => return Err(not_a_flow()),
            Kind::ToGoal(flow) => solver.repair_flow(flow)?,
        }
        handle.size = size_of_map(solver);
        Ok(WaygridStatus::Ok)
    })
}
