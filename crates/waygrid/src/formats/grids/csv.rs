//! A table with a cell in each field, perhaps with labels, or under a line that gives its size.

use super::cells::Rows;
use super::labels::{self, has_only_bits};
use super::meaning::Style;
use super::prose::body;
use super::sized::{self, Sized};
use super::spreadsheet::{settle_blanks, used};
use super::symbol::{Symbol, drawn_cells, is_line};
use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::{Context, Import};
use crate::formats::table::{Table, might_part_thousands};
use crate::formats::text::{mistake, quoted, skipped_title};

/// The rows that tell what kind of table it is.
const SAMPLE: usize = 40;

fn sample<'a>(table: &Table<'a>, lines: &[&'a str]) -> Vec<Vec<&'a str>> {
    lines.iter().map(|line| used(&table.fields(line)).to_vec()).filter(|row| !row.is_empty()).take(SAMPLE).collect()
}

/// The best ways to read a table as a contest input with a size, each with whether its other lines could be rows.
fn sized_readings<'a>(table: &Table<'a>) -> Vec<(bool, Sized<'a>)> {
    let width = |line: &'a str| used(&table.fields(line)).len();
    let is_blank = |line: &str| line.bytes().all(|byte| byte == table.separator || byte.is_ascii_whitespace());
    let shared_width = |rows: &[&'a str]| Some(width(rows[0])).filter(|&it| it == width(rows[rows.len() - 1]));
    let mut readings = sized::readings(&Vec::from_iter(table.lines()), is_blank, shared_width);
    readings.retain(|reading| reading.has_size);
    // Numbers above 1 are no row of a grid that has only 0 and 1.
    let rank = |it: &Sized<'a>| (it.floors, has_only_bits(&sample(table, &it.rows)), !it.has_extra);
    if readings.len() > 1 {
        let best = readings.iter().map(rank).max();
        readings.retain(|reading| Some(rank(reading)) == best);
    }
    let is_doubtful = |it: &Sized<'a>| it.others.iter().all(|line| width(line) == width(it.rows[0]));
    readings.into_iter().map(|reading| (reading.floors.is_none() && is_doubtful(&reading), reading)).collect()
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
    let rows = sample(&table, &super::maze::drawn_lines(body).0);
    let is_cell = |field: &&str| {
        field.parse::<f64>().is_ok() || Symbol::of(field).number.is_some() || Symbol::of(field).is_one_character()
    };
    let is_wall = |cell: &str| cell == "#" || cell.contains(is_line) || Symbol::of(cell).is_among(&marks.walls);
    let is_end = |field: &str| {
        matches!(field, "S" | "G" | "E")
            || [&marks.starts, &marks.goals].iter().any(|it| Symbol::of(field).is_among(it))
    };
    let is_signed = |field: &str| field.len() > 1 && field.contains(['-', 'e']);
    let parted = Vec::from_iter(rows.iter().filter(|row| {
        (row.len() > 1 || is_signed(row[0])) && row.iter().skip(usize::from(row.len() > 2)).all(is_cell)
    }));
    let mut cells = parted.iter().copied().flatten().filter(|field| is_cell(field));
    let has_floor = cells.any(|field| !is_end(field) && !drawn_cells(field).all(is_wall));
    if parted.len() * 2 <= rows.len() || !has_floor {
        return Ok(None);
    }
    let is_walls_and_floor = |rows: Vec<Vec<&str>>| has_only_bits(&rows) && rows.iter().flatten().any(|it| *it == "0");
    match sized_readings(&table).first() {
        Some((true, reading)) if !is_walls_and_floor(sample(&table, &reading.rows)) => {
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
    let mut readings = sized_readings(&table).into_iter().filter(|&(is_doubtful, _)| is_sized || !is_doubtful);
    let (sized, separator) = (readings.next().map(|(_, reading)| reading), table.separator);
    if readings.next().is_some() {
        return Err(Error::invalid("the lines that give the ends cannot be told from the grid's rows")
            .with_help("delete them, and give the ends with `--from` and `--to`"));
    }
    let mut lines = sized.as_ref().map_or_else(|| table.lines().collect(), |sized| sized.rows.clone());
    lines.retain(|line| !line.trim().is_empty() || separator == b'\t' && line.contains('\t'));
    let top = lines.iter().position(|line| !used(&table.fields(line)).is_empty());
    let (top, rows) = (top.ok_or_else(|| Error::invalid("the file is empty"))?, sample(&table, &lines));
    let width = rows.last().map_or(0, Vec::len);
    let is_size = sized::numbers(lines[top]).is_some_and(|it| it.len() < width.min(4) && it[0] > 1);
    if sized.is_none() && (is_sized || is_size) {
        return Err(sized::misfit(text, &lines));
    }
    let heading = body.heading.map(|line| table.fields(line));
    let (has_top, has_left) =
        if sized.is_some() { (false, false) } else { labels::find(text, &rows, heading, separator, context)? };
    notes.extend(has_top.then(|| skipped_title(text, lines[top])));
    notes.extend(has_left.then(|| "the first column was skipped, as it names the rows".into()));
    lines.drain(..if has_top { top + 1 } else { 0 });
    let fields = move |line: &&'a str| table.fields(line).into_iter().skip(has_left.into());
    if body.text.contains(if separator == b',' { '"' } else { ',' }) {
        check_decimal_marks(
            text,
            separator,
            lines.iter().flat_map(&fields).filter(|it| it.contains([',', '.'])).collect(),
        )?;
    }
    let is_blank = |field: &[u8]| field.iter().all(|byte| b" \t\"".contains(byte));
    let has_blanks =
        separator != b' ' && lines.iter().any(|it| it.as_bytes().split(|&byte| byte == separator).any(is_blank));
    let floors = sized.as_ref().and_then(|sized| sized.floors);
    let import = if has_blanks {
        let rows = settle_blanks(lines.iter().map(|line| fields(line).collect()).collect(), context)?;
        Rows { text, rows, floors, style: Style::Table }.import(|row| row.clone().into_iter(), context)?
    } else {
        Rows { text, rows: lines, floors, style: Style::Table }.import(fields, context)?
    };
    sized
        .iter()
        .try_fold(Import { notes, ..import }, |import, sized| sized.finish(text, import, Format::Sized, context))
}

/// Refuses a number that reads one way with a decimal comma and another with a thousands mark.
fn check_decimal_marks(text: &str, separator: u8, fields: Vec<&str>) -> Result<()> {
    let is_decimal =
        |mark| fields.iter().any(|it| it.len() > 1 && it.contains(mark) && !might_part_thousands(it, mark));
    let doubtful = if is_decimal(',') || separator == b';' && !is_decimal('.') { '.' } else { ',' };
    let has_comma = fields.iter().any(|field| field.contains(','));
    let Some(field) = fields.iter().find(|it| has_comma && might_part_thousands(it, doubtful)) else { return Ok(()) };
    Err(mistake(text, field, format!("{} could be a fraction or a number of thousands", quoted(field)))
        .with_help("use one decimal mark throughout, and no thousands separators"))
}
