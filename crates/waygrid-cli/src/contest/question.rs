//! An input as text, with the right answer to it.

use super::case::{Case, Weight};
use super::choice::Contest;
use crate::exit::Failure;

#[derive(Clone)]
pub struct Question {
    pub input: String,
    pub expected: String,
    /// What the text was made from, unless the user's generator wrote it.
    pub case: Option<Case>,
    /// The seed for which the user's generator writes it.
    pub seed: Option<u64>,
}

impl Question {
    pub fn new(contest: &Contest, case: Case) -> Result<Self, Failure> {
        let input = contest.problem().text(&case);
        Ok(Self { expected: contest.expected(&input)?, input, case: Some(case), seed: None })
    }

    /// Orders questions by how much there is to read.
    pub fn weight(&self) -> (Option<Weight>, usize) {
        (self.case.as_ref().map(Case::weight), self.input.len())
    }

    pub fn lines(&self) -> usize {
        self.input.lines().count()
    }
}
