//! One run of the program on one input, judged.

use super::case::Case;
use super::process::{Ending, Run};
use super::question::Question;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Right,
    Wrong,
    Crash,
    Timeout,
}

pub struct Trial {
    pub case: Case,
    pub question: Question,
    pub run: Run,
}

impl Trial {
    /// What the program printed, without the blanks round it.
    pub fn got(&self) -> String {
        String::from_utf8_lossy(&self.run.stdout).trim().to_owned()
    }

    pub fn verdict(&self) -> Verdict {
        match self.run.ending {
            Ending::TimedOut => Verdict::Timeout,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) if self.got() == self.question.expected() => Verdict::Right,
            Ending::Exited(_) | Ending::Flooded => Verdict::Wrong,
        }
    }
}
