//! One module a command. Each has its `Args`, whose doc comment is its help, and a `run`.

pub mod completions;
