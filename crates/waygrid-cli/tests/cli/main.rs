//! The command, run as its users run it.

mod analysis;
mod answers;
mod batch;
mod contest;
mod crowds;
mod docs;
mod edit;
mod inputs;
mod languages;
mod literals;
mod output;
mod pieces;
mod rules_and_shapes;
mod scratch;
#[path = "../../../waygrid-json/tests/calls/table.rs"]
mod table;
