//! The numbers of a contest input, each with a name and a range.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::quick;
use crate::error::{Error, Limit, Location, Result};
use crate::formats::text::{counted, quoted};
use crate::level::LAST_TICK;

/// What a number is called, what it may be, and what the problem's statement allows.
pub(super) type Rule = (&'static str, RangeInclusive<u64>, RangeInclusive<u64>);

pub(super) const ANY: RangeInclusive<u64> = 0..=LAST_TICK;
pub(super) const POSITIVE: RangeInclusive<u64> = 1..=LAST_TICK;

#[derive(Default)]
pub(super) struct Numbers<'a> {
    text: &'a [u8],
    /// What is still to read of `text`.
    rest: &'a [u8],
    strict: bool,
    /// The word that was read last.
    pub last: &'a [u8],
    /// The part of `text` that holds the records.
    records: &'a [u8],
    /// How many records the header promised, as in "3 meteors".
    promised: Option<String>,
    /// The records that have a number past 32 bits.
    pub wide: Vec<[u64; 3]>,
}

impl<'a> Numbers<'a> {
    /// `data` is the end of `text`, from the first number on.
    pub fn new(text: &'a [u8], data: &'a [u8], strict: bool) -> Self {
        Self { text, rest: data, strict, ..Self::default() }
    }

    pub fn next(&mut self, rule @ (name, allowed, stated): &Rule) -> Result<u64> {
        let rest = self.rest.trim_ascii_start();
        if rest.is_empty() {
            let ends = if self.text.trim_ascii().is_empty() { "is empty, with nothing" } else { "ends" };
            let end = &self.text[self.text.trim_ascii_end().len()..][..0];
            return Err(self.miscounted(end, format!("the input {ends} where {name} should be")));
        }
        (self.last, self.rest) = rest.split_at(rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len()));
        let number = parse(self.last).filter(|it| allowed.contains(it) && (!self.strict || stated.contains(it)));
        number.ok_or_else(|| self.at(self.last, mistake(&String::from_utf8_lossy(self.last), rule)))
    }

    /// Reads `count` records, as [`quick::records`] does, but for those that go to [`wide`](Self::wide). `take` must
    /// give `None` for a record that breaks the rules. The input has `after` more numbers.
    pub fn records<S: Send>(
        &mut self,
        (count, noun, after): (u64, &str, usize),
        rules: &[Rule; 3],
        begin: impl Fn(usize) -> S + Sync,
        take: impl Fn(&mut S, &[[u32; 3]]) -> Option<()> + Sync,
    ) -> Result<Vec<S>> {
        let last_gap = |end| self.rest[..end].trim_ascii_end().iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
        let (records, rest) = self.rest.split_at((0..after).fold(self.rest.len(), |end, _| last_gap(end)));
        let promised = counted(count, noun);
        if let Some(states) = (!self.strict).then(|| quick::records(records, count, &begin, &take)).flatten() {
            (self.records, self.rest, self.promised) = (records, rest, Some(promised));
            return Ok(states);
        }
        let mut state = begin(0);
        for done in 0..count {
            let mut next = |rule| match self.rest.trim_ascii_start().is_empty() {
                false => self.next(rule),
                true => self.next(rule).map_err(|error| {
                    error.reworded(|cause| format!("{cause}: the header promises {promised}, but the data has {done}"))
                }),
            };
            match [next(&rules[0])?, next(&rules[1])?, next(&rules[2])?] {
                record if record.iter().any(|&number| number > u32::MAX.into()) => self.wide.push(record),
                record => _ = take(&mut state, &[record.map(|number| number as u32)]),
            }
        }
        (self.records, self.promised) = (records, Some(promised));
        Ok(vec![state])
    }

    /// Refuses anything after the last number.
    pub fn finish(&self) -> Result<()> {
        let line = self.rest.trim_ascii().split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();
        let shown = quoted(&String::from_utf8_lossy(line));
        let message = format!("there is leftover data after the end of the input: {shown}");
        if line.is_empty() { Ok(()) } else { Err(self.miscounted(line, message)) }
    }

    /// Each number of the records again, with its text.
    pub fn reread(&self) -> impl Iterator<Item = (u64, &'a [u8])> {
        self.records.split(u8::is_ascii_whitespace).filter_map(|word| Some((parse(word)?, word)))
    }

    /// The error for the first record that gives a cell another value. `describe` is told it, and the earlier value.
    pub fn conflict(&self, describe: impl Fn([u64; 3], u64) -> String) -> Error {
        let (mut numbers, mut values) = (self.reread(), FxHashMap::default());
        while let [Some((row, _)), Some((column, _)), Some((value, word))] = [(); 3].map(|()| numbers.next()) {
            if let Some(before) = values.insert((row, column), value).filter(|&before| before != value) {
                return self.at(word, Error::invalid(describe([row, column, value], before)));
            }
        }
        Error::internal("no cell has two values")
    }

    /// Places an error at a part of the text.
    pub fn at(&self, part: &[u8], error: Error) -> Error {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(self.text.len());
        error.at(Location::of(str::from_utf8(self.text).unwrap_or(""), start..start + part.len()))
    }

    fn miscounted(&self, part: &[u8], message: String) -> Error {
        let help = self.promised.iter().map(|promised| format!("is the header's count of {promised} right?"));
        self.at(part, help.fold(Error::invalid(message), Error::with_help))
    }
}

fn parse(word: &[u8]) -> Option<u64> {
    str::from_utf8(word).ok()?.parse().ok()
}

fn mistake(word: &str, (name, allowed, stated): &Rule) -> Error {
    let range = |range: &RangeInclusive<u64>| match (*range.start(), *range.end()) {
        (least, LAST_TICK) => format!("at least {least}"),
        (0, 1) => "0 or 1".to_owned(),
        (least, most) => format!("from {least} to {most}"),
    };
    let (digits, shown) = (word.strip_prefix(['-', '+']).unwrap_or(word), quoted(word));
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let error = Error::invalid(format!("expected a whole number for {name}, found {shown}"));
        return if word.contains([',', ';']) { error.with_help("numbers are parted by spaces alone") } else { error };
    }
    let is_coordinate = ["row", "column", "X", "Y"].iter().any(|axis| name.ends_with(axis));
    Error::invalid(match word.parse::<u64>() {
        Ok(number) if allowed.contains(&number) => {
            format!("{name} is {number}, but the problem's statement has it {}", range(stated))
        }
        Ok(1..) | Err(_) if !word.starts_with('-') && *allowed.end() == LAST_TICK => {
            return Error::limit(Limit::Range, format!("{name} is {shown}, past the limit of 2^60"));
        }
        _ if is_coordinate => format!("{name} is {shown}, off the board: it must be {}", range(allowed)),
        _ => format!("{name} must be {}, not {shown}", range(allowed)),
    })
}
