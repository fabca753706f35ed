//! What is written in one cell.

use unicode_segmentation::UnicodeSegmentation;

use crate::formats::table::decimal;
use crate::formats::text::plain;

#[derive(Clone, Copy)]
pub(super) struct Symbol<'a> {
    /// Empty for a number that was not read from text.
    pub text: &'a str,
    pub number: Option<f64>,
}

impl<'a> Symbol<'a> {
    pub fn of(text: &'a str) -> Self {
        let word = Self { text, number: None };
        let is_one_of = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        let number = match word.character().and_then(plain) {
            Some('∞') => Some(f64::INFINITY),
            Some(character) => character.to_digit(10).map(f64::from),
            None if is_one_of(&["inf", "+inf", "infinity"]) => Some(f64::INFINITY),
            None if is_one_of(&["true", "false"]) => Some(f64::from(is_one_of(&["true"]))),
            None => decimal(text),
        };
        Self { text, number }
    }

    /// A number that was not read from text.
    pub fn of_number(number: f64) -> Self {
        match number {
            f64::NEG_INFINITY => Self::of("-inf"),
            _ if number.is_nan() => Self::of("nan"),
            _ => Self { text: "", number: Some(number) },
        }
    }

    /// Without the selectors that only choose how an emoji is drawn.
    fn characters(self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|character| !matches!(character, '\u{FE0E}' | '\u{FE0F}' | '\u{20E3}'))
    }

    pub fn character(self) -> Option<char> {
        let mut characters = self.characters();
        characters.next().filter(|_| characters.next().is_none())
    }

    pub fn is_one_character(self) -> bool {
        self.text.graphemes(true).count() == 1 && !self.text.contains(char::is_control)
    }

    pub fn is_among(self, marks: &[String]) -> bool {
        marks.iter().map(|mark| Symbol::of(mark)).any(|mark| match (self.number, mark.number) {
            (None, None) if mark.text.eq_ignore_ascii_case("nan") => self.text.eq_ignore_ascii_case("nan"),
            (None, None) => self.characters().map(plain).eq(mark.characters().map(plain)),
            (own, its) => own == its,
        })
    }

    pub fn shown(self) -> String {
        self.number.filter(|_| self.text.is_empty()).map_or(self.text.to_owned(), |number| number.to_string())
    }
}

/// The cells of a drawn row. An emoji is one, however many characters make it up.
pub(super) fn drawn_cells(row: &str) -> impl Iterator<Item = &str> + Clone {
    let (ascii, other) = if row.is_ascii() { (row, "") } else { ("", row) };
    let visible = other.graphemes(true).filter(|cell| cell.chars().any(|character| plain(character).is_some()));
    (0..ascii.len()).map(move |index| &ascii[index..=index]).chain(visible)
}

/// Whether it is one of the characters, beside `#`, that walls are drawn with.
pub(in crate::formats) fn is_line(character: char) -> bool {
    matches!(character, '+' | '-' | '|' | '\u{2500}'..='\u{25A0}')
}
