//! Requests and answers as JSON, which `waygrid batch` also takes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use serde_json::{Map, Value};
use waygrid_json::{Ask, Call, Context, Edit, ErrorJson, Keys, Line, Request, identified};

use crate::pointers::{self, Buffer, put, required};
use crate::query::WaygridQuery;
use crate::solver::WaygridSolver;
use crate::status::{Failure, Result, WaygridStatus, guard};

/// Answers any request or makes any edit that is written as a JSON line of `waygrid batch`. A mistake in the request is
/// an answer whose "status" is "error". `needed` counts the NUL. A request is carried out even if its answer does not
/// fit; to repeat it at once gives that answer, and does not carry it out again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_answer(
    solver: Option<&mut WaygridSolver>,
    request: *const c_char,
    answer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` bytes that overlap no other argument.
        let buffer = unsafe { Buffer::new(answer, capacity, "answer", needed) }?;
        // SAFETY: the header asks for text that ends with a NUL.
        let request = unsafe { pointers::text(request, "request") }?;
        let solver = required(solver, "solver")?;
        let kept = solver.unread.take().filter(|(asked, _)| asked == request);
        let text = kept.map_or_else(|| carry_out(solver, request), |(_, text)| text);
        buffer.fill_text(&text).inspect_err(|_| solver.unread = Some((request.to_owned(), text)))
    })
}

fn carry_out(solver: &mut WaygridSolver, request: &str) -> String {
    let Line { id, call } = Line::read(request.as_bytes(), solver.has_floors());
    let answer = call.and_then(|call| match call {
        Call::Edit(edit) => {
            solver.edit(|all| edit.make(all)).map(|removed| identified(id.as_ref(), Edit::answer(removed)))
        }
        Call::Crowd(call) => call.answer(solver.crowd()?, id.as_ref()),
        Call::Ask(ask, request) => answer(solver, ask, &request, id.as_ref()),
    });
    answer.unwrap_or_else(|error| identified(id.as_ref(), ErrorJson::of(&error)))
}

fn answer(all: &WaygridSolver, ask: Ask, request: &Request, id: Option<&Value>) -> waygrid::Result<String> {
    let (profiles, warnings) = (all.profiles(), &all.warnings[..]);
    Ok(ask.answer(request, Context { profiles, id, warnings, confirms: false, fatal_move: |_, _| Ok(None) })?.0)
}

/// Answers a call about a query as waygrid_solver_answer does, but changes nothing and returns a mistake as an error.
/// `call` has "ask" and that call's own keys, as in {"ask": "check"}, which audits the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_ask(
    solver: Option<&WaygridSolver>,
    query: Option<&WaygridQuery>,
    call: *const c_char,
    text: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for room for `capacity` bytes that overlap no other argument, and for text.
        let (buffer, call) = unsafe { (Buffer::new(text, capacity, "text", needed)?, pointers::text(call, "call")?) };
        let solver = required(solver, "solver")?;
        let mut keys = Keys::parse(call.as_bytes(), solver.has_floors())?;
        let ask = Ask::take(&mut keys).and_then(|ask| keys.finish().map(|()| ask))?;
        buffer.fill_text(&answer(solver, ask, WaygridQuery::request(query), None)?)
    })
}

/// Sets any options that a JSON line of `waygrid batch` has, as in {"heading": [1, 0], "charges": {"axe": 1}}. A list
/// replaces the query's. Give cells three numbers if the level `has_floors`. On an error the query is as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_query_set_options(
    query: Option<&mut WaygridQuery>,
    options: *const c_char,
    has_floors: bool,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for text that ends with a NUL.
        let mut keys = Keys::parse(unsafe { pointers::text(options, "options") }?.as_bytes(), has_floors)?;
        let handle = required(query, "query")?;
        let mut request = handle.request.clone();
        keys.take_options(&mut request).and_then(|()| keys.finish())?;
        handle.request = request;
        Ok(WaygridStatus::Ok)
    })
}

/// # Safety
///
/// As for [`pointers::text`].
unsafe fn read_dangers(text: *const c_char) -> Result<Map<String, Value>> {
    // SAFETY: the caller promises it.
    let text = unsafe { pointers::text(text, "dangers") }?;
    serde_json::from_str(text).map_err(|error| Failure::invalid(format!("`dangers` is no JSON object: {error}")))
}

/// Adds the "hazards", "fires" and "patrols" of a JSON object, as in {"hazards": [{"at": [4, 2], "until": 9}]}, to the
/// level and every profile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_add_dangers(
    solver: Option<&mut WaygridSolver>,
    dangers: *const c_char,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for text that ends with a NUL.
        let edit = Edit::AddDangers(unsafe { read_dangers(dangers) }?);
        required(solver, "solver")?.edit(|all| edit.make(all))?;
        Ok(WaygridStatus::Ok)
    })
}

/// Removes the dangers that equal those of such an object, and gives how many there were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn waygrid_solver_remove_dangers(
    solver: Option<&mut WaygridSolver>,
    dangers: *const c_char,
    removed: Option<&mut MaybeUninit<usize>>,
) -> WaygridStatus {
    guard(|| {
        // SAFETY: the header asks for text that ends with a NUL.
        let (edit, removed) = (Edit::RemoveDangers(unsafe { read_dangers(dangers) }?), required(removed, "removed")?);
        put(Some(removed), "removed", required(solver, "solver")?.edit(|all| edit.make(all))?.unwrap_or(0))
    })
}
