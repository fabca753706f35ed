//! `waygrid judge`. It is timed as a whole process, so it does nothing that the answer does not need.

use std::ffi::OsString;
use std::fs::File;
use std::io::Seek;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};

use memmap2::{Mmap, MmapOptions};
use waygrid::{Format, Limits, Query, Reader, Solver, Source};

use crate::contest::choice::{self, BUILT_IN, NameOrFile};
use crate::exit::{Exit, Finished};
use crate::input::{STDIN, source};
use crate::limit_flags::LimitFlags;
use crate::output;

/// Answer a contest problem exactly as its judge expects
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid judge meteor examples/meteor.txt
  waygrid judge chess --strict < input.txt
  waygrid judge my-problem.toml input.txt

To see the route, use `waygrid solve --format PROBLEM FILE`.")]
pub struct Args {
    /// Whose input it is: a problem's name, or a problem file
    #[arg(value_parser = NameOrFile)]
    problem: OsString,
    /// The input, or - for stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Refuse an input that is past the limits in the problem's statement
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Args {
    /// Reads exactly `judge PROBLEM [FILE]`. Setting up the full parser takes longer than a judge's input does to solve.
    pub fn without_flags(words: impl Iterator<Item = OsString>) -> Option<Self> {
        let words: Vec<_> = words.collect();
        let (command, problem, file) = match &words[..] {
            [command, problem] => (command, problem, "-".as_ref()),
            [command, problem, file] if !matches!(file.as_encoded_bytes(), [] | [b'-', ..]) => {
                (command, problem, Path::new(file))
            }
            _ => return None,
        };
        built_in(problem).filter(|_| command == "judge")?;
        Some(Self { problem: problem.clone(), file: file.into(), strict: false, limits: LimitFlags::default() })
    }
}

fn built_in(name: &OsString) -> Option<Format> {
    BUILT_IN.into_iter().map(|(format, _)| format).find(|format| name == format.name())
}

pub fn run(args: &Args) -> Finished {
    let limits = args.limits.limits();
    let Some(format) = built_in(&args.problem) else {
        let problem = choice::open_file(&args.problem)?;
        output::print(problem.answer(&problem.read_file(&args.file, args.strict, &limits)?, &limits)? + "\n")?;
        return Ok(Exit::Done);
    };
    let map = mapped(&args.file, &limits);
    let reader = Reader::new().with_format(format).with_limits(limits).with_statement_limits(args.strict);
    let level = match map {
        Some(map) => {
            reader.read(Source::bytes(&map).with_name(if args.file == *"-" { STDIN.as_ref() } else { &*args.file }))
        }
        None => reader.read(source(&args.file)),
    };
    // The system frees the tables faster than we would.
    let solver = ManuallyDrop::new(Solver::new(level?.level));
    let no_route = choice::no_route(format);
    output::print(solver.cost(&Query::default())?.map_or_else(|| format!("{no_route}\n"), |cost| format!("{cost}\n")))?;
    Ok(Exit::Done)
}

/// The bytes of a large regular file, without a copy. Anything else, mistakes included, is left to the reader.
fn mapped(path: &Path, limits: &Limits) -> Option<Mmap> {
    const WORTH_MAPPING: u64 = 1 << 16;
    let mut file = if path == "-" { stdin_file() } else { path.is_file().then(|| File::open(path).ok())? }?;
    let size = file.metadata().ok().filter(|metadata| metadata.is_file())?.len();
    if !(WORTH_MAPPING..=limits.file_size).contains(&size) || file.stream_position().ok()? != 0 {
        return None;
    }
    // SAFETY: the map is only read, and only while the input is parsed. It is unsound only if another process changes
    // the file in those milliseconds, a risk that every tool that maps its input accepts.
    unsafe { MmapOptions::new().populate().map(&file) }.ok()
}

#[cfg(unix)]
fn stdin_file() -> Option<File> {
    std::os::fd::AsFd::as_fd(&std::io::stdin()).try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
fn stdin_file() -> Option<File> {
    None
}
