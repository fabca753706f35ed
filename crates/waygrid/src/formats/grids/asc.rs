//! ESRI's ASCII raster: a header of keys and numbers, and then a cost for each cell from the north-west on.

use super::cells::Cells;
use super::meaning::Style;
use crate::error::{Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::table::decimal;
use crate::formats::text::{before_closing_fence, end_of, mistake, quoted, skipped_title, span_in};
use crate::level::{Frame, Steps};

const KEYS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

fn key(word: &str) -> Option<usize> {
    KEYS.iter().position(|key| word.eq_ignore_ascii_case(key))
}

/// The first line of the header, which may stand under a title.
pub(in crate::formats) fn header(text: &str) -> Option<&str> {
    let gives = |(word, value): (&str, &str)| key(word).is_some() && decimal(value.trim()).is_some();
    text.lines().take(16).find(|line| line.trim().split_once([' ', '\t']).is_some_and(gives))
}

pub(in crate::formats) fn read(text: &str, context: Context<'_>) -> Result<Import<'static>> {
    let (above, rest) = before_closing_fence(text).split_at(header(text).map_or(0, |line| span_in(text, line).start));
    let not_number = |word: &str| mistake(text, word, format!("{} is not a number", quoted(word)));
    let number = |word: &str| word.parse().ok().or_else(|| decimal(word)).ok_or_else(|| not_number(word));
    let (mut words, mut values) = (rest.split_ascii_whitespace().peekable(), [None::<f64>; KEYS.len()]);
    while let Some(index) = words.peek().and_then(|word| key(word)).filter(|&index| values[index].is_none()) {
        values[index] = Some(number(words.nth(1).unwrap_or(end_of(text)))?);
    }
    let [columns, rows, west, west_middle, south, south_middle, size, dx, dy, no_data] = values;
    let lacks = |name: &str| mistake(text, rest, format!("the raster's header has no valid `{name}`"));
    let count = |value: Option<f64>| value.filter(|it| it.fract() == 0.0 && *it > 0.0).map(|it| it as u64);
    let (columns, rows) = (count(columns).ok_or_else(|| lacks("ncols"))?, count(rows).ok_or_else(|| lacks("nrows"))?);
    let (width, height) = context.limits.admit_size(columns, rows)?;
    if dx != dy {
        return Err(Error::invalid("the raster's cells are not square").with_help("resample it so that they are"));
    }
    let scale = size.or(dx).filter(|it| it.is_finite() && *it > 0.0).ok_or_else(|| lacks("cellsize"))?;
    let x = west_middle.or(west.map(|edge| edge + scale / 2.0)).ok_or_else(|| lacks("xllcorner"))?;
    let y = south_middle.or(south.map(|edge| edge + scale / 2.0)).ok_or_else(|| lacks("yllcorner"))?;
    let no_data = no_data.unwrap_or(-9999.0);
    // The largest numbers of single precision are written with more digits in the header than in the cells.
    let is_missing =
        |it: f64| it == no_data || it.is_nan() || no_data.abs() > 1e30 && (it / no_data - 1.0).abs() < 1e-5;
    let (mut cells, area) = (Cells::new(context), width as usize * height as usize);
    let mut read = 0;
    for word in words.by_ref().take(area) {
        cells.push_number(number(word).map(|value| if is_missing(value) { f64::INFINITY } else { value })?);
        read += 1;
    }
    if let Some(place) = words.next().or((read < area).then(|| end_of(text))) {
        let found = read + usize::from(!place.is_empty()) + words.count();
        let message = format!("the header gives {width} columns and {height} rows, but there are {found} numbers");
        return Err(mistake(text, place, message));
    }
    let mut import = cells.import((width, height), None, Style::Raster, context)?;
    let moves = &mut import.draft.moves;
    (moves.steps, moves.corners, moves.average) = (Steps::Eight, 2, true);
    import.draft.frame = Frame { origin: [x, y], y_up: true, row_first: false, scale, centered: true };
    let titles = above.lines().filter(|line| line.contains(char::is_alphanumeric));
    let units = format!("a cell's number is the cost of crossing it; if it is per map unit, multiply costs by {scale}");
    import.notes.extend(titles.map(|line| skipped_title(text, line)).chain((scale != 1.0).then_some(units)));
    Ok(import)
}
