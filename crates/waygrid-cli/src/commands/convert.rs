//! `waygrid convert`.

use std::path::PathBuf;

use waygrid::Level;

use crate::exit::{Exit, Failure, Finished};
use crate::input::{Input, LevelFlags};
use crate::{diagnostics, output};

/// Print any input as a level file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid convert examples/springs.txt --format springs
  waygrid convert dungeon.tmx --rules rules.toml -o dungeon.toml")]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: &Args) -> Finished {
    let input = args.flags.load(&args.level)?;
    if !input.profiles.is_empty() && args.flags.variant.profile.is_none() {
        diagnostics::warn("`[profiles]` is left out; convert each with `--profile NAME`");
    }
    let (files, level) = (input.files.clone(), with_query(input)?);
    match args.output.as_ref().filter(|path| *path != "-") {
        Some(path) => output::write_file(path, level.to_toml().as_bytes(), &files)?,
        None => output::print(level.to_toml())?,
    }
    Ok(Exit::Done)
}

/// The level with the starts, goals and variables of the flags written in.
pub fn with_query(input: Input) -> Result<Level, Failure> {
    let (mut level, query) = (input.level, input.query);
    if !query.starts.is_empty() {
        level = level.into_builder().starts(query.starts).build()?;
    }
    if !query.targets.is_empty() {
        let mut goal = level.goal().clone();
        goal.at = query.targets;
        level = level.into_builder().goal(goal).build()?;
    }
    for (name, &start) in &query.walker.vars {
        let known = level.variables().find(|(known, _)| known == name).map(|(_, variable)| *variable);
        let mut variable = known.ok_or_else(|| Failure::new(format!("the level has no variable called `{name}`")))?;
        variable.start = start;
        level = level.into_builder().variable(name, variable).build()?;
    }
    Ok(level)
}
