//! What the lines of a contest input show: where the data begins, and which problem it is for.

use crate::formats::format::Format;
use crate::formats::text::{before_closing_fence, is_decoration, span_in};

/// Where the data may begin: under the titles, or on the last one's line, after any label such as `Input:`.
pub(super) fn beginnings(text: &str) -> [&str; 2] {
    let is_title = |line: &&str| {
        let leads_with_number = line.trim_start_matches(['-', '+']).starts_with(|it: char| it.is_ascii_digit());
        !leads_with_number && (line.contains(char::is_alphabetic) || line.starts_with('#')) || is_decoration(line)
    };
    let titles = text.lines().map(str::trim).filter(|line| !line.is_empty()).take_while(is_title);
    let Some(title) = titles.last() else { return [text; 2] };
    let span = span_in(text, title);
    [&text[span.end..], &text[span.start + title.rfind(':').map_or(0, |colon| colon + 1)..]]
}

/// Whether the first line has as many words as the problem's first line.
pub(super) fn starts_like(problem: Format, data: &[u8]) -> bool {
    let line = data.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.take(3).count() == if problem == Format::Meteor { 1 } else { 2 }
}

/// The problem whose layout the text has, line for line.
pub(in crate::formats) fn guess(text: &str) -> Option<Format> {
    beginnings(before_closing_fence(text)).into_iter().find_map(layout_of)
}

fn layout_of(data: &str) -> Option<Format> {
    let mut lines = data.lines().filter(|line| !line.trim().is_empty());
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
    let words = |line: &str| if is_numeric(line) { line.split_ascii_whitespace().count() } else { 0 };
    lines.map(words).eq(expected).then_some(problem)
}
