//! Lasting changes to a level.

use serde_json::{Map, Value, json};
use waygrid::{Cell, Danger, Error, ErrorKind, Level, Profiles, Reader, Result, Tile};

use super::Keys;
use super::keys::must_be;
use crate::describe;

/// A change to a level and all its profiles.
#[derive(Debug)]
pub enum Edit {
    /// Cells become a map character.
    Character(Vec<Cell>, char),
    /// Cells become a tile.
    Tile(Vec<Cell>, Box<Tile>),
    /// Each cell becomes plain floor of a cost.
    Costs(Vec<(Cell, f64)>),
    /// The `hazards`, `fires` and `patrols` of a rules file are added.
    AddDangers(Map<String, Value>),
    /// Dangers that equal these are removed.
    RemoveDangers(Map<String, Value>),
}

fn malformed() -> Error {
    Error::invalid("an edit is `set` and `tile`, `set` and `cost`, `add_dangers` or `remove_dangers`, and nothing else")
}

fn without_file(error: Error) -> Error {
    if matches!(error.kind(), ErrorKind::Limit(_)) { error } else { Error::invalid(describe(error.diagnostic())) }
}

impl Edit {
    /// The keys that make a line an edit.
    pub const KEYS: [&str; 5] = ["set", "tile", "cost", "add_dangers", "remove_dangers"];

    pub(super) fn is_among(keys: &Keys) -> bool {
        Self::KEYS.iter().any(|key| keys.has(key))
    }

    pub(super) fn read(mut keys: Keys) -> Result<Self> {
        let cells = keys.cells("set")?;
        let [_, tile, cost, added, removed] = Self::KEYS.map(|key| keys.take(key));
        keys.finish().map_err(|_| malformed())?;
        let not_a_tile = || must_be("tile", "one map character, or an object of tile fields");
        Ok(match (cells, tile, cost, added, removed) {
            (Some(cells), Some(Value::Object(fields)), None, None, None) => {
                Self::Tile(cells, Tile::from_keywords(fields).map_err(without_file)?.into())
            }
            (Some(cells), Some(tile), None, None, None) => {
                Self::Character(cells, tile.as_str().and_then(|text| text.parse().ok()).ok_or_else(not_a_tile)?)
            }
            (Some(cells), None, Some(cost), None, None) => {
                let listed = || serde_json::from_value(cost.clone()).ok().filter(|it: &Vec<_>| it.len() == cells.len());
                let costs = cost.as_f64().map(|cost| vec![cost; cells.len()]).or_else(listed);
                let costs = costs.ok_or_else(|| must_be("cost", "a number, or one for each cell"))?;
                Self::Costs(cells.into_iter().zip(costs).collect())
            }
            (None, None, None, Some(Value::Object(dangers)), None) => Self::AddDangers(dangers),
            (None, None, None, None, Some(Value::Object(dangers))) => Self::RemoveDangers(dangers),
            _ => return Err(malformed()),
        })
    }

    /// Makes the whole edit or none of it. For a removal, it gives the number of dangers that there were.
    pub fn make(self, profiles: &mut Profiles) -> Result<Option<usize>> {
        match self {
            Self::Character(cells, character) => profiles.set_character(cells, character)?,
            Self::Tile(cells, tile) => profiles.set_tiles(cells.into_iter().map(|cell| (cell, (*tile).clone())))?,
            Self::Costs(costs) => profiles.set_costs(costs)?,
            Self::AddDangers(keys) => profiles.add_dangers(dangers(profiles.base().level(), keys)?)?,
            Self::RemoveDangers(keys) => {
                return Ok(Some(profiles.remove_dangers(dangers(profiles.base().level(), keys)?)));
            }
        }
        Ok(None)
    }

    /// The answer to an edit for which [`make`](Self::make) gave this.
    pub fn answer(removed: Option<usize>) -> Value {
        removed.map_or_else(|| json!({ "status": "ok" }), |removed| json!({ "status": "ok", "removed": removed }))
    }
}

/// The dangers that a rules file with these keys would add.
fn dangers(old: &Level, keys: Map<String, Value>) -> Result<Vec<Danger>> {
    if let Some(key) = keys.keys().find(|key| !["hazards", "fires", "patrols"].contains(&key.as_str())) {
        return Err(Error::invalid(format!("dangers are `hazards`, `fires` and `patrols`, not `{key}`")));
    }
    let reader = Reader::new().with_limits(old.limits().clone()).with_keywords(keys);
    let new = reader.and_then(|reader| reader.lay_over(old.clone())).map_err(without_file)?.level;
    let hazards = new.hazards().skip(old.hazards().count()).map(Danger::from);
    let fires = new.fires()[old.fires().len()..].iter().copied().map(Danger::from);
    let patrols = new.patrols()[old.patrols().len()..].iter().cloned().map(Danger::from);
    Ok(hazards.chain(fires).chain(patrols).collect())
}
