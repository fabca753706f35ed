//! Sokoban puzzles and collections (`.xsb`, `.sok`, `.slc`), as levels with crates, plates and a goal that needs them all.

mod board;
mod collection;

pub(super) use collection::{decode, puzzles};

/// Whether a text that no name or keyword gives away is a Sokoban puzzle or collection.
pub(super) fn is_likely(text: &str) -> bool {
    let is_puzzle = |collection::Puzzle { lines, .. }: &collection::Puzzle<'_>| {
        let has = |characters| lines.iter().any(|line| line.contains(characters));
        has(['$', '*']) && has(['@', '+']) && lines.iter().all(|line| collection::is_row(line))
    };
    collection::is_xml(text) || text.contains(['$', '*']) && collection::of_text(text).first().is_some_and(is_puzzle)
}
