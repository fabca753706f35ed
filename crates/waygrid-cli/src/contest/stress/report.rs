//! What a test found, told in text or as JSON.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use waygrid::Solver;
use waygrid_draw::words::{columns, count, harmless, padding};
use waygrid_draw::{Narrator, Overlays, Scene, itinerary, tr};

use super::session::{Settings, Subject};
use super::trial::{Trial, Verdict};
use crate::contest::choice::Contest;
use crate::contest::run::process::Ending;
use crate::contest::run::sanitizer::Finding;
use crate::exit::Failure;
use crate::output;
use crate::screen::LookFlags;

const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;

pub struct Report {
    pub runs: u64,
    /// The most bytes that any measured run held.
    pub peak_memory: Option<u64>,
    pub counterexamples: Vec<Counterexample>,
    pub has_other_faults: bool,
    /// The compiler's.
    pub warnings: String,
}

pub struct Counterexample {
    /// A run of the plain build, which a program with undefined behaviour may pass.
    pub trial: Arc<Trial>,
    pub finding: Option<Finding>,
    pub hint: Option<Hint>,
    /// On how the program reads and prints.
    pub note: Option<String>,
    /// Whether the program got the same input right on another run.
    pub is_flaky: bool,
    pub shrinking_ran_out: bool,
    pub peak_memory: Option<u64>,
    pub saved: Option<PathBuf>,
}

pub struct Hint {
    /// What follows "the program".
    pub text: String,
    /// Whether it accounts for every answer that the program gave.
    is_complete: bool,
}

impl Hint {
    pub fn new(mistakes: Vec<String>, is_complete: bool) -> Option<Self> {
        let mistakes = mistakes.into_iter().reduce(|first, next| tr!("{first}, and {next}", first, next))?;
        Some(Self { text: tr!("agrees with a solver that {mistakes}", mistakes), is_complete })
    }
}

#[derive(Serialize)]
pub struct ReportJson<'a> {
    status: &'static str,
    #[serde(flatten)]
    counterexample: Option<CounterexampleJson<'a>>,
    runs: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_memory: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warnings: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    other_faults: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexamples: Option<Vec<ReportJson<'a>>>,
}

#[derive(Serialize)]
struct CounterexampleJson<'a> {
    verdict: Verdict,
    input: &'a str,
    expected: &'a str,
    got: String,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sanitizer: Option<&'a Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shrinking_ran_out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<String>,
}

impl Report {
    pub fn json(&self, settings: &Settings) -> ReportJson<'_> {
        let of = |found: Option<&'_ Counterexample>| ReportJson {
            status: if found.is_some() { "counterexample" } else { "passed" },
            counterexample: None,
            runs: self.runs,
            peak_memory: found.map_or(self.peak_memory, |found| found.peak_memory),
            warnings: None,
            other_faults: false,
            counterexamples: None,
        };
        let each = self
            .counterexamples
            .iter()
            .map(|it| ReportJson { counterexample: Some(it.json(settings)), ..of(Some(it)) });
        let first = self.counterexamples.first();
        ReportJson {
            counterexample: first.map(|found| found.json(settings)),
            warnings: Some(&*self.warnings).filter(|warnings| first.is_some() && !warnings.is_empty()),
            other_faults: self.has_other_faults,
            counterexamples: settings.keep_going.then(|| each.collect()),
            ..of(first)
        }
    }

    pub fn print(&self, subject: &Subject<'_>, settings: &Settings) -> Result<(), Failure> {
        let total = self.counterexamples.len();
        if total == 0 {
            let passed = tr!("Passed: no wrong answer in {runs}.", runs = count(self.runs, "run"));
            return output::print(lines([Some(passed), self.peak_memory.map(peak)]));
        }
        for (number, found) in (1..).zip(&self.counterexamples) {
            if total > 1 {
                let heading = tr!("Fault {number} of {total}", number, total);
                output::print(format!("{}=== {heading} ===\n\n", if number > 1 { "\n" } else { "" }))?;
            }
            output::print(found.opening(settings))?;
            if let Subject::Known(contest, _) = subject {
                found.draw(contest)?;
            }
            output::print(found.closing())?;
        }
        let others =
            self.has_other_faults.then(|| tr!("Other kinds of input fail too; --keep-going shows each fault."));
        output::print(lines([others]))?;
        if !self.warnings.is_empty() {
            output::print(format!(
                "\n{}\n{}",
                tr!("The compiler warned:"),
                excerpt(&self.warnings, 2 * SHOWN_LINES, 0)
            ))?;
        }
        Ok(())
    }
}

impl Counterexample {
    pub fn verdict(&self) -> Verdict {
        if self.trial.has_failed() { self.trial.verdict } else { Verdict::Crash }
    }

    /// The beginning of what the program printed.
    pub fn got(&self) -> String {
        self.trial.got.chars().take(5 * SHOWN_CHARACTERS).collect()
    }

    fn error_output(&self) -> Option<String> {
        let stderr = self.trial.run.stderr.trim_matches(['\r', '\n']);
        (self.trial.verdict == Verdict::Crash && !stderr.trim().is_empty())
            .then(|| excerpt(stderr, SHOWN_LINES / 2, SHOWN_LINES / 2))
    }

    fn json(&self, settings: &Settings) -> CounterexampleJson<'_> {
        CounterexampleJson {
            verdict: self.verdict(),
            input: &self.trial.question.input,
            expected: &self.trial.question.expected,
            got: self.got(),
            message: self.headline(settings),
            hint: self.hint.as_ref().map(|hint| &*hint.text),
            note: self.note.as_deref(),
            stderr: self.error_output(),
            sanitizer: self.finding.as_ref(),
            seed: self.trial.question.seed,
            shrinking_ran_out: self.shrinking_ran_out,
            saved: self.saved.as_ref().map(|path| path.display().to_string()),
        }
    }

    pub fn headline(&self, settings: &Settings) -> String {
        let what = match self.trial.run.ending {
            _ if !self.trial.has_failed() => tr!("Undefined behaviour"),
            Ending::TimedOut => tr!("No answer within {seconds} s", seconds = settings.time_limit.as_secs_f64()),
            Ending::OutOfMemory => {
                tr!("More than {limit} of memory", limit = mebibytes(settings.memory_limit.unwrap_or(0)))
            }
            Ending::Flooded(limit) => tr!("More than {limit} of output", limit = mebibytes(limit)),
            Ending::Exited(status) if status.success() => tr!("Wrong answer"),
            Ending::Exited(status) => tr!("Crash ({status})", status),
        };
        let headline =
            tr!("{what} on an input of {lines}", what, lines = count(self.trial.question.lines() as u64, "line"));
        if self.is_flaky { tr!("{headline}, though not on every run", headline) } else { headline }
    }

    /// Where and why a sanitizer stopped the program.
    pub fn undefined_behaviour(&self) -> Option<String> {
        let Finding { message, file, line, .. } = self.finding.as_ref()?;
        Some(format!("{file}{}: {message}", line.map(|line| format!(":{line}")).unwrap_or_default()))
    }

    /// What went wrong, on which input.
    fn opening(&self, settings: &Settings) -> String {
        let Trial { question, got, .. } = &*self.trial;
        let headline = tr!("{headline}:", headline = self.headline(settings));
        let mut text = format!("{headline}\n\n{}\n", excerpt(&question.input, SHOWN_LINES, 0));
        let (labels, shown) = ([tr!("expected"), tr!("got")], question.expected.lines().count().clamp(3, SHOWN_LINES));
        let indent = labels.iter().map(|label| columns(label)).max().unwrap_or(0) + 2;
        for (label, output) in labels.iter().zip([&question.expected, got]) {
            let output = if output.is_empty() { tr!("nothing") } else { excerpt(output, shown, 0) };
            text += &format!(
                "{label}{}{}\n",
                padding(label, indent),
                output.trim().replace("\n  ", &format!("\n{:indent$}", ""))
            );
        }
        if question.expected.split_whitespace().count() > 10 && self.trial.has_wrong_answer() {
            text += &lines([first_difference(&question.expected, got)]);
        }
        if let Some(stderr) = self.error_output() {
            text += &format!("\n{}\n{stderr}", tr!("Its error output:"));
        }
        if let Some(place) = self.undefined_behaviour() {
            let source = self
                .finding
                .as_ref()
                .and_then(|it| it.source.as_ref())
                .map_or(String::new(), |it| format!("\n    {it}"));
            text += &format!(
                "\n{}\n{}",
                tr!("A build with sanitizers stops on this input:"),
                excerpt(&(place + &source), 2, 0)
            );
        }
        text + "\n"
    }

    /// Prints the right route.
    fn draw(&self, contest: &Contest) -> Result<(), Failure> {
        let Some(case) = &self.trial.question.case else { return Ok(()) };
        let (level, query) = contest.illustration(case, &self.trial.got)?;
        let (solver, wording) = (Solver::new(level), contest.wording());
        let scene =
            Scene::new(&solver, &query, Overlays::of_outcome(&solver, &query, &solver.solve(&query)?, wording)?)?;
        LookFlags::default().print(&scene)?;
        let steps = scene.route().map(|route| itinerary(Narrator::new(&solver, wording), route, false)).transpose()?;
        output::print(format!(
            "\n{}{}\n\n",
            steps.map_or(String::new(), |table| table + "\n"),
            scene.captions().join("\n")
        ))
    }

    /// What to do next.
    fn closing(&self) -> String {
        lines([
            self.note.as_ref().map(|note| tr!("{note}.", note)),
            self.hint.as_ref().map(|Hint { text, is_complete }| match is_complete {
                true => tr!("Hint: on every input compared, the program {text}.", text),
                false => tr!("Hint: on this input and others like it, the program {text}.", text),
            }),
            self.shrinking_ran_out
                .then(|| tr!("Shrinking ran out of time; a larger --seconds may give a smaller input.")),
            self.peak_memory.map(peak),
            self.trial.question.seed.map(|seed| tr!("The generator makes this input from the seed {seed}.", seed)),
            self.saved.as_ref().map(|path| tr!("The input is saved in {file}.", file = path.display())),
        ])
    }
}

fn lines(lines: impl IntoIterator<Item = Option<String>>) -> String {
    lines.into_iter().flatten().map(|line| format!("{}\n", harmless(&line))).collect()
}

fn peak(bytes: u64) -> String {
    tr!("Peak memory: {size}.", size = mebibytes(bytes))
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", (bytes as f64 / f64::from(1 << 20) * 10.0).round() / 10.0)
}

/// Where in a long answer to look.
fn first_difference(expected: &str, got: &str) -> Option<String> {
    let placed = (1..)
        .zip(expected.lines())
        .flat_map(|(line, text)| (1..).zip(text.split_whitespace()).map(move |it| (line, it)));
    let ((line, (word, expected)), got) =
        placed.zip(got.split_whitespace()).find(|((_, (_, one)), other)| one != other)?;
    let [expected, got] = [expected, got].map(waygrid_draw::words::name);
    Some(tr!("They first differ in line {line}, word {word}: {got} should be {expected}.", line, word, got, expected))
}

/// The first and the last lines of a text, indented and safe for a terminal.
pub fn excerpt(text: &str, first: usize, last: usize) -> String {
    let shown = |line: &&str| {
        let start: String = line.chars().take(SHOWN_CHARACTERS).collect();
        format!("  {}{}\n", harmless(&start.replace('\t', " ")), if start.len() < line.len() { "..." } else { "" })
    };
    let lines: Vec<&str> = text.lines().collect();
    let Some(left_out @ 1..) = lines.len().checked_sub(first + last) else { return lines.iter().map(shown).collect() };
    let gap = format!("  {}\n", tr!("... and {lines} more", lines = count(left_out as u64, "line")));
    lines[..first].iter().map(shown).chain([gap]).chain(lines[first + left_out..].iter().map(shown)).collect()
}
