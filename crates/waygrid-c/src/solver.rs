//! A level with its profiles: what it is, its edits, and its routes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waygrid::{Crowd, Diagnostic, Loaded, Profiles, Solver};
use waygrid_json::{World, solver_of};

use crate::pointers::{self, Buffer, cleared, put, required};
use crate::query::WaygridQuery;
use crate::route::{self, WaygridRoute};
use crate::status::{Failure, WaygridStatus, guard};
use crate::values::WaygridCell;

/// A level and its profiles, with the tables and memory that make queries fast. Keep it for as long as the level lasts.
#[derive(Clone)]
pub struct WaygridSolver {
    profiles: World,
    pub(crate) warnings: Vec<Diagnostic>,
    notes: Vec<String>,
    /// The last JSON request and its answer, if that did not fit and no edit has followed.
    pub(crate) unread: Option<(String, String)>,
}

impl From<Loaded> for WaygridSolver {
    fn from(mut loaded: Loaded) -> Self {
        let (warnings, notes) = (std::mem::take(&mut loaded.warnings), std::mem::take(&mut loaded.notes));
        Self { warnings, notes, profiles: Profiles::from(loaded).into(), unread: None }
    }
}

impl WaygridSolver {
    pub(crate) fn profiles(&self) -> &Profiles {
        &self.profiles
    }

    pub(crate) fn edit<T>(&mut self, edit: impl FnOnce(&mut Profiles) -> waygrid::Result<T>) -> waygrid::Result<T> {
        self.unread = None;
        self.profiles.edit(edit)
    }

    pub(crate) fn crowd(&mut self) -> waygrid::Result<&mut Crowd> {
        self.unread = None;
        self.profiles.crowd()
    }

    /// The solver of a profile, or of the level itself.
    pub(crate) fn of(&self, profile: Option<&str>) -> waygrid::Result<&Solver> {
        solver_of(&self.profiles, profile)
    }

    pub(crate) fn has_floors(&self) -> bool {
        self.profiles.base().level().has_floors()
    }
}

/// Makes a solver that is edited apart from this one. It keeps what was prepared, but not a running crowd.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_clone(
    solver: Option<&WaygridSolver>,
    copy: Option<&mut MaybeUninit<Option<Box<WaygridSolver>>>>,
) -> WaygridStatus {
    guard(|| {
        let copy = cleared(copy, "copy")?;
        *copy = Some(Box::new(WaygridSolver { unread: None, ..required(solver, "solver")?.clone() }));
        Ok(WaygridStatus::Ok)
    })
}

/// Frees a solver. Its routes and fields stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_free(solver: Option<Box<WaygridSolver>>) {
    drop(solver);
}

/// Gives the map's width, height and number of floors as `x`, `y` and `z`.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_size(
    solver: Option<&WaygridSolver>,
    size: Option<&mut MaybeUninit<WaygridCell>>,
) -> WaygridStatus {
    guard(|| {
        let level = required(solver, "solver")?.profiles.base().level();
        put(size, "size", WaygridCell { x: level.width(), y: level.height(), z: level.floors() })
    })
}

/// Gives the number of walkers, which is 1 unless the level has a team or a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_walker_count(
    solver: Option<&WaygridSolver>,
    count: Option<&mut MaybeUninit<u32>>,
) -> WaygridStatus {
    guard(|| {
        let level = required(solver, "solver")?.profiles.base().level();
        put(count, "count", level.team().map_or(1, |team| team.walkers.len() as u32))
    })
}

/// Gives the warnings and notes from reading the level, a line for each. `needed` counts the NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_warnings(
    solver: Option<&WaygridSolver>,
    text: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` bytes that overlap no other argument.
        let buffer = unsafe { Buffer::new(text, capacity, "text", needed) }?;
        let solver = required(solver, "solver")?;
        let warnings = solver.warnings.iter().map(|warning| format!("warning: {warning}\n"));
        let lines = warnings.chain(solver.notes.iter().map(|note| format!("note: {note}\n")));
        buffer.fill_text(&lines.collect::<String>().replace('\0', "\\0"))
    })
}

/// Spends time and memory now to make later queries faster, for the level and every profile. Costs stay the same.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_prepare(solver: Option<&mut WaygridSolver>) -> WaygridStatus {
    guard(|| {
        required(solver, "solver")?.profiles.prepare();
        Ok(WaygridStatus::Ok)
    })
}

/// Makes `count` cells a map character, such as '#', which each profile reads by its own legend. `character` is a
/// Unicode code point. On an error no cell is changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_set_character(
    solver: Option<&mut WaygridSolver>,
    cells: *const WaygridCell,
    count: usize,
    character: u32,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for `count` cells.
        let cells = unsafe { pointers::array(cells, count, "cells") }?;
        let unknown = || Failure::invalid(format!("`character` is {character:#x}, which is no Unicode character"));
        let character = char::from_u32(character).ok_or_else(unknown)?;
        required(solver, "solver")?.edit(|all| all.set_character(cells.iter().copied(), character))?;
        Ok(WaygridStatus::Ok)
    })
}

/// Makes each of `count` cells plain floor of its cost in `costs`, or for INFINITY a wall, in the level and in every
/// profile. Fences stay. On an error no cell is changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_set_costs(
    solver: Option<&mut WaygridSolver>,
    cells: *const WaygridCell,
    costs: *const f64,
    count: usize,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for `count` cells and as many costs.
        let (cells, costs) =
            unsafe { (pointers::array(cells, count, "cells")?, pointers::array(costs, count, "costs")?) };
        required(solver, "solver")?.edit(|all| all.set_costs(cells.iter().copied().zip(costs.iter().copied())))?;
        Ok(WaygridStatus::Ok)
    })
}

/// Finds a cheapest route, or proves that there is none and returns WAYGRID_STATUS_NO_ROUTE.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_solver_solve(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    route: Option<&mut MaybeUninit<Option<Box<WaygridRoute>>>>,
) -> WaygridStatus {
    guard(|| {
        let route = cleared(route, "route")?;
        let (solver, request) = WaygridQuery::resolve(query, solver)?;
        Ok(route::hand_over(request.solve(solver)?, route))
    })
}
