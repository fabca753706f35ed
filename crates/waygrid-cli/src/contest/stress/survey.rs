//! Runs a program that has failed on more inputs, to learn which known mistakes it makes and what else it fails.

use std::time::{Duration, Instant};

use waygrid_draw::tr;

use super::diagnosis::{Diagnosis, Models};
use super::evidence::Fault;
use super::session::Subject;
use super::tester::{Mode, Tester};
use super::trial::{Trial, Verdict};
use crate::contest::case::Case;
use crate::contest::inputs::Shape;
use crate::contest::question::Question;
use crate::exit::Failure;

/// The inputs that are bred for each doubt in each round.
const PER_DOUBT: usize = 10;
const MOST_ROUNDS: usize = 3;
/// The runs are few, so a quick program gets them all however short `--seconds` is.
const LEAST_TIME: Duration = Duration::from_secs(4);
/// What comparing answers with the models may take, however little time there is for runs.
const LEAST_THOUGHT: Duration = Duration::from_secs(10);

pub fn survey<'a>(tester: &Tester<'_>, subject: &Subject<'a>, time: Duration) -> Result<Diagnosis<'a>, Failure> {
    let Subject::Known(contest, inputs) = *subject else { return Ok(Diagnosis::default()) };
    let time = time.max(LEAST_TIME);
    tester.announce(tr!("comparing with known mistakes"));
    let run = |count: usize, time: Duration, make: &(dyn Fn(usize) -> Option<Case> + Sync)| {
        let sequence = |index, _| make(index).map(|case| Question::new(contest, case)).transpose();
        let (deadline, mut indices) = (Instant::now() + time, 0..count);
        while !indices.is_empty() && Instant::now() < deadline {
            let has_timed_out = tester.record().evidence.endings.contains_key(&Fault::Timeout);
            let mode = if has_timed_out { tester.moment() } else { Mode::Judged };
            let wanted = |trial: &Trial| trial.verdict == Verdict::Timeout && !has_timed_out;
            tester.first_failure(&sequence, &mut indices, deadline, mode, &wanted)?;
        }
        Ok::<_, Failure>(())
    };
    let corners = <[_; 2]>::from(inputs.corner_cases_by_worth()).concat();
    run(corners.len(), time / 2, &|index| corners.get(index).cloned())?;
    // Long routes tell a small infinity from a small board.
    let (least, most) = inputs.problem.sides().into_inner();
    run(38, time / 4, &|index| match index {
        ..6 => inputs.shaped(Shape::Long, (12 + 8 * index as u32).clamp(least, most), index),
        6..36 => inputs.growing(2 * (index - 6)),
        _ => inputs.full_size(index - 36),
    })?;

    let models = Models::new(contest);
    let diagnose = || {
        let answers = tester.record().evidence.answers();
        Diagnosis::new(&models, &answers, Instant::now() + time.max(LEAST_THOUGHT))
    };
    let (mut diagnosis, mut probed) = (diagnose(), Vec::new());
    for round in 0..MOST_ROUNDS {
        let doubts: Vec<_> = diagnosis.doubts.iter().filter(|&doubt| !probed.contains(doubt)).cloned().collect();
        if doubts.is_empty() {
            break;
        }
        run(doubts.len() * PER_DOUBT, time / 4, &|index| {
            let [one, other] = &doubts[index % doubts.len()];
            inputs.telling_apart(one, other, 1000 * round + index)
        })?;
        probed.extend(doubts);
        diagnosis = diagnose();
    }
    Ok(diagnosis)
}
