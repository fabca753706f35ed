//! Prints lines of JSON. Their parts are in `waygrid-json`.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;

use crate::exit::Failure;
use crate::output;

/// Writes a value and a newline.
pub fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Prints a value as a line of stdout.
pub fn print(value: &impl Serialize) -> Result<(), Failure> {
    let mut out = output::stdout();
    output::written(write_line(&mut out, value).and_then(|()| out.flush()))
}

pub fn micros(elapsed: Duration) -> f64 {
    elapsed.as_nanos() as f64 / 1e3
}
