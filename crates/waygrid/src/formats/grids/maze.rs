//! A bare text maze: rows of characters.

use std::collections::BTreeSet;

use super::cells::Rows;
use super::meaning::Style;
use super::sized::{self, Sized};
use super::symbol::{Symbol, drawn_cells, is_line};
use crate::error::{Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{before_closing_fence, is_decoration, locate, plain, quoted, skipped_title};
use crate::level::Tile;

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn length(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { drawn_cells(row).count() }
}

/// Whether a character stands for a tile, whatever the rest of the maze is like.
fn is_known(character: char, context: Context<'_>) -> bool {
    [Some(character), plain(character)].into_iter().flatten().any(|character| {
        let is_marked = context.marks.tile(Symbol::of(character.encode_utf8(&mut [0; 4]))).is_some();
        is_marked || character == ' ' || context.legend.contains_key(&character) || Tile::built_in(character).is_some()
    })
}

/// The lines of a drawing, and a note for each title above it and each sentence below.
pub(super) fn drawn_lines<'a>(text: &'a str, context: Context<'_>) -> (Vec<&'a str>, Vec<String>) {
    let is_known = |character| is_known(character, context);
    let lines = picture::drawn_lines(before_closing_fence(text), is_blank);
    let (mut rows, mut notes, mut title) = (&lines[..], Vec::new(), "");
    let opens_string = |line: &str| line.trim().ends_with(r#"""""#) && !is_known('"');
    while let [line, below @ ..] = rows
        && lines.len() - rows.len() < 12
        && !below.is_empty()
    {
        // Dashes are the top wall, rather than an underline, where the maze below is drawn in lines too.
        let is_top_wall = || {
            let draws_lines = below.iter().any(|row| row.contains(is_line));
            line.chars().all(is_known) || line.contains('-') && draws_lines && length(line.trim()) != length(title)
        };
        if is_title(line, below, is_known) || opens_string(line) {
            notes.push(skipped_title(text, line));
        } else if !is_blank(line) && (!is_decoration(line) || is_top_wall()) {
            break;
        }
        (title, rows) = (line.trim(), below);
    }
    // With `--wall` any letter is floor, so a sentence under the maze would become a row.
    while let [above @ .., line] = rows
        && let Some(last) = above.last()
        && (is_blank(line)
            || length(last) != length(line) && is_sentence(line, is_known)
            || opens_string(title) && line.trim().starts_with(r#"""""#))
    {
        notes.extend((!is_blank(line)).then(|| skipped_title(text, line)));
        rows = above;
    }
    (rows.to_vec(), notes)
}

/// A first row with a slip in it must not pass for a title, so a title is mostly words and does not fit the map.
fn is_title(line: &str, below: &[&str], is_known: impl Fn(char) -> bool) -> bool {
    let line = line.trim();
    let visible = line.chars().filter(|character| !character.is_whitespace()).count();
    let strange = || line.chars().filter(|&character| character.is_alphabetic() && !is_known(character));
    let count = strange().count();
    let is_label = line.chars().next_back().and_then(plain) == Some(':') && !is_known(':');
    let fits = |row: &&str| length(row.trim()) == length(line);
    let stands_apart = is_blank(below[0]) || !below.get(below.len() / 2).is_some_and(fits);
    // Walls drawn in one letter go on to the last row.
    let is_wall =
        || strange().all(|letter| Some(letter) == strange().next() && below[below.len() - 1].contains(letter));
    is_label && count > 0 || count * 5 >= visible * 2 && count > 1 && stands_apart && !is_wall()
}

fn is_sentence(line: &str, is_known: impl Fn(char) -> bool) -> bool {
    let strange: BTreeSet<char> = line.chars().filter(|&it| it.is_alphabetic() && !is_known(it)).collect();
    strange.len() > 2
        && line.trim().trim_start_matches("# ").starts_with(char::is_alphabetic)
        && line.contains([' ', ':'])
}

/// The rows without their margins, and the length of the longest.
fn trimmed<'a>(rows: &[&'a str]) -> (Vec<&'a str>, usize) {
    let mut rows = rows.to_vec();
    picture::trim_margins(&mut rows);
    let width = rows.iter().map(|row| length(row)).max().unwrap_or(0);
    (rows, width)
}

fn has_spaces(rows: &[&str]) -> bool {
    rows.iter().any(|row| row.trim().contains(' ') && sized::numbers(row).is_none())
}

/// The reading of the lines as a contest input, if there is one.
pub(super) fn sized_reading<'a>(lines: &[&'a str]) -> Option<Sized<'a>> {
    let has_spaces = has_spaces(lines);
    let is_gap = |line: &str| if has_spaces { line.is_empty() } else { is_blank(line) };
    let is_numbers = |row: &&str| row.trim().contains([' ', '\t']) && sized::numbers(row).is_some();
    let width = |rows: &[&'a str]| (!rows.iter().any(is_numbers)).then(|| trimmed(rows).1);
    // With no size to count the rows, a line of digits with no gap is one of them.
    let is_sure = |reading: &Sized| reading.has_size || !has_spaces && reading.others.iter().all(is_numbers);
    sized::readings(lines, is_gap, width).into_iter().filter(is_sure).max_by_key(|reading| reading.has_size)
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let (lines, notes) = drawn_lines(text, context);
    let sized = sized_reading(&lines);
    let (rows, width) = trimmed(sized.as_ref().map_or(&lines, |sized| &sized.rows));
    if let [first, below @ ..] = &rows[..]
        && let Some(stated) = sized::numbers(first)
        && let (others, width @ 1..) = trimmed(below)
        && !(length(first.trim())..=length(first)).contains(&width)
        && (stated.len() > 1 || !others.iter().any(|row| row.contains(char::is_numeric)))
        && !drawn_cells(first).all(|cell| cell == " " || Symbol::of(cell).is_among(&context.marks.walls))
    {
        return Err(sized::misfit(text, first, width, others.len()));
    }
    if let Some(gap) =
        rows.iter().find(|row| row.is_empty() || is_blank(row) && !has_spaces(&rows) && length(row) < width)
    {
        return Err(Error::invalid("an empty line could part two mazes or two floors, or be a row of floor")
            .with_help(
                "keep one maze in a file, put the three sizes of floors on the first line, or write floor as `.`",
            )
            .at(locate(text, gap)));
    }
    // A program that prints a space after each cell leaves every second column blank.
    let is_spaced_out = |row: &&str| drawn_cells(row).skip(1).step_by(2).all(|cell| cell == " ");
    let has_walls = || rows.iter().any(|row| row.contains(|it| !matches!(it, ' ' | 'S' | 'G' | 'E')));
    let stride = 1 + usize::from(
        !context.is_named && width > 4 && rows.len() > 1 && rows.iter().all(is_spaced_out) && has_walls(),
    );
    let rows = Rows { text, rows, floors: sized.as_ref().and_then(|sized| sized.floors), style: Style::Drawn };
    let import = match stride {
        1 => import(rows, drawn_cells, context)?,
        _ => rows.import(move |row| drawn_cells(row).chain(std::iter::repeat(" ")).take(width).step_by(2), context)?,
    };
    sized.iter().try_fold(Import { notes, ..import }, |import, sized| sized.finish(text, import))
}

/// Where a space is floor, short rows are filled up with it: editors and forums drop blanks at the ends of lines.
pub(super) fn import<'a, I: Iterator<Item = &'a str>>(
    rows: Rows<'a>,
    split: impl Fn(&'a str) -> I + Copy + 'a,
    context: Context<'_>,
) -> Result<Import<'a>> {
    let has = |test: fn(char) -> bool| rows.rows.iter().any(|row| row.contains(test));
    let length = |row: &&'a str| if row.is_ascii() && !row.contains('\\') { row.len() } else { split(row).count() };
    let width = rows.rows.iter().map(length).max().unwrap_or(0);
    let is_floor = |it: char| it == '.' || it.is_ascii_digit() || !it.is_ascii() && !is_line(it) || it.is_lowercase();
    if rows.rows.iter().all(|row| length(row) == width) || !has(char::is_whitespace) && has(is_floor) {
        return rows.import(split, context);
    }
    // Rows of any length would otherwise let code, or a line of numbers, pass for a maze.
    let is_code = |it: char| "\"'=()[]{};,:".contains(it) && !is_known(it, context);
    let is_wall = |cell: &str| Symbol::of(cell).is_among(&context.marks.walls);
    let is_numbers = |row: &&str| sized::numbers(row).is_some() && drawn_cells(row).any(|it| it != " " && !is_wall(it));
    let numbers = rows.rows.iter().copied().find(|row| length(row) != width && is_numbers(row));
    if let Some(stray) = rows.rows.iter().find_map(|row| row.matches(is_code).next()).or(numbers) {
        return Err(Error::invalid(format!(
            "the rows differ in length, and {} may be no part of the maze",
            quoted(stray)
        ))
        .with_help("delete what is not the maze, or make every row as long as the longest")
        .at(locate(rows.text, stray)));
    }
    rows.import(move |row| split(row).chain(std::iter::repeat(" ")).take(width), context)
}
