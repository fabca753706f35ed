//! Finds the puzzles among a collection's titles and notes.

use super::kind_of;

pub(in crate::formats) struct Puzzle<'a> {
    /// Its title, or else its number in the collection.
    pub name: String,
    pub(super) lines: Vec<&'a str>,
}

/// Whether a line has only a board's characters.
pub(super) fn is_row(line: &str) -> bool {
    let line = line.trim_end();
    let is_known = |character: char| kind_of(character).is_some() || character.is_ascii_digit() || character == '|';
    !line.is_empty() && line.chars().all(is_known) && !line.ends_with(|last: char| last.is_ascii_digit())
}

pub(in crate::formats) fn puzzles(text: &str) -> Vec<Puzzle<'_>> {
    let is_walled = |line: &str| is_row(line) && line.contains('#');
    // A row with a slip in it stays in its board, so that the slip is reported.
    let is_like_row = |line: &str| {
        let has_word = || line.as_bytes().windows(3).any(|letters| letters.iter().all(u8::is_ascii_alphabetic));
        is_row(line) || line.trim().starts_with('#') && line.trim().ends_with('#') && !has_word()
    };
    // The notes before each board, and those after the last.
    let (mut boards, mut notes) = (Vec::new(), vec![Vec::new()]);
    let lines = Vec::from_iter(text.lines());
    for block in lines.chunk_by(|one, next| is_like_row(one) == is_like_row(next)) {
        let (first, last) =
            (block.iter().position(|line| is_walled(line)), block.iter().rposition(|line| is_walled(line)));
        let board = first.zip(last).map_or(&[][..], |(first, last)| &block[first..=last]);
        if board.iter().any(|line| line.contains(['@', '+', 'p', 'P', '$', '*', 'b', 'B'])) {
            boards.push(board.to_vec());
            notes.push(Vec::new());
        } else if let Some(latest) = notes.last_mut() {
            latest.extend(block.iter().map(|line| line.trim()));
        }
    }
    let titles = titles(&notes);
    let name = |index: usize| titles[index].map_or_else(|| (index + 1).to_string(), String::from);
    boards.into_iter().enumerate().map(|(index, lines)| Puzzle { name: name(index), lines }).collect()
}

/// Each board's title. A collection puts them all above or all below, and the end of the file shows which.
fn titles<'a>(notes: &[Vec<&'a str>]) -> Vec<Option<&'a str>> {
    let labelled = |lines: &[&'a str]| {
        let mut labels = lines.iter().filter_map(|line| line.split_once(':'));
        labels.find(|(label, _)| label.eq_ignore_ascii_case("title")).map(|(_, title)| title)
    };
    let below = |lines: &Vec<&'a str>| labelled(lines).or_else(|| lines.first()?.strip_prefix(';'));
    let above = |lines: &Vec<&'a str>| {
        let paragraph = lines.rsplit(|line| line.is_empty()).find(|paragraph| !paragraph.is_empty())?;
        let comment = || paragraph.iter().find_map(|line| line.strip_prefix(';'));
        let alone = || if let [line] = paragraph { (!line.contains(':')).then_some(*line) } else { None };
        labelled(paragraph).or_else(comment).or_else(alone)
    };
    let are_below = notes.last().and_then(below).is_some();
    let title = |pair: &[Vec<&'a str>]| if are_below { below(&pair[1]) } else { above(&pair[0]) };
    notes.windows(2).map(|pair| title(pair).map(str::trim).filter(|title| !title.is_empty())).collect()
}
