//! The level file: TOML that can state every rule. Without a map, it is a rules file.

mod advice;
mod glyphs;
mod lay;
mod map;
mod names;
mod patrols;
mod pieces;
mod places;
#[cfg(feature = "schema")]
mod schema;
mod sheet;
mod sites;
mod spelling;
mod syntax;
mod team;
mod tidy;
mod tile;
mod types;
mod values;
pub(super) mod waypoints;
mod write;

pub(super) use lay::replace_steps;
pub(super) use map::{drawn_rows, read};
pub(super) use sheet::Sheet;
pub(super) use tidy::tidied;
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(super) use {
    names::{FIELDS, FLOOR, Meaning, PATROL, tile_fields},
    types::TileFields,
    values::{PortalValue, Written},
};

/// The keys of a level file, as values.
pub(super) type Keywords = serde_json::Map<String, serde_json::Value>;
