//! Runs the program on a sequence of inputs, on all cores, as far as the first failure that is wanted.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use waygrid_draw::tr;
use waygrid_draw::words::harmless;

use super::evidence::Evidence;
use super::session::Settings;
use super::trial::{Trial, Verdict};
use crate::contest::question::Question;
use crate::contest::run::process::{Bounds, OUTPUT_LIMIT};
use crate::contest::run::program::{Conditions, Files, Program};
use crate::contest::run::sanitizer::Finding;
use crate::diagnostics;
use crate::exit::Failure;

/// Makes the question at an index, if there is one there. The second number is the worker's.
pub type Sequence<'a> = dyn Fn(usize, usize) -> Result<Option<Question>, Failure> + Sync + 'a;
/// Which failures end a search.
pub type Wanted<'a> = &'a (dyn Fn(&Trial) -> bool + Sync);

/// Unless it is limited, memory is measured only on inputs of more bytes than this and on those that are reported.
const WORTH_MEASURING: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// As at the judge. A time-out counts only if it happens again with the machine to itself.
    Judged,
    /// With another time limit. A time-out is no evidence.
    Within(Duration),
    /// The build with the sanitizers, whose time and answers are not judged.
    Sanitized,
}

pub struct Tester<'a> {
    pub settings: &'a Settings,
    pub program: &'a Program<'a>,
    progress: ProgressBar,
    record: Mutex<Record>,
}

/// What the runs so far have shown.
#[derive(Default)]
pub struct Record {
    pub evidence: Evidence,
    pub peak_memory: Option<u64>,
    /// The shortest time in which the program has ended by itself.
    quickest: Option<Duration>,
    has_started: bool,
    /// By the hash of an input and a build, whether the program passed it. If so, it is not run again.
    passed: HashMap<u64, bool>,
    hasher: RandomState,
}

impl<'a> Tester<'a> {
    /// The progress line begins with `title`.
    pub fn new(program: &'a Program<'a>, settings: &'a Settings, title: &str) -> Self {
        let runs = tr!("{number} runs", number = "{human_pos}");
        let style = ProgressStyle::with_template(&format!("{{spinner}} {{prefix}}{{elapsed:>3}}  {runs}  {{msg}}"));
        let progress = ProgressBar::new_spinner()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            .with_prefix(harmless(title).into_owned())
            .with_finish(ProgressFinish::AndClear);
        progress.enable_steady_tick(Duration::from_millis(200));
        Self { settings, program, progress, record: Mutex::default() }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        locked(&self.record)
    }

    pub fn runs(&self) -> u64 {
        self.progress.position()
    }

    pub fn announce(&self, doing: String) {
        self.progress.set_message(doing);
    }

    pub fn note(&self, message: &str) {
        // The bar is locked while it is suspended, so its prefix is read first.
        let message = self.progress.prefix() + message;
        self.progress.suspend(|| diagnostics::note(&message));
    }

    /// A limit within which the program answers a small input, unless it loops for ever.
    pub fn moment(&self) -> Mode {
        let quickest = self.record().quickest.unwrap_or(self.settings.time_limit / 32);
        Mode::Within((4 * quickest + Duration::from_millis(50)).min(self.settings.time_limit))
    }

    /// Runs one input with nothing else running.
    pub fn alone(&self, question: Question, mode: Mode) -> Result<Arc<Trial>, Failure> {
        let trial = self.trial(question, 0, mode, true)?;
        if trial.verdict == Verdict::Timeout && mode == Mode::Judged {
            self.record().evidence.add(&trial);
        }
        Ok(trial)
    }

    /// Whether the program gets an input right if it is given other files. This is no evidence of anything else.
    pub fn passes_with(&self, question: &Question, files: &Files) -> Result<bool, Failure> {
        let conditions = Conditions { files, ..Conditions::plain(0, bounds(question, self.settings.time_limit)) };
        Ok(!Trial::new(question.clone(), self.program.run(&question.input, conditions)?).has_failed())
    }

    /// The wanted failure with the lowest index, so that the number of threads does not change what is found.
    /// No run starts after `deadline`. `indices` is left with those that are still to be tried.
    pub fn first_failure(
        &self,
        sequence: &Sequence<'_>,
        indices: &mut Range<usize>,
        deadline: Instant,
        mode: Mode,
        wanted: Wanted<'_>,
    ) -> Result<Option<Arc<Trial>>, Failure> {
        while let Some(mut trial) = self.in_parallel(sequence, indices, deadline, mode, wanted)? {
            if trial.verdict == Verdict::Timeout && mode == Mode::Judged {
                trial = self.alone(trial.question.clone(), mode)?;
            }
            if trial.has_failed() && wanted(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    fn in_parallel(
        &self,
        sequence: &Sequence<'_>,
        indices: &mut Range<usize>,
        deadline: Instant,
        mode: Mode,
        wanted: Wanted<'_>,
    ) -> Result<Option<Arc<Trial>>, Failure> {
        let (queue, failures) = (Mutex::new(indices.clone()), Mutex::new(Vec::new()));
        let next = || (locked(&failures).is_empty() && Instant::now() < deadline).then(|| locked(&queue).next())?;
        let attempt = |index, worker| {
            let question = sequence(index, worker)?.filter(|question| !self.has_passed(question, mode));
            let trial = question.map(|question| self.trial(question, worker, mode, false)).transpose()?;
            Ok(trial.filter(|trial| trial.has_failed() && wanted(trial)))
        };
        let work = |worker| {
            while let Some(index) = next() {
                if let Some(failure) = attempt(index, worker).transpose() {
                    locked(&failures).push((index, failure));
                }
            }
        };
        thread::scope(|scope| {
            // A thread that cannot be started leaves its share to the others.
            for worker in 1..self.settings.threads {
                drop(thread::Builder::new().spawn_scoped(scope, move || work(worker)));
            }
            work(0);
        });
        let first = locked(&failures).drain(..).min_by_key(|&(index, _)| index);
        indices.start = first.as_ref().map_or(locked(&queue).start, |(index, _)| index + 1);
        first.map(|(_, trial)| trial).transpose()
    }

    fn has_passed(&self, question: &Question, mode: Mode) -> bool {
        let record = self.record();
        record.passed.get(&record.key(question, mode)) == Some(&true)
    }

    fn trial(&self, question: Question, worker: usize, mode: Mode, is_alone: bool) -> Result<Arc<Trial>, Failure> {
        let Settings { time_limit, memory_limit, ref files, .. } = *self.settings;
        let time = match mode {
            Mode::Judged => time_limit,
            Mode::Within(limit) => limit,
            Mode::Sanitized => 3 * time_limit,
        };
        let sanitized = mode == Mode::Sanitized;
        let measured = !sanitized && (is_alone || memory_limit.is_some() || question.input.len() > WORTH_MEASURING);
        let conditions = Conditions {
            files,
            sanitized,
            measured,
            memory_limit,
            ..Conditions::plain(worker, bounds(&question, time))
        };
        let run = self.program.run(&question.input, conditions)?;
        let trial = match self.program.built.source.as_ref().filter(|_| sanitized) {
            Some((file, text)) => {
                let finding = Finding::read(&run.stderr, file, text).filter(|_| !run.succeeded());
                Trial::sanitized(question, run, finding)
            }
            None => Trial::new(question, run),
        };
        self.progress.inc(1);
        let mut record = self.record();
        if !record.has_started && !sanitized {
            self.program.check_started(&trial.run)?;
            record.has_started = !trial.has_failed();
        }
        record.add(&trial, mode);
        Ok(trial)
    }
}

impl Record {
    fn key(&self, question: &Question, mode: Mode) -> u64 {
        self.hasher.hash_one((&question.input, mode == Mode::Sanitized))
    }

    fn add(&mut self, trial: &Arc<Trial>, mode: Mode) {
        // A time-out beside other runs may be their fault, so it is no evidence until `alone` bears it out.
        if trial.verdict == Verdict::Timeout {
            return;
        }
        let before = self.passed.insert(self.key(&trial.question, mode), !trial.has_failed());
        if mode != Mode::Sanitized {
            self.quickest = Some(self.quickest.map_or(trial.run.time, |time| time.min(trial.run.time)));
            self.peak_memory = self.peak_memory.max(trial.run.peak_memory);
        }
        if before.is_none() && (mode != Mode::Sanitized || trial.has_failed()) {
            self.evidence.add(trial);
        }
    }
}

/// A long answer may be padded into columns, so there is room for several times its length.
fn bounds(question: &Question, time: Duration) -> Bounds {
    Bounds { time, output: (4 * question.expected.len() as u64).next_multiple_of(OUTPUT_LIMIT).max(OUTPUT_LIMIT) }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
