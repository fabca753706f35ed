//! The fields of a tile that change only how it is shown.

use serde::Deserialize;
use toml_edit::{InlineTable, Value};

use crate::Result;
use crate::change::{Brush, unless_refused};
use crate::document::Document;

pub const FIELDS: [&str; 3] = ["label", "symbol", "fill"];

/// An empty string removes its key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    brush: Brush,
    label: String,
    symbol: String,
    fill: String,
}

impl Look {
    pub fn apply(self, document: &mut Document) -> Result<()> {
        let character = self.brush.character(document, &mut Vec::new())?;
        let key = character.to_string();
        unless_refused(document, |document| {
            for (field, word) in FIELDS.into_iter().zip([self.label, self.symbol, self.fill]) {
                let old = document.get(&["tiles", &key, field]).and_then(|old| old.as_str());
                if word == old.unwrap_or_default() {
                    continue;
                }
                if document.get(&["tiles", &key]).is_none() {
                    document.set(&["tiles", &key], InlineTable::from_iter(built_in_rule(character)))?;
                }
                match word.as_str() {
                    "" => document.remove(&["tiles", &key, field])?,
                    word => document.set(&["tiles", &key, field], word)?,
                }
            }
            Ok(())
        })
    }
}

/// An entry of `[tiles]` replaces a built-in tile whole, so it must repeat this.
fn built_in_rule(character: char) -> Option<(&'static str, Value)> {
    match character {
        '#' => Some(("wall", true.into())),
        'S' => Some(("start", true.into())),
        'G' => Some(("goal", true.into())),
        _ => character.to_digit(10).map(|cost| ("cost", i64::from(cost).into())),
    }
}
