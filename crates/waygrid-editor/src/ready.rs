//! The ready-made tiles of `ready.toml`, and how one gets into a level.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde_json::{Value as Json, json};
use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};
use waygrid::{Cell, Direction, Solver};
use waygrid_draw::tr;

use crate::document::{Document, Map};
use crate::{Failure, Result, look};

static READY: LazyLock<DocumentMut> =
    LazyLock::new(|| include_str!("../ready.toml").parse().expect("the tests read this file"));

#[derive(Clone, Copy)]
struct Ready {
    group: &'static str,
    name: &'static str,
    entry: &'static dyn TableLike,
}

fn all() -> impl Iterator<Item = Ready> {
    READY.iter().flat_map(|(group, entries)| {
        let entries = entries.as_table().into_iter().flat_map(Table::iter);
        entries.filter_map(move |(name, entry)| Some(Ready { group, name, entry: entry.as_table_like()? }))
    })
}

fn named(name: &str) -> Result<Ready> {
    all().find(|ready| ready.name == name).ok_or_else(|| Failure::new(tr!("there is no such ready tile")))
}

impl Ready {
    fn word(self, key: &str) -> Option<&'static str> {
        self.entry.get(key)?.as_str()
    }

    fn character(self) -> char {
        self.word("character").and_then(|word| word.parse().ok()).unwrap_or('?')
    }

    fn tile(self) -> InlineTable {
        self.entry.get("tile").and_then(Item::as_inline_table).cloned().unwrap_or_default()
    }

    /// Its character in a level, which is given the tile and what that needs if it lacks them.
    fn define(self, document: &mut Document, mut tile: InlineTable) -> Result<char> {
        if let Some(other) = self.word("with").map(named).transpose()? {
            let character = other.define(document, other.tile())?;
            if tile.get("becomes").and_then(Value::as_str) == other.word("character") {
                tile.insert("becomes", character.to_string().into());
            }
        }
        // One that the level has given another look is another tile, unless it has this one's character.
        let is_this = |&(character, it): &(char, &dyn TableLike)| {
            has_same_rules(it, &tile) && (it.len() == tile.len() || character == self.character())
        };
        if let Some((character, _)) = document.tiles().find(is_this) {
            return Ok(character);
        }
        let taken = BTreeSet::from_iter(document.map()?.characters().chain(document.defined_characters()));
        let spare = ('a'..='z').chain(('A'..='Z').filter(|it| !"SG".contains(*it))).chain('一'..='龥');
        let free = std::iter::once(self.character()).chain(spare).find(|character| !taken.contains(character));
        let character = free.ok_or_else(|| Failure::new(tr!("no map character is free")))?;
        for (keys, value) in
            self.entry.get("needs").and_then(Item::as_inline_table).iter().flat_map(|it| it.get_values())
        {
            merge(document, &Vec::from_iter(keys.iter().map(|key| key.get())), value, self.word("counts"))?;
        }
        tile.fmt();
        document.set(&["tiles", &character.to_string()], tile)?;
        Ok(character)
    }
}

/// Adds a key that the level lacks. A condition or script is joined to the level's own, unless that already has it or
/// the `counted` variable.
fn merge(document: &mut Document, path: &[&str], value: &Value, counted: Option<&str>) -> Result<()> {
    let Some(old) = document.get(path) else { return document.set(path, value.clone()) };
    let Some((old, new)) = old.as_str().zip(value.as_str()) else { return Ok(()) };
    match path.last() {
        _ if old.contains(counted.unwrap_or(new)) => Ok(()),
        Some(&"if") => document.set(path, format!("({}) and {new}", old.trim())),
        _ => document.set(path, format!("{}; {new}", old.trim().trim_end_matches(';'))),
    }
}

fn has_same_rules(tile: &dyn TableLike, ready: &dyn TableLike) -> bool {
    let text = |item: &Item| item.as_str().map_or_else(|| item.to_string().trim().to_owned(), String::from);
    let rules = || tile.iter().filter(|(key, _)| !look::FIELDS.contains(key));
    rules().count() == ready.len() && rules().all(|(key, item)| ready.get(key).is_some_and(|it| text(it) == text(item)))
}

/// What the palette calls a tile, if it is a ready one.
pub fn name_of(tile: &dyn TableLike) -> Option<&'static str> {
    all().find(|ready| has_same_rules(tile, &ready.tile())).map(|ready| ready.name)
}

/// The character to paint some cells with. A portal goes on one cell, as the other end of one that has none.
pub fn define(document: &mut Document, name: &str, cells: &mut Vec<Cell>) -> Result<char> {
    let ready = named(name)?;
    let mut tile = ready.tile();
    if tile.contains_key("portal") {
        let map = document.map()?;
        let ends = |name: &str| {
            let portals = document.tiles().filter(|(_, tile)| tile.get("portal").and_then(Item::as_str) == Some(name));
            portals.map(|(character, _)| map.characters().filter(|&it| it == character).count()).sum::<usize>()
        };
        let colours = ["violet", "green", "orange", "pink", "teal"].map(String::from);
        let mut names = colours.into_iter().chain((6..).map(|number| format!("portal {number}")));
        tile.insert("portal", names.find(|name| ends(name) < 2).unwrap_or_default().into());
        cells.truncate(1);
    }
    ready.define(document, tile)
}

/// Keeps a goal such as `gems == 3` in step with the map, as long as it asks for all that the map has.
pub fn recount(document: &mut Document, before: &Map) -> Result<()> {
    let Some(condition) = document.get(&["goal", "if"]).and_then(Item::as_str) else { return Ok(()) };
    let (after, mut changed) = (document.map()?, condition.to_owned());
    for variable in BTreeSet::from_iter(all().filter_map(|ready| ready.word("counts"))) {
        let counting = all().filter(|ready| ready.word("counts") == Some(variable));
        let counting = Vec::from_iter(counting.map(Ready::tile));
        let counted = document.tiles().filter(|&(_, tile)| counting.iter().any(|it| has_same_rules(tile, it)));
        let characters = Vec::from_iter(counted.map(|(character, _)| character));
        let test =
            |map: &Map| format!("{variable} == {}", map.characters().filter(|it| characters.contains(it)).count());
        let is_word = |character: char| character.is_alphanumeric() || character == '_';
        if let Some((left, right)) = changed.split_once(&test(before))
            && !left.ends_with(is_word)
            && !right.starts_with(is_word)
        {
            changed = format!("{left}{}{right}", test(&after));
        }
    }
    if changed == condition { Ok(()) } else { document.set(&["goal", "if"], changed) }
}

/// The ready tiles that suit squares, or a layout of hexes.
pub fn palette(hex: Option<&str>) -> Result<Json> {
    let hex = hex.and_then(waygrid::Hex::from_name);
    let has = |way: Direction| hex.map_or(way.step().dx * way.step().dy == 0, |hex| hex.directions().contains(way));
    let suits = |ready: &Ready| ready.word("faces").and_then(Direction::from_name).is_none_or(has);
    let (offered, mut document) = (Vec::from_iter(all().filter(suits)), Document::parse("map = '.'\n")?);
    hex.map(|hex| document.set(&["hex"], hex.name())).transpose()?;
    let characters =
        offered.iter().map(|ready| ready.define(&mut document, ready.tile())).collect::<Result<Vec<_>>>()?;
    let solver = Solver::new(crate::read(document.text(), None)?.level);
    let tiles = Vec::from_iter(characters.into_iter().map(|it| solver.level().legend(it).unwrap_or_default()));
    let entry = |ready: &Ready| json!({ "group": ready.group, "name": ready.name, "help": ready.word("help") });
    Ok(
        json!({ "ready": Json::from_iter(offered.iter().map(entry)), "swatches": waygrid_draw::swatches(&solver, &tiles) }),
    )
}
