//! `waygrid batch`.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use waygrid::{Error, Outcome, Query, QueryLine, Route, Solver, Step, Tile};
use waygrid_draw::words::{count, number, place};

use crate::exit::{Exit, Failure, Finished};
use crate::input::{LevelFlags, source};
use crate::json::{self, AnswerJson, Number, RouteJson};
use crate::{diagnostics, output};

/// Answer many queries on one level, in order, on all cores
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  waygrid batch arena.map arena.map.scen --prepare
  waygrid batch level.toml queries.csv --json --routes")]
#[command(mut_arg("from", |flag| flag.hide(true)), mut_arg("to", |flag| flag.hide(true)))]
pub struct Args {
    /// The level, or - for stdin
    level: PathBuf,
    /// A Moving AI scenario, or rows of start x, start y, goal x, goal y; - for stdin
    queries: PathBuf,
    /// Print a line of JSON for each query
    #[arg(long)]
    json: bool,
    /// Print each route, not only its cost
    #[arg(long)]
    routes: bool,
    /// First spend time and memory on making each query faster
    #[arg(long)]
    prepare: bool,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    flags: LevelFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    answer: AnswerJson,
    #[serde(skip_serializing_if = "Option::is_none")]
    micros: Option<f64>,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    route: Option<RouteJson<'a>>,
}

/// Writes each query's line, and keeps count.
struct Printer<'a, W> {
    args: &'a Args,
    solver: &'a Solver,
    out: W,
    bar: ProgressBar,
    flushed: Instant,
    exit: Exit,
    /// Solved, unreachable and failed.
    counts: [u64; 3],
    /// Of those with an expected cost, how many differ and how many match.
    compared: [u64; 2],
}

pub fn run(args: &Args) -> Finished {
    if !args.flags.from.is_empty() || !args.flags.to.is_empty() {
        return Err(Failure::new("`batch` takes each start and goal from its queries, not from `--from` and `--to`"));
    }
    let input = args.flags.load_beside(&args.level, Some(&args.queries))?;
    let lines = input.reader.read_queries(source(&args.queries), &input.level)?;
    let with_flags = |mut query: Query| {
        (query.budget, query.walker) = (input.query.budget, input.query.walker.clone());
        query
    };
    let queries: Vec<Query> =
        lines.iter().filter_map(|line| line.query.as_ref().ok().cloned()).map(with_flags).collect();
    let afloat = input.origin.afloat(queries.iter().flat_map(|query| query.starts.iter().copied()));
    let (mut solver, began) = (Solver::new(afloat.unwrap_or(input.level)), Instant::now());
    if args.prepare {
        solver.prepare();
    }
    let prepared = began.elapsed();
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} queries, {eta} left");
    let bar = ProgressBar::new(lines.len() as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (out, flushed) = (output::stdout(), Instant::now());
    let mut printer =
        Printer { args, solver: &solver, out, bar, flushed, exit: Exit::Done, counts: [0; 3], compared: [0; 2] };
    let written = printer.answer_all(&lines, &queries);
    printer.bar.finish_and_clear();
    if written.is_err() {
        // Nobody wants the other answers, but a bad one that was seen still counts.
        return output::written(written).map(|()| printer.exit);
    }
    let preparing =
        if args.prepare { format!(", after {:.3} s of preparing", prepared.as_secs_f64()) } else { String::new() };
    if !args.json || io::stderr().is_terminal() {
        diagnostics::note(&format!(
            "{}; {:.3} s{preparing}",
            printer.summary(),
            (began.elapsed() - prepared).as_secs_f64()
        ));
    }
    Ok(printer.exit)
}

impl<W: Write> Printer<'_, W> {
    /// `queries` are those of the well-formed `lines`.
    fn answer_all(&mut self, lines: &[QueryLine], queries: &[Query]) -> io::Result<()> {
        let (mut lines, mut written) = (lines.iter(), Ok(()));
        self.solver.batch(queries, self.args.threads.map_or(0, usize::from), |reply| {
            written = self.up_to_next_query(&mut lines).and_then(|line| {
                let result = reply.result.as_ref().map(Outcome::route);
                line.map_or(Ok(()), |line| {
                    self.print(
                        line,
                        if self.starts_on_a_known_wall(line) { Ok(None) } else { result },
                        Some(reply.elapsed),
                    )
                })
            });
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        self.up_to_next_query(&mut lines)?;
        self.bar.suspend(|| self.out.flush())
    }

    /// Some published scenarios have an end on a wall, and give its length as 0 to say that there is no route.
    fn starts_on_a_known_wall(&self, line: &QueryLine) -> bool {
        let is_wall = |&cell| self.solver.level().tile(cell).is_some_and(Tile::is_wall);
        line.expected == Some(0.0) && line.query.as_ref().is_ok_and(|query| query.starts.iter().any(is_wall))
    }

    /// Reports malformed lines until it comes to a query.
    fn up_to_next_query<'l>(
        &mut self,
        lines: impl Iterator<Item = &'l QueryLine>,
    ) -> io::Result<Option<&'l QueryLine>> {
        for line in lines {
            match &line.query {
                Ok(_) => return Ok(Some(line)),
                Err(error) => self.print(line, Err(error), None)?,
            }
        }
        Ok(None)
    }

    fn print(
        &mut self,
        line: &QueryLine,
        result: Result<Option<&Route>, &Error>,
        elapsed: Option<Duration>,
    ) -> io::Result<()> {
        let route = result.ok().flatten();
        let cost = route.map(|route| route.cost().as_f64());
        // Scenarios round their lengths, and write 0 where there is no route.
        let near = |expected: f64| (cost.unwrap_or(0.0) - expected).abs() <= 0.006f64.max(expected * 5e-6);
        let matches = line.expected.filter(|_| result.is_ok()).map(near);
        self.exit =
            self.exit.max(result.map_or_else(Exit::of_error, |_| Exit::answer(matches.unwrap_or(cost.is_some()))));
        self.counts[if result.is_err() { 2 } else { usize::from(cost.is_none()) }] += 1;
        matches.into_iter().for_each(|matches| self.compared[usize::from(matches)] += 1);
        let report = Report {
            answer: result.map_or_else(AnswerJson::failed, AnswerJson::of_route),
            micros: elapsed.filter(|_| result.is_ok()).map(json::micros),
            line: line.line,
            expected: line.expected.map(Number),
            matches,
            message: result.err().map(diagnostics::one_line),
            route: route.filter(|_| self.args.routes).map(|route| RouteJson::new(self.solver.level(), route)),
        };
        if self.args.json {
            json::write_line(&mut self.out, &report)?
        } else {
            self.write_text(line, &report)?
        }
        self.bar.inc(1);
        // Flushing now and then keeps the answers coming without a system call for each.
        if self.flushed.elapsed() > Duration::from_millis(50) {
            self.bar.suspend(|| self.out.flush())?;
            self.flushed = Instant::now();
        }
        Ok(())
    }

    fn write_text(&mut self, line: &QueryLine, report: &Report<'_>) -> io::Result<()> {
        write!(self.out, "line {}: ", line.line)?;
        if let Some((start, goal)) =
            line.query.as_ref().ok().and_then(|query| query.starts.first().zip(query.targets.first()))
        {
            write!(self.out, "{} to {}: ", place(self.solver.level(), *start), place(self.solver.level(), *goal))?;
        }
        match (&report.message, report.answer.cost) {
            (Some(message), _) => write!(self.out, "{}: {message}", report.answer.status)?,
            (None, Some(Number(cost))) => write!(self.out, "cost {}", number(cost))?,
            (None, None) => write!(self.out, "no route")?,
        }
        if let (Some(false), Some(expected)) = (report.matches, line.expected) {
            write!(self.out, ", but the file expects {expected}")?;
        }
        for (index, (step, times)) in report.route.iter().flat_map(|route| route.route.steps()).enumerate() {
            write!(self.out, "{}{}", if index == 0 { ": " } else { ", " }, moves(step, times))?;
        }
        writeln!(self.out)
    }

    fn summary(&self) -> String {
        let ([solved, unreachable, failed], [differ, matching]) = (self.counts, self.compared);
        let mut summary = format!("{solved} solved, {unreachable} with no route, {}", count(failed, "error"));
        if differ + matching > 0 {
            summary += &format!("; {matching} of {} as the file expects", differ + matching);
        }
        summary
    }
}

fn moves(step: Step, times: u64) -> String {
    if times == 1 { step.to_string() } else { format!("{step} × {times}") }
}
