//! The C interface of waygrid. `include/waygrid.h` is generated from it, and begins with the rules that every caller
//! keeps. The safety arguments here call those rules "the header".
//!
//! A pointer to one value is an `Option` of a reference or a box, which has the ABI of a pointer that may be null. So
//! only arrays and text need `unsafe`. The exported names all begin with `waygrid_`, so that none clashes.

mod cancel;
mod crowd;
mod field;
mod game;
mod json;
mod plan;
mod pointers;
mod query;
mod reader;
mod route;
mod search;
mod solver;
mod status;
#[cfg(test)]
#[path = "../../waygrid-json/tests/calls/table.rs"]
mod table;
#[cfg(test)]
mod tests;
mod values;

use std::ffi::c_char;

/// The library's version, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
