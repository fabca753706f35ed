//! The bytes choose a level and a query; the level is written, read, compiled and solved, against the referee.
#![no_main]

use waygrid::testing::{Case, Dice};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Case { level, query } = Case::draw(&mut Dice::from_bytes(bytes));
    let read = level.to_toml().parse().unwrap();
    assert_eq!(level, read);
    waygrid_fuzz::check_solver(&Case { level: read, query });
});
