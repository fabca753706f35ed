//! The `waygrid` command.

mod allocator;
mod commands;
mod contest;
mod diagnostics;
mod exit;
mod input;
mod interrupt;
mod json;
mod label;
mod limit_flags;
mod locale_flags;
mod lurd;
mod output;
mod planner;
mod player;
mod review;
mod screen;
mod variant_flags;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::exit::Finished;
use crate::locale_flags::{CATALOGUE, LocaleFlags};

/// Finds provably cheapest routes on grids with rules.
#[derive(Parser)]
#[command(name = "waygrid", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    locale: LocaleFlags,
}

const AFTER_HELP: &str = "\
Examples:
  waygrid solve level.toml                  draw and explain the cheapest route
  waygrid show level.toml -o replay.html    replay it in a browser
  waygrid edit level.toml                   paint and play it in a browser
  waygrid judge meteor < input.txt          answer a contest problem

Exit codes: 0 done, 1 a negative answer, 2 bad input or usage, 3 a limit was reached, 4 a bug in waygrid.";

#[derive(Subcommand)]
enum Command {
    Solve(commands::solve::Args),
    Show(commands::show::Args),
    Edit(commands::edit::Args),
    Verify(commands::verify::Args),
    Field(commands::field::Args),
    Check(commands::check::Args),
    Batch(commands::batch::Args),
    Convert(commands::convert::Args),
    Judge(commands::judge::Args),
    Gen(commands::generate::Args),
    Stress(commands::stress::Args),
    Schema(commands::schema::Args),
    Completions(commands::completions::Args),
}

fn run(command: Command) -> Finished {
    match command {
        Command::Solve(args) => commands::solve::run(&args),
        Command::Show(args) => commands::show::run(&args),
        Command::Edit(args) => commands::edit::run(&args),
        Command::Verify(args) => commands::verify::run(&args),
        Command::Field(args) => commands::field::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Batch(args) => commands::batch::run(&args),
        Command::Convert(args) => commands::convert::run(&args),
        Command::Judge(args) => commands::judge::run(&args),
        Command::Gen(args) => commands::generate::run(&args),
        Command::Stress(args) => commands::stress::run(&args),
        Command::Schema(args) => commands::schema::run(&args),
        Command::Completions(args) => commands::completions::run(&args, Cli::command()),
    }
}

fn parse() -> Command {
    let Cli { command, locale } = Cli::parse();
    // What programs read, and the commands that have no translation, are the same in every locale.
    locale.install(match &command {
        Command::Stress(args) => !args.prints_data(),
        Command::Solve(args) => !args.json,
        Command::Verify(args) => !args.json,
        Command::Check(args) => !args.json,
        command => matches!(command, Command::Show(_) | Command::Edit(_) | Command::Gen(_)),
    });
    command
}

fn main() -> ExitCode {
    let bare_judge = commands::judge::Args::without_flags(std::env::args_os().skip(1));
    if bare_judge.is_none()
        && let Some(exit) = contest::run::memory::launch_if_asked(std::env::args_os().skip(1))
    {
        return exit;
    }
    let command = bare_judge.map_or_else(parse, Command::Judge);
    run(command).unwrap_or_else(|failure| diagnostics::report(&failure)).into()
}
