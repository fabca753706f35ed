//! Queries, built by setter calls.

use std::borrow::Cow;
use std::ffi::c_char;

use waygrid::{Query, Solver, Unit};

use crate::pointers::{self, required};
use crate::route::WaygridRoute;
use crate::solver::WaygridSolver;
use crate::status::{Result, WaygridStatus, guard};
use crate::values::WaygridCell;

/// A question for any solver, which checks its values when it is asked. Wherever a call reads one, NULL stands for a
/// new one.
#[derive(Default)]
pub struct WaygridQuery {
    pub(crate) query: Query,
    profile: Option<String>,
    needs_safe_goal: bool,
}

impl WaygridQuery {
    pub(crate) fn profile(handle: Option<&Self>) -> Option<&str> {
        handle?.profile.as_deref()
    }

    /// The solver of the query's profile, and what to ask it.
    pub(crate) fn resolve<'a>(
        handle: Option<&'a Self>,
        solver: Option<&'a WaygridSolver>,
    ) -> Result<(&'a Solver, Cow<'a, Query>)> {
        let solver = required(solver, "solver")?.of(Self::profile(handle))?;
        let query = match handle {
            None => Cow::Owned(Query::default()),
            Some(handle) if handle.needs_safe_goal => {
                Cow::Owned(handle.query.clone().with_goal(solver.level().goal().clone().with_safe(true)))
            }
            Some(handle) => Cow::Borrowed(&handle.query),
        };
        Ok((solver, query))
    }
}

/// A query for the level's own start and goal.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_new() -> Box<WaygridQuery> {
    Box::default()
}

/// Frees a query.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_free(query: Option<Box<WaygridQuery>>) {
    drop(query);
}

fn change(query: Option<&mut WaygridQuery>, edit: impl FnOnce(&mut WaygridQuery) -> Result<()>) -> WaygridStatus {
    guard(|| edit(required(query, "query")?).map(|()| WaygridStatus::Ok))
}

fn set(query: Option<&mut WaygridQuery>, edit: impl FnOnce(&mut WaygridQuery)) -> WaygridStatus {
    guard(|| required(query, "query").map(edit).map(|()| WaygridStatus::Ok))
}

/// Starts from the best of `count` cells; with none, from the level's start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_starts(
    query: Option<&mut WaygridQuery>,
    cells: *const WaygridCell,
    count: usize,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for `count` cells.
        let cells = unsafe { pointers::array(cells, count, "cells") }?;
        handle.query.starts = cells.iter().map(|&cell| cell.into()).collect();
        Ok(())
    })
}

/// Ends on the best of `count` cells; with none, on the level's goal. The goal's other conditions still hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_goals(
    query: Option<&mut WaygridQuery>,
    cells: *const WaygridCell,
    count: usize,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for `count` cells.
        let cells = unsafe { pointers::array(cells, count, "cells") }?;
        handle.query.targets = cells.iter().map(|&cell| cell.into()).collect();
        Ok(())
    })
}

/// With true, ends only where no danger or other unit comes later. With false, the level's goal decides that.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_safe_goal(query: Option<&mut WaygridQuery>, safe: bool) -> WaygridStatus {
    set(query, |handle| handle.needs_safe_goal = safe)
}

/// Uses one of the level's profiles; with NULL, the level itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_profile(
    query: Option<&mut WaygridQuery>,
    name: *const c_char,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for text that ends with a NUL.
        handle.profile = if name.is_null() { None } else { Some(unsafe { pointers::text(name, "name") }?.to_owned()) };
        Ok(())
    })
}

/// Sets the tick at which the walker starts. It is 0 at first.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_tick(query: Option<&mut WaygridQuery>, tick: u64) -> WaygridStatus {
    set(query, |handle| handle.query.tick = tick)
}

/// Gives the walker a key to start with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_add_key(query: Option<&mut WaygridQuery>, name: *const c_char) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for text that ends with a NUL.
        handle.query.walker.keys.insert(unsafe { pointers::text(name, "name") }?.to_owned());
        Ok(())
    })
}

/// Sets the value that one of the level's variables starts with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_variable(
    query: Option<&mut WaygridQuery>,
    name: *const c_char,
    value: i64,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for text that ends with a NUL.
        handle.query.walker.vars.insert(unsafe { pointers::text(name, "name") }?.to_owned(), value);
        Ok(())
    })
}

/// With 0.2, accepts a route that is at most 20% dearer than the cheapest. It is 0 at first.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_slack(query: Option<&mut WaygridQuery>, slack: f64) -> WaygridStatus {
    set(query, |handle| handle.query.slack = slack)
}

/// Gives up with WAYGRID_STATUS_LIMIT after expanding so many states. It is UINT64_MAX at first, which means never.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_budget(query: Option<&mut WaygridQuery>, states: u64) -> WaygridStatus {
    set(query, |handle| handle.query.budget = Some(states).filter(|&states| states < u64::MAX))
}

/// Adds `count` cells that are walls for this query, except where the walker starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_avoid(
    query: Option<&mut WaygridQuery>,
    cells: *const WaygridCell,
    count: usize,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for `count` cells.
        handle.query.overlay.avoid(unsafe { pointers::array(cells, count, "cells") }?.iter().copied());
        Ok(())
    })
}

/// Adds to the cost of a cell for this query. Several additions to one cell count together.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_add_cost(
    query: Option<&mut WaygridQuery>,
    cell: WaygridCell,
    extra: f64,
) -> WaygridStatus {
    set(query, |handle| {
        handle.query.overlay.add_cost(cell, extra);
    })
}

/// Adds another unit that follows a route, and covers a square whose side is `size`. At the route's end it stays,
/// unless it `leaves` the map. The walker neither meets it nor trades cells with it.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_add_unit(
    query: Option<&mut WaygridQuery>,
    route: Option<&WaygridRoute>,
    size: u32,
    leaves: bool,
) -> WaygridStatus {
    change(query, |handle| {
        let unit = Unit::from(&required(route, "route")?.route);
        handle.query.overlay.add_unit(unit.with_size(size).with_leaving(leaves));
        Ok(())
    })
}
