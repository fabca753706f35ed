//! The command, run as its users run it.

mod analysis;
mod answers;
mod contest;
mod docs;
mod languages;
mod output;
mod scratch;
