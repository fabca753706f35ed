//! Makes a failing input as small as time allows.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::case::Case;
use super::edits::PASSES;
use super::hunt::confirmed_failure;
use super::inputs::SHORT_LINES;
use super::tester::{Sequence, Tester};
use super::trial::{Trial, Verdict};
use crate::exit::Failure;

/// An input with more marks has thousands of edits, and nobody will read its numbers.
const MANY_MARKS: usize = 50;
/// So many edits in a row without success end a pass over such an input.
const PATIENCE: usize = 200;

pub fn shrink(tester: &Tester<'_>, found: Trial, time: Duration) -> Result<Trial, Failure> {
    let began = Instant::now();
    let shrinker =
        |limit, time| Shrinker { tester, limit, deadline: began + time, best: None, case: found.case.clone() };
    if found.verdict() != Verdict::Timeout {
        return Ok(shrinker(None, time).run()?.unwrap_or(found));
    }
    // A program that loops for ever shows it in a moment, and waiting out the limit each time would allow few edits.
    // For one that is merely slow, a margin keeps the result from passing on a better day.
    let quickest = tester.record().quickest.unwrap_or(tester.time_limit / 32);
    let moment = (4 * quickest + Duration::from_millis(50)).min(tester.time_limit);
    for (limit, time) in [(moment, time / 2), (tester.time_limit.mul_f64(1.5), time)] {
        let Some(smaller) = shrinker(Some(limit), time).run()? else { break };
        let trial = tester.alone(smaller.case)?;
        if trial.verdict() != Verdict::Right {
            return Ok(trial);
        }
    }
    Ok(found)
}

struct Shrinker<'a> {
    tester: &'a Tester<'a>,
    /// For a time-out, the limit to use in place of the real one.
    limit: Option<Duration>,
    deadline: Instant,
    case: Case,
    /// The trial of `case`, once that is smaller than what was found.
    best: Option<Trial>,
}

impl Shrinker<'_> {
    fn run(mut self) -> Result<Option<Trial>, Failure> {
        let inputs = self.tester.inputs;
        let mut corners = inputs.corner_cases();
        corners.sort_by_key(Case::weight);
        self.improve(&|index| corners.get(index).cloned(), &mut (0..corners.len()))?;
        // Edits stop at a local minimum. A smaller input may be unlike it, so some are also drawn afresh.
        let mut drawn = 0;
        loop {
            while self.edit()? {}
            let (case, is_long) = (self.case.clone(), self.lines() > SHORT_LINES);
            let afresh = |index: usize| {
                let made = match index % 8 {
                    0 => inputs.short(index, 3 + index as u32 % 11),
                    _ if case.marks.len() > MANY_MARKS => None,
                    _ => inputs.thinned(&case, index),
                };
                made.filter(|made| made.marks.len() < case.marks.len())
            };
            let mut indices = drawn..drawn + if is_long { 4000 } else { 5 * case.marks.len().saturating_sub(1).pow(2) };
            if !self.improve(&afresh, &mut indices)? {
                return Ok(self.best);
            }
            drawn = indices.start;
        }
    }

    fn lines(&self) -> usize {
        self.tester.inputs.problem.text(&self.case).lines().count()
    }

    /// Goes once through each kind of edit, and says whether any helped.
    fn edit(&mut self) -> Result<bool, Failure> {
        let (problem, before) = (self.tester.inputs.problem, self.case.weight());
        for pass in &PASSES[..if self.case.marks.len() > MANY_MARKS { 2 } else { PASSES.len() }] {
            let mut next = 0;
            loop {
                let case = self.case.clone();
                let edits = pass(&case);
                let offered = AtomicUsize::new(0);
                let is_patient = || case.marks.len() <= MANY_MARKS || offered.load(Relaxed) < PATIENCE;
                let edited = |index: usize| {
                    let edited = is_patient().then(|| edits[index].apply(problem, &case))??;
                    offered.fetch_add(1, Relaxed);
                    Some(edited)
                };
                let mut indices = next..edits.len();
                if !self.improve(&edited, &mut indices)? {
                    break;
                }
                // What now stands in the place of the edit that helped is much like it.
                next = indices.start - 1;
            }
        }
        Ok(self.case.weight() < before)
    }

    /// Takes the first smaller input that the program fails, if there is one.
    fn improve(&mut self, sequence: Sequence<'_>, indices: &mut Range<usize>) -> Result<bool, Failure> {
        self.tester.announce(format!("shrinking an input of {} lines", self.lines()));
        let (problem, weight) = (self.tester.inputs.problem, self.case.weight());
        // An input with a route to draw teaches more, so the route is given up only to save a line.
        let has_route = problem.model(&self.case).is_some();
        let is_as_clear =
            |case: &Case| case.marks.len() < self.case.marks.len() || !has_route || problem.model(case).is_some();
        let smaller = |index| sequence(index).filter(|case| case.weight() < weight && is_as_clear(case));
        let found = match self.limit {
            Some(limit) => self.tester.first_failure(&smaller, indices, self.deadline, limit)?,
            None => confirmed_failure(self.tester, &smaller, indices, self.deadline)?,
        };
        let Some(trial) = found else { return Ok(false) };
        self.case = trial.case.clone();
        self.best = Some(trial);
        Ok(true)
    }
}
