//! What is written in one cell, and the marks that a user names.

use unicode_segmentation::UnicodeSegmentation;

use crate::formats::table::decimal;
use crate::formats::text::plain;
use crate::level::Tile;

#[derive(Clone, Copy)]
pub(super) struct Symbol<'a> {
    /// Empty for a number that was not read from text.
    pub text: &'a str,
    pub number: Option<f64>,
}

/// The characters or numbers that stand for walls, starts and goals.
#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Marks {
    pub walls: Vec<String>,
    pub starts: Vec<String>,
    pub goals: Vec<String>,
    /// What is named as plain floor.
    pub open: Vec<String>,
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
            (None, None) => self.characters().map(plain).eq(mark.characters().map(plain)),
            (own, its) => own == its,
        })
    }

    pub fn shown(self) -> String {
        self.number.filter(|_| self.text.is_empty()).map_or(self.text.to_owned(), |number| number.to_string())
    }
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.by_flag().iter().all(|(_, marks)| marks.is_empty())
    }

    /// Whether they are `--wall margin`, the one mark that a picture takes.
    pub fn is_margin(&self) -> bool {
        self.walls == ["margin"] && self.starts.is_empty() && self.goals.is_empty()
    }

    pub fn by_flag(&self) -> [(&'static str, &[String]); 3] {
        [("--wall", &self.walls), ("--start", &self.starts), ("--goal", &self.goals)]
    }

    pub(super) fn tile(&self, symbol: Symbol<'_>) -> Option<Tile> {
        let [wall, start, goal] = self.by_flag().map(|(_, marks)| symbol.is_among(marks));
        (wall || start || goal).then(|| Tile::floor().with_wall(wall).with_start(start).with_goal(goal))
    }
}

/// The cells of a drawn row. An emoji is one, however many characters make it up.
pub(super) fn drawn_cells(row: &str) -> impl Iterator<Item = &str> + Clone {
    let (ascii, other) = if row.is_ascii() { (row, "") } else { ("", row) };
    let visible = other.graphemes(true).filter(|cell| cell.chars().any(|character| plain(character).is_some()));
    (0..ascii.len()).map(move |index| &ascii[index..=index]).chain(visible)
}
