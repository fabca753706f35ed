//! What an import read as a rule, what it ignored, and what it could not use.

use std::collections::{BTreeMap, BTreeSet};

use super::thing::{Kind, Thing};
use crate::error::Diagnostic;

#[derive(Default)]
pub(super) struct Report {
    /// Things by the rule that they were read as, and their kind.
    read: BTreeMap<(String, Kind), BTreeSet<String>>,
    /// Names by what they are the names of.
    ignored: BTreeMap<&'static str, BTreeSet<String>>,
    problems: BTreeMap<(String, Kind), BTreeSet<String>>,
    remarks: Vec<String>,
}

/// The most lines of one sort, and the most names in a line.
const MOST: usize = 40;

impl Report {
    pub fn read(&mut self, thing: &Thing, rule: String) {
        self.read.entry((rule, thing.kind)).or_default().insert(thing.name());
    }

    pub fn ignored(&mut self, what: &'static str, name: String) {
        self.ignored.entry(what).or_default().insert(name);
    }

    pub fn problem(&mut self, thing: &Thing, problem: String) {
        self.problems.entry((problem, thing.kind)).or_default().insert(thing.name());
    }

    pub fn remark(&mut self, remark: String) {
        self.remarks.push(remark);
    }

    /// The notes and the warnings.
    pub fn finish(self) -> (Vec<String>, Vec<Diagnostic>) {
        let mut notes = self.remarks;
        if self.read.is_empty() {
            notes
                .push("nothing was read as a rule; `[names]` in a rules file can say what the names below mean".into());
        }
        notes.extend(lines(self.read, |things, rule| format!("read {things} as {rule}")));
        notes.extend(self.ignored.iter().map(|(what, names)| format!("ignored {what}: {}", listed(names))));
        let warnings = lines(self.problems, |things, problem| format!("{things}: {problem}"));
        (notes, warnings.into_iter().map(Diagnostic::new).collect())
    }
}

fn lines(groups: BTreeMap<(String, Kind), BTreeSet<String>>, line: fn(&str, &str) -> String) -> Vec<String> {
    let more = groups.len().checked_sub(MOST + 1).map(|more| format!("... and {} more lines like those", more + 1));
    let shown = groups.iter().take(MOST).map(|((text, kind), names)| {
        line(&format!("{}{} {}", kind.noun(), if names.len() > 1 { "s" } else { "" }, listed(names)), text)
    });
    shown.chain(more).collect()
}

fn listed(names: &BTreeSet<String>) -> String {
    let shown = names.iter().take(MOST).map(String::as_str).collect::<Vec<_>>().join(", ");
    if names.len() > MOST { format!("{shown} and {} more", names.len() - MOST) } else { shown }
}
