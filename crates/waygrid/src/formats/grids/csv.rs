//! A table with a cell in each field, perhaps with labels, or under a line that gives its size.

use std::collections::BTreeSet;

use super::cells::Rows;
use super::marks::Labels;
use super::meaning::{MARGIN, Style};
use super::sized::{self, Sized};
use super::symbol::{Symbol, drawn_cells, is_line};
use crate::error::{Error, Result};
use crate::formats::format::Format;
use crate::formats::import::{Context, Import};
use crate::formats::table::{Table, might_part_thousands};
use crate::formats::text::{is_decoration, locate, quoted, skipped_title, span_in};

/// A table's lines, without the headings above them and the remarks below.
struct Body<'a> {
    table: Table<'a>,
    lines: Vec<&'a str>,
    headings: Vec<&'a str>,
    remarks: Vec<&'a str>,
}

impl<'a> Body<'a> {
    fn of(text: &'a str, context: Context<'_>) -> Self {
        let table = Table::new(text);
        let mut lines = Vec::from_iter(table.lines());
        let filled = Vec::from_iter(lines.iter().copied().filter(|line| !is_empty(&table, line)));
        let is_heading = |line: &&&str| is_heading(line, &table, &filled, context);
        let headings =
            Vec::from_iter(filled.iter().take(filled.len().saturating_sub(1).min(12)).take_while(is_heading).copied());
        let rest = filled.get(headings.len() + 1..).unwrap_or(&[]);
        let width = rest.first().map_or(0, |line| table.fields(line).len());
        let is_remark =
            |line: &&&str| is_heading(line) && (line.trim().starts_with('#') || table.fields(line).len() != width);
        let remarks = Vec::from_iter(rest.iter().rev().take(12).take_while(is_remark).copied());
        let start = |line: &str| span_in(text, line).start;
        lines.retain(|line| {
            headings.last().is_none_or(|it| start(line) > start(it))
                && remarks.last().is_none_or(|it| start(line) < start(it))
        });
        Self { table, lines, headings, remarks }
    }

    /// How many fields a line has, up to the last that is not empty.
    fn width(&self, line: &'a str) -> usize {
        self.table.fields(line).iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)
    }

    /// The ways to read the lines as a contest input with a size.
    fn sized_readings(&self) -> Vec<Sized<'a>> {
        let width = |rows: &[&'a str]| Some(self.width(rows[0])).filter(|&it| it == self.width(rows[rows.len() - 1]));
        let mut readings = sized::readings(&self.lines, |line| is_empty(&self.table, line), width);
        readings.retain(|reading| reading.has_size);
        // Numbers above 1 can be no row of a grid that has only 0 and 1.
        if readings.iter().any(|reading| self.has_only_bits(&reading.rows)) {
            readings.retain(|reading| self.has_only_bits(&reading.rows));
        }
        readings
    }

    fn has_only_bits(&self, rows: &[&'a str]) -> bool {
        rows.iter().flat_map(|row| self.table.fields(row)).all(|it| Symbol::of(it).number.is_none_or(|it| it <= 1.0))
    }

    /// Whether the lines beside the grid of a reading might as well be its rows.
    fn might_be_rows(&self, reading: &Sized<'a>) -> bool {
        reading.floors.is_none() && reading.others.iter().all(|line| self.width(line) == self.width(reading.rows[0]))
    }
}

fn is_empty(table: &Table<'_>, line: &str) -> bool {
    line.bytes().all(|byte| byte == table.separator || byte == b'"' || byte.is_ascii_whitespace())
}

/// Which kind of table a text parted by spaces is, if it is one: most of its lines are single characters and numbers,
/// and among them is floor, which the spaces then are not.
pub(in crate::formats) fn detect_spaced(text: &str, context: Context<'_>) -> Result<Option<Format>> {
    let body = Body::of(text, context);
    let drawn = super::maze::sized_reading(&body.lines).map(|reading| reading.rows);
    let lines = drawn.as_ref().unwrap_or(&body.lines).iter().filter(|line| !line.trim().is_empty()).take(40);
    let rows = Vec::from_iter(lines.map(|line| body.table.fields(line)));
    let is_cell =
        |field: &&str| Symbol::of(field).number.is_some() || Symbol::of(field).is_one_character() || is_missing(field);
    let is_floor = |field: &&str| {
        let is_wall =
            |cell: &str| Symbol::of(cell).is_among(&context.marks.walls) || cell == "#" || cell.contains(is_line);
        let is_end = matches!(*field, "S" | "G" | "E")
            || Symbol::of(field).is_among(&context.marks.starts)
            || Symbol::of(field).is_among(&context.marks.goals);
        !is_end && !drawn_cells(field).all(is_wall)
    };
    let parted = Vec::from_iter(rows.iter().filter(|fields| fields.len() > 1 && fields.iter().all(is_cell)));
    // Past the lines of a size and ends, some row must be left.
    let is_sized = |fields: &[&str]| {
        fields.len() <= 4
            && rows.iter().any(|row| row.len() != fields.len())
            && fields.iter().all(|it| it.parse::<u32>().is_ok())
    };
    let has_floor =
        parted.iter().enumerate().any(|(y, fields)| (y > 0 || !is_sized(fields)) && fields.iter().any(is_floor));
    let is_column = rows.iter().all(|row| row.len() == 1 && Symbol::of(row[0]).number.is_some() && is_cell(&row[0]));
    // A minus sign or a decimal point in one column of numbers draws no maze.
    let is_signed =
        is_column && rows.iter().any(|row| row[0].contains(['-', 'e'])) && !context.legend.contains_key(&'-');
    if (parted.len() * 2 <= rows.len() || !has_floor) && !is_signed {
        return Ok(None);
    }
    match body.sized_readings().first() {
        Some(reading) if body.might_be_rows(reading) && !body.has_only_bits(&reading.rows) => {
            Err(Error::invalid("the first line could be the grid's size, or its first row")
                .with_help("say which with `--format sized` or `--format csv`")
                .at(locate(text, reading.others[0])))
        }
        reading => Ok(Some(if reading.is_some() { Format::Sized } else { Format::Csv })),
    }
}

/// With `is_sized`, the first line must give the size. Without, it does only if it cannot be a row.
pub(in crate::formats) fn read<'a>(text: &'a str, is_sized: bool, context: Context<'_>) -> Result<Import<'a>> {
    let body = Body::of(text, context);
    let mut notes = Vec::from_iter(body.headings.iter().chain(&body.remarks).map(|line| skipped_title(text, line)));
    let mut readings = body.sized_readings();
    readings.retain(|reading| is_sized || !body.might_be_rows(reading));
    if let [one, _, ..] = &readings[..] {
        return Err(Error::invalid("the lines that give the ends cannot be told from the grid's rows")
            .with_help("delete them, and give the ends with `--from` and `--to`")
            .at(locate(text, one.others[one.others.len() - 1])));
    }
    let sized = readings.pop();
    let is_spreadsheet = !context.marks.walls.is_empty() && body.table.separator != b' ';
    let is_row =
        |line: &&str| !is_empty(&body.table, line) || is_spreadsheet && line.as_bytes().contains(&body.table.separator);
    let mut rows = Vec::from_iter(sized.as_ref().map_or(&body.lines, |it| &it.rows).iter().copied().filter(is_row));
    let filled = Vec::from_iter(rows.iter().copied().filter(|line| !is_empty(&body.table, line)));
    let Some(&first) = filled.first() else { return Err(Error::invalid("the file is empty")) };
    let (has_top, has_left) = if sized.is_some() { (false, false) } else { labels(text, &body, &filled, context)? };
    let width = filled.get(1).map_or(0, |line| body.width(line));
    let is_short = sized::numbers(first).is_some_and(|it| it.len() < width.min(4) && it.iter().all(|&side| side > 1));
    if sized.is_none() && (is_sized || is_short && !has_top && !is_spreadsheet) {
        return Err(sized::misfit(text, first, width, filled.len() - 1));
    }
    if has_top {
        notes.push(skipped_title(text, first));
        rows.retain(|row| span_in(text, row).start > span_in(text, first).start);
    }
    notes.extend(has_left.then(|| "the first column was skipped, as it names the rows".into()));
    if text.contains(if body.table.separator == b',' { '"' } else { ',' }) {
        check_decimal_marks(text, &body.table, rows.iter().flat_map(|row| body.table.fields(row)))?;
    }
    let rows = Rows { text, rows, floors: sized.as_ref().and_then(|sized| sized.floors), style: Style::Table };
    let import = import(rows, body.table, usize::from(has_left), is_spreadsheet, context)?;
    sized.iter().try_fold(Import { notes, ..import }, |import, sized| sized.finish(text, import))
}

/// The level of rows whose first `labels` fields are no cells. Blank rows, and blank columns at the sides, are left
/// out, unless this is a spreadsheet that has blanks for floor.
fn import<'a>(
    mut rows: Rows<'a>,
    table: Table<'a>,
    labels: usize,
    is_spreadsheet: bool,
    context: Context<'_>,
) -> Result<Import<'a>> {
    let (mut left, mut right, mut longest, mut filled) = (usize::MAX, 0, 0, 0);
    for row in &rows.rows {
        let fields = table.fields(row);
        let used = || (0..fields.len()).skip(labels).filter(|&x| !fields[x].is_empty());
        (left, right) =
            (used().next().map_or(left, |x| x.min(left)), used().next_back().map_or(right, |x| right.max(x + 1)));
        (longest, filled) = (longest.max(fields.len()), filled + used().count());
    }
    let drawn = Vec::from_iter(rows.rows.iter().copied().filter(|row| !is_empty(&table, row)));
    let (text, left) = (rows.text, left.min(right));
    let has_blanks = filled < drawn.len() * (right - left)
        && drawn.iter().any(|row| table.fields(row).iter().take(right).skip(left).any(|it| it.is_empty()));
    let is_marked =
        |field: &&str| matches!(*field, "" | "#" | "S" | "G" | "E") || context.marks.tile(Symbol::of(field)).is_some();
    if !is_spreadsheet || !has_blanks && !drawn.iter().all(|row| table.fields(row).iter().skip(labels).all(is_marked)) {
        rows.rows = drawn;
        return rows.import(move |row| table.fields(row).into_iter().take(right).skip(left), context);
    }
    let inner = drawn
        .first()
        .zip(drawn.last())
        .map_or(0..0, |(top, bottom)| span_in(text, top).start..span_in(text, bottom).end);
    let cells = move |row: &'a str| {
        let (fields, is_inner) = (table.fields(row), inner.contains(&span_in(text, row).start));
        let cell = move |x| {
            if is_inner && (left..right).contains(&x) {
                fields.get(x).copied().unwrap_or(&row[row.len()..])
            } else {
                MARGIN
            }
        };
        (labels..longest).map(cell)
    };
    rows.import(cells, context)
}

/// Whether the first of the rows names the columns, and whether their first fields name them.
fn labels<'a>(text: &str, body: &Body<'a>, rows: &[&'a str], context: Context<'_>) -> Result<(bool, bool)> {
    let fields = |line: &'a str| Vec::from_iter(body.table.fields(line).into_iter().take(body.width(line)));
    let (first, width) = (fields(rows[0]), rows.iter().skip(1).take(40).map(|row| body.width(row)).max().unwrap_or(0));
    // A heading of words is already gone.
    let named =
        body.headings.last().map(|line| fields(line)).filter(|names| names.len() > 1 && names.len() + 1 >= first.len());
    if let Some(labels) = context.marks.labels {
        let has_top = matches!(labels, Labels::Top | Labels::Both) && named.is_none();
        return Ok((has_top, matches!(labels, Labels::Left | Labels::Both)));
    }
    let counts = |fields: &mut dyn Iterator<Item = &str>, start: u32| {
        (start..).zip(fields).all(|(count, it)| it.parse() == Ok(count))
    };
    let counts_along =
        |skip: usize, start| first.len() > skip + 1 && counts(&mut first.iter().copied().skip(skip), start);
    let counts_down = |skip: usize, start| {
        let column = rows
            .iter()
            .skip(skip)
            .map(|row| body.table.fields(row).into_iter().find(|it| !it.is_empty()).unwrap_or(""));
        rows.len() > skip && counts(&mut { column }, start)
    };
    let margin = first.iter().take_while(|field| field.is_empty()).count();
    let has_corner = margin > 0 || first[0].len() > 1 && Symbol::of(first[0]).number.is_none() || first[0] == "y";
    let numbers_columns = |skip| [0, 1].into_iter().any(|start| counts_along(skip, start));
    let has_names_below = rows.len() > 1
        && rows[1..]
            .iter()
            .take(40)
            .all(|row| body.table.fields(row).get(margin.max(1) - 1).is_some_and(|it| !it.is_empty()));
    if has_corner && numbers_columns(margin.max(1)) && has_names_below
        || numbers_columns(0) && first.len() + 1 == width && (counts_down(1, 0) || counts_down(1, 1))
    {
        return Ok((true, true));
    }
    if let Some(names) = &named
        && (names[0].is_empty() && margin == 0
            || names.len() + 1 == first.len() && (counts_down(0, 0) || counts_down(0, 1)))
    {
        return Ok((false, true));
    }
    let is_counting_on = || rows.get(1).is_some_and(|row| counts(&mut fields(row).into_iter(), first.len() as u32 + 1));
    let has_top = first.len() > 2 && counts_along(0, 0) || first.len() > 3 && counts_along(0, 1) && !is_counting_on();
    let has_left = first.len() > 1
        && rows.len() > 1
        && (named.is_some() || rows.len() > 2)
        && (counts_down(0, 0) || (named.is_some() || rows.len() > 3) && counts_down(0, 1));
    let is_named_number = context.marks.all().any(|(_, mark)| Symbol::of(mark).number > Some(1.0));
    match (has_top && rows.len() > 1, has_left) {
        (true, _) if first.len() > 3 && !is_named_number && body.has_only_bits(&rows[1..]) => Ok((true, false)),
        (true, _) => Err(Error::invalid("the first row counts up, so it could be cells or the numbers of the columns")
            .with_help("if it is labels, add `--labels top`; if it is cells, add `--labels none`")
            .at(locate(text, rows[0]))),
        (_, true) => Err(Error::invalid("the first column counts up, so it could be cells or the numbers of the rows")
            .with_help("if it is labels, add `--labels left`; if it is cells, add `--labels none`")
            .at(locate(text, first[margin]))),
        _ => Ok((false, false)),
    }
}

/// Whether it is how some program writes a missing value.
fn is_missing(field: &str) -> bool {
    ["nan", "na", "n/a", "null", "none", "-inf"].iter().any(|word| field.eq_ignore_ascii_case(word))
}

/// Whether a line could be no row: its words differ, and no cell has one. A row of `x` for walls is no heading.
fn is_heading<'a>(line: &'a str, table: &Table<'a>, lines: &[&'a str], context: Context<'_>) -> bool {
    let all = table.fields(line.trim_start().strip_prefix("# ").unwrap_or(line));
    let fields = Vec::from_iter(all.iter().copied().filter(|field| !field.is_empty()));
    let is_word = |field: &&str| {
        let is_defined =
            field.parse().is_ok_and(|it| matches!(it, 'S' | 'G' | 'E') || context.legend.contains_key(&it));
        let is_cell = is_defined || is_missing(field) || context.marks.tile(Symbol::of(field)).is_some();
        field.contains(char::is_alphabetic) && !is_cell && Symbol::of(field).number.is_none()
    };
    let words = BTreeSet::from_iter(fields.iter().copied().filter(is_word));
    let is_lettered = fields.len() > 1 && fields.is_sorted_by(|one, next| matches!((one.as_bytes(), next.as_bytes()), ([one], [next]) if one + 1 == *next && one.is_ascii_alphabetic()));
    // Once walls are named, letters and words can be cells.
    let might_be_cells = || {
        let others =
            lines.iter().filter(|other| other.as_ptr() != line.as_ptr()).skip(lines.len().min(24) / 2).take(400);
        let has_gaps = all.iter().skip_while(|it| it.is_empty()).take(fields.len()).any(|it| it.is_empty());
        has_gaps
            || words.iter().all(|word| Symbol::of(word).is_one_character()) && !is_lettered
            || others.flat_map(|other| table.fields(other)).any(|it| words.contains(it))
    };
    let is_sentence = table.separator == b' ' && fields.first().is_some_and(|first| is_word(first) && first.len() > 2);
    let is_names = words.len() == fields.iter().copied().filter(is_word).count() && words.len() * 2 > fields.len();
    (is_names || is_sentence || is_lettered && !words.is_empty())
        && (context.marks.walls.is_empty() || !might_be_cells())
        || is_decoration(line)
}

/// Refuses a number that reads one way with a decimal comma and another with a thousands mark.
fn check_decimal_marks<'a>(text: &str, table: &Table<'_>, fields: impl Iterator<Item = &'a str>) -> Result<()> {
    let fields: Vec<&str> = fields.filter(|field| field.contains([',', '.'])).collect();
    let is_decimal_mark =
        |mark| fields.iter().any(|field| field.len() > 1 && field.contains(mark) && !might_part_thousands(field, mark));
    let comma_is_decimal = is_decimal_mark(',') || table.separator == b';' && !is_decimal_mark('.');
    let doubtful = if comma_is_decimal { '.' } else { ',' };
    let has_comma = fields.iter().any(|field| field.contains(','));
    match fields.iter().find(|field| has_comma && might_part_thousands(field, doubtful)) {
        Some(field) => Err(Error::invalid(format!("{} could be a fraction or a number of thousands", quoted(field)))
            .with_help("use one decimal mark throughout, and no thousands separators")
            .at(locate(text, field))),
        None => Ok(()),
    }
}
