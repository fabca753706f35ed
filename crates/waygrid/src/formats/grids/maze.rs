//! A bare text maze: rows of characters.

use super::cells::{Rows, is_bytewise};
use super::meaning::Style;
use super::prose::{Body, body};
use super::sized::{self, Sized};
use super::symbol::{Symbol, drawn_cells, is_line};
use crate::error::Result;
use crate::formats::format::Format;
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{mistake, quoted};

fn length(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { drawn_cells(row).count() }
}

/// The rows without their margins, and the length of the longest.
pub(super) fn trimmed<'a>(rows: &[&'a str]) -> (Vec<&'a str>, usize) {
    let mut rows = rows.to_vec();
    picture::trim_margins(&mut rows);
    let width = rows.iter().map(|row| length(row)).max().unwrap_or(0);
    (rows, width)
}

/// The lines of a drawing, and their reading as a contest input if they have one.
pub(super) fn drawn_lines(body: &str) -> (Vec<&str>, Option<Sized<'_>>) {
    // Spaces as long as the rows are one of them, where a space is floor.
    let mut drawn = body.lines().filter(|line| !line.trim().is_empty());
    let width = drawn.clone().map(length).max().filter(|_| drawn.any(|line| line.trim_end().contains(' ')));
    let lines =
        picture::drawn_lines(body, |line| line.trim().is_empty() && (Some(line.len()) != width || line.contains('\t')));
    let is_numbers = |row: &&str| row.trim().contains([' ', '\t']) && sized::numbers(row).is_some();
    let has_spaces = lines.iter().any(|row| row.trim().contains(' ') && !is_numbers(row));
    let is_gap = |line: &str| if has_spaces { line.is_empty() } else { line.trim().is_empty() };
    let width = |rows: &[&str]| (!rows.iter().any(is_numbers)).then(|| trimmed(rows).1);
    // With no size to count the rows, digits with no space among them are one.
    let is_sure = |reading: &Sized| reading.has_size || !has_spaces && reading.others.iter().all(is_numbers);
    let reading = sized::readings(&lines, is_gap, width).into_iter().filter(is_sure).max_by_key(|it| it.has_size);
    (reading.as_ref().map_or(lines, |reading| reading.rows.clone()), reading)
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let Body { text: body, notes, .. } = body(text, context);
    let (lines, sized) = drawn_lines(body);
    let (rows, width) = trimmed(&lines);
    let is_wall = |cell: &str| cell == " " || Symbol::of(cell).is_among(&context.marks.walls);
    let is_stray = |row: &&&str| sized::numbers(row).is_some() && !drawn_cells(row).all(is_wall);
    let (strays, others): (Vec<&str>, Vec<&str>) = rows.iter().partition(|row| is_stray(row));
    if !strays.is_empty()
        && !others.is_empty()
        && strays.iter().map(|row| length(row)).ne(vec![trimmed(&others).1; strays.len()])
    {
        return Err(sized::misfit(text, &strays));
    }
    if let [top, first, second, ..] = rows[..]
        && top.starts_with(" 012")
        && first.starts_with('0')
        && second.starts_with('1')
    {
        return Err(mistake(text, top, "the maze has a ruler round it").with_help("delete its first line and column"));
    }
    if let Some(gap) = rows.iter().find(|row| row.trim().is_empty() && length(row) < width) {
        return Err(mistake(text, gap, "an empty line could part two mazes or two floors, or be a row of floor")
            .with_help(
                "keep one maze in a file, give floors their three sizes on the first line, or write floor as `.`",
            ));
    }
    // A program that prints a space after each cell leaves every second column blank.
    let is_spaced = |row: &&str| drawn_cells(row).skip(1).step_by(2).all(|cell| cell == " ");
    let has_walls = || rows.iter().any(|row| row.contains(|it| !matches!(it, ' ' | 'S' | 'G' | 'E')));
    let is_spaced = !context.is_named && width > 4 && rows.len() > 1 && rows.iter().all(is_spaced) && has_walls();
    let rows = Rows { text, rows, floors: sized.as_ref().and_then(|sized| sized.floors), style: Style::Drawn };
    let import = match is_spaced {
        true => {
            rows.import(move |row| drawn_cells(row).chain(std::iter::repeat(" ")).take(width).step_by(2), context)?
        }
        false => import(rows, drawn_cells, context)?,
    };
    sized.iter().try_fold(Import { notes, ..import }, |import, sized| sized.finish(text, import, Format::Maze, context))
}

/// Where a space is floor, short rows are filled up with it: editors and forums drop blanks at the ends of lines.
pub(super) fn import<'a, I: Iterator<Item = &'a str>>(
    rows: Rows<'a, &'a str>,
    split: impl Fn(&'a str) -> I + Copy + 'a,
    context: Context<'_>,
) -> Result<Import<'a>> {
    let has = |test: fn(char) -> bool| rows.rows.iter().any(|row| row.contains(test));
    let length = |row: &&'a str| if is_bytewise(row) { row.len() } else { split(row).count() };
    let width = rows.rows.iter().map(length).max().unwrap_or(0);
    let is_floor = |it: char| it == '.' || it.is_ascii_digit() || !it.is_ascii() && !is_line(it) || it.is_lowercase();
    let (is_even, has_spaces) =
        (rows.rows.iter().all(|row| length(row) == width), rows.rows.iter().any(|row| row.contains(' ')));
    if is_even && !(has_spaces && has(char::is_numeric)) || !has(char::is_whitespace) && has(is_floor) {
        return rows.import_drawn(split, context);
    }
    // With `--wall`, lines of any length would otherwise let code pass for a maze.
    let is_named =
        |it: &&str| context.marks.tile(Symbol::of(it)).is_some() || it.contains(|it| context.legend.contains_key(&it));
    if let Some(code) =
        rows.rows.iter().flat_map(|row| row.matches(|it| "\"'=()[]{};,:".contains(it))).find(|it| !is_named(it))
    {
        let cause = format!("{} looks like a piece of code, and not of the maze", quoted(code));
        return Err(mistake(rows.text, code, cause).with_help("delete what is not the maze, or name it with `--floor`"));
    }
    rows.import_drawn(move |row| split(row).chain(std::iter::repeat(" ")).take(width), context)
}
