//! The trials that are kept for finding out what the program's faults are.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::trial::{Trial, Verdict};
use crate::contest::run::process::Ending;

/// Failures of one kind are taken to have one cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// Wrong answers that these known mistakes, and no fewer, account for.
    Mistakes(Vec<String>),
    /// Other wrong answers: dearer than the best or no route, cheaper than the best, or neither.
    TooHigh,
    TooLow,
    Unlike,
    /// A wrong answer that no known mistake accounts for, on an input that one of them affects.
    Unclear,
    Clutter,
    Flood,
    /// By the line of the source.
    Undefined(Option<usize>),
    /// By the exit status and the exception.
    Crash(String),
    Memory,
    Timeout,
}

impl Fault {
    /// The fault of a trial that has failed for any reason but a wrong answer.
    pub fn of_ending(trial: &Trial) -> Option<Self> {
        let names_exception = |word: &&str| word.ends_with("Error") || word.ends_with("Exception");
        Some(match (&trial.finding, trial.run.ending) {
            _ if !trial.has_failed() || trial.has_wrong_answer() => return None,
            (Some(finding), _) => Self::Undefined(finding.line),
            (_, Ending::TimedOut) => Self::Timeout,
            (_, Ending::OutOfMemory) => Self::Memory,
            (_, Ending::Flooded(_)) => Self::Flood,
            (_, Ending::Exited(status)) if status.success() => Self::Clutter,
            (_, Ending::Exited(status)) => {
                let exception = trial.run.stderr.split(|it: char| !it.is_alphanumeric()).find(names_exception);
                Self::Crash(format!("{status} {}", exception.unwrap_or_default()))
            }
        })
    }
}

/// More faults than this would not be read.
const MOST_ENDINGS: usize = 16;
/// The bytes of input and output from which a trial counts as large.
const LARGE: usize = 2000;
/// How many trials are kept: of right answers and of wrong ones, each small and large.
const ROOM: [[usize; 2]; 2] = [[1200, 24], [6000, 48]];

#[derive(Default)]
pub struct Evidence {
    answers: [[Vec<Arc<Trial>>; 2]; 2],
    /// The lightest trial of each fault that is not a wrong answer.
    pub endings: BTreeMap<Fault, Arc<Trial>>,
    /// While an input is shrunk, the right answers are so many and so alike that they would crowd out the others.
    pub is_shrinking: bool,
}

pub fn is_large(trial: &Trial) -> bool {
    let area = trial.question.case.as_ref().map_or(0, |case| case.size[0] as usize * case.size[1] as usize);
    trial.question.input.len() + trial.got.len() + trial.run.stderr.len() / 16 + area > LARGE
}

impl Evidence {
    pub fn add(&mut self, trial: &Arc<Trial>) {
        if let Some(fault) =
            Fault::of_ending(trial).filter(|it| self.endings.len() < MOST_ENDINGS || self.endings.contains_key(it))
        {
            let kept = self.endings.entry(fault).or_insert_with(|| trial.clone());
            if trial.question.weight() < kept.question.weight() {
                *kept = trial.clone();
            }
        }
        let is_idle = trial.verdict == Verdict::Right && trial.question.case.is_none();
        if trial.answer().is_some() && !is_idle {
            let [wrong, large] = [trial.has_wrong_answer(), is_large(trial)].map(usize::from);
            let (kept, room) = (&mut self.answers[wrong][large], ROOM[wrong][large]);
            if self.is_shrinking && wrong == 0 && kept.len() >= room / 2 {
                return;
            } else if kept.len() == room {
                // The first are the corner cases, and the latest are aimed at the suspects.
                kept.remove(room / 3);
            }
            kept.push(trial.clone());
        }
    }

    /// The trials in which the program gave an answer, lightest first.
    pub fn answers(&self) -> Vec<Arc<Trial>> {
        let mut answers: Vec<_> = self.answers.iter().flatten().flatten().cloned().collect();
        answers.sort_by_cached_key(|trial| (is_large(trial), trial.question.weight()));
        answers
    }
}
