//! One module a command. Each has its `Args`, whose doc comment is its help, and a `run`.

pub mod batch;
pub mod check;
pub mod completions;
pub mod convert;
pub mod edit;
pub mod field;
pub mod generate;
pub mod judge;
pub mod schema;
pub mod show;
pub mod solve;
pub mod stress;
pub mod verify;
