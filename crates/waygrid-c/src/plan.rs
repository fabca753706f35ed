//! Planning for a crowd, and reading the plan.

use std::mem::MaybeUninit;

use waygrid::{Piece, Plan, Status, Team};

use crate::pointers::{self, Buffer, cleared, put, required};
use crate::query::WaygridQuery;
use crate::route::{self, WaygridRoute};
use crate::solver::WaygridSolver;
use crate::status::{WaygridStatus, guard};
use crate::values::{WaygridCell, walker_among};

/// A route for each walker of a crowd, or the proof that there can be none. It never changes.
pub struct WaygridPlan(Plan);

/// What is proved of a plan.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaygridPlanStatus {
    /// It is a cheapest one.
    Solved = 0,
    /// It is legal, and no plan costs less than its bound.
    Bounded = 1,
    /// There is none.
    Unreachable = 2,
}

/// The figures of a plan. This struct never changes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WaygridPlanSummary {
    /// The sum of the routes' costs; INFINITY if there is no plan.
    pub cost: f64,
    /// No plan costs less.
    pub bound: f64,
    /// The tick at which the last route ends.
    pub makespan: u64,
    /// The number of routes: one for each walker, or 0 if there is no plan.
    pub routes: u32,
    /// What is proved.
    pub status: WaygridPlanStatus,
}

/// Plans routes that never collide, for a walker on each of `count` starts with the goal of the same index; with a
/// count of 0, for the level's crowd. The query may have only a profile, a budget, seconds, slack, threads and a switch.
/// Once there is a plan, the switch ends the search with the best so far. A proof that there is none is a plan too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_plan(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    starts: *const WaygridCell,
    goals: *const WaygridCell,
    count: usize,
    plan: Option<&mut MaybeUninit<Option<Box<WaygridPlan>>>>,
) -> WaygridStatus {
    guard(|| {
        let (plan, request) = (cleared(plan, "plan")?, WaygridQuery::request(query));
        // SAFETY: the header asks for `count` starts and as many goals.
        let (starts, goals) =
            unsafe { (pointers::array(starts, count, "starts")?, pointers::array(goals, count, "goals")?) };
        let walkers = starts.iter().zip(goals).map(|(&start, &goal)| Piece::at([start]).with_goal([goal]));
        let team = (count > 0).then(|| Team::at_once(walkers));
        let level = request.crowd_level(required(solver, "solver")?.profiles(), team)?;
        *plan = Some(Box::new(WaygridPlan(request.plan(&level)?)));
        Ok(WaygridStatus::Ok)
    })
}

/// Frees a plan. The routes that were taken from it stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_plan_free(plan: Option<Box<WaygridPlan>>) {
    drop(plan);
}

/// Gives a plan's status and figures.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_plan_summary(
    plan: Option<&WaygridPlan>,
    summary: Option<&mut MaybeUninit<WaygridPlanSummary>>,
) -> WaygridStatus {
    guard(|| {
        let WaygridPlan(plan) = required(plan, "plan")?;
        let status = match plan.status() {
            Status::Solved => WaygridPlanStatus::Solved,
            Status::Unreachable => WaygridPlanStatus::Unreachable,
            _ => WaygridPlanStatus::Bounded,
        };
        let [cost, bound] = [plan.cost(), plan.bound()].map(|cost| cost.map_or(f64::INFINITY, f64::from));
        let (makespan, routes) = (plan.makespan().unwrap_or(0), plan.routes().len() as u32);
        put(summary, "summary", WaygridPlanSummary { cost, bound, makespan, routes, status })
    })
}

/// Gives a copy of one walker's route, which starts at tick 0. If there is no plan, it returns WAYGRID_STATUS_NO_ROUTE.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_plan_route(
    plan: Option<&WaygridPlan>,
    walker: u32,
    route: Option<&mut MaybeUninit<Option<Box<WaygridRoute>>>>,
) -> WaygridStatus {
    guard(|| {
        let (route, routes) = (cleared(route, "route")?, required(plan, "plan")?.0.routes());
        let walker = (!routes.is_empty()).then(|| walker_among(walker, routes.len())).transpose()?;
        Ok(route::hand_over(walker.map(|walker| routes[walker].clone().into()), route))
    })
}

/// If there is no plan, gives the numbers of walkers that have none even with all others gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_plan_blocked(
    plan: Option<&WaygridPlan>,
    walkers: *mut u32,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` numbers that overlap no other argument.
        let buffer = unsafe { Buffer::new(walkers, capacity, "walkers", needed) }?;
        buffer.fill(required(plan, "plan")?.0.blocked().iter().map(|&walker| walker as u32))
    })
}
