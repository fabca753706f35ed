//! The titles above a grid and the remarks below it. A line is passed over only if it could be no row.

use std::collections::BTreeSet;

use super::symbol::Symbol;
use crate::formats::import::Context;
use crate::formats::text::{is_decoration, skipped_title, span_in};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const MOST_LINES: usize = 12;

pub(super) struct Body<'a> {
    /// The lines between the titles and the remarks.
    pub text: &'a str,
    /// The last title, which may name a table's columns.
    pub heading: Option<&'a str>,
    pub notes: Vec<String>,
}

fn runs(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|character: char| !character.is_alphanumeric()).filter(|run| !run.is_empty())
}

/// The words of a line that is mostly words, none of which stands for a cell.
fn words<'a>(line: &'a str, context: Context<'_>) -> Option<BTreeSet<&'a str>> {
    let is_cell = |text: &str| {
        let is_defined = text.parse().is_ok_and(|it| matches!(it, 'S' | 'G' | 'E') || context.legend.contains_key(&it));
        let is_missing = ["nan", "na", "null", "none"].iter().any(|word| text.eq_ignore_ascii_case(word));
        is_defined || is_missing || Symbol::of(text).number.is_some() || context.marks.tile(Symbol::of(text)).is_some()
    };
    // Most rows have no letter.
    line.contains(char::is_alphabetic).then_some(())?;
    let is_word = |run: &&str| run.starts_with(char::is_alphabetic) && !is_cell(run);
    let words = BTreeSet::from_iter(runs(line).filter(is_word));
    let fields = Vec::from_iter(line.split(SEPARATORS).filter(|field| !field.trim().is_empty()));
    let names = BTreeSet::from_iter(fields.iter().filter(|field| runs(field).any(|run| words.contains(run))));
    let letters = Vec::from_iter(words.iter().flat_map(|it| it.matches(char::is_alphabetic)).filter(|it| !is_cell(it)));
    let is_wordy = letters.len() * 5 >= line.split_whitespace().flat_map(str::chars).count() * 2;
    let is_label = !is_cell(":") && words.iter().any(|word| line[span_in(line, word).end..].starts_with([':', '：']));
    let (count, numbers) = (runs(line).count(), runs(line).filter(|run| run.parse::<u64>().is_ok()).count());
    let is_names = words.len() == count && count > 1 && line.split_whitespace().count() == count;
    let is_sentence =
        is_label || is_names || is_wordy && numbers * 2 <= count && letters.iter().any(|it| *it != letters[0]);
    (if fields.len() > 1 { names.len() * 2 > fields.len() } else { is_sentence }).then_some(words)
}

pub(super) fn body<'a>(text: &'a str, context: Context<'_>) -> Body<'a> {
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    let length = |line: &str| line.trim().chars().count();
    let sample = lines.iter().copied().take(4 * MOST_LINES).filter(|line| !is_decoration(line));
    let (wordy, plain_rows): (Vec<&str>, Vec<&str>) = sample.partition(|line| words(line, context).is_some());
    let is_prose = |line: &str| {
        let Some(words) = words(line, context) else { return false };
        let rows = if plain_rows.is_empty() { &wordy } else { &plain_rows };
        let mut rows = rows.iter().filter(|row| row.as_ptr() != line.as_ptr());
        let is_apart = line.trim().ends_with([':', '：']) || text[span_in(text, line).end..].starts_with("\n\n");
        let (is_parted, has_spaces) = (line.trim().contains(SEPARATORS), line.trim().contains(' '));
        // Once walls are named, a spreadsheet may have any words among its blanks.
        let has_gap = || line.trim().trim_matches(SEPARATORS).split(SEPARATORS).any(str::is_empty);
        let has_start = runs(line).any(|run| run == "S") && !runs(line).any(|run| run == "A");
        let is_alike =
            line.chars().any(|it| it != ' ' && rows.clone().any(|row| row.contains(it)) != matches!(it, 'S' | 'G'));
        let fits = |row: &&str| match is_parted {
            true => {
                runs(row).any(|run| words.contains(run)) || !context.marks.walls.is_empty() && has_gap() || has_start
            }
            false => length(row) == length(line) && (!has_spaces || row.trim().contains(' ')) && is_alike,
        };
        is_apart && !is_parted || !rows.any(fits)
    };
    let is_fence = |line: &str| line.trim().starts_with("```") || line.contains(r#"""""#) && !line.contains(SEPARATORS);
    // Dashes under a title are the top wall where the maze has side walls too, unless they are as long as the title.
    let is_underline = |index: usize| {
        let is_top_wall =
            || plain_rows.iter().any(|row| row.contains('|')) && length(lines[index]) != length(lines[index - 1]);
        index > 0 && is_decoration(lines[index]) && !is_top_wall()
    };
    // `savetxt` puts `# ` before a remark. A table parted by spaces may have such a row, if it has as many fields.
    let is_comment = |line: &str| {
        let mut rows = plain_rows.iter().filter(|row| !row.starts_with("# ")).peekable();
        let count = |line: &str| line.split_whitespace().count();
        let is_other = |row: &&str| row.contains(char::is_numeric) && !row.contains('#') && count(row) != count(line);
        let is_remark = line.strip_prefix("# ").is_some_and(|it| !it.trim_start_matches(' ').starts_with(SEPARATORS));
        is_remark && rows.peek().is_some() && rows.all(is_other)
    };
    let is_rule = |line: &str| {
        is_decoration(line)
            && line.contains('=')
            && !context.legend.contains_key(&'=')
            && context.marks.tile(Symbol::of("=")).is_none()
            && !plain_rows.iter().any(|row| row.contains(['=', '|']))
    };
    let is_skipped = |index: &usize| {
        is_fence(lines[*index]) || is_comment(lines[*index]) || is_rule(lines[*index]) || is_prose(lines[*index])
    };
    let top =
        (0..lines.len().saturating_sub(1).min(MOST_LINES)).take_while(|it| is_skipped(it) || is_underline(*it)).count();
    let bottom = lines.len() - (top + 1..lines.len()).rev().take(MOST_LINES).take_while(is_skipped).count();
    let start = lines[..top].last().map_or(0, |line| span_in(text, line).end);
    let end = lines.get(bottom).map_or(text.len(), |line| span_in(text, line).start);
    let skipped = lines[..top].iter().chain(&lines[bottom..]).filter(|line| !is_decoration(line));
    let notes = skipped.map(|line| skipped_title(text, line)).collect();
    Body { text: &text[start..end], heading: lines[..top].last().copied(), notes }
}
