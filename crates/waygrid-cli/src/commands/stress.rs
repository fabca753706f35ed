//! `waygrid stress`.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use waygrid_draw::tr;

use crate::contest::choice::{Contest, NameOrFile, is_problem_name};
use crate::contest::external::External;
use crate::contest::run::build::{BuildError, Options};
use crate::contest::run::memory;
use crate::contest::run::program::{Files, Program};
use crate::contest::run::source::{self, Language};
use crate::contest::save;
use crate::contest::stress::class::{self, Entry};
use crate::contest::stress::report::{Report, excerpt};
use crate::contest::stress::session::{self, Settings, Subject};
use crate::exit::{Exit, Failure, Finished};
use crate::interrupt::Hold;
use crate::locale_flags::translated;
use crate::{diagnostics, json, limit_flags, output};

/// Find a smallest input that your solution to a contest problem gets wrong
#[derive(clap::Args)]
#[command(
    override_usage = "waygrid stress [OPTIONS] <PROBLEM> -- <COMMAND>...\n       \
        waygrid stress [OPTIONS] --gen <COMMAND> --reference <COMMAND> -- <COMMAND>...",
    after_help = "\
Examples:
  waygrid stress meteor -- solution.cpp
  waygrid stress springs --keep-going -- pypy3 solution.py
  waygrid stress chess --input-file chess.in --output-file chess.out --csv -- class/
  waygrid stress my-problem.toml -- solution.cpp
  waygrid stress --gen gen.py --reference slow.cpp -- fast.cpp

The program runs with your own rights: there is no sandbox."
)]
pub struct Args {
    /// A problem's name, or a problem file
    #[arg(value_parser = NameOrFile)]
    problem: OsString,
    /// A .c, .cpp, .java, .py or .rs file; several, or a folder of them; or a command and its arguments. No shell reads them
    #[arg(value_name = "COMMAND", required_unless_present = "reference")]
    command: Vec<OsString>,
    /// How long to look, for each program. Shrinking failing inputs may take as long again
    #[arg(long, value_name = "S", default_value = "15", value_parser = seconds)]
    seconds: Duration,
    /// The seconds that one run may take
    #[arg(long, value_name = "S", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// The mebibytes that one run may hold, or a size such as 64M or 1G
    #[arg(long, value_name = "MB", value_parser = mebibytes)]
    memory_limit: Option<u64>,
    /// Find every distinct fault, not just the first
    #[arg(long)]
    keep_going: bool,
    /// Another seed gives other random inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many runs to make at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    files: Files,
    /// More flags for the compiler, such as "-std=c++14 -DLOCAL"
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = words)]
    compiler_flags: Vec<Words>,
    /// Do not also run C and C++ under the address and undefined-behaviour sanitizers
    #[arg(long)]
    no_sanitizers: bool,
    /// Where to save a failing input; a name that is taken gets a number [default: PROBLEM-counterexample.in]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each program
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Prints an input, given a seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND", value_parser = words, help_heading = "Any problem")]
    generator: Option<Words>,
    /// Prints the right answer to the input on its stdin; it takes the place of PROBLEM
    #[arg(long, value_name = "COMMAND", value_parser = words, requires = "generator", help_heading = "Any problem")]
    reference: Option<Words>,
    /// Exits with 0 if the input on its stdin is valid, which allows failing inputs to be shrunk
    #[arg(long, value_name = "COMMAND", value_parser = words, requires = "generator", help_heading = "Any problem")]
    validator: Option<Words>,
}

#[derive(Clone)]
struct Words(Vec<OsString>);

fn words(text: &str) -> Result<Words, &'static str> {
    source::split(text).map(Words)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number > 0.0 && number <= 1e7);
    number.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, up to 10000000")
}

fn mebibytes(text: &str) -> Result<u64, String> {
    let unit = if text.ends_with(|last: char| last.is_ascii_digit()) { "M" } else { "" };
    match limit_flags::amount(&format!("{text}{unit}"))? {
        _ if !memory::IS_MEASURED => Err("memory cannot be measured on this system".into()),
        0 => Err("give a size above 0".into()),
        bytes => Ok(bytes),
    }
}

pub fn run(args: &Args) -> Finished {
    let (contest, command) = args.problem_and_command()?;
    let class = source::class(&command)?;
    let settings = Settings {
        seconds: args.seconds,
        time_limit: args.time_limit,
        memory_limit: args.memory_limit,
        threads: args.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from),
        files: args.files.clone(),
        keep_going: args.keep_going,
    };
    memory::raise_stack(args.memory_limit);
    // Ctrl-C waits until the programs' processes and the scratch folders are gone.
    let hold = Hold::new();
    let external = args.generator.as_ref().map(|generator| args.external(generator, &hold)).transpose()?;
    let subject = match (&external, &contest) {
        (Some(external), _) => Subject::External(external),
        (None, Some(contest)) => Subject::Known(contest, contest.inputs(args.seed)?),
        (None, None) => unreachable!("`--reference` requires `--gen`"),
    };
    let name = contest.as_ref().map_or("stress", Contest::name);
    let save = args.save.clone().unwrap_or_else(|| format!("{name}-counterexample.in").into());
    let test = Test { args, subject: &subject, settings: &settings, hold: &hold };
    let entries = match class {
        Some(files) => files.into_iter().map(|file| test.pupil(file, &save)).collect::<Result<_, _>>()?,
        None => {
            let report = test.program(&args.program(&command, &hold).map_err(with_log)?, "", &save)?;
            if !args.csv {
                if args.json {
                    json::print(&report.json(&settings))?
                } else {
                    report.print(&subject, &settings)?
                }
                return Ok(Exit::answer(report.counterexamples.is_empty()));
            }
            vec![Entry { file: command.join(" ".as_ref()).into(), report: Ok(report) }]
        }
    };
    match args {
        Args { json: true, .. } => json::print(&class::json(&entries, &settings))?,
        Args { csv: true, .. } => output::print(class::csv(&entries, &settings))?,
        _ => output::print(class::table(&entries, &settings))?,
    }
    Ok(Exit::answer(entries.iter().all(Entry::has_passed)))
}

impl Args {
    pub fn prints_data(&self) -> bool {
        self.json || self.csv
    }

    /// With a reference there is no problem, and what was read as one is the command's first word.
    fn problem_and_command(&self) -> Result<(Option<Contest>, Vec<OsString>), Failure> {
        if self.reference.is_none() {
            return Ok((Some(Contest::open(&self.problem)?), self.command.clone()));
        } else if is_problem_name(&self.problem) && !self.command.is_empty() {
            let message = tr!("`--reference` takes the place of the problem `{name}`", name = self.problem.display());
            return Err(Failure::with_help(message, tr!("leave out one of the two")));
        }
        Ok((None, std::iter::once(&self.problem).chain(&self.command).cloned().collect()))
    }

    fn program<'a>(&self, command: &[OsString], hold: &'a Hold) -> Result<Program<'a>, BuildError> {
        let compiler_flags = self.compiler_flags.iter().flat_map(|Words(flags)| flags.clone()).collect();
        let options = Options { compiler_flags, sanitize: !self.no_sanitizers };
        Program::new(command, &options, self.files != Files::default(), hold)
    }

    /// For a generator that is given with a problem, `waygrid judge` is the reference and the validator.
    fn external<'a>(&self, generator: &Words, hold: &'a Hold) -> Result<External<'a>, Failure> {
        let waygrid = env::current_exe().map_err(|error| Failure::io("find waygrid itself", &error))?;
        let judge = Words(vec![waygrid.into(), "judge".into(), "--strict".into(), "--".into(), self.problem.clone()]);
        let validator = self.validator.as_ref().or(self.reference.is_none().then_some(&judge));
        let helper = |Words(words): &Words| Program::new(words, &Options::default(), false, hold).map_err(with_log);
        Ok(External {
            generator: helper(generator)?,
            reference: helper(self.reference.as_ref().unwrap_or(&judge))?,
            validator: validator.map(helper).transpose()?,
            first_seed: self.seed,
            // A reference is often a brute force.
            time_limit: (10 * self.time_limit).max(Duration::from_secs(20)),
        })
    }
}

/// Prints what the compiler said.
fn with_log(BuildError { failure, log }: BuildError) -> Failure {
    // If stderr is gone there is nobody left to tell.
    let _ = write!(std::io::stderr(), "{}", excerpt(&log, 60, 0));
    failure
}

struct Test<'a> {
    args: &'a Args,
    subject: &'a Subject<'a>,
    settings: &'a Settings,
    hold: &'a Hold,
}

impl Test<'_> {
    fn program(&self, program: &Program<'_>, title: &str, save: &Path) -> Result<Report, Failure> {
        let mut report = session::test(program, self.subject, self.settings, title)?;
        for found in &mut report.counterexamples {
            let saved = save::under_free_name(save, &found.trial.question.input);
            found.saved = saved.map_err(|failure| diagnostics::report(&failure)).ok();
        }
        Ok(report)
    }

    /// Tests one program of a class. One that cannot be built or started does not stop the others.
    fn pupil(&self, file: PathBuf, save: &Path) -> Result<Entry, Failure> {
        let program = match Language::of(&file) {
            Some(Language::Other) => Err(Failure::new(tr!("only .c, .cpp, .java, .py and .rs files are built")).into()),
            _ => self.args.program(&[file.clone().into()], self.hold),
        };
        let report = match program {
            Ok(program) => match self.program(&program, &format!("{}: ", file.display()), &save::labelled(save, &file))
            {
                Err(Failure::Other { message, .. }) if program.has_not_started() => Err(translated(&message)),
                report => Ok(report?),
            },
            Err(BuildError { failure: Failure::Other { message, .. }, log }) if !self.hold.interrupted() => {
                let first_error = log.lines().find(|line| line.to_lowercase().contains("error"));
                Err(first_error.map_or_else(|| translated(&message), |line| line.trim().into()))
            }
            Err(error) => return Err(error.failure),
        };
        Ok(Entry { file, report })
    }
}
