//! Tables as spreadsheets save them: any usual separator, quotes, empty rows and decimal commas.
//! Fields stay slices of the text, so that a mistake can be underlined.

use super::text::before_closing_fence;

#[derive(Clone, Copy)]
pub(in crate::formats) struct Table<'a> {
    text: &'a str,
    /// A space stands for any run of blanks.
    separator: u8,
}

/// A row that is not empty.
#[derive(Clone, Copy)]
pub(in crate::formats) struct Row<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
    separator: u8,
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
        Self { text, separator: candidates.iter().copied().find(parts_most).unwrap_or(b' ') }
    }

    pub fn separator(self) -> u8 {
        self.separator
    }

    pub fn rows(self) -> impl Iterator<Item = Row<'a>> + Clone {
        let rows =
            (1..).zip(self.text.lines()).map(move |(number, text)| Row { number, text, separator: self.separator });
        rows.filter(|row| row.fields().any(|field| !field.is_empty()) && !row.text.starts_with("sep="))
    }
}

impl<'a> Row<'a> {
    /// Another line of the same table.
    pub fn with_text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// Each field without its blanks and quotes. Empty fields at the row's end do not count.
    pub fn fields(self) -> impl Iterator<Item = &'a str> + Clone {
        let separator = self.separator;
        let mut text = self.text;
        while let Some(shorter) = text.trim_ascii_end().strip_suffix(char::from(separator)) {
            text = shorter.strip_suffix("\"\"").unwrap_or(shorter);
        }
        let mut rest = Some(text.trim_ascii_end());
        std::iter::from_fn(move || {
            let text = if separator == b' ' { rest?.trim_ascii_start() } else { rest? };
            let mut in_quotes = false;
            let end = text.bytes().position(|byte| {
                in_quotes ^= byte == b'"';
                !in_quotes && (byte == separator || separator == b' ' && byte == b'\t')
            });
            rest = end.map(|end| &text[end + 1..]);
            let field = text[..end.unwrap_or(text.len())].trim_ascii();
            Some(field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).map_or(field, str::trim_ascii))
        })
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
