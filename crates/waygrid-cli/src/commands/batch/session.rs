//! Answers queries in groups, on a level that edits change and that is prepared once that pays.

use std::collections::BTreeMap;
use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use waygrid::{Diagnostic, Level, Profiles, Query};
use waygrid_draw::Narrator;
use waygrid_json::{Ask, Context, CrowdCall, Edit, Request, World, solver_of};

use super::Args;
use super::printer::{Line, Printer};
use crate::exit::{Exit, Failure};
use crate::input::{Input, Origin};

/// The most queries that wait for an answer, which bounds memory.
const GROUP: usize = 4096;
/// A group that is likely to take less is not worth starting threads for.
const BRIEF: Duration = Duration::from_micros(200);

pub struct Session {
    profiles: World,
    /// Until the level has been edited, given to a crowd, or exchanged for the one whose water is open.
    origin: Option<Origin>,
    /// What the flags say of every query.
    defaults: Query,
    warnings: Vec<Diagnostic>,
    threads: usize,
    /// What a query of the last group took on average.
    pace: Duration,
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
            profiles: profiles.into(),
            origin: Some(input.origin),
            defaults: input.query,
            warnings: input.warnings,
            threads: args.threads.map_or(0, usize::from),
            pace: BRIEF,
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

    /// Whether the level has walkers to plan for.
    pub fn has_crowd(&self) -> bool {
        self.profiles.base().level().crowd().is_some()
    }

    pub fn expect_lines(&mut self, lines: usize) {
        if self.total.replace(lines).is_none() {
            self.printer.show_progress(lines);
        }
    }

    /// Fills in what the flags say, and opens the water if the request starts on it.
    fn complete(&mut self, Request { query, .. }: &mut Request) -> io::Result<()> {
        if let Some(level) = self.origin.as_ref().and_then(|origin| origin.afloat(query.starts.iter().copied())) {
            self.answer()?;
            self.open_water(level);
        }
        query.budget = query.budget.or(self.defaults.budget);
        for (name, &value) in &self.defaults.walker.vars {
            query.walker.vars.entry(name.clone()).or_insert(value);
        }
        Ok(())
    }

    /// Answers any call at once.
    pub fn ask(&mut self, line: Line, ask: Ask, mut request: Request) -> io::Result<()> {
        self.complete(&mut request)?;
        self.answer()?;
        let fatal_move = |solver: &_, replay: &_| Narrator::new(solver, None).fatal_move(replay);
        let (profiles, id, warnings) = (&*self.profiles, line.id.as_ref(), &self.warnings[..]);
        match ask.answer(&request, Context { profiles, id, warnings, confirms: true, fatal_move }) {
            Ok((text, is_yes)) => self.printer.told(&text, is_yes),
            Err(error) => self.refuse(line, &error.into()),
        }
    }

    /// Adds a query to those that wait.
    pub fn solve(&mut self, line: Line, mut request: Request) -> io::Result<()> {
        self.complete(&mut request)?;
        if request.profile != self.profile || !request.is_plain_query() {
            self.answer()?;
        }
        let solver = match request.solver(&self.profiles) {
            Ok(solver) => solver,
            Err(error) => return self.refuse(line, &error.into()),
        };
        if !request.is_plain_query() {
            let (began, result) = (Instant::now(), request.outcome(solver));
            return self.printer.answered(
                &line,
                solver.level(),
                &request.with_goal_of(solver),
                result,
                began.elapsed(),
            );
        }
        let number = line.number;
        self.lines.push(line);
        self.queries.push(if request.safe { request.with_goal_of(solver).into_owned() } else { request.query });
        self.profile = request.profile;
        self.asked += 1;
        // Deciding only at these counts keeps the routes the same however the input arrives.
        if self.asked.is_multiple_of(GROUP) || self.asked >= 32 && self.asked.is_power_of_two() {
            self.answer()?;
            self.prepare_if_it_pays(number);
        }
        Ok(())
    }

    fn open_water(&mut self, level: Level) {
        let other = |name: &str| Some((name.to_owned(), self.profiles.get(name).ok()?.level().clone()));
        if let Ok(profiles) = profiles_of(level, self.profiles.names().filter_map(other).collect()) {
            (self.profiles, self.origin) = (profiles.into(), None);
        }
    }

    /// Where the number of queries is not known, as many more are expected as there have been.
    fn prepare_if_it_pays(&mut self, line: usize) {
        let ahead = self.total.map_or(1.0, |total| total.saturating_sub(line) as f64 / self.asked as f64);
        for (profile, gain) in self.gains.iter_mut().filter(|(_, gain)| **gain * ahead >= 1.0) {
            let began = Instant::now();
            if self.profiles.edit(|all| all.prepare_one(profile.as_deref())).is_ok() {
                (*gain, self.preparing) = (f64::NEG_INFINITY, self.preparing + began.elapsed());
            }
        }
    }

    pub fn edit(&mut self, line: Line, edit: Edit) -> io::Result<()> {
        self.answer()?;
        match self.profiles.edit(|all| edit.make(all)) {
            Ok(removed) => {
                self.origin = None;
                self.gains.clear();
                self.printer.told(&waygrid_json::identified(line.id.as_ref(), Edit::answer(removed)), true)
            }
            Err(error) => self.refuse(line, &error.into()),
        }
    }

    pub fn crowd(&mut self, line: Line, call: CrowdCall) -> io::Result<()> {
        self.answer()?;
        let crowd = self.profiles.crowd().inspect(|_| self.origin = None);
        match crowd.and_then(|crowd| call.answer(crowd, line.id.as_ref())) {
            Ok(text) => self.printer.told(&text, true),
            Err(error) => self.refuse(line, &error.into()),
        }
    }

    pub fn refuse(&mut self, line: Line, failure: &Failure) -> io::Result<()> {
        self.answer()?;
        self.printer.refused(&line, failure)
    }

    /// Answers the queries that wait.
    fn answer(&mut self) -> io::Result<()> {
        if self.queries.is_empty() {
            return Ok(());
        }
        let solver = solver_of(&self.profiles, self.profile.as_deref()).unwrap_or(self.profiles.base());
        let (gain, count) = (self.gains.entry(self.profile.clone()).or_default(), self.queries.len() as u32);
        let threads = if self.pace * count < BRIEF { 1 } else { self.threads };
        let (mut written, mut spent) = (Ok(()), Duration::ZERO);
        solver.batch(&self.queries, threads, |reply| {
            *gain += reply.result.as_ref().map_or(0.0, |outcome| solver.gain_from_preparing(outcome));
            spent += reply.elapsed;
            let (line, query) = (&self.lines[reply.index], &self.queries[reply.index]);
            written = self.printer.answered(line, solver.level(), query, reply.result.map(Some), reply.elapsed);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        self.pace = spent / count;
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
