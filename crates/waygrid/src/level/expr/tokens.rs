//! Splits an expression into tokens, and explains the symbols of other languages.

use std::ops::Range;

use super::Mistake;
use crate::error::Error;

const KEYWORDS: [&str; 10] = ["and", "or", "not", "if", "else", "true", "false", "min", "max", "abs"];

const SYMBOLS: [&str; 19] =
    ["//", "==", "!=", "<=", ">=", "+=", "-=", "+", "-", "*", "%", "<", ">", "=", "(", ")", ",", ";", "\n"];

/// Symbols that users expect from other languages, each with what to write instead.
const FOREIGN: [(&str, &str); 21] = [
    ("&&", "write `and`"),
    ("&", "write `and`"),
    ("||", "write `or`"),
    ("|", "write `or`"),
    ("===", "write `==`"),
    ("!==", "write `!=`"),
    ("<>", "write `!=`"),
    ("~=", "write `!=`"),
    ("=>", "write `>=`"),
    ("=<", "write `<=`"),
    (":=", "write `=`"),
    ("!", "write `not`"),
    ("**", "there are no powers; multiply"),
    ("^", "there are no powers, and `a != b` is the exclusive or of two truth values"),
    ("*=", "write `a = a * b`"),
    ("//=", "write `a = a // b`"),
    ("%=", "write `a = a % b`"),
    ("++", "write `+= 1`"),
    ("/", "write `//`, which divides and rounds down"),
    ("?", "write `a if condition else b`"),
    (":", "write `a if condition else b`"),
];

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    /// Empty at the end of the text.
    pub text: &'a str,
    pub bytes: Range<usize>,
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether an expression would read this text as one name.
pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric())
        && text.chars().all(is_word_character)
        && !KEYWORDS.contains(&text)
}

/// The tokens, and then an empty one. A new line is a token only if `lines_count`, and never within brackets.
pub(super) fn split(text: &str, lines_count: bool) -> Result<Vec<Token<'_>>, Mistake> {
    let (mut tokens, mut start, mut open) = (Vec::new(), 0, 0i32);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        if first.is_whitespace() && !(first == '\n' && lines_count && open <= 0) {
            start += first.len_utf8();
            continue;
        }
        let length = if is_word_character(first) {
            rest.find(|character| !is_word_character(character) && character != '.').unwrap_or(rest.len())
        } else {
            symbol_length(rest, first).map_err(|(error, bytes)| (error, start..start + bytes.end))?
        };
        open += i32::from(first == '(') - i32::from(first == ')');
        tokens.push(Token { text: &rest[..length], bytes: start..start + length });
        start += length;
    }
    let end = text.trim_end().len();
    tokens.push(Token { text: "", bytes: end..end });
    Ok(tokens)
}

fn symbol_length(rest: &str, first: char) -> Result<usize, Mistake> {
    let length = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(0, |symbol| symbol.len());
    let refusal = |symbol: &str| Error::invalid(format!("an expression cannot have `{}`", symbol.escape_debug()));
    match FOREIGN.iter().find(|(symbol, _)| symbol.len() > length && rest.starts_with(symbol)) {
        Some((symbol, help)) => Err((refusal(symbol).with_help(*help), 0..symbol.len())),
        None if length > 0 => Ok(length),
        None if matches!(first, '"' | '\'') => Err((
            Error::invalid("an expression cannot have text in quotes").with_help("values are whole numbers"),
            0..1,
        )),
        None => Err((refusal(&rest[..first.len_utf8()]), 0..first.len_utf8())),
    }
}
