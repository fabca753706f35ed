//! Races waygrid against searches written by hand, checking every answer. docs/speed.md has the method.

mod arrays;
mod crowds;
mod game;
mod kernels;
mod memory;
mod mixes;
mod pieces;
mod plain;
mod race;
mod rules;
mod settings;
mod shapes;
mod valley;

use std::process::ExitCode;

use clap::Parser;

use race::{Fallible, Row};
use settings::Settings;

/// Each module's rows of the table.
const ROWS: &[&[Row]] = &[
    arrays::ROWS,
    mixes::ROWS,
    plain::ROWS,
    rules::ROWS,
    shapes::ROWS,
    game::ROWS,
    valley::ROWS,
    pieces::ROWS,
    crowds::ROWS,
    kernels::ROWS,
];

fn main() -> ExitCode {
    match run(&Settings::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(settings: &Settings) -> Fallible {
    let all = || ROWS.iter().copied().flatten();
    if let Some(name) = settings.rows.iter().find(|&name| all().all(|row| row.name != name)) {
        let names: Vec<_> = all().map(|row| row.name).collect();
        return Err(format!("there is no row `{name}`; the rows are {}", names.join(", ")).into());
    }
    for row in all().filter(|row| settings.rows.is_empty() || settings.rows.iter().any(|name| name == row.name)) {
        println!("## {}: {}\n", row.name, row.about);
        (row.run)(settings)?;
        println!();
    }
    Ok(())
}
