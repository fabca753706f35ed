//! What only the full module has.

mod fields;
mod reader;
mod reports;
