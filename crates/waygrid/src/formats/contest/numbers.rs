//! The careful way through a contest input: one number at a time, each with a name and a range.

use std::ops::RangeInclusive;

use crate::error::{Error, Limit, Result};
use crate::formats::text::{counted, end_of, locate, quoted, span_in};
use crate::limits::Limits;

/// What a number must be.
pub(super) struct Rule {
    name: &'static str,
    allowed: RangeInclusive<u64>,
    /// What the problem's statement allows.
    stated: RangeInclusive<u64>,
    /// Whether a number out of range is off the board.
    is_coordinate: bool,
}

impl Rule {
    pub fn new(name: &'static str, allowed: RangeInclusive<u64>) -> Self {
        Self { name, stated: allowed.clone(), allowed, is_coordinate: false }
    }

    pub fn coordinate(name: &'static str, allowed: RangeInclusive<u64>) -> Self {
        Self { is_coordinate: true, ..Self::new(name, allowed) }
    }

    pub fn stated(self, stated: RangeInclusive<u64>) -> Self {
        Self { stated, ..self }
    }
}

pub(super) struct Numbers<'a> {
    text: &'a str,
    /// The part of `text` that holds the numbers.
    data: &'a str,
    words: std::str::SplitAsciiWhitespace<'a>,
    last: &'a str,
    strict: bool,
    /// How many records the header promised and what they are, for the message if it was wrong.
    promised: Option<(u64, &'static str)>,
}

impl<'a> Numbers<'a> {
    pub fn new(text: &'a str, data: &'a str, strict: bool) -> Self {
        Self { text, data, words: data.split_ascii_whitespace(), last: data, strict, promised: None }
    }

    pub fn next(&mut self, rule: &Rule) -> Result<u64> {
        let Some(word) = self.words.next() else {
            let ends = if self.text.trim().is_empty() { "is empty, with nothing" } else { "ends" };
            let error = Error::invalid(format!("the input {ends} where {} should be", rule.name));
            return Err(self.with_count_help(error).at(locate(self.text, end_of(self.text))));
        };
        self.last = word;
        match word.parse() {
            Ok(number) if (if self.strict { &rule.stated } else { &rule.allowed }).contains(&number) => Ok(number),
            _ => Err(self.at_last(mistake(word, rule))),
        }
    }

    /// Hands `count` records of three numbers to `take`. Nothing is sized by the count.
    pub fn records(
        &mut self,
        count: u64,
        noun: &'static str,
        rules: &[Rule; 3],
        mut take: impl FnMut([u64; 3]),
    ) -> Result<()> {
        for done in 0..count {
            let mut record = [0; 3];
            for (number, rule) in record.iter_mut().zip(rules) {
                let before = self.last;
                *number = self.next(rule).map_err(|error| {
                    // `last` has not moved if there was no word to read.
                    if !std::ptr::eq(before, self.last) {
                        return error;
                    }
                    let promised = counted(count, noun);
                    error.reworded(|cause| format!("{cause}: the header promises {promised}, but the data has {done}"))
                })?;
            }
            take(record);
        }
        self.promised = Some((count, noun));
        Ok(())
    }

    /// Refuses anything after the last number.
    pub fn finish(&mut self) -> Result<()> {
        let Some(word) = self.words.next() else { return Ok(()) };
        let rest = self.text[span_in(self.text, word).start..].lines().next().unwrap_or(word).trim_end();
        let error = Error::invalid(format!("there is leftover data after the end of the input: {}", quoted(rest)));
        Err(self.with_count_help(error).at(locate(self.text, rest)))
    }

    /// Checks the board's size, which was the last number read.
    pub fn admit_board(&self, width: u64, height: u64, limits: &Limits) -> Result<(u32, u32)> {
        limits.admit_size(width, height).map_err(|error| self.at_last(error))
    }

    /// Places an error at the number with this index, from 0.
    pub fn at_number(&self, index: usize, error: Error) -> Error {
        error.at(locate(self.text, self.data.split_ascii_whitespace().nth(index).unwrap_or(self.last)))
    }

    fn at_last(&self, error: Error) -> Error {
        error.at(locate(self.text, self.last))
    }

    fn with_count_help(&self, error: Error) -> Error {
        match self.promised {
            Some((count, noun)) => error.with_help(format!("is the header's count of {} right?", counted(count, noun))),
            None => error,
        }
    }
}

fn mistake(word: &str, Rule { name, allowed, stated, is_coordinate }: &Rule) -> Error {
    let range = |range: &RangeInclusive<u64>| match (*range.start(), *range.end()) {
        (least, u64::MAX) => format!("at least {least}"),
        (0, 1) => "0 or 1".to_owned(),
        (least, most) => format!("from {least} to {most}"),
    };
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    let shown = quoted(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let error = Error::invalid(format!("expected a whole number for {name}, found {shown}"));
        return if word.contains([',', ';']) { error.with_help("numbers are parted by spaces alone") } else { error };
    }
    match word.parse::<u64>() {
        Ok(number) if allowed.contains(&number) => {
            Error::invalid(format!("{name} is {number}, but the problem's statement has it {}", range(stated)))
        }
        Err(_) if !word.starts_with('-') && *allowed.end() == u64::MAX => {
            Error::limit(Limit::Range, format!("{name} is {shown}, past the limit of 64 bits"))
        }
        _ if *is_coordinate => {
            Error::invalid(format!("{name} is {shown}, off the board: it must be {}", range(allowed)))
        }
        _ => Error::invalid(format!("{name} must be {}, not {shown}", range(allowed))),
    }
}
