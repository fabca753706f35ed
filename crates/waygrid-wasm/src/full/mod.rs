//! What only the full module has.

mod crowd;
#[cfg(feature = "editor")]
mod editor;
mod fields;
mod game;
mod reader;
mod reports;
