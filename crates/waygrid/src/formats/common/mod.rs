//! What the readers of several formats share.

pub(super) mod import;
pub(super) mod json;
#[cfg_attr(not(any(feature = "tiled", feature = "ldtk", feature = "ros")), allow(dead_code))]
pub(super) mod links;
pub(super) mod picture;
pub(super) mod source;
pub(super) mod table;
pub(super) mod text;
pub(super) mod xml;
#[cfg(any(feature = "mapf", feature = "ros"))]
pub(super) mod yaml;
