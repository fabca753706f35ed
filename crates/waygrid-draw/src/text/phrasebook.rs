//! Translates messages that were finished in English, by matching them against the format strings that made them.
//!
//! This keeps translation out of the library, whose English is also read by programs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::locale::{Language, Locale};

const LIBRARY: &str = include_str!("../../locales/library.zh.toml");

/// The bytes that may be scanned for one message, and how deep its parts may nest. Past either it stays English.
const MOST_WORK: usize = 4_000_000;
const MOST_DEPTH: usize = 64;

/// Format strings and their Chinese, parsed on first use. `locales/library.zh.toml` describes the form.
pub struct Phrasebook {
    more: &'static str,
    phrases: OnceLock<Vec<Phrase>>,
}

impl Phrasebook {
    /// The library's phrases, and those in this TOML.
    pub const fn new(more: &'static str) -> Self {
        Self { more, phrases: OnceLock::new() }
    }

    /// The message in the current language, or unchanged if any part of it is unknown.
    pub fn translated(&self, english: &str) -> String {
        let chinese = (Locale::current().language == Language::Chinese).then(|| self.chinese(english));
        chinese.flatten().unwrap_or_else(|| english.to_owned())
    }

    /// The message in Chinese, if all of it is known.
    pub fn chinese(&self, english: &str) -> Option<String> {
        let phrases = self.phrases.get_or_init(|| {
            type Tables = BTreeMap<String, BTreeMap<String, String>>;
            let tables =
                [self.more, LIBRARY].map(|text| toml::from_str::<Tables>(text).expect("the phrases are valid"));
            let mut phrases = Vec::new();
            for (name, table) in tables.iter().flatten() {
                phrases.extend(
                    table.iter().map(|(english, chinese)| (name == "joints", pieces(english), pieces(chinese))),
                );
            }
            phrases.sort_by_key(|(is_joint, english, _)| Reverse((*is_joint, rank(english))));
            phrases.into_iter().map(|(_, english, chinese)| (english, chinese)).collect()
        });
        Matcher { phrases, known: FxHashMap::default(), work_left: MOST_WORK }.translate(english, 0)
    }
}

/// The English and the Chinese.
type Phrase = (Vec<Piece>, Vec<Piece>);

/// A hole and the text after it. The first piece of a format string has only text.
#[derive(Default)]
struct Piece {
    /// Holes with no name are numbered from 0.
    hole: String,
    /// Marked with `!`: it takes a name or a path.
    is_name: bool,
    /// Between backticks or double quotes.
    is_quoted: bool,
    text: String,
}

fn pieces(format: &str) -> Vec<Piece> {
    let is_hole = |inside: &&str| inside.chars().all(|it| it.is_ascii_alphanumeric() || "_:?#.!".contains(it));
    let (mut pieces, mut last) = (Vec::new(), Piece::default());
    let (mut rest, mut numbers, mut is_quoted) = (format, 0.., false);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        if character == '{'
            && let Some(inside) = rest.split_once('}').map(|(inside, _)| inside).filter(is_hole)
        {
            let name = inside.split([':', '!']).next().filter(|name| !name.is_empty());
            let hole = name.map_or_else(|| numbers.next().unwrap_or(0).to_string(), str::to_owned);
            let next = Piece { hole, is_name: inside.ends_with('!'), is_quoted, text: String::new() };
            pieces.push(std::mem::replace(&mut last, next));
            rest = &rest[inside.len() + 1..];
            continue;
        }
        if "{}".contains(character) {
            rest = rest.strip_prefix(character).unwrap_or(rest);
        }
        is_quoted ^= "`\"".contains(character);
        last.text.push(character);
    }
    pieces.push(last);
    pieces
}

struct Matcher<'a> {
    phrases: &'a [Phrase],
    known: FxHashMap<&'a str, Option<String>>,
    work_left: usize,
}

impl<'a> Matcher<'a> {
    fn spend(&mut self, text: &str) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(text.len() + 16);
        (self.work_left > 0).then_some(())
    }

    fn translate(&mut self, text: &'a str, depth: usize) -> Option<String> {
        self.spend(text).filter(|()| depth < MOST_DEPTH)?;
        if is_wordless(text) {
            return Some(text.to_owned());
        }
        if let Some(known) = self.known.get(text) {
            return known.clone();
        }
        let found = self.phrases.iter().find_map(|(english, chinese)| {
            let rest = text.strip_prefix(&english[0].text).filter(|rest| rest.ends_with(last_text(english)))?;
            Some(filled(chinese, &self.values(&english[1..], chinese, rest, depth)?))
        });
        self.known.insert(text, found.clone());
        found
    }

    /// What fills each of the holes in `english`, in Chinese, for the first way of cutting `text` in which all are known.
    fn values(&mut self, english: &'a [Piece], chinese: &[Piece], text: &'a str, depth: usize) -> Option<Values<'a>> {
        let Some((piece, later)) = english.split_first() else { return text.is_empty().then(Values::new) };
        self.spend(text)?;
        let is_name = chinese.iter().any(|other| other.hole == piece.hole && other.is_name);
        let from = if later.is_empty() { text.strip_suffix(&piece.text)?.len() } else { 0 };
        text[from..].match_indices(&piece.text).find_map(|(at, _)| {
            let (value, rest) = (&text[..from + at], &text[from + at + piece.text.len()..]);
            self.spend(value)?;
            let is_kept =
                if piece.is_quoted { value == "`" || !value.contains('`') } else { is_name && could_be_names(value) };
            let value = if is_kept { value.to_owned() } else { self.translate(value, depth + 1)? };
            let mut values = self.values(later, chinese, rest, depth)?;
            values.insert(&piece.hole, value);
            Some(values)
        })
    }
}

type Values<'a> = BTreeMap<&'a str, String>;

/// A heading such as `cell {}: {cause}` comes off first, lest it end up in a hole of the cause. Then the most text wins.
fn rank(english: &[Piece]) -> (bool, usize) {
    let is_heading = matches!(english, [.., head, cause] if head.text.ends_with(": ") && cause.text.is_empty());
    (is_heading, english.iter().map(|piece| piece.text.len()).sum())
}

fn last_text(pieces: &[Piece]) -> &str {
    pieces[1..].last().map_or("", |piece| &piece.text)
}

fn is_han(character: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&character)
}

/// Whether this could be names, paths, or Chinese from `tr!`. It keeps an unknown English clause from passing for those.
fn could_be_names(text: &str) -> bool {
    let is_name =
        |it: &str| !it.contains(' ') || it.contains(['.', '/', '\\']) && !it.contains('`') && !it.contains(": ");
    text.split(", ").all(is_name) || !text.starts_with(|it: char| it.is_ascii()) && text.contains(is_han)
}

/// Whether the text is the same in every language: it closes its brackets and quotes, and outside quotes it has no two
/// letters in a row.
fn is_wordless(text: &str) -> bool {
    let (mut rest, mut after_letter, mut open) = (text, false, 0);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            'a'..='z' | 'A'..='Z' | '`' if after_letter => return false,
            '`' | '"' | '\'' if !after_letter => match rest.split_once(character) {
                // What is quoted here is a quote mark.
                Some(("" | "\\", after)) => rest = after.trim_start_matches(character),
                Some((_, after)) => rest = after,
                None => return false,
            },
            '(' | '[' => open += 1,
            ')' | ']' => open -= 1,
            _ => {}
        }
        after_letter = character.is_ascii_alphabetic();
    }
    open == 0
}

/// Puts a space where a hole makes a Chinese character meet an ASCII one.
fn filled(chinese: &[Piece], values: &Values) -> String {
    let mut text = String::new();
    for piece in chinese {
        for part in [values.get(&*piece.hole).unwrap_or(&String::new()), &piece.text] {
            if let (Some(left), Some(right), false) = (text.chars().next_back(), part.chars().next(), piece.is_quoted)
                && (is_han(left) && right.is_ascii_graphic() || left.is_ascii_graphic() && is_han(right))
            {
                text.push(' ');
            }
            text += part;
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    static BOOK: Phrasebook = Phrasebook::new(
        r#"[source]
        "{} sees {}" = "{1}被{0}看见"
        "the cat `{name}`" = "猫 `{name}`"
        "a dog in {path}" = "{path!}里的狗"
        "a dog" = "狗""#,
    );

    #[test]
    fn parts_are_translated_and_names_are_kept() {
        assert_eq!(BOOK.chinese("the cat `a dog sees 红` sees a dog").unwrap(), "狗被猫 `a dog sees 红` 看见");
        assert_eq!(BOOK.chinese("(3, 4) sees a dog in my maps/a.toml").unwrap(), "my maps/a.toml 里的狗被 (3, 4) 看见");
    }

    #[test]
    fn headings_and_later_clauses_stay_outside_a_phrase_that_swaps_its_parts() {
        assert_eq!(BOOK.chinese("a.toml: 1 sees 2 (a dog); a dog").unwrap(), "a.toml: 2 被 1 看见（狗）；狗");
    }

    #[test]
    fn a_message_with_an_unknown_part_has_no_translation() {
        assert_eq!(BOOK.chinese("a fox sees a dog"), None);
        assert_eq!(BOOK.chinese("a dog in a hurry"), None);
    }

    #[test]
    fn a_message_that_can_be_cut_in_very_many_ways_is_given_up() {
        for times in [30, 1000, 100_000] {
            assert_eq!(BOOK.chinese(&("a dog sees ".repeat(times) + "a fox")), None);
        }
    }
}
