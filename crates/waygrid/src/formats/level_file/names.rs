//! The `[names]` table of a rules file: what a project's own names mean.

use serde_json::{Map, Value};

use super::advice::explain;
use super::types::TileFields;
use crate::error::{Error, Result, unknown_name};
use crate::formats::text::quoted;

/// The tile fields, in the order of the manual.
pub(in crate::formats) const FIELDS: [&str; 32] = [
    "wall", "deadly", "cost", "start", "goal", "color", "height", "exits", "entries", "fences", "spring", "ice",
    "conveyor", "portal", "key", "drop", "door", "needs", "refills", "hazard", "if", "do", "ticks", "becomes", "crate",
    "plate", "takes", "button", "stairs", "label", "symbol", "fill",
];

/// What an editor can say beside tile fields: that a line is a patrol's way.
pub(in crate::formats) const PATROL: &str = "patrol";

/// And the number of the floor that a layer is on.
pub(in crate::formats) const FLOOR: &str = "floor";

#[derive(Debug)]
#[cfg_attr(not(any(feature = "tiled", feature = "ldtk")), allow(dead_code))]
pub(in crate::formats) enum Meaning {
    Nothing,
    /// Another name for a tile field, [`PATROL`] or [`FLOOR`].
    Field(&'static str),
    Fields {
        fixed: Box<TileFields>,
        /// The same as the file gave them, for the import's notes.
        written: Map<String, Value>,
        /// Tile fields, each with the name of the entity's field that has its value.
        taken: Vec<(&'static str, String)>,
        floor: Option<i64>,
    },
}

impl Meaning {
    pub(super) fn of(value: &Value) -> Result<Self> {
        match value {
            Value::Bool(false) => Ok(Self::Nothing),
            Value::String(name) if name == PATROL => Ok(Self::Field(PATROL)),
            Value::String(name) if name == FLOOR => Ok(Self::Field(FLOOR)),
            Value::String(name) => field_named(name).map(Self::Field),
            Value::Object(table) => {
                let (mut written, mut taken) = (Map::new(), Vec::new());
                let not_whole = || Error::invalid("`floor` must be a whole number");
                let floor = table.get(FLOOR).map(|number| number.as_i64().ok_or_else(not_whole)).transpose()?;
                for (key, value) in table.iter().filter(|(key, _)| *key != FLOOR) {
                    let field = field_named(key)?;
                    match value.get("field").and_then(Value::as_str) {
                        Some(source) => taken.push((field, source.to_owned())),
                        None => drop(written.insert(key.clone(), value.clone())),
                    }
                }
                Ok(Self::Fields { fixed: Box::new(tile_fields(&written)?), written, taken, floor })
            }
            _ => Err(Error::invalid("a name means a table of tile fields, the name of one field, or `false`")
                .with_help("as in `Water = { cost = 3 }`, `solid = \"wall\"` or `Decor = false`")),
        }
    }
}

fn field_named(name: &str) -> Result<&'static str> {
    let unknown = || unknown_name(format!("{} is not a tile field", quoted(name)), name, FIELDS);
    FIELDS.into_iter().find(|&field| field == name).ok_or_else(unknown)
}

/// Tile fields from their names and values, checked as in a level file.
pub(in crate::formats) fn tile_fields(values: &Map<String, Value>) -> Result<TileFields> {
    TileFields::deserialize(values).map_err(|error| explain(&error.to_string()))
}
