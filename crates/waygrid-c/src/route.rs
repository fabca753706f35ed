//! Reading a route.

use std::mem::MaybeUninit;

use waygrid_json::{Found, cells_by_tick};

use crate::pointers::{Buffer, put, required};
use crate::status::{Failure, WaygridStatus, guard};
use crate::values::{WaygridAction, WaygridCell, walker_among};

/// A way from a start to a goal. It never changes.
pub struct WaygridRoute {
    pub(crate) found: Found,
}

/// Gives the caller the route, if there is one.
pub fn hand_over(found: Option<Found>, out: &mut Option<Box<WaygridRoute>>) -> WaygridStatus {
    *out = found.map(|found| Box::new(WaygridRoute { found }));
    if out.is_some() { WaygridStatus::Ok } else { WaygridStatus::NoRoute }
}

/// Frees a route.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_route_free(route: Option<Box<WaygridRoute>>) {
    drop(route);
}

/// Gives a route's price.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_route_cost(
    route: Option<&WaygridRoute>,
    cost: Option<&mut MaybeUninit<f64>>,
) -> WaygridStatus {
    guard(|| put(cost, "cost", required(route, "route")?.found.route.cost().into()))
}

/// Gives the number of ticks that a route takes.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_route_ticks(
    route: Option<&WaygridRoute>,
    ticks: Option<&mut MaybeUninit<u64>>,
) -> WaygridStatus {
    guard(|| put(ticks, "ticks", required(route, "route")?.found.route.ticks()))
}

/// Says whether a route ends on the goal. A nearest approach does not, nor the route so far of a search.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_route_reaches_goal(
    route: Option<&WaygridRoute>,
    reaches: Option<&mut MaybeUninit<bool>>,
) -> WaygridStatus {
    guard(|| put(reaches, "reaches", required(route, "route")?.found.reaches_goal))
}

/// Gives the cell that the walker is on at each tick from the route's first, so that a wait repeats its cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_route_cells_by_tick(
    route: Option<&WaygridRoute>,
    cells: *mut WaygridCell,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` cells that overlap no other argument.
        let buffer = unsafe { Buffer::new(cells, capacity, "cells", needed) }?;
        buffer.fill(cells_by_tick(&required(route, "route")?.found.route)?.into_iter().map(Into::into))
    })
}

/// Gives the start, then the cell where each step comes to rest. Waits add nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_route_cells(
    route: Option<&WaygridRoute>,
    cells: *mut WaygridCell,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` cells that overlap no other argument.
        let buffer = unsafe { Buffer::new(cells, capacity, "cells", needed) }?;
        buffer.fill(required(route, "route")?.found.route.cells().map(Into::into))
    })
}

/// As waygrid_route_cells, which follows walker 0, for any walker of a team. Another's step repeats its cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_route_walker_cells(
    route: Option<&WaygridRoute>,
    walker: u32,
    cells: *mut WaygridCell,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` cells that overlap no other argument.
        let buffer = unsafe { Buffer::new(cells, capacity, "cells", needed) }?;
        let route = &required(route, "route")?.found.route;
        let walker = walker_among(walker, route.places().first().map_or(1, Vec::len))?;
        match route.places() {
            [] => buffer.fill(route.cells().map(Into::into)),
            places => buffer.fill(places.iter().map(|places| places[walker].into())),
        }
    })
}

/// Gives a route's actions in order. Pass `sizeof(WaygridAction)` as `action_size`, so that the program works with a
/// library whose struct has more fields or fewer. Fields that the library does not have are set to 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_route_actions(
    route: Option<&WaygridRoute>,
    actions: *mut WaygridAction,
    action_size: usize,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    // The size in the first version, which every caller has room for.
    const LEAST_SIZE: usize = 56;
    guard(|| {
        // SAFETY: the header asks for room for `capacity * action_size` bytes that overlap no other argument.
        let buffer =
            unsafe { Buffer::new(actions.cast::<u8>(), capacity.saturating_mul(action_size), "actions", needed) }?;
        if action_size < LEAST_SIZE {
            return Err(Failure::invalid(format!(
                "`action_size` is {action_size}, and must be `sizeof(WaygridAction)`"
            )));
        }
        let mut actions = required(route, "route")?.found.route.actions().map(WaygridAction::from);
        let mut written = 0;
        for (slot, action) in buffer.slots.chunks_exact_mut(action_size).zip(&mut actions) {
            // SAFETY: the sizes are equal, and `MaybeUninit<u8>` may hold any byte.
            let bytes: [MaybeUninit<u8>; size_of::<WaygridAction>()] = unsafe { std::mem::transmute(action) };
            let (known, unknown) = slot.split_at_mut(action_size.min(bytes.len()));
            known.copy_from_slice(&bytes[..known.len()]);
            unknown.fill(MaybeUninit::new(0));
            written += 1;
        }
        buffer.report(written + actions.count(), capacity)
    })
}
