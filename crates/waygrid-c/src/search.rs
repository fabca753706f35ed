//! Searches that pause.

use std::mem::MaybeUninit;

use waygrid::Search;
use waygrid_json::Found;

use crate::pointers::{cleared, required};
use crate::query::WaygridQuery;
use crate::route::{self, WaygridRoute};
use crate::solver::WaygridSolver;
use crate::status::{WaygridStatus, guard};

/// A search that can pause, so that it takes only a part of each frame.
/// Between slices its solver can be asked and edited.
pub struct WaygridSearch {
    /// `None` if there is no route to search for.
    search: Option<Search>,
    profile: Option<String>,
}

/// Sets up a search for a copy of the query, and expands no state yet.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_search_begin(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    search: Option<&mut MaybeUninit<Option<Box<WaygridSearch>>>>,
) -> WaygridStatus {
    guard(|| {
        let search = cleared(search, "search")?;
        let (solver, request) = WaygridQuery::resolve(query, solver)?;
        *search = Some(Box::new(WaygridSearch { search: request.begin(solver)?, profile: request.profile.clone() }));
        Ok(WaygridStatus::Ok)
    })
}

/// Frees a search, whether or not it has ended.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_search_free(search: Option<Box<WaygridSearch>>) {
    drop(search);
}

/// Expands about `states` more states. Returns WAYGRID_STATUS_PAUSED, or else as waygrid_solver_solve does.
/// The search starts again if it has ended, or if `solver` has been edited or prepared or is another one.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_search_run(
    search: Option<&mut WaygridSearch>,
    solver: Option<&WaygridSolver>,
    states: u64,
    route: Option<&mut MaybeUninit<Option<Box<WaygridRoute>>>>,
) -> WaygridStatus {
    guard(|| {
        let (route, handle) = (cleared(route, "route")?, required(search, "search")?);
        let Some(search) = &mut handle.search else { return Ok(WaygridStatus::NoRoute) };
        let outcome = search.run(required(solver, "solver")?.of(handle.profile.as_deref())?, states)?;
        Ok(outcome.map_or(WaygridStatus::Paused, |outcome| route::hand_over(Found::of(outcome), route)))
    })
}

/// Gives a legal route to the cell nearest to the goal among those reached so far. The final route need not begin
/// with it. Returns WAYGRID_STATUS_NO_ROUTE if nothing has been reached, or if the next slice would start again.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_search_partial_route(
    search: Option<&mut WaygridSearch>,
    solver: Option<&WaygridSolver>,
    route: Option<&mut MaybeUninit<Option<Box<WaygridRoute>>>>,
) -> WaygridStatus {
    guard(|| {
        let (route, handle) = (cleared(route, "route")?, required(search, "search")?);
        let solver = required(solver, "solver")?.of(handle.profile.as_deref())?;
        let Some(search) = &mut handle.search else { return Ok(WaygridStatus::NoRoute) };
        Ok(route::hand_over(search.partial_route(solver)?.map(Found::partial), route))
    })
}
