//! Writes each query's line, and keeps count.

use std::io::{self, BufWriter, StdoutLock, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::Value;
use waygrid::{Level, Outcome, Query, Status, Step, Tile};
use waygrid_draw::words::{count, number, walker_place};
use waygrid_json::{AnswerJson, Number, RouteJson};

use crate::exit::{Exit, Failure};
use crate::{diagnostics, json, output};

pub struct Line {
    pub number: usize,
    /// The cost that the file gives.
    pub expected: Option<f64>,
    /// To give back with the answer.
    pub id: Option<Value>,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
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

impl<'a> Report<'a> {
    fn new(line: &'a Line, answer: AnswerJson) -> Self {
        let (id, line, expected) = (line.id.as_ref(), line.number, line.expected.map(Number));
        Self { id, answer, micros: None, line, expected, matches: None, message: None, route: None }
    }
}

pub struct Printer {
    is_json: bool,
    has_routes: bool,
    out: BufWriter<StdoutLock<'static>>,
    bar: ProgressBar,
    flushed: Instant,
    exit: Exit,
    /// Solved, unreachable and failed.
    counts: [u64; 3],
    /// Of those with an expected cost, how many differ and how many match.
    compared: [u64; 2],
}

impl Printer {
    pub fn new(is_json: bool, has_routes: bool) -> Self {
        let (out, bar, flushed) = (output::stdout(), ProgressBar::hidden(), Instant::now());
        Self { is_json, has_routes, out, bar, flushed, exit: Exit::Done, counts: [0; 3], compared: [0; 2] }
    }

    pub fn show_progress(&mut self, lines: usize) {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} queries, {eta} left");
        self.bar = ProgressBar::new(lines as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    }

    /// Writes the answer to an edit, or to a call other than a query for a route.
    pub fn told(&mut self, answer: &str, is_yes: bool) -> io::Result<()> {
        self.exit = self.exit.max(Exit::answer(is_yes));
        writeln!(self.out, "{answer}")
    }

    pub fn refused(&mut self, line: &Line, failure: &Failure) -> io::Result<()> {
        self.failed(line, failure, None)
    }

    fn failed(&mut self, line: &Line, failure: &Failure, asked: Option<(&Level, &Query)>) -> io::Result<()> {
        let (answer, message) = match failure {
            Failure::Library(error) => (AnswerJson::failed(error), diagnostics::one_line(error)),
            Failure::Other { message, .. } => (AnswerJson::with_status("error"), message.clone()),
        };
        self.exit = self.exit.max(failure.exit());
        self.counts[2] += 1;
        self.write(&Report { message: Some(message), ..Report::new(line, answer) }, asked)
    }

    pub fn answered(
        &mut self,
        line: &Line,
        level: &Level,
        query: &Query,
        result: waygrid::Result<Option<Outcome>>,
        elapsed: Duration,
    ) -> io::Result<()> {
        // Some published scenarios have an end on a wall, and give its length as 0 to say that there is no route.
        let is_wall = |&cell| level.tile(cell).is_some_and(Tile::is_wall);
        // A replay can take far longer than the search, so a route that is not printed is not replayed.
        let confirmed = |outcome: Option<Outcome>| outcome.map(|it| it.confirm(level, query).map(|_| it)).transpose();
        let outcome = match if self.has_routes { result.and_then(confirmed) } else { result } {
            _ if line.expected == Some(0.0) && query.starts.iter().any(is_wall) => None,
            Ok(outcome) => outcome,
            Err(error) => return self.failed(line, &error.into(), Some((level, query))),
        };
        let route = outcome.as_ref().and_then(Outcome::route);
        let cost = route.map(|route| route.cost().as_f64());
        // Scenarios round their lengths, and write 0 where there is no route.
        let near = |expected: f64| (cost.unwrap_or(0.0) - expected).abs() <= 0.006f64.max(expected * 5e-6);
        let matches = line.expected.map(near);
        let is_solved = outcome.as_ref().is_some_and(|outcome| outcome.status() == Status::Solved);
        self.exit = self.exit.max(Exit::answer(matches.unwrap_or(is_solved)));
        self.counts[usize::from(!is_solved)] += 1;
        matches.into_iter().for_each(|matches| self.compared[usize::from(matches)] += 1);
        let report = Report {
            micros: Some(json::micros(elapsed)),
            matches,
            route: route.filter(|_| self.has_routes).map(|route| RouteJson::new(level, route)),
            ..Report::new(line, outcome.as_ref().map_or(AnswerJson::of(None), AnswerJson::of_outcome))
        };
        self.write(&report, Some((level, query)))
    }

    fn write(&mut self, report: &Report<'_>, asked: Option<(&Level, &Query)>) -> io::Result<()> {
        if self.is_json { json::write_line(&mut self.out, report) } else { self.write_text(report, asked) }?;
        self.bar.set_position(report.line as u64);
        // Flushing now and then keeps the answers coming without a system call for each.
        if self.flushed.elapsed() > Duration::from_millis(50) { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        self.bar.suspend(|| self.out.flush())
    }

    fn write_text(&mut self, report: &Report<'_>, asked: Option<(&Level, &Query)>) -> io::Result<()> {
        write!(self.out, "line {}: ", report.line)?;
        if let Some((level, query)) = asked
            && let Some((&start, &goal)) = query.starts.first().zip(query.targets.first())
        {
            write!(self.out, "{} to {}: ", walker_place(level, start), walker_place(level, goal))?;
        }
        match (&report.message, report.answer.cost) {
            (Some(message), _) => write!(self.out, "{}: {message}", report.answer.status)?,
            (None, Some(Number(cost))) => write!(self.out, "cost {}", number(cost))?,
            (None, None) => write!(self.out, "no route")?,
        }
        if let (Some(false), Some(Number(expected))) = (report.matches, report.expected) {
            write!(self.out, ", but the file expects {expected}")?;
        }
        if let Some((route, (level, _))) = report.route.as_ref().zip(asked).filter(|(_, it)| it.0.team().is_some()) {
            return writeln!(self.out, ": {}", level.spell_moves(route.route.steps()));
        }
        for (index, (step, times)) in report.route.iter().flat_map(|route| route.route.steps()).enumerate() {
            write!(self.out, "{}{}", if index == 0 { ": " } else { ", " }, moves(step, times))?;
        }
        writeln!(self.out)
    }

    /// The exit code, and the counts in words.
    pub fn finish(self) -> (Exit, String) {
        self.bar.finish_and_clear();
        let ([solved, unreachable, failed], [differ, matching]) = (self.counts, self.compared);
        let mut summary = format!("{solved} solved, {unreachable} with no route, {}", count(failed, "error"));
        if differ + matching > 0 {
            summary += &format!("; {matching} of {} as the file expects", differ + matching);
        }
        (self.exit, summary)
    }
}

fn moves(step: Step, times: u64) -> String {
    if times == 1 { step.to_string() } else { format!("{step} × {times}") }
}
