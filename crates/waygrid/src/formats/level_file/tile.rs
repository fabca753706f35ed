//! One tile, written as in a level file.

use std::str::FromStr;

use super::Keywords;
use super::sheet::Sheet;
use crate::error::{Error, Result};
use crate::level::{Script, Tile};
use crate::limits::Limits;

/// Reads an inline table of tile fields.
///
/// ```
/// use waygrid::Tile;
///
/// assert_eq!("{ cost = 3, door = 'brass' }".parse::<Tile>()?, Tile::floor().with_cost(3.0).with_door("brass"));
/// assert!("{ cots = 3 }".parse::<Tile>().is_err());
/// # Ok::<(), waygrid::Error>(())
/// ```
impl FromStr for Tile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        only_tile(Sheet::parse(&format!("tiles = {{ t = {text} }}"), &Limits::default()))
    }
}

impl Tile {
    /// The tile with these fields of a level file. For waygrid's own crates; not promised.
    #[doc(hidden)]
    pub fn from_keywords(fields: Keywords) -> Result<Self> {
        only_tile(Sheet::of_keywords(Keywords::from_iter([("tiles".into(), serde_json::json!({ "t": fields }))])))
    }
}

fn only_tile(sheet: Result<Sheet>) -> Result<Tile> {
    // The place would be one in the wrapping, not in what was given.
    let sheet = sheet.map_err(|error| error.at_known(None))?;
    let tile = sheet.legend().get(&'t').ok_or_else(|| Error::invalid("a tile is a table of tile fields"))?;
    let mistakes = tile.expressions().map(|(_, expr)| expr.mistake()).chain(tile.script().map(Script::mistake));
    mistakes.flatten().next().map_or(Ok(tile.clone()), |(error, _)| Err(error.clone()))
}
