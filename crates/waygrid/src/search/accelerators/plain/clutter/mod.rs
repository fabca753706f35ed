//! Searches for maps with too many walls for long jumps, each of which advances many cells at once.

pub(crate) mod band;
pub(crate) mod bits;
