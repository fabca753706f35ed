//! An input of a problem file's problem, read from text and written as text.

use waygrid::Limits;
use waygrid_draw::words::name;

use super::ProblemFile;
use super::layout::{Item, Role};
use super::rules::map;
use crate::contest::case::{Case, Mark, Point};
use crate::exit::Failure;

/// What is wrong, and on which line if on any one.
type Mistake = (String, Option<usize>);

/// A cell as the input names it, with its line.
type Label = ([i64; 2], usize);

/// Reads words and rows. As for a contestant's program, it does not matter how numbers are spread over lines.
struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    /// The text from the next visible character up to where `ends` holds, unless the input is over.
    fn next(&mut self, ends: fn(char) -> bool) -> Option<&'a str> {
        let text = Some(self.rest.trim_start()).filter(|text| !text.is_empty())?;
        self.line += self.rest[..self.rest.len() - text.len()].matches('\n').count();
        let (piece, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        self.rest = rest;
        Some(piece)
    }

    fn mistake<T>(&self, message: String) -> Result<T, Mistake> {
        Err((message, Some(self.line)))
    }

    fn number<T: std::str::FromStr>(&mut self, what: &str) -> Result<T, Mistake> {
        let Some(word) = self.next(char::is_whitespace) else {
            return self.mistake(format!("the input ends before `{what}`"));
        };
        word.parse()
            .or_else(|_| self.mistake(format!("`{what}` should be a whole number in its range, not `{}`", name(word))))
    }

    fn label(&mut self, what: &str) -> Result<Label, Mistake> {
        Ok(([self.number(what)?, self.number(what)?], self.line))
    }

    /// Whether the next line is blank, or there is none.
    fn is_at_gap(&self) -> bool {
        self.rest.split('\n').nth(1).is_none_or(|line| line.trim().is_empty())
    }
}

/// What has been read. Cells wait for the size, which may come later.
#[derive(Default)]
struct Draft {
    size: [Option<u32>; 2],
    numbers: Vec<Option<(u32, usize)>>,
    marks: Vec<Mark>,
    listed: Vec<(Label, u32, u8)>,
    ends: Vec<(usize, Label)>,
}

impl ProblemFile {
    /// Reads an input that messages call `source`. Unless `strict`, it may be outside the statement's limits.
    pub fn read(&self, text: &str, source: &str, strict: bool, limits: &Limits) -> Result<Case, Failure> {
        let located = |(message, line): Mistake| match line {
            Some(line) => Failure::new(format!("{source}:{line}: {message}")),
            None => Failure::new(format!("{source}: {message}")),
        };
        let draft = self.scan(&mut Scanner { rest: text, line: 1 }, strict).map_err(located)?;
        let size = [0, 1].map(|axis| draft.size[axis].unwrap_or(*self.layout.sizes[axis].start()));
        if u64::from(size[0]) * u64::from(size[1]) > limits.cells {
            // The library words the refusal.
            waygrid::Level::builder(size[1], size[0]).limits(limits.clone()).build()?;
        }
        self.finish(draft, size, strict).map_err(located)
    }

    fn scan(&self, scanner: &mut Scanner<'_>, strict: bool) -> Result<Draft, Mistake> {
        let layout = &self.layout;
        let mut draft = Draft { numbers: vec![None; layout.numbers.len()], ..Draft::default() };
        for &item in layout.lines.iter().flatten() {
            match item {
                Item::Number(index) => {
                    let number = &layout.numbers[index];
                    let value = scanner.number(&number.name)?;
                    if !number.range.contains(&value) && (strict || value == 0 && matches!(number.role, Role::Size(_)))
                    {
                        return scanner.mistake(outside(&number.name, value, &number.range));
                    }
                    draft.numbers[index] = Some((value, scanner.line));
                    for axis in (0..2).filter(|&axis| matches!(number.role, Role::Size(axes) if axes[axis])) {
                        draft.size[axis].get_or_insert(value);
                    }
                }
                Item::End(index) => draft.ends.push((index, scanner.label(&layout.ends[index].0)?)),
                Item::Map => self.scan_map(scanner, &mut draft)?,
                Item::List(index) => {
                    let list = &layout.lists[index];
                    for _ in 0..draft.numbers[list.count].map_or(0, |(count, _)| count) {
                        let (label, mut value) = (scanner.label(&list.name)?, 0);
                        if let Some(values) = &list.values {
                            value = scanner.number(&list.name)?;
                            if !values.contains(&value) && (strict || list.value_sets.is_none()) {
                                return scanner.mistake(outside(&list.name, value, values));
                            }
                        }
                        draft.listed.push((label, value, index as u8 + 1));
                    }
                }
            }
        }
        match scanner.next(char::is_whitespace) {
            Some(word) => scanner.mistake(format!("`{}` comes after the end of the input", name(word))),
            None => Ok(draft),
        }
    }

    /// A map whose height is not known runs to a blank line or the end.
    fn scan_map(&self, scanner: &mut Scanner<'_>, draft: &mut Draft) -> Result<(), Mistake> {
        let sizes = &self.layout.sizes;
        let height = draft.size[0].or((sizes[0].start() == sizes[0].end()).then_some(*sizes[0].start()));
        let mut row = 0;
        while height.map_or(row == 0 || !scanner.is_at_gap(), |height| row < height) {
            let Some(text) = scanner.next(|character| character == '\n') else {
                return scanner.mistake(format!("the input ends before row {} of the map", row + 1));
            };
            let mut length = 0;
            for character in text.chars().filter(|character| !character.is_whitespace()) {
                let Some(value) = self.layout.index_of(character) else {
                    let known = &self.layout.map.characters;
                    return scanner.mistake(format!("`{character}` is not one of the map's characters, `{known}`"));
                };
                draft.marks.extend((value > 0).then_some(Mark::new([row, length], value)));
                length += 1;
            }
            let width = *draft.size[1].get_or_insert(length);
            if length != width {
                return scanner.mistake(format!("this row of the map has {length} cells, not {width}"));
            }
            row += 1;
        }
        draft.size[0] = Some(row);
        Ok(())
    }

    fn finish(&self, mut draft: Draft, size: Point, strict: bool) -> Result<Case, Mistake> {
        let locate = |(label, line): Label| {
            let off_board = || (format!("the cell ({}, {}) is off the board", label[0], label[1]), Some(line));
            self.frame.locate(label, size).ok_or_else(off_board)
        };
        let mut case = Case::new(size, draft.marks);
        for (label, value, list) in draft.listed {
            case.marks.push(Mark { at: locate(label)?, value, list });
        }
        draft.ends.sort();
        case.ends = draft.ends.into_iter().map(|(_, label)| locate(label)).collect::<Result<_, _>>()?;
        let given = || self.layout.numbers.iter().zip(&draft.numbers).filter_map(|(number, &it)| Some((number, it?)));
        case.numbers = given().filter(|(number, _)| matches!(number.role, Role::Free(_))).map(|(_, it)| it.0).collect();
        for (number, (value, line)) in given() {
            let counted = self.layout.value(number, &case);
            if counted != value {
                return Err((format!("`{}` is {value}, but on the map it is {counted}", number.name), Some(line)));
            }
        }
        match self.breach(&case).filter(|_| strict) {
            Some(message) => Err((message, None)),
            None => Ok(case),
        }
    }

    pub(super) fn write(&self, case: &Case) -> String {
        let layout = &self.layout;
        let label = |at: Point| self.frame.label(at, case.size).map(|number| number.to_string()).join(" ");
        let written = |item: &Item| match *item {
            Item::Number(index) => layout.value(&layout.numbers[index], case).to_string(),
            Item::End(index) => label(case.ends[index]),
            Item::Map => {
                let gap = if layout.map.spaced { " " } else { "" };
                let row = |row: &Vec<char>| row.iter().map(char::to_string).collect::<Vec<_>>().join(gap);
                map(layout, case).iter().map(row).collect::<Vec<_>>().join("\n")
            }
            Item::List(index) => {
                let value = |mark: &Mark| layout.lists[index].values.as_ref().map(|_| format!(" {}", mark.value));
                let marks = case.marks.iter().filter(|mark| usize::from(mark.list) == index + 1);
                marks.map(|mark| label(mark.at) + &value(mark).unwrap_or_default()).collect::<Vec<_>>().join("\n")
            }
        };
        let line = |items: &Vec<Item>| match items.iter().map(written).collect::<Vec<_>>().join(" ") {
            // An empty list has no line.
            text if text.is_empty() && !items.is_empty() => text,
            text => text + "\n",
        };
        layout.lines.iter().map(line).collect()
    }
}

pub(super) fn outside(what: &str, value: u32, range: &std::ops::RangeInclusive<u32>) -> String {
    format!("`{what}` is {value}, but the statement allows {} to {}", range.start(), range.end())
}
