//! Runs the program on a sequence of inputs, on all cores, as far as the first that it fails.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::case::Case;
use super::inputs::Inputs;
use super::program::Program;
use super::question::Question;
use super::suspects::Suspects;
use super::trial::{Trial, Verdict};
use crate::diagnostics;
use crate::exit::Failure;

/// Makes the input at an index, if there is one there.
pub type Sequence<'a> = &'a (dyn Fn(usize) -> Option<Case> + Sync);

pub struct Tester<'a> {
    pub inputs: Inputs,
    pub time_limit: Duration,
    program: &'a Program<'a>,
    threads: usize,
    progress: ProgressBar,
    record: Mutex<Record>,
}

/// What the runs so far have shown.
pub struct Record {
    pub suspects: Suspects,
    /// The shortest time in which the program has ended by itself.
    pub quickest: Option<Duration>,
    /// Hashes of the inputs that it got right, which are not run again.
    passed: HashSet<u64>,
    hasher: RandomState,
}

impl<'a> Tester<'a> {
    pub fn new(inputs: Inputs, program: &'a Program<'a>, time_limit: Duration, threads: usize) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed:>3}  {human_pos} runs  {msg}");
        let progress = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(200));
        let suspects = Suspects::new(inputs.problem);
        let record = Record { suspects, quickest: None, passed: HashSet::new(), hasher: RandomState::new() };
        Self { inputs, time_limit, program, threads, progress, record: Mutex::new(record) }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        locked(&self.record)
    }

    pub fn runs(&self) -> u64 {
        self.progress.position()
    }

    pub fn announce(&self, doing: impl Into<String>) {
        self.progress.set_message(doing.into());
    }

    pub fn note(&self, message: &str) {
        self.progress.suspend(|| diagnostics::note(message));
    }

    /// Runs one input with nothing else running, and the whole time limit.
    pub fn alone(&self, case: Case) -> Result<Trial, Failure> {
        let trial = self.trial(case, 0, self.time_limit)?;
        if trial.verdict() == Verdict::Timeout {
            self.record().suspects.observe(&trial);
        }
        Ok(trial)
    }

    /// The failure with the lowest index, so that the number of threads does not change what is found.
    /// No run starts after `deadline`. `indices` is left with those that are still to be tried.
    pub fn first_failure(
        &self,
        sequence: Sequence<'_>,
        indices: &mut Range<usize>,
        deadline: Instant,
        limit: Duration,
    ) -> Result<Option<Trial>, Failure> {
        let (queue, failures) = (Mutex::new(indices.clone()), Mutex::new(Vec::new()));
        let next = || (locked(&failures).is_empty() && Instant::now() < deadline).then(|| locked(&queue).next())?;
        let work = |worker| {
            while let Some(index) = next() {
                let Some(case) = sequence(index).filter(|case| !self.has_passed(case)) else { continue };
                let trial = self.trial(case, worker, limit);
                if !trial.as_ref().is_ok_and(|trial| trial.verdict() == Verdict::Right) {
                    locked(&failures).push((index, trial));
                }
            }
        };
        thread::scope(|scope| {
            // A thread that cannot be started leaves its share to the others.
            (1..self.threads).for_each(|worker| drop(thread::Builder::new().spawn_scoped(scope, move || work(worker))));
            work(0);
        });
        let first = locked(&failures).drain(..).min_by_key(|&(index, _)| index);
        indices.start = first.as_ref().map_or(locked(&queue).start, |(index, _)| index + 1);
        first.map(|(_, trial)| trial).transpose()
    }

    fn has_passed(&self, case: &Case) -> bool {
        let record = self.record();
        record.passed.contains(&record.hasher.hash_one(case))
    }

    fn trial(&self, case: Case, worker: usize, limit: Duration) -> Result<Trial, Failure> {
        let question = Question::new(self.inputs.problem, &case)?;
        let run = self.program.run(&question.input, worker, limit)?;
        let trial = Trial { case, question, run };
        self.progress.inc(1);
        let mut record = self.record();
        if record.passed.is_empty() {
            self.program.check_started(&trial.run)?;
        }
        // A time-out beside other runs may be their fault, so it is no evidence until `alone` bears it out.
        if trial.verdict() != Verdict::Timeout {
            record.suspects.observe(&trial);
            record.quickest = Some(record.quickest.map_or(trial.run.time, |time| time.min(trial.run.time)));
        }
        if trial.verdict() == Verdict::Right {
            let hash = record.hasher.hash_one(&trial.case);
            record.passed.insert(hash);
        }
        Ok(trial)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
