//! A table with a cell in each field, perhaps under a line that gives its size.

use super::cells::{Rows, is_size, stated_size, wrong_size};
use super::meaning::Style;
use super::symbol::{Symbol, drawn_cells};
use crate::error::{Diagnostic, Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::table::{Row, Table, might_part_thousands};
use crate::formats::text::{is_decoration, locate, quoted, skipped_title};

/// With `is_sized`, the first line must give the size. Without, it does only if it cannot be a row.
pub(in crate::formats) fn read<'a>(text: &'a str, is_sized: bool, context: Context<'_>) -> Result<Import<'a>> {
    let table = Table::new(text);
    let (headings, mut rows) = headings_and_rows(table, context);
    let mut notes: Vec<String> = headings.iter().map(|row| skipped_title(text, row.text)).collect();
    let size = size_line(&rows).filter(|&(stated, width)| {
        is_sized || width != rows[0].fields().count() && is_size(stated, width, rows.len() - 1)
    });
    match (size, rows.first()) {
        (_, None) => return Err(Error::invalid("the file is empty")),
        (Some((stated, width)), Some(line)) if !is_size(stated, width, rows.len() - 1) => {
            return Err(wrong_size(stated, width, rows.len() - 1).at(locate(text, line.text)));
        }
        (Some(_), _) => drop(rows.remove(0)),
        (None, Some(line)) if is_sized => {
            return Err(
                Error::invalid("the first line must give the size of a grid below it").at(locate(text, line.text))
            );
        }
        (None, _) => {}
    }
    let first = rows[0];

    // Leading columns that are empty, or that name the rows under an empty corner, are not cells.
    let empty_columns = |row: &Row| row.fields().take_while(|field| field.is_empty()).count();
    let mut margin = rows.iter().map(empty_columns).min().unwrap_or(0);
    let names_rows = |row: &Row| empty_columns(row) == margin + 1 && row.fields().count() == first.fields().count();
    if headings.last().is_some_and(names_rows) {
        notes.push("the first column was skipped, as it names the rows".into());
        margin += 1;
    }
    let fields = move |text: &'a str| first.with_text(text).fields().skip(margin);
    let rows: Vec<&str> = rows.iter().map(|row| row.text).collect();
    if text.contains(if table.separator() == b',' { '"' } else { ',' }) {
        check_decimal_marks(text, table, rows.iter().flat_map(|row| fields(row)))?;
    }
    let style = Style { is_table: true, refuses_bits: size.is_some() };
    let mut import = Rows { text, rows, floors: None, style }.import(fields, context)?;
    let counts_from = |start: u32| (start..).zip(fields(first.text)).all(|(count, field)| field.parse() == Ok(count));
    if headings.is_empty() && size.is_none() && import.draft.grid.width() > 3 && (counts_from(0) || counts_from(1)) {
        let warning = Diagnostic::new("the first row counts up like column numbers, and was read as costs");
        import.warnings.push(warning.with_help("if it is a heading, delete it").at(locate(text, first.text)));
    }
    Ok(Import { notes, ..import })
}

fn headings_and_rows<'a>(table: Table<'a>, context: Context<'_>) -> (Vec<Row<'a>>, Vec<Row<'a>>) {
    let mut rows: Vec<Row> = table.rows().collect();
    let top = rows.iter().take(rows.len().saturating_sub(1).min(12));
    let count = top.take_while(|&&row| is_heading(row, table, context)).count();
    (rows.drain(..count).collect(), rows)
}

/// The size that the first row may state, and the width of the second.
fn size_line(rows: &[Row<'_>]) -> Option<([usize; 2], usize)> {
    Some((stated_size(rows.first()?.text)?, rows.get(1)?.fields().count()))
}

/// How far a text is a table of single characters and numbers.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::formats) enum Likeness {
    None,
    Rectangle,
    /// A rectangle under a line that gives its size. If marks are named, the size may be wrong.
    Sized,
}

pub(in crate::formats) fn likeness(text: &str, context: Context<'_>) -> Likeness {
    let (_, rows) = headings_and_rows(Table::new(text), context);
    let is_cell = |field: &str| Symbol::of(field).number.is_some() || Symbol::of(field).is_one_character();
    let is_rectangle = |rows: &[Row]| {
        let width = rows.first().map_or(0, |row| row.fields().count());
        width > 1 && rows.iter().all(|row| row.fields().all(is_cell) && row.fields().count() == width)
    };
    match size_line(&rows) {
        Some((stated, width))
            if (width > 2 && !context.marks.is_empty() || is_size(stated, width, rows.len() - 1))
                && is_rectangle(&rows[1..]) =>
        {
            Likeness::Sized
        }
        _ if is_rectangle(&rows) => Likeness::Rectangle,
        _ => Likeness::None,
    }
}

/// Whether some field is neither a wall nor an end.
pub(in crate::formats) fn has_floor(text: &str, context: Context<'_>) -> bool {
    let is_floor = |field: &str| {
        let is_wall = |cell| Symbol::of(cell).is_among(&context.marks.walls) || cell == "#";
        let is_end = matches!(field, "S" | "G" | "E") || context.marks.tile(Symbol::of(field)).is_some();
        !is_end && !drawn_cells(field).all(is_wall)
    };
    headings_and_rows(Table::new(text), context).1.into_iter().flat_map(Row::fields).any(is_floor)
}

/// A row of different words, or of column numbers after an empty corner. A row of `x` for walls is a mistake.
fn is_heading(row: Row<'_>, table: Table<'_>, context: Context<'_>) -> bool {
    let fields: Vec<&str> = row.fields().skip_while(|field| field.is_empty()).collect();
    let is_word = |field: &&str| {
        let is_defined = field.parse().is_ok_and(|it| matches!(it, 'S' | 'G') || context.legend.contains_key(&it));
        field.contains(char::is_alphabetic) && !is_defined && Symbol::of(field).number.is_none()
    };
    let mut words: Vec<&str> = fields.iter().copied().filter(is_word).collect();
    let word_count = words.len();
    words.dedup();
    // Once walls are named, words and letters can be cells.
    let below = || table.rows().skip_while(|other| other.number <= row.number).flat_map(Row::fields);
    let is_cell = |word: &&str| context.marks.tile(Symbol::of(word)).is_some() || below().any(|it| it == *word);
    let holds_cells = || !context.marks.walls.is_empty() && words.iter().take(9).any(is_cell);
    let numbers_columns = row.fields().next() == Some("")
        && [0u32, 1].iter().any(|&start| (start..).zip(&fields).all(|(count, field)| field.parse() == Ok(count)));
    let is_sentence =
        table.separator() == b' ' && fields.first().is_some_and(|first| is_word(first) && first.len() > 3);
    (words.len() == word_count && word_count * 2 > fields.len() || is_sentence) && !holds_cells()
        || numbers_columns
        || is_decoration(row.text)
}

/// Refuses a number that reads one way with a decimal comma and another with a thousands mark.
fn check_decimal_marks<'a>(text: &str, table: Table<'_>, fields: impl Iterator<Item = &'a str>) -> Result<()> {
    let fields: Vec<&str> = fields.filter(|field| field.contains([',', '.'])).collect();
    let is_decimal_mark =
        |mark| fields.iter().any(|field| field.len() > 1 && field.contains(mark) && !might_part_thousands(field, mark));
    let comma_is_decimal = is_decimal_mark(',') || table.separator() == b';' && !is_decimal_mark('.');
    let doubtful = if comma_is_decimal { '.' } else { ',' };
    let has_comma = fields.iter().any(|field| field.contains(','));
    match fields.iter().find(|field| has_comma && might_part_thousands(field, doubtful)) {
        Some(field) => Err(Error::invalid(format!("{} could be a fraction or a number of thousands", quoted(field)))
            .with_help("use one decimal mark throughout, and no thousands separators")
            .at(locate(text, field))),
        None => Ok(()),
    }
}
