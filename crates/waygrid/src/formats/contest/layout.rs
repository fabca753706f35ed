//! What the lines of a contest input show: where the data begins, and which problem it is for.

use crate::formats::format::Format;
use crate::formats::text::{before_closing_fence, is_decoration, span_in};

/// The text from the first number on, without the titles, or a label such as `Input:`, before it.
pub(super) fn after_title(text: &str) -> &str {
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    while let Some(line) = lines.next() {
        let leads_with_number = line.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        let is_title = !leads_with_number && (line.contains(char::is_alphabetic) || line.starts_with('#'));
        if !is_title && !is_decoration(line) {
            return &text[span_in(text, line).start..];
        }
        // `Input: 4` begins the data, unless the next line does, as under `Example: 1`.
        if let Some((_, rest)) = line.rsplit_once(':')
            && !rest.is_empty()
            && rest.split_whitespace().all(is_number)
            && lines.peek().is_none_or(|next| matches!((words(rest), words(next)), (_, 3) | (2, 1) | (3.., _)))
        {
            return &text[span_in(text, rest).start..];
        }
    }
    text
}

fn words(line: &str) -> usize {
    line.split_ascii_whitespace().count()
}

/// Whether the first line has as many words as the problem's first line.
pub(super) fn starts_like(problem: Format, data: &str) -> bool {
    data.trim_start().lines().next().map(words) == Some(if problem == Format::Meteor { 1 } else { 2 })
}

/// The problem whose layout the text has, line for line.
pub(in crate::formats) fn guess(text: &str) -> Option<Format> {
    let mut lines = after_title(before_closing_fence(text)).lines().filter(|line| !line.trim().is_empty());
    let numbers = |line: &str| -> Option<Vec<usize>> {
        line.split_ascii_whitespace().take(4).map(|word| word.parse().ok()).collect()
    };
    let (problem, records, pairs) = match numbers(lines.next()?)?[..] {
        [count] if count > 0 => (Format::Meteor, count, 0),
        [_, count] => match numbers(lines.clone().next()?)?[..] {
            [count] => lines.next().map(|_| (Format::Springs, count, 2))?,
            _ => (Format::Chess, count, 0),
        },
        _ => return None,
    };
    let is_numeric = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    let expected = std::iter::repeat_n(3, records).chain(std::iter::repeat_n(2, pairs));
    lines.map(|line| if is_numeric(line) { words(line) } else { 0 }).eq(expected).then_some(problem)
}
