//! Looks for an input that the program fails, and then for evidence of a known mistake.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::problem::Mistake;
use super::tester::{Sequence, Tester};
use super::trial::{Trial, Verdict};
use crate::exit::Failure;

struct Phase<'a> {
    name: &'static str,
    sequence: Sequence<'a>,
    indices: Range<usize>,
    /// How many inputs each round adds.
    quota: usize,
    /// The part of the time left that it may take.
    share: f64,
}

/// Goes through the phases in rounds. A quick program meets full-size inputs within the first second, and a slow one
/// is cut short in each phase so that it meets them too.
pub fn find_failure(tester: &Tester<'_>, time: Duration) -> Result<Option<Trial>, Failure> {
    let (inputs, end) = (tester.inputs, Instant::now() + time);
    let corners = <[_; 2]>::from(inputs.corner_cases_by_worth()).concat();
    let mut phases = [
        Phase {
            name: "corner cases",
            sequence: &|i| corners.get(i).cloned(),
            indices: 0..corners.len(),
            quota: 0,
            share: 0.5,
        },
        Phase { name: "random inputs", sequence: &|i| inputs.growing(i), indices: 0..0, quota: 600, share: 0.6 },
        Phase { name: "full-size inputs", sequence: &|i| inputs.full_size(i), indices: 0..0, quota: 14, share: 1.0 },
    ];
    loop {
        for phase in &mut phases {
            tester.announce(phase.name);
            let now = Instant::now();
            let deadline = now + end.saturating_duration_since(now).mul_f64(phase.share);
            phase.indices.end += phase.quota;
            let untried = phase.indices.start;
            let mut found = confirmed_failure(tester, phase.sequence, &mut phase.indices, deadline)?;
            // However slow the program, no phase is left out.
            if untried == 0 && phase.indices.start == 0 {
                phase.indices.start = 1;
                found = (phase.sequence)(0).map(|case| tester.alone(case)).transpose()?;
            }
            if let Some(trial) = found.filter(|trial| trial.verdict() != Verdict::Right) {
                return Ok(Some(trial));
            }
        }
        if Instant::now() >= end {
            if !phases[0].indices.is_empty() {
                tester.note("time ran out before all the corner cases were tried; a larger --seconds tries more");
            }
            return Ok(None);
        }
    }
}

/// The first failure, where a time-out counts only if it happens again with the machine to itself.
pub fn confirmed_failure(
    tester: &Tester<'_>,
    sequence: Sequence<'_>,
    indices: &mut Range<usize>,
    deadline: Instant,
) -> Result<Option<Trial>, Failure> {
    while let Some(trial) = tester.first_failure(sequence, indices, deadline, tester.time_limit)? {
        let trial = if trial.verdict() == Verdict::Timeout { tester.alone(trial.case)? } else { trial };
        if trial.verdict() != Verdict::Right {
            return Ok(Some(trial));
        }
    }
    Ok(None)
}

/// Puts the suspects to the test, first where they go wrong and then at large, and gives a hint if one stands up.
pub fn find_hint(tester: &Tester<'_>, time: Duration) -> Result<Option<String>, Failure> {
    tester.announce("comparing with known mistakes");
    let (inputs, deadline) = (tester.inputs, Instant::now() + time);
    let suspects = || tester.record().suspects.left.clone();
    let first: Vec<&Mistake> = suspects();
    let mut corners = inputs.corner_cases();
    corners.sort_by_cached_key(|case| first.iter().all(|mistake| (mistake.solve)(case) == inputs.problem.model(case)));
    let probe = |index: usize| {
        let left = suspects();
        let aim = left.get(index / 3 % left.len().max(1))?;
        match index % 3 {
            0 => corners.get(index / 3).cloned(),
            _ if index >= 60 => None,
            1 => inputs.aimed_at(aim, index),
            _ => inputs.growing(index),
        }
    };
    let mut indices = 0..3 * corners.len().max(20);
    while !suspects().is_empty() && confirmed_failure(tester, &probe, &mut indices, deadline)?.is_some() {}
    Ok(tester.record().suspects.hint())
}
