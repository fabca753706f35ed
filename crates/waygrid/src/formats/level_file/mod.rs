//! The level file: TOML that can state every rule. Without a map, it is a rules file.

mod glyphs;
mod lay;
mod long_lists;
mod names;
mod places;
#[cfg(feature = "schema")]
mod schema;
mod sheet;
mod syntax;
mod tile;
mod types;
mod values;
pub(super) mod waypoints;
mod write;

pub(super) use lay::{read, replace_steps};
pub(super) use sheet::Sheet;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) use {
    names::{FIELDS, Meaning, PATROL, tile_fields},
    types::TileFields,
    values::Written,
};
