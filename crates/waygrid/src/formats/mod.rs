//! Files in and out. Each format has one reader, which makes a draft; `reader` lays rules over it and checks it.

mod common;
mod contest;
mod crowds;
mod detect;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod editors;
mod folder;
mod format;
mod grids;
mod level_file;
mod loaded;
mod queries;
#[cfg(feature = "images")]
mod raster;
mod reader;
mod route_file;
mod sokoban;
mod typed_moves;

#[cfg(any(feature = "mapf", feature = "ros"))]
use common::yaml;
use common::{import, json, links, picture, source, table, text, xml};
pub use crowds::plan_file::WrittenPlan;
pub use format::Format;
pub use grids::Labels;
pub use loaded::{LevelEntry, Loaded};
pub use queries::QueryLine;
pub use reader::Reader;
pub use route_file::WrittenRoute;
pub use source::Source;
