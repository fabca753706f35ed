//! A bare text maze: rows of characters.

use std::collections::BTreeSet;

use super::cells::{Rows, is_size, stated_size, wrong_size};
use super::meaning::{Style, is_line};
use super::symbol::{Symbol, drawn_cells};
use crate::error::{Diagnostic, Result};
use crate::formats::import::{Context, Import};
use crate::formats::picture;
use crate::formats::text::{before_closing_fence, is_decoration, locate, plain, skipped_title};
use crate::level::Tile;

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

fn length(row: &str) -> usize {
    if row.is_ascii() { row.len() } else { drawn_cells(row).count() }
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let is_defined = |character: char| {
        let is_marked = context.marks.tile(Symbol::of(character.encode_utf8(&mut [0; 4]))).is_some();
        is_marked || character == ' ' || context.legend.contains_key(&character) || Tile::built_in(character).is_some()
    };
    let is_known = |character| is_defined(character) || plain(character).is_some_and(is_defined);
    let lines = picture::drawn_lines(before_closing_fence(text), is_blank);
    let (mut rows, mut notes) = (&lines[..], Vec::new());
    let last_width = lines.last().map_or(0, |line| length(line.trim()));
    let mut title = "";
    while let [line, below @ ..] = rows
        && lines.len() - rows.len() < 12
        && !below.is_empty()
    {
        // Dashes are the top wall, rather than an underline, where the maze below is drawn in lines too.
        let is_top_wall = || {
            let draws_lines = below.iter().any(|row| row.contains(is_line));
            line.chars().all(is_known) || line.contains('-') && draws_lines && length(line.trim()) != length(title)
        };
        if is_title(line, below, last_width, is_known)
            || line.trim().ends_with(r#"""""#) && !is_known('"')
            || gives_size(text, line, below, context)?
        {
            notes.push(skipped_title(text, line));
        } else if !is_blank(line) && (!is_decoration(line) || is_top_wall()) {
            break;
        }
        (title, rows) = (line.trim(), below);
    }
    // The end of a string of several lines, whose beginning was taken for a title.
    if let [above @ .., last] = rows
        && title.ends_with(r#"""""#)
        && last.trim().starts_with(r#"""""#)
    {
        rows = above;
    }
    // With `--wall` any letter is floor, so a sentence under the maze would become a row.
    while let [above @ .., line] = rows
        && above.last().is_some_and(|above| length(above) != length(line))
        && (is_blank(line) || is_sentence(line, is_known))
    {
        notes.extend((!is_blank(line)).then(|| skipped_title(text, line)));
        rows = above;
    }
    let mut rows = rows.to_vec();
    picture::trim_margins(&mut rows);
    let is_spaced_out = |row: &&str| row.chars().skip(1).step_by(2).all(|character| character == ' ');
    let warning = rows.first().filter(|first| first.len() > 4 && rows.iter().all(is_spaced_out)).map(|first| {
        Diagnostic::new("every second column is blank, and was read as floor")
            .with_help("if the spaces only part the cells, use `--format csv`")
            .at(locate(text, first))
    });
    let gap = rows.iter().find(|row| row.is_empty()).map(|row| {
        Diagnostic::new("an empty line was read as a row of floor")
            .with_help("a file holds one maze")
            .at(locate(text, row))
    });
    let style = Style { is_table: false, refuses_bits: false };
    let mut import = import(Rows { text, rows, floors: None, style }, drawn_cells, context)?;
    import.warnings.extend(warning.or(gap));
    Ok(Import { notes, ..import })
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
    rows.import(move |row| split(row).chain(std::iter::repeat(" ")).take(width), context)
}

/// A first row with a slip in it must not pass for a title, so a title is mostly words and does not fit the map.
fn is_title(line: &str, below: &[&str], width: usize, is_known: impl Fn(char) -> bool) -> bool {
    let line = line.trim();
    let visible = line.chars().filter(|character| !character.is_whitespace()).count();
    let strange = || line.chars().filter(|&character| character.is_alphabetic() && !is_known(character));
    let count = strange().count();
    let is_label = line.chars().next_back().and_then(plain) == Some(':') && !is_known(':');
    let stands_apart = length(line) != width || is_blank(below[0]);
    // Walls drawn in one letter go on to the last row.
    let is_wall =
        || strange().all(|letter| Some(letter) == strange().next() && below[below.len() - 1].contains(letter));
    is_label && count > 0 || count * 5 >= visible * 2 && count > 1 && stands_apart && !is_wall()
}

fn is_sentence(line: &str, is_known: impl Fn(char) -> bool) -> bool {
    let strange: BTreeSet<char> = line.chars().filter(|&it| it.is_alphabetic() && !is_known(it)).collect();
    strange.len() > 2 && line.trim().starts_with(char::is_alphabetic) && line.contains([' ', ':'])
}

/// Whether a line gives the size of the rows below. One that can be nothing else is an error if it is wrong.
fn gives_size(text: &str, line: &str, below: &[&str], context: Context<'_>) -> Result<bool> {
    let Some(stated) = stated_size(line) else { return Ok(false) };
    let mut rows: Vec<&str> = below.iter().copied().skip_while(|row| is_blank(row)).collect();
    picture::trim_margins(&mut rows);
    let width = rows.iter().map(|row| length(row)).max().unwrap_or(0);
    let (has_spaces, has_one_number) = (rows[0].contains(' '), line.trim().chars().all(char::is_numeric));
    let fits_as_row = !is_blank(below[0]) && (length(line.trim())..=length(line)).contains(&width);
    if is_size(stated, width, rows.len()) {
        return Ok(!(fits_as_row && has_spaces));
    }
    let is_wall = drawn_cells(line.trim()).all(|cell| cell == " " || Symbol::of(cell).is_among(&context.marks.walls));
    if fits_as_row
        || is_wall
        || has_one_number && rows[0].contains(char::is_numeric) && !rows.iter().any(|row| row.contains(' '))
    {
        return Ok(false);
    }
    Err(wrong_size(stated, width, rows.len()).at(locate(text, line)))
}
