//! The error paths. `examples/tour.c` checks the answers.

use std::ffi::{CStr, CString, c_char};
use std::mem::{MaybeUninit, offset_of};
use std::ptr::{null, null_mut};

use crate::crowd::*;
use crate::field::*;
use crate::json::*;
use crate::plan::*;
use crate::query::*;
use crate::reader::*;
use crate::route::*;
use crate::search::*;
use crate::solver::*;
use crate::status::{WaygridStatus as Status, guard, waygrid_last_error};
use crate::table;
use crate::values::*;

const ORIGIN: WaygridCell = WaygridCell { x: 0, y: 0, z: 0 };

fn last_error() -> String {
    // SAFETY: the text is valid until this thread's next failure, and is copied at once.
    unsafe { CStr::from_ptr(waygrid_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
fn assert_fails(status: Status, expected: Status, words: &str) {
    assert_eq!(status, expected);
    assert!(last_error().contains(words), "{}", last_error());
}

#[track_caller]
fn assert_invalid(status: Status, words: &str) {
    assert_fails(status, Status::Invalid, words);
}

/// A place for a result that is not looked at.
fn unread<T>() -> MaybeUninit<T> {
    MaybeUninit::uninit()
}

/// The status of a call that gives one value, and that value, or `initial` if it wrote none.
fn call<T>(initial: T, call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> Status) -> (Status, T) {
    let mut out = MaybeUninit::new(initial);
    let status = call(Some(&mut out));
    // SAFETY: it began with a value, and the library writes only values.
    (status, unsafe { out.assume_init() })
}

fn solver_of(level: &str) -> Box<WaygridSolver> {
    // SAFETY: the pointer and the length are one slice's.
    call(None, |out| unsafe { waygrid_solver_read(level.as_ptr().cast(), level.len(), None, out) }).1.unwrap()
}

fn route_of(solver: &WaygridSolver) -> Box<WaygridRoute> {
    call(None, |out| waygrid_solver_solve(Some(solver), None, out)).1.unwrap()
}

/// The status, the text up to its NUL, and the size that is needed.
fn answer(solver: &mut WaygridSolver, request: &CStr, capacity: usize) -> (Status, String, usize) {
    let mut text = vec![0xFF_u8; capacity];
    // SAFETY: the request ends with a NUL, and `text` has `capacity` bytes.
    let (status, needed) = call(0, |needed| unsafe {
        waygrid_solver_answer(Some(solver), request.as_ptr(), text.as_mut_ptr().cast(), capacity, needed)
    });
    (status, CStr::from_bytes_until_nul(&text).unwrap().to_str().unwrap().to_owned(), needed)
}

#[test]
fn a_panic_becomes_a_status() {
    assert_fails(guard(|| panic!("fixed words")), Status::Panic, "a bug in waygrid: fixed words");
    assert_fails(guard(|| panic!("{}\0", std::hint::black_box(7))), Status::Panic, "a bug in waygrid: 7\\0");
    assert_fails(guard(|| std::panic::panic_any(7)), Status::Panic, "it panicked");
}

#[test]
fn a_panic_inside_a_search_does_not_leave_an_exported_function() {
    let costs = (0..90_000).map(|cell| f64::from(1 + cell % 7));
    let level = waygrid::Level::from_costs(300, costs).build().unwrap();
    let solver = WaygridSolver::from(waygrid::Reader::new().lay_over(level).unwrap());
    let mut query = waygrid_query_new();
    query.request.query =
        waygrid::Query::between((0, 0), (299, 299)).with_cancel(waygrid::Cancel::when(|| panic!("mid-search")));
    let (status, route) = call(None, |out| waygrid_solver_solve(Some(&solver), Some(&query), out));
    assert_fails(status, Status::Panic, "mid-search");
    assert!(route.is_none());
}

#[test]
fn each_thread_keeps_its_own_last_error_until_its_next_failure() {
    assert_invalid(waygrid_solver_prepare(None), "`solver` is null");
    std::thread::spawn(|| {
        assert_eq!(last_error(), "");
        assert_invalid(waygrid_query_set_tick(None, 0), "`query` is null");
    })
    .join()
    .unwrap();
    assert_eq!(waygrid_solver_prepare(Some(&mut solver_of("map = 'SG'"))), Status::Ok);
    assert_eq!(last_error(), "`solver` is null");
}

#[test]
fn handles_can_be_shared_between_threads_as_the_header_says() {
    fn shared<T: Send + Sync>() {}
    fn sent<T: Send>() {}
    shared::<(WaygridReader, WaygridSolver, WaygridQuery, WaygridRoute, WaygridField, WaygridPlan)>();
    // No call takes a search as `const`.
    sent::<WaygridSearch>();
}

#[test]
fn structs_keep_the_layout_that_callers_were_compiled_with() {
    assert_eq!([size_of::<WaygridCell>(), size_of::<WaygridStep>()], [12, 16]);
    type Action = WaygridAction;
    let offsets =
        [offset_of!(Action, tick), offset_of!(Action, repeat), offset_of!(Action, step), offset_of!(Action, to)];
    assert_eq!(offsets, [8, 16, 24, 40]);
    assert_eq!([offset_of!(Action, walker), offset_of!(Action, length), size_of::<Action>()], [56, 60, 64]);
    assert_eq!([offset_of!(WaygridCrowdMove, arrives), size_of::<WaygridCrowdMove>()], [44, 48]);
    assert_eq!([offset_of!(WaygridPlanSummary, status), size_of::<WaygridPlanSummary>()], [28, 32]);
}

#[test]
fn null_handles_and_results_are_named() {
    let solver = solver_of("map = 'SG'");
    assert_invalid(waygrid_solver_solve(None, None, Some(&mut unread())), "`solver` is null");
    assert_invalid(waygrid_solver_solve(Some(&solver), None, None), "`route` is null");
    assert_invalid(waygrid_solver_size(Some(&solver), None), "`size` is null");
    assert_invalid(waygrid_solver_flow(Some(&solver), None, 1.0, None), "`flow` is null");
    assert_invalid(waygrid_search_run(None, Some(&solver), 1, Some(&mut unread())), "`search` is null");
    assert_invalid(waygrid_route_cost(None, Some(&mut unread())), "`route` is null");
    assert_invalid(waygrid_field_cost(None, ORIGIN, Some(&mut unread())), "`field` is null");
    assert_invalid(waygrid_query_add_unit(Some(&mut waygrid_query_new()), None, 1, false), "`route` is null");
}

#[test]
fn a_failed_call_clears_the_handle_that_it_would_have_made() {
    let mut stale = MaybeUninit::<Option<Box<WaygridRoute>>>::uninit();
    // SAFETY: the bytes are the slot's own, and it is read only as a raw pointer.
    let after = unsafe {
        stale.as_mut_ptr().write_bytes(0xAB, 1);
        assert_invalid(waygrid_solver_solve(None, None, Some(&mut stale)), "`solver` is null");
        stale.as_ptr().cast::<*const WaygridRoute>().read()
    };
    assert!(after.is_null());
}

#[test]
fn bad_arrays_and_text_are_refused_unread() {
    let (mut query, route) = (waygrid_query_new(), route_of(&solver_of("map = 'SG'")));
    // SAFETY: the text ends with a NUL, and each other pointer is null or comes with a length that is refused.
    unsafe {
        assert_eq!(waygrid_query_avoid(Some(&mut query), null(), 0), Status::Ok);
        assert_invalid(waygrid_query_avoid(Some(&mut query), null(), 2), "`cells` is null, but its length is 2");
        assert_invalid(waygrid_query_avoid(Some(&mut query), &ORIGIN, usize::MAX), "more than memory can hold");
        assert_invalid(waygrid_query_add_key(Some(&mut query), null::<c_char>()), "`name` is null");
        assert_invalid(waygrid_query_add_key(Some(&mut query), c"cl\xE9".as_ptr()), "`name` is not UTF-8 at byte 2");
        assert_invalid(waygrid_route_cells(Some(&route), null_mut(), 3, Some(&mut unread())), "`cells` is null");
        assert_invalid(waygrid_route_cells(Some(&route), null_mut(), 0, None), "`needed` is null");
    }
}

#[test]
fn bad_grids_are_refused() {
    let from_costs = |costs: &[f64], [width, height, floors]: [u32; 3]| {
        // SAFETY: there is a cost for each cell, or the size is refused before any is read.
        call(None, |out| unsafe { waygrid_solver_from_costs(costs.as_ptr(), width, height, floors, None, out) })
    };
    assert_invalid(from_costs(&[1.0], [1, 1, 0]).0, "a grid of 1 x 1 x 0 has no cells");
    assert_fails(from_costs(&[1.0], [u32::MAX; 3]).0, Status::Limit, "past the limit");
    assert_invalid(from_costs(&[1.0, f64::NAN], [2, 1, 1]).0, "NaN");
    assert_invalid(from_costs(&[1.0, -1.0], [2, 1, 1]).0, "-1");
    let tower = from_costs(&[1.0; 24], [4, 3, 2]).1.unwrap();
    assert_eq!(call(ORIGIN, |out| waygrid_solver_size(Some(&tower), out)).1, WaygridCell { x: 4, y: 3, z: 2 });
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut solver = solver_of("map = 'S..G'");
    let cells = [1, 2, 9].map(|x| WaygridCell { x, ..ORIGIN });
    // SAFETY: each array has at least as many items as its count says.
    unsafe {
        assert_invalid(waygrid_solver_set_character(Some(&mut solver), cells.as_ptr(), 3, '#'.into()), "[9, 0]");
        assert_invalid(waygrid_solver_set_character(Some(&mut solver), cells.as_ptr(), 1, '?'.into()), "not defined");
        assert_invalid(waygrid_solver_set_character(Some(&mut solver), cells.as_ptr(), 1, 0xD800), "0xd800");
        for cost in [f64::NAN, -1.0, f64::NEG_INFINITY] {
            assert_invalid(
                waygrid_solver_set_costs(Some(&mut solver), cells.as_ptr(), [5.0, cost].as_ptr(), 2),
                "cost",
            );
        }
    }
    assert_eq!(route_of(&solver).found.route.cost(), 3.0);
}

#[test]
fn a_short_buffer_gets_what_fits_and_no_more() {
    let (route, untouched) = (route_of(&solver_of("map = 'S..G'")), WaygridCell { x: 9, y: 9, z: 9 });
    let mut cells = [untouched; 3];
    // SAFETY: there is room for more than two cells.
    let (status, needed) =
        call(0, |needed| unsafe { waygrid_route_cells(Some(&route), cells.as_mut_ptr(), 2, needed) });
    assert_fails(status, Status::ShortBuffer, "the buffer has room for 2, but the result needs 4");
    assert_eq!((needed, cells), (4, [ORIGIN, WaygridCell { x: 1, ..ORIGIN }, untouched]));
}

#[test]
fn short_text_ends_with_a_nul_after_whole_characters() {
    let (mut solver, request) = (solver_of("map = 'SG'"), cr#"{"profile": "小船"}"#);
    let (status, whole, needed) = answer(&mut solver, request, 200);
    assert_eq!((status, needed), (Status::Ok, whole.len() + 1));
    assert_eq!(whole, r#"{"status":"error","message":"there is no profile `小船`; the level has none"}"#);
    assert_eq!(answer(&mut solver, request, needed), (Status::Ok, whole.clone(), needed));
    for capacity in 1..needed {
        let start = whole[..whole.floor_char_boundary(capacity - 1)].to_owned();
        assert_eq!(answer(&mut solver, request, capacity), (Status::ShortBuffer, start, needed));
    }
}

#[test]
fn a_malformed_request_is_answered_with_its_mistake() {
    let (status, text, _) = answer(&mut solver_of("floors = ['S.', '.G']"), cr#"{"to": [1, 0]}"#, 200);
    assert_eq!(status, Status::Ok);
    assert!(text.starts_with(r#"{"status":"error","message":"`to` must be a cell `[x, y, z]`"#), "{text}");
}

#[test]
fn actions_fill_the_larger_struct_of_a_later_header() {
    let route = route_of(&solver_of("map = 'S23G'"));
    let mut actions = [[u64::MAX; 9]; 3];
    let mut fill = |size| {
        // SAFETY: there is room for more than two actions of up to 72 bytes.
        call(0, |needed| unsafe { waygrid_route_actions(Some(&route), actions.as_mut_ptr().cast(), size, 2, needed) })
    };
    assert_invalid(fill(0).0, "must be `sizeof(WaygridAction)`");
    assert_invalid(fill(48).0, "must be `sizeof(WaygridAction)`");
    assert_eq!(fill(72), (Status::ShortBuffer, 3));
    let cost_tick_and_unknown = actions.map(|words| [words[0], words[1], words[8]]);
    assert_eq!(cost_tick_and_unknown, [[2f64.to_bits(), 1, 0], [3f64.to_bits(), 2, 0], [u64::MAX; 3]]);
}

#[test]
fn a_field_is_no_flow() {
    let solver = solver_of("map = 'S.G'");
    let mut field = call(None, |out| waygrid_solver_field(Some(&solver), None, 9.0, out)).1.unwrap();
    assert_invalid(waygrid_flow_step(Some(&field), ORIGIN, Some(&mut unread())), "`waygrid_solver_flow`");
    assert_invalid(waygrid_flow_repair(Some(&mut field), Some(&solver)), "`waygrid_solver_flow`");
}

#[test]
fn a_search_or_a_flow_given_another_solver_answers_for_that_one() {
    let (small, large) = (solver_of("map = 'S.G'"), solver_of("map = '''\nS#G\n...\n'''"));
    let mut search = call(None, |out| waygrid_search_begin(Some(&small), None, out)).1.unwrap();
    let route = call(None, |out| waygrid_search_run(Some(&mut search), Some(&large), u64::MAX, out)).1.unwrap();
    assert_eq!(route.found.route.cost(), 4.0);

    let mut flow = call(None, |out| waygrid_solver_flow(Some(&small), None, f64::INFINITY, out)).1.unwrap();
    assert_eq!(waygrid_flow_repair(Some(&mut flow), Some(&large)), Status::Ok);
    let mut costs = [0.0; 6];
    // SAFETY: there is room for six costs.
    let filled = call(0, |needed| unsafe { waygrid_field_costs(Some(&flow), costs.as_mut_ptr(), 6, needed) });
    assert_eq!((filled, costs), ((Status::Ok, 6), [4.0, f64::INFINITY, 0.0, 3.0, 2.0, 1.0]));
}

#[test]
fn a_new_cost_leaves_the_fences_and_counts_in_the_mean_and_the_start() {
    let mut solver = solver_of(
        "map = \"SG\\n41\"\nmoves = { average = true, pay_start = true }\ncells = [{ at = [0, 0], fences = ['east'] }]",
    );
    let cost = |solver: &WaygridSolver| call(0.0, |out| waygrid_route_cost(Some(&route_of(solver)), out)).1;
    assert_eq!(cost(&solver), 7.0);
    // SAFETY: each pointer is to one value.
    assert_eq!(unsafe { waygrid_solver_set_costs(Some(&mut solver), &ORIGIN, &4.0, 1) }, Status::Ok);
    assert_eq!(cost(&solver), 11.5);
    let (_, text, _) = answer(&mut solver, c"{}", 1000);
    assert!(text.contains(r#""start":[0,0],"start_cost":4,"#), "{text}");
}

#[test]
fn every_case_of_the_shared_table_is_answered_by_line_and_by_query() {
    for (level, cases) in table::levels() {
        let mut solver = solver_of(&level);
        for case in cases {
            let line = CString::new(case.0.to_string()).unwrap();
            // With too little room at first, so that an edit would show if it were made twice.
            assert_eq!(answer(&mut solver, &line, 1).0, Status::ShortBuffer);
            table::assert_answers(&case, &serde_json::from_str(&answer(&mut solver, &line, 9999).1).unwrap());

            let mut query = waygrid_query_new();
            // SAFETY: the text ends with a NUL.
            if unsafe { waygrid_query_set_options(Some(&mut query), line.as_ptr(), false) } == Status::Ok {
                let (status, route) = call(None, |out| waygrid_solver_solve(Some(&solver), Some(&query), out));
                assert_eq!(route.map(|it| it.found.route.cost().as_f64()), case.1["cost"].as_f64(), "{}", case.0);
                assert_eq!(status == Status::NoRoute, case.1["status"] == "unreachable", "{}", case.0);
            } else if case.0.get("ask").is_none() {
                assert!(!["solved", "nearest", "unreachable"].iter().any(|it| case.1["status"] == *it), "{}", case.0);
            }
        }
    }
}
