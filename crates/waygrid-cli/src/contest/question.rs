//! An input as text, with the engine's answer to it.

use waygrid::{Format, Level, Query, Reader, Result, Solver, Source};

use super::case::Case;
use super::problem::{Answer, Problem};

/// What a problem's judge expects when there is no route.
pub fn no_route(problem: Format) -> &'static str {
    if problem == Format::Springs { "Impossible" } else { "-1" }
}

pub struct Question {
    pub input: String,
    pub answer: Answer,
    format: Format,
}

impl Question {
    pub fn new(problem: &dyn Problem, case: &Case) -> Result<Self> {
        let unsolved = Self { input: problem.text(case), answer: None, format: problem.format() };
        let cost = Solver::new(unsolved.level()?).cost(&Query::default())?;
        Ok(Self { answer: cost.map(|cost| cost.as_f64() as u32), ..unsolved })
    }

    /// Reading is strict, so an input outside the statement's limits never reaches a program.
    pub fn level(&self) -> Result<Level> {
        Ok(Reader::new().with_format(self.format).with_statement_limits(true).read(Source::bytes(&self.input))?.level)
    }

    /// An answer as the judge wants it.
    pub fn words(&self, answer: Answer) -> String {
        answer.map_or(no_route(self.format).into(), |cost| cost.to_string())
    }

    pub fn expected(&self) -> String {
        self.words(self.answer)
    }
}
