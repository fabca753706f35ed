//! Tables as spreadsheets save them: any usual separator, quotes, empty rows and decimal commas.
//! Fields stay slices of the text, so that a mistake can be underlined.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::text::before_closing_fence;

pub(in crate::formats) struct Table<'a> {
    text: &'a str,
    /// A space stands for any run of blanks.
    pub separator: u8,
    /// Made at the first quote, because that takes longer than reading a small table.
    reader: RefCell<Option<csv_core::Reader>>,
}

#[derive(Clone)]
pub(in crate::formats) struct Row<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    /// Without the empty ones at the end.
    pub fields: Vec<&'a str>,
}

impl<'a> Table<'a> {
    /// The last rows decide the separator, because the first may be titles.
    pub fn new(text: &'a str) -> Self {
        let text = before_closing_fence(text);
        let last: Vec<&str> = text.lines().rev().map(str::trim).filter(|line| !line.is_empty()).take(9).collect();
        let parts_most = |&separator: &u8| {
            let parted = |line: &&&str| line.split('"').step_by(2).any(|bare| bare.as_bytes().contains(&separator));
            last.iter().filter(parted).count() * 2 > last.len() || last.len() == 2 && parted(&&last[0])
        };
        let has_comma_and_tab = last.first().is_some_and(|line| line.contains(",\t"));
        let candidates: &[u8] = if has_comma_and_tab { b";," } else { b";\t|," };
        // The blank cells of a spreadsheet leave tabs at the ends of its rows.
        let has_tabs = || text.contains("\t\t") || text.lines().any(|line| line.trim_matches(' ') == "\t");
        let has_blank_cells = !last.iter().any(|line| line.contains(' ')) && has_tabs();
        let separator =
            candidates.iter().copied().find(parts_most).unwrap_or(if has_blank_cells { b'\t' } else { b' ' });
        Self { text, separator, reader: RefCell::default() }
    }

    /// Every line but the `sep=` that Excel reads.
    pub fn lines(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.text.lines().map(|line| if line.starts_with("sep=") { &line[..0] } else { line })
    }

    /// The rows that are not empty.
    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> + Clone {
        (1..).zip(self.lines()).filter_map(|(number, text)| {
            let mut fields = self.fields(text);
            fields.truncate(fields.iter().rposition(|field| !field.is_empty())? + 1);
            Some(Row { number, text, fields })
        })
    }

    /// Each field of a line, without its blanks and quotes.
    pub fn fields(&self, mut line: &'a str) -> Vec<&'a str> {
        let bare = |field: &'a str| match field.trim_ascii() {
            field if field.len() > 1 && field.starts_with('"') && field.ends_with('"') => {
                field[1..field.len() - 1].trim_ascii()
            }
            field => field,
        };
        let mut fields = Vec::with_capacity(line.len().min(64) / 2 + 1);
        if self.separator == b' ' {
            fields.extend(line.split_ascii_whitespace().map(bare));
            return fields;
        }
        if !line.contains('"') {
            fields.extend(line.split([char::from(self.separator)]).map(str::trim_ascii));
            return fields;
        }
        let (mut reader, mut unquoted) = (self.reader.borrow_mut(), vec![0; line.len() + 1]);
        let reader = reader.get_or_insert_with(|| ReaderBuilder::new().delimiter(self.separator).build());
        reader.reset();
        while !line.is_empty()
            && let (ReadFieldResult::Field { .. }, length, _) = reader.read_field(line.as_bytes(), &mut unquoted)
        {
            fields.push(bare(&line[..length - 1]));
            line = &line[length..];
        }
        fields.push(bare(line));
        fields
    }
}

/// A number written with a decimal point or a decimal comma.
pub(in crate::formats) fn decimal(field: &str) -> Option<f64> {
    if !field.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    field.parse().ok().or_else(|| field.replacen(',', ".", 1).parse().ok()).filter(|number: &f64| number.is_finite())
}

/// Whether a number's mark might as well part thousands, as in `1,250`.
pub(in crate::formats) fn might_part_thousands(field: &str, mark: char) -> bool {
    field.split_once(mark).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3 && !rest.contains(['e', 'E'])
    })
}
