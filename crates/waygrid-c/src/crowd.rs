//! The crowd that runs on a solver's level.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use waygrid::{Cell, CrowdMove, Piece, Step};
use waygrid_json::Keys;

use crate::pointers::{self, Buffer, put, required};
use crate::solver::WaygridSolver;
use crate::status::{WaygridStatus, guard};
use crate::values::{WaygridCell, WaygridStep};

/// What one walker of a running crowd does in one tick. This struct never changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaygridCrowdMove {
    /// The walker's number.
    pub walker: u32,
    /// The step or link that it begins. It is a wait too while it stays in a slow tile, or is stuck.
    pub step: WaygridStep,
    /// Its own cell before.
    pub from: WaygridCell,
    /// Its own cell after any hops.
    pub to: WaygridCell,
    /// Whether it has met its goal now, for the first time since that was set.
    pub arrives: bool,
    /// Whether it stays put though the rules do not let it, as when fire reaches a walker that is hemmed in.
    pub is_stuck: bool,
}

impl From<CrowdMove> for WaygridCrowdMove {
    fn from(CrowdMove { walker, step, from, to, arrives, is_stuck, .. }: CrowdMove) -> Self {
        Self { walker: walker as u32, step: step.into(), from: from.into(), to: to.into(), arrives, is_stuck }
    }
}

/// Starts a crowd on a solver's level, unless one is running; any other `waygrid_crowd_` call does so too. If the level
/// has a crowd, its walkers are the first. From then on the level has no walkers or start of its own, and the crowd follows
/// the solver's edits. It is freed with the solver.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_crowd_begin(solver: Option<&mut WaygridSolver>) -> WaygridStatus {
    guard(|| Ok(required(solver, "solver")?.crowd().map(|_| WaygridStatus::Ok)?))
}

/// Adds a walker whose body covers `count` cells, of which the first is its own, and gives its number, which no other has
/// had. `options` is NULL, or a JSON object with any of "goal", "profile", "steps" and "name". With no goal it is idle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_crowd_add(
    solver: Option<&mut WaygridSolver>,
    cells: *const WaygridCell,
    count: usize,
    options: *const c_char,
    walker: Option<&mut MaybeUninit<u32>>,
) -> WaygridStatus {
    guard(|| {
        let (solver, walker) = (required(solver, "solver")?, required(walker, "walker")?);
        // SAFETY: the header asks for `count` cells.
        let body = Vec::from_iter(unsafe { pointers::array(cells, count, "cells") }?.iter().map(|&it| Cell::from(it)));
        // SAFETY: the header asks for text that ends with a NUL.
        let piece = match (!options.is_null()).then(|| unsafe { pointers::text(options, "options") }).transpose()? {
            Some(options) => Keys::parse(options.as_bytes(), solver.has_floors())?.into_walker(body)?,
            None => Piece::at(body),
        };
        put(Some(walker), "walker", solver.crowd()?.add(piece)? as u32)
    })
}

/// Takes a walker off the map.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_crowd_remove(solver: Option<&mut WaygridSolver>, walker: u32) -> WaygridStatus {
    guard(|| Ok(required(solver, "solver")?.crowd()?.remove(walker as usize).map(|()| WaygridStatus::Ok)?))
}

/// Sends a walker to the nearest of `count` cells. With a count of 0 it is idle, and moves only to make way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_crowd_set_goal(
    solver: Option<&mut WaygridSolver>,
    walker: u32,
    cells: *const WaygridCell,
    count: usize,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for `count` cells.
        let cells = unsafe { pointers::array(cells, count, "cells") }?;
        required(solver, "solver")?.crowd()?.set_goal(walker as usize, cells.iter().copied())?;
        Ok(WaygridStatus::Ok)
    })
}

/// Moves every walker for one tick, and gives their moves in order of number. No two collide, but their routes need not be
/// the cheapest. If the moves would not all fit, no tick passes and nothing is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_crowd_step(
    solver: Option<&mut WaygridSolver>,
    moves: *mut WaygridCrowdMove,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` moves that overlap no other argument.
        let buffer = unsafe { Buffer::new(moves, capacity, "moves", needed) }?;
        let crowd = required(solver, "solver")?.crowd()?;
        match crowd.walkers().count() {
            walkers if walkers > capacity => buffer.report(walkers, capacity),
            _ => buffer.fill(crowd.step()?.iter().map(|&it| it.into())),
        }
    })
}

/// Gives each walker in order of number, as a wait on its cell. `arrives` says whether it has met its goal since that was
/// set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_crowd_walkers(
    solver: Option<&mut WaygridSolver>,
    walkers: *mut WaygridCrowdMove,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` moves that overlap no other argument.
        let buffer = unsafe { Buffer::new(walkers, capacity, "walkers", needed) }?;
        let crowd = required(solver, "solver")?.crowd()?;
        buffer.fill(crowd.walkers().map(|(walker, cell)| {
            let (step, at, arrives) = (Step::WAIT.into(), cell.into(), crowd.has_arrived(walker));
            WaygridCrowdMove { walker: walker as u32, step, from: at, to: at, arrives, is_stuck: false }
        }))
    })
}

/// Gives the ticks that have passed.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_crowd_tick(
    solver: Option<&mut WaygridSolver>,
    tick: Option<&mut MaybeUninit<u64>>,
) -> WaygridStatus {
    guard(|| put(tick, "tick", required(solver, "solver")?.crowd()?.tick()))
}
