//! Files in and out. Each format has one reader, which makes a draft; `reader` lays rules over it and checks it.

mod contest;
mod cost_grid;
mod detect;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
mod editors;
mod format;
mod import;
mod json;
mod level_file;
#[cfg_attr(not(any(feature = "tiled", feature = "ldtk", feature = "ros")), allow(dead_code))]
mod links;
mod maze;
mod moving_ai;
mod picture;
mod queries;
#[cfg(feature = "images")]
mod raster;
mod reader;
mod route_file;
mod source;
mod table;
mod text;
mod typed_moves;

pub use format::Format;
pub use queries::QueryLine;
pub use reader::{LevelEntry, Loaded, Reader};
pub use route_file::WrittenRoute;
pub use source::Source;
