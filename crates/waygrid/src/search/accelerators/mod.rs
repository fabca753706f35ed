//! Kernels that are exact for a few features only, and there beat the main search by more than twice.

pub(super) mod bidirectional;
pub(super) mod blocks;
pub(super) mod buckets;
pub(super) mod flood;
pub(super) mod plain;
pub(super) mod pocket;
pub(super) mod sweep;
pub(super) mod wavefront;

pub(super) use plain::Components;
