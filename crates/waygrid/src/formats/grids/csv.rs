//! A table of costs, a cell a field, in which `#` or `inf` is a wall.

use crate::error::{Diagnostic, Error, Result, Site};
use crate::formats::import::{Context, Import};
use crate::formats::table::{Row, Table, decimal, might_part_thousands};
use crate::formats::text::{counted, is_decoration, locate, quoted, skipped_title};
use crate::level::{Cell, Draft, Grid, Tile};

enum Field {
    Cost(f64),
    /// A character that stands for more than a cost.
    Tile(Tile),
}

struct Costs<'a> {
    text: &'a str,
    table: Table<'a>,
    context: Context<'a>,
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'a>) -> Result<Import<'a>> {
    let costs = Costs { text, table: Table::new(text), context };
    let mut rows: Vec<Row> = costs.table.rows().collect();
    let headings =
        rows.iter().take(rows.len().saturating_sub(1).min(12)).take_while(|&&row| costs.is_heading(row)).count();
    let headings: Vec<Row> = rows.drain(..headings).collect();
    let mut notes: Vec<String> = headings.iter().map(|row| skipped_title(text, row.text)).collect();
    let first = *rows.first().ok_or_else(|| Error::invalid("the file is empty"))?;

    // Leading columns that are empty, or that name the rows under an empty corner, are not cells.
    let empty_columns = |row: &Row| row.fields().take_while(|field| field.is_empty()).count();
    let mut margin = rows.iter().map(empty_columns).min().unwrap_or(0);
    if headings
        .last()
        .is_some_and(|row| empty_columns(row) == margin + 1 && row.fields().count() == first.fields().count())
    {
        notes.push("the first column was skipped, as it names the rows".into());
        margin += 1;
    }
    let fields = move |row: Row<'a>| row.fields().skip(margin);
    let grid = costs.grid(&rows, fields)?;

    let counts_from = |start: u32| (start..).zip(fields(first)).all(|(count, field)| field.parse() == Ok(count));
    let warning = (headings.is_empty() && grid.width() > 3 && (counts_from(0) || counts_from(1))).then(|| {
        Diagnostic::new("the first row counts up like column numbers, and was read as costs")
            .with_help("if it is a heading, delete it")
            .at(locate(text, first.text))
    });
    let field_at = move |rows: &[Row<'a>], x: u32, y: u32| fields(*rows.get(y as usize)?).nth(x as usize);
    let same_rows = rows.clone();
    Ok(Import {
        notes,
        warnings: Vec::from_iter(warning),
        locator: Some(Box::new(move |site| match *site {
            Site::Tile { x, y, .. } => Some(locate(text, field_at(&rows, x, y)?)),
            _ => None,
        })),
        character_at: Some(Box::new(move |x, y| field_at(&same_rows, x, y)?.parse().ok())),
        ..Import::new(Draft::new(grid))
    })
}

impl<'a> Costs<'a> {
    fn grid<I: Iterator<Item = &'a str>>(&self, rows: &[Row<'a>], fields: impl Fn(Row<'a>) -> I) -> Result<Grid> {
        let first_width = fields(rows[0]).count();
        let (width, height) = self.context.limits.admit_size(first_width as u64, rows.len() as u64)?;
        let mut costs = Vec::new();
        let mut tiles = Vec::new();
        for (y, &row) in (0..).zip(rows) {
            let before = costs.len();
            for (x, field) in (0..).zip(fields(row)) {
                costs.push(match self.field(field).ok_or_else(|| self.not_a_cost(field, x, y))? {
                    Field::Cost(cost) => cost,
                    Field::Tile(tile) => {
                        tiles.push((Cell::new(x, y), tile));
                        1.0
                    }
                });
            }
            if costs.len() - before != first_width {
                let cells = counted((costs.len() - before) as u64, "cell");
                let message =
                    format!("the table is ragged: row {} (y = {y}) has {cells}, but the first has {width}", y + 1);
                return Err(Error::invalid(message).at(locate(self.text, row.text)));
            }
        }
        if self.might_mix_marks() {
            self.check_marks(rows.iter().flat_map(|&row| fields(row)))?;
        }
        let mut grid = Grid::from_costs(width, height, costs);
        tiles.into_iter().for_each(|(cell, tile)| grid.set(cell, tile));
        Ok(grid)
    }

    #[inline]
    fn field(&self, field: &str) -> Option<Field> {
        let legend = self.context.legend;
        if let Some(tile) = (!legend.is_empty()).then(|| legend.get(&field.parse().ok()?)).flatten() {
            return Some(Field::Tile(tile.clone()));
        }
        match field.as_bytes() {
            &[digit @ b'0'..=b'9'] => Some(Field::Cost(f64::from(digit - b'0'))),
            b"#" => Some(Field::Cost(f64::INFINITY)),
            b"." => Some(Field::Cost(1.0)),
            &[mark] => Tile::built_in(char::from(mark)).map(Field::Tile),
            _ if ["inf", "+inf", "infinity", "∞"].iter().any(|wall| field.eq_ignore_ascii_case(wall)) => {
                Some(Field::Cost(f64::INFINITY))
            }
            _ => decimal(field).map(Field::Cost),
        }
    }

    /// A row of different words, or of column numbers after an empty corner. A row of `x` for walls is a mistake.
    fn is_heading(&self, row: Row) -> bool {
        let fields: Vec<&str> = row.fields().skip_while(|field| field.is_empty()).collect();
        let is_word = |field: &&str| self.field(field).is_none() && field.contains(char::is_alphabetic);
        let mut words: Vec<&str> = fields.iter().copied().filter(is_word).collect();
        let word_count = words.len();
        words.dedup();
        let numbers_columns = row.fields().next() == Some("")
            && [0u32, 1].iter().any(|&start| (start..).zip(&fields).all(|(count, field)| field.parse() == Ok(count)));
        let is_sentence =
            self.table.separator() == b' ' && fields.first().is_some_and(|first| is_word(first) && first.len() > 3);
        words.len() == word_count && word_count * 2 > fields.len()
            || numbers_columns
            || is_sentence
            || is_decoration(row.text)
    }

    fn not_a_cost(&self, field: &str, x: u32, y: u32) -> Error {
        let what = if field.is_empty() { "an empty field".into() } else { quoted(field) };
        Error::invalid(format!("cell [{x}, {y}]: {what} is not a cost"))
            .with_help("write a number from 0 up, `#` or `inf` for a wall, or `S` or `G`")
            .at(locate(self.text, field))
    }

    fn might_mix_marks(&self) -> bool {
        self.text.contains(if self.table.separator() == b',' { '"' } else { ',' })
    }

    /// Refuses a number that reads one way with a decimal comma and another with a thousands mark.
    fn check_marks(&self, fields: impl Iterator<Item = &'a str>) -> Result<()> {
        let fields: Vec<&str> = fields.filter(|field| field.contains([',', '.'])).collect();
        let is_decimal_mark = |mark| {
            fields.iter().any(|field| field.len() > 1 && field.contains(mark) && !might_part_thousands(field, mark))
        };
        let comma_is_decimal = is_decimal_mark(',') || self.table.separator() == b';' && !is_decimal_mark('.');
        let doubtful = if comma_is_decimal { '.' } else { ',' };
        let has_comma = fields.iter().any(|field| field.contains(','));
        match fields.iter().find(|field| has_comma && might_part_thousands(field, doubtful)) {
            Some(field) => {
                Err(Error::invalid(format!("{} could be a fraction or a number of thousands", quoted(field)))
                    .with_help("use one decimal mark throughout, and no thousands separators")
                    .at(locate(self.text, field)))
            }
            None => Ok(()),
        }
    }
}
