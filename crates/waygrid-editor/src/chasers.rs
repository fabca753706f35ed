//! Adds, changes and removes chasers, of which one entry of `[[chasers]]` may hold several.

use serde::Deserialize;
use serde_json::{Value as Json, json};
use toml_edit::{InlineTable, Item, TableLike, Value};
use waygrid::Cell;
use waygrid_draw::tr;

use crate::change::{on_map, unless_refused};
use crate::document::{Document, Map, Place};
use crate::{Failure, Result, room};

const LIST: &str = "chasers";

/// What is left out stays as it is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChaserChange {
    /// Its cell. With none, a chaser is added.
    pub from: Option<[u32; 3]>,
    /// With none, the chaser is removed.
    to: Option<[u32; 3]>,
    speed: Option<u32>,
    way: Option<String>,
}

impl ChaserChange {
    pub fn apply(self, document: &mut Document) -> Result<()> {
        let (map, count) = (document.map()?, document.entries(LIST).count());
        let (from, to) = (self.from.map(Cell::from), on_map(&map, Vec::from_iter(self.to))?);
        let mut entries = (0..count).map(|entry| (entry, document.cells_of(Place::Chasers(entry), &map)));
        let found = entries.find_map(|(entry, all)| Some((entry, all.iter().position(|&it| Some(it) == from)?, all)));
        if found.is_none() && (from.is_some() || to.is_empty()) {
            return Err(Failure::new(tr!("`{list}` has no such entry", list = LIST)));
        }
        room::clear(document, Place::Chasers(found.as_ref().map_or(count, |it| it.0)), &to)?;
        let mut own = InlineTable::from_iter([("at", document.cells_value(&to))]);
        let entry = match found {
            // The others of its entry keep their ways.
            Some((entry, nth, mut cells)) if cells.len() > 1 && (self.speed.is_some() || self.way.is_some()) => {
                let shared = document.entries(LIST).nth(entry).into_iter().flat_map(TableLike::iter);
                own.extend(
                    shared.filter(|it| it.0 != "at").filter_map(|(key, it)| Some((key, it.as_value()?.clone()))),
                );
                own.fmt();
                cells.remove(nth);
                document.set_place(Place::Chasers(entry), &cells)?;
                document.push(LIST, own).map(|()| count)?
            }
            Some((entry, nth, mut cells)) => {
                cells.splice(nth..=nth, to);
                document.set_place(Place::Chasers(entry), &cells)?;
                if cells.is_empty() {
                    return document.remove_entries(LIST, &[entry]);
                }
                entry
            }
            None => document.push(LIST, own).map(|()| count)?,
        };
        let speed = self.speed.map(|speed| ("speed", (speed != 1).then(|| Value::from(i64::from(speed)))));
        let way = self.way.map(|way| ("way", (way != "route").then(|| Value::from(way))));
        let mut fields = speed.into_iter().chain(way);
        fields.try_for_each(|(key, value)| unless_refused(document, |it| it.set_field(LIST, entry, key, value)))
    }
}

/// On hexes and wrapped maps a chaser can only go by a route. Gives a note for each `way` that is removed.
pub fn fit_to_settings(document: &mut Document) -> Result<Vec<String>> {
    let is_set = |key| document.get(&[key]).is_some_and(|it| it.as_str() != Some("none"));
    let is_greedy = |entry: &dyn TableLike| matches!(entry.get("way").and_then(Item::as_str), Some("x" | "y"));
    let refused = document.entries(LIST).enumerate().filter(|it| is_greedy(it.1) && (is_set("hex") || is_set("wrap")));
    let refused = Vec::from_iter(refused.map(|it| it.0));
    let remove = |entry| {
        document.set_field(LIST, entry, "way", None)?;
        Ok(tr!("the chasers now go by the shortest way, as this map allows no other"))
    };
    refused.into_iter().map(remove).collect()
}

pub fn outline(document: &Document, map: &Map) -> Json {
    let chasers = document.entries(LIST).enumerate().flat_map(|(index, entry)| {
        let speed = entry.get("speed").and_then(Item::as_integer).unwrap_or(1);
        let way = entry.get("way").and_then(Item::as_str).unwrap_or("route");
        let cells = document.cells_of(Place::Chasers(index), map).into_iter();
        cells.map(move |at| json!({ "at": <[u32; 3]>::from(at), "speed": speed, "way": way }))
    });
    chasers.collect()
}
