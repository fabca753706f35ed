//! Finds the known mistakes that, together, account for the most of a program's answers.
//!
//! Causes are added one at a time, each the one that explains most of what is still unexplained. Then each is chosen
//! again with the others in place, as the best form of one mistake can depend on another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use waygrid_draw::tr;

use super::evidence::{Fault, is_large};
use super::trial::{Trial, same_words};
use crate::contest::choice::Contest;
use crate::contest::problem::FlawId;

const MOST_CAUSES: usize = 4;
/// Agreeing with fewer wrong answers, or over fewer runs, may be chance.
const TELLING_WRONG: usize = 3;
const TELLING_RUNS: usize = 12;
/// With this many, no more inputs are bred to confirm a cause.
const AMPLE_WRONG: usize = 12;
/// A program that fails from a cost below this has some other trouble than its infinity.
const LEAST_INFINITY: u64 = 20;

#[derive(Clone, PartialEq)]
enum Cause {
    Flaw(FlawId),
    /// Prints this where there is no route.
    NoRouteAs(String),
    /// Prints this for every cost from the number on.
    Ceiling(u64, String),
}

#[derive(Default)]
pub struct Diagnosis<'a> {
    models: Option<Models<'a>>,
    /// The causes that there is evidence enough for.
    causes: Vec<Cause>,
    /// Whether they account for every answer.
    pub is_complete: bool,
    /// Pairs of sets of flaws. Inputs that tell the two of a pair apart would confirm a cause or rule out its rival.
    pub doubts: Vec<[Vec<FlawId>; 2]>,
}

/// Counts of the answers that a cause would change.
#[derive(Default)]
struct Support {
    agreeing: usize,
    refuting: usize,
    all: usize,
}

impl Support {
    /// An answer that neither agrees nor refutes may be this mistake and an unknown one together, so it counts for less.
    fn is_likely(&self) -> bool {
        self.agreeing >= TELLING_WRONG && self.agreeing >= 4 * self.refuting && 3 * self.agreeing >= 2 * self.all
    }
}

fn flaws(causes: &[Cause]) -> Vec<FlawId> {
    causes.iter().filter_map(|cause| if let Cause::Flaw(flaw) = cause { Some(*flaw) } else { None }).collect()
}

fn without(causes: &[Cause], index: usize) -> Vec<Cause> {
    [&causes[..index], &causes[index + 1..]].concat()
}

fn with(causes: &[Cause], cause: &Cause) -> Vec<Cause> {
    causes.iter().chain([cause]).cloned().collect()
}

/// Says what solvers with some causes would print.
#[derive(Clone)]
pub struct Models<'a> {
    contest: &'a Contest,
    /// The same flaws are tried on a large input many times over.
    outputs: Arc<Mutex<HashMap<u64, Option<String>>>>,
}

impl<'a> Models<'a> {
    pub fn new(contest: &'a Contest) -> Self {
        Self { contest, outputs: Arc::default() }
    }

    fn output(&self, trial: &Trial, flaws: &[FlawId]) -> Option<String> {
        let mut outputs = self.outputs.lock().unwrap_or_else(PoisonError::into_inner);
        let key = outputs.hasher().hash_one((&trial.question.input, flaws));
        outputs
            .entry(key)
            .or_insert_with(|| self.contest.problem().output(trial.question.case.as_ref()?, flaws))
            .clone()
    }

    fn words(&self, cause: &Cause) -> String {
        match cause {
            Cause::Flaw(flaw) => self.contest.problem().words(*flaw),
            Cause::NoRouteAs(word) => {
                tr!("prints {word} where it should print {right}", word, right = self.contest.no_route())
            }
            Cause::Ceiling(..) => tr!("uses an infinity that is too small"),
        }
    }

    fn predict(&self, causes: &[Cause], trial: &Trial) -> Option<String> {
        let mut output = match &flaws(causes)[..] {
            [] => trial.question.expected.clone(),
            flaws => self.output(trial, flaws)?,
        };
        for cause in causes {
            if let Cause::Ceiling(least, word) = cause
                && output.parse().is_ok_and(|cost: u64| cost >= *least)
            {
                output.clone_from(word);
            }
        }
        let stand_in = causes.iter().find_map(|it| if let Cause::NoRouteAs(word) = it { Some(word) } else { None });
        let no_route = self.contest.no_route();
        Some(match stand_in {
            Some(word) if output == no_route => word.clone(),
            // In a table of costs, each cell can have no route.
            Some(word) => {
                output.split_whitespace().map(|it| if it == no_route { word } else { it }).collect::<Vec<_>>().join(" ")
            }
            None => output,
        })
    }

    fn explains(&self, causes: &[Cause], trial: &Trial) -> Option<bool> {
        Some(same_words(&self.predict(causes, trial)?, trial.answer()?))
    }

    /// How the answers that one of some causes would change bear on it.
    fn support(&self, causes: &[Cause], index: usize, trials: &[Arc<Trial>]) -> Support {
        let (rest, mut support) = (without(causes, index), Support::default());
        for trial in trials {
            if let Some((predicted, otherwise)) = self.predict(causes, trial).zip(self.predict(&rest, trial))
                && predicted != otherwise
            {
                let is = |words: &str| usize::from(trial.answer().is_some_and(|got| same_words(got, words)));
                support.agreeing += is(&predicted);
                support.refuting += is(&otherwise);
                support.all += 1;
            }
        }
        support
    }

    /// The causes whose numbers and words can only be read off the unexplained answers.
    fn learnt(&self, causes: &[Cause], missed: &[&Trial]) -> Vec<Cause> {
        let (mut stand_ins, mut ceilings) = (BTreeSet::new(), BTreeMap::<&str, u64>::new());
        for trial in missed {
            let Some((predicted, got)) = self.predict(causes, trial).zip(trial.answer()) else { continue };
            let mut pairs = predicted.split_whitespace().zip(got.split_whitespace());
            stand_ins.extend(
                pairs.find(|(one, other)| one != other).filter(|it| it.0 == self.contest.no_route()).map(|it| it.1),
            );
            if let Ok(cost) = predicted.parse::<u64>()
                && (got == self.contest.no_route()
                    || got.parse().is_ok_and(|printed| (LEAST_INFINITY..cost).contains(&printed)))
                && cost >= LEAST_INFINITY
            {
                ceilings.entry(got).and_modify(|least| *least = cost.min(*least)).or_insert(cost);
            }
        }
        let stand_ins = stand_ins.into_iter().filter(|word| word.len() <= 20).map(|word| Cause::NoRouteAs(word.into()));
        stand_ins.chain(ceilings.into_iter().map(|(word, least)| Cause::Ceiling(least, word.into()))).collect()
    }

    /// Each cause with how many answers of a sample it would explain, the most first.
    fn ranked(
        &self,
        causes: &[Cause],
        suspects: impl Iterator<Item = Cause>,
        sample: &[&Trial],
        deadline: Instant,
    ) -> Vec<(usize, Cause)> {
        let mut most = 0;
        let mut gain = |cause: &Cause| {
            let (extended, mut gain) = (with(causes, cause), 0);
            for (tried, trial) in sample.iter().enumerate() {
                // The last are the dearest to work out, and are spared a cause that is far behind.
                if 4 * (gain + sample.len() - tried) < 3 * most {
                    break;
                }
                gain += usize::from(self.explains(&extended, trial) == Some(true));
            }
            most = most.max(gain);
            gain
        };
        let timely = suspects.take_while(|_| Instant::now() < deadline);
        let mut gains = Vec::from_iter(timely.map(|cause| (gain(&cause), cause)).filter(|&(gain, _)| gain > 0));
        gains.sort_by_key(|&(gain, _)| Reverse(gain));
        gains
    }

    /// The best cause to add, and those with other words that are as good. None is better than one that is often wrong.
    fn best_next(&self, causes: &[Cause], trials: &[Arc<Trial>], deadline: Instant) -> Vec<Cause> {
        let (met, missed): (Vec<&Trial>, Vec<&Trial>) =
            trials.iter().map(|trial| &**trial).partition(|trial| self.explains(causes, trial) != Some(false));
        let (small, large) = missed.split_at(missed.partition_point(|trial| !is_large(trial)));
        let (lightest, others) = small.split_at(small.len().min(12));
        let sample = |count: usize| {
            let spread = others.iter().step_by(others.len() / count + 1);
            Vec::from_iter(lightest.iter().chain(spread).chain(large.iter().take(6)).copied())
        };
        let (few, many) = (sample(36), sample(500));
        let cases: Vec<_> = few.iter().filter_map(|trial| trial.question.case.as_ref()).collect();
        let known = self.contest.problem().suspects(&cases).into_iter().map(Cause::Flaw);
        let taken: Vec<String> = causes.iter().map(|cause| self.words(cause)).collect();
        let fresh = self.learnt(causes, &few).into_iter().chain(known).filter(|it| !taken.contains(&self.words(it)));
        let mut gains = self.ranked(causes, fresh, &few, deadline);
        // Where another fault makes most of the wrong answers, a few of them cannot tell a cause from chance.
        if gains.first().is_some_and(|&(most, _)| most < AMPLE_WRONG) && many.len() > few.len() {
            gains = self.ranked(causes, gains.into_iter().map(|(_, cause)| cause), &many, deadline);
        }

        let (mut best, mut best_score): (Vec<Cause>, usize) = (Vec::new(), 1);
        for (gain, cause) in gains {
            let is_listed = best.iter().any(|other| self.words(other) == self.words(&cause));
            if gain < best_score || Instant::now() >= deadline {
                break;
            } else if gain == best_score && is_listed {
                continue;
            }
            // Two mistakes can cancel out, so a few answers may be lost until the other is added too.
            let (most_lost, extended) = ((gain / 4).min(gain - best_score), with(causes, &cause));
            let lost = met.iter().filter(|it| self.explains(&extended, it) == Some(false)).take(most_lost + 1).count();
            if lost <= most_lost && (gain - lost > best_score || !is_listed) {
                best.retain(|_| gain - lost == best_score);
                best.push(cause);
                best_score = gain - lost;
            }
        }
        best
    }
}

impl<'a> Diagnosis<'a> {
    /// `trials` are those in which the program gave an answer, lightest first.
    pub fn new(models: &Models<'a>, trials: &[Arc<Trial>], deadline: Instant) -> Self {
        let mut causes = Vec::new();
        let is_explained = |causes: &[Cause]| trials.iter().all(|trial| models.explains(causes, trial) != Some(false));
        let mut rivals: Vec<Vec<Cause>> = Vec::new();
        while causes.len() < MOST_CAUSES && !is_explained(&causes) {
            let best = models.best_next(&causes, trials, deadline);
            let Some((first, others)) = best.split_first() else { break };
            causes.push(first.clone());
            rivals.push(others.into());
        }
        for index in (0..causes.len().saturating_sub(1)).rev() {
            let rest = without(&causes, index);
            if is_explained(&rest) {
                causes = rest;
                rivals.remove(index);
            } else if let Some((first, others)) = models.best_next(&rest, trials, deadline).split_first() {
                (causes[index], rivals[index]) = (first.clone(), others.into());
            }
        }

        let (mut doubts, all_causes) = (Vec::new(), causes.len());
        for (index, rivals) in rivals.iter().enumerate() {
            let rest = without(&causes, index);
            let others = rivals.iter().map(|rival| flaws(&with(&rest, rival)));
            let is_scant = models.support(&causes, index, trials).agreeing < AMPLE_WRONG;
            let others = others.chain(is_scant.then(|| flaws(&rest)));
            doubts.extend(others.map(|other| [flaws(&causes), other]).filter(|[one, other]| one != other));
        }
        let explains_all = is_explained(&causes);
        // A cause that fits only by chance spoils the predictions of the others, so they are judged again without it.
        while let Some(index) = (0..causes.len()).rfind(|&index| !models.support(&causes, index, trials).is_likely()) {
            causes.remove(index);
            rivals.remove(index);
        }
        // A program that prints one thing whatever it is given agrees with many a mistake.
        let right: BTreeSet<_> =
            trials.iter().filter(|it| !it.has_wrong_answer()).filter_map(|it| it.answer()).collect();
        let is_telling = trials.len() >= TELLING_RUNS && right.len() >= 3;
        let unrivalled = causes.into_iter().zip(rivals).filter(|(_, rivals)| is_telling && rivals.is_empty());
        let causes = Vec::from_iter(unrivalled.map(|(cause, _)| cause));
        Self { models: Some(models.clone()), is_complete: explains_all && causes.len() == all_causes, causes, doubts }
    }

    /// Each mistake ends the sentence "agrees with a solver that ...".
    pub fn mistakes(&self) -> Vec<String> {
        self.models.iter().flat_map(|models| self.causes.iter().map(|cause| models.words(cause))).collect()
    }

    /// The fault of a trial that has failed.
    pub fn fault(&self, trial: &Trial) -> Fault {
        if let Some(fault) = Fault::of_ending(trial) {
            return fault;
        }
        let (got, expected) = (trial.answer().unwrap_or_default(), &trial.question.expected);
        if let Some(models) = self.models.as_ref().filter(|_| !self.causes.is_empty()) {
            let Some(predicted) = models.predict(&self.causes, trial) else { return Fault::Unclear };
            if same_words(&predicted, got) {
                let mut needed = self.causes.clone();
                for index in (0..needed.len()).rev() {
                    if models.explains(&without(&needed, index), trial) == Some(true) {
                        needed.remove(index);
                    }
                }
                return Fault::Mistakes(needed.iter().map(|cause| models.words(cause)).collect());
            } else if !same_words(&predicted, expected) {
                return Fault::Unclear;
            }
        }
        let no_route = self.models.as_ref().map_or("-1", |models| models.contest.no_route());
        let cost = |word: &str| if word == no_route { Some(f64::INFINITY) } else { word.parse().ok() };
        let first_wrong = got.split_whitespace().zip(expected.split_whitespace()).find(|(one, other)| one != other);
        match first_wrong.and_then(|(got, expected)| cost(got)?.partial_cmp(&cost(expected)?)) {
            Some(std::cmp::Ordering::Greater) => Fault::TooHigh,
            Some(std::cmp::Ordering::Less) => Fault::TooLow,
            _ => Fault::Unlike,
        }
    }
}
