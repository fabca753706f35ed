//! Makes inputs for the contest problems, and finds the smallest that a program gets wrong.
//!
//! A [`Problem`](problem::Problem) knows its limits, generators and common mistakes. [`inputs`] draws seeded inputs
//! from it, and a [`Question`](question::Question) pairs one with the engine's answer. A [`Tester`](tester::Tester)
//! puts them to the user's [`Program`](program::Program), for [`hunt`] until one fails and for [`shrink`] after that.

mod build;
mod case;
mod chess;
mod edits;
pub mod hunt;
pub mod inputs;
mod meteor;
mod model;
pub mod problem;
mod process;
pub mod program;
pub mod question;
pub mod report;
pub mod save;
pub mod shrink;
mod springs;
mod suspects;
pub mod tester;
#[cfg(test)]
mod tests;
pub mod trial;
mod winding;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Name {
    /// Meteor Shower (POJ 3669, Luogu P2895)
    Meteor,
    /// Chessboard (NOIP 2017, Luogu P3956)
    Chess,
    /// Mario's castle
    Springs,
}

impl Name {
    pub fn wording(self) -> waygrid_draw::Problem {
        match self {
            Self::Meteor => waygrid_draw::Problem::Meteor,
            Self::Chess => waygrid_draw::Problem::Chess,
            Self::Springs => waygrid_draw::Problem::Springs,
        }
    }

    pub fn problem(self) -> &'static dyn problem::Problem {
        match self {
            Self::Meteor => &meteor::Meteor,
            Self::Chess => &chess::Chess,
            Self::Springs => &springs::Springs,
        }
    }
}
