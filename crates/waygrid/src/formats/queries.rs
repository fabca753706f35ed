//! Files of queries: Moving AI scenarios, and tables of start and goal cells.

use std::path::Path;

use super::table::{Row, Table, decimal, might_part_thousands};
use super::text::{counted, end_of, is_decoration, locate, quoted};
use crate::error::{Error, Location, Result};
use crate::level::{Cell, Grid};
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

/// Which field holds the start's x, y and z, the goal's x, y and z, and the expected cost.
type Columns = [Option<usize>; 7];

const FLAT: Columns = [Some(0), Some(1), None, Some(2), Some(3), None, Some(4)];

#[derive(Clone, Copy)]
enum Layout {
    /// With this many fields: 9, or 7 in the oldest scenarios, which do not give the map's size.
    Scenario(usize),
    Plain,
    Named(Columns),
}

/// Hands each line to `goes_on`, until that says to stop.
pub(super) fn read(
    text: &str,
    path: Option<&Path>,
    grid: &Grid,
    goes_on: &mut dyn FnMut(QueryLine) -> bool,
) -> Result<()> {
    let (table, mut layout) = (Table::new(text), None);
    let mut rows = table.rows().filter(|row| !row.text.trim_start().starts_with('#') || has_failed(row)).peekable();
    while let Some(row) = rows.next_if(is_heading) {
        if let Some(version) = row.text.trim().to_lowercase().strip_prefix("version") {
            layout = (decimal(version.trim()) != Some(0.0)).then_some(Layout::Scenario(9));
        } else if let Some(columns) = named_columns(&row).map_err(|error| error.at(locate(text, row.text)))? {
            layout = Some(Layout::Named(columns));
        }
    }
    // One error says more than one for each line of a long file of some other kind.
    let has_cells = |row: Row| row.fields.iter().filter(|field| field.contains(char::is_numeric)).count() >= 4;
    if rows.peek().is_none() && layout.is_none() || rows.clone().nth(100).is_some() && !rows.clone().any(has_cells) {
        let help = "give a Moving AI scenario, or rows of start x, start y, goal x, goal y";
        return Err(Error::invalid("there are no queries in the file").with_help(help));
    }
    // After the bucket and the map's path, a scenario has its numbers.
    let first = rows.peek().map_or(&[][..], |row| &row.fields);
    let layout = layout.unwrap_or(match (first.len(), first.iter().rev().map_while(|field| decimal(field)).count()) {
        (9, _) | (10.., 7) => Layout::Scenario(9),
        (7.., 5) => Layout::Scenario(7),
        _ => Layout::Plain,
    });
    rows.all(|row| {
        let read = query(&row, layout, grid).map_err(|(part, message)| {
            // Placed within its own line, so that many bad lines do not each count the lines above.
            Error::invalid(message).at(Location { line: row.number, ..locate(row.text, part) }).in_file(path)
        });
        let expected = read.as_ref().ok().and_then(|(_, expected)| *expected);
        goes_on(QueryLine { line: row.number, query: read.map(|(query, _)| query), expected })
    });
    Ok(())
}

/// A title may have a number in it, but a query has several.
fn is_heading(row: &Row) -> bool {
    let numbers = row.fields.iter().filter_map(|field| decimal(field)).count();
    let has_words = row.text.contains(char::is_alphabetic) && numbers < 2 && decimal(row.fields[0]).is_none();
    has_words && !has_failed(row) || is_decoration(row.text)
}

/// Whether a row is a query that begins with a spreadsheet's failed formula, such as `#DIV/0!` or `####`.
fn has_failed(row: &Row) -> bool {
    let is_error = |field: &str| {
        let is_capitals =
            field.contains(char::is_uppercase) && !field.contains(|it: char| it.is_lowercase() || it == ' ');
        field.starts_with('#') && is_capitals || field.starts_with("###")
    };
    is_error(row.fields[0])
        && row.fields.iter().filter(|field| decimal(field).is_some() || is_error(field)).count() >= 4
}

/// The columns that a header gives, if it names them in a known way.
fn named_columns(row: &Row) -> Result<Option<Columns>> {
    let names =
        Vec::from_iter(row.fields.iter().map(|it| it.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")));
    let find = |ends: &[&str], axes: &[&str]| {
        let joined = ends.iter().flat_map(|end| axes.iter().flat_map(move |axis| [[*end, axis], [axis, end]]));
        names.iter().position(|name| joined.clone().any(|[head, tail]| name.strip_prefix(head) == Some(tail)))
    };
    let (first, second) = if find(&["0"], &["x", "c", "col"]).is_some() { ("0", "1") } else { ("1", "2") };
    let starts = ["start", "from", "source", "src", "s", first];
    let goals = ["goal", "to", "target", "end", "dest", "dst", "g", "t", "e", second];
    let axes: [&[&str]; 3] = [&["x", "c", "col", "column"], &["y", "r", "row"], &["z", "floor"]];
    let ([x, y, z], [to_x, to_y, to_z]) = (axes.map(|axis| find(&starts, axis)), axes.map(|axis| find(&goals, axis)));
    let is_cost =
        |name: &String| ["cost", "length", "expected", "optimal", "distance"].iter().any(|it| name.contains(it));
    if [x, y, to_x, to_y].iter().all(Option::is_some) {
        return Ok(Some([x, y, z, to_x, to_y, to_z, names.iter().position(is_cost)]));
    }
    // Other names are passed over, unless they show that the columns are not in the usual order.
    let is_moved = [x, y, to_x, to_y].iter().enumerate().any(|(usual, column)| column.is_some_and(|it| it != usual));
    if is_moved || names.len() >= 4 && ["", "id", "index", "y", "r", "row"].contains(&names[0].as_str()) {
        let error = Error::invalid("the header does not say which columns are the start's and the goal's x and y");
        return Err(error.with_help("name them start_x, start_y, goal_x and goal_y"));
    }
    Ok(None)
}

/// The error is the text to underline, and the cause.
fn query<'a>(row: &Row<'a>, layout: Layout, grid: &Grid) -> Result<(Query, Option<f64>), (&'a str, String)> {
    let count = row.fields.len();
    let needs =
        |what| Err((row.text, format!("the line has {}, but a query needs {what}", counted(count as u64, "field"))));
    let columns = match layout {
        Layout::Scenario(9) if count < 9 => return needs("9: bucket, map, width, height, two cells and a length"),
        Layout::Scenario(_) if count < 7 => return needs("7: bucket, map, two cells and a length"),
        // Counted from the end, because a map's path may hold spaces.
        Layout::Scenario(_) => FLAT.map(|column| Some(count - 5 + column?)),
        Layout::Plain if grid.has_floors() && matches!(count, 6 | 7) => std::array::from_fn(Some),
        Layout::Plain if grid.floors() > 1 => {
            return needs("x, y and z for the start and for the goal, and at most a cost");
        }
        Layout::Plain if matches!(count, 4 | 5) => FLAT,
        Layout::Plain => return needs("start x, start y, goal x, goal y and at most a cost"),
        Layout::Named(columns) => columns,
    };
    let field = |column: usize| row.fields.get(column).copied().unwrap_or_else(|| end_of(row.text));
    if let Layout::Scenario(9) = layout {
        let (x, y) = (whole(field(count - 7), "the map's width")?, whole(field(count - 6), "the map's height")?);
        let (width, height) = (grid.width(), grid.height());
        if (x, y) != (width, height) {
            let message = format!("the query is for a map of {x} x {y}, but this one is {width} x {height}");
            return Err((field(count - 7), message));
        }
    }
    if grid.floors() > 1 && columns[2].and(columns[5]).is_none() {
        return Err((row.text, "the level has floors, but the query does not say which".into()));
    }
    let number = |index: usize, what| columns[index].map_or(Ok(0), |column| whole(field(column), what));
    let start = Cell { x: number(0, "the start's x")?, y: number(1, "the start's y")?, z: number(2, "the start's z")? };
    let goal = Cell { x: number(3, "the goal's x")?, y: number(4, "the goal's y")?, z: number(5, "the goal's z")? };
    let expected = columns[6].map(field).filter(|field| !field.is_empty()).map(|field| {
        let cost = decimal(field).filter(|&cost| cost >= 0.0);
        cost.ok_or_else(|| (field, format!("the expected cost must be a number from 0 up, not {}", quoted(field))))
    });
    Ok((Query::between(start, goal), expected.transpose()?))
}

/// Brackets round a cell do not count, nor do the zeros of `3.0`, or of NumPy's `3.000000000000000000e+00`.
fn whole<'a>(field: &'a str, what: &str) -> Result<u32, (&'a str, String)> {
    let digits = field.trim_matches(['(', ')', '[', ']']);
    let is_grouped = || ['.', ','].iter().any(|&mark| might_part_thousands(digits, mark));
    let with_zeros = || decimal(digits).filter(|&it| it == f64::from(it as u32) && !is_grouped()).map(|it| it as u32);
    let mistake = || (field, format!("{what} must be a whole number from 0 up, not {}", quoted(field)));
    digits.parse().ok().or_else(with_zeros).ok_or_else(mistake)
}
