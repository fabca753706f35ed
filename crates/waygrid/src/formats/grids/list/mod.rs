//! A grid as programs write and print it: nested lists, or a list of strings, with any code round it.

mod tokens;

pub(in crate::formats) use tokens::unescaped;
use tokens::{Token, tokens};

use super::cells::Rows;
use super::maze;
use super::meaning::Style;
use super::symbol::drawn_cells;
use crate::error::{Diagnostic, Error, Limit, Result};
use crate::formats::import::{Context, Import};
use crate::formats::text::{counted, locate, quoted, span_in};

const DEEPEST: usize = 32;

/// What stands between two brackets.
#[derive(Default)]
struct List<'a> {
    opening: &'a str,
    body: &'a str,
    lists: Vec<List<'a>>,
    /// The first item that is neither a list nor a name, such as that of a type.
    value: Option<&'a str>,
}

/// The rows of a grid, and whether they are strings.
struct Found<'a> {
    rows: Vec<&'a str>,
    floors: Option<u32>,
    is_drawn: bool,
}

/// Whether a list of lists or of strings opens in the text, or a line is one printed list.
pub(in crate::formats) fn opens_in(text: &str) -> bool {
    let is_name = |token: &Token| matches!(token, Token::Word(word) if word.starts_with(char::is_alphabetic));
    let marks = tokens(text).filter(|token| !is_name(token));
    let is_printed = |line: &str| line.starts_with(['[', '{', '(']) && line.contains([',', ' ']);
    marks.clone().zip(marks.skip(1)).any(|pair| matches!(pair, (Token::Open(_), Token::Open(_) | Token::Text(_))))
        || text.lines().map(str::trim).any(is_printed)
}

pub(in crate::formats) fn read<'a>(text: &'a str, context: Context<'_>) -> Result<Import<'a>> {
    let root = parse(text)?;
    let mut grids = Vec::new();
    // A loop that prints each row leaves out the outer brackets.
    let begins_line = |list: &&List| {
        let before = text[..span_in(text, list.opening).start].trim_end_matches([' ', '\t']);
        list.lists.is_empty() && (before.is_empty() || before.ends_with('\n'))
    };
    grids.extend(rows_of(root.lists.iter().filter(begins_line)).filter(|grid| grid.rows.len() > 1));
    root.lists.iter().try_for_each(|list| list.find_grids(text, &mut grids))?;
    let size = |grid: &Found| grid.rows.iter().map(|row| row.len()).sum::<usize>();
    let largest = grids.iter().map(size).max().unwrap_or(0);
    let index = grids.iter().position(|grid| size(grid) == largest).ok_or_else(|| {
        Error::invalid("there is no grid in the file").with_help("write a list of rows, as in `[[0, 1], [0, 0]]`")
    })?;
    let others = grids.iter().filter(|grid| grid.rows.len() > 1).count().saturating_sub(1);
    let Found { rows, floors, is_drawn } = grids.swap_remove(index);
    let warning = (others > 0).then(|| {
        let message = format!("the largest grid was read, and {} left out", counted(others as u64, "other"));
        Diagnostic::new(message).at(locate(text, rows[0]))
    });
    let cut_short = rows.iter().filter(|row| !is_drawn && row.contains("...")).flat_map(|row| tokens(row));
    if let Some(Token::Word(dots)) = cut_short.into_iter().find(|token| *token == Token::Word("...")) {
        return Err(not_written_out(text, dots));
    }
    let rows = Rows { text, rows, floors, style: Style { is_table: false, refuses_bits: true } };
    let mut import = if is_drawn { maze::import(rows, characters, context) } else { rows.import(items, context) }?;
    import.warnings.extend(warning);
    Ok(import)
}

fn not_written_out(text: &str, value: &str) -> Error {
    let help = match value {
        "..." => "NumPy leaves cells out when it prints a large array; save it with `numpy.save`",
        _ => "code is not run, so write every row out",
    };
    Error::invalid(format!("{} stands in place of a part of the grid", quoted(value)))
        .with_help(help)
        .at(locate(text, value))
}

/// A list whose lists are those at the top of the text.
fn parse(text: &str) -> Result<List<'_>> {
    let (mut outer, mut list) = (Vec::new(), List::default());
    for token in tokens(text) {
        match token {
            Token::Open(bracket) if outer.len() == DEEPEST => {
                let message = format!("the brackets are past the nesting limit of {DEEPEST}");
                return Err(Error::limit(Limit::Syntax, message).at(locate(text, bracket)));
            }
            Token::Open(opening) => outer.push(std::mem::replace(&mut list, List { opening, ..List::default() })),
            Token::Close(bracket) => {
                let Some(parent) = outer.pop() else { continue };
                let mut inner = std::mem::replace(&mut list, parent);
                inner.body = &text[span_in(text, inner.opening).end..span_in(text, bracket).start];
                // `array([0, 1])` and `Arrays.asList(new int[] {0, 1})` are the list inside.
                if inner.opening == "(" && inner.lists.len() == 1 && inner.lists[0].opening != "(" {
                    inner = inner.lists.swap_remove(0);
                }
                list.lists.extend((!inner.body.trim().is_empty()).then_some(inner));
            }
            Token::Word(word)
                if word.starts_with(|it: char| it.is_alphabetic() || ".&".contains(it)) && word != "..." => {}
            Token::Word(value) | Token::Text(value) => list.value = list.value.or(Some(value)),
        }
    }
    // Code that was cut off may leave a block open, but not a list of rows.
    while let Some(parent) = outer.pop() {
        if list.lists.is_empty() && list.value.is_some() || list.lists.iter().all(|row| row.lists.is_empty()) {
            return Err(Error::invalid("this bracket is never closed").at(locate(text, list.opening)));
        }
        let inner = std::mem::replace(&mut list, parent);
        list.lists.extend(inner.lists);
    }
    Ok(list)
}

impl<'a> List<'a> {
    fn grid(&self) -> Option<Found<'a>> {
        if self.lists.is_empty() {
            let rows = tokens(self.body).map(|token| if let Token::Text(row) = token { Some(row) } else { None });
            let rows: Vec<&str> = rows.collect::<Option<_>>()?;
            let is_drawn = rows.iter().any(|row| characters(row).nth(1).is_some());
            return is_drawn.then_some(Found { rows, floors: None, is_drawn });
        }
        let floors = || {
            let floors: Vec<Found> = self.lists.iter().map(List::grid).collect::<Option<_>>()?;
            let Found { ref rows, is_drawn, .. } = floors[0];
            let is_alike = |it: &Found| (it.rows.len(), it.is_drawn, it.floors) == (rows.len(), is_drawn, None);
            let rows = floors.iter().flat_map(|floor| floor.rows.iter().copied()).collect();
            let count = Some(floors.len() as u32).filter(|&count| count > 1);
            floors.iter().all(is_alike).then_some(Found { rows, floors: count, is_drawn })
        };
        rows_of(self.lists.iter()).or_else(floors).filter(|_| self.value.is_none())
    }

    fn find_grids(&self, text: &str, grids: &mut Vec<Found<'a>>) -> Result<()> {
        match (self.grid(), self.value) {
            (Some(grid), _) => grids.push(grid),
            (None, Some(value)) if self.opening == "[" && !self.lists.is_empty() => {
                return Err(not_written_out(text, value));
            }
            (None, _) => self.lists.iter().try_for_each(|list| list.find_grids(text, grids))?,
        }
        Ok(())
    }
}

/// The grid that has each list as a row: of its items, or of the characters of its one string.
fn rows_of<'l, 'a: 'l>(lists: impl Iterator<Item = &'l List<'a>> + Clone) -> Option<Found<'a>> {
    let rows: Vec<&str> =
        lists.clone().map(|list| list.lists.is_empty().then_some(list.body)).collect::<Option<_>>()?;
    let strings = lists.map(|list| Some(list.grid().filter(|it| it.rows.len() == 1)?.rows[0]));
    let strings: Option<Vec<&str>> = strings.collect();
    Some(Found { is_drawn: strings.is_some(), rows: strings.unwrap_or(rows), floors: None })
}

fn items(row: &str) -> impl Iterator<Item = &str> {
    // Java prints a space as nothing between its commas.
    let has_blanks = row.contains(",  ,") || row.contains(", ,") || row.starts_with(" ,") || row.ends_with(",  ");
    let (blanks, others) = if has_blanks && !row.contains(['"', '\'']) { (Some(row), "") } else { (None, row) };
    let blanks = blanks.into_iter().flat_map(|row| row.split(',')).map(str::trim);
    blanks.map(|item| if item.is_empty() { " " } else { item }).chain(tokens(others).map(|token| match token {
        Token::Text(text) => characters(text).next().filter(|_| characters(text).nth(1).is_none()).unwrap_or(text),
        Token::Word(word) if word.starts_with(|it: char| it.is_ascii_digit()) => {
            word.trim_end_matches(['f', 'F', 'd', 'D', 'L', 'u', 'U'])
        }
        Token::Word("np.inf" | "math.inf" | "INF") => "inf",
        Token::Word(text) | Token::Open(text) | Token::Close(text) => text,
    }))
}

/// The cells of a string, without its line end and the backslashes that escape.
fn characters(row: &str) -> impl Iterator<Item = &str> {
    let mut is_escape = false;
    drawn_cells(row.trim_end_matches("\\n").trim_end_matches("\\r")).filter(move |&cell| {
        is_escape = cell == "\\" && !is_escape;
        !is_escape
    })
}
