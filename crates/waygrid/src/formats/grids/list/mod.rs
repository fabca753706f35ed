//! A grid as programs write and print it: nested lists, or a list of strings, with any code round it.

mod code;
mod tokens;

pub(in crate::formats) use tokens::unescaped;
use tokens::{Token, tokens};

use super::cells::{Rows, refuse_colours};

use super::meaning::Style;
use super::symbol::drawn_cells;
use super::{maze, thin_maze};
use crate::error::{Error, Limit, Result};
use crate::formats::import::{Context, Import};
use crate::formats::text::{locate, mistake, quoted, span_in};

const DEEPEST: usize = 32;

/// What stands between two brackets.
#[derive(Default)]
struct List<'a> {
    opening: &'a str,
    body: &'a str,
    lists: Vec<List<'a>>,
    /// The first item that is neither a list nor a name, such as that of a type.
    value: Option<&'a str>,
    /// Code beside it that makes something else of it.
    operation: Option<&'a str>,
}

/// The rows of a grid, and whether they are strings.
struct Found<'a> {
    rows: Vec<&'a str>,
    floors: Option<u32>,
    is_drawn: bool,
}

/// Whether a list of lists or of strings opens in the text, or a line begins one printed list or gives a name to one.
pub(in crate::formats) fn opens_in(text: &str) -> bool {
    let is_name = |token: &Token| matches!(token, Token::Word(word) if word.starts_with(char::is_alphabetic));
    let marks = tokens(text).filter(|token| !is_name(token));
    let is_printed = |line: &str| line.starts_with(['[', '{', '(']) && line.contains([',', ' ']);
    marks.clone().zip(marks.skip(1)).any(|pair| matches!(pair, (Token::Open(_), Token::Open(_) | Token::Text(_))))
        || text.lines().any(|line| is_printed(line.rsplit('=').next().unwrap_or(line).trim()))
}

/// `picked` is the number of a grid, where the file has several.
pub(in crate::formats) fn read<'a>(text: &'a str, picked: Option<&str>, context: Context<'_>) -> Result<Import<'a>> {
    let root = parse(text)?;
    let mut grids = printed_grids(text, &root);
    root.lists.iter().try_for_each(|list| list.find_grids(text, &mut grids))?;
    // A list of one row may as well be any argument, such as `print("done")`.
    if grids.iter().any(|grid| grid.rows.len() > 1) {
        grids.retain(|grid| grid.rows.len() > 1);
    }
    let Found { rows, floors, is_drawn, .. } = grids.swap_remove(pick(text, &grids, picked)?);
    let dots = rows.iter().filter(|_| !is_drawn).find_map(|row| row.matches("...").next());
    if let Some(part) = dots {
        return Err(not_written_out(text, part));
    }
    if let Some(line) = code::later_change(text, &rows).filter(|_| !context.is_named) {
        return Err(mistake(text, line, "this code changes the grid, and is not run")
            .with_help("write the grid out as it ends up, or add `--format list` to read it as it stands"));
    }
    if is_drawn && !context.is_named && thin_maze::is_drawn(text, &rows, context) == Ok(true) {
        return thin_maze::import(text, &rows, context);
    }
    let rows = Rows { text, rows, floors, style: Style::Drawn };
    let import =
        if is_drawn { maze::import(rows, characters, context) } else { rows.import(|row| items(row), context) }?;
    refuse_colours(&import.draft.grid, "list", context).map(|()| import)
}

/// The grids that a loop prints row by row, with no outer brackets. They end where the rows' spacing changes.
fn printed_grids<'a>(text: &'a str, root: &List<'a>) -> Vec<Found<'a>> {
    let start = |list: &List| span_in(text, list.opening).start;
    let begins_line = |list: &&List| {
        let rest = text[span_in(text, list.body).end + 1..].trim_start_matches(' ');
        // R prints a row after its number in brackets.
        !rest.starts_with(|it: char| it.is_alphanumeric() || it == '[')
            && list.lists.is_empty()
            && text[..start(list)].trim_end_matches([' ', '\t']).bytes().last().is_none_or(|it| it == b'\n')
    };
    let rows = Vec::from_iter(root.lists.iter().filter(begins_line));
    let gap = |one: &List, next: &List| text[span_in(text, one.body).end..start(next)].matches('\n').count();
    let least = rows.windows(2).map(|pair| gap(pair[0], pair[1])).min();
    let runs = rows.chunk_by(|one, next| Some(gap(one, next)) == least).filter(|run| run.len() > 1);
    runs.filter_map(|run| rows_of(run.iter().copied())).collect()
}

/// The index of the only grid, or of the one that is picked.
fn pick(text: &str, grids: &[Found<'_>], picked: Option<&str>) -> Result<usize> {
    let no_grid = || Error::invalid("there is no grid in the file").with_help("write rows, as in `[[0, 1], [0, 0]]`");
    let (last, count) = (grids.last().ok_or_else(no_grid)?, grids.len());
    let number = picked.map_or((count == 1).then_some(1), |number| number.parse().ok());
    number.filter(|number| (1..=count).contains(number)).map(|number| number - 1).ok_or_else(|| {
        mistake(text, last.rows[0], format!("the file has {count} lists that could be the grid"))
            .with_help(format!("pick one by its number, from `--level 1` to `--level {count}`"))
    })
}

fn not_written_out(text: &str, value: &str) -> Error {
    let help = match value {
        "..." => "NumPy leaves cells out when it prints a large array; save it with `numpy.save`",
        _ => "code is not run, so write every row out",
    };
    mistake(text, value, format!("the grid is not written out as it is, because of {}", quoted(value))).with_help(help)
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
                inner.operation = code::operation(text, inner.opening, bracket);
                // `array([0, 1])` and `Arrays.asList(new int[] {0, 1})` are the list inside.
                if inner.opening == "(" && inner.lists.len() == 1 && inner.lists[0].opening != "(" {
                    let wrapped = inner.lists.swap_remove(0);
                    inner = List { operation: wrapped.operation.or(inner.operation), ..wrapped };
                }
                list.lists.extend((!inner.body.trim().is_empty()).then_some(inner));
            }
            Token::Word(word) if code::is_prefix(text, word) => {}
            Token::Word(value) | Token::Text(value) => list.value = list.value.or(Some(value)),
        }
    }
    // Code that was cut off may leave a block open, but not a list of rows.
    while let Some(parent) = outer.pop() {
        if list.lists.is_empty() && list.value.is_some() || list.lists.iter().all(|row| row.lists.is_empty()) {
            return Err(mistake(text, list.opening, "this bracket is never closed"));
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
        match (self.grid(), self.value, self.operation) {
            (Some(grid), ..) if grid.rows.len() == 1 && code::is_index(text, self.opening) => {}
            (Some(grid), _, Some(part)) if grid.rows.len() > 1 || !grid.is_drawn => {
                return Err(not_written_out(text, part));
            }
            (Some(grid), ..) => grids.push(grid),
            (None, Some(part), _) if self.opening == "[" && !self.lists.is_empty() => {
                return Err(not_written_out(text, part));
            }
            (None, ..) => self.lists.iter().try_for_each(|list| list.find_grids(text, grids))?,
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
        Token::Word(word) => {
            word.strip_prefix("np.").or(word.strip_prefix("math.")).map_or(word, |it| it.trim_matches('_'))
        }
        Token::Open(text) | Token::Close(text) => text,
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
