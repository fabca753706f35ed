//! The two priority queues, and helpers close to the machine.

pub mod frontier;
pub mod prefetch;
pub mod radix;
pub mod reuse;
pub mod swar;
pub mod vector;
