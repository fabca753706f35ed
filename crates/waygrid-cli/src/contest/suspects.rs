//! The known mistakes that agree with every run so far.

use std::collections::HashSet;

use super::problem::{Mistake, Problem};
use super::trial::{Trial, Verdict};

/// Agreeing with fewer wrong answers, or over fewer runs, may be chance.
const TELLING_WRONG: usize = 3;
const TELLING_RUNS: usize = 12;

pub struct Suspects {
    pub left: Vec<&'static Mistake>,
    runs: usize,
    wrong_inputs: HashSet<String>,
}

impl Suspects {
    pub fn new(problem: &dyn Problem) -> Self {
        Self { left: problem.mistakes().iter().collect(), runs: 0, wrong_inputs: HashSet::new() }
    }

    pub fn observe(&mut self, trial: &Trial) {
        let (verdict, got) = (trial.verdict(), trial.got());
        let has_answered = matches!(verdict, Verdict::Right | Verdict::Wrong);
        self.left.retain(|mistake| has_answered && trial.question.words((mistake.solve)(&trial.case)) == got);
        self.runs += 1;
        if verdict == Verdict::Wrong && self.wrong_inputs.len() < TELLING_WRONG {
            self.wrong_inputs.insert(trial.question.input.clone());
        }
    }

    /// Given only when one mistake is left and there is evidence enough.
    pub fn hint(&self) -> Option<String> {
        let words = self.left.first()?.words;
        let is_telling = self.runs >= TELLING_RUNS && self.wrong_inputs.len() >= TELLING_WRONG;
        let is_alone = self.left.iter().all(|mistake| mistake.words == words);
        (is_telling && is_alone).then(|| format!("agrees with a solver that {words}"))
    }
}
