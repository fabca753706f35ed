//! Keeps a level with one slip in many places from burying all else under its warnings.

use rustc_hash::FxHashMap;

use crate::error::Diagnostic;

const MOST_OF_A_KIND: usize = 5;

/// The first few warnings of each kind, and then their count. Those of a kind differ only in numbers and names.
pub(super) fn shortened(warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let kind = |warning: &Diagnostic| {
        let unquoted = warning.message().split(['`', '"']).step_by(2);
        String::from_iter(unquoted.flat_map(str::chars).filter(|it| it.is_alphabetic()))
    };
    let mut counts: FxHashMap<String, (usize, usize)> = FxHashMap::default();
    warnings.iter().for_each(|warning| counts.entry(kind(warning)).or_default().0 += 1);
    let mut kept = Vec::new();
    for warning in warnings {
        let (all, seen) = counts.entry(kind(&warning)).or_default();
        *seen += 1;
        kept.extend((*seen <= MOST_OF_A_KIND).then_some(warning));
        if *seen == MOST_OF_A_KIND && *all > MOST_OF_A_KIND {
            kept.push(Diagnostic::new(format!("there are {all} warnings of this kind in all")));
        }
    }
    kept
}
