//! The requests and answers of `waygrid batch`, one at a time.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use serde::Serialize;
use waygrid_json::{AnswerJson, ErrorJson, Number, Request, RouteJson};

use crate::pointers::{self, Buffer, required};
use crate::solver::WaygridSolver;
use crate::status::{WaygridStatus, guard};

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    answer: AnswerJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    slack: Option<Number>,
    #[serde(flatten)]
    route: Option<RouteJson<'a>>,
}

/// Answers a query or makes an edit that is written as a JSON line of `waygrid batch`. A mistake in the request is an
/// answer whose "status" is "error". `needed` counts the NUL. A request is carried out even if its answer does not fit;
/// to repeat it does no harm.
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
        buffer.fill_text(&match Request::read(request.as_bytes(), solver.profiles.base().level().has_floors()) {
            Ok(request) => carry_out(solver, request).unwrap_or_else(|error| to_json(&ErrorJson::of(&error))),
            Err(message) => to_json(&ErrorJson::new(message)),
        })
    })
}

fn carry_out(solver: &mut WaygridSolver, request: Request) -> waygrid::Result<String> {
    match request {
        Request::Edit { cells, character } => {
            solver.profiles.set_character(cells, character)?;
            Ok(to_json(&AnswerJson::EDITED))
        }
        Request::Query { profile, query } => {
            let solver = solver.of(profile.as_deref())?;
            let outcome = solver.solve(&query)?;
            Ok(to_json(&Report {
                answer: AnswerJson::of(&outcome),
                slack: (outcome.slack() > 0.0).then_some(Number(outcome.slack())),
                route: outcome.route().map(|route| RouteJson::new(solver.level(), route)),
            }))
        }
    }
}

fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("an answer's keys are all strings")
}
