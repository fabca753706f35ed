use super::*;
use crate::error::{ErrorKind, Limit};

fn tree(text: &str) -> Node {
    Expr::parse(text).unwrap().root().clone()
}

#[test]
fn precedence_is_pythons() {
    for (plain, bracketed) in [
        ("a - b - c * d % 3", "(a - b) - ((c * d) % 3)"),
        ("-a // 2", "(-a) // 2"),
        ("a * -b + --c", "(a * (-b)) + (-(-c))"),
        ("not a == b and c or d and not not e", "((not (a == b)) and c) or (d and (not (not e)))"),
        ("a < b and b < c", "(a < b) and (b < c)"),
        ("a + 1 if b or c else d if e else f", "(a + 1) if (b or c) else (d if e else f)"),
        ("min(a if b else c, abs(-d)) * true", "(min((a if b else c), (abs((-d))))) * 1"),
    ] {
        assert_eq!(tree(plain), tree(bracketed), "{plain}");
    }
    assert_ne!(tree("a - b - c"), tree("a - (b - c)"));
}

#[test]
fn statements_are_parted_by_semicolons_and_lines_outside_brackets() {
    let script = Script::parse("\na -= b - 1;;\r\nb, a = min(a,\n 2), b\n").unwrap();
    let pairs = Vec::from_iter(script.statements().iter().map(|statement| statement.pairs.clone()));
    let pair = |name: &str, text| (name.to_owned(), tree(text));
    assert_eq!(pairs, [vec![pair("a", "a - (b - 1)")], vec![pair("b", "min(a, 2)"), pair("a", "b")]]);
}

#[test]
fn a_mistake_is_placed_and_explained() {
    let check = |text: &str, (error, bytes): Mistake, culprit: &str, says: &str| {
        assert_eq!(&text[bytes], culprit, "{text}");
        assert!(error.to_string().contains(says), "{text}: {error}");
    };
    for (text, culprit, says) in [
        ("a && b", "&&", "`and`"),
        ("!a", "!", "`not`"),
        ("a / 2", "/", "`//`"),
        ("a = 2", "=", "`==`"),
        ("0 < a < 3", "<", "chained"),
        ("a % (b + 1)", "(b + 1)", "above 0"),
        ("a // 0", "0", "above 0"),
        ("é + 1.5", "1.5", "whole"),
        ("sqrt(a)", "sqrt", "no function"),
        ("a == not b", "not", "a value"),
        ("(a + 1", "", "`)`"),
        ("a if b", "", "`else`"),
        ("", "", "a value"),
        ("2147483649", "2147483649", "2^31"),
    ] {
        check(text, Expr::parse(text).unwrap_err(), culprit, says);
    }
    for (text, culprit, says) in [
        ("keys++", "++", "`+= 1`"),
        ("a == 1", "==", "assigns"),
        ("a, b = 1", "a, b = 1", "one value"),
        ("a, a = 1, 2", "a", "twice"),
        ("true = 1", "true", "a variable"),
        ("a = 1 b = 2", "b", "`;`"),
    ] {
        check(text, Script::parse(text).unwrap_err(), culprit, says);
    }
}

#[test]
fn length_and_nesting_are_limited() {
    let kind = |text: String| Expr::parse(&text).err().map(|(error, _)| error.kind());
    let refused = Some(ErrorKind::Limit(Limit::Syntax));
    for (count, expected) in [(200, None), (201, refused), (2_000, refused), (100_000, refused)] {
        assert_eq!(kind(format!("{}a{}", "(".repeat(count), ")".repeat(count))), expected);
        assert_eq!(kind(format!("{}a", "-".repeat(count))), expected);
        assert_eq!(kind(format!("a{}", "+a".repeat(count))), expected);
    }
}

#[test]
fn any_text_parses_or_is_refused_at_a_place_in_it() {
    let words =
        Vec::from_iter("a é 1 0 2.5 true not and or if else min abs ( ) , ; - + * // % < == = += && ' \n".split(' '));
    let (mut random, mut parsed) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let pieces =
            (0..random.usize(..8)).flat_map(|_| [words[random.usize(..words.len())], ["", " "][random.usize(..2)]]);
        let text = String::from_iter(pieces);
        for mistake in [Expr::parse(&text).err(), Script::parse(&text).err()] {
            parsed += usize::from(mistake.is_none());
            assert!(mistake.is_none_or(|(_, bytes)| text.get(bytes).is_some()), "{text:?}");
        }
    }
    assert!(parsed > 1_000, "{parsed}");
}
