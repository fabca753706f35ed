//! `waygrid stress`.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use waygrid::{Query, Solver};
use waygrid_draw::words::count;
use waygrid_draw::{Narrator, Overlays, Scene, itinerary};

use crate::contest::inputs::Inputs;
use crate::contest::program::{Files, Program};
use crate::contest::report::{Counterexample, ReportJson};
use crate::contest::tester::Tester;
use crate::contest::trial::Verdict;
use crate::contest::{Name, hunt, save, shrink};
use crate::exit::{Exit, Failure, Finished};
use crate::interrupt::Hold;
use crate::screen::LookFlags;
use crate::{diagnostics, json, output};

/// Find a smallest input that your solution to a contest problem gets wrong
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid stress meteor -- solution.cpp
  waygrid stress springs --seconds 60 -- pypy3 solution.py
  waygrid stress chess --input-file chess.in --output-file chess.out -- ./chess

The program runs with your own rights: there is no sandbox.")]
pub struct Args {
    problem: Name,
    /// A .c, .cpp, .java, .py or .rs file, or a command and its arguments. No shell reads them
    #[arg(required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// How long to look. Shrinking a failing input may take as long again
    #[arg(long, value_name = "S", default_value = "15", value_parser = seconds)]
    seconds: Duration,
    /// The seconds that one run may take
    #[arg(long, value_name = "S", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// Another seed gives other random inputs
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many runs to make at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    files: Files,
    /// Where to save a failing input; a name that is taken gets a number [default: PROBLEM-counterexample.in]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn prints_data(&self) -> bool {
        self.json
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number > 0.0 && number <= 1e7);
    number.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, up to 10000000")
}

pub fn run(args: &Args) -> Finished {
    let (runs, found) = test(args)?;
    match &found {
        None if args.json => json::print(&ReportJson::Passed { runs })?,
        None => output::print(format!("Passed: no wrong answer in {}.\n", count(runs, "run")))?,
        Some(found) if args.json => json::print(&found.json())?,
        Some(found) => tell(found, args.problem)?,
    }
    Ok(Exit::answer(found.is_none()))
}

fn test(args: &Args) -> Result<(u64, Option<Counterexample>), Failure> {
    // Ctrl-C waits until the program's processes and the scratch folder are gone.
    let hold = Hold::new();
    let program = Program::new(&args.command, args.files.clone(), &hold)?;
    let inputs = Inputs { problem: args.problem.problem(), seed: args.seed };
    let threads = args.threads.map_or_else(|| thread::available_parallelism().map_or(1, NonZero::get), usize::from);
    let tester = Tester::new(inputs, &program, args.time_limit, threads);

    let Some(found) = hunt::find_failure(&tester, args.seconds)? else { return Ok((tester.runs(), None)) };
    let shrinking = Instant::now();
    let trial = shrink::shrink(&tester, found, args.seconds.mul_f64(0.75))?;
    let is_flaky = trial.verdict() != Verdict::Timeout && tester.alone(trial.case.clone())?.verdict() == Verdict::Right;
    let hint = hunt::find_hint(&tester, args.seconds.saturating_sub(shrinking.elapsed()).max(args.seconds / 4))?;
    let runs = tester.runs();
    drop(tester);

    let wanted = args.save.clone().unwrap_or_else(|| format!("{}-counterexample.in", inputs.problem.format()).into());
    let saved =
        save::under_free_name(&wanted, &trial.question.input).map_err(|failure| diagnostics::report(&failure)).ok();
    Ok((runs, Some(Counterexample { trial, runs, time_limit: args.time_limit, hint, is_flaky, saved })))
}

/// Prints the report, with the right route drawn between its two parts.
fn tell(found: &Counterexample, problem: Name) -> Result<(), Failure> {
    output::print(found.opening())?;
    let (solver, query) = (Solver::new(found.trial.question.level()?), Query::default());
    let wording = Some(problem.wording());
    let scene = Scene::new(&solver, &query, Overlays::of_outcome(&solver, &query, &solver.solve(&query)?, wording)?)?;
    LookFlags::default().print(&scene)?;
    let steps = scene.route().map(|route| itinerary(Narrator::new(&solver, wording), route, false)).transpose()?;
    let steps = steps.map_or(String::new(), |table| table + "\n");
    output::print(format!("\n{steps}{}\n\n{}", scene.captions().join("\n"), found.closing()))
}
