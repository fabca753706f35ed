//! A table with a cell in each field, perhaps with labels, or under a line that gives its size.

use super::cells::Rows;
use super::marks::Labels;
use super::meaning::{MARGIN, Style};
use super::prose::body;
use super::sized::{self, Sized};
use super::symbol::{Symbol, drawn_cells, is_line};
use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::{Context, Import};
use crate::formats::table::{Table, might_part_thousands};
use crate::formats::text::{mistake, quoted, skipped_title};

type Fields<'a> = Vec<&'a str>;

/// The fields up to the last that is not blank.
fn used<'f, 'a>(fields: &'f [&'a str]) -> &'f [&'a str] {
    &fields[..fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)]
}

fn has_only_bits<'a>(fields: impl IntoIterator<Item = &'a str>) -> bool {
    fields.into_iter().all(|field| Symbol::of(field).number.is_none_or(|number| number <= 1.0))
}

/// The ways to read a table as a contest input with a size, each with whether its other lines could be rows.
fn sized_readings<'a>(table: &Table<'a>) -> Vec<(Sized<'a>, bool)> {
    let width = |line: &'a str| used(&table.fields(line)).len();
    let is_blank = |line: &str| line.bytes().all(|byte| byte == table.separator || byte.is_ascii_whitespace());
    let shared_width = |rows: &[&'a str]| Some(width(rows[0])).filter(|&it| it == width(rows[rows.len() - 1]));
    let mut readings = sized::readings(&Vec::from_iter(table.lines()), is_blank, shared_width);
    // Numbers above 1 are no row of a grid that has only 0 and 1.
    let is_bits = |reading: &Sized<'a>| has_only_bits(reading.rows.iter().flat_map(|row| table.fields(row)));
    let has_bits = readings.iter().any(|it| it.has_size && is_bits(it));
    readings.retain(|reading| reading.has_size && is_bits(reading) == has_bits);
    let is_doubtful =
        |it: &Sized<'a>| it.floors.is_none() && it.others.iter().all(|line| width(line) == width(it.rows[0]));
    readings.into_iter().map(|reading| (is_doubtful(&reading), reading)).map(|(doubt, it)| (it, doubt)).collect()
}

/// Which kind of table a text is, if it is one. Spaces part cells where most lines are single characters and
/// numbers, and among those is floor, which the spaces then are not.
pub(in crate::formats) fn detect(text: &str, context: Context<'_>) -> Result<Option<Format>> {
    let (body, marks) = (body(text, context).text, context.marks);
    let table = Table::new(body);
    match char::from(table.separator) {
        ' ' => {}
        separator if context.legend.contains_key(&separator) => return Ok(None),
        '|' if !body.contains(char::is_numeric) => return Ok(None),
        '|' => {
            return Err(mistake(text, body.trim_start(), "cells parted by bars could be a table or a maze")
                .with_help("say which with `--format csv` or `--format maze`"));
        }
        _ => return Ok(Some(Format::Csv)),
    }
    let lines = super::maze::drawn_lines(body).0.into_iter().filter(|line| !line.trim().is_empty());
    let rows = Vec::from_iter(lines.take(40).map(|line| table.fields(line)));
    let is_cell = |field: &&str| {
        field.parse::<f64>().is_ok() || Symbol::of(field).number.is_some() || Symbol::of(field).is_one_character()
    };
    let is_wall = |cell: &str| cell == "#" || cell.contains(is_line) || Symbol::of(cell).is_among(&marks.walls);
    let is_end = |field: &str| {
        matches!(field, "S" | "G" | "E")
            || [&marks.starts, &marks.goals].iter().any(|it| Symbol::of(field).is_among(it))
    };
    let parted = Vec::from_iter(
        rows.iter()
            .filter(|it| it.iter().all(is_cell) && (it.len() > 1 || it[0].len() > 1 && it[0].contains(['-', 'e']))),
    );
    if parted.len() * 2 <= rows.len()
        || parted.into_iter().flatten().all(|field| is_end(field) || drawn_cells(field).all(is_wall))
    {
        return Ok(None);
    }
    match sized_readings(&table).first() {
        Some((reading, true)) if !has_only_bits(reading.rows.iter().flat_map(|row| table.fields(row))) => {
            Err(mistake(text, reading.others[0], "the first line could be the grid's size, or its first row")
                .with_help("say which with `--format sized` or `--format csv`"))
        }
        reading => Ok(Some(reading.map_or(Format::Csv, |_| Format::Sized))),
    }
}

/// With `is_sized`, the first line must give the size. Without, it does only if it cannot be a row.
pub(in crate::formats) fn read<'a>(text: &'a str, is_sized: bool, context: Context<'_>) -> Result<Import<'a>> {
    let body = body(text, context);
    let (table, mut notes) = (Table::new(body.text), body.notes);
    let mut readings = sized_readings(&table).into_iter().filter(|&(_, is_doubtful)| is_sized || !is_doubtful);
    let sized = readings.next().map(|(reading, _)| reading);
    if readings.next().is_some() {
        return Err(Error::invalid("the lines that give the ends cannot be told from the grid's rows")
            .with_help("delete them, and give the ends with `--from` and `--to`"));
    }
    let lines = sized.as_ref().map_or_else(|| table.lines().collect(), |sized| sized.rows.clone());
    let mut rows = Vec::from_iter(
        lines.iter().map(|line| table.fields(line)).filter(|row| row.len() > 1 || !used(row).is_empty()),
    );
    let first = lines
        .iter()
        .find(|line| !used(&table.fields(line)).is_empty())
        .ok_or_else(|| Error::invalid("the file is empty"))?;
    let width = rows.last().map_or(0, |row| row.len());
    if sized.is_none()
        && (is_sized
            || sized::numbers(first).is_some_and(|it| it.len() < width.min(4) && it[0] > 1 && rows[0].len() < width))
    {
        return Err(sized::misfit(text, first, width, rows.len() - 1));
    }
    if sized.is_none() {
        let (has_top, has_left) = labels(text, &rows, body.heading.map(|line| table.fields(line)), context)?;
        rows.drain(
            ..if has_top { rows.iter().position(|row| !used(row).is_empty()).map_or(0, |top| top + 1) } else { 0 },
        );
        rows.iter_mut().filter(|_| has_left).for_each(|row| _ = row.remove(0));
        notes.extend(has_top.then(|| skipped_title(text, first)));
        notes.extend(has_left.then(|| "the first column was skipped, as it names the rows".into()));
    }
    if body.text.contains(if table.separator == b',' { '"' } else { ',' }) {
        check_decimal_marks(text, table.separator, &rows)?;
    }
    settle_blanks(&mut rows, context)?;
    let rows = Rows { text, rows, floors: sized.as_ref().and_then(|sized| sized.floors), style: Style::Table };
    let import = rows.import(|row| row.clone().into_iter(), context)?;
    sized.iter().try_fold(Import { notes, ..import }, |import, sized| sized.finish(text, import))
}

/// Leaves out blank rows, and blank columns at the sides. But a spreadsheet may have blanks for floor. Those
/// round a drawing with an outer wall are then its margin.
fn settle_blanks(rows: &mut Vec<Fields<'_>>, context: Context<'_>) -> Result<()> {
    let drawn = Vec::from_iter((0..rows.len()).filter(|&y| !used(&rows[y]).is_empty()));
    let left = rows.iter().filter_map(|row| row.iter().position(|field| !field.is_empty())).min().unwrap_or(0);
    let right = rows.iter().map(|row| used(row).len()).max().unwrap_or(0);
    let is_marked =
        |field: &&str| matches!(*field, "" | "#" | "S" | "G" | "E") || context.marks.tile(Symbol::of(field)).is_some();
    let has_gaps = || drawn.iter().any(|&y| rows[y].iter().take(right).skip(left).any(|field| field.is_empty()));
    if context.marks.walls.is_empty() || !has_gaps() && !rows.iter().flatten().all(is_marked) {
        rows.retain(|row| !used(row).is_empty());
        rows.iter_mut().for_each(|row| (row.truncate(right), drop(row.drain(..left))).0);
        return Ok(());
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    context.limits.admit_size(width as u64, rows.len() as u64)?;
    rows.iter_mut().for_each(|row| row.resize(width, ""));
    let inner = drawn.first().zip(drawn.last()).map_or(0..0, |(&top, &bottom)| top..bottom + 1);
    let cells = || (0..rows.len()).flat_map(|y| (0..width).map(move |x| (x, y)));
    let is_inside = |&(x, y): &(usize, usize)| inner.contains(&y) && (left..right).contains(&x);
    let is_on_rim =
        |&(x, y): &(usize, usize)| [left, right - 1].contains(&x) || [inner.start, inner.end - 1].contains(&y);
    let (gaps, rim): (Vec<_>, Vec<_>) =
        cells().filter(is_inside).filter(is_on_rim).partition(|&(x, y)| rows[y][x].is_empty());
    if rim.len() > 6 && gaps.len() * 3 <= rim.len() {
        Vec::from_iter(cells().filter(|cell| !is_inside(cell))).into_iter().for_each(|(x, y)| rows[y][x] = MARGIN);
    }
    Ok(())
}

/// Whether the first row names the columns, and whether the first column names the rows. `heading` is a line of
/// words above them.
fn labels(text: &str, rows: &[Fields<'_>], heading: Option<Fields<'_>>, context: Context<'_>) -> Result<(bool, bool)> {
    let rows = Vec::from_iter(rows.iter().map(|row| used(row)).filter(|row| !row.is_empty()));
    let (top, left) = (rows[0], Vec::from_iter(rows.iter().map(|row| row[0])));
    let names = heading.filter(|names| used(names).len() > 1 && used(names).len() + 1 >= top.len());
    let counts_from =
        |start: usize, fields: &[&str]| (start..).zip(fields).all(|(count, it)| it.parse() == Ok(count as f64));
    let counts = |fields: &[&str], least| fields.len() >= least && (counts_from(0, fields) || counts_from(1, fields));
    // Costs often begin 1, 2, 3, and examples go on 4, 5, 6.
    let is_doubtful = |fields: &[&str]| counts(fields, 3) && (counts_from(0, fields) || fields.len() > 3);
    let goes_on = rows.get(1).is_some_and(|second| counts_from(top.len() + usize::from(counts_from(1, top)), second));
    let has_corner = top[0].is_empty() || top[0] == "y" || top[0].len() > 1 && Symbol::of(top[0]).number.is_none();
    let ask = |place: &str, cause: &str, side: &str| {
        Err(mistake(text, place, cause)
            .with_help(format!("if it is labels, add `--labels {side}`; if not, `--labels none`")))
    };
    match (context.marks.labels, names) {
        (Some(sides), names) => Ok((
            matches!(sides, Labels::Top | Labels::Both) && names.is_none(),
            matches!(sides, Labels::Left | Labels::Both),
        )),
        // pandas and R leave the corner above the labels of the rows blank, or leave it out.
        (_, Some(names)) if names[0].is_empty() || used(&names).len() < top.len() && counts(&left, 1) => {
            Ok((false, true))
        }
        _ if has_corner && counts(&top[1..], 2) && !left[1..].contains(&"") => Ok((true, true)),
        _ if counts(top, 2) && rows.get(1).is_some_and(|it| it.len() == top.len() + 1) && counts(&left[1..], 1) => {
            Ok((true, true))
        }
        _ if is_doubtful(top) && top.len() > 4 && rows.len() > 1 && has_only_bits(rows[1..].concat()) => {
            Ok((true, false))
        }
        _ if is_doubtful(top) && rows.len() > 1 && !goes_on => {
            ask(top[0], "the first row counts up, as the numbers of columns do", "top")
        }
        (_, names) if top.len() > 1 && (is_doubtful(&left) || names.is_some() && counts(&left, 2)) => {
            ask(top[0], "the first column counts up, as the numbers of rows do", "left")
        }
        _ => Ok((false, false)),
    }
}

/// Refuses a number that reads one way with a decimal comma and another with a thousands mark.
fn check_decimal_marks(text: &str, separator: u8, rows: &[Fields<'_>]) -> Result<()> {
    let fields = || rows.iter().flatten();
    let is_decimal_mark =
        |mark| fields().any(|it| it.len() > 1 && it.contains(mark) && !might_part_thousands(it, mark));
    let doubtful = if is_decimal_mark(',') || separator == b';' && !is_decimal_mark('.') { '.' } else { ',' };
    let has_comma = fields().any(|field| field.contains(','));
    let Some(field) = fields().find(|field| has_comma && might_part_thousands(field, doubtful)) else { return Ok(()) };
    Err(mistake(text, field, format!("{} could be a fraction or a number of thousands", quoted(field)))
        .with_help("use one decimal mark throughout, and no thousands separators"))
}
