//! The brackets, strings and words of a list, as most languages write them.

use std::borrow::Cow;

/// A slice of the text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Open(&'a str),
    Close(&'a str),
    /// Without its quotes.
    Text(&'a str),
    Word(&'a str),
}

/// Passes over commas, blanks and comments.
pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    let is_gap = |character: char| character == ',' || character.is_whitespace();
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_gap);
            let past = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
            let (length, token): (usize, Option<fn(_) -> _>) = match *rest.as_bytes() {
                [] => return None,
                [b'[' | b'{' | b'(', ..] => (1, Some(Token::Open)),
                [b']' | b'}' | b')', ..] => (1, Some(Token::Close)),
                // Java prints characters without quotes.
                [b'#'] | [b'#', b',' | b']', ..] => (1, Some(Token::Word)),
                [b'#', ..] | [b'/', b'/', ..] => (past("\n"), None),
                [b'/', b'*', ..] => (past("*/"), None),
                // NumPy 2 prints each value with its type, as in `np.int64(1)`.
                [b'n', b'p', b'.', ..] if let Some((value, length)) = typed_value(rest) => {
                    rest = &rest[length..];
                    return Some(value);
                }
                [b'"' | b'\'', ..] if let Some(length) = string_length(rest) => {
                    (length, Some(|quoted: &str| Token::Text(&quoted[1..quoted.len() - 1])))
                }
                _ => (rest.find(|it| is_gap(it) || "[]{}()".contains(it)).unwrap_or(rest.len()), Some(Token::Word)),
            };
            let (text, after) = rest.split_at(length);
            rest = after;
            if let Some(token) = token {
                return Some(token(text));
            }
        }
    })
}

/// The number or string in a call such as `np.str_('S')` that begins the text, and the call's length.
fn typed_value(text: &str) -> Option<(Token<'_>, usize)> {
    let inside =
        text.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || "._".contains(it)).strip_prefix('(')?;
    let (value, length) = if inside.starts_with(['"', '\'']) {
        string_length(inside).map(|length| (Token::Text(&inside[1..length - 1]), length))?
    } else {
        inside
            .find(|it: char| !it.is_ascii_alphanumeric() && !"+-.".contains(it))
            .map(|length| (Token::Word(&inside[..length]), length))?
    };
    inside[length..].starts_with(')').then_some((value, text.len() - inside.len() + length + 1))
}

/// The length, with its quotes, of the string that begins the text, if it ends on its line.
fn string_length(text: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (text.as_bytes()[0], false);
    let end = text.bytes().skip(1).take_while(|&byte| byte != b'\n').position(|byte| {
        let was_escaped = std::mem::replace(&mut is_escaped, byte == b'\\');
        is_escaped &= !was_escaped;
        byte == quote && !was_escaped
    });
    Some(end? + 2)
}

/// The text with curly quotes made straight, and with the characters that JSON writes as `\u2588`.
pub(in crate::formats) fn unescaped(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("\\u") && (text.is_ascii() || !text.contains(['“', '‘'])) {
        return text;
    }
    let text = text.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let mut pieces = text.split("\\u");
    let mut units = Vec::from_iter(pieces.next().unwrap_or("").encode_utf16());
    for piece in pieces {
        match piece.get(..4).and_then(|digits| u16::from_str_radix(digits, 16).ok()) {
            Some(unit) => units.extend([unit].into_iter().chain(piece[4..].encode_utf16())),
            None => units.extend("\\u".encode_utf16().chain(piece.encode_utf16())),
        }
    }
    Cow::Owned(String::from_utf16_lossy(&units))
}
