//! One run of the program on one input, judged.

use std::sync::Arc;

use crate::contest::question::Question;
use crate::contest::run::process::{Ending, Run};
use crate::contest::run::sanitizer::Finding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Right,
    Wrong,
    Crash,
    Timeout,
    Memory,
}

/// Where a right answer has other output beside it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clutter {
    Before,
    After,
}

pub struct Trial {
    pub question: Question,
    pub run: Run,
    pub verdict: Verdict,
    /// What a sanitizer found. In a trial of the sanitized build, nothing else counts.
    pub finding: Option<Finding>,
    /// What the program printed, without the blanks round it.
    pub got: String,
    pub clutter: Option<Clutter>,
}

/// Whether two outputs are the same but for their blanks and line breaks.
pub fn same_words(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}

impl Trial {
    pub fn new(question: Question, mut run: Run) -> Arc<Self> {
        let got = String::from_utf8_lossy(&std::mem::take(&mut run.stdout)).trim().to_owned();
        let verdict = match run.ending {
            Ending::TimedOut => Verdict::Timeout,
            Ending::OutOfMemory => Verdict::Memory,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) if same_words(&got, &question.expected) => Verdict::Right,
            Ending::Exited(_) | Ending::Flooded(_) => Verdict::Wrong,
        };
        let clutter =
            (verdict == Verdict::Wrong && run.succeeded()).then(|| clutter(&got, &question.expected)).flatten();
        Arc::new(Self { question, run, verdict, finding: None, got, clutter })
    }

    pub fn sanitized(question: Question, run: Run, finding: Option<Finding>) -> Arc<Self> {
        let verdict = if finding.is_some() { Verdict::Crash } else { Verdict::Right };
        Arc::new(Self { question, run, verdict, finding, got: String::new(), clutter: None })
    }

    pub fn has_failed(&self) -> bool {
        self.verdict != Verdict::Right
    }

    /// What the program meant as its answer, if it ran to its end.
    pub fn answer(&self) -> Option<&str> {
        let is_one_word = !self.question.expected.contains(char::is_whitespace);
        (self.run.succeeded() && self.finding.is_none()).then(|| match self.clutter {
            Some(_) => &self.question.expected,
            None if is_one_word => self.got.split_whitespace().next_back().unwrap_or(""),
            None => &self.got,
        })
    }

    pub fn has_wrong_answer(&self) -> bool {
        self.answer().is_some_and(|answer| !same_words(answer, &self.question.expected))
    }
}

fn clutter(got: &str, expected: &str) -> Option<Clutter> {
    let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (lines, count) = (got.lines().collect::<Vec<_>>(), expected.trim().lines().count());
    let (first, last) = (lines.get(..count)?.join("\n"), lines[lines.len() - count..].join("\n"));
    // On the answer's own line, more numbers would be a wrong answer and not a prompt.
    let is_prompt = |prompt: &str| {
        let is_joined = prompt.ends_with(|it: char| it.is_ascii_alphanumeric() || "-.".contains(it));
        prompt.is_empty() || !is_joined && prompt.contains(|it: char| it.is_alphabetic() || ":>?=".contains(it))
    };
    match spaced(&last).strip_suffix(&spaced(expected)) {
        _ if count == 0 => None,
        Some(prompt) if is_prompt(prompt) => Some(Clutter::Before),
        _ => same_words(&first, expected).then_some(Clutter::After),
    }
}

#[cfg(test)]
mod tests {
    use super::{Clutter, clutter};

    #[test]
    fn a_longer_number_is_no_clutter() {
        for got in ["n = 3\n1", "Enter n: 1", "answer=1", "请输入：1", "7\n1"] {
            assert!(clutter(got, "1") == Some(Clutter::Before), "{got}");
        }
        for got in ["-1", "11", "0.1", "2 1", "answer: -1", ""] {
            assert!(clutter(got, "1").is_none(), "{got}");
        }
        assert!(clutter("1\nPress any key", "1") == Some(Clutter::After));
    }
}
