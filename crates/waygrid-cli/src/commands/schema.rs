//! `waygrid schema`.

use crate::exit::{Exit, Finished};
use crate::output;

/// Print the JSON Schema of level files, with which editors complete and check them
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  waygrid schema > waygrid.schema.json

Then begin a level file with the line `#:schema ./waygrid.schema.json`.")]
pub struct Args {}

pub fn run(_: &Args) -> Finished {
    output::print(waygrid::Level::json_schema().trim_end().to_owned() + "\n")?;
    Ok(Exit::Done)
}
