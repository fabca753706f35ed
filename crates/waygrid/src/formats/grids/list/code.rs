//! The code round a list, as far as it shows that the list is not the grid as it stands.

use crate::formats::text::span_in;

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.".contains(character)
}

/// Some of the text before a part of it.
fn before<'a>(text: &'a str, part: &str) -> &'a str {
    let end = span_in(text, part).start;
    &text[text.ceil_char_boundary(end.saturating_sub(200))..end]
}

/// Whether a word only leads up to a list, as a type's name does, and so is no item of its own.
pub(super) fn is_prefix(text: &str, word: &str) -> bool {
    let is_name = word.starts_with(|it: char| it.is_alphabetic() || ".&".contains(it)) && word != "...";
    is_name && !text[span_in(text, word).end..].trim_start().starts_with([',', ']', '}', ')'])
}

/// Whether a bracket opens an index, as in `grid[at[0]][at[1]]`.
pub(super) fn is_index(text: &str, opening: &str) -> bool {
    opening == "[" && before(text, opening).ends_with(|it| is_in_name(it) || it == ']')
}

/// The operator, method or function that is applied to the list between two brackets.
pub(super) fn operation<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    const KEEPING: [&str; 7] = ["array", "asarray", "matrix", "tensor", "tolist", "astype", "copy"];
    let (before, after) = (before(text, opening), &text[span_in(text, closing).end..]);
    let (ahead, callee) = before.split_at(before.trim_end_matches(is_in_name).len());
    let method = after.strip_prefix('.').and_then(|rest| rest.split(|it: char| !it.is_alphanumeric()).next());
    let function = ["np.", "numpy.", "torch."].iter().find_map(|module| callee.strip_prefix(module));
    let function = function.or(["transpose", "reversed", "sorted"].contains(&callee).then_some(callee));
    let call = [method, function].into_iter().flatten().find(|name| !name.is_empty() && !KEEPING.contains(name));
    // A sign that begins its line is a bullet.
    let (ahead, next) = (ahead.rsplit('\n').next()?.trim(), after.trim_start_matches([' ', '\t']));
    let left = (ahead.len() > 1 && ahead.ends_with(['+', '-', '*', '~']) && !ahead.ends_with("<-"))
        .then(|| &ahead[ahead.len() - 1..]);
    let has_right = next.starts_with(['+', '-', '*', '@', '%', '<', '>', '=']) || after.starts_with(['[', '\'']);
    call.or(left).or(has_right.then(|| &next[..1]))
}

/// Code after a grid's rows that assigns to it or to one of its cells, or adds to it, by the name that it was given.
pub(super) fn later_change<'a>(text: &'a str, rows: &[&str]) -> Option<&'a str> {
    let (target, _) = before(text, rows.first()?).rsplit_once('=')?;
    let name = target.rsplit('\n').next()?.split(':').next()?.split_whitespace().next_back()?.split('[').next()?;
    let changes = |statement: &&str| {
        let Some((ahead, rest)) = statement.split_once(name).filter(|(ahead, _)| !ahead.ends_with(is_in_name)) else {
            return false;
        };
        let mut depth = 0;
        let rest = rest.trim_start_matches(|it: char| {
            depth += i32::from("[(".contains(it)) - i32::from("])".contains(it));
            depth > 0 || depth == 0 && "]) ".contains(it)
        });
        let assigns = rest
            .trim_start_matches(['+', '-', '*', '/'])
            .strip_prefix('=')
            .is_some_and(|it| !it.starts_with(['=', '>']));
        assigns
            || ahead.ends_with("del ")
            || [".append(", ".insert(", ".push(", ".reverse(", ".pop("].iter().any(|it| rest.starts_with(it))
    };
    text[span_in(text, rows.last()?).end..].split(['\n', ';']).map(str::trim).filter(|_| !name.is_empty()).find(changes)
}
