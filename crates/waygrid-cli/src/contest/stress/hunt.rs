//! Looks for inputs that the program fails.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use waygrid_draw::tr;

use super::evidence::Fault;
use super::session::Subject;
use super::tester::{Mode, Sequence, Tester};
use super::trial::{Trial, Verdict};
use crate::contest::question::Question;
use crate::exit::Failure;

#[derive(Clone)]
struct Phase<'a> {
    name: String,
    sequence: &'a Sequence<'a>,
    mode: Mode,
    indices: Range<usize>,
    /// How many inputs each round adds.
    quota: usize,
    /// Whether a sound program answers its inputs in a moment.
    is_small: bool,
}

impl<'a> Phase<'a> {
    fn new(name: String, sequence: &'a Sequence<'a>, quota: usize, is_small: bool) -> Self {
        Self { name, sequence, mode: Mode::Judged, indices: 0..0, quota, is_small }
    }
}

/// The first failure. With `--keep-going` the hunt takes all its time, and the others are left in the tester's record.
pub fn hunt(tester: &Tester<'_>, subject: &Subject<'_>) -> Result<Option<Arc<Trial>>, Failure> {
    match *subject {
        Subject::Known(contest, inputs) => {
            let corners = <[_; 2]>::from(inputs.corner_cases_by_worth()).concat();
            let ask = |case: Option<_>| case.map(|case| Question::new(contest, case)).transpose();
            let corner = |index: usize, _| ask(corners.get(index).cloned());
            let (growing, full_size) = (|index, _| ask(inputs.growing(index)), |index, _| ask(inputs.full_size(index)));
            let phases = vec![
                Phase { indices: 0..corners.len(), ..Phase::new(tr!("corner cases"), &corner, 0, true) },
                Phase::new(tr!("random inputs"), &growing, 600, true),
                Phase::new(tr!("full-size inputs"), &full_size, 14, false),
            ];
            in_rounds(tester, phases)
        }
        Subject::External(external) => {
            let generated = |index, worker| external.generated(index, worker, usize::MAX);
            in_rounds(tester, vec![Phase::new(tr!("generated inputs"), &generated, 200, false)])
        }
    }
}

/// A quick program meets every phase within the first seconds, and a slow one is cut short in each so that it meets
/// them too.
fn in_rounds(tester: &Tester<'_>, mut phases: Vec<Phase<'_>>) -> Result<Option<Arc<Trial>>, Failure> {
    let (end, keep_going) = (Instant::now() + tester.settings.seconds, tester.settings.keep_going);
    if tester.program.built.sanitized.is_some() {
        // These runs take ten times as long, so they are fewer.
        let sanitized = phases.clone().into_iter().map(|phase| Phase {
            name: tr!("{inputs}, with sanitizers", inputs = phase.name),
            mode: Mode::Sanitized,
            quota: phase.quota.min(phase.quota / 10 + 3),
            ..phase
        });
        phases.extend(sanitized);
    }
    let (count, mut first) = (phases.len(), None);
    loop {
        for (place, phase) in phases.iter_mut().enumerate() {
            tester.announce(phase.name.clone());
            let now = Instant::now();
            let deadline = now + end.saturating_duration_since(now) * 2 / (count - place + 1) as u32;
            phase.indices.end += phase.quota;
            first = first.or(go_through(tester, phase, deadline)?);
            if first.is_some() && !keep_going {
                return Ok(first);
            }
        }
        if Instant::now() >= end {
            if phases[0].quota == 0 && !phases[0].indices.is_empty() {
                tester.note(&tr!("time ran out before all the corner cases were tried; a larger --seconds tries more"));
            }
            return Ok(first);
        }
    }
}

fn go_through(tester: &Tester<'_>, phase: &mut Phase<'_>, deadline: Instant) -> Result<Option<Arc<Trial>>, Failure> {
    let (keep_going, mut first) = (tester.settings.keep_going, None);
    // However slow the program, no phase is left out.
    if phase.indices.start == 0 {
        phase.indices.start = 1;
        first =
            (phase.sequence)(0, 0)?.map(|it| tester.alone(it, phase.mode)).transpose()?.filter(|it| it.has_failed());
    }
    while first.is_none() || keep_going {
        // Once one time-out is known, waiting for more would only use up the time.
        let has_timed_out = tester.record().evidence.endings.contains_key(&Fault::Timeout);
        let mode =
            if has_timed_out && phase.is_small && phase.mode == Mode::Judged { tester.moment() } else { phase.mode };
        let is_first = first.is_none();
        let wanted = |trial: &Trial| if trial.verdict == Verdict::Timeout { !has_timed_out } else { is_first };
        let Some(trial) = tester.first_failure(phase.sequence, &mut phase.indices, deadline, mode, &wanted)? else {
            break;
        };
        first.get_or_insert(trial);
    }
    Ok(first)
}
