//! The files of level editors. Each reader finds layers, tiles and objects; `rules` says what they mean.

#[cfg(feature = "ldtk")]
pub(super) mod ldtk;
// Either editor alone uses only part of it.
#[cfg_attr(not(all(feature = "tiled", feature = "ldtk")), allow(dead_code, unused_imports))]
mod rules;
#[cfg(feature = "tiled")]
pub(super) mod tiled;
