//! Queries, built by setter calls.

use std::ffi::c_char;
use std::sync::LazyLock;

use waygrid::{Cell, Solver, Unit};
use waygrid_json::{Given, Request, RequestOption};

use crate::pointers::{self, required};
use crate::route::WaygridRoute;
use crate::solver::WaygridSolver;
use crate::status::{Failure, Result, WaygridStatus, guard};
use crate::values::WaygridCell;

/// A question for any solver, which checks its values when it is asked. Wherever a call reads one, NULL stands for a
/// new one.
#[derive(Default)]
pub struct WaygridQuery {
    pub(crate) request: Request,
}

impl WaygridQuery {
    pub(crate) fn request(handle: Option<&Self>) -> &Request {
        static NEW: LazyLock<Request> = LazyLock::new(Request::default);
        handle.map_or_else(|| &*NEW, |handle| &handle.request)
    }

    /// The solver of the query's profile, and what to ask it.
    pub(crate) fn resolve<'a>(
        handle: Option<&'a Self>,
        solver: Option<&'a WaygridSolver>,
    ) -> Result<(&'a Solver, &'a Request)> {
        let request = Self::request(handle);
        Ok((request.solver(required(solver, "solver")?.profiles())?, request))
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

/// # Safety
///
/// As for [`pointers::array`].
unsafe fn ends(cells: *const WaygridCell, count: usize) -> Result<Option<Vec<Cell>>> {
    // SAFETY: the caller promises it.
    let listed = unsafe { pointers::array(cells, count, "cells") }?;
    Ok((!cells.is_null()).then(|| listed.iter().map(|&cell| cell.into()).collect()))
}

/// Starts from the best of `count` cells; with NULL, from the level's start. With any other pointer and a count of 0,
/// there is no route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_starts(
    query: Option<&mut WaygridQuery>,
    cells: *const WaygridCell,
    count: usize,
) -> WaygridStatus {
    // SAFETY: the header asks for `count` cells.
    change(query, |handle| unsafe { ends(cells, count) }.map(|cells| handle.request.set_starts(cells)))
}

/// Ends on the best of `count` cells, likewise; with NULL, on the level's goal. The goal's other conditions still hold.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_goals(
    query: Option<&mut WaygridQuery>,
    cells: *const WaygridCell,
    count: usize,
) -> WaygridStatus {
    // SAFETY: the header asks for `count` cells.
    change(query, |handle| unsafe { ends(cells, count) }.map(|cells| handle.request.set_goals(cells)))
}

/// Gives a starting cost to each start of a field, or to each goal of a flow; with a count of 0, to none. A cost may be
/// below 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_source_costs(
    query: Option<&mut WaygridQuery>,
    costs: *const f64,
    count: usize,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for `count` costs.
        handle.request.query.source_costs = unsafe { pointers::array(costs, count, "costs") }?.to_vec();
        Ok(())
    })
}

/// With true, a goal that is out of reach gives a route to the closest place. See waygrid_route_reaches_goal.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_nearest(query: Option<&mut WaygridQuery>, nearest: bool) -> WaygridStatus {
    set(query, |handle| handle.request.nearest = nearest)
}

/// With true, ends only where no danger or other unit comes later. With false, the level's goal decides that.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_safe_goal(query: Option<&mut WaygridQuery>, safe: bool) -> WaygridStatus {
    set(query, |handle| handle.request.safe = safe)
}

/// Uses one of the level's profiles; with NULL, the level itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_profile(
    query: Option<&mut WaygridQuery>,
    name: *const c_char,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for text that ends with a NUL.
        let name = (!name.is_null()).then(|| unsafe { pointers::text(name, "name") });
        handle.request.profile = name.transpose()?.map(str::to_owned);
        Ok(())
    })
}

/// Sets the tick at which the walker starts. It is 0 at first.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_tick(query: Option<&mut WaygridQuery>, tick: u64) -> WaygridStatus {
    set(query, |handle| handle.request.query.tick = tick)
}

/// Gives the walker a key to start with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_add_key(query: Option<&mut WaygridQuery>, name: *const c_char) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for text that ends with a NUL.
        handle.request.query.walker.keys.insert(unsafe { pointers::text(name, "name") }?.to_owned());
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
        handle.request.query.walker.vars.insert(unsafe { pointers::text(name, "name") }?.to_owned(), value);
        Ok(())
    })
}

/// With 0.2, accepts a route that is at most 20% dearer than the cheapest. It is 0 at first.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_slack(query: Option<&mut WaygridQuery>, slack: f64) -> WaygridStatus {
    set(query, |handle| handle.request.query.slack = slack)
}

/// Gives up with WAYGRID_STATUS_LIMIT after expanding so many states. It is UINT64_MAX at first, which means never.
/// For a plan it is the work to spend on better ones, of which the default takes about a second.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_budget(query: Option<&mut WaygridQuery>, states: u64) -> WaygridStatus {
    set(query, |handle| handle.request.query.budget = Some(states).filter(|&states| states < u64::MAX))
}

/// Sets the time after which a plan is improved no more. With 0, the first plan is the answer. It is INFINITY at first,
/// which leaves it to the budget. Any other call refuses a query that has a time.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_seconds(query: Option<&mut WaygridQuery>, seconds: f64) -> WaygridStatus {
    match seconds {
        f64::INFINITY => set(query, |handle| handle.request.seconds = None),
        _ => change(query, |handle| set_number(handle, "seconds", seconds)),
    }
}

/// Sets how many threads work on a plan; with 0, one for each core. It is 1 at first. Any other call refuses a query that
/// has another number.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_threads(query: Option<&mut WaygridQuery>, threads: u32) -> WaygridStatus {
    match threads {
        1 => set(query, |handle| handle.request.threads = None),
        _ => change(query, |handle| set_number(handle, "threads", threads.into())),
    }
}

fn set_number(handle: &mut WaygridQuery, name: &str, number: f64) -> Result<()> {
    let option = required(RequestOption::named(name), name)?;
    let mistake = || Failure::invalid(format!("`{name}` must be {}, not {number}", option.expected));
    option.set(&mut handle.request, Given::Number(number)).then_some(()).ok_or_else(mistake)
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
        handle.request.query.overlay.avoid(unsafe { pointers::array(cells, count, "cells") }?.iter().copied());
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
        handle.request.query.overlay.add_cost(cell, extra);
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
        let unit = Unit::from(&required(route, "route")?.found.route);
        handle.request.query.overlay.add_unit(unit.with_size(size).with_leaving(leaves));
        Ok(())
    })
}

/// The same for a unit that is on each of `count` cells in turn, one a tick from `tick`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_add_unit_cells(
    query: Option<&mut WaygridQuery>,
    cells: *const WaygridCell,
    count: usize,
    tick: u64,
    size: u32,
    leaves: bool,
) -> WaygridStatus {
    change(query, |handle| {
        // SAFETY: the header asks for `count` cells.
        let unit = Unit::from_cells(unsafe { pointers::array(cells, count, "cells") }?.iter().copied(), tick);
        handle.request.query.overlay.add_unit(unit.with_size(size).with_leaving(leaves));
        Ok(())
    })
}

/// Removes the unit at an index, from 0 in the order of adding, and moves the later ones down.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_remove_unit(query: Option<&mut WaygridQuery>, index: usize) -> WaygridStatus {
    change(query, |handle| {
        let overlay = &mut handle.request.query.overlay;
        let missing = |count| Failure::invalid(format!("`index` is {index}, but the query has {count} units"));
        overlay.remove_unit(index).map(drop).ok_or_else(|| missing(overlay.unit_count()))
    })
}

/// Removes all units.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_clear_units(query: Option<&mut WaygridQuery>) -> WaygridStatus {
    set(query, |handle| _ = handle.request.query.overlay.clear_units())
}

/// Avoids no cell any more.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_clear_avoided(query: Option<&mut WaygridQuery>) -> WaygridStatus {
    set(query, |handle| _ = handle.request.query.overlay.clear_avoided())
}

/// Takes back all that waygrid_query_add_cost added.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_clear_costs(query: Option<&mut WaygridQuery>) -> WaygridStatus {
    set(query, |handle| _ = handle.request.query.overlay.clear_extra_costs())
}
