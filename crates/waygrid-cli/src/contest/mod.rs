//! Makes inputs for contest problems, and finds the smallest that a program gets wrong.
//!
//! A [`Problem`](problem::Problem) knows its limits, generators and common mistakes. Three are written in code, and
//! [`file`] makes one from a problem file. [`inputs`] draws seeded inputs from it, and a
//! [`Question`](question::Question) pairs one with the right answer. In [`external`], the user's own programs do all
//! that. [`stress`] puts the questions to a program, which [`run`] builds and runs.

mod case;
mod chess;
pub mod choice;
mod edits;
pub mod external;
pub mod file;
pub mod inputs;
mod meteor;
mod model;
pub mod problem;
pub mod question;
pub mod run;
pub mod save;
mod springs;
pub mod stress;
#[cfg(test)]
mod tests;
mod winding;
