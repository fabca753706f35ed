//! What kernels keep from one query to the next.

use super::general;
use crate::compile::Compiled;
use crate::level::Cell;

/// Kernels' tables for one level, shared by all threads. Each is built when first needed.
#[derive(Debug, Default)]
pub(crate) struct Tables {}

impl Tables {
    /// Builds what pays off only over many queries.
    pub fn prepare(&mut self, _map: &Compiled) {}

    /// Mends or drops whatever an edit of `cell` has outdated.
    pub fn edited(&mut self, _map: &Compiled, _cell: Cell) {}
}

/// One thread's working memory. It belongs to one solver, and every kernel leaves its part fit for reuse, even on an error.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub general: general::Memory,
}

impl Scratch {
    /// Mends or drops whatever an edit of `cell` has outdated.
    pub fn edited(&mut self, _map: &Compiled, _cell: Cell) {}
}
