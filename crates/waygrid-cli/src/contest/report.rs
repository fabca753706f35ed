//! A counterexample, told in text or as JSON.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use waygrid_draw::words::{count, harmless};

use super::process::{Ending, OUTPUT_LIMIT};
use super::trial::{Trial, Verdict};

const SHOWN_LINES: usize = 20;
const SHOWN_CHARACTERS: usize = 200;

pub struct Counterexample {
    pub trial: Trial,
    pub runs: u64,
    pub time_limit: Duration,
    pub hint: Option<String>,
    /// Whether the program got the same input right on another run.
    pub is_flaky: bool,
    pub saved: Option<PathBuf>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum ReportJson<'a> {
    Passed {
        runs: u64,
    },
    Counterexample {
        verdict: Verdict,
        input: &'a str,
        expected: String,
        got: String,
        runs: u64,
        message: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        hint: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        saved: Option<String>,
    },
}

impl Counterexample {
    pub fn json(&self) -> ReportJson<'_> {
        ReportJson::Counterexample {
            verdict: self.trial.verdict(),
            input: &self.trial.question.input,
            expected: self.trial.question.expected(),
            got: self.trial.got().chars().take(5 * SHOWN_CHARACTERS).collect(),
            runs: self.runs,
            message: self.headline(),
            hint: self.hint.as_deref(),
            saved: self.saved.as_ref().map(|path| path.display().to_string()),
        }
    }

    fn headline(&self) -> String {
        let what = match self.trial.run.ending {
            Ending::TimedOut => format!("No answer within {} s", self.time_limit.as_secs_f64()),
            Ending::Flooded => format!("More than {} MiB of output", OUTPUT_LIMIT >> 20),
            Ending::Exited(status) if status.success() => "Wrong answer".into(),
            Ending::Exited(status) => format!("Crash ({status})"),
        };
        let lines = count(self.trial.question.input.lines().count() as u64, "line");
        format!("{what} on an input of {lines}{}", if self.is_flaky { ", though not on every run" } else { "" })
    }

    /// What went wrong, on which input.
    pub fn opening(&self) -> String {
        let Trial { question, run, .. } = &self.trial;
        let mut text = format!("{}:\n\n{}\n", self.headline(), excerpt(&question.input, SHOWN_LINES));
        let got = self.trial.got();
        text += &format!("expected  {}\n", question.expected());
        text += &match got.lines().count() {
            0 => "got       nothing\n".into(),
            _ => format!("got       {}", excerpt(&got, 3).trim_start().replace("\n  ", "\n          ")),
        };
        if got.is_empty() && self.trial.verdict() == Verdict::Wrong {
            text += "          (for a program that uses files, give --input-file and --output-file)\n";
        }
        if self.trial.verdict() == Verdict::Crash && !run.stderr.trim().is_empty() {
            text += &format!("\nIts error output:\n{}", excerpt(run.stderr.trim_matches(['\r', '\n']), SHOWN_LINES));
        }
        text + "\n"
    }

    /// What to do next.
    pub fn closing(&self) -> String {
        let mut text = String::new();
        if let Some(hint) = &self.hint {
            text += &format!("Hint: on every input tried, the program {hint}.\n");
        }
        if let Some(path) = &self.saved {
            text += &format!("The input is saved in {}.\n", harmless(&path.to_string_lossy()));
        }
        text
    }
}

/// The first lines of a text, indented and safe for a terminal.
fn excerpt(text: &str, most: usize) -> String {
    let shown = |line: &str| {
        let start: String = line.replace('\t', " ").chars().take(SHOWN_CHARACTERS).collect();
        format!("  {}{}\n", harmless(&start), if start.len() < line.len() { "..." } else { "" })
    };
    let mut lines = text.lines();
    let head: String = lines.by_ref().take(most).map(shown).collect();
    match lines.count() {
        0 => head,
        more => format!("{head}  ... and {} more\n", count(more as u64, "line")),
    }
}
