//! The code round a list, as far as it shows that the list is not the grid as it stands.

use crate::formats::text::span_in;

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.".contains(character)
}

/// The end of the line before a part of the text.
fn before<'a>(text: &'a str, part: &str) -> &'a str {
    let end = span_in(text, part).start;
    text[text.ceil_char_boundary(end.saturating_sub(200))..end].rsplit('\n').next().unwrap_or("")
}

/// Whether a word only leads up to a list, as a type's name does, and so is no item of its own.
pub(super) fn is_prefix(text: &str, word: &str) -> bool {
    let is_name = word.starts_with(|it: char| it.is_alphabetic() || ".&".contains(it)) && word != "...";
    is_name && !text[span_in(text, word).end..].trim_start().starts_with([',', ']', '}', ')'])
}

/// The operator, method or function that is applied to the list between two brackets.
pub(super) fn operation<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    const KEEPING: [&str; 7] = ["array", "asarray", "matrix", "tensor", "tolist", "astype", "copy"];
    let (before, after) = (before(text, opening), &text[span_in(text, closing).end..]);
    let (ahead, callee) = before.split_at(before.trim_end_matches(is_in_name).len());
    let method = after.strip_prefix('.').and_then(|rest| rest.split(|it: char| !it.is_alphanumeric()).next());
    let function = ["np.", "numpy.", "torch."].iter().find_map(|module| callee.strip_prefix(module));
    let function =
        function.or(["transpose", "reversed", "sorted"].contains(&callee).then_some(callee)).filter(|_| opening == "(");
    let call = [method, function].into_iter().flatten().find(|name| !name.is_empty() && !KEEPING.contains(name));
    let left = ahead
        .trim_end()
        .rmatches(['+', '-', '*', '~'])
        .next()
        .filter(|it| span_in(text, it).end == span_in(text, ahead.trim_end()).end && ahead.trim().len() > 1);
    let next = after.trim_start_matches([' ', '\t']);
    let is_operator = next.starts_with(['+', '-', '*', '@', '%', '<', '>'])
        || next.starts_with("==")
        || after.starts_with(['[', '\'']);
    call.or(left).or(is_operator.then(|| &next[..1]))
}

/// The name that is given to the grid with this first row.
pub(super) fn name<'a>(text: &'a str, row: &str) -> Option<&'a str> {
    let end = span_in(text, row).start;
    let lead = &text[text.ceil_char_boundary(end.saturating_sub(200))..end];
    let (target, _) =
        lead.rsplit_once('=').or_else(|| lead.rsplit_once("\":")).filter(|(_, between)| !between.contains(','))?;
    let declared = target.rsplit(['\n', ',', '{', '(']).next()?.split(':').next()?;
    declared
        .split_whitespace()
        .next_back()?
        .split('[')
        .next()
        .map(|name| name.trim_matches('"'))
        .filter(|name| !name.is_empty() && name.chars().all(is_in_name))
}

/// A later line that sets one of the grid's cells, or adds to it.
pub(super) fn later_change<'a>(text: &'a str, rows: &[&str]) -> Option<&'a str> {
    let name = name(text, rows.first()?)?;
    let changes = |line: &&str| {
        let rest = line.strip_prefix(name).unwrap_or("").replace(' ', "");
        let is_fixed_index = rest.strip_prefix('[').is_some_and(|it| !it.starts_with(char::is_alphabetic));
        is_fixed_index && rest.contains("]=") && !rest.contains("]==")
            || [".append(", ".insert(", ".push(", ".reverse(", "+="].iter().any(|it| rest.starts_with(it))
    };
    text[span_in(text, rows.last()?).end..].lines().map(str::trim).find(changes)
}
