//! Answers queries in groups, on a level that edits change and that is prepared once that pays.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use waygrid::{Cell, Level, Profiles, Query};

use super::Args;
use super::printer::{Line, Printer};
use crate::exit::{Exit, Failure};
use crate::input::{Input, Origin};

/// The most queries that wait for an answer, which bounds memory.
const GROUP: usize = 4096;

pub struct Session {
    profiles: Profiles,
    /// Until the level has been edited, or exchanged for the one whose water is open.
    origin: Option<Origin>,
    /// What the flags say of every query.
    defaults: Query,
    threads: usize,
    printer: Printer,
    /// The queries that wait, all for one profile.
    profile: Option<String>,
    lines: Vec<Line>,
    queries: Vec<Query>,
    asked: usize,
    /// The lines of a file whose length is known.
    total: Option<usize>,
    /// For each profile, the part of the cost of preparing that it would have saved since the last edit.
    gains: BTreeMap<Option<String>, f64>,
    began: Instant,
    preparing: Duration,
}

fn profiles_of(level: Level, others: Vec<(String, Level)>) -> waygrid::Result<Profiles> {
    let mut profiles = Profiles::new(level);
    others.into_iter().try_for_each(|(name, level)| profiles.insert(name, level))?;
    Ok(profiles)
}

impl Session {
    pub fn new(args: &Args, input: Input, printer: Printer) -> Result<Self, Failure> {
        let (mut profiles, began) = (profiles_of(input.level, input.profiles)?, Instant::now());
        if args.prepare {
            profiles.prepare();
        }
        Ok(Self {
            profiles,
            origin: Some(input.origin),
            defaults: input.query,
            threads: args.threads.map_or(0, usize::from),
            printer,
            profile: None,
            lines: Vec::new(),
            queries: Vec::new(),
            asked: 0,
            total: None,
            gains: BTreeMap::new(),
            began,
            preparing: if args.prepare { began.elapsed() } else { Duration::ZERO },
        })
    }

    pub fn has_floors(&self) -> bool {
        self.profiles.base().level().has_floors()
    }

    pub fn expect_lines(&mut self, lines: usize) {
        if self.total.replace(lines).is_none() {
            self.printer.show_progress(lines);
        }
    }

    pub fn ask(&mut self, line: Line, profile: Option<String>, mut query: Query) -> io::Result<()> {
        if let Some(Err(error)) = profile.as_deref().map(|name| self.profiles.get(name)) {
            return self.refuse(line, &error.into());
        }
        if profile != self.profile {
            self.answer()?;
            self.profile = profile;
        }
        if let Some(level) = self.origin.as_ref().and_then(|origin| origin.afloat(query.starts.iter().copied())) {
            self.answer()?;
            self.open_water(level);
        }
        query.budget = self.defaults.budget;
        for (name, &value) in &self.defaults.walker.vars {
            query.walker.vars.entry(name.clone()).or_insert(value);
        }
        self.lines.push(line);
        self.queries.push(query);
        self.asked += 1;
        // Deciding only at these counts keeps the routes the same however the input arrives.
        if self.asked.is_multiple_of(GROUP) || self.asked >= 32 && self.asked.is_power_of_two() {
            self.answer()?;
            self.prepare_if_it_pays(line.number);
        }
        Ok(())
    }

    fn open_water(&mut self, level: Level) {
        let other = |name: &str| Some((name.to_owned(), self.profiles.get(name).ok()?.level().clone()));
        if let Ok(profiles) = profiles_of(level, self.profiles.names().filter_map(other).collect()) {
            (self.profiles, self.origin) = (profiles, None);
        }
    }

    /// Where the number of queries is not known, as many more are expected as there have been.
    fn prepare_if_it_pays(&mut self, line: usize) {
        let ahead = self.total.map_or(1.0, |total| total.saturating_sub(line) as f64 / self.asked as f64);
        for (profile, gain) in self.gains.iter_mut().filter(|(_, gain)| **gain * ahead >= 1.0) {
            let began = Instant::now();
            if self.profiles.prepare_one(profile.as_deref()).is_ok() {
                (*gain, self.preparing) = (f64::NEG_INFINITY, self.preparing + began.elapsed());
            }
        }
    }

    pub fn edit(&mut self, line: Line, cells: Vec<Cell>, character: char) -> io::Result<()> {
        self.answer()?;
        match self.profiles.set_character(cells, character) {
            Ok(()) => {
                self.origin = None;
                self.gains.clear();
                self.printer.edited()
            }
            Err(error) => self.refuse(line, &error.into()),
        }
    }

    pub fn refuse(&mut self, line: Line, failure: &Failure) -> io::Result<()> {
        self.answer()?;
        self.printer.refused(line, failure)
    }

    /// Answers the queries that wait.
    fn answer(&mut self) -> io::Result<()> {
        if self.queries.is_empty() {
            return Ok(());
        }
        let named = self.profile.as_deref().and_then(|name| self.profiles.get(name).ok());
        let (solver, mut written) = (named.unwrap_or(self.profiles.base()), Ok(()));
        let gain = self.gains.entry(self.profile.clone()).or_default();
        solver.batch(&self.queries, self.threads, |reply| {
            *gain += reply.result.as_ref().map_or(0.0, |outcome| solver.gain_from_preparing(outcome));
            written = self.printer.answered(self.lines[reply.index], solver.level(), &self.queries[reply.index], reply);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.lines.clear();
        self.queries.clear();
        written
    }

    /// Answers the queries that wait, and sends all answers on their way.
    pub fn flush(&mut self) -> io::Result<()> {
        self.answer().and_then(|()| self.printer.flush())
    }

    /// The exit code and the summary.
    pub fn finish(self) -> (Exit, String) {
        let (exit, counts) = self.printer.finish();
        let mut summary = format!("{counts}; {:.3} s", (self.began.elapsed() - self.preparing).as_secs_f64());
        if !self.preparing.is_zero() {
            summary += &format!(", after {:.3} s of preparing", self.preparing.as_secs_f64());
        }
        (exit, summary)
    }
}
