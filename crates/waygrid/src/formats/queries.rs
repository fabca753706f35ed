//! Files of queries: Moving AI scenarios, and tables of start and goal cells.

use std::path::Path;

use super::table::{Row, Table, decimal};
use super::text::{counted, end_of, is_decoration, locate, quoted};
use crate::error::{Error, Result};
use crate::level::{Cell, Level};
use crate::query::Query;

/// One line of a file of queries.
///
/// ```
/// use waygrid::{Level, Reader, Source};
///
/// let level: Level = "...\n...".parse()?;
/// let lines = Reader::new().read_queries(Source::bytes("0,0,2,1\n0,0,two,1"), &level)?;
/// assert!(lines[0].query.is_ok() && lines[1].query.is_err());
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QueryLine {
    /// The line's number, from 1.
    pub line: usize,
    /// What it asks, or what is wrong with it.
    pub query: Result<Query>,
    /// The cost that it expects. Scenarios write 0 where there is no route.
    pub expected: Option<f64>,
}

/// Which field of a row holds what.
#[derive(Clone, Copy)]
enum Layout {
    Scenario,
    /// The oldest scenarios, which have no version line and do not give the map's size.
    Unsized,
    Plain,
    /// The columns of the start's and the goal's x and y, and of their floors.
    Named {
        cells: [usize; 4],
        floors: Option<[usize; 2]>,
        expected: Option<usize>,
    },
}

/// Hands each line to `goes_on`, until that says to stop.
pub(super) fn read(
    text: &str,
    path: Option<&Path>,
    level: &Level,
    goes_on: &mut dyn FnMut(QueryLine) -> bool,
) -> Result<()> {
    let table = Table::new(text);
    let mut rows = table.rows().filter(|row| !is_comment(row)).peekable();
    let mut layout = Layout::Plain;
    // A title may have a number in it, but a query has several.
    let is_heading = |row: &Row| {
        let numbers = row.fields.iter().copied().filter(|field| decimal(field).is_some()).count();
        let has_words = row.text.contains(char::is_alphabetic)
            && numbers < 2
            && row.fields.iter().copied().next().and_then(decimal).is_none();
        let has_failed = row.fields.iter().copied().filter(|field| field.starts_with('#')).count() >= 3;
        has_words && !has_failed || is_decoration(row.text)
    };
    while let Some(row) = rows.next_if(is_heading) {
        if row.text.trim_start().to_lowercase().starts_with("version") {
            let is_oldest = row.text.split_whitespace().nth(1).and_then(decimal) == Some(0.0);
            layout = if is_oldest { Layout::Plain } else { Layout::Scenario };
        } else if let Some(named) = named_columns(&row).map_err(|error| error.at(locate(text, row.text)))? {
            layout = named;
        }
    }
    let Some(first) = rows.peek() else {
        return match layout {
            Layout::Plain => Err(no_queries()),
            _ => Ok(()),
        };
    };
    if matches!(layout, Layout::Plain) {
        // After the bucket and the map's path, a scenario has its numbers.
        let fields: Vec<&str> = first.fields.clone();
        match (fields.len(), fields.iter().rev().take_while(|field| decimal(field).is_some()).count()) {
            (9, _) | (10.., 7) => layout = Layout::Scenario,
            (7.., 5) => layout = Layout::Unsized,
            _ => {}
        }
    }
    // One error says more than one for each line of a long file of some other kind.
    let has_cells = |row: Row| {
        row.fields.iter().copied().filter(|field| field.contains(|it: char| it.is_ascii_digit())).nth(3).is_some()
    };
    if rows.clone().nth(100).is_some() && !rows.clone().any(has_cells) {
        return Err(no_queries());
    }
    let read_row = |row: Row| match query(&row, layout, level) {
        Ok((query, expected)) => QueryLine { line: row.number, query: Ok(query), expected },
        Err((part, message)) => {
            // Placed within its own line, so that many bad lines do not each count the lines above.
            let mut location = locate(row.text, part);
            location.line = row.number;
            QueryLine {
                line: row.number,
                query: Err(Error::invalid(message).at(location).in_file(path)),
                expected: None,
            }
        }
    };
    rows.map(read_row).all(goes_on);
    Ok(())
}

fn no_queries() -> Error {
    Error::invalid("there are no queries in the file")
        .with_help("give a Moving AI scenario, or rows of start x, start y, goal x, goal y")
}

/// A line that begins with `#`, unless that is how a spreadsheet wrote a failed formula, such as `#DIV/0!` or `####`.
fn is_comment(row: &Row) -> bool {
    let Some(name) = row.fields.iter().copied().next().and_then(|first| first.strip_prefix('#')) else { return false };
    let is_error = |name: &str| {
        let is_capitals =
            name.contains(char::is_uppercase) && !name.contains(|it: char| it.is_lowercase() || it == ' ');
        is_capitals || name.len() > 1 && name.bytes().all(|byte| byte == b'#')
    };
    let is_value = |field: &&str| decimal(field).is_some() || field.strip_prefix('#').is_some_and(is_error);
    !(is_error(name) && row.fields.iter().copied().skip(1).filter(is_value).count() >= 3)
        && row.text.trim_start().starts_with('#')
}

/// The layout that a header gives, if it names the columns in a known way.
fn named_columns(row: &Row) -> Result<Option<Layout>> {
    let names: Vec<String> = row
        .fields
        .iter()
        .copied()
        .map(|name| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), ""))
        .collect();
    let find = |ends: &[&str], axes: &[&str]| {
        let joins = |name: &str, heads: &[&str], tails: &[&str]| {
            heads.iter().any(|head| name.strip_prefix(head).is_some_and(|tail| tails.contains(&tail)))
        };
        let is_it = |name: &String| joins(name, ends, axes) || joins(name, axes, ends);
        names.iter().position(is_it)
    };
    let zero_first = names.iter().any(|name| name == "x0");
    let starts = ["start", "from", "source", "src", "s", if zero_first { "0" } else { "1" }];
    let goals = ["goal", "to", "target", "end", "dest", "dst", "g", "t", "e", if zero_first { "1" } else { "2" }];
    let (x, y) = (["x", "col", "column"], ["y", "row"]);
    let z = ["z", "floor"];
    let floors = find(&starts, &z).zip(find(&goals, &z)).map(Into::into);
    let expected = names
        .iter()
        .position(|name| ["cost", "length", "expected", "optimal", "distance"].iter().any(|word| name.contains(word)));
    match [find(&starts, &x), find(&starts, &y), find(&goals, &x), find(&goals, &y)] {
        [Some(a), Some(b), Some(c), Some(d)] => Ok(Some(Layout::Named { cells: [a, b, c, d], floors, expected })),
        found if found.iter().enumerate().all(|(place, column)| column.is_none_or(|column| column == place)) => {
            Ok(None)
        }
        _ => Err(Error::invalid("the header does not say which columns are the start's and the goal's x and y")
            .with_help("name them start_x, start_y, goal_x and goal_y")),
    }
}

/// The error is the text to underline, and the cause.
fn query<'a>(row: &Row<'a>, layout: Layout, level: &Level) -> Result<(Query, Option<f64>), (&'a str, String)> {
    let mut fields: Vec<&str> = row.fields.clone();
    let wrong_count = |fields: &[&str], needed: &str| {
        (row.text, format!("the line has {}, but a query needs {needed}", counted(fields.len() as u64, "field")))
    };
    let (cells, expected) = match layout {
        // Counted from the end, because a map's path may hold spaces.
        Layout::Scenario if fields.len() >= 9 => {
            fields.drain(..fields.len() - 7);
            let size = [whole(fields[0], "the map's width")?, whole(fields[1], "the map's height")?];
            if size != [level.width(), level.height()] {
                let (width, height) = (level.width(), level.height());
                let message =
                    format!("the query is for a map of {} x {}, but this one is {width} x {height}", size[0], size[1]);
                return Err((fields[0], message));
            }
            ([2, 3, 4, 5], Some(6))
        }
        Layout::Scenario => return Err(wrong_count(&fields, "9: bucket, map, width, height, two cells and a length")),
        Layout::Unsized if fields.len() >= 7 => ([5, 4, 3, 2].map(|back| fields.len() - back), Some(fields.len() - 1)),
        Layout::Unsized => return Err(wrong_count(&fields, "7: bucket, map, two cells and a length")),
        Layout::Plain if level.has_floors() && matches!(fields.len(), 6 | 7) => ([0, 1, 3, 4], Some(6)),
        Layout::Plain if level.floors() > 1 => {
            return Err(wrong_count(&fields, "x, y and z for the start and for the goal, and at most a cost"));
        }
        Layout::Plain if matches!(fields.len(), 4 | 5) => ([0, 1, 2, 3], Some(4)),
        Layout::Plain => return Err(wrong_count(&fields, "start x, start y, goal x, goal y and at most a cost")),
        Layout::Named { cells, expected, .. } if cells.iter().all(|&column| column < fields.len()) => (cells, expected),
        Layout::Named { .. } => return Err(wrong_count(&fields, "those that the header names")),
    };
    let floors = match layout {
        Layout::Plain if fields.len() > 5 => Some([2, 5]),
        Layout::Named { floors: Some(floors), .. } if level.has_floors() => Some(floors),
        _ if level.floors() > 1 => {
            return Err((row.text, "the level has floors, but the query does not say which".into()));
        }
        _ => None,
    };
    let cell = |end: usize, [x, y, z]: [&str; 3]| {
        let number = |column: usize, what| whole(fields.get(column).copied().unwrap_or(end_of(row.text)), what);
        let cell = Cell::new(number(cells[2 * end], x)?, number(cells[2 * end + 1], y)?);
        floors.map_or(Ok(cell), |floors: [usize; 2]| Ok(cell.on_floor(number(floors[end], z)?)))
    };
    let start = cell(0, ["the start's x", "the start's y", "the start's z"])?;
    let query = Query::between(start, cell(1, ["the goal's x", "the goal's y", "the goal's z"])?);
    let expected = expected.and_then(|column| fields.get(column)).filter(|field| !field.is_empty()).map(|&field| {
        let cost = decimal(field).filter(|&cost| cost >= 0.0);
        cost.ok_or_else(|| (field, format!("the expected cost must be a number from 0 up, not {}", quoted(field))))
    });
    Ok((query, expected.transpose()?))
}

fn whole<'a>(field: &'a str, what: &str) -> Result<u32, (&'a str, String)> {
    let digits = field.trim_matches(['(', ')', '[', ']']);
    let digits =
        digits.split_once(['.', ',']).filter(|(_, zeros)| matches!(*zeros, "0" | "00")).map_or(digits, |parts| parts.0);
    digits.parse().map_err(|_| (field, format!("{what} must be a whole number from 0 up, not {}", quoted(field))))
}
