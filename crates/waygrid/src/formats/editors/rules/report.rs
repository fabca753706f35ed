//! What an import tells its user: what it read as a rule, what it ignored, and why it refuses a map.

use std::collections::{BTreeMap, BTreeSet};

use super::brush::Brush;
use super::thing::{Properties, Thing};
use crate::error::Error;
use crate::formats::text::quoted;

#[derive(Default)]
pub(in crate::formats) struct Report {
    /// Things by the rule that they were read as, and their kind.
    read: BTreeMap<(String, &'static str), BTreeSet<String>>,
    /// Names by what they are the names of.
    ignored: BTreeMap<&'static str, BTreeSet<String>>,
    pub remarks: Vec<String>,
}

/// The most lines about rules, and the most names in a line.
const MOST: usize = 40;

impl Report {
    pub(super) fn read(&mut self, thing: &Thing, rule: String) {
        self.read.entry((rule, thing.kind)).or_default().insert(thing.name());
    }

    pub(super) fn ignored(&mut self, what: &'static str, name: String) {
        self.ignored.entry(what).or_default().insert(name);
    }

    /// Says what became of a tile that has no rule of its own. Those of a tileset that have only a number are too many.
    pub(super) fn plain_tile(&mut self, tile: &Thing, outer: &Brush, has_tileset: bool) {
        let Some(name) = tile.names.iter().rfind(|name| !name.contains(':') || !has_tileset) else { return };
        if outer.wall_by_layer {
            let rule = "wall = true, by the name of the layer".into();
            self.read(&Thing::new("tile", [name.as_str()], Properties::new()), rule);
        } else if outer.is_dry() {
            self.ignored("tiles", quoted(name));
        }
    }

    pub(super) fn notes(self) -> Vec<String> {
        let mut notes = self.remarks;
        let nothing = "nothing was read as a rule; `[names]` in a rules file can say what the names below mean";
        notes.extend(self.read.is_empty().then(|| nothing.into()));
        for ((rule, kind), names) in self.read.iter().take(MOST) {
            let things = format!("{kind}{} {}", if names.len() > 1 { "s" } else { "" }, listed(names));
            notes.push(format!("read {things} as {rule}"));
        }
        let more = self.read.len().saturating_sub(MOST);
        notes.extend((more > 0).then(|| format!("... and {more} more lines like those")));
        notes.extend(self.ignored.iter().map(|(what, names)| format!("ignored {what}: {}", listed(names))));
        notes
    }
}

fn listed(names: &BTreeSet<String>) -> String {
    let shown = names.iter().take(MOST).map(String::as_str).collect::<Vec<_>>().join(", ");
    if names.len() > MOST { format!("{shown} and {} more", names.len() - MOST) } else { shown }
}

/// The error for a rule that cannot be read: one of a thing's properties, or else the thing itself.
pub(super) fn refusal(thing: &Thing, property: Option<&str>, cause: &str) -> Error {
    let help = match property.or(thing.names.last().map(String::as_str)) {
        Some(name) => format!("correct it, or ignore it with `{name:?} = false` under `[names]` in a rules file"),
        None => "correct it in the editor".into(),
    };
    Error::invalid(format!("{} {}: {cause}", thing.kind, thing.name())).with_help(help)
}

pub(super) fn wrongly_typed(thing: &Thing, name: &str, text: &str, expected: &str) -> Error {
    refusal(thing, Some(name), &format!("{} must be {expected}, not {}", quoted(name), quoted(text)))
}
