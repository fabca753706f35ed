//! Scenarios, tables of queries, typed moves and routes in JSON.
#![no_main]

use waygrid::{Level, Moves, Query, Source, Steps};
use waygrid_fuzz::{check_place, reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let level =
        Level::from_map("S..\n.#G").moves(Moves::default().with_steps(Steps::Eight).with_wait(1.0)).build().unwrap();
    match reader().read_queries(Source::bytes(bytes), &level) {
        Ok(lines) => {
            lines.into_iter().filter_map(|line| line.query.err()).for_each(|error| check_place(error.diagnostic()))
        }
        Err(error) => check_place(error.diagnostic()),
    }
    match reader().read_route(Source::bytes(bytes), &level) {
        Ok(route) => {
            assert!((0..route.steps().len()).all(|index| route.location(index).is_some()));
            let _ = level.replay(&Query::default(), route.start().unwrap_or_default(), route.steps().iter().copied());
        }
        Err(error) => check_place(error.diagnostic()),
    }
});
