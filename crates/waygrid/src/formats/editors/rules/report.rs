//! The notes on what an import read as a rule, and what it ignored.

use std::collections::{BTreeMap, BTreeSet};

use super::thing::Thing;

#[derive(Default)]
pub(in crate::formats) struct Report {
    /// Things by the rule that they were read as, and their kind.
    read: BTreeMap<(String, &'static str), BTreeSet<String>>,
    /// Names by what they are the names of.
    ignored: BTreeMap<String, BTreeSet<String>>,
    pub remarks: Vec<String>,
}

/// The most lines about rules, and the most names in a line.
const MOST: usize = 40;

impl Report {
    pub(super) fn read(&mut self, thing: &Thing, rule: String) {
        self.read.entry((rule, thing.kind.noun())).or_default().insert(thing.name());
    }

    pub(super) fn ignored(&mut self, what: &str, name: String) {
        self.ignored.entry(what.to_owned()).or_default().insert(name);
    }

    /// Lists a thing that gave no rule.
    pub(super) fn ignore(&mut self, thing: &Thing) {
        self.ignored(&format!("{}s", thing.kind.noun()), thing.name());
    }

    pub(super) fn notes(self) -> Vec<String> {
        let mut notes = self.remarks;
        let nothing = "nothing was read as a rule; `[names]` in a rules file can say what the names below mean";
        notes.extend(self.read.is_empty().then(|| nothing.into()));
        for ((rule, noun), names) in self.read.iter().take(MOST) {
            let things = format!("{noun}{} {}", if names.len() > 1 { "s" } else { "" }, listed(names));
            notes.push(format!("read {things} as {rule}"));
        }
        notes.extend(
            self.read.len().checked_sub(MOST + 1).map(|more| format!("... and {} more lines like those", more + 1)),
        );
        notes.extend(self.ignored.iter().map(|(what, names)| format!("ignored {what}: {}", listed(names))));
        notes
    }
}

fn listed(names: &BTreeSet<String>) -> String {
    let shown = names.iter().take(MOST).map(String::as_str).collect::<Vec<_>>().join(", ");
    if names.len() > MOST { format!("{shown} and {} more", names.len() - MOST) } else { shown }
}
