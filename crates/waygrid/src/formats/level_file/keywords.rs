//! A level file's keys as values that were never text, which is how other languages give them.

use serde::Deserialize;
use serde_json::Value;

use super::Keywords;
use super::advice::explain;
use super::places::Down;
use super::types::LevelFile;
use crate::error::{Error, Location, Result};
use crate::formats::text::quoted;

/// The file that a place among keywords is said to be in. The place's text is the keyword.
const KEYWORDS: &str = "<keywords>";

pub(super) fn parse(keywords: &Keywords) -> Result<LevelFile> {
    if let Some(version) = keywords.get("version").filter(|version| **version != 1) {
        return Err(Error::invalid(format!("the level is of version {version}, but this waygrid reads version 1")));
    }
    keywords.iter().try_for_each(|(key, value)| check_tables(key, value).map_err(|error| error.at(location(key))))?;
    LevelFile::deserialize(keywords).map_err(|error| {
        let error = explain(&error.to_string());
        let fails = |(key, value): &(&String, &Value)| {
            LevelFile::deserialize(Keywords::from_iter([((*key).clone(), (*value).clone())])).is_err()
        };
        let is_about = |key: &str| error.diagnostic().message() == format!("unknown key {}", quoted(key));
        let place = keywords.iter().find(fails).filter(|(key, _)| !is_about(key)).map(|(key, _)| location(key));
        error.at_known(place)
    })
}

/// Serde would fill a table's keys from a list, in order.
fn check_tables(key: &str, value: &Value) -> Result<()> {
    let tables: Vec<&Value> = match (key, value) {
        ("goal" | "moves" | "frame", _) => vec![value],
        ("tiles" | "abilities" | "profiles", Value::Object(entries)) => entries.values().collect(),
        ("cells" | "links" | "hazards" | "fires" | "patrols", Value::Array(entries)) => entries.iter().collect(),
        _ => Vec::new(),
    };
    let is_list = |table: &&Value| table.is_array() || table.get("hazard").is_some_and(Value::is_array);
    if tables.iter().any(is_list) { Err(Error::invalid("expected a table, found a list")) } else { Ok(()) }
}

/// The keyword that a path begins with, if the path leads to a value.
pub(super) fn locate(keywords: &Keywords, path: &[Down<'_>]) -> Option<Location> {
    let [Down::Key(keyword), below @ ..] = path else { return None };
    let found = below.iter().try_fold(keywords.get(*keyword)?, |value, down| match *down {
        Down::Key(key) => value.get(key),
        Down::Item(index) => value.get(index),
        Down::Cell(_) => Some(value),
    });
    found.map(|_| location(keyword))
}

fn location(keyword: &str) -> Location {
    Location { file: Some(KEYWORDS.into()), ..Location::of(keyword, 0..keyword.len()) }
}
