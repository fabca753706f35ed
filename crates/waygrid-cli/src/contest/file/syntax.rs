//! The `[input]` and `[output]` tables of a problem file, as they are written.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Table};

/// The rest of the file is rules, which the library reads.
#[derive(Deserialize)]
pub struct Sections {
    pub input: Spanned<Input>,
    #[serde(default)]
    pub output: Output,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub lines: Spanned<Vec<Spanned<String>>>,
    pub numbers: BTreeMap<String, Spanned<Number>>,
    #[serde(default)]
    pub cells: BTreeMap<String, Spanned<NamedCell>>,
    pub map: Option<Spanned<Map>>,
    #[serde(default)]
    pub lists: BTreeMap<String, Spanned<List>>,
    /// Whether no two named or listed cells may be the same.
    #[serde(default)]
    pub distinct: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Number {
    pub range: [u32; 2],
    #[serde(default)]
    pub sets: Keys,
    /// The map's characters that it counts.
    pub counts: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a key of the rules, such as \"moves.max_run\", or a list of them")]
pub enum Keys {
    One(String),
    Many(Vec<String>),
}

impl Default for Keys {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl Keys {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(key) => std::slice::from_ref(key),
            Self::Many(keys) => keys,
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedCell {
    pub sets: End,
    /// Where it lies if the input does not say.
    pub corner: Option<Corner>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum End {
    Start,
    Goal,
    /// The `at` of this entry of `[[walkers]]`.
    Walker(usize),
    WalkerGoal(usize),
    Chaser(usize),
}

impl TryFrom<String> for End {
    type Error = &'static str;

    fn try_from(key: String) -> Result<Self, Self::Error> {
        let end = match key.split('.').collect::<Vec<_>>()[..] {
            ["start"] => Some(Self::Start),
            ["goal"] => Some(Self::Goal),
            ["walkers", entry, "at"] => entry.parse().ok().map(Self::Walker),
            ["walkers", entry, "goal"] => entry.parse().ok().map(Self::WalkerGoal),
            ["chasers", entry, "at"] => entry.parse().ok().map(Self::Chaser),
            _ => None,
        };
        end.ok_or("a cell sets `start`, `goal`, or a key such as `walkers.0.at`, `walkers.0.goal` or `chasers.0.at`")
    }
}

impl End {
    /// The parts of the key of the rules that it sets.
    pub fn key(self) -> Vec<String> {
        let of_entry = |list: Entries, entry: usize, key: &str| vec![list.key().into(), entry.to_string(), key.into()];
        match self {
            Self::Start => vec!["start".into()],
            Self::Goal => vec!["goal".into(), "at".into()],
            Self::Walker(entry) => of_entry(Entries::Walkers, entry, "at"),
            Self::WalkerGoal(entry) => of_entry(Entries::Walkers, entry, "goal"),
            Self::Chaser(entry) => of_entry(Entries::Chasers, entry, "at"),
        }
    }

    /// Whether a walker or a chaser stands there at first.
    pub fn is_occupied(self) -> bool {
        !matches!(self, Self::Goal | Self::WalkerGoal(_))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    /// The first is the blank.
    pub characters: String,
    #[serde(default)]
    pub once: String,
    /// Each is on the map whole or not at all, and only if those before it are.
    #[serde(default)]
    pub groups: Vec<String>,
    /// The walkers' characters of which each cell is a walker of its own, and no part of a body.
    #[serde(default)]
    pub separate: String,
    #[serde(default)]
    pub spaced: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    pub count: String,
    /// The character that each cell becomes, or those that its value chooses from.
    pub tile: Option<String>,
    pub value: Option<Value>,
    pub adds: Option<Entries>,
    #[serde(default)]
    pub with: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Value {
    pub range: [u32; 2],
    pub sets: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entries {
    Cells,
    Hazards,
    Fires,
    Walkers,
    Chasers,
}

impl Entries {
    pub fn key(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Hazards => "hazards",
            Self::Fires => "fires",
            Self::Walkers => "walkers",
            Self::Chasers => "chasers",
        }
    }

    pub fn are_pieces(self) -> bool {
        matches!(self, Self::Walkers | Self::Chasers)
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Output {
    pub print: Spanned<String>,
    pub no_route: String,
    /// Added to each cost that is printed.
    pub add: i32,
    pub decimals: Option<u8>,
}

impl Default for Output {
    fn default() -> Self {
        Self { print: Spanned::new(0..0, "{cost}".into()), no_route: "-1".into(), add: 0, decimals: None }
    }
}
