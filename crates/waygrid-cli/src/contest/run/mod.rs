//! Builds and runs users' programs.

pub mod build;
mod java;
pub mod memory;
pub mod process;
pub mod program;
pub mod sanitizer;
pub mod source;
