//! Makes a failing input as small as time allows.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use waygrid_draw::tr;
use waygrid_draw::words::count;

use super::session::Subject;
use super::tester::{Mode, Sequence, Tester, Wanted};
use super::trial::{Trial, Verdict};
use crate::contest::case::Case;
use crate::contest::choice::Contest;
use crate::contest::edits::PASSES;
use crate::contest::inputs::Inputs;
use crate::contest::problem::SHORT_LINES;
use crate::contest::question::Question;
use crate::exit::Failure;

/// An input with more marks has thousands of edits, and nobody will read its numbers.
const MANY_MARKS: usize = 50;
/// So many edits in a row without success end a pass over such an input.
const PATIENCE: usize = 200;

/// The smallest wanted failure that was found, and whether time ran out first.
pub(super) fn shrink(
    tester: &Tester<'_>,
    subject: &Subject<'_>,
    found: Arc<Trial>,
    wanted: Wanted<'_>,
    time: Duration,
) -> Result<(Arc<Trial>, bool), Failure> {
    let began = Instant::now();
    let run = |mode, time| {
        let mut shrinker =
            Shrinker { tester, mode, wanted, deadline: began + time, best: found.clone(), ran_out: false };
        tester.record().evidence.is_shrinking = true;
        match *subject {
            Subject::Known(contest, inputs) => CaseShrinker { shrinker: &mut shrinker, contest, inputs }.run()?,
            Subject::External(external) => external.shrink(&mut shrinker)?,
        }
        tester.record().evidence.is_shrinking = false;
        Ok((shrinker.best, shrinker.ran_out))
    };
    if found.verdict != Verdict::Timeout {
        return run(if found.finding.is_some() { Mode::Sanitized } else { Mode::Judged }, time);
    }
    // A program that loops for ever shows it in a moment, and waiting out the limit each time would allow few edits.
    // For one that is merely slow, a margin keeps the result from passing on a better day.
    for (mode, time) in [(tester.moment(), time / 2), (Mode::Within(tester.settings.time_limit.mul_f64(1.5)), time)] {
        let (smaller, ran_out) = run(mode, time)?;
        if Arc::ptr_eq(&smaller, &found) {
            return Ok((smaller, ran_out));
        }
        let trial = tester.alone(smaller.question.clone(), Mode::Judged)?;
        if trial.has_failed() && wanted(&trial) {
            return Ok((trial, ran_out));
        }
    }
    Ok((found, true))
}

pub struct Shrinker<'a> {
    tester: &'a Tester<'a>,
    mode: Mode,
    wanted: Wanted<'a>,
    deadline: Instant,
    best: Arc<Trial>,
    ran_out: bool,
}

impl Shrinker<'_> {
    /// The smallest input so far.
    pub fn best(&self) -> Question {
        self.best.question.clone()
    }

    /// Takes the first of some smaller inputs that the program fails, if there is one.
    pub fn improve(&mut self, smaller: &Sequence<'_>, indices: &mut Range<usize>) -> Result<bool, Failure> {
        let lines = count(self.best.question.lines() as u64, "line");
        self.tester.announce(tr!("shrinking an input of {lines}", lines));
        let found = self.tester.first_failure(smaller, indices, self.deadline, self.mode, self.wanted)?;
        self.ran_out |= found.is_none() && indices.start < indices.end;
        Ok(found.map(|trial| self.best = trial).is_some())
    }
}

/// Shrinks an input whose form is known.
struct CaseShrinker<'a, 'b> {
    shrinker: &'a mut Shrinker<'b>,
    contest: &'a Contest,
    inputs: Inputs<'a>,
}

impl CaseShrinker<'_, '_> {
    fn case(&self) -> Case {
        self.shrinker.best.question.case.clone().expect("a known problem's questions are made from cases")
    }

    fn run(mut self) -> Result<(), Failure> {
        let inputs = self.inputs;
        let mut corners = inputs.corner_cases();
        corners.sort_by_key(Case::weight);
        self.improve(&|index| corners.get(index).cloned(), &mut (0..corners.len()))?;
        // Edits stop at a local minimum. A smaller input may be unlike it, so some are also drawn afresh.
        let mut drawn = 0;
        loop {
            while self.edit()? {}
            let (case, is_long) = (self.case(), self.shrinker.best.question.lines() > SHORT_LINES);
            let afresh = |index: usize| {
                let made = match index % 8 {
                    0 => inputs.short(index, 3 + index as u32 % 11),
                    _ if case.marks.len() > MANY_MARKS => None,
                    _ => inputs.thinned(&case, index),
                };
                made.filter(|made| made.marks.len() < case.marks.len())
            };
            let tries = if is_long { 4000 } else { 5 * case.marks.len().min(SHORT_LINES).saturating_sub(1).pow(2) };
            let mut indices = drawn..drawn + tries;
            // No edit helps by now, so this search may run out of time without the result being unfinished.
            let ran_out = self.shrinker.ran_out;
            if !self.improve(&afresh, &mut indices)? {
                self.shrinker.ran_out = ran_out;
                return Ok(());
            }
            drawn = indices.start;
        }
    }

    /// Goes once through each kind of edit, and says whether any helped.
    fn edit(&mut self) -> Result<bool, Failure> {
        let (problem, before) = (self.inputs.problem, self.case());
        for pass in &PASSES[..if before.marks.len() > MANY_MARKS { 2 } else { PASSES.len() }] {
            let mut next = 0;
            loop {
                let case = self.case();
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
        Ok(self.case().weight() < before.weight())
    }

    fn improve(
        &mut self,
        cases: &(dyn Fn(usize) -> Option<Case> + Sync),
        indices: &mut Range<usize>,
    ) -> Result<bool, Failure> {
        let (contest, problem, best) = (self.contest, self.inputs.problem, self.case());
        // An input with a route to draw teaches more, so the route is given up only to save a line.
        let (weight, has_route) = (best.weight(), problem.model(&best).is_some());
        let is_as_clear =
            |case: &Case| case.marks.len() < best.marks.len() || !has_route || problem.model(case).is_some();
        let smaller = |index, _| {
            let case = cases(index).filter(|case| case.weight() < weight && is_as_clear(case));
            case.map(|case| Question::new(contest, case)).transpose()
        };
        self.shrinker.improve(&smaller, indices)
    }
}
