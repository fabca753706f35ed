//! `waygrid convert`.

use std::path::PathBuf;

use waygrid::{Level, Query};

use crate::exit::{Exit, Failure, Finished};
use crate::input::{Input, LevelFlags};
use crate::output;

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
    let (files, converted) = (input.files.clone(), Converted::of(input, &args.flags)?);
    match args.output.as_ref().filter(|path| *path != "-") {
        Some(path) => output::write_file(path, converted.to_toml()?.as_bytes(), &files)?,
        None => output::print(converted.to_toml()?)?,
    }
    Ok(Exit::Done)
}

/// A level and its profiles, with the starts, goals and variables of the flags written in.
#[derive(PartialEq)]
pub struct Converted {
    pub level: Level,
    pub profiles: Vec<(String, Level)>,
}

impl Converted {
    pub fn of(input: Input, flags: &LevelFlags) -> Result<Self, Failure> {
        let Input { level, mut profiles, query, .. } = input;
        // The profile that was picked is now the level, and the others were not laid over that.
        if flags.variant.profile.is_some() && level.crowd().is_none() {
            profiles.clear();
        }
        let levels = || profiles.iter().map(|(_, profile)| profile).chain([&level]);
        let is_known = |name: &str| levels().flat_map(Level::variables).any(|(known, _)| known == name);
        if let Some((name, _)) = query.walker.vars.iter().find(|(name, _)| !is_known(name)) {
            return Err(Failure::new(format!("the level has no variable called `{name}`")));
        }
        let of_profile = |(name, profile)| match with_query(profile, &query) {
            Ok(profile) => Ok((name, profile)),
            Err(error) => Err(Failure::with_help(
                format!("in the profile `{name}`, {cause}", cause = error.diagnostic().message()),
                "the flags must suit every profile; to convert one alone, add `--profile NAME`",
            )),
        };
        Ok(Self {
            level: with_query(level, &query)?,
            profiles: profiles.into_iter().map(of_profile).collect::<Result<_, _>>()?,
        })
    }

    pub fn to_toml(&self) -> waygrid::Result<String> {
        self.level.to_toml_with_profiles(&self.profiles)
    }
}

fn with_query(mut level: Level, query: &Query) -> waygrid::Result<Level> {
    if !query.starts.is_empty() {
        level = level.into_builder().starts(query.starts.iter().copied()).build()?;
    }
    if !query.targets.is_empty() {
        let mut goal = level.goal().clone();
        goal.at.clone_from(&query.targets);
        level = level.into_builder().goal(goal).build()?;
    }
    for (name, &start) in &query.walker.vars {
        let Some((_, &(mut variable))) = level.variables().find(|(known, _)| known == name) else { continue };
        variable.start = start;
        level = level.into_builder().variable(name, variable).build()?;
    }
    Ok(level)
}
