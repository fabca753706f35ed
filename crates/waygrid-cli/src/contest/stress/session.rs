//! The whole test of one program.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use waygrid_draw::tr;

use super::diagnosis::Diagnosis;
use super::evidence::Fault;
use super::report::{Counterexample, Hint, Report};
use super::tester::{Mode, Tester};
use super::trial::{Trial, Verdict};
use super::{advice, hunt, shrink, survey};
use crate::contest::choice::Contest;
use crate::contest::external::External;
use crate::contest::inputs::Inputs;
use crate::contest::problem::SHORT_LINES;
use crate::contest::run::program::{Files, Program};
use crate::exit::Failure;

pub struct Settings {
    /// How long to look.
    pub seconds: Duration,
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub threads: usize,
    pub files: Files,
    pub keep_going: bool,
}

/// Where the questions and their answers come from.
pub enum Subject<'a> {
    Known(&'a Contest, Inputs<'a>),
    External(&'a External<'a>),
}

/// `title` begins the progress line and the notes.
pub fn test(program: &Program<'_>, subject: &Subject<'_>, settings: &Settings, title: &str) -> Result<Report, Failure> {
    let tester = Tester::new(program, settings, title);
    let (counterexamples, has_other_faults) = match hunt::hunt(&tester, subject)? {
        Some(found) => examine(&tester, subject, found)?,
        None if tester.runs() == 0 => return Err(Failure::new(tr!("no input could be made to test the program on"))),
        None => (Vec::new(), false),
    };
    let peak_memory = tester.record().peak_memory;
    let warnings = program.built.warnings.clone();
    Ok(Report { runs: tester.runs(), peak_memory, counterexamples, has_other_faults, warnings })
}

/// The counterexamples to report, and whether the program has faults that they do not show.
fn examine(
    tester: &Tester<'_>,
    subject: &Subject<'_>,
    found: Arc<Trial>,
) -> Result<(Vec<Counterexample>, bool), Failure> {
    let (seconds, began) = (tester.settings.seconds, Instant::now());
    // With the wrong files the program fails everything, which says nothing of its other faults.
    let may_be_files = found.finding.is_none()
        && tester.record().evidence.answers().iter().all(|it| it.has_failed() || it.got == found.got);
    let files_advice = if may_be_files { advice::on_files(tester, &found)? } else { None };
    if let Some(note) = files_advice {
        return Ok((vec![Counterexample { note: Some(note), ..described(tester, found, false)? }], false));
    } else if tester.settings.keep_going {
        return Ok((each_fault(tester, subject, found)?, false));
    }
    // An index past an array seldom spoils an answer, but a sanitizer sees it on far shorter inputs.
    let is_long = found.question.lines() > SHORT_LINES;
    let found = is_long.then(|| under_sanitizers(tester, &found)).transpose()?.flatten().unwrap_or(found);
    let (trial, ran_out) = shrink::shrink(tester, subject, found, &|_| true, seconds.mul_f64(0.75))?;
    let diagnosis = survey::survey(tester, subject, seconds.saturating_sub(began.elapsed()).max(seconds / 4))?;
    let fault = diagnosis.fault(&trial);
    let own_undefined = under_sanitizers(tester, &trial)?.and_then(|trial| Fault::of_ending(&trial));
    let own = if let Fault::Mistakes(own) = &fault { own.clone() } else { Vec::new() };
    let mut mistakes = if diagnosis.is_complete { diagnosis.mistakes() } else { own.clone() };
    mistakes.sort_by_key(|mistake| !own.contains(mistake));
    let mut has_other_faults = false;
    for (other, trial) in faults(tester, &diagnosis).iter().filter(|&(other, _)| *other != fault) {
        // One line of the source can show as undefined behaviour, as a crash and as a wrong answer.
        let undefined = under_sanitizers(tester, trial)?.and_then(|trial| Fault::of_ending(&trial));
        has_other_faults |= matches!(other, Fault::Mistakes(_)) || undefined.is_none() || undefined != own_undefined;
    }
    let hint = Hint::new(mistakes, diagnosis.is_complete);
    Ok((
        vec![Counterexample { hint, ..described(tester, trial, ran_out)? }],
        has_other_faults && fault != Fault::Unclear,
    ))
}

/// Shrinks the lightest failure of each fault, so that it stays one of that fault.
fn each_fault(tester: &Tester<'_>, subject: &Subject<'_>, first: Arc<Trial>) -> Result<Vec<Counterexample>, Failure> {
    let seconds = tester.settings.seconds;
    let diagnosis = survey::survey(tester, subject, seconds / 4)?;
    let mut found = faults(tester, &diagnosis);
    if found.is_empty() {
        found.insert(diagnosis.fault(&first), first);
    }
    let (end, mut shrunk) = (Instant::now() + seconds, Vec::new());
    for (done, (fault, trial)) in found.iter().enumerate() {
        let time = end.saturating_duration_since(Instant::now()) / (found.len() - done) as u32;
        let is_alike = |trial: &Trial| diagnosis.fault(trial) == *fault;
        shrunk.push(shrink::shrink(tester, subject, trial.clone(), &is_alike, time)?);
    }
    // Shrinking has made more evidence, by which two faults may turn out to be one.
    let diagnosis = survey::survey(tester, subject, seconds / 4)?;
    shrunk.sort_by_cached_key(|(trial, _)| trial.question.weight());
    let (mut counterexamples, mut told) = (Vec::new(), Vec::new());
    for (trial, ran_out) in shrunk {
        let mut fault = diagnosis.fault(&trial);
        let mistakes = if let Fault::Mistakes(own) = &fault { own.clone() } else { Vec::new() };
        let hint = Hint::new(mistakes.clone(), diagnosis.is_complete && mistakes == diagnosis.mistakes());
        let counterexample = Counterexample { hint, ..described(tester, trial, ran_out)? };
        if let Some(finding) = counterexample.finding.as_ref().filter(|_| mistakes.is_empty()) {
            fault = Fault::Undefined(finding.line);
        }
        if !told.contains(&fault) {
            told.push(fault);
            counterexamples.push(counterexample);
        }
    }
    Ok(counterexamples)
}

/// The lightest failure of each fault. One that takes several faults to explain is left out, unless it is the only
/// sign of one of them.
fn faults(tester: &Tester<'_>, diagnosis: &Diagnosis<'_>) -> BTreeMap<Fault, Arc<Trial>> {
    let (answers, mut faults) = {
        let evidence = &tester.record().evidence;
        (evidence.answers(), evidence.endings.clone())
    };
    for trial in answers.into_iter().filter(|trial| trial.has_wrong_answer()) {
        faults.entry(diagnosis.fault(&trial)).or_insert(trial);
    }
    let all: Vec<Fault> = faults.keys().cloned().collect();
    let is_shown_alone = |mistake: &String| all.contains(&Fault::Mistakes(vec![mistake.clone()]));
    faults.retain(|fault, _| match fault {
        Fault::Mistakes(several) if several.len() > 1 => !several.iter().all(is_shown_alone),
        fault => *fault != Fault::Unclear,
    });
    faults
}

/// The trial of the same input in which a sanitizer stops the program, if one does.
fn under_sanitizers(tester: &Tester<'_>, trial: &Arc<Trial>) -> Result<Option<Arc<Trial>>, Failure> {
    if trial.finding.is_some() {
        return Ok(Some(trial.clone()));
    } else if tester.program.built.sanitized.is_none() || trial.verdict == Verdict::Timeout {
        return Ok(None);
    }
    Ok(Some(tester.alone(trial.question.clone(), Mode::Sanitized)?).filter(|trial| trial.has_failed()))
}

/// Runs the input once more in each build, for what the failed run did not show.
fn described(tester: &Tester<'_>, found: Arc<Trial>, shrinking_ran_out: bool) -> Result<Counterexample, Failure> {
    let again = match found.verdict {
        Verdict::Timeout => found.clone(),
        _ => tester.alone(found.question.clone(), Mode::Judged)?,
    };
    let finding = under_sanitizers(tester, &found)?.and_then(|trial| trial.finding.clone());
    let (is_flaky, peak_memory) =
        (found.finding.is_none() && !again.has_failed(), found.run.peak_memory.or(again.run.peak_memory));
    let trial = if found.finding.is_some() { again } else { found };
    let note = trial.has_failed().then(|| advice::on_run(tester, &trial)).flatten();
    Ok(Counterexample { trial, finding, hint: None, note, is_flaky, shrinking_ran_out, peak_memory, saved: None })
}
