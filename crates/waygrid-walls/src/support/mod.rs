//! A priority queue, and helpers close to the machine.

pub mod prefetch;
pub mod radix;
pub mod reuse;
pub mod swar;
pub mod vector;
